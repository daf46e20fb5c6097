#include <deque>

#include "base/fail.h"
#include "state/compare.h"
#include "state/observer.h"
#include "state/rehearsal.h"
#include "tickwork/state/replay.h"
#include "world/modules.h"

namespace tickwork {

class RollbackCheck::Impl final : public state::Observer {
public:
    Impl(World& world, std::int64_t frames) : Observer(world), depth_(frames) {
        if (frames < 1 || frames > kDeepest) Fail("a rollback goes back 1 to {} frames, not {}", kDeepest, frames);
    }

    void BeforeFrame(Duration length) override {
        if (divergence) return;
        if (!twin_ || !twin_->Fits(world_)) {
            twin_.emplace(world_.project(), WorldOptions{.provided = world_.options().provided});
            past_.clear();
        }
        // What the host did between frames cannot be done again, so no rollback crosses it.
        if (!past_.empty() && Checksum(world_) != past_.back().checksum) past_.clear();
        if (std::ssize(past_) == depth_) past_.pop_front();
        past_.push_back({world_.Snapshot(), state::Rehearsal::SurroundingsOf(world_), world_.frame(), length,
                         detail::CaptureWaitingInput(world_), world_.options().diagnostics});
    }

    void AfterFrame() override {
        if (divergence) return;
        past_.back().intake = state::Rehearsal::IntakeOf(world_);
        past_.back().checksum = Checksum(world_);
        World& twin = **twin_;
        detail::RollBack(twin, past_.front().before);
        for (auto frame = past_.begin(); frame != past_.end() && !divergence; ++frame) {
            RunAgain(twin, *frame);
            if (Checksum(twin) == frame->checksum) continue;
            const auto next = std::next(frame);
            divergence = {frame->number, Diff(next == past_.end() ? world_.Snapshot() : next->before, twin.Snapshot())};
            std::erase_if(divergence->differences,
                          [](const Difference& each) { return each.where.starts_with("waiting_input"); });
            divergence->differences.resize(std::min(divergence->differences.size(), state::kMostDifferences));
        }
    }

    std::optional<Divergence> divergence;

private:
    struct Frame {
        WorldSnapshot before;
        Value surroundings;
        std::int64_t number = 0;
        Duration length{};
        Value::List input;
        bool diagnostics = false;
        std::string intake;
        std::uint64_t checksum = 0;  ///< After it.
    };

    static void RunAgain(World& twin, const Frame& frame) {
        twin.set_diagnostics(frame.diagnostics);
        state::Rehearsal::Begin(twin, frame.surroundings);
        state::Rehearsal::Supply(twin, frame.intake);
        detail::ApplyWaitingInput(twin, frame.input);
        twin.RunFrame(frame.length);
    }

    std::int64_t depth_;
    std::deque<Frame> past_;
    std::optional<detail::Twin> twin_;
};

RollbackCheck::RollbackCheck(World& world, std::int64_t frames) : impl_(std::make_unique<Impl>(world, frames)) {}
RollbackCheck::~RollbackCheck() = default;

const std::optional<Divergence>& RollbackCheck::divergence() const { return impl_->divergence; }

}  // namespace tickwork
