#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tickwork::detail {

/// Presses or releases, handed to frames and to ticks one at a time so that each is seen exactly once by both.
struct Edges {
    std::int64_t for_frames = 0;
    std::int64_t for_ticks = 0;
    bool this_frame = false;
    bool this_tick = false;
};

struct Action {
    std::string name;
    float value = 0;
    Edges presses;
    Edges releases;
    bool pressed_in_pause = false;  ///< Then no tick sees that press, nor the release that ends it.
};

struct InputChange {
    std::uint32_t action = 0;  ///< An index.
    float value = 0;
    int player = 1;

    bool operator==(const InputChange&) const = default;
};

/// The actions of one player or client.
struct InputState {
    [[nodiscard]] std::uint32_t IndexOf(std::string_view action) const;
    /// Throws Error for an unknown action or a value that is not finite.
    [[nodiscard]] InputChange ChangeOf(std::string_view action, float value) const;
    void Apply(const InputChange& change, bool paused = false);
    void BeginFrame();
    void BeginTick();

    std::vector<Action> actions;  ///< Sorted by name.
};

/// All that reaches a world from outside.
struct WorldInput {
    [[nodiscard]] InputState& Of(int player) { return players[static_cast<std::size_t>(player) - 1]; }
    [[nodiscard]] const InputState& Of(int player) const { return players[static_cast<std::size_t>(player) - 1]; }
    /// Has the next frame take it in, unless it changes nothing.
    void Queue(const InputChange& change);
    void BeginFrame(bool paused);
    void BeginTick();

    std::vector<InputState> players;
    std::vector<InputChange> waiting;   ///< For the next frame, in order.
    std::vector<std::string> arrivals;  ///< Likewise, what a server's clients did. Only `net` can read them.
};

}  // namespace tickwork::detail
