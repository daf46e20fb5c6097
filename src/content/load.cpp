#include "tickwork/content/load.h"

#include <algorithm>
#include <set>

#include "base/fail.h"
#include "base/text.h"
#include "content/data_files.h"
#include "content/entities.h"
#include "content/planner.h"
#include "content/settings.h"
#include "tickwork/base/float_mode.h"

namespace tickwork {
namespace content {
namespace {

namespace fs = std::filesystem;

constexpr double kParsingShare = 0.8;  // of the time that loading takes

/// A prefab or a scene between reading and planning.
struct Unit {
    PlanKind kind;
    const YamlFile* file;
    Drafts roots;
    detail::Plan* plan;
};

class ProjectLoader {
public:
    ProjectLoader(const ProjectFiles& files, const Registry& types, const LoadOptions& options,
                  const detail::UnsavedFiles& unsaved)
        : options_(options), unsaved_(unsaved) {
        project_->files = files;
        project_->types = types;
        project_->with_tests = options.with_tests;
        project_->with_probes = options.with_probes;
        project_->overrides = options.settings;
        project_->settings.name = files.source()->name();
    }

    std::shared_ptr<detail::ProjectData> Load() {
        std::vector<std::string_view> known_names(kSettingsFiles.begin(), kSettingsFiles.end());
        std::ranges::transform(kContentFolders, std::back_inserter(known_names), &ContentFolder::name);
        WarnOfWrongCase("", known_names);
        WarnOfWrongCase("sounds", {"ai_reaction_sounds.yaml", "ai_reaction_sounds.yml"});
        const SettingPlaces places = ReadSettings(*project_, options_, problems_);
        const bool types_missing = !RunLoadSteps();
        LinkTypes(places, types_missing);
        ReadDataFiles(*project_, problems_, types_missing);
        ParseFiles();
        CheckFirstScene(places);
        std::vector<Unit> units;
        try {
            EntityReader reader(*project_, prefabs_, problems_, types_missing);
            units = ReadUnits(reader);
            MakePlans(units, reader);
        } catch (const Exhausted&) {
            units.clear();
        }
        Conclude();
        for (const Unit& unit : units) detail::FinishPlan(*project_, *unit.plan);
        ListSceneIds();
        for (const auto finish : project_->finishers) finish(*project_);
        std::ranges::move(diagnostics_, std::back_inserter(project_->warnings));
        Tell("", 1);
        return project_;
    }

private:
    void Tell(std::string_view file, double fraction) const {
        if (options_.progress) options_.progress(file, fraction);
    }

    /// Such a name works where case does not count, so it tends to go unnoticed.
    void WarnOfWrongCase(const fs::path& folder, const std::vector<std::string_view>& known_names) {
        std::set<std::string, std::less<>> names;
        for (const std::string& name : project_->files.source()->List(folder))
            names.insert(name.substr(0, name.find('/')));
        for (const std::string& name : names) {
            for (const std::string_view known : known_names) {
                if (LowerCase(name) != known || names.contains(known)) continue;
                problems_.Add(
                    {.message = fmt::format("this is ignored, since its name differs in case from '{}'", known),
                     .place = {folder / name},
                     .severity = Severity::Warning});
            }
        }
    }

    /// Returns false if a step failed so early that the types it would have added are missing.
    bool RunLoadSteps() {
        bool complete = true;
        for (const detail::LoadStep& step : std::vector(project_->types.load_steps())) {
            const std::size_t known_types = project_->types.component_types().size();
            std::vector<Diagnostic> found;
            try {
                step(project_, found);
            } catch (const Error& error) {
                found.insert(found.end(), error.diagnostics().begin(), error.diagnostics().end());
            }
            const std::size_t errors = problems_.errors();
            for (Diagnostic& diagnostic : found) problems_.Add(std::move(diagnostic));
            if (problems_.errors() > errors && project_->types.component_types().size() == known_types)
                complete = false;
        }
        return complete;
    }

    void LinkTypes(const SettingPlaces& places, bool types_missing) {
        std::vector<Diagnostic> found;
        detail::CheckDescriptions(*project_, found);
        detail::LinkTypes(*project_, places.bindings, found);
        if (types_missing) return;
        for (Diagnostic& diagnostic : found) {
            for (const auto& file : places.files) {
                if (file->name() != diagnostic.place.file || !diagnostic.source_line.empty()) continue;
                diagnostic.source_line = LineOf(file->text(), diagnostic.place.line);
            }
            problems_.Add(std::move(diagnostic));
        }
    }

