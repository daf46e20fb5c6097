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

/// A handle to a call that CallLater has scheduled. `Timer()` stands for none. The handle stays safe to use after the
/// timer has ended, for as long as its world exists, and dropping it does not cancel the timer. It can be a field.
class Timer {
public:
    Timer() = default;
    explicit Timer(detail::TimerHandle handle) : handle_(handle) {}

    /// Stops the timer, and returns whether it was still pending.
    bool Cancel() const;  // NOLINT(modernize-use-nodiscard): mostly called for its effect
    /// Returns whether it has yet to fire. A repeating timer is pending until it is cancelled or its owner goes.
    [[nodiscard]] bool pending() const;
    /// Returns the seconds until it is next due, or 0 if it is not pending.
    [[nodiscard]] double remaining() const;

    [[nodiscard]] const detail::TimerHandle& handle() const { return handle_; }
    bool operator==(const Timer&) const = default;

private:
    detail::TimerHandle handle_;
};

/// A handle to a component or a service of any type, whether that is written in C++ or in a script. `Component()`
/// stands for none. Of and AddTo give these handles, and a host may keep one for as long as the world exists.
///
/// Every use is checked, as for an Entity. A component that was removed, or whose entity was destroyed, can be read
/// until the frame's destruction step. From then on, as for none, anything but copying, `==`, alive(), Remove() and
/// ToValue() throws Error.
class Component {
public:
    Component() = default;
    Component(Entity entity, std::uint32_t key_symbol) : entity_(entity), key_(key_symbol) {}

    /// Returns false for none, and from the moment that it is removed or its entity is destroyed.
    [[nodiscard]] bool alive() const;
    /// Returns the entity that it belongs to, or none for a service of the world.
    [[nodiscard]] Entity entity() const;
    /// Returns its name within the entity, which is usually the name of its type.
    [[nodiscard]] std::string key() const;
    /// Returns the description of its type, which lists its fields and methods.
    [[nodiscard]] const Type& type() const;
    /// Returns whether it is enabled and its entity is active.
    [[nodiscard]] bool active() const;
    [[nodiscard]] bool enabled() const;
    /// Switches it on or off. If that changes active(), it gets OnActivate or OnDeactivate before the call returns.
    void set_enabled(bool enabled) const;
    /// Lets the callbacks in `bits` reach it again, and leaves the others as they are.
    void SetEventMask(EntityEvent bits) const;
    /// Stops the callbacks in `bits` from reaching it, and leaves the others as they are.
    void ClearEventMask(EntityEvent bits) const;
    /// Destroys this one component, in the way that Entity::Destroy destroys them all. It does nothing if the component
    /// is not alive, and throws Error for a service.
    void Remove() const;

    /// Returns a copy of a field, which is how C++ reads a script's component. Throws Error for an unknown field.
    [[nodiscard]] Value Get(std::string_view field) const;
    /// Sets a field, or a part of one, as in `stats.hp`. Throws Error for an unknown field, and for a value that does
    /// not fit the field's type or range.
    void Set(std::string_view field, const Value& value) const;

    /// Calls `method`, such as `&Door::Close`, after `seconds`, and with `repeat` every `seconds` from then on. The
    /// timer is saved with the world, and ends with this component.
    ///
    /// The method must take and return nothing, and must be described with `.Method()`, because saves store its name.
    /// Throws Error otherwise, for a negative delay, and for a repeating one that rounds to 0.
    template <class Method>
    Timer CallLater(Method method, double seconds, bool repeat = false) const {
        return StartTimer(detail::IdentityOf(method), seconds, repeat);
    }

    /// Calls `method` for each message that is published on `topic` while this component is active. The subscription is
    /// saved with the world, and ends with the component. Throws Error unless the method takes a Message, returns
    /// nothing and is described with `.Method()`.
    template <class Method>
    void Subscribe(std::string_view topic, Method method) const {
        Listen(topic, detail::IdentityOf(method));
    }
    /// Ends all of this component's subscriptions to `topic`.
    void Unsubscribe(std::string_view topic) const;

