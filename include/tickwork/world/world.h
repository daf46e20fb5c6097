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
#include "tickwork/world/jobs.h"
#include "tickwork/world/project.h"
#include "tickwork/world/provided.h"
#include "tickwork/world/view.h"

namespace tickwork {

class Profiler;

namespace detail {
struct SnapshotData;
}

/// Says what World::Spawn is to change about its prefab. Whatever is left unset stays as the prefab has it.
struct SpawnOptions {
    std::string name;                    ///< The name of the new entity.
    std::optional<vec3> position;        ///< Its position in the world, even if it has a parent.
    std::optional<quat> rotation;        ///< Its rotation in the world, even if it has a parent.
    std::optional<vec3> local_position;  ///< Its position relative to its parent.
    std::optional<quat> local_rotation;  ///< Its rotation relative to its parent.
    Entity parent;                       ///< Without a parent, the new entity is a root.
    std::string chunk;                   ///< The chunk that it belongs to, which by default is its parent's.
    std::int64_t id = 0;                 ///< An id that no other entity has, or 0 to let the world choose one.
    bool silent = false;                 ///< If this is set, OnEntityCreated waits for World::BroadcastCreated.
    Fields overrides;                    ///< The fields that Set has been given.

    /// Gives a field another value than the prefab does, and returns these options. `field` is written as `key.field`.
    /// It may go deeper, as in `key.stats.hp`, or start with a child's path, as in `Head/key.field`.
    SpawnOptions& Set(std::string field, Value value) {
        overrides.emplace_back(std::move(field), std::move(value));
        return *this;
    }
};

/// Says how much a World's constructor creates.
enum class Start : std::uint8_t {
    Scene,     ///< It creates the services, and then the project's first scene.
    Services,  ///< It creates the services and no entity.
    Nothing,   ///< It runs no callback, because a load or a restore is about to fill the world.
    Editing,   ///< It creates the services for an Editor. No entity is activated or announced, and events are masked.
};

/// The host's choices for one World. Every member has a default.
struct WorldOptions {
    Start start = Start::Scene;
    /// How many threads parallel components and physics may use, counting the one that calls RunFrame. It must be 1 or
    /// more, and it never changes a result. It is not used if `jobs` is set.
    int threads = 1;
    bool diagnostics = false;  ///< Whether OnDiag is called.
    /// Is given each line that the game prints, without its line end. By default, lines go to stdout.
    std::function<void(std::string_view line)> print;
    /// Is given each warning, and each error the first time that it happens. By default, they go to stderr.
    std::function<void(const Diagnostic&)> report;
    Profiler* profiler = nullptr;  ///< If this is set, it times the steps of each frame. The host keeps ownership.
    /// The folder of the slots that scripts save to. By default, it is one among the user's data.
    std::filesystem::path save_folder;
    /// The folder for what can be made again, such as navigation meshes. By default, it is one in the user's cache.
    std::filesystem::path cache_folder;
    /// Is called often during long work inside a frame, with the part of that work that is done, from 0 to 1.
    std::function<void(std::string_view task, double fraction)> progress;
    std::optional<std::uint64_t> seed;  ///< If this is given, the random numbers use it and not the project's seed.
    /// If this is set, the world looks through all its state after each frame and before each snapshot and restore. It
    /// reports as an error any write that it was not told of, such as one through a pointer that was kept from an
    /// earlier frame. This is slow.
    bool check_writes = false;
    /// Whether scripts run in the interpreter even where there is native code for them. It never changes a result.
    bool interpret_scripts = false;
    /// If this is set, parallel components and physics run on the host's job system, and the world starts no thread.
    /// The host keeps ownership, and the job system must outlive the world.
    JobSystem* jobs = nullptr;
    /// The provided objects that this world has for itself. Every world that is made from it uses them too.
    ProvidedObjects provided;
};

/// An error that a callback has raised.
struct ReportedError {
    Diagnostic diagnostic;   ///< The error as it was reported the first time.
    std::int64_t count = 0;  ///< How many times it has been raised.
};

/// The numbers of things that a world holds. What was destroyed still counts until it is released at the frame's end.
struct Census {
    std::size_t entities = 0;
    std::size_t components = 0;
    std::size_t entity_services = 0;
    std::size_t timers = 0;  ///< Tasks count as timers.
    std::size_t subscriptions = 0;
    std::size_t chunks = 0;

