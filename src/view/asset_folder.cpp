#include "view/asset_folder.h"

#include "base/fail.h"
#include "base/text.h"
#include "world/modules.h"

namespace tickwork::view {

AssetFolder::AssetFolder(const Project& project, std::string folder, std::initializer_list<std::string_view> extensions)
    : project_(project.data().files), folder_(std::move(folder)) {
    for (const std::string& file : project_.List(folder_, extensions)) {
        const std::string name = file.substr(folder_.size() + 1);
        files_.emplace(name, file);
        files_.emplace(name.substr(0, name.rfind('.')), file);
    }
}

std::string AssetFolder::Find(std::string_view name) const {
    const auto found = files_.find(name);
    return found != files_.end() ? found->second : "";
}

std::string AssetFolder::Read(std::string_view name) const {
    const std::string file = Find(name);
    if (file.empty()) Fail("there is no such file below {}/{}", folder_, SuggestKey(name, files_));
    project_.RequireInside(file);
    return project_.Read(file);
}

}  // namespace tickwork::view
