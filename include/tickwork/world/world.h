#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/error.h"
#include "tickwork/base/time.h"
#include "tickwork/world/changes.h"
#include "tickwork/world/component.h"
#include "tickwork/world/input.h"
#include "tickwork/world/project.h"
#include "tickwork/world/view.h"

namespace tickwork {

class Profiler;

namespace detail {
struct SnapshotData;
}

/// What a Spawn changes about its prefab. Whatever is left unset stays as the prefab has it.
struct SpawnOptions {
    std::string name;
    std::optional<vec3> position;  ///< In the world, also under a parent.
    std::optional<quat> rotation;
    std::optional<vec3> local_position;
    std::optional<quat> local_rotation;
    Entity parent;
    std::string chunk;    ///< Defaults to the parent's.
    std::int64_t id = 0;  ///< 0 for an automatic one.
    bool silent = false;  ///< No OnEntityCreated until BroadcastCreated.
    Fields overrides;

    /// `field` is `key.field`. It may go deeper (`key.stats.hp`), or start with a child's path (`Head/key.field`).
    SpawnOptions& Set(std::string field, Value value) {
        overrides.emplace_back(std::move(field), std::move(value));
        return *this;
    }
};

enum class Start : std::uint8_t {
    Scene,     ///< The services, then the project's first scene.
    Services,  ///< The services and no entity.
    Nothing,   ///< Nothing runs: for a world that a save is about to fill.
    Editing,   ///< The services, for an Editor to fill: nothing is activated or announced, and every event is masked.
};

struct WorldOptions {
    Start start = Start::Scene;
    int threads = 1;           ///< For parallel components and physics. It never changes a result.
    bool diagnostics = false;  ///< Whether OnDiag runs.
    std::function<void(std::string_view line)> print;  ///< Defaults to stdout.
    std::function<void(const Diagnostic&)> report;     ///< Errors and warnings, each once. Defaults to stderr.
    Profiler* profiler = nullptr;                      ///< Not owned.
    std::filesystem::path save_folder;  ///< Of the slots that scripts save to. Defaults to one in the user's data.
    /// For what can be made again, such as navigation meshes. Defaults to one in the user's cache.
    std::filesystem::path cache_folder;
    /// Called often during long work inside a frame, with the part of it that is done.
    std::function<void(std::string_view task, double fraction)> progress;
    std::optional<std::uint64_t> seed;  ///< Of the random numbers, in place of the project's.
    /// After each frame and before each snapshot and restore, looks through all state for a write that the world was
    /// not told of, such as one through a pointer kept from an earlier frame, and reports it as an error. It is slow.
    bool check_writes = false;
    /// Runs scripts in the interpreter, also where there is native code for them. It never changes a result.
    bool interpret_scripts = false;
};

/// An error that a callback raised, and how often it did.
struct ReportedError {
    Diagnostic diagnostic;
    std::int64_t count = 0;
};

/// What a world holds, destroyed things included until they are released.
struct Census {
    std::size_t entities = 0;
    std::size_t components = 0;
    std::size_t entity_services = 0;
    std::size_t timers = 0;  ///< With the tasks.
    std::size_t subscriptions = 0;
    std::size_t chunks = 0;