    bool operator==(const Census&) const = default;
};

/// A moment of a World, in memory. It never changes and shares most of its memory with the snapshots around it, so
/// copies are cheap and any thread may use one. To keep a moment beyond the end of the process, use Save.
class WorldSnapshot {
public:
    /// Returns its contents, or null if no world has filled it. It is for the runtime's own modules.
    [[nodiscard]] const detail::SnapshotData* data() const { return data_.get(); }

private:
    friend class World;
    std::shared_ptr<detail::SnapshotData> data_;
};

/// Keeps a host's listener subscribed for as long as any copy of it exists.
using Subscription = std::shared_ptr<void>;

/// One running game, which owns all of that game's state. Use it from one thread at a time. A method that is described
/// as being for between frames throws Error if a callback calls it, or if the run has ended.
class World {
public:
    /// Starts a run of the project, as far as `options.start` says. Throws Error if an option is invalid, or if the
    /// first scene is needed and does not exist.
    explicit World(Project project, WorldOptions options = {});
    /// Makes a world of the snapshot's project in the snapshot's state, and calls OnRestored in it. `options.start` is
    /// not used. A snapshot holds no options, so pass the other world's `provided` if this one is to have them.
    explicit World(const WorldSnapshot& snapshot, WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    /// Calls End, unless the run has already ended.
    ~World();

    /// Runs one frame of that length, with all the ticks that fall into it. It is for between frames, and throws Error
    /// for a negative length. An error in a callback is not thrown, but is reported and added to errors().
    void RunFrame(double seconds);
    /// Does the same with an exact length, such as one from FrameLength.
    void RunFrame(Duration length);
    /// Asks the host to stop. It only sets HasQuit, and frames can still be run.
    void Quit();
    /// Returns whether Quit was called or the run has ended.
    [[nodiscard]] bool HasQuit() const;
    /// Ends the run by destroying every entity and then the services, with their callbacks. It may not be called from a
    /// callback, and it does nothing if the run has ended.
    void End();
    /// Ends the run without calling any callback or script destructor. Use it after a save that will be resumed.
    void Abandon();

    /// Returns whether this world belongs to an Editor, and so is not being played.
    [[nodiscard]] bool editing() const { return options().start == Start::Editing; }

    /// Returns how many frames have been completed.
    [[nodiscard]] std::int64_t frame() const;
    /// Returns the game time in seconds, which follows `paused` and `time_scale`.
    [[nodiscard]] double time() const;
    /// Returns the lengths of all frames added up, in seconds, whatever `paused` and `time_scale` were.
    [[nodiscard]] double unscaled_time() const;
    /// Returns how many ticks have begun, so during a tick it counts that one too.
    [[nodiscard]] std::int64_t tick() const;
    /// Returns the game time of the latest tick in seconds, which is tick() divided by the tick rate.
    [[nodiscard]] double tick_time() const;
    /// Returns how far time has gone towards the next tick, from 0 to 1. A renderer uses it to draw between two poses.
    [[nodiscard]] float tick_fraction() const;
    /// Returns how many seconds have been cut from frames that were longer than the setting `max_frame_time`.
    [[nodiscard]] double lost_time() const;

    // `paused` and `time_scale` are part of the state, and a change takes effect with the next frame. Setting either
    // throws Error on a server's client, which follows the server's values.

    /// Returns whether game time stands still. Only the types that are marked RunsWhilePaused go on meanwhile.
    [[nodiscard]] bool paused() const;
    void set_paused(bool paused);
    /// Returns the seconds of game time that pass in each second of a frame. A tick keeps its length, so with another
    /// scale ticks come more or less often.
    [[nodiscard]] double time_scale() const;
    /// Sets the time scale. Throws Error unless it is from 0 to kLargestTimeScale.
    void set_time_scale(double scale);
    static constexpr double kLargestTimeScale = 100;

    /// Creates the entities of a prefab at once, and returns their root. It throws Error, and creates nothing, if the
    /// prefab is unknown, the id is taken or an override does not fit.
    Entity Spawn(std::string_view prefab);
    Entity Spawn(std::string_view prefab, const SpawnOptions& options);
    /// Calls OnEntityCreated for a silent spawn and its descendants. No entity is announced more than once.
    void BroadcastCreated(Entity entity);
    /// Destroys every entity, as Entity::Destroy would, and forgets all chunks. The services stay.
    void DestroyAll();

    /// Returns the first entity of that name in entity order, or the entity at a path that starts from a root. It
    /// returns none if there is no such entity, and throws Error if a path fits several.
    [[nodiscard]] Entity Find(std::string_view name_or_path) const;
    /// Returns the entity that has the id, or none.
    [[nodiscard]] Entity FindById(std::int64_t id) const;

    // These return living entities, whether active or not, in entity order.

    /// Returns the entities that have the name.
    [[nodiscard]] std::vector<Entity> FindAll(std::string_view name) const;
    /// Returns the entities that have the tag.
    [[nodiscard]] std::vector<Entity> FindByTag(std::string_view tag) const;
    /// Returns the entities that belong to the chunk.
    [[nodiscard]] std::vector<Entity> FindByChunk(std::string_view chunk) const;
    /// Returns the entities that have a component of the named type or of one derived from it. Throws Error if the
    /// project has no such type.
    [[nodiscard]] std::vector<Entity> FindByComponent(std::string_view type) const;
    /// Returns all entities.
    [[nodiscard]] std::vector<Entity> Entities() const;

    /// Returns a range over every C++ component of type T whose entity also has each of the other types.
    template <class T, class... Others>
    [[nodiscard]] ComponentView<T, Others...> View() const {
        return ComponentView<T, Others...>(*runtime_);
    }

    /// Calls `listener` for each new entity, after the components have had their OnEntityCreated.
    [[nodiscard]] Subscription OnEntityCreated(std::function<void(Entity)> listener);
    /// Calls `listener` for each destroyed entity, after the components have had their OnEntityDestroyed.
    [[nodiscard]] Subscription OnEntityDestroyed(std::function<void(Entity)> listener);
    /// Calls `listener` after each restore, load and hot reload, before the components get OnRestored. Those announce
    /// no entity, so this is how a host learns which entities they have added, removed or changed.
    [[nodiscard]] Subscription OnRestored(std::function<void(const EntityChanges&)> listener);

    /// Returns the world's service of type T, or whatever `bindings` has put in its place. The object stays where it is
    /// until a load, a reload or the end of the run. Throws Error if the world has no such service.
    template <class T>
    [[nodiscard]] T& Service() const {
        return *static_cast<T*>(FindService(detail::KeyOf<T>()));
    }
    /// Returns a handle to a service by its type's name, which also reaches the services that scripts define.
    [[nodiscard]] Component Service(std::string_view type) const;

    /// Returns a system, such as Physics. The object stays where it is until a reload or the end of the run. Throws
    /// Error if the project was loaded without that system.
    template <class T>
    [[nodiscard]] T& System() const {
        return *static_cast<T*>(FindSystem(detail::KeyOf<T>()));
    }

    /// Calls the methods that active components and services have subscribed to the topic, before it returns.
    void Publish(std::string_view topic, const Message& message);

    /// Returns the name of the present scene.
    [[nodiscard]] const std::string& scene() const;
    /// Asks for a change of scene at the frame's end. If it is called several times in a frame, the last call wins.
    void LoadScene(std::string_view name);
    /// Lets the entity and its descendants survive changes of scene.
    void Persist(Entity entity);
    /// Adds a scene's entities at once, as a chunk of the same name. A suspended chunk comes back as it was.
    void LoadChunk(std::string_view scene);
    /// Does the same over several frames, taking `budget` steps in each. An entity needs six steps, and a budget of 0
    /// stands for the project's setting.
    void StreamChunk(std::string_view scene, int budget = 0);
    /// Takes the chunk's entities out of the world at the frame's end, and keeps their state and ids for its return.
    void SuspendChunk(std::string_view name);
    /// Destroys the chunk's entities for good, whether they are here, arriving or suspended. An unknown name does
    /// nothing.
    void UnloadChunk(std::string_view name);
    /// Returns whether the chunk is loaded, or any entity belongs to it.
    [[nodiscard]] bool HasChunk(std::string_view name) const;

    /// Returns the world's next random number, from 0 up to but not including 1.
    double Random();
    /// Returns a random integer from `low` to `high`, both included. Throws Error if `low` is the greater.
    int RandomInt(int low, int high);

    /// Returns the input of player 1, from which Input::Player leads to the others.
    [[nodiscard]] Input input() const;
    /// Returns the input that drives the entity, which in a multiplayer game is that of the client that owns it. It can
    /// be set only if it belongs to this machine or to a test client.
    [[nodiscard]] Input input(Entity driven) const;
    /// Gives a line to WorldOptions::print, unless the frame is only being predicted or repeated.
    void Print(std::string_view line) const;

    /// Captures all state. It is for between frames, and its time depends on how much was written since the last
    /// snapshot or restore.
    [[nodiscard]] WorldSnapshot Snapshot() const;
    /// Does the same, but replaces an earlier snapshot. In a steady game this allocates nothing.
    void Snapshot(WorldSnapshot& into) const;
    /// Goes to a snapshot of this world or of any other world of the same project. It is for between frames, and it
    /// calls no callback but OnRestored. A component that exists on both sides stays the same object, and only its
    /// described fields are set. This world's handles to what the snapshot holds work again, and all others are dead.
    void Restore(const WorldSnapshot& snapshot);
    /// Returns a world in the same state that then goes its own way. It has this world's options, but no profiler. It
    /// leaves this world's save slots alone, and what it saves stays in memory.
    [[nodiscard]] std::unique_ptr<World> Clone() const;
    /// Does the same with other options. The clone still gets those of this world's provided objects that `options`
    /// does not replace. If `options` has a `save_folder` of its own, the clone's saves are written there.
    [[nodiscard]] std::unique_ptr<World> Clone(WorldOptions options) const;

    /// Returns the different errors that callbacks have raised, in the order in which they first happened.
    [[nodiscard]] const std::vector<ReportedError>& errors() const;
    /// Counts what the world holds, which lets a test look for leaks. It looks at every component.
    [[nodiscard]] Census Count() const;
    /// Returns the project that is running. After a hot reload, that is the new one.
    [[nodiscard]] const Project& project() const;
    /// Returns the options that the world was made with, in which `print` and `report` are never empty.
    [[nodiscard]] const WorldOptions& options() const;
    /// Sets whether OnDiag is called.
    void set_diagnostics(bool on);
    /// Replaces the profiler, or removes it if this is null. It may not be called from a callback.
    void set_profiler(Profiler* profiler);

    /// Returns the inside of the world. It is for the runtime's own modules.
    [[nodiscard]] detail::Runtime& runtime() const { return *runtime_; }

private:
    [[nodiscard]] void* FindService(detail::TypeKey type) const;
    [[nodiscard]] void* FindSystem(detail::TypeKey type) const;

    std::unique_ptr<detail::Runtime> runtime_;
};

/// Returns a number that is equal for worlds in the same state, however they came to it, and that differs once any
/// saved value does. Input that no frame has taken in yet does not count. It is for between frames, and its time
/// depends on how much has changed since the last call.
[[nodiscard]] std::uint64_t Checksum(const World& world);

}  // namespace tickwork
