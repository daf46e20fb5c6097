#include "tickwork/world/project.h"

#include <algorithm>

#include "base/fail.h"
#include "world/project/project_data.h"

namespace tickwork {
namespace {

std::vector<std::string> Names(const std::map<std::string, detail::Plan, std::less<>>& plans) {
    std::vector<std::string> names;
    names.reserve(plans.size());
    for (const auto& entry : plans) names.push_back(entry.first);
    return names;
}

}  // namespace

const detail::ComponentType* detail::ProjectData::FindType(std::string_view name) const {
    if (const auto found = types_by_name.find(name); found != types_by_name.end()) return found->second;
    for (const auto& type : types.component_types()) {
        if (std::ranges::count(type->attributes.renamed_from, name) > 0) return type.get();
    }
    return nullptr;
}

const std::filesystem::path& Project::folder() const { return data_->files.folder(); }
const FileSource& Project::files() const { return *data_->files.source(); }
const ProjectSettings& Project::settings() const { return data_->settings; }
std::vector<std::string> Project::Scenes() const { return Names(data_->scenes); }
std::vector<std::string> Project::Prefabs() const { return Names(data_->prefabs); }
const std::vector<Diagnostic>& Project::warnings() const { return data_->warnings; }

const void* Project::Attachment(detail::TypeKey type) const {
    const auto found = data_->attachments.find(type);
    if (found == data_->attachments.end()) Fail("these settings were not registered before the project was loaded");
    return found->second.get();
}

}  // namespace tickwork
