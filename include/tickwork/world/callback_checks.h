#pragma once

// Finds the members of a C++ type that are meant as callbacks but would never be called, or would be called with a
// changed value. Nothing here is for users. It is in a public header because Registry runs these templates on each of
// the host's types.

#include <algorithm>
#include <string_view>
#include <type_traits>

#include "tickwork/world/component_type.h"

namespace tickwork::detail {

// What other engines and other conventions call a callback, and what we do.
// clang-format off
#define TICKWORK_FOREIGN_CALLBACKS(X)                                                                                  \
    X(OnFixedUpdate, Tick) X(onFixedUpdate, Tick) X(FixedUpdate, Tick) X(on_tick, Tick) X(Ontick, Tick)                \
    X(OnPhysicsUpdate, Tick) X(_physics_process, Tick) X(EOnSimulate, Tick) X(on_update, Update) X(Onupdate, Update)   \
    X(OnFrame, Update) X(_process, Update) X(EOnFrame, Update) X(LateUpdate, LateUpdate) X(on_late_update, LateUpdate) \
    X(OnLateupdate, LateUpdate) X(OnPostUpdate, LateUpdate) X(Awake, Create) X(OnAwake, Create) X(OnCreated, Create)   \
    X(OnPostInit, Create) X(_enter_tree, Create) X(on_create, Create) X(Oncreate, Create) X(_ready, Init)              \
    X(OnReady, Init) X(OnInitialize, Init) X(on_init, Init) X(on_start, Start) X(Onstart, Start) X(BeginPlay, Start)   \
    X(OnEnable, Activate) X(OnDisable, Deactivate) X(OnDelete, Destroy) X(OnDestroyed, Destroy) X(_exit_tree, Destroy) \
    X(on_destroy, Destroy) X(Ondestroy, Destroy) X(OnRestore, Restored) X(on_message, Message)                         \
    X(OnTriggerEnter, Touch) X(OnTriggerExit, TouchEnd) X(OnCollisionEnter, Contact) X(OnCollision, Contact)           \
    X(OnCollisionExit, ContactEnd)
// clang-format on

// These throw Error.
[[noreturn]] void FailUncallable(const ComponentType& type, std::string_view callback);
[[noreturn]] void FailNarrowed(const ComponentType& type, std::string_view callback);
/// Unless the type has the callback too, and so may well call the member from there.
void RefuseMisnamed(const ComponentType& type, std::string_view member, std::string_view callback, bool has_callback);

/// Has a member for each callback. In a class that derives from this and from T, a name that T has too is ambiguous,
/// and that is the only sign that a private member gives.
struct CallbackNames {
#define TICKWORK_NAME(name, ...) int On##name;             // NOLINT(readability-identifier-naming)
#define TICKWORK_HOOK_NAME(name, ...) int OnEditor##name;  // NOLINT(readability-identifier-naming)
    TICKWORK_CALLBACKS(TICKWORK_NAME)
    TICKWORK_EDITOR_HOOKS(TICKWORK_HOOK_NAME)
#undef TICKWORK_NAME
#undef TICKWORK_HOOK_NAME
};

template <class T>
struct NameProbe : CallbackNames {};
template <class T>
    requires(!std::is_final_v<T> && std::is_class_v<T> && std::is_destructible_v<T>)
struct NameProbe<T> : T, CallbackNames {};

/// Whether passing an `Argument` as a `Parameter` can change its value.
template <class Argument, class Parameter>
inline constexpr bool kNarrows =
    // NOLINTBEGIN(misc-redundant-expression): the two types are mostly the same
    std::is_arithmetic_v<Argument> && std::is_arithmetic_v<Parameter> &&
    (std::is_floating_point_v<Argument> != std::is_floating_point_v<Parameter> || sizeof(Parameter) < sizeof(Argument));
// NOLINTEND(misc-redundant-expression)

template <class... Args, class R, class Object, class... Taken>
constexpr bool Narrows(Parameters<Args...> /*given*/, Shape<R, Object, Taken...> /*method*/) {
    using List = std::tuple<std::decay_t<Taken>..., Args...>;  // Padded, so that every index exists.
    constexpr std::size_t kFirst = (std::is_same_v<std::decay_t<Taken>, Self> || ...) ? 1 : 0;
    return []<std::size_t... I>(std::index_sequence<I...>) {
        return (kNarrows<Args, std::tuple_element_t<kFirst + I, List>> || ...);
    }(std::index_sequence_for<Args...>{});
}

#define TICKWORK_UNPARENTHESISE(...) __VA_ARGS__
#define TICKWORK_IS_METHOD(member) requires { requires std::is_member_function_pointer_v<decltype(&T::member)>; }
#define TICKWORK_CHECK(member, types, defined)                                                         \
    if constexpr (!requires { &NameProbe<T>::member; } || requires { &T::member; }) {                  \
        if (!(defined)) FailUncallable(type, #member);                                                 \
        if constexpr (requires { ShapeOf(&T::member); }) {                                             \
            if (Narrows(Parameters<TICKWORK_UNPARENTHESISE types>{}, decltype(ShapeOf(&T::member)){})) \
                FailNarrowed(type, #member);                                                           \
        }                                                                                              \
    }

/// Throws Error for a callback that is private or has the wrong parameters.
template <class T>
void CheckCallbacks([[maybe_unused]] const ComponentType& type) {
#define TICKWORK_CALLBACK(name, types, ...) \
    TICKWORK_CHECK(On##name, types, type.thunks[static_cast<std::size_t>(Callback::name)] != nullptr)
#define TICKWORK_HOOK(name, Result, types, ...) \
    TICKWORK_CHECK(OnEditor##name, types,       \
                   type.role != Role::Component || type.editor_hooks[static_cast<std::size_t>(EditorHook::name)])
    TICKWORK_CALLBACKS(TICKWORK_CALLBACK)
    TICKWORK_EDITOR_HOOKS(TICKWORK_HOOK)
#undef TICKWORK_CALLBACK
#undef TICKWORK_HOOK
}

/// Throws Error for a method that has another spelling of a callback's name.
template <class T>
void CheckCallbackNames([[maybe_unused]] const ComponentType& type) {
#define TICKWORK_FOREIGN(member, name)        \
    if constexpr (TICKWORK_IS_METHOD(member)) \
        RefuseMisnamed(type, #member, "On" #name, type.thunks[static_cast<std::size_t>(Callback::name)] != nullptr);
#define TICKWORK_LOWER_CASE(name, ...) TICKWORK_FOREIGN(on##name, name)
#define TICKWORK_LOWER_CASE_HOOK(name, ...)           \
    if constexpr (TICKWORK_IS_METHOD(onEditor##name)) \
        RefuseMisnamed(type, "onEditor" #name, "OnEditor" #name, requires { &T::OnEditor##name; });
    TICKWORK_FOREIGN_CALLBACKS(TICKWORK_FOREIGN)
    TICKWORK_CALLBACKS(TICKWORK_LOWER_CASE)
    TICKWORK_EDITOR_HOOKS(TICKWORK_LOWER_CASE_HOOK)
    // This one is also a common name for a helper, or for what a host calls on a service.
    if constexpr (requires(T& object, Self self) {
                      requires requires { object.Update(1.0F); } || requires { object.Update(self, 1.0F); };
                  }) {
        const auto is_absent = [](Relay relay) { return relay == nullptr; };
        if (type.role == Role::Component)
            RefuseMisnamed(type, "Update", "OnUpdate", !std::all_of(type.relays.begin(), type.relays.end(), is_absent));
    }
#undef TICKWORK_FOREIGN
#undef TICKWORK_LOWER_CASE
#undef TICKWORK_LOWER_CASE_HOOK
}

#undef TICKWORK_CHECK
#undef TICKWORK_IS_METHOD
#undef TICKWORK_UNPARENTHESISE
#undef TICKWORK_FOREIGN_CALLBACKS

}  // namespace tickwork::detail
