#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/project.h"
#include "tickwork/world/system.h"

namespace tickwork {

/// Lets a player choose the controls of the input actions, which are their keys, buttons and sticks. It is `controls`
/// in scripts, and `world.System<Controls>()` in C++. The choices are kept in Prefs, so it needs AddState.
///
/// With `negative`, a call is about the controls that push the action towards -1. An unknown action, or a name that no
/// control has, throws Error. docs/player.md lists the names.
class Controls final : public System {
public:
    explicit Controls(World& world) : world_(world) {}

    /// Returns the names of the action's controls: the player's choice, or else those of tickwork.yaml.
    [[nodiscard]] std::vector<std::string> Of(std::string_view action, bool negative = false) const;
    /// Replaces all of the action's controls with `names`.
    void Rebind(std::string_view action, const std::vector<std::string>& names, bool negative = false);
    /// Forgets the player's choices, so that every action goes back to the controls of tickwork.yaml.
    void Reset();

    /// Waits for the next control that the player presses in the window. That control replaces the action's controls of
    /// the same kind, gamepad or not. The press does not reach the game, and Escape cancels.
    void Listen(std::string_view action, bool negative = false);
    /// Stops waiting for a press, and leaves the controls as they are.
    void Cancel();
    /// Returns whether Listen is still waiting for a press.
    [[nodiscard]] bool listening() const;
    /// Reports that the player has pressed that control, which a window of your own or a test does. It has no effect
    /// unless Listen is waiting.
    void Hear(std::string_view name);

    /// Returns the project's settings with this machine's choices under `input`, for a host that maps the devices
    /// itself.
    [[nodiscard]] ProjectSettings SettingsInForce() const;

private:
    World& world_;
};

}  // namespace tickwork
