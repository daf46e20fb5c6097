#include "model/library.h"

#include <algorithm>
#include <map>
#include <variant>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "model/files.h"
#include "model/import.h"
#include "world/modules.h"

namespace tickwork {
namespace model {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolder = "models";

/// Every model of a project, read when it was loaded, so that no later change on disk can alter a run.
class Library {
public:
    Library(ProjectFiles files, std::vector<Diagnostic>& diagnostics) : files_(std::move(files)) {
        for (const std::string& file : files_.List(kFolder, {".gltf", ".glb", ".obj", ".fbx"})) {
            Entry& entry = entries_[file.substr(kFolder.size() + 1)];
            try {
                files_.RequireInside(file);
                entry = Import(files_, file);
            } catch (const Error& error) {
                entry = error.what();  // An error, with its place, for whatever uses it.
                diagnostics.push_back({.message = fmt::format("this model cannot be used: {}", error.what()),
                                       .place = {file},
                                       .severity = Severity::Warning});
            }
        }
    }

    [[nodiscard]] std::vector<std::string> Names() const {
        std::vector<std::string> names;
        for (const auto& entry : entries_) names.push_back(entry.first);
        return names;
    }

    [[nodiscard]] const Asset& Get(std::string_view file) const {
        std::string name(file);
        std::ranges::replace(name, '\\', '/');
        name = fs::path(name).lexically_normal().generic_string();
        const auto found = entries_.find(name);
        if (found == entries_.end()) FailMissing(name);
        if (const auto* cause = std::get_if<std::string>(&found->second))
            Fail("cannot load models/{}: {}", name, *cause);
        return std::get<Asset>(found->second);
    }

private:
    /// The model, or why it could not be read.
    using Entry = std::variant<std::string, Asset>;

    [[noreturn]] void FailMissing(const std::string& name) const {
        if (name.starts_with('/') || name.starts_with("../")) Fail("'{}' is not a path below models/", name);
        if (name.starts_with("models/") && entries_.contains(name.substr(kFolder.size() + 1))) {
            Fail("the path starts inside models/; write '{}'", name.substr(kFolder.size() + 1));
        }
        if (!files_.Resolve(fs::path(kFolder) / name).empty()) {
            Fail("models/{} is not a .gltf, .glb, .obj or .fbx file that was there when the project was loaded", name);
        }
        Fail("there is no model '{}' in models/{}", name, SuggestKey(name, entries_));
    }

    ProjectFiles files_;
    std::map<std::string, Entry> entries_;
};

}  // namespace

const Asset& AssetOf(const Project& project, std::string_view file) { return project.Settings<Library>().Get(file); }

const Asset* FindAsset(const Project& project, std::string_view file) {
    try {
        return &AssetOf(project, file);
    } catch (const Error&) {
        return nullptr;
    }
}

void AddLibrary(Registry& types) {
    types.AddLoadStep([](const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
        project->attachments[detail::KeyOf<Library>()] = std::make_shared<Library>(project->files, diagnostics);
    });
}

}  // namespace model

std::vector<std::string> ModelFiles(const Project& project) { return project.Settings<model::Library>().Names(); }

const CollisionMesh& CollisionMeshOf(const Project& project, std::string_view file) {
    const model::Asset& asset = model::AssetOf(project, file);
    if (asset.collision.indices.empty()) Fail("{} holds no triangle", asset.file);
    return asset.collision;
}

}  // namespace tickwork
