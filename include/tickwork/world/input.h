#pragma once

#include <string_view>

#include "tickwork/world/entity.h"

namespace tickwork {

namespace detail {
struct Action;
}

/// Reads and sets a player's input actions, which are the names under `input` in tickwork.yaml. World::input gives
/// player 1's, and Player gives another's. Each action has a number as its value, which is 0 at rest. An unknown action
/// throws Error. This is only a handle into the world, so it is cheap to copy and must not outlive the world.
class Input {
public:
    explicit Input(detail::Runtime* runtime, Entity driven = {}) : runtime_(runtime), driven_(driven) {}

    /// Returns how many players the game has, which is the setting `players`.
    [[nodiscard]] int players() const;
    /// Returns the input of one player, counted from 1. Throws Error if there is no such player.
    [[nodiscard]] Input Player(int player) const;

    /// Returns whether the action is held now, which means that its value is not 0.
    [[nodiscard]] bool Down(std::string_view action) const;
    /// These return whether the action has just gone down, or come up. Each press and each release is seen by exactly
    /// one frame and, from tick callbacks, by exactly one tick. No tick sees a press that is made during a pause.
    [[nodiscard]] bool Pressed(std::string_view action) const;
    [[nodiscard]] bool Released(std::string_view action) const;
    /// Returns the action's value, such as -1 to 1 for a stick.
    [[nodiscard]] float Axis(std::string_view action) const;

    /// Gives the action a value, which the host does between frames. The next frame takes it in, and it holds until it
    /// is set again. Setting 1 and then 0 before one frame still counts as a press. Throws Error if it is not finite.
    void Set(std::string_view action, float value) const;

private:
    [[nodiscard]] const detail::Action& ActionNamed(std::string_view action) const;

    detail::Runtime* runtime_;
    Entity driven_;
    int player_ = 1;
};

}  // namespace tickwork
