#include <map>
#include <random>

#include <fmt/core.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "python/classes.h"
#include "python/errors.h"
#include "python/loaded_project.h"
#include "python/values.h"
#include "tickwork/content/load.h"
#include "tickwork/standard/standard.h"

namespace tickwork::python {
namespace {

using PickledProject = std::tuple<std::string, std::filesystem::path, LoadedProject::Settings>;

/// The projects of this process by their token, so that unpickling many worlds loads and compiles theirs once. The GIL
/// guards it.
std::map<std::string, std::weak_ptr<const LoadedProject>>& LiveProjects() {
    static std::map<std::string, std::weak_ptr<const LoadedProject>> projects;
    return projects;
}

std::string NewToken() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

ProjectObject LoadUnderToken(const std::string& token, const std::filesystem::path& folder,
                             const LoadedProject::Settings& settings) {
    std::optional<Project> project;
    WithoutGil([&] { project = LoadProject(folder, StandardTypes(), {.settings = settings}); });
    for (const Diagnostic& warning : project->warnings()) WarnOf(warning);
    const auto loaded = std::make_shared<const LoadedProject>(LoadedProject{token, folder, settings, *project});
    std::erase_if(LiveProjects(), [](const auto& entry) { return entry.second.expired(); });
    LiveProjects()[token] = loaded;
    return {loaded};
}

void ConstructProject(ProjectObject* self, const std::filesystem::path& folder, const std::optional<std::string>& scene,
                      const std::optional<FieldMapping>& settings) {
    LoadedProject::Settings overrides;
    for (const auto& [name, value] : ToFields(settings, nullptr)) overrides.emplace_back(name, value.ToString());
    if (scene) overrides.emplace_back("scene", Value(*scene).ToString());
    new (self) ProjectObject(LoadUnderToken(NewToken(), std::filesystem::absolute(folder), overrides));
}

void UnpickleProject(ProjectObject* self, const PickledProject& state) {
    const auto& [token, folder, settings] = state;
    const std::shared_ptr<const LoadedProject> live = LiveProjects()[token].lock();
    new (self) ProjectObject(live ? ProjectObject{live} : LoadUnderToken(token, folder, settings));
}

std::vector<std::string> ActionNames(const ProjectObject& self) {
    std::vector<std::string> names;
    for (const auto& action : self.loaded->project.settings().input) names.push_back(action.first);
    return names;
}

}  // namespace

void BindProject(nb::module_& module) {
    using namespace nb::literals;
    using Self = const ProjectObject&;
    // clang-format off
    nb::class_<ProjectObject>(module, "Project", "A game, loaded and checked. It never changes, so worlds share it.")
        .def("__init__", ConstructProject, "folder"_a, nb::kw_only(), "scene"_a = nb::none(), "settings"_a = nb::none(),
             "Loads a folder. `scene` is the first scene, and `settings` are laid over tickwork.yaml.")
        .def_prop_ro("folder", [](Self self) { return self.loaded->folder; })
        .def_prop_ro("name", [](Self self) { return ToText(self.loaded->project.settings().name); })
        .def_prop_ro("scenes", [](Self self) { return self.loaded->project.Scenes(); })
        .def_prop_ro("prefabs", [](Self self) { return self.loaded->project.Prefabs(); })
        .def_prop_ro("actions", ActionNames, "The names that `World.set_input` takes.")
        .def("__getstate__",
             [](Self self) { return PickledProject(self.loaded->token, self.loaded->folder, self.loaded->settings); })
        .def("__setstate__", UnpickleProject);
    // clang-format on
}

}  // namespace tickwork::python
