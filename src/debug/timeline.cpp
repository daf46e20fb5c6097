#include "debug/timeline.h"

#include <algorithm>
#include <cassert>

#include "state/rehearsal.h"
#include "world/modules.h"

namespace tickwork::debug {
namespace {

// A step back runs the game from the last keyframe, so these bound its cost in the recent past.
constexpr std::int64_t kFramesPerKeyframe = 30;
constexpr Moment kMomentsPerKeyframe = 100'000;
constexpr std::size_t kMostKeyframes = 128;

}  // namespace

/// Runs recorded frames, from a keyframe or else from the start of the run.
class Timeline::Twin final : public Game {
public:
    Twin(Timeline& timeline, const Keyframe* start) : timeline_(timeline), start_(start) {}

    World& Start() override {
        if (start_ == nullptr) {
            beginning_ = timeline_.launcher_.MakeTwin();
            world_ = &beginning_->Start();
            state::Rehearsal::Begin(*world_, state::Rehearsal::SurroundingsOf(*world_));
            return *world_;
        }
        std::unique_ptr<World>& kept = timeline_.twin_;
        if (!kept || detail::HasEnded(*kept))
            kept = std::make_unique<World>(timeline_.launcher_.project(), timeline_.launcher_.TwinOptions());
        world_ = kept.get();
        Restore(*start_);
        return *world_;
    }

    bool Advance() override {
        const std::vector<Keyframe>& keyframes = timeline_.keyframes_;
        const auto here = std::ranges::lower_bound(keyframes, frame_, {}, &Keyframe::frame);
        if (here != keyframes.end() && here->frame == frame_ && here->is_edit && &*here != start_) Restore(*here);
        if (frame_ == timeline_.frames_) return false;

        const auto recorded = timeline_.inputs_.find(frame_++);
        const FrameInput usual{UsualLength(*world_)};
        const FrameInput& given = recorded != timeline_.inputs_.end() ? recorded->second : usual;
        detail::ApplyWaitingInput(*world_, given.input);
        world_->set_diagnostics(given.diagnostics);
        state::Rehearsal::Supply(*world_, given.intake);
        world_->RunFrame(given.length);
        return true;
    }

private:
    /// Unlike World::Restore this runs no script's OnRestored, which the real run did not either.
    void Restore(const Keyframe& keyframe) {
        state::Rehearsal::Begin(*world_, keyframe.surroundings);
        detail::RestoreAfresh(*world_, keyframe.snapshot);
        frame_ = keyframe.frame;
    }

    Timeline& timeline_;
    const Keyframe* start_;
    std::unique_ptr<Game> beginning_;
    World* world_ = nullptr;
    std::int64_t frame_ = 0;
};

Timeline::Timeline(const Launcher& launcher) : launcher_(launcher) {}

Timeline::~Timeline() {
    if (twin_) twin_->Abandon();
}

void Timeline::BeforeFrame(World& world, Duration length, Progress progress) {
    if (!launcher_.resumes_from_snapshots()) return;
    KeepIfDue(world, progress);
    FrameInput given{length, detail::CaptureWaitingInput(world), world.options().diagnostics};
    if (length != UsualLength(world) || !given.input.empty() || given.diagnostics) inputs_[frames_] = std::move(given);
    last_length_ = length;
    ++frames_;
}

void Timeline::AfterFrame(World& world) {
    if (frames_ == 0) return;
    layout_ = state::Rehearsal::Revision(world);
    if (std::string intake = state::Rehearsal::IntakeOf(world); !intake.empty())
        inputs_.try_emplace(frames_ - 1, FrameInput{last_length_}).first->second.intake = std::move(intake);
}

void Timeline::BeforeEnd(World& world, Progress progress) {
    if (launcher_.resumes_from_snapshots()) KeepIfDue(world, progress);
}

void Timeline::KeepIfDue(World& world, Progress progress) {
    const bool is_edit = layout_ && layout_ != state::Rehearsal::Revision(world);
    const bool is_due = keyframes_.empty() || frames_ - keyframes_.back().frame >= kFramesPerKeyframe ||
                        progress.now - keyframes_.back().progress.now >= kMomentsPerKeyframe;
    if (!is_due && !is_edit) return;
    keyframes_.push_back({frames_, progress, world.Snapshot(), state::Rehearsal::SurroundingsOf(world), is_edit});
    edits_ += is_edit ? 1 : 0;
    if (keyframes_.size() - edits_ > kMostKeyframes) ThinOut();
}

/// Drops the keyframe that leaves the least gap for its age, so gaps grow in proportion to how long ago they were.
void Timeline::ThinOut() {
    const Moment now = keyframes_.back().progress.now;
    const auto loss = [&](std::size_t i) {
        const Moment gap = keyframes_[i + 1].progress.now - keyframes_[i - 1].progress.now;
        return static_cast<double>(gap) / static_cast<double>(now - keyframes_[i].progress.now);
    };
    std::size_t least = 0;
    for (std::size_t i = 1; i + 1 < keyframes_.size(); ++i) {
        if (!keyframes_[i].is_edit && (least == 0 || loss(i) < loss(least))) least = i;
    }
    assert(least != 0);
    keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(least));
}

Timeline::Rerun Timeline::RerunUpTo(Moment moment) {
    if (!launcher_.resumes_from_snapshots()) return {launcher_.MakeTwin()};
    const auto later = std::ranges::partition_point(
        keyframes_, [moment](const Keyframe& keyframe) { return keyframe.progress.now + 1 < moment; });
    if (later == keyframes_.begin()) return {std::make_unique<Twin>(*this, nullptr)};
    const Keyframe& start = *std::prev(later);
    return {std::make_unique<Twin>(*this, &start), start.progress};
}

}  // namespace tickwork::debug
