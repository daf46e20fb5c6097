#pragma once

// What the runtime knows about a component or service type, and the templates that learn it from a C++ struct. They are
// in a public header because Registry instantiates them for the host's types. Only Checker is for users.

#include <array>
#include <memory>

#include "tickwork/base/error.h"
#include "tickwork/world/editor_hooks.h"
#include "tickwork/world/relay.h"

namespace tickwork {

class Project;

/// Is passed to the function that a type gives to ComponentBuilder::Check. Through it, the function refuses field
/// values that make no sense together, so that the mistake is reported at load time with its place in the file.
class Checker {
public:
    /// Refuses the component with `message`. `field` names the field at fault, or is "" for the component as a whole.
    virtual void Reject(std::string_view field, std::string message) = 0;
    [[nodiscard]] virtual const Project& project() const = 0;

    /// Returns the first T on the same entity, or null. Its fields are filled in, apart from references.
    template <class T>
    const T* Sibling() {
        return static_cast<const T*>(FindSibling(detail::KeyOf<T>()));
    }

protected:
    ~Checker() = default;
    virtual const void* FindSibling(detail::TypeKey type) = 0;
};

namespace detail {

class Backend;

using ClassId = std::uint32_t;
using Arguments = const void* const*;
/// Calls one callback on the component in `cell`. Returns false after reporting an error.
using Thunk = bool (*)(void* cell, Self self, Arguments arguments) noexcept;
/// Calls one callback on `count` neighbouring cells.
using Loop = void (*)(void* cells, Self first, std::uint32_t count, Arguments arguments) noexcept;

constexpr std::size_t kCallbackCount = static_cast<std::size_t>(Callback::Count);

enum class Role : std::uint8_t { Component, WorldService, EntityService };

struct Injection {
    std::string member;
    std::string service;     ///< A script names the type,
    TypeKey key = nullptr;   ///< and C++ identifies it.
    std::size_t offset = 0;  ///< Of the pointer, in a C++ object.
    Place place;
};

struct Ancestor {
    ClassId id = 0;
    std::size_t offset = 0;  ///< Of the base, in a C++ object.
};

struct ComponentType : Type {
    ClassId id = 0;
    TypeKey key = nullptr;  ///< Null for a script class.
    Role role = Role::Component;
    bool abstract = false;
    bool batched = false;
    bool parallel = false;
    void* provided = nullptr;         ///< The host's own object.
    std::vector<Ancestor> ancestors;  ///< Direct or not.
    std::vector<Injection> injections;
    void (*on_reached)(Self self) = nullptr;
    std::array<Thunk, kCallbackCount> thunks{};  ///< Null where the type has no such callback.
    std::array<Loop, kCallbackCount> loops{};
    std::array<Relay, kFrameCallbackCount> relays{};            ///< Null where a pass goes through the thunk.
    std::array<Method::Invoke, kEditorHookCount> editor_hooks;  ///< Empty where the type has no such hook.
    std::function<void(const void* object, Checker& checker)> check;
    std::shared_ptr<const Backend> backend;                  ///< Null for a C++ type.
    Place place;                                             ///< Of a script class.
    void (*give_handle)(void* object, Self self) = nullptr;  ///< For a type derived from WithHandle.

    template <class T>
    static void GiveHandle(void* object, Self self) {
        static_cast<WithHandle*>(static_cast<T*>(object))->component_ = self.component();
    }
};

/// Reports the exception being handled as an error of that component.
void ReportException(Self self) noexcept;

template <Callback>
struct CallbackTraits;

template <class... Args>
struct Parameters {};

#define TICKWORK_UNPARENTHESISE(...) __VA_ARGS__
#define TICKWORK_TRAITS(name, types, parameters)                                                 \
    template <>                                                                                  \
    struct CallbackTraits<Callback::name> {                                                      \
        using List = Parameters<TICKWORK_UNPARENTHESISE types>;                                  \
        template <class T>                                                                       \
        static constexpr bool kNamed = requires { &T::On##name; };                               \
        template <class T, class... Args>                                                        \
        static auto Call(T& object, const Args&... args) -> decltype(object.On##name(args...)) { \
            return object.On##name(args...);                                                     \
        }                                                                                        \
    };
TICKWORK_CALLBACKS(TICKWORK_TRAITS)
#undef TICKWORK_TRAITS

/// Finds one callback on T at compile time. A service's cell holds a pointer, so that injected pointers stay valid.
template <class T, bool kBoxed, Callback kCallback, class = typename CallbackTraits<kCallback>::List>
struct Binding;

template <class T, bool kBoxed, Callback kCallback, class... Args>
struct Binding<T, kBoxed, kCallback, Parameters<Args...>> {
    using Traits = CallbackTraits<kCallback>;
    static constexpr bool kWithSelf =
        requires(T& object, Self self, Args&... args) { Traits::Call(object, self, args...); };
    static constexpr bool kDefined = kWithSelf || requires(T& object, Args&... args) { Traits::Call(object, args...); };
    static_assert(kDefined || !Traits::template kNamed<T>, "this callback has the wrong parameters; see events.h");

