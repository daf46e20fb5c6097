#include <algorithm>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/text.h"
#include "state/rehearsal.h"
#include "tickwork/view/controls.h"
#include "view/controls.h"

namespace tickwork {
namespace view {
namespace {

/// Holds the side that is being listened for. The dot keeps it out of the file.
constexpr std::string_view kListeningKey = ".controls.listening";

/// An action and which way it is pushed, as in `+jump`.
std::string SideOf(const World& world, std::string_view action, bool negative) {
    static_cast<void>(world.input().Axis(action));  // It throws for an unknown one, with the nearest match.
    return fmt::format("{}{}", negative ? '-' : '+', action);
}

std::string PrefOf(std::string_view side) { return fmt::format("controls.{}", side); }

std::vector<std::string> NamesIn(std::string_view pref) {
    std::vector<std::string> names;
    for (const std::string_view name : Split(pref, ',')) {
        if (!name.empty()) names.emplace_back(name);
    }
    return names;
}

bool IsOfGamepad(std::string_view name) {
    const std::optional<Binding> binding = FindBinding(name);
    return binding && binding->control.device >= Device::PadButton;
}

}  // namespace

void DescribeControls(Registry& types) {
    constexpr const char* kNegative = "negative = false";
    // clang-format off
    types.System<Controls>("Controls", "controls").Description("The keys of the input actions, which a player can change")
        .Method("Of", &Controls::Of, {"action", kNegative}).Description("The names of its keys, buttons and axes")
        .Method("Rebind", &Controls::Rebind, {"action", "names", kNegative}).Description("Replaces them, for good")
        .Method("Reset", &Controls::Reset).Description("Back to tickwork.yaml, for every action")
        .Method("Listen", &Controls::Listen, {"action", kNegative})
            .Description("Gives the action the next control that the player presses; Escape cancels")
        .Method("Cancel", &Controls::Cancel).Description("Stops listening")
        .Property("listening", &Controls::listening).Description("Whether it waits for that control")
        .Method("Hear", &Controls::Hear, {"name"}).Description("For a test: the player has pressed that control");
    // clang-format on
}

}  // namespace view

std::vector<std::string> Controls::Of(std::string_view action, bool negative) const {
    const std::string pref = view::PrefOf(view::SideOf(world_, action, negative));
    if (auto& prefs = world_.System<Prefs>(); prefs.Has(pref)) return view::NamesIn(prefs.GetText(pref));
    const InputKeys& keys = world_.project().settings().input.at(std::string(action));
    return negative ? keys.negative : keys.positive;
}

void Controls::Rebind(std::string_view action, const std::vector<std::string>& names, bool negative) {
    std::ranges::for_each(names, view::RequireBinding);
    world_.System<Prefs>().SetText(view::PrefOf(view::SideOf(world_, action, negative)),
                                   fmt::format("{}", fmt::join(names, ",")));
}

void Controls::Reset() {
    for (const auto& action : world_.project().settings().input) {
        for (const bool negative : {false, true})
            world_.System<Prefs>().Delete(view::PrefOf(view::SideOf(world_, action.first, negative)));
    }
}

void Controls::Listen(std::string_view action, bool negative) {
    world_.System<Prefs>().SetText(view::kListeningKey, view::SideOf(world_, action, negative));
}

void Controls::Cancel() { world_.System<Prefs>().Delete(view::kListeningKey); }

bool Controls::listening() const {
    return state::Rehearsal::HasSlots(world_) && !world_.System<Prefs>().GetText(view::kListeningKey).empty();
}

void Controls::Hear(std::string_view name) {
    view::RequireBinding(name);
    if (!listening()) return;
    const std::string side = world_.System<Prefs>().GetText(view::kListeningKey);
    Cancel();
    const std::string action = side.substr(1);
    const bool negative = side.starts_with('-');
    std::vector<std::string> names = Of(action, negative);
    std::erase_if(names, [&](const std::string& other) {
        return !view::FindBinding(other) || view::IsOfGamepad(other) == view::IsOfGamepad(name);
    });
    names.emplace(view::IsOfGamepad(name) ? names.end() : names.begin(), name);
    Rebind(action, names, negative);
}

ProjectSettings Controls::SettingsInForce() const {
    ProjectSettings settings = world_.project().settings();
    if (!state::Rehearsal::HasSlots(world_)) return settings;
    const Prefs::Entries& prefs = world_.System<Prefs>().own();
    for (auto& [action, keys] : settings.input) {
        for (const bool negative : {false, true}) {
            const auto chosen = prefs.find(view::PrefOf(view::SideOf(world_, action, negative)));
            if (chosen != prefs.end()) (negative ? keys.negative : keys.positive) = view::NamesIn(chosen->second);
        }
    }
    return settings;
}

}  // namespace tickwork