    /// Returns the C++ object, or null if it is not a T. Objects move between frames, so keep the handle and not the
    /// pointer. Unless T is const, the call counts as a write, and the next snapshot copies the object again.
    template <class T>
    [[nodiscard]] T* As() const {
        return static_cast<T*>(Cast(detail::KeyOf<T>(), detail::kIntentOf<T>));
    }

    /// These convert a handle to the value that a field holds, `{entity, key}`, and back. Both work on dead handles.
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

/// A handle to a C++ component of type T, which is used like a pointer: `health->hp -= 1`. Unlike a pointer, it may be
/// kept from frame to frame, it can be a field, and using it after the component has gone throws Error. Code that only
/// reads should use a `Ref<const T>`, which does not make the next snapshot copy the component.
template <class T>
class Ref : public Component {
public:
    Ref() = default;
    explicit Ref(const Component& component) : Component(component) {}

    /// Is false for none, which is what Of gives if it finds nothing. To learn whether it still exists, ask alive().
    explicit operator bool() const { return *this != Component(); }
    T* operator->() const { return As<T>(); }
    T& operator*() const { return *As<T>(); }
};

/// A base class for a C++ component whose methods need their entity, so that callers can write `door->Open()` without
/// passing a Self. The world sets the handle right after the constructor, so the constructor cannot use it.
class WithHandle {
public:
    [[nodiscard]] const Component& component() const { return component_; }
    [[nodiscard]] Entity entity() const { return component_.entity(); }

private:
    friend struct detail::ComponentType;
    Component component_;
};

/// Stands for the component whose callback is running, or that a view has come to. A callback gets one by declaring it
/// as its first parameter, and reaches its entity and its world through it. A Self is not checked, and is valid only
/// until the frame ends, so keep component() instead.
class Self {
public:
    Self(detail::Runtime* runtime, std::uint32_t address) : runtime_(runtime), address_(address) {}

    [[nodiscard]] World& world() const;
    /// Returns the component's entity, or none for a service of the world.
    [[nodiscard]] Entity entity() const;
    /// Returns a checked handle to the component, which may be kept.
    [[nodiscard]] Component component() const;
    /// Returns the entity's local transform, to read or to write. This is the fastest way to move it, because nothing
    /// is checked, not even that the values are finite. Use the reference only inside this callback.
    [[nodiscard]] Transform& transform() const;
    /// Returns whether the component is enabled and its entity is active.
    [[nodiscard]] bool active() const;

    // These are short for the same calls on component().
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

    // These two are for Tickwork's own modules.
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
        Type type = NativeType<Ref<T>>(Kind::Reference, element.name + "@");
        type.element = &element;
        type.native.read = [](const void* object) { return static_cast<const Ref<T>*>(object)->ToValue(); };
        type.native.write = [](void* object, const Value& from) {
            *static_cast<Ref<T>*>(object) = Ref<T>(Component::FromValue(from));
        };
        return type;
    }
};

}  // namespace detail

/// Returns the entity's first component of the named type or of a type derived from it, or none. If `key` is given, the
/// component must also have that key. This finds scripts' components too. Throws Error for an unknown type.
Component Of(std::string_view type, Entity entity, std::string_view key = {});
/// Returns all of the entity's components of the named type or of types derived from it, in the order in which they
/// run.
std::vector<Component> AllOf(std::string_view type, Entity entity);
/// Adds a component to a living entity, with `fields` in place before its OnCreate. It has had OnCreate, OnInit and, if
/// it is active, OnActivate when the call returns. Throws Error for an unknown or abstract type, a service or a bad
/// field.
Component AddTo(std::string_view type, Entity entity, const Fields& fields = {});

// The same three for a C++ type, as in `Of<Health>(entity)`. They throw Error if T was not registered.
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
