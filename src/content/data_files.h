#pragma once

#include "content/problems.h"
#include "world/modules.h"

namespace tickwork::content {

/// Fills the project's tables from the files under data/, once all data classes are known. With `types_missing`, as
/// while the scripts do not compile, a file that has no class is not reported.
void ReadDataFiles(detail::ProjectData& project, Problems& problems, bool types_missing);

}  // namespace tickwork::content
