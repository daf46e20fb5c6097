#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "debug/game.h"
#include "debug/moment.h"

namespace tickwork::debug {

/// The past of the real world: what each frame was given, and snapshots from which a twin can run those frames again.
/// The real world itself is never restored. Frames are numbered as they were run, which no load turns back.
class Timeline {
public:
    explicit Timeline(const Launcher& launcher);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline();

    // The real world is shown to these in order.
    void BeforeFrame(World& world, Duration length, Progress progress);
    /// Also before going back from the middle of a frame, which may have loaded a save by then.
    void AfterFrame(World& world);
    void BeforeEnd(World& world, Progress progress);

    /// A twin, and where it starts: as late as can be while at least one of its moments comes before `moment`.
    struct Rerun {
        std::unique_ptr<Game> game;
        Progress start;
    };
    /// Only one may exist at a time.
    [[nodiscard]] Rerun RerunUpTo(Moment moment);

private:
    class Twin;

    /// What reached a frame from outside.
    struct FrameInput {
        Duration length{};
        Value::List input;
        bool diagnostics = false;
        std::string intake;  ///< The bytes of a save slot.
    };

    /// The world right before a frame, or before its end.
    struct Keyframe {
        std::int64_t frame = 0;
        Progress progress;
        WorldSnapshot snapshot;
        Value surroundings;
        /// Whether the state was replaced since the last frame, as a recording can do, so that no run leads here.
        bool is_edit = false;
    };

    void KeepIfDue(World& world, Progress progress);
    void ThinOut();

    const Launcher& launcher_;
    std::int64_t frames_ = 0;  ///< That have begun.
    Duration last_length_{};
    std::map<std::int64_t, FrameInput> inputs_;  ///< Only of frames that had something unusual.
    std::vector<Keyframe> keyframes_;            ///< In order.
    std::size_t edits_ = 0;                      ///< Among them.
    std::optional<std::uint64_t> layout_;        ///< The world's revision after the last frame.
    std::unique_ptr<World> twin_;                ///< Kept between reruns, with its caches.
};

}  // namespace tickwork::debug
