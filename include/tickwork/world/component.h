#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/reflect/describe.h"
#include "tickwork/world/events.h"

namespace tickwork {

class Self;

namespace detail {
struct ComponentType;

/// What a caller may do with the object that it is handed.
enum class Intent : std::uint8_t { Read, Write };
template <class T>
inline constexpr Intent kIntentOf = std::is_const_v<T> ? Intent::Read : Intent::Write;
}  // namespace detail

/// A checked handle to a pending call; `Timer()` is none.
class Timer {
public:
    Timer() = default;
    explicit Timer(detail::TimerHandle handle) : handle_(handle) {}

    /// Returns whether it was still pending.
    bool Cancel() const;  // NOLINT(modernize-use-nodiscard): mostly called for its effect
    [[nodiscard]] bool pending() const;
    /// Seconds until it is due, or 0 when it is not pending.
    [[nodiscard]] double remaining() const;

    [[nodiscard]] const detail::TimerHandle& handle() const { return handle_; }
    bool operator==(const Timer&) const = default;

private:
    detail::TimerHandle handle_;
};

/// A checked handle to a component or service of any type, C++ or script. It dies the way an Entity does.
class Component {
public:
    Component() = default;
    Component(Entity entity, std::uint32_t key_symbol) : entity_(entity), key_(key_symbol) {}

    [[nodiscard]] bool alive() const;
    /// None for a service of the world.
    [[nodiscard]] Entity entity() const;
    [[nodiscard]] std::string key() const;
    [[nodiscard]] const Type& type() const;
    /// Enabled, on an active entity.
    [[nodiscard]] bool active() const;
    [[nodiscard]] bool enabled() const;
    void set_enabled(bool enabled) const;
    void SetEventMask(EntityEvent bits) const;
    void ClearEventMask(EntityEvent bits) const;
    void Remove() const;

    /// Fields by name, which is how C++ reaches a script's.
    [[nodiscard]] Value Get(std::string_view field) const;
    void Set(std::string_view field, const Value& value) const;

    /// Calls a method without parameters after `seconds`. The method must be described, since saves store its name.
    template <class Method>
    Timer CallLater(Method method, double seconds, bool repeat = false) const {
        return StartTimer(detail::IdentityOf(method), seconds, repeat);
    }

    /// Calls a described method that takes a Message for each one published on `topic`.
    template <class Method>
    void Subscribe(std::string_view topic, Method method) const {
        Listen(topic, detail::IdentityOf(method));
    }
    void Unsubscribe(std::string_view topic) const;

    /// The C++ object, or null if it is no T. Objects move between frames: keep the handle, not the pointer.
    /// Unless T is const, the next snapshot copies the object whether or not it was changed.
    template <class T>
    [[nodiscard]] T* As() const {
        return static_cast<T*>(Cast(detail::KeyOf<T>(), detail::kIntentOf<T>));
    }

    /// As a field value, `{entity, key}`, and back. Both work on dead handles.
    [[nodiscard]] Value ToValue() const;
    static Component FromValue(const Value& value);

    [[nodiscard]] const detail::EntityHandle& owner_handle() const { return entity_.handle(); }
    [[nodiscard]] std::uint32_t key_symbol() const { return key_; }
    bool operator==(const Component&) const = default;

private:
    [[nodiscard]] Timer StartTimer(const std::string& method, double seconds, bool repeat) const;
    void Listen(std::string_view topic, const std::string& method) const;
    [[nodiscard]] void* Cast(detail::TypeKey type, detail::Intent intent) const;

    Entity entity_;
    std::uint32_t key_ = 0;
};

/// A checked handle to a C++ component of type T. It can be a field. A `Ref<const T>` only reads.
template <class T>
class Ref : public Component {
public:
    Ref() = default;
    explicit Ref(const Component& component) : Component(component) {}

    explicit operator bool() const { return *this != Component(); }
    T* operator->() const { return As<T>(); }
    T& operator*() const { return *As<T>(); }
};

/// A base for a C++ component whose methods need their entity, so that callers can write `door->Open()` and pass no
/// Self. The world sets the handle right after the constructor.
class WithHandle {
public:
    [[nodiscard]] const Component& component() const { return component_; }
    [[nodiscard]] Entity entity() const { return component_.entity(); }

private:
    friend struct detail::ComponentType;
    Component component_;
};

/// The component that a callback or a view is at. It is valid until the frame ends; keep component() instead.
class Self {
public:
    Self(detail::Runtime* runtime, std::uint32_t address) : runtime_(runtime), address_(address) {}

    [[nodiscard]] World& world() const;
    /// None for a service of the world.
    [[nodiscard]] Entity entity() const;
    [[nodiscard]] Component component() const;
    /// The entity's local transform, unchecked and at full speed, for use inside this callback.
    [[nodiscard]] Transform& transform() const;
    [[nodiscard]] bool active() const;

    [[nodiscard]] std::string key() const { return component().key(); }
    void set_enabled(bool enabled) const { component().set_enabled(enabled); }
    void SetEventMask(EntityEvent bits) const { component().SetEventMask(bits); }
    void ClearEventMask(EntityEvent bits) const { component().ClearEventMask(bits); }
    void Remove() const { component().Remove(); }
    template <class Method>
    Timer CallLater(Method method, double seconds, bool repeat = false) const {
        return component().CallLater(method, seconds, repeat);
    }
    template <class Method>
    void Subscribe(std::string_view topic, Method method) const {
        component().Subscribe(topic, method);
    }
    void Unsubscribe(std::string_view topic) const { component().Unsubscribe(topic); }

    [[nodiscard]] detail::Runtime& runtime() const { return *runtime_; }
    [[nodiscard]] std::uint32_t address() const { return address_; }

private:
    detail::Runtime* runtime_;
    std::uint32_t address_;
};

namespace detail {

const std::string& NameOf(Entity entity, TypeKey type);
Component First(Entity entity, TypeKey type, std::string_view key);
std::vector<Component> All(Entity entity, TypeKey type);

template <>
inline constexpr bool kIsContext<Self> = true;

template <class T>
struct Generic<Ref<T>> {
    static Type Make(TypeTable& table) {
        const Type& element = table.Of<std::remove_const_t<T>>();
        Type type = CopyableType<Ref<T>>(Kind::Reference, element.name + "@");
        type.element = &element;
        type.native.read = [](const void* object) { return static_cast<const Ref<T>*>(object)->ToValue(); };
        type.native.write = [](void* object, const Value& from) {
            *static_cast<Ref<T>*>(object) = Ref<T>(Component::FromValue(from));
        };
        return type;
    }
};

}  // namespace detail

/// The entity's first component of the named type or one derived from it, with `key` if one is given; or none.
Component Of(std::string_view type, Entity entity, std::string_view key = {});
std::vector<Component> AllOf(std::string_view type, Entity entity);
/// Adds a component, with `fields` in place before its OnCreate.
Component AddTo(std::string_view type, Entity entity, const Fields& fields = {});

template <class T>
Ref<T> Of(Entity entity, std::string_view key = {}) {
    return Ref<T>(detail::First(entity, detail::KeyOf<T>(), key));
}

template <class T>
std::vector<Ref<T>> AllOf(Entity entity) {
    const std::vector<Component> all = detail::All(entity, detail::KeyOf<T>());
    return std::vector<Ref<T>>(all.begin(), all.end());
}

template <class T>
Ref<T> AddTo(Entity entity, const Fields& fields = {}) {
    return Ref<T>(AddTo(detail::NameOf(entity, detail::KeyOf<T>()), entity, fields));
}

}  // namespace tickwork
