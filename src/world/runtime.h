#pragma once

// The inside of a World. The files of this module are operations on it. Other modules go through world/modules.h.

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/scoped.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/base/random.h"
#include "tickwork/world/world.h"
#include "world/components/pools.h"
#include "world/entities/catalog.h"
#include "world/modules.h"
#include "world/schedule/agenda.h"

namespace tickwork::detail {

class TickTasks;

struct Clock {
    std::int64_t frame = 0;
    std::int64_t tick = 0;
    Duration time{};
    Duration lost{};
};

/// How game time follows the lengths of frames.
struct Pace {
    bool paused = false;
    double time_scale = 1;
    Duration lag{};  ///< Unscaled time less game time.

    bool operator==(const Pace&) const = default;
};

/// The components that may want one callback, in running order. Those that do not are dropped lazily.
struct CallList {
    struct Latecomer {
        Address address = 0;
        bool is_new = false;  ///< A pass under way does not reach what was created after it began.
    };

    Table<Address> entries;
    Table<Latecomer> latecomers;  ///< Those that belong in the middle, until no pass is walking the list.
    std::uint32_t walkers = 0;
    /// A pass marks none of the cells that it calls. They are marked all at once when somebody needs to know.
    bool owes_marks = false;
    Stretch stretch;  ///< Of the innermost pass under way.
};

/// A request to destroy an entity or remove a component.
struct DestroyRequest {
    Owner target;
    bool whole_entity = true;
};

/// What is small enough for a snapshot to copy whole.
struct State {
    std::vector<DestroyRequest> destroy_queue;
    Clock clock;
    Pace pace;
    WorldInput input;
    RandomGenerator random;
    std::uint32_t next_key = 0;
    std::string scene;
    std::optional<std::string> next_scene;
    std::set<std::string, std::less<>> loaded_chunks;

    bool quit = false;
};

/// Why the world refuses changes just now.
enum class Freeze : std::uint8_t { None, Constructor, Batched, Local };

/// The calls that are running callbacks at once, outermost first.
struct Chain {
    static constexpr std::size_t kLongest = 100;
    // What one destruction step may create: so many, and so many more for each entity in the world.
    static constexpr std::int64_t kMostCreations = 10'000;
    static constexpr std::int64_t kCreationsEach = 100;

    struct Step {
        const char* call = nullptr;
        Row row = kNoRow;
    };

    std::array<Step, kLongest> steps;
    std::size_t length = 0;
    bool ran_away = false;  ///< Then every step refuses, so that a chain that branches ends too.
    /// How much more the destruction step may create; a chain of respawns would otherwise never end.
    std::optional<std::int64_t> creations_left;
};

class Checksummer;
struct RestoreScratch;
template <class Argument>
using Listeners = std::vector<std::weak_ptr<std::function<void(Argument)>>>;
using EntityListeners = Listeners<Entity>;

struct Runtime : State {
    Runtime(World& owner, Project first_project, WorldOptions world_options);
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime();

    /// Destroys every object and system without a callback.
    void Clear();
    /// Drops everything without a callback and takes up another project. Handles keep pointing here.
    void Reset(Project next_project);
    void StartSystems();
    /// Back to no entity and no time, without a callback. The systems are the caller's to load.
    void Empty();

    [[nodiscard]] const ProjectData& data() const { return project.data(); }
    [[nodiscard]] const TypeLinks& LinksOf(const ComponentType& type) const { return type_links[type.id]; }
    [[nodiscard]] const Label& LabelOf(Row row) const { return catalog[entities.records[row].label]; }
    /// A key of the project's table, in this world's, which outlives reloads.
    [[nodiscard]] Key KeyFromPlan(Key key) const { return (key & kNumberedKey) != 0 ? key : plan_keys[key]; }

