#pragma once

#include <string_view>

#include "tickwork/world/entity.h"

namespace tickwork {

namespace detail {
struct Action;
}

/// The actions named under `input` in tickwork.yaml, of player 1 unless Player chose another. Any other name throws
/// Error.
class Input {
public:
    explicit Input(detail::Runtime* runtime, Entity driven = {}) : runtime_(runtime), driven_(driven) {}

    /// The setting `players`.
    [[nodiscard]] int players() const;
    /// One player's input, counted from 1. Throws Error if there is no such player.
    [[nodiscard]] Input Player(int player) const;

    /// Whether its value is not 0.
    [[nodiscard]] bool Down(std::string_view action) const;
    /// Each press and each release is seen by exactly one frame and, from tick callbacks, by exactly one tick.
    [[nodiscard]] bool Pressed(std::string_view action) const;
    [[nodiscard]] bool Released(std::string_view action) const;
    [[nodiscard]] float Axis(std::string_view action) const;

    /// For the host, between frames. The next frame takes it in, and it holds until it is set again.
    void Set(std::string_view action, float value) const;

private:
    [[nodiscard]] const detail::Action& ActionNamed(std::string_view action) const;

    detail::Runtime* runtime_;
    Entity driven_;
    int player_ = 1;
};

}  // namespace tickwork
