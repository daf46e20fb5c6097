#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/project_files.h"
#include "tickwork/world/project.h"
#include "tickwork/world/registry.h"
#include "world/project/data_tables.h"
#include "world/project/keys.h"
#include "world/project/plan.h"

namespace tickwork::detail {

class FieldCodec;

/// What follows for one type from all the others and from `bindings`.
struct TypeLinks {
    std::string name;                            ///< Its own, or `native::` and its own if a script class hides it.
    const ComponentType* built_as = nullptr;     ///< Itself, unless bound.
    std::vector<ClassId> family;                 ///< Itself and every type derived from it.
    std::vector<const ComponentType*> injected;  ///< What each of its injections gets.
    std::vector<const ComponentType*> entity_services;  ///< Those it needs, directly or not, in service order.
    std::uint32_t service_rank = 0;                     ///< By dependency, then by name.
    std::uint32_t service_key = 0;
    std::uint64_t callbacks = 0;  ///< A bit for each Callback it has.
    std::uint32_t lists = 0;      ///< A bit for each call list it belongs on.
    std::shared_ptr<const FieldCodec> codec;
    std::uint64_t identity = 0;  ///< A hash of its name and version.
};

/// `field` is "" when the complaint is about the whole component.
using Rejection = std::function<void(std::size_t component, std::string_view field, std::string message)>;

/// The text of prefabs and scenes as an editor has them, by their path in the project.
using UnsavedFiles = std::map<std::string, std::string, std::less<>>;

/// The inside of a Project. `content` fills it in this order: files, types and settings; the loaders; LinkTypes;
/// the tables; then the plans, each through CheckEntity and FinishPlan. After that it never changes.
struct ProjectData {
    ProjectFiles files;
    Registry types;
    ProjectSettings settings;
    bool has_explicit_name = false;  ///< Whether a setting gave the name, and not the folder.
    bool with_tests = false;         ///< Whether the scripts under tests/ are compiled too.
    bool with_probes = false;        ///< Whether the scripts are compiled for a debugger.
    std::vector<std::pair<std::string, std::string>> overrides;  ///< Of settings, as LoadOptions gave them.
    std::unordered_map<TypeKey, std::shared_ptr<const void>> attachments;
    DataTables tables;
    std::map<std::string, Plan, std::less<>> prefabs;
    std::map<std::string, Plan, std::less<>> scenes;
    std::vector<std::int64_t> scene_ids;  ///< Every id that a scene gives, sorted. Automatic ids avoid them.
    std::vector<Diagnostic> warnings;
    /// What loaders want to be asked of each entity in a prefab or scene, to warn of what is legal but surely unmeant.
    std::vector<void (*)(const ProjectData& project, const std::vector<ComponentPlan>& components,
                         const Rejection& warn)>
        entity_lints;
    /// What loaders leave to be done once the plans are finished.
    std::vector<void (*)(ProjectData& project)> finishers;
    /// Loads the same files again in the same way, for hot reload.
    std::function<Project()> load_again;
    /// The same, with these in place of the files. They stay in place when the result is loaded again.
    std::function<Project(UnsavedFiles)> load_edited;

    // Set by LinkTypes.
    std::map<std::string, const ComponentType*, std::less<>> types_by_name;
    std::vector<TypeLinks> links;                      ///< By ClassId.
    std::vector<const ComponentType*> world_services;  ///< In service order.
    KeyTable keys;

    /// By its name, or else by a name it was renamed from; or null.
    [[nodiscard]] const ComponentType* FindType(std::string_view name) const;
};

/// Whether `type` is `base` or derives from it.
bool IsA(const ComponentType& type, const ComponentType& base);

/// Refuses descriptions of C++ types under which a save would silently lose a value.
void CheckDescriptions(const ProjectData& project, std::vector<Diagnostic>& diagnostics);

/// Applies `bindings` and orders the services. `binding_places` says where each binding was written.
void LinkTypes(ProjectData& project, const std::map<std::string, Place>& binding_places,
               std::vector<Diagnostic>& diagnostics);

/// Runs the components' own checks, and refuses a second component of a batched type. The components of `live`,
/// if there is one, count as siblings.
void CheckEntity(const Project& project, const std::vector<ComponentPlan>& components, const Rejection& reject,
                 Entity live = {});

ComponentPlan PlanService(const ProjectData& project, const ComponentType& service);
/// Sorts components as they run, and puts the entity services that they need before them.
void PutInRunningOrder(const ProjectData& project, std::vector<ComponentPlan>& components);
void FinishPlan(ProjectData& project, Plan& plan);

}  // namespace tickwork::detail
