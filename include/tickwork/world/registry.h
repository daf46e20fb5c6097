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

/// Describes a component or a service to a Registry, by a chain of calls:
///
/// `types.Component<Door>("Door").Field("open", &Door::open).Inject(&Door::score);`
///
/// TypeBuilder has the calls for fields, methods and properties. Callbacks such as OnUpdate are found at compile time,
/// and need no mention. A builder refers to its registry, and must not outlive it.
template <class T>
class ComponentBuilder : public TypeBuilder<T, ComponentBuilder<T>> {
public:
    ComponentBuilder(TypeTable& table, detail::ComponentType& type)
        : TypeBuilder<T, ComponentBuilder>(table, type), table_(&table), type_(&type) {}

    /// Has the world point `member` at the service of that type before OnCreate. If the service is missing, or services
    /// need each other in a cycle, the project does not load.
    template <class Service, class Owner>
    ComponentBuilder& Inject(Service* Owner::* member) {
        type_->injections.push_back(
            {.key = detail::KeyOf<std::remove_const_t<Service>>(),
             .offset = detail::OffsetIn<T>([member](T* object) { return &(object->*member); })});
        return *this;
    }

    /// Takes over what was described of the base class B, and lets a T be found, injected and bound as a B. Describe B
    /// first.
    template <class B>
        requires std::is_base_of_v<B, T>
    ComponentBuilder& Base() {
        detail::Inherit(*type_, table_->Of<B>(), detail::OffsetIn<T>([](T* object) -> B* { return object; }));
        return *this;
    }

    /// Runs the frame and tick callbacks of all components of this type as one inlined loop, before the pass that goes
    /// entity by entity. That is faster for very many simple components. In return, those callbacks may touch only the
    /// component's own data and `self.transform()`, and an entity can have only one T.
    ComponentBuilder& Batched() {
        type_->batched = true;
        return *this;
    }

    /// Is like Batched, and also spreads the loop over WorldOptions::threads threads. The result is the same with any
    /// number of them, provided that no callback reads another entity, which is not checked.
    ComponentBuilder& Parallel() {
        type_->parallel = true;
        return Batched();
    }

    /// Makes the type's frame callbacks, timers and tasks go by unscaled time, so that they go on while the world is
    /// paused. A type that names this one as its Base does the same.
    ComponentBuilder& RunsWhilePaused() {
        type_->attributes.runs_while_paused = true;
        return *this;
    }

    /// Has `check(const T&, Checker&)` called on the values that a file, a Spawn or an AddTo gives to a component. The
    /// function calls Checker::Reject for values that make no sense together.
    template <class Function>
    ComponentBuilder& Check(Function check) {
        type_->check = [check](const void* object, Checker& checker) {
            check(*static_cast<const T*>(object), checker);
        };
        return *this;
    }

    /// Has `notice` called whenever the object is handed to a caller, a view or a script, any of which may then write
    /// to it. A system can use this to look for changed fields in those objects alone. `notice` must not change the
    /// world.
    ComponentBuilder& OnReached(void (*notice)(Self self)) {
        type_->on_reached = notice;
        return *this;
    }

private:
    TypeTable* table_;
    detail::ComponentType* type_;
};

/// The list of C++ types that a project may use. Start from StandardTypes(), add your own types, and pass the result to
/// LoadProject. The `name` of a type is what scenes, scripts and saves call it.
///
/// Describe a type before those that use it. Registering a C++ type or a name twice throws Error. So does a component
/// or a service with a callback that would never be called, as when it is private or has a common misspelling.
class Registry : public TypeTable {
public:
    /// Makes a registry with only the basic types, such as Entity and Message. It has no scripting and no components.
    Registry();

    /// Registers a component, which is a part of an entity. T needs no base class, but must be default-constructible
    /// and movable, because components move in memory between frames.
    template <class T>
    ComponentBuilder<T> Component(std::string name) {
        static_assert(std::is_abstract_v<T> || (std::is_default_constructible_v<T> && std::is_move_constructible_v<T>),
                      "a component must be default-constructible and movable");
        return Describe<T, false>(std::move(name), detail::Role::Component);
    }

    /// Registers a service, of which each world has one object. Components reach it through Inject, and the host
    /// through World::Service. An abstract T needs an entry under `bindings` that names the type to build.
    template <class T>
    ComponentBuilder<T> Service(std::string name) {
        return Describe<T, true>(std::move(name), detail::Role::WorldService);
    }

    /// Registers a service of which there is one object for each entity whose components inject it. The object is
    /// released with its entity.
    template <class T>
    ComponentBuilder<T> EntityService(std::string name) {
        return Describe<T, true>(std::move(name), detail::Role::EntityService);
    }

    /// Offers the host's own object as a service, which the project's worlds share unless WorldOptions::provided gives
    /// one its own. The host keeps ownership, and the object must outlive those worlds. It is neither saved nor
    /// rewound.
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

    /// Registers a System. Each world builds one of its own, by calling T's constructor with the `World&`. `global` is
    /// its name in saves, and if any members are described, scripts see it as a global object of that name.
    template <std::derived_from<tickwork::System> T>
    TypeBuilder<T> System(std::string name, std::string global) {
        detail::SystemType type{{.name = std::move(name)}, std::move(global)};
        type.make = [](World& world) -> std::unique_ptr<tickwork::System> { return std::make_unique<T>(world); };
        type.downcast = [](tickwork::System& system) -> void* { return &static_cast<T&>(system); };
        type.key = detail::KeyOf<T>();
        return {*this, *system_types_.emplace_back(std::make_shared<detail::SystemType>(std::move(type)))};
    }

    /// Adds a section named `key` to tickwork.yaml. Loading reads it into the described fields of a T, which
    /// Project::Settings<T>() then gives.
    template <class T>
    TypeBuilder<T> Settings(std::string name, std::string key) {
        TypeBuilder<T> builder = Struct<T>(std::move(name));
        settings_types_.push_back({std::move(key), &Of<T>(), detail::KeyOf<T>()});
        return builder;
    }

    /// Registers a struct as read-only data. Loading fills its rows from `data/NAME.yaml`, and Project::Row gives them.
    template <std::derived_from<DataRow> T>
    TypeBuilder<T> Data(std::string name) {
        Type& type = Add(detail::KeyOf<T>(), detail::NativeType<T>(Kind::Struct, std::move(name)));
        TypeBuilder<T>(*this, type).Field("id", &DataRow::id, Access::ReadOnly);
        AddDataClass({.type = &type, .key = detail::KeyOf<T>(), .make = []() -> std::shared_ptr<void> {
                          return std::make_shared<T>();
                      }});
        return {*this, type};
    }

    // The rest is for Tickwork's own modules.
    void AddLoadStep(detail::LoadStep step) { load_steps_.push_back(std::move(step)); }
    void AddDataClass(detail::DataClass type) { data_classes_.push_back(std::move(type)); }
    /// A type without a key is a script class, which hides a C++ type of the same name.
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
