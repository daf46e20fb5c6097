// A world's start and end, and its plain questions.

#include "tickwork/world/world.h"

#include <ranges>

#include "base/fail.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/lifecycle/scenes.h"
#include "world/project/lookup.h"
#include "world/schedule/batched.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace {

using detail::BusyScope;
using detail::Runtime;
using detail::Scoped;

/// What the last callbacks spawn is destroyed in turn, this many times over.
constexpr int kMostFinalRounds = 100;

std::size_t Population(const Runtime& runtime) {
    return runtime.entities.records.size() - runtime.entities.released_rows - 1;
}

template <class Argument>
Subscription Listen(Runtime& runtime, detail::Listeners<Argument>& listeners, std::function<void(Argument)> listener) {
    runtime.RequireOrdered();
    if (!runtime.busy && runtime.chain.length == 0)
        std::erase_if(listeners, [](const auto& held) { return held.expired(); });
    auto held = std::make_shared<std::function<void(Argument)>>(std::move(listener));
    listeners.push_back(held);
    return held;
}

}  // namespace

World::World(Project project, WorldOptions options)
    : runtime_(std::make_unique<Runtime>(*this, std::move(project), std::move(options))) {
    Runtime& runtime = *runtime_;
    const Start start = runtime.options.start;
    const std::string& scene = runtime.project.settings().scene;
    if (start == Start::Scene) SceneNamed(runtime, scene);

    const BusyScope busy(runtime);
    const Scoped muted(runtime.muted, start == Start::Nothing);
    runtime.StartSystems();
    if (start != Start::Nothing) CreateServices(runtime);
    if (start == Start::Scene) EnterScene(runtime, scene);
}

World::~World() {
    if (!runtime_->busy && runtime_->chain.length == 0) End();
    runtime_->Clear();
}

void World::End() {
    const StandardFloatMode float_mode;
    Runtime& runtime = *runtime_;
    if (runtime.ended) return;
    runtime.RequireBetweenFrames("End");
    for (const auto& system : std::views::reverse(runtime.systems)) {
        try {
            system->Ending();
        } catch (...) {
            ReportException(runtime);
        }
    }
    const BusyScope busy(runtime);
    for (int round = 0; round < kMostFinalRounds && Population(runtime) > 0; ++round) {
        DestroyAll();
        RunDestruction(runtime);
    }
    if (const std::vector<Entity> left = Entities(); !left.empty()) {
        ReportError(
            runtime,
            {fmt::format("a chain of callbacks was stopped at its limit: after {} rounds of destroying everything, "
                         "{} is still being spawned",
                         kMostFinalRounds, left.front().path())});
        for (const Entity entity : left) {
            if (entity.alive()) Evict(runtime, runtime.RowOf(entity));
        }
    }
    runtime.ended = true;
    DestroyServices(runtime);
}

void World::Abandon() {
    if (runtime_->ended) return;
    runtime_->RequireBetweenFrames("Abandon");
    runtime_->ended = true;
}

void World::Quit() {
    runtime_->RequireThawed();
    runtime_->quit = true;
}

bool World::HasQuit() const { return runtime_->quit || runtime_->ended; }

std::int64_t World::frame() const { return runtime_->clock.frame; }
double World::time() const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    return ToSeconds(runtime_->clock.time);
}
std::int64_t World::tick() const { return runtime_->clock.tick; }
double World::tick_time() const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    return static_cast<double>(tick()) / project().settings().tick_rate;
}
double World::lost_time() const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    return ToSeconds(runtime_->clock.lost);
}

float World::tick_fraction() const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    constexpr std::int64_t kSecond = Duration::period::den;
    const std::int64_t past_tick = runtime_->clock.time.count() % kSecond * project().settings().tick_rate % kSecond;
    return static_cast<float>(static_cast<double>(past_tick) / kSecond);
}

Subscription World::OnEntityCreated(std::function<void(Entity)> listener) {
    return Listen(*runtime_, runtime_->created_listeners, std::move(listener));
}

Subscription World::OnEntityDestroyed(std::function<void(Entity)> listener) {
    return Listen(*runtime_, runtime_->destroyed_listeners, std::move(listener));
}

Subscription World::OnRestored(std::function<void(const EntityChanges&)> listener) {
    return Listen(*runtime_, runtime_->restored_listeners, std::move(listener));
}

double World::Random() {
    runtime_->RequireOrdered();
    return runtime_->random.Fraction();
}

int World::RandomInt(int low, int high) {
    if (low > high) Fail("RandomInt({}, {}) has nothing to choose from", low, high);
    runtime_->RequireOrdered();
    return runtime_->random.Between(low, high);
}

Input World::input() const { return Input(runtime_.get()); }
Input World::input(Entity driven) const { return Input(runtime_.get(), driven); }

void World::Print(std::string_view line) const {
    runtime_->RequireOrdered();
    if (runtime_->muted || runtime_->repeating || runtime_->predicting) return;
    if (runtime_->printed != nullptr) runtime_->printed->emplace_back(line);
    runtime_->options.print(line);
}

Census World::Count() const {
    const Runtime& runtime = *runtime_;
    Census census{.entities = Population(runtime), .timers = runtime.agenda.timer_count()};
    census.subscriptions = runtime.agenda.size() - census.timers;
    for (const auto& type : runtime.data().types.component_types()) {
        if (type->role == detail::Role::WorldService) continue;
        const detail::Pool& pool = runtime.pools.by_type[type->id];
        std::size_t& count = type->role == detail::Role::Component ? census.components : census.entity_services;
        for (std::uint32_t i = 0; i < pool.size; ++i)
            count += runtime.pools[pool.At(i)].Is(detail::Header::kPresent) ? 1 : 0;
    }
    census.chunks = runtime.loaded_chunks.size();
    for (const std::string_view chunk : runtime.catalog.Texts(detail::Heading::Chunk)) {
        if (!runtime.loaded_chunks.contains(chunk)) ++census.chunks;
    }
    return census;
}

const std::vector<ReportedError>& World::errors() const { return runtime_->errors; }
const Project& World::project() const { return runtime_->project; }
const WorldOptions& World::options() const { return runtime_->options; }

void World::set_diagnostics(bool on) {
    runtime_->RequireOrdered();
    runtime_->options.diagnostics = on;
}

void World::set_profiler(Profiler* profiler) {
    if (!runtime_->ended) runtime_->RequireBetweenFrames("set_profiler");
    runtime_->options.profiler = profiler;
}

}  // namespace tickwork
