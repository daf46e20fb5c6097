#pragma once

// The input actions that drive `ui`. They are ordinary actions, so they are recorded, rewound and sent like any other.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tickwork {
class Registry;
struct ProjectSettings;
}  // namespace tickwork

namespace tickwork::view {

enum class UiAction : std::uint8_t {
    // Bound to controls, as a project may do otherwise.
    Up,
    Down,
    Left,
    Right,
    Next,
    Accept,
    Back,
    // Set by the host, event by event.
    Click,
    PointerX,  ///< In the area of ScreenAnchor::Center.
    PointerY,
    /// A code point, and then 0 again. A frame reads the changes and not the value, so it gets every character.
    Text,
};

/// The control characters of UiAction::Text that edit a field.
enum EditKey : char16_t {  // NOLINT(performance-enum-size): they are characters
    kEditHome = 1,
    kEditLeft = 2,
    kEditEnd = 5,
    kEditRight = 6,
    kEditBackspace = 8,
    kEditEnter = 13,
    kEditClear = 21,
    kEditDelete = 127,
};

/// From this value on an action counts as held, so that a stick must be pushed well over.
inline constexpr float kUiThreshold = 0.5F;

constexpr bool IsBindable(UiAction action) { return action < UiAction::Click; }

std::string NameOf(UiAction action);
/// Nothing also if the project has no `ui`, and the name is therefore the game's own.
std::optional<UiAction> FindUiAction(std::string_view name, const ProjectSettings& settings);
bool HasUiActions(const ProjectSettings& settings);

/// Gives them to each project whose scripts have widgets.
void AddUiActionsForScripts(Registry& types);

}  // namespace tickwork::view
