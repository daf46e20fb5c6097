#pragma once

// Calling editor hooks. An error in one is reported as any callback's is, and its result is then zero or false.

#include <array>
#include <memory>
#include <vector>

#include "world/modules.h"

namespace tickwork::editor {

using Hook = detail::EditorHook;
using detail::Hooked;

template <class... Args>
void Tell(const Component& component, Hook hook, const Args&... args) {
    const std::array<const void*, sizeof...(Args)> arguments{&args...};
    InvokeHook(component, hook, arguments.data(), nullptr);
}

template <class... Args>
void Tell(Entity entity, Hook hook, const Args&... args) {
    for (const Component& component : Hooked(entity, hook)) Tell(component, hook, args...);
}

template <class Result, class... Args>
Result Ask(const Component& component, Hook hook, const Args&... args) {
    const std::array<const void*, sizeof...(Args)> arguments{&args...};
    alignas(Result) std::array<std::byte, sizeof(Result)> memory{};
    if (!InvokeHook(component, hook, arguments.data(), memory.data())) return {};
    Result* made = std::launder(reinterpret_cast<Result*>(memory.data()));
    Result result = std::move(*made);
    std::destroy_at(made);
    return result;
}

/// Asks until one vetoes.
template <class... Args>
bool Allows(Entity entity, Hook hook, const Args&... args) {
    return std::ranges::all_of(Hooked(entity, hook), [&](const Component& component) {
        return !component.alive() || Ask<bool>(component, hook, args...);
    });
}

/// Those that hear of a component's field, each with its name for it: the entity class, to which another's field is
/// `key.field`, and then the component itself.
std::vector<std::pair<Component, std::string>> Concerned(Entity entity, Hook hook, std::string_view key,
                                                         std::string_view field);

}  // namespace tickwork::editor
