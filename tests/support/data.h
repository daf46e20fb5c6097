#pragma once

#include <cstdlib>
#include <filesystem>

namespace tickwork::test {

/// Where real files made by other people are. They are not part of the project, so a test skips without them.
inline std::filesystem::path DataFolder() {
    const char* folder = std::getenv("TICKWORK_DATA");
    return folder != nullptr ? folder : TICKWORK_SOURCE_DIR "/../shared/data";
}

}  // namespace tickwork::test
