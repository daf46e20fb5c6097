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

/// A phase of a frame, or one callback in it, as a Timeline has recorded it. Its texts last as long as the Timeline.
struct TimelineCall {
    std::string_view name;    ///< Such as "Frame", "Tick", "OnUpdate" or "Timer".
    std::string_view type;    ///< The component's type, or "" for a phase.
    std::int64_t entity = 0;  ///< The id of the component's entity, or 0 for a phase or a service.
    int depth = 0;            ///< How many other calls it is inside.
    float seconds = 0;        ///< How long it took by the wall clock, with all that is inside it.
};

/// Lets a user pause a world, go back through its last frames and resume from any of them. The host calls Advance in
/// place of World::RunFrame. A timeline must be destroyed before its world or its replay.
class Timeline {
public:
    static constexpr std::size_t kMostCalls = 10'000;  ///< The most calls that are kept of one frame.

    /// Follows a running world, and keeps a snapshot of each of its last `frames` frames.
    explicit Timeline(World& world, std::size_t frames = 1800);
    /// Goes through the rest of a recording on which Begin has been called, however long it is, with up to `frames`
    /// snapshots. Nothing else may step the replay or change its world. A divergence goes to the world's `report`, and
    /// becomes the end of the timeline.
    explicit Timeline(Replay& replay, std::size_t frames = 1800);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline();

    /// Runs a frame of that length, unless the timeline is paused. After a rewind, this forgets the frames that had
    /// followed, and runs the newer code if the project has been reloaded since. For a recording, it runs as many
    /// frames as fit into the time, and pauses at the end.
    void Advance(double seconds);
    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    /// Pauses, and runs one frame. After a rewind, that is the next of the old frames, with its input. Otherwise it is
    /// a new frame that is one tick long.
    void Step();

    /// Returns the present frame. That is `world.frame`, except in a recording in which a load has changed the clock.
    [[nodiscard]] std::int64_t frame() const;
    // The lowest and the highest frame that Rewind can go to.
    [[nodiscard]] std::int64_t first_frame() const;
    [[nodiscard]] std::int64_t last_frame() const;
    /// Pauses, and goes back or forward to that frame. Throws Error if it is outside the timeline.
    void Rewind(std::int64_t frame);
    /// Returns what ran, in order, to get from `frame` to the next. It is empty if that is not kept.
    [[nodiscard]] std::span<const TimelineCall> CallsOf(std::int64_t frame) const;

    [[nodiscard]] World& world() const;
    /// Returns the recording that it shows, or null for a running world.
    [[nodiscard]] const Replay* replay() const;

private:
    std::unique_ptr<editor::FrameSource> source_;
    bool paused_ = false;
};

}  // namespace tickwork
