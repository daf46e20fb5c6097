#include <deque>

#include "base/fail.h"
#include "state/observer.h"
#include "tickwork/state/replay.h"
#include "world/modules.h"

namespace tickwork {

class History::Impl final : public state::Observer {
public:
    Impl(World& world, std::size_t frames) : Observer(world), capacity_(frames), first_(world.frame()) {
        if (frames == 0) Fail("a history must hold at least 1 frame");
    }

    void BeforeFrame(Duration length) override {
        // A load can land anywhere in time, and then the frames so far lead nowhere.
        if (!Holds(world_.frame())) {
            frames_.clear();
            first_ = world_.frame();
        }
        if (!stepping_) frames_.resize(IndexOf(world_.frame()));
        end_.reset();
        if (IndexOf(world_.frame()) == frames_.size()) Grow();
        Frame& frame = frames_[IndexOf(world_.frame())];
        world_.Snapshot(frame.before);
        frame.length = length;
        frame.input = detail::CaptureWaitingInput(world_);
        expected_frame_ = world_.frame() + 1;
    }

    void AfterFrame() override {
        if (world_.frame() == expected_frame_) return;
        frames_.clear();
        first_ = world_.frame();
    }

    void Rewind(std::int64_t frame) {
        if (!Holds(frame))
            Fail("frame {} is not in the history, which holds {} to {}", frame, first_frame(), last_frame());
        if (world_.frame() == last_frame()) end_ = world_.Snapshot();
        if (frame < last_frame() || end_) {
            world_.Restore(frame < last_frame() ? frames_[IndexOf(frame)].before : *end_);
        } else {
            Rewind(frame - 1);
            Step();
        }
    }

    bool Step() {
        if (!Holds(world_.frame()) || world_.frame() == last_frame()) return false;
        const Frame& frame = frames_[IndexOf(world_.frame())];
        const detail::Scoped stepping(stepping_, true);
        detail::ApplyWaitingInput(world_, frame.input);
        world_.RunFrame(frame.length);
        return true;
    }

    [[nodiscard]] std::int64_t first_frame() const { return first_; }
    [[nodiscard]] std::int64_t last_frame() const { return first_ + static_cast<std::int64_t>(frames_.size()); }

private:
    struct Frame {
        WorldSnapshot before;
        Duration length{};
        Value::List input;
    };

    [[nodiscard]] bool Holds(std::int64_t frame) const { return frame >= first_frame() && frame <= last_frame(); }
    [[nodiscard]] std::size_t IndexOf(std::int64_t frame) const { return static_cast<std::size_t>(frame - first_); }

    /// The oldest frame's memory serves for the newest.
    void Grow() {
        frames_.emplace_back();
        if (frames_.size() <= capacity_) return;
        frames_.back() = std::move(frames_.front());
        frames_.pop_front();
        ++first_;
    }

    std::size_t capacity_;
    std::int64_t first_;
    std::deque<Frame> frames_;
    std::optional<WorldSnapshot> end_;  ///< After the last frame, once a rewind has left it.
    std::int64_t expected_frame_ = 0;
    bool stepping_ = false;
};

History::History(World& world, std::size_t frames) : impl_(std::make_unique<Impl>(world, frames)) {}
History::~History() = default;

std::int64_t History::first_frame() const { return impl_->first_frame(); }
std::int64_t History::last_frame() const { return impl_->last_frame(); }
void History::Rewind(std::int64_t frame) { impl_->Rewind(frame); }
bool History::Step() { return impl_->Step(); }

}  // namespace tickwork