    [[nodiscard]] EntityHandle HandleOf(Row row) {
        const std::uint32_t slot = entities.records[row].slot;
        return {this, slot, entities.slots[slot].generation};
    }
    [[nodiscard]] Entity EntityAt(Row row) { return row == kNoRow ? Entity() : Entity(HandleOf(row)); }
    [[nodiscard]] std::vector<Entity> EntitiesAt(const std::vector<Row>& rows);
    [[nodiscard]] bool Holds(const EntityHandle& handle) const {
        return handle.slot < entities.slots.size() && entities.slots[handle.slot].generation == handle.generation;
    }
    /// The row of an entity that a caller passed. Throws Error if it is none, released or of another world.
    [[nodiscard]] Row RowOf(Entity entity) const;
    [[nodiscard]] std::optional<Address> Find(Row row, Key key) const;
    [[nodiscard]] Address Find(Owner owner) const { return *Find(entities.slots[owner.slot].row, owner.key); }
    [[nodiscard]] Owner OwnerOf(Address address) const {
        return {entities.records[pools[address].row].slot, pools[address].key};
    }
    /// No other entity of the process has it, so a handle from an undone future stays dead in whatever is restored.
    [[nodiscard]] std::uint32_t NextGeneration() {
        if (generation == last_generation) ClaimGenerations();
        return ++generation;
    }
    void ClaimGenerations();
    /// Looks up the project's keys in this world's table.
    void InternPlanKeys();

    void RequireThawed() const {
        if (freeze != Freeze::None) FailFrozen();
    }
    /// For what a constructor may do, but a batched loop may not: it has no order, and perhaps several threads.
    void RequireOrdered() const {
        if (freeze == Freeze::Batched) FailFrozen();
    }
    [[noreturn]] void FailFrozen() const;
    /// Throws Error, naming `what`, unless no frame and no callback is under way.
    void RequireBetweenFrames(std::string_view what) const;

    World& world;
    Project project;
    WorldOptions options;
    const TypeLinks* type_links = nullptr;
    KeyTable keys;
    std::vector<Key> plan_keys;
    EntityTable entities;
    std::array<CallList, kListCount> lists;
    store::Heap heap;
    Agenda agenda{heap};
    Catalog catalog;
    Pools pools;
    std::vector<std::unique_ptr<System>> systems;  ///< As the project's system types.
    std::vector<void*> world_services;             ///< C++ ones by ClassId; a restore fills them in place.
    std::array<std::vector<const ComponentType*>, kFrameCallbackCount> batched;

    // None of this is restored.
    std::uint32_t generation = 0;       ///< The latest that was handed out,
    std::uint32_t last_generation = 0;  ///< and the last that this world has claimed.
    std::uint32_t generations_claimed = 0;
    std::uint32_t generation_last_frame = 0;
    std::uint64_t layout = 0;  ///< Changes whenever rows and addresses may.
    int frames_until_trim = 0;
    Chain chain;
    Freeze freeze = Freeze::None;
    bool replays_version_1 = false;
    bool busy = false;  ///< In a frame, or starting, ending or restoring.
    bool in_tick = false;
    const TickTasks* tick_tasks = nullptr;  ///< During the OnTick pass.
    bool muted = false;                     ///< Whether Print is.
    bool repeating = false;   ///< A client is running ticks again, so nothing is printed, sent, played or scheduled.
    bool predicting = false;  ///< The frame may never have happened, so its lines and errors are dropped.
    std::span<const Component> repeated;  ///< The components whose tick is being run again just now.
    bool is_client = false;               ///< Then a server decides on scenes and on the grid's chunks.
    bool ended = false;
    bool shares_slots = false;  ///< It is a clone, and must not write to the save slots of its original.
    std::uint64_t scenes_entered = 0;
    const Plan* entering = nullptr;  ///< The next scene, while the old one is being destroyed.
    Column<std::uint32_t> scratch;
    Column<Address> spare_links;  ///< What compaction copies into.
    /// The objects that the host was handed since the last frame. It may write to them until the next.
    Column<Address> borrowed;
    std::unique_ptr<Checksummer> checksummer;
    std::unique_ptr<RestoreScratch> restore_scratch;
    std::unique_ptr<JobSystem> default_jobs;
    JobSystem* jobs = nullptr;     ///< The host's or the default one. Null if the world has only one thread.
    Streamer* streamer = nullptr;  ///< One of the systems, if there is one.
    Network* network = nullptr;    ///< Likewise.
    Language* language = nullptr;  ///< Likewise.
    std::vector<FrameObserver*> observers;
    EntityListeners created_listeners;
    EntityListeners destroyed_listeners;
    Listeners<const EntityChanges&> restored_listeners;
    std::vector<std::string>* printed = nullptr;  ///< For a Verifier: gets each line too.
    std::vector<ReportedError> errors;
    std::map<std::string, std::size_t> error_index;
    /// Set once a load has dropped data: the files saved since. Any other is backed up before a save replaces it.
    std::optional<std::set<std::filesystem::path>> saved_since_loss;

