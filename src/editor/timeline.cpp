#include "tickwork/editor/timeline.h"

#include <chrono>
#include <map>
#include <set>

#include "tickwork/state/replay.h"
#include "tickwork/world/profiler.h"

namespace tickwork {

class Timeline::Impl final : public Profiler {
public:
    Impl(World& owner, std::size_t frames)
        : world(owner), history(owner, frames), host_(owner.options().profiler), rewound_to_(owner.project()) {
        world.set_profiler(this);
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    virtual ~Impl() { world.set_profiler(host_); }

    void Rewind(std::int64_t frame) {
        NoteReload();
        history.Rewind(frame);
        rewound_to_ = world.project();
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

    template <class Run>
    void Record(Run run) {
        const std::int64_t frame = world.frame();
        recording_ = &calls[frame];
        recording_->clear();
        run();
        recording_ = nullptr;
        calls.erase(calls.begin(), calls.lower_bound(history.first_frame()));
        calls.erase(calls.lower_bound(history.last_frame()), calls.end());
    }

    World& world;
    History history;
    std::map<std::int64_t, std::vector<TimelineCall>> calls;
    bool paused = false;

private:
    using Clock = std::chrono::steady_clock;

    struct Open {
        std::size_t index;
        Clock::time_point start;
    };

    void NoteReload() {
        if (&world.project().data() != &rewound_to_.data()) newest_ = rewound_to_ = world.project();
    }

    /// Types go with their project, which a reload replaces.
    std::string_view Kept(std::string_view text) {
        const auto found = texts_.find(text);
        return found != texts_.end() ? *found : *texts_.emplace(text).first;
    }

    void Begin(const Span& span) override {
        if (host_ != nullptr) host_->Begin(span);
        if (recording_ == nullptr) return;
        const std::size_t index = recording_->size();
        if (index < kMostCalls) {
            const Entity entity = span.component == Component() ? Entity() : span.component.entity();
            recording_->push_back({Kept(span.name), span.type != nullptr ? Kept(span.type->name) : "",
                                   entity == Entity() ? 0 : entity.id(), static_cast<int>(open_.size())});
        }
        open_.push_back({index, Clock::now()});
    }

    void End() override {
        if (host_ != nullptr) host_->End();
        if (recording_ == nullptr) return;
        const auto [index, start] = open_.back();
        if (index < kMostCalls)
            (*recording_)[index].seconds = std::chrono::duration<float>(Clock::now() - start).count();
        open_.pop_back();
    }

    Profiler* host_;
    Project rewound_to_;  ///< If the world has another, it has been reloaded since.
    Project newest_ = rewound_to_;
    std::set<std::string, std::less<>> texts_;
    std::vector<TimelineCall>* recording_ = nullptr;
    std::vector<Open> open_;
};

Timeline::Timeline(World& world, std::size_t frames) : impl_(std::make_unique<Impl>(world, frames)) {}
Timeline::~Timeline() = default;

void Timeline::Advance(double seconds) {
    if (impl_->paused) return;
    const Duration length = FromSeconds(seconds);
    impl_->CatchUp();
    impl_->Record([&] { world().RunFrame(length); });
}

void Timeline::Step() {
    impl_->paused = true;
    const bool has_new_code = impl_->CatchUp();
    impl_->Record([&] {
        if (has_new_code || !impl_->history.Step())
            world().RunFrame(FrameLength(world().frame(), world().project().settings().tick_rate));
    });
}

void Timeline::Rewind(std::int64_t frame) {
    impl_->Rewind(frame);
    impl_->paused = true;
}

std::span<const TimelineCall> Timeline::CallsOf(std::int64_t frame) const {
    const auto found = impl_->calls.find(frame);
    return found == impl_->calls.end() ? std::span<const TimelineCall>() : found->second;
}

bool Timeline::paused() const { return impl_->paused; }
void Timeline::set_paused(bool paused) { impl_->paused = paused; }
std::int64_t Timeline::first_frame() const { return impl_->history.first_frame(); }
std::int64_t Timeline::last_frame() const { return impl_->history.last_frame(); }
World& Timeline::world() const { return impl_->world; }

}  // namespace tickwork
