#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "tickwork/world/world.h"

namespace tickwork {

/// A phase of a frame, or one callback in it. Its texts last as long as the Timeline.
struct TimelineCall {
    std::string_view name;    ///< "Frame", "Tick", "OnUpdate", "Timer", ...
    std::string_view type;    ///< Of the component; "" for a phase.
    std::int64_t entity = 0;  ///< Its id; 0 for a phase or a service.
    int depth = 0;            ///< How many others it is inside.
    float seconds = 0;        ///< By the wall clock, with all that is inside it.
};

/// Pauses a world, goes back through its last frames and resumes from any of them. The host calls Advance in place of
/// World::RunFrame. It must go before its world does.
class Timeline {
public:
    static constexpr std::size_t kMostCalls = 10'000;  ///< That are kept of one frame.

    /// Keeps a snapshot of each of the last `frames`.
    explicit Timeline(World& world, std::size_t frames = 1800);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline();

    /// Runs a frame unless it is paused. After a rewind that forgets the frames that had followed, and if the project
    /// has been reloaded since, it runs the newer code.
    void Advance(double seconds);
    [[nodiscard]] bool paused() const;
    void set_paused(bool paused);
    /// Pauses, and runs one frame: the next of those that were rewound, with its input, or else one tick's length.
    void Step();

    // The values of `world.frame` that Rewind takes.
    [[nodiscard]] std::int64_t first_frame() const;
    [[nodiscard]] std::int64_t last_frame() const;
    /// Pauses, and goes back or forward.
    void Rewind(std::int64_t frame);
    /// What ran, in order, while `world.frame` was `frame`. Empty if that is not kept.
    [[nodiscard]] std::span<const TimelineCall> CallsOf(std::int64_t frame) const;

    [[nodiscard]] World& world() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tickwork