    static bool Call(T& object, Self self, const Args&... args) noexcept {
        try {
            if constexpr (kWithSelf) {
                Traits::Call(object, self, args...);
            } else {
                Traits::Call(object, args...);
            }
            return true;
        } catch (...) {
            ReportException(self);
            return false;
        }
    }

    template <std::size_t... I>
    static void Install(ComponentType& type, std::index_sequence<I...> /*indices*/) {
        constexpr auto kIndex = static_cast<std::size_t>(kCallback);
        type.thunks[kIndex] = [](void* cell, Self self, [[maybe_unused]] Arguments arguments) noexcept {
            T& object = *static_cast<T*>(kBoxed ? *static_cast<void**>(cell) : cell);
            return Call(object, self, *static_cast<const Args*>(arguments[I])...);
        };
        if constexpr (!kBoxed && kCallback <= Callback::PreFrameLate) {
            type.relays[kIndex] = RelayFor<kCallback, Binding>;
            type.loops[kIndex] = [](void* cells, Self first, std::uint32_t count,
                                    [[maybe_unused]] Arguments arguments) noexcept {
                Repeat(static_cast<T*>(cells), first, count, *static_cast<const Args*>(arguments[I])...);
            };
        }
    }

    static void CallCell(const Page& page, std::uint32_t index, Self self, [[maybe_unused]] float dt) noexcept {
        Call(reinterpret_cast<T*>(page.cells)[index], self, static_cast<Args>(dt)...);
    }

    // The arguments are copies, so the compiler knows that no store in the loop changes them.
    static void Repeat(T* objects, Self first, std::uint32_t count, Args... args) noexcept {
        for (std::uint32_t i = 0; i < count; ++i)
            Call(objects[i], Self(&first.runtime(), first.address() + i), args...);
    }

    static void Install(ComponentType& type) {
        if constexpr (kDefined) Install(type, std::index_sequence_for<Args...>{});
    }
};

/// `call(object, arguments...)` calls one editor hook of a T.
template <class T, class Result, class Call, class... Args>
Method::Invoke BindEditorHook(Call call, Parameters<Args...> /*list*/) {
    constexpr bool kWithSelf = std::is_invocable_r_v<Result, Call, T&, Self, const Args&...>;
    static_assert(kWithSelf || std::is_invocable_r_v<Result, Call, T&, const Args&...>,
                  "this hook has the wrong parameters or result; see editor_hooks.h");
    return [call](void* object, const void* self, Arguments arguments, void* result) {
        const auto unpack = [&]<std::size_t... I>(std::index_sequence<I...>) {
            T& owner = *static_cast<T*>(object);
            if constexpr (kWithSelf) {
                return call(owner, *static_cast<const Self*>(self), *static_cast<const Args*>(arguments[I])...);
            } else {
                return call(owner, *static_cast<const Args*>(arguments[I])...);
            }
        };
        if constexpr (std::is_void_v<Result>) {
            static_cast<void>(result);
            unpack(std::index_sequence_for<Args...>{});
        } else {
            new (result) Result(unpack(std::index_sequence_for<Args...>{}));
        }
    };
}

template <class T>
void FindEditorHooks([[maybe_unused]] ComponentType& type) {
#define TICKWORK_FIND(name, Result, types, ...)                                                    \
    if constexpr (requires { &T::OnEditor##name; }) {                                              \
        type.editor_hooks[static_cast<std::size_t>(EditorHook::name)] = BindEditorHook<T, Result>( \
            [](auto& object, const auto&... args) -> decltype(object.OnEditor##name(args...)) {    \
                return object.OnEditor##name(args...);                                             \
            },                                                                                     \
            Parameters<TICKWORK_UNPARENTHESISE types>{});                                          \
    }
    TICKWORK_EDITOR_HOOKS(TICKWORK_FIND)
#undef TICKWORK_FIND
#undef TICKWORK_UNPARENTHESISE
}

template <class T, bool kBoxed>
ComponentType NativeComponentType(std::string name, Role role) {
    ComponentType type{NativeType<T>(Kind::Struct, std::move(name))};
    type.role = role;
    type.abstract = type.native.construct == nullptr;
    if constexpr (std::is_base_of_v<WithHandle, T>) type.give_handle = &ComponentType::GiveHandle<T>;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
        (Binding<T, kBoxed, static_cast<Callback>(I)>::Install(type), ...);
    }(std::make_index_sequence<kCallbackCount>{});
    if constexpr (!kBoxed) FindEditorHooks<T>(type);
    return type;
}

void Inherit(ComponentType& type, const Type& base, std::size_t offset);

}  // namespace detail
}  // namespace tickwork
