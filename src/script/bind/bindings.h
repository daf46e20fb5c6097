#pragma once

// A project's compiled scripts, and what ties them to the types that the world knows.

#include <array>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "script/bind/written_names.h"
#include "script/model/program.h"
#include "script/state/saved_names.h"
#include "world/modules.h"

namespace tickwork::script {

/// The built-in types that C++ makes or reads values of.
struct WorldTypes {
    const DataType* vec3 = nullptr;
    const DataType* quat = nullptr;
    const DataType* entity = nullptr;
    const DataType* timer = nullptr;
    const DataType* task = nullptr;  ///< C++ and saves have it as a Timer.
    const DataType* callback = nullptr;
    const DataType* listener = nullptr;
    const DataType* entities = nullptr;  ///< `array<Entity>`
    const DataType* strings = nullptr;
    const DataType* variants = nullptr;
    std::array<const DataType*, 3> bases{};  ///< Component, Service and EntityService, by Role.

    const DataType* held = nullptr;  ///< See held.h.

    // Arrays that no script can name.
    const DataType* kept = nullptr;  ///< See kept_objects.h.
    /// A private Value of a C++ struct is a `dictionaryValue` with these for its lists and maps. They never change, and
    /// unlike a dictionary they keep a map's order.
    const DataType* frozen_list = nullptr;
    const DataType* frozen_map = nullptr;

    /// What a timer or a subscription calls.
    [[nodiscard]] const DataType& FunctionOf(detail::HookKind kind) const {
        return *(kind == detail::HookKind::Timer ? callback : listener);
    }
};

/// A script's component or service class, or an interface that one implements.
struct ManagedClass {
    const DataType* type = nullptr;
    detail::Role role = detail::Role::Component;
    const detail::ComponentType* described = nullptr;
    std::array<const Function*, detail::kCallbackCount> callbacks{};  ///< Null where it overrides none.
    // In the order of the description.
    std::vector<const Member*> fields;
    std::vector<const Member*> injections;
};

/// It never changes once the project has loaded, and all of the project's worlds share it.
struct Bindings {
    /// Null if the project has no scripts.
    static const Bindings* Of(const detail::ProjectData& project);

    /// Null for any other type.
    [[nodiscard]] const ManagedClass* FindClass(const DataType& type) const {
        return type.id < classes_by_type.size() ? classes_by_type[type.id] : nullptr;
    }
    /// The world's description of a Proxy or of a ManagedClass; or null.
    [[nodiscard]] const detail::ComponentType* ComponentTypeOf(const DataType& type) const;
    /// Whether an object of the class can hold another without a handle, through arrays and to any depth.
    [[nodiscard]] bool Nests(const DataType& type) const { return nesting[type.id]; }
    /// Made on first use, from any thread.
    [[nodiscard]] const SavedNames& saved_names() const;

    Program program;
    WorldTypes types;
    std::deque<ManagedClass> classes;            ///< In the order of declaration.
    std::vector<ManagedClass*> classes_by_type;  ///< By a DataType's id.
    std::vector<const DataType*> data_classes;   ///< The scripts' own, in the order of declaration.
    std::vector<WrittenName> written_names;
    /// What each Type of the registry is in scripts. Never iterated.
    std::unordered_map<const Type*, const DataType*> script_types;
    /// The parameters of each callback, in C++.
    std::array<std::vector<const Type*>, detail::kCallbackCount> callback_parameters;
    std::deque<Type> field_types;  ///< Descriptions of the scripts' own enums, arrays and plain classes.
    std::vector<bool> nesting;     ///< By a DataType's id.

private:
    mutable std::once_flag has_saved_names_;
    mutable std::optional<SavedNames> saved_names_;
};

/// Fills Bindings::nesting, once all types are known.
void FindNestingClasses(Bindings& bindings);

/// Whether a value of the type can be made out of nothing.
bool IsConcrete(const DataType& type);
/// Whether a handle to the type can stand for a component or service.
bool CanBeManaged(const DataType& type);

}  // namespace tickwork::script