    bool operator==(const Census&) const = default;
};

/// A moment of a World, in memory. It never changes and shares most of its memory with the snapshots around it, so
/// copies are cheap and any thread may use one. To keep a moment beyond the process, save instead.
class WorldSnapshot {
public:
    [[nodiscard]] const detail::SnapshotData* data() const { return data_.get(); }

private:
    friend class World;
    std::shared_ptr<detail::SnapshotData> data_;
};

/// Keeps a host's listener subscribed for as long as it is held.
using Subscription = std::shared_ptr<void>;

/// One running game. All state belongs to it. Use it from one thread at a time.
class World {
public:
    explicit World(Project project, WorldOptions options = {});
    /// A world of the snapshot's project, in that state, after its OnRestored pass. `options.start` is not used.
    explicit World(const WorldSnapshot& snapshot, WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    /// Ends the run, unless End or Abandon has.
    ~World();

    void RunFrame(double seconds);
    void RunFrame(Duration length);
    void Quit();
    [[nodiscard]] bool HasQuit() const;
    /// Destroys every entity, then the services, with their callbacks.
    void End();
    /// Ends the run without a callback or a script destructor, as after a save that will be resumed.
    void Abandon();

    /// Whether it is an Editor's, and so is not being played.
    [[nodiscard]] bool editing() const { return options().start == Start::Editing; }

    /// Frames completed.
    [[nodiscard]] std::int64_t frame() const;
    /// Seconds of game time, which follows `paused` and `time_scale`.
    [[nodiscard]] double time() const;
    /// The lengths of all frames added up, in seconds, whatever `paused` and `time_scale` were.
    [[nodiscard]] double unscaled_time() const;
    /// Ticks, the one under way included.
    [[nodiscard]] std::int64_t tick() const;
    [[nodiscard]] double tick_time() const;
    /// How far time is into the next tick, from 0 to 1, for drawing between poses.
    [[nodiscard]] float tick_fraction() const;
    /// Seconds cut from frames longer than `max_frame_time`.
    [[nodiscard]] double lost_time() const;

    // These two are state, and a change takes effect with the next frame. Setting one throws Error on a server's
    // client, which has the server's values.

    /// While it is set, game time stands still for all but the types that are marked RunsWhilePaused.
    [[nodiscard]] bool paused() const;
    void set_paused(bool paused);
    /// Seconds of game time for each second of a frame. A tick keeps its length, so ticks come more or less often.
    [[nodiscard]] double time_scale() const;
    /// Throws Error unless it is from 0 to kLargestTimeScale.
    void set_time_scale(double scale);
    static constexpr double kLargestTimeScale = 100;

    /// Throws Error, and creates nothing, for an unknown prefab, a taken id or a bad override.
    Entity Spawn(std::string_view prefab);
    Entity Spawn(std::string_view prefab, const SpawnOptions& options);
    /// Announces a silent spawn and its descendants. Each entity is announced once at most.
    void BroadcastCreated(Entity entity);
    void DestroyAll();

    /// By a name, the first in entity order; or by a path from a root, which throws if ambiguous. Otherwise none.
    [[nodiscard]] Entity Find(std::string_view name_or_path) const;
    [[nodiscard]] Entity FindById(std::int64_t id) const;
    // Lists are in entity order.
    [[nodiscard]] std::vector<Entity> FindAll(std::string_view name) const;
    [[nodiscard]] std::vector<Entity> FindByTag(std::string_view tag) const;
    [[nodiscard]] std::vector<Entity> FindByChunk(std::string_view chunk) const;
    [[nodiscard]] std::vector<Entity> FindByComponent(std::string_view type) const;
    [[nodiscard]] std::vector<Entity> Entities() const;

    template <class T, class... Others>
    [[nodiscard]] ComponentView<T, Others...> View() const {
        return ComponentView<T, Others...>(*runtime_);
    }

    /// After the components have had OnEntityCreated or OnEntityDestroyed.
    [[nodiscard]] Subscription OnEntityCreated(std::function<void(Entity)> listener);
    [[nodiscard]] Subscription OnEntityDestroyed(std::function<void(Entity)> listener);
    /// A restore, a load and a hot reload announce no entity. Instead this hears how they changed the set of entities,
    /// before the OnRestored pass.
    [[nodiscard]] Subscription OnRestored(std::function<void(const EntityChanges&)> listener);

    /// A service of the world, after `bindings`. The object stays in place until a load, a reload or the end.
    template <class T>
    [[nodiscard]] T& Service() const {
        return *static_cast<T*>(FindService(detail::KeyOf<T>()));
    }
    /// The same by name, script services included.
    [[nodiscard]] Component Service(std::string_view type) const;

    /// A system, such as physics. The object stays in place until a reload or the end.
    template <class T>
    [[nodiscard]] T& System() const {
        return *static_cast<T*>(FindSystem(detail::KeyOf<T>()));
    }

    void Publish(std::string_view topic, const Message& message);

    [[nodiscard]] const std::string& scene() const;
    /// At the frame's end. Of several calls the last wins.
    void LoadScene(std::string_view name);
    /// Spares the entity and its descendants in scene changes.
    void Persist(Entity entity);
    /// Adds a scene's entities at once, as a chunk of the same name. A suspended chunk comes back as it was.
    void LoadChunk(std::string_view scene);
    /// The same over several frames, `budget` steps in each and six for an entity; 0 stands for the project's setting.
    void StreamChunk(std::string_view scene, int budget = 0);
    /// At the frame's end, takes the chunk's entities out of the world and keeps their state and ids.
    void SuspendChunk(std::string_view name);
    /// Destroys the chunk's entities for good, be they here, arriving or suspended. An unknown name does nothing.
    void UnloadChunk(std::string_view name);
    [[nodiscard]] bool HasChunk(std::string_view name) const;

    /// From 0 up to, but not including, 1.
    double Random();
    /// Both ends included.
    int RandomInt(int low, int high);

    [[nodiscard]] Input input() const;
    /// What drives the entity: in a multiplayer game the input of the client that owns it. That can be set only
    /// if it is this machine's or a test client's.
    [[nodiscard]] Input input(Entity driven) const;
    void Print(std::string_view line) const;

    /// Captures everything, between frames, in a time that follows what was written since the last snapshot or restore.
    /// The second form replaces an earlier snapshot, and in a steady game allocates nothing.
    [[nodiscard]] WorldSnapshot Snapshot() const;
    void Snapshot(WorldSnapshot& into) const;
    /// Goes to a snapshot of this world or of any other of the same project. No callback runs but OnRestored. A
    /// component that exists on both sides stays the same object, and only its described fields are set. This world's
    /// handles to what the snapshot holds work again, and all others are dead.
    void Restore(const WorldSnapshot& snapshot);
    /// A world in the same state that goes its own way, with this one's options but no profiler, or with `options`.
    /// It leaves this world's save slots alone: what it saves stays in memory, unless it has a `save_folder` of its
    /// own.
    [[nodiscard]] std::unique_ptr<World> Clone() const;
    [[nodiscard]] std::unique_ptr<World> Clone(WorldOptions options) const;

    [[nodiscard]] const std::vector<ReportedError>& errors() const;
    [[nodiscard]] Census Count() const;
    [[nodiscard]] const Project& project() const;
    [[nodiscard]] const WorldOptions& options() const;
    void set_diagnostics(bool on);
    /// Between frames.
    void set_profiler(Profiler* profiler);

    [[nodiscard]] detail::Runtime& runtime() const { return *runtime_; }

private:
    [[nodiscard]] void* FindService(detail::TypeKey type) const;
    [[nodiscard]] void* FindSystem(detail::TypeKey type) const;

    std::unique_ptr<detail::Runtime> runtime_;
};

/// A number that is equal for worlds in the same state, however they came to it, and differs once any saved value does.
/// Input that no frame has taken in yet does not count. It is for between frames, and costs what changed since the
/// last call.
[[nodiscard]] std::uint64_t Checksum(const World& world);

}  // namespace tickwork
