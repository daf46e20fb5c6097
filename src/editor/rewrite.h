#pragma once

#include <optional>
#include <string>

#include "editor/yaml.h"

namespace tickwork::editor {

/// The text of `file`, changed as little as it takes to say `now`: all else keeps its spelling, space and comments.
/// The result is parsed and compared, so it is never wrong. Nothing if the file has a form that cannot be kept.
std::optional<std::string> Rewrite(const content::YamlFile& file, const Yaml& now);

}  // namespace tickwork::editor
