#include "tickwork/editor/timeline.h"

#include <algorithm>

#include "base/fail.h"
#include "editor/call_log.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/state/replay.h"

namespace tickwork {
namespace editor {

/// Where a timeline's frames come from.
class FrameSource {
public:
    FrameSource(World& owner, const Replay* played) : world(owner), replay(played), log(owner) {}
    FrameSource(const FrameSource&) = delete;
    FrameSource& operator=(const FrameSource&) = delete;
    virtual ~FrameSource() = default;

    [[nodiscard]] virtual std::int64_t first_frame() const = 0;
    [[nodiscard]] virtual std::int64_t last_frame() const = 0;
    [[nodiscard]] virtual std::int64_t frame() const = 0;
    /// Lets that much time pass. Returns whether there can be more frames.
    virtual bool Advance(Duration time) = 0;
    virtual void Step() = 0;
    virtual void Rewind(std::int64_t target) = 0;

    World& world;
    const Replay* replay;  ///< Null for a live game.
    CallLog log;
};

namespace {

/// A running game, of which the last frames are kept.
class LiveFrames final : public FrameSource {
public:
    LiveFrames(World& owner, std::size_t frames)
        : FrameSource(owner, nullptr), history_(owner, frames), rewound_to_(owner.project()) {}

    [[nodiscard]] std::int64_t first_frame() const override { return history_.first_frame(); }
    [[nodiscard]] std::int64_t last_frame() const override { return history_.last_frame(); }
    [[nodiscard]] std::int64_t frame() const override { return world.frame(); }

    bool Advance(Duration time) override {
        CatchUp();
        Record([&] { world.RunFrame(time); });
        return true;
    }

    void Step() override {
        const bool has_new_code = CatchUp();
        Record([&] {
            if (has_new_code || !history_.Step())
                world.RunFrame(FrameLength(world.frame(), world.project().settings().tick_rate));
        });
    }

    void Rewind(std::int64_t target) override {
        NoteReload();
        history_.Rewind(target);
        rewound_to_ = world.project();
    }

private:
    void Record(const std::function<void()>& run) {
        log.Record(frame(), run);
        log.Trim(first_frame(), last_frame());
    }

    /// A snapshot brings back the code that it was taken under. Returns whether there was newer code to take up.
    bool CatchUp() {
        NoteReload();
        if (&newest_.data() == &world.project().data()) return false;
        try {
            Reload(world);
        } catch (const Error& error) {
            for (const Diagnostic& diagnostic : error.diagnostics()) world.options().report(diagnostic);
        }
        newest_ = rewound_to_ = world.project();
        return true;
    }

    void NoteReload() {
        if (&world.project().data() != &rewound_to_.data()) newest_ = rewound_to_ = world.project();
    }

    History history_;
    Project rewound_to_;  ///< If the world has another, it has been reloaded since.
    Project newest_ = rewound_to_;
};

/// The whole of a recording, or as much of it as comes before a divergence.
class RecordedFrames final : public FrameSource {
public:
    RecordedFrames(Replay& played, std::size_t frames)
        : FrameSource(played.world(), &played),
          replay_(played),
          logged_(static_cast<std::int64_t>(frames)),
          offset_(world.frame() - played.position()),
          first_(world.frame()),
          last_(offset_ + played.frame_count()) {
        played.KeepKeyframes(frames);
        NoteDivergence();
    }

    [[nodiscard]] std::int64_t first_frame() const override { return first_; }
    [[nodiscard]] std::int64_t last_frame() const override { return last_; }
    [[nodiscard]] std::int64_t frame() const override { return offset_ + replay_.position(); }

    bool Advance(Duration time) override {
        // A machine that cannot keep the pace plays slowly, and does not rush afterwards.
        constexpr std::chrono::milliseconds kLongestLag{100};
        owed_ = std::min<Duration>(owed_ + time, replay_.next_length() + kLongestLag);
        while (frame() < last_ && owed_ >= replay_.next_length()) {
            owed_ -= replay_.next_length();
            Step();
        }
        return frame() < last_;
    }

    void Step() override {
        if (frame() >= last_) return;
        log.Record(frame(), [&] { replay_.Step(); });
        log.Trim(frame() - logged_, frame() + logged_);
        NoteDivergence();
    }

    void Rewind(std::int64_t target) override {
        if (target < first_ || target > last_)
            Fail("frame {} is not in the recording, which goes from {} to {}", target, first_, last_);
        owed_ = {};
        // The frame that leads there is run by itself, so that its calls can be shown.
        replay_.Seek(std::max(target - 1, first_) - offset_);
        NoteDivergence();
        if (frame() < target) Step();
    }

private:
    /// Each pass finds the same one, so only the first reports it.
    void NoteDivergence() {
        const std::optional<Divergence>& divergence = replay_.divergence();
        if (!divergence) return;
        last_ = frame();
        if (!std::exchange(reported_, true)) world.options().report(divergence->ToDiagnostic());
    }

    Replay& replay_;
    std::int64_t logged_;  ///< How many frames on either side of the present one keep their calls.
    std::int64_t offset_;  ///< From a position in the replay to a frame of the timeline.
    std::int64_t first_;
    std::int64_t last_;
    Duration owed_{};  ///< Time that has passed, and that no frame has used up yet.
    bool reported_ = false;
};

}  // namespace
}  // namespace editor

Timeline::Timeline(World& world, std::size_t frames) : source_(std::make_unique<editor::LiveFrames>(world, frames)) {}

Timeline::Timeline(Replay& replay, std::size_t frames)
    : source_(std::make_unique<editor::RecordedFrames>(replay, frames)) {}

Timeline::~Timeline() = default;

void Timeline::Advance(double seconds) {
    const StandardFloatMode float_mode;
    if (!paused_ && !source_->Advance(FromSeconds(seconds))) paused_ = true;
}

void Timeline::Step() {
    paused_ = true;
    source_->Step();
}

void Timeline::Rewind(std::int64_t frame) {
    paused_ = true;
    source_->Rewind(frame);
}

std::span<const TimelineCall> Timeline::CallsOf(std::int64_t frame) const { return source_->log.CallsOf(frame); }
std::int64_t Timeline::first_frame() const { return source_->first_frame(); }
std::int64_t Timeline::last_frame() const { return source_->last_frame(); }
std::int64_t Timeline::frame() const { return source_->frame(); }
World& Timeline::world() const { return source_->world; }
const Replay* Timeline::replay() const { return source_->replay; }

}  // namespace tickwork
