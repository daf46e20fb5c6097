#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "tickwork/world/world.h"

namespace tickwork {

class Replay;

namespace editor {
class FrameSource;
}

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
    /// Goes through the rest of a recording that has been begun, however long, with up to `frames` snapshots. Nothing
    /// else may step the replay or change its world. A divergence goes to the world's `report`, and becomes the end.
    explicit Timeline(Replay& replay, std::size_t frames = 1800);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline();

    /// Runs a frame unless it is paused. After a rewind that forgets the frames that had followed, and if the project
    /// has been reloaded since, it runs the newer code. Of a recording it runs as many frames as fit the time, and
    /// pauses at the end.
    void Advance(double seconds);
    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    /// Pauses, and runs one frame: the next of those that were rewound, with its input, or else one tick's length.
    void Step();

    /// The present frame. It is `world.frame`, except in a recording in which a load has changed the clock.
    [[nodiscard]] std::int64_t frame() const;
    // The frames that Rewind takes.
    [[nodiscard]] std::int64_t first_frame() const;
    [[nodiscard]] std::int64_t last_frame() const;
    /// Pauses, and goes back or forward.
    void Rewind(std::int64_t frame);
    /// What ran, in order, to get from `frame` to the next. Empty if that is not kept.
    [[nodiscard]] std::span<const TimelineCall> CallsOf(std::int64_t frame) const;

    [[nodiscard]] World& world() const;
    /// Null unless it shows a recording.
    [[nodiscard]] const Replay* replay() const;

private:
    std::unique_ptr<editor::FrameSource> source_;
    bool paused_ = false;
};

}  // namespace tickwork