    // What batched loops, perhaps on several threads, leave to be done in entity order.
    std::mutex deferred_mutex;
    std::vector<Row> deferred_moves;
    std::vector<std::pair<Address, Diagnostic>> deferred_errors;
};

/// Marks the world as busy, which it only ever is in the standard floating-point mode.
class BusyScope {
public:
    explicit BusyScope(Runtime& runtime) : busy_(runtime.busy, true) {}

private:
    StandardFloatMode float_mode_;
    Scoped<bool> busy_;
};

/// The standard floating-point mode for a call that both hosts and callbacks make. It costs a callback one comparison.
class FloatModeUnlessBusy {
public:
    explicit FloatModeUnlessBusy(const Runtime& runtime) {
        if (!runtime.busy) float_mode_.emplace();
    }

private:
    std::optional<StandardFloatMode> float_mode_;
};

/// Marks a call that changes the world and runs callbacks at once. Throws Error where it may not.
class ChainStep {
public:
    ChainStep(Runtime& runtime, const char* call, Row row) : float_mode_(runtime), chain_(&runtime.chain) {
        runtime.RequireThawed();
        if (chain_->length == Chain::kLongest || chain_->ran_away) FailRunaway(runtime);
        chain_->steps[chain_->length++] = {call, row};
    }
    ChainStep(const ChainStep&) = delete;
    ChainStep& operator=(const ChainStep&) = delete;
    ~ChainStep() {
        if (--chain_->length == 0) chain_->ran_away = false;
    }

private:
    [[noreturn]] static void FailRunaway(Runtime& runtime);

    FloatModeUnlessBusy float_mode_;
    Chain* chain_;
};

/// Rows or addresses to walk while callbacks change the world. Worklists nest like the stack and share its memory.
class Worklist {
public:
    class Iterator {
    public:
        Iterator(const Column<std::uint32_t>& items, std::uint32_t index) : items_(&items), index_(index) {}
        std::uint32_t operator*() const { return (*items_)[index_]; }
        void operator++() { ++index_; }
        bool operator==(const Iterator&) const = default;

    private:
        const Column<std::uint32_t>* items_;
        std::uint32_t index_;
    };

    explicit Worklist(Runtime& runtime, std::span<const std::uint32_t> items = {})
        : items_(&runtime.scratch), begin_(items_->size()), end_(begin_) {
        for (const std::uint32_t item : items) Add(item);
    }
    Worklist(const Worklist&) = delete;
    Worklist& operator=(const Worklist&) = delete;
    ~Worklist() { items_->Resize(begin_); }

    /// Only while it is the innermost.
    void Add(std::uint32_t item) {
        items_->Add(item);
        ++end_;
    }
    [[nodiscard]] Iterator begin() const { return {*items_, begin_}; }
    [[nodiscard]] Iterator end() const { return {*items_, end_}; }

private:
    Column<std::uint32_t>* items_;
    std::uint32_t begin_;
    std::uint32_t end_;
};

/// An entity that a handle names. Throws the Error that any use of a dead handle gives.
struct Located {
    explicit Located(const EntityHandle& handle) {
        if (handle.runtime == nullptr || !handle.runtime->Holds(handle)) FailDead(handle);
        runtime = handle.runtime;
        row = runtime->entities.slots[handle.slot].row;
    }
    [[nodiscard]] const EntityRecord& record() const { return runtime->entities.records[row]; }
    [[nodiscard]] EntityRecord& EditRecord() const { return runtime->entities.records.Edit(row); }
    [[noreturn]] static void FailDead(const EntityHandle& handle);

    Runtime* runtime;
    Row row;
};

}  // namespace tickwork::detail
