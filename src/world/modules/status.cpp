
#include "world/lifecycle/destruction.h"
#include "world/modules.h"
#include "world/rewind/snapshot.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

bool& FlagOf(Runtime& runtime, ScopedMode::Mode mode) {
    if (mode == ScopedMode::kBusy) return runtime.busy;
    return mode == ScopedMode::kRepeating ? runtime.repeating : runtime.predicting;
}

}  // namespace

Duration ExactTime(const World& world) { return world.runtime().clock.time; }
bool InTick(const World& world) { return world.runtime().in_tick; }
bool IsBusy(const World& world) { return world.runtime().busy; }
bool HasEnded(const World& world) { return world.runtime().ended; }
std::uint64_t ScenesEntered(const World& world) { return world.runtime().scenes_entered; }
const std::set<std::string, std::less<>>& LoadedChunks(const World& world) { return world.runtime().loaded_chunks; }
Streamer* StreamerOf(const World& world) { return world.runtime().streamer; }
std::span<const std::unique_ptr<System>> SystemsOf(const World& world) { return world.runtime().systems; }
bool SharesSaveSlots(const World& world) { return world.runtime().shares_slots; }

void AttachStreamer(World& world, Streamer& streamer) { world.runtime().streamer = &streamer; }

bool SetChunkLoaded(World& world, const std::string& chunk, bool loaded) {
    auto& chunks = world.runtime().loaded_chunks;
    return loaded ? chunks.insert(chunk).second : chunks.erase(chunk) > 0;
}

JobSystem* JobsOf(const World& world) { return world.runtime().jobs; }

void RequireThawed(const World& world) { world.runtime().RequireThawed(); }
void RequireOrdered(const World& world) { world.runtime().RequireOrdered(); }
void RequireBetweenFrames(const World& world, std::string_view what) { world.runtime().RequireBetweenFrames(what); }

void ForceQuit(World& world) { world.runtime().quit = true; }
void ReportException(World& world) noexcept { ReportException(world.runtime()); }
void RunDestruction(World& world) { RunDestruction(world.runtime()); }

void WithoutQuit(World& world, const std::function<void()>& action) {
    const Scoped playing(world.runtime().quit, false);
    action();
}

void TellEveryone(World& world, Callback callback, Arguments arguments) {
    TellEveryone(world.runtime(), callback, arguments);
}

void NoteError(World& world, const Diagnostic& error) { world.runtime().errors.push_back({error, 1}); }

void RunLocalPass(World& world, float dt, float unscaled_dt) {
    Runtime& runtime = world.runtime();
    const BusyScope busy(runtime);
    const Scoped frozen(runtime.freeze, Freeze::Local);
    std::vector<Address> addresses;
    ListInRunningOrder(
        runtime, kWorldRow,
        [](const ComponentType& type) { return type.thunks[Index(Callback::LocalFrame)] != nullptr; }, addresses);
    for (const Address address : addresses) {
        const void* argument = RunsWhilePaused(runtime.pools.TypeOf(address)) ? &unscaled_dt : &dt;
        if (runtime.pools[address].Is(Header::kRunning)) Call(runtime, address, Callback::LocalFrame, &argument);
    }
}

ScopedMode::ScopedMode(World& world, Mode mode) : runtime_(world.runtime()), mode_(mode) {
    if (mode == kConstructing) {
        before_ = static_cast<std::uint8_t>(std::exchange(runtime_.freeze, Freeze::Constructor));
    } else {
        before_ = std::exchange(FlagOf(runtime_, mode), true) ? 1 : 0;
    }
}

ScopedMode::~ScopedMode() {
    if (mode_ == kConstructing) {
        runtime_.freeze = static_cast<Freeze>(before_);
    } else {
        FlagOf(runtime_, mode_) = before_ != 0;
    }
}

}  // namespace tickwork::detail
