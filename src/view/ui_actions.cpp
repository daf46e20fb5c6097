#include "view/ui_actions.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "script/bind/bindings.h"
#include "tickwork/view/ui.h"
#include "world/modules.h"

namespace tickwork {
namespace view {
namespace {

struct DefaultAction {
    std::string_view name;
    std::string_view controls;
};

/// By UiAction.
constexpr auto kUiActions = std::to_array<DefaultAction>({
    {"ui_up", "up pad_up left_stick_up"},
    {"ui_down", "down pad_down left_stick_down"},
    {"ui_left", "left pad_left left_stick_left"},
    {"ui_right", "right pad_right left_stick_right"},
    {"ui_next", "tab"},
    {"ui_accept", "enter keypad_enter space pad_a"},
    {"ui_back", "escape pad_b"},
    {"ui_click", ""},
    {"ui_pointer_x", ""},
    {"ui_pointer_y", ""},
    {"ui_text", ""},
});
static_assert(kUiActions.size() == static_cast<std::size_t>(UiAction::Text) + 1);

void AddActions(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& /*diagnostics*/) {
    for (const auto& [name, controls] : kUiActions) {
        const auto [action, is_new] = project->settings.input.try_emplace(std::string(name));
        if (!is_new || controls.empty()) continue;
        for (const std::string_view control : Split(controls, ' ')) action->second.positive.emplace_back(control);
    }
}

bool ScriptsHaveWidgets(const detail::ProjectData& project) {
    const script::Bindings* scripts = script::Bindings::Of(project);
    if (scripts == nullptr) return false;
    const auto is_used = [scripts](std::string_view name) { return scripts->program.mentions.contains(name); };
    return is_used("ui") && std::ranges::any_of(std::array{"Button", "Toggle", "Slider", "TextField"}, is_used);
}

}  // namespace

std::string NameOf(UiAction action) { return std::string(kUiActions[static_cast<std::size_t>(action)].name); }

std::optional<UiAction> FindUiAction(std::string_view name, const ProjectSettings& settings) {
    const auto* found = std::ranges::find(kUiActions, name, &DefaultAction::name);
    if (found == kUiActions.end() || !HasUiActions(settings)) return std::nullopt;
    return static_cast<UiAction>(found - kUiActions.begin());
}

bool HasUiActions(const ProjectSettings& settings) {
    return std::ranges::all_of(
        kUiActions, [&](const DefaultAction& action) { return settings.input.contains(std::string(action.name)); });
}

void AddUiActionsForScripts(Registry& types) {
    types.AddLoadStep([](const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
        if (ScriptsHaveWidgets(*project)) AddActions(project, diagnostics);
    });
}

}  // namespace view

void AddUiInput(Registry& types) { types.AddLoadStep(view::AddActions); }

}  // namespace tickwork
