#include "world/runtime.h"

#include <atomic>
#include <cstdio>

#include "base/fail.h"
#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/rewind/checksummer.h"
#include "world/rewind/pool_versions.h"
#include "world/rewind/restore.h"
#include "world/schedule/batched.h"
#include "world/schedule/workers.h"

namespace tickwork::detail {
namespace {

void PrintLine(std::FILE* stream, std::string_view line) {
    std::fwrite(line.data(), 1, line.size(), stream);
    std::fputc('\n', stream);
}

void RequireProvidedTypes(const Project& project, const ProvidedObjects& objects) {
    for (const auto& entry : objects.by_type()) {
        const ComponentType* type = project.data().types.FindComponentType(entry.first);
        if (type != nullptr && type->provided != nullptr) continue;
        Fail(
            "WorldOptions::provided has an object of {}, which Registry::Provide was not given; for an object of a "
            "derived class, write Set<Base>(object)",
            type != nullptr ? "the type " + type->name : "an unknown type");
    }
}

}  // namespace

Runtime::Runtime(World& owner, Project first_project, WorldOptions world_options)
    : world(owner), project(std::move(first_project)), options(std::move(world_options)) {
    if (options.threads < 1) Fail("a world needs at least 1 thread, not {}", options.threads);
    RequireProvidedTypes(project, options.provided);
    if (options.jobs == nullptr && options.threads > 1) default_jobs = MakeDefaultJobSystem(options.threads);
    jobs = options.jobs != nullptr ? options.jobs : default_jobs.get();
    if (!options.print) options.print = [](std::string_view line) { PrintLine(stdout, line); };
    if (!options.report)
        options.report = [](const Diagnostic& diagnostic) { PrintLine(stderr, diagnostic.ToString()); };
    Reset(project);
}

Runtime::~Runtime() { Clear(); }

void Runtime::Clear() {
    DiscardObjects(*this);
    DiscardWorldServices(*this);
    // Later systems may lean on earlier ones.
    while (!systems.empty()) {
        systems.back().reset();
        systems.pop_back();
    }
    streamer = nullptr;
    network = nullptr;
    language = nullptr;
}

void Runtime::Reset(Project next_project) {
    Clear();
    project = std::move(next_project);
    type_links = data().links.data();
    if (data().keys.Extends(keys)) keys = data().keys;
    InternPlanKeys();
    pools = Pools();
    pools.by_type.resize(data().links.size());
    world_services.assign(data().links.size(), nullptr);
    ListBatchedTypes(*this);
    Empty();
}

void Runtime::InternPlanKeys() {
    plan_keys.clear();
    const bool alike = keys.Extends(data().keys);
    for (Key key = 0; key < data().keys.size(); ++key)
        plan_keys.push_back(alike ? key : keys.Intern(data().keys.Text(key)));
}

void Runtime::Empty() {
    DiscardObjects(*this);
    static_cast<State&>(*this) = State();
    random.state = options.seed.value_or(project.settings().seed);
    InputState idle;
    for (const auto& action : project.settings().input) idle.actions.push_back({.name = action.first});
    input.players.assign(static_cast<std::size_t>(project.settings().players), idle);
    entities = EntityTable();
    lists = {};
    heap = store::Heap();
    agenda = Agenda(heap);
    catalog = Catalog();
    for (const auto& type : data().types.component_types()) {
        Pool& pool = pools.by_type[type->id];
        pool = {{}, std::move(pool.pages), MakeHeaderJournal(LinksOf(*type)), MakeCellJournal(*type, LinksOf(*type))};
    }
    pools.total = pools.released = 0;
    pools.journaled = false;
    borrowed.Resize(0);
    ++layout;
}

void Runtime::ClaimGenerations() {
    // In blocks that grow, so that threads seldom meet and a short-lived clone uses up few.
    constexpr std::uint32_t kSmallestBlock = 16;
    constexpr std::uint32_t kLargestBlock = 4096;
    static std::atomic<std::uint32_t> claimed = 0;
    generations_claimed = std::clamp(2 * generations_claimed, kSmallestBlock, kLargestBlock);
    do {
        generation = claimed.fetch_add(generations_claimed, std::memory_order_relaxed);
        last_generation = generation + generations_claimed;
    } while (generation == 0 || last_generation < generation);  // 0 is a free slot's, and 1 the world's own.
}

void Runtime::StartSystems() {
    for (const auto& type : data().types.system_types()) systems.push_back(type->make(world));
    for (const auto& system : systems) system->Start();
}

std::vector<Entity> Runtime::EntitiesAt(const std::vector<Row>& rows) {
    std::vector<Entity> found;
    found.reserve(rows.size());
    for (const Row row : rows) found.push_back(EntityAt(row));
    return found;
}

Row Runtime::RowOf(Entity entity) const {
    const Located located(entity.handle());
    if (located.runtime != this) Fail("'{}' is an entity of another world", entity.name());
    return located.row;
}

std::optional<Address> Runtime::Find(Row row, Key key) const {
    for (const Address address : entities.ComponentsOf(row)) {
        if (pools[address].key == key && pools[address].Is(Header::kPresent)) return address;
    }
    return std::nullopt;
}

void Runtime::FailFrozen() const {
    if (freeze == Freeze::Batched) Fail("a batched callback may touch only its own data and its entity's transform");
    if (freeze == Freeze::Local) Fail("OnLocalFrame may not change the world, which all machines share");
    Fail("a constructor or destructor may not change the world; use OnCreate or OnDestroy");
}

void Runtime::RequireBetweenFrames(std::string_view what) const {
    if (ended) Fail("{} is not possible: the run has ended", what);
    if (busy || chain.length > 0 || freeze != Freeze::None)
        Fail("{} is possible only between frames, not from a callback", what);
}

void ChainStep::FailRunaway(Runtime& runtime) {
    constexpr std::size_t kStepsShown = 4;
    Chain& chain = runtime.chain;
    chain.ran_away = true;
    std::string ending;
    for (std::size_t i = Chain::kLongest - kStepsShown; i < Chain::kLongest; ++i) {
        const auto [call, row] = chain.steps[i];
        ending += row == kNoRow ? fmt::format(" -> {}", call) : fmt::format(" -> {} on {}", call, PathOf(runtime, row));
    }
    Fail("a chain of callbacks was stopped at its limit of {} deep: ...{}", Chain::kLongest, ending);
}

void Located::FailDead(const EntityHandle& handle) {
    if (handle.runtime == nullptr) Fail("this is no entity; check `alive` before using what a search gave");
    Fail("this entity has been destroyed; check `alive` before using a handle that was kept");
}

}  // namespace tickwork::detail
