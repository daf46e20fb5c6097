#include "base/platform/paths.h"

#include <cstdlib>

#include <fnmatch.h>
#include <unistd.h>

#include "base/fail.h"

namespace tickwork::platform {

std::filesystem::path MakeTempFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "tickwork-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) Fail("cannot make a folder like {}", pattern);
    return pattern;
}

bool IsWritable(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool MatchesGlob(const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace tickwork::platform
