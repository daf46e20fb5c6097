#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/project.h"
#include "tickwork/world/system.h"

namespace tickwork {

/// Lets a player choose the keys of the input actions: `controls` in scripts, and `world.System<Controls>()` in C++.
/// The choices are kept in Prefs, so it needs AddState. An unknown action throws Error. `negative` stands for the
/// controls that push an action towards -1.
class Controls final : public System {
public:
    explicit Controls(World& world) : world_(world) {}

    /// The names of its keys, buttons and axes: the player's choice, or else those of tickwork.yaml.
    [[nodiscard]] std::vector<std::string> Of(std::string_view action, bool negative = false) const;
    /// Replaces all of them. Throws Error for a name that no control has.
    void Rebind(std::string_view action, const std::vector<std::string>& names, bool negative = false);
    /// Back to tickwork.yaml, for every action.
    void Reset();

    /// The next control that the player presses in the window takes the place of the action's controls of the same
    /// kind, gamepad or not. That press does not reach the game. Escape cancels.
    void Listen(std::string_view action, bool negative = false);
    void Cancel();
    [[nodiscard]] bool listening() const;
    /// For a window or a test: the player has pressed that control. It does nothing unless the game is listening.
    void Hear(std::string_view name);

    /// The project's settings, with this machine's choices under `input`.
    [[nodiscard]] ProjectSettings SettingsInForce() const;

private:
    World& world_;
};

}  // namespace tickwork
