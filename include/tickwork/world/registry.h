#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tickwork/world/callback_checks.h"
#include "tickwork/world/data.h"
#include "tickwork/world/system.h"

namespace tickwork {

namespace detail {

struct ProjectData;

struct SystemType : Type {
    std::string global;  ///< Its name in scripts and saves.
    std::unique_ptr<System> (*make)(World& world) = nullptr;
    void* (*downcast)(System& system) = nullptr;
    TypeKey key = nullptr;
};

struct SettingsType {
    std::string key;
    const Type* type = nullptr;
    TypeKey type_key = nullptr;
};

/// A class whose rows a file under data/ gives.
struct DataClass {
    const Type* type = nullptr;
    const Type* base = nullptr;  ///< The data class that a script's derives from, if any.
    bool abstract = false;
    Place place;  ///< Of a script's.

    // Of a C++ struct.
    TypeKey key = nullptr;
    std::shared_ptr<void> (*make)() = nullptr;
};

/// Reads a module's own files once the settings are known and before any prefab. It may add types.
using LoadStep = std::function<void(const std::shared_ptr<ProjectData>& project, std::vector<Diagnostic>& diagnostics)>;

}  // namespace detail

/// Describes a component or a service. Its callbacks are found at compile time and need no mention.
template <class T>
class ComponentBuilder : public TypeBuilder<T, ComponentBuilder<T>> {
public:
    ComponentBuilder(TypeTable& table, detail::ComponentType& type)
        : TypeBuilder<T, ComponentBuilder>(table, type), table_(&table), type_(&type) {}

    /// Points `member` at the service before OnCreate.
    template <class Service, class Owner>
    ComponentBuilder& Inject(Service* Owner::* member) {
        type_->injections.push_back(
            {.key = detail::KeyOf<std::remove_const_t<Service>>(),
             .offset = detail::OffsetIn<T>([member](T* object) { return &(object->*member); })});
        return *this;
    }

    /// Takes over what was described of a base class, and lets a T be found, injected and bound as one.
    template <class B>
        requires std::is_base_of_v<B, T>
    ComponentBuilder& Base() {
        detail::Inherit(*type_, table_->Of<B>(), detail::OffsetIn<T>([](T* object) -> B* { return object; }));
        return *this;
    }

    /// Runs the frame and tick callbacks as one inlined loop before the ordered pass. They may touch only the
    /// component's own data and `self.transform()`, and an entity can have only one T.
    ComponentBuilder& Batched() {
        type_->batched = true;
        return *this;
    }

    /// Batched, and spread over the world's threads, with the same result at any count.
    ComponentBuilder& Parallel() {
        type_->parallel = true;
        return Batched();
    }

    /// Its frame callbacks, timers and tasks go by unscaled time, so they go on while the world is paused. A type that
    /// names it as a Base does the same.
    ComponentBuilder& RunsWhilePaused() {
        type_->attributes.runs_while_paused = true;
        return *this;
    }

    /// Runs `check(const T&, Checker&)` on the values that a file, a Spawn or an AddTo gives.
    template <class Function>
    ComponentBuilder& Check(Function check) {
        type_->check = [check](const void* object, Checker& checker) {
            check(*static_cast<const T*>(object), checker);
        };
        return *this;
    }

    /// Calls `notice` whenever the object is handed to a caller, a view or a script, any of which may then write to it.
    /// A system can so look for changed fields in those objects alone. `notice` must not change the world.
    ComponentBuilder& OnReached(void (*notice)(Self self)) {
        type_->on_reached = notice;
        return *this;
    }

private:
    TypeTable* table_;
    detail::ComponentType* type_;
};

/// The types that a project can use. Start from StandardTypes() and add your own.
class Registry : public TypeTable {
public:
    Registry();

    template <class T>
    ComponentBuilder<T> Component(std::string name) {
        static_assert(std::is_abstract_v<T> || (std::is_default_constructible_v<T> && std::is_move_constructible_v<T>),
                      "a component must be default-constructible and movable");
        return Describe<T, false>(std::move(name), detail::Role::Component);
    }

    /// One object per world. An abstract T needs an entry in `bindings`.
    template <class T>
    ComponentBuilder<T> Service(std::string name) {
        return Describe<T, true>(std::move(name), detail::Role::WorldService);
    }

