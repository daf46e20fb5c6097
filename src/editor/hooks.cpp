#include "editor/hooks.h"

#include <algorithm>

#include <fmt/core.h>

#include "world/backend.h"
#include "world/schedule/dispatch.h"

namespace tickwork::editor {
namespace {

const Method::Invoke& HookOf(const detail::ComponentType& type, Hook hook) {
    return type.editor_hooks.at(static_cast<std::size_t>(hook));
}

std::vector<Component> InHookOrder(detail::Runtime& runtime, std::vector<detail::Address> addresses) {
    std::ranges::sort(addresses, {}, [&](detail::Address address) {
        const detail::Header& header = runtime.pools[address];
        return std::tuple(header.row, header.key != detail::kClassKey,
                          runtime.entities.PositionOf(header.row, address));
    });
    std::vector<Component> components;
    for (const detail::Address address : addresses) {
        if (runtime.pools[address].Is(detail::Header::kAlive))
            components.push_back(Self(&runtime, address).component());
    }
    return components;
}

}  // namespace

std::vector<Component> Hooked(Entity entity, Hook hook) {
    if (!entity.alive()) return {};
    detail::Runtime& runtime = *entity.handle().runtime;
    std::vector<detail::Address> addresses;
    for (const detail::Address address : runtime.entities.ComponentsOf(runtime.RowOf(entity))) {
        if (HookOf(runtime.pools.TypeOf(address), hook)) addresses.push_back(address);
    }
    return InHookOrder(runtime, std::move(addresses));
}

std::vector<Component> Hooked(const World& world, Hook hook) {
    detail::Runtime& runtime = world.runtime();
    std::vector<detail::Address> addresses;
    for (const auto& type : runtime.data().types.component_types()) {
        if (!HookOf(*type, hook)) continue;
        const detail::Pool& pool = runtime.pools.by_type[type->id];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (runtime.pools[pool.At(i)].Is(detail::Header::kAlive)) addresses.push_back(pool.At(i));
        }
    }
    return InHookOrder(runtime, std::move(addresses));
}

bool InvokeHook(const Component& component, Hook hook, detail::Arguments arguments, void* result) {
    if (!component.alive()) return false;
    const Self self = detail::Require(component);
    const detail::Scoped busy(self.runtime().busy, true);
    try {
        HookOf(detail::TypeOf(self), hook)(detail::ObjectOf(self), &self, arguments, result);
        return true;
    } catch (...) {
        detail::ReportException(self);
        return false;
    }
}

std::vector<std::pair<Component, std::string>> Concerned(Entity entity, Hook hook, std::string_view key,
                                                         std::string_view field) {
    std::vector<std::pair<Component, std::string>> concerned;
    for (const Component& component : Hooked(entity, hook)) {
        if (component.key() == key) {
            concerned.emplace_back(component, field);
        } else if (component.key_symbol() == detail::kClassKey) {
            concerned.emplace_back(component, fmt::format("{}.{}", key, field));
        }
    }
    return concerned;
}

}  // namespace tickwork::editor
