#include "editor/hooks.h"

#include <fmt/core.h>

namespace tickwork::editor {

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