    /// One object per entity that asks for it, released with the entity.
    template <class T>
    ComponentBuilder<T> EntityService(std::string name) {
        return Describe<T, true>(std::move(name), detail::Role::EntityService);
    }

    /// The host's own object as a service. It must outlive the worlds, and is neither saved nor rewound.
    template <class T>
    ComponentBuilder<T> Provide(std::string name, T& object) {
        // The host's class may name its methods as it likes.
        ComponentBuilder<T> builder(
            *this, AddComponentType(detail::KeyOf<T>(),
                                    detail::NativeComponentType<T, true>(std::move(name), detail::Role::WorldService)));
        component_types_.back()->provided = &object;
        component_types_.back()->abstract = false;
        return builder;
    }

    /// A System, built from the World, one per world. If it lists members, scripts see it as `global`.
    template <std::derived_from<tickwork::System> T>
    TypeBuilder<T> System(std::string name, std::string global) {
        detail::SystemType type{{.name = std::move(name)}, std::move(global)};
        type.make = [](World& world) -> std::unique_ptr<tickwork::System> { return std::make_unique<T>(world); };
        type.downcast = [](tickwork::System& system) -> void* { return &static_cast<T&>(system); };
        type.key = detail::KeyOf<T>();
        return {*this, *system_types_.emplace_back(std::make_shared<detail::SystemType>(std::move(type)))};
    }

    /// A section of tickwork.yaml, read into a T that Project::Settings<T>() then gives.
    template <class T>
    TypeBuilder<T> Settings(std::string name, std::string key) {
        TypeBuilder<T> builder = Struct<T>(std::move(name));
        settings_types_.push_back({std::move(key), &Of<T>(), detail::KeyOf<T>()});
        return builder;
    }

    /// A struct whose rows `data/NAME.yaml` gives, and Project::Row then has.
    template <std::derived_from<DataRow> T>
    TypeBuilder<T> Data(std::string name) {
        Type& type = Add(detail::KeyOf<T>(), detail::CopyableType<T>(Kind::Struct, std::move(name)));
        TypeBuilder<T>(*this, type).Field("id", &DataRow::id, Access::ReadOnly);
        AddDataClass({.type = &type, .key = detail::KeyOf<T>(), .make = []() -> std::shared_ptr<void> {
                          return std::make_shared<T>();
                      }});
        return {*this, type};
    }

    // For the runtime's own modules.
    void AddLoadStep(detail::LoadStep step) { load_steps_.push_back(std::move(step)); }
    void AddDataClass(detail::DataClass type) { data_classes_.push_back(std::move(type)); }
    /// Without a key it is a script class, which hides a C++ type of the same name.
    detail::ComponentType& AddComponentType(detail::TypeKey key, detail::ComponentType type);
    [[nodiscard]] const auto& component_types() const { return component_types_; }
    [[nodiscard]] const auto& system_types() const { return system_types_; }
    [[nodiscard]] const auto& settings_types() const { return settings_types_; }
    [[nodiscard]] const auto& data_classes() const { return data_classes_; }
    [[nodiscard]] const auto& load_steps() const { return load_steps_; }
    [[nodiscard]] const detail::ComponentType* FindComponentType(detail::TypeKey key) const;

private:
    template <class T, bool kBoxed>
    ComponentBuilder<T> Describe(std::string name, detail::Role role) {
        detail::ComponentType type = detail::NativeComponentType<T, kBoxed>(std::move(name), role);
        detail::CheckCallbacks<T>(type);
        detail::CheckCallbackNames<T>(type);
        return {*this, AddComponentType(detail::KeyOf<T>(), std::move(type))};
    }

    std::vector<std::shared_ptr<detail::ComponentType>> component_types_;
    std::unordered_map<detail::TypeKey, const detail::ComponentType*> component_types_by_key_;
    std::vector<std::shared_ptr<detail::SystemType>> system_types_;
    std::vector<detail::SettingsType> settings_types_;
    std::vector<detail::DataClass> data_classes_;
    std::vector<detail::LoadStep> load_steps_;
};

}  // namespace tickwork
