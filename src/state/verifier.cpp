#include "state/compare.h"
#include "state/observer.h"
#include "state/rehearsal.h"
#include "tickwork/state/replay.h"
#include "world/modules.h"

namespace tickwork {

class Verifier::Impl final : public state::Observer {
public:
    explicit Impl(World& world) : Observer(world), checking_(world, printed_) {}

    void BeforeFrame(Duration length) override {
        printed_.clear();
        if (divergence) return;
        if (!twin_ || !twin_->Fits(world_)) {
            twin_.emplace(world_.project(),
                          WorldOptions{.print = [this](std::string_view line) { twin_printed_.emplace_back(line); },
                                       .provided = world_.options().provided});
        }
        frame_ = world_.frame();
        length_ = length;
        (*twin_)->set_diagnostics(world_.options().diagnostics);
        state::Rehearsal::Begin(**twin_, state::Rehearsal::SurroundingsOf(world_));
        world_.Snapshot(snapshot_);
        detail::RestoreAfresh(**twin_, snapshot_);
        Compare();
    }

    void AfterFrame() override {
        if (divergence) return;
        twin_printed_.clear();
        state::Rehearsal::Supply(**twin_, state::Rehearsal::IntakeOf(world_));
        (*twin_)->RunFrame(length_);
        Compare();
        if (!divergence && printed_ != twin_printed_) {
            divergence = {frame_, {{"what was printed", Listed(printed_), Listed(twin_printed_)}}};
        }
    }

    std::optional<Divergence> divergence;

private:
    static std::string Listed(const std::vector<std::string>& lines) {
        return Value(Value::List(lines.begin(), lines.end())).ToString();
    }

    void Compare() {
        const Value own = detail::CaptureWorld(world_, detail::Annotations::Omitted);
        const Value twins = detail::CaptureWorld(**twin_, detail::Annotations::Omitted);
        if (own != twins) divergence = {frame_, state::Compare(own, twins, state::kMostDifferences)};
    }

    std::vector<std::string> printed_;
    std::vector<std::string> twin_printed_;
    detail::ScopedChecking checking_;
    WorldSnapshot snapshot_;
    std::optional<detail::Twin> twin_;
    std::int64_t frame_ = 0;
    Duration length_{};
};

Verifier::Verifier(World& world) : impl_(std::make_unique<Impl>(world)) {}
Verifier::~Verifier() = default;

const std::optional<Divergence>& Verifier::divergence() const { return impl_->divergence; }

}  // namespace tickwork
