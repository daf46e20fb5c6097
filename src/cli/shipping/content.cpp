#include "cli/shipping/content.h"

#include <set>

#include "base/fail.h"
#include "base/files.h"
#include "tickwork/view/view.h"
#include "world/modules.h"

namespace tickwork::cli {
namespace {

constexpr std::uint64_t kLargestContent = std::uint64_t{1000} << 20U;  // bytes

/// The file, or those below the folder without editors' backups.
std::vector<std::string> ShippedAt(const ProjectFiles& files, const std::filesystem::path& place) {
    const std::string plain = (place / "").lexically_normal().parent_path().generic_string();
    if (files.Has(plain)) return {plain};
    std::vector<std::string> paths = files.ListAll(plain);
    std::erase_if(paths, [&](const std::string& path) {
        return path.ends_with(".bak") || path.ends_with('~') || !files.Has(path);
    });
    return paths;
}

}  // namespace

std::map<std::string, std::string> ShippedContent(const Project& project) {
    const ProjectFiles& files = project.data().files;
    std::set<std::string> paths;
    const auto add = [&](const std::vector<std::string>& more) { paths.insert(more.begin(), more.end()); };
    for (const char* settings : kSettingsFiles) add(ShippedAt(files, settings));
    for (const ContentFolder& folder : kContentFolders) {
        if (!folder.ships) continue;
        for (const std::string& path : ShippedAt(files, folder.name)) {
            if (folder.holds_assets() && files.Resolve(path).empty())
                Fail("cannot ship '{}': it is a link that leads out of the project", path);
            paths.insert(path);
        }
    }
    if (const std::string& icon = project.Settings<WindowSettings>().icon; !icon.empty()) add(ShippedAt(files, icon));
    for (const std::string& extra : project.Settings<ExportSettings>().include) {
        if (!StaysInside(extra) || !std::filesystem::exists(project.folder() / extra))
            Fail("export.include has '{}', which is no file or folder inside the project", extra);
        add(ShippedAt(files, extra));
    }

    std::uint64_t total = 0;
    for (const std::string& path : paths) total += files.SizeOf(path);
    if (total > kLargestContent)
        Fail("the content takes {} MiB, and the limit is {}", total >> 20U, kLargestContent >> 20U);
    std::map<std::string, std::string> content;
    for (const std::string& path : paths) content[path] = files.Read(path);
    return content;
}

}  // namespace tickwork::cli