    void ParseFiles() {
        const auto list = [&](std::string_view folder) { return project_->files.List(folder, {".yaml", ".yml"}); };
        std::vector<std::string> names = list("prefabs");
        std::ranges::move(list("scenes"), std::back_inserter(names));
        for (const auto& file : unsaved_) {
            if (std::ranges::count(names, file.first) == 0) names.push_back(file.first);
        }
        const auto size_of = [&](const std::string& name) { return static_cast<double>(project_->files.SizeOf(name)); };
        double total = 1;
        for (const std::string& name : names) total += size_of(name);

        double done = 0;
        for (const std::string& name : names) {
            const std::size_t start = name.find('/') + 1;
            auto& file =
                (name.starts_with("prefabs/") ? prefabs_ : scenes_)[name.substr(start, name.rfind('.') - start)];
            if (file) {
                problems_.Add(
                    {.message = fmt::format("{} has the same id; keep one of them", file->name()), .place = {name}});
                continue;
            }
            if (const auto edited = unsaved_.find(name); edited != unsaved_.end()) {
                file = YamlFile::Parse(name, edited->second, problems_);
                continue;
            }
            file = YamlFile::Read(project_->files, name, problems_, [&](std::size_t bytes) {
                Tell(name, kParsingShare * (done + static_cast<double>(bytes)) / total);
            });
            done += size_of(name);
        }
    }

    void CheckFirstScene(const SettingPlaces& places) {
        const std::string& scene = project_->settings.scene;
        if (places.scene == nullptr || scenes_.contains(scene)) return;
        problems_.Error(*places.scene, "unknown scene '{}'{}", scene, SuggestKey(scene, scenes_));
    }

    /// Also enters every id in the project, for the checks of components that name a prefab or a scene.
    std::vector<Unit> ReadUnits(EntityReader& reader) {
        std::vector<Unit> units;
        for (const auto& prefab : prefabs_) {
            units.push_back({PlanKind::Prefab, prefab.second.get(), {}, &project_->prefabs[prefab.first]});
            if (auto root = reader.ReadPrefab(prefab)) units.back().roots.push_back(std::move(root));
        }
        for (const auto& [id, file] : scenes_) {
            units.push_back({PlanKind::Scene, file.get(), reader.ReadScene(*file), &project_->scenes[id]});
        }
        return units;
    }

    void MakePlans(const std::vector<Unit>& units, const EntityReader& reader) {
        std::uint64_t entities = 0;
        std::uint64_t weight = 0;
        for (const Unit& unit : units) {
            for (const auto& root : unit.roots) {
                entities += root->entities;
                weight += root->weight;
                CheckSize(*root->node, entities, weight, problems_);
            }
        }
        double done = 0;
        for (const Unit& unit : units) {
            Tell(unit.file->name(), kParsingShare + ((1 - kParsingShare) * done / static_cast<double>(entities + 1)));
            // A prefab that others build on may leave it to them to complete it.
            const bool lints =
                unit.kind == PlanKind::Scene || unit.roots.empty() || !reader.IsBuiltOn(unit.roots.front()->prefab);
            *unit.plan = MakePlan(Project(project_), unit.roots, unit.kind, lints, reader.references(), problems_);
            done += static_cast<double>(unit.plan->entities.size());
        }
    }

    void ListSceneIds() {
        std::set<std::int64_t> ids;
        for (const auto& scene : project_->scenes) ids.insert(scene.second.ids.begin(), scene.second.ids.end());
        project_->scene_ids.assign(ids.begin(), ids.end());
    }

    /// Puts the problems of each YAML file in the order of its lines, and leaves others as their compiler gave them.
    void Conclude() {
        std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& diagnostic) {
            const std::string& file = diagnostic.place.file;
            const bool is_content =
                file.starts_with("data/") || file.starts_with("prefabs/") || file.starts_with("scenes/");
            return std::pair(file.empty(), is_content ? diagnostic.place : Place{});
        });
        ThrowIfFailed(diagnostics_);
    }

    const LoadOptions& options_;
    const detail::UnsavedFiles& unsaved_;
    std::shared_ptr<detail::ProjectData> project_ = std::make_shared<detail::ProjectData>();
    std::vector<Diagnostic> diagnostics_;
    Problems problems_{diagnostics_};
    Sources prefabs_;
    Sources scenes_;
};

Project Load(const ProjectFiles& files, const Registry& types, LoadOptions options, detail::UnsavedFiles unsaved) {
    const StandardFloatMode float_mode;
    const std::shared_ptr<detail::ProjectData> project = ProjectLoader(files, types, options, unsaved).Load();
    options.progress = nullptr;  // It may refer to what the caller is about to destroy.
    project->load_edited = [files, types, options = std::move(options)](detail::UnsavedFiles edited) {
        return Load(files, types, options, std::move(edited));
    };
    project->load_again = [load = project->load_edited, unsaved = std::move(unsaved)] { return load(unsaved); };
    return Project(project);
}

}  // namespace
}  // namespace content

Project LoadProject(std::shared_ptr<const FileSource> files, const Registry& types, LoadOptions options) {
    return content::Load(ProjectFiles(std::move(files)), types, std::move(options), {});
}

Project LoadProject(const std::filesystem::path& folder, const Registry& types, LoadOptions options) {
    return LoadProject(FolderFiles(folder), types, std::move(options));
}

}  // namespace tickwork
