#pragma once

#include "content/yaml.h"

namespace tickwork::content {

/// Builds the tree of a file's text in `memory`. Gives null after a syntax error or at a limit.
const Node* ParseTree(const YamlFile& file, std::pmr::monotonic_buffer_resource& memory, Problems& problems,
                      const YamlFile::Progress& progress);

}  // namespace tickwork::content
