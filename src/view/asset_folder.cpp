#include "view/asset_folder.h"

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "model/files.h"

namespace tickwork::view {

AssetFolder::AssetFolder(std::filesystem::path project, std::string folder,
                         std::initializer_list<std::string_view> extensions)
    : project_(std::move(project)), folder_(std::move(folder)) {
    for (const std::string& file : ListFiles(project_, folder_, extensions)) {
        const std::string name = file.substr(folder_.size() + 1);
        files_.emplace(name, file);
        files_.emplace(name.substr(0, name.rfind('.')), file);
    }
}

std::string AssetFolder::Find(std::string_view name) const {
    const auto found = files_.find(name);
    return found != files_.end() ? found->second : "";
}

std::filesystem::path AssetFolder::PathOf(std::string_view name) const {
    const std::string file = Find(name);
    if (file.empty()) Fail("there is no such file below {}/{}", folder_, SuggestKey(name, files_));
    if (!model::IsInside(project_, project_ / file)) Fail("it is a link that leads out of the project");
    return project_ / file;
}

}  // namespace tickwork::view
