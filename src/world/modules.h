#pragma once

// All that another module may use of the world beyond its public API, and the only header of this folder that it may
// include. Runtime is an incomplete type here. The headers below hold a project's data, the state's document and the
// interfaces that modules implement. The sections name their files in world/modules/.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/scoped.h"
#include "tickwork/world/relay.h"
#include "tickwork/world/world.h"
#include "world/backend.h"
#include "world/document/adjustments.h"
#include "world/document/arrival.h"
#include "world/document/document.h"
#include "world/document/moves.h"
#include "world/entities/row.h"
#include "world/extensions.h"
#include "world/modules/system_tools.h"
#include "world/modules/twin.h"
#include "world/project/former_names.h"
#include "world/project/project_data.h"
#include "world/schedule/callbacks.h"
#include "world/schedule/input_state.h"

namespace tickwork::detail {

// Checks of a caller's values, which need no world. They throw Error.

/// For what would poison every pose worked out from it.
vec3 CheckedVector(vec3 vector, std::string_view what);
quat CheckedRotation(quat rotation);
/// For a name that a path could not hold.
void CheckName(std::string_view name);
/// Gives each reference that names only an entity the key of its first component of that type. If there is none,
/// throws when `strict`, and otherwise leaves the reference empty.
void CompleteReferences(const Type& type, Value& value, bool strict);

// The world as a whole: status.cpp.

[[nodiscard]] Duration ExactTime(const World& world);
[[nodiscard]] bool InTick(const World& world);
/// Whether a frame or a callback is under way, or the world is starting, ending or restoring.
[[nodiscard]] bool IsBusy(const World& world);
[[nodiscard]] bool HasEnded(const World& world);
[[nodiscard]] std::uint64_t ScenesEntered(const World& world);
[[nodiscard]] const std::set<std::string, std::less<>>& LoadedChunks(const World& world);
/// Returns whether that changed anything.
bool SetChunkLoaded(World& world, const std::string& chunk, bool loaded);
void AttachStreamer(World& world, Streamer& streamer);
/// Null if the project has no streaming.
[[nodiscard]] Streamer* StreamerOf(const World& world);
[[nodiscard]] std::span<const std::unique_ptr<System>> SystemsOf(const World& world);
/// Whatever would use threads for the world must use this. Null if the world has only one thread.
[[nodiscard]] JobSystem* JobsOf(const World& world);

/// Throws Error in a constructor and in a batched loop.
void RequireThawed(const World& world);
/// Throws Error in a batched loop.
void RequireOrdered(const World& world);
/// Throws Error, naming `what`, unless no frame and no callback is under way.
void RequireBetweenFrames(const World& world, std::string_view what);

/// Asks the host to stop, even from where the world refuses changes.
void ForceQuit(World& world);
/// Runs `action` while no request to quit shows.
void WithoutQuit(World& world, const std::function<void()>& action);
/// Whether it is a clone, which must not write to the save slots of its original.
[[nodiscard]] bool SharesSaveSlots(const World& world);
/// Reports the exception being handled as an error of no component.
void ReportException(World& world) noexcept;
/// Adds to World::errors one that another world has reported.
void NoteError(World& world, const Diagnostic& error);
/// Calls OnLocalFrame on what is running, while the world refuses changes. What runs while paused gets `unscaled_dt`.
void RunLocalPass(World& world, float dt, float unscaled_dt);
/// Gives a client's world the `paused` and `time_scale` of its server. Throws Error for an impossible scale.
void ImposePace(World& world, bool paused, double time_scale);
/// Calls an event that is too rare for a call list: on the services, then on every entity.
void TellEveryone(World& world, Callback callback, Arguments arguments = nullptr);
/// The destruction step: the last callbacks of all that was destroyed, then destructors and release.
void RunDestruction(World& world);

/// Holds the world in a mode until the end of the scope.
class ScopedMode {
public:
    enum Mode : std::uint8_t {
        kBusy,          ///< Callbacks run outside a frame, so what needs to be between frames is refused.
        kConstructing,  ///< Constructors run, so every change is refused.
        kRepeating,     ///< A client runs ticks again, so nothing is printed, sent, played or scheduled.
        kPredicting,    ///< The frames may never have happened, so their lines and errors are dropped.
    };

    ScopedMode(World& world, Mode mode);
    ScopedMode(const ScopedMode&) = delete;
    ScopedMode& operator=(const ScopedMode&) = delete;
    ~ScopedMode();

private:
    Runtime& runtime_;
    Mode mode_;
    std::uint8_t before_ = 0;
};

// Entities: entities.cpp. A destroyed entity may be passed until it is released. A row holds until the frame ends.

/// Whether it is alive, or destroyed but not yet released.
[[nodiscard]] bool IsReadable(Entity entity);
/// Whether it is alive and not part of a chunk that is still arriving.
[[nodiscard]] bool IsFindable(Entity entity);
/// What SetActive was given, whatever its ancestors were.
[[nodiscard]] bool IsSwitchedOn(Entity entity);
[[nodiscard]] bool HasChildren(Entity entity);
[[nodiscard]] const Label& LabelOf(Entity entity);
[[nodiscard]] const Transform& LocalPoseOf(Entity entity);
/// The next of `root`'s subtree with parents first, destroyed ones included, or none. Start at `root`.
[[nodiscard]] Entity NextInSubtree(Entity entity, Entity root);
/// The entity at a path from the roots, or none. Throws Error if there are several.
[[nodiscard]] Entity FindByPath(const World& world, std::string_view path);
/// The entities that will lose a component or go altogether in the next destruction step.
[[nodiscard]] std::vector<Entity> PendingDestruction(const World& world);

[[nodiscard]] Row RowOf(Entity entity);
/// The same for an entity that a caller passed. Throws Error if it is none, released or of another world.
Row RowIn(const World& world, Entity entity);
/// The row that the next entity will get.
[[nodiscard]] Row NextRow(const World& world);
[[nodiscard]] Entity EntityAt(const World& world, Row row);
[[nodiscard]] std::int64_t IdAt(const World& world, Row row);
[[nodiscard]] Row ParentAt(const World& world, Row row);
/// By row. It holds until an entity is created.
[[nodiscard]] std::span<const Transform> LocalPoses(const World& world);
/// Fills `parents` by row.
void ListParents(const World& world, std::vector<Row>& parents);

/// Sets it bit for bit, so it must be sound, and tells the systems that watch the entity.
void SetLocalPose(Entity entity, const Transform& pose);
void SetNameAndTags(Entity entity, const std::string& name, const std::vector<std::string>& tags);
/// Calls an event on the entity's components that are active and have started.
void TellRunning(Entity entity, Callback callback);

// Components: components.cpp.

[[nodiscard]] const Header& HeaderOf(Self self);
/// Its services count too, and so do components that were removed but are not yet released.
[[nodiscard]] std::size_t ComponentCount(Entity entity);
/// In running order, services first.
[[nodiscard]] Self ComponentAt(Entity entity, std::size_t position);
/// Throws Error if the project was loaded without it.
[[nodiscard]] const ComponentType& TypeFor(const World& world, TypeKey key);
std::size_t OffsetOfBase(const ComponentType& type, const ComponentType& base);

/// The C++ object as a `base`, only for reading.
[[nodiscard]] const void* ReadAs(Self self, TypeKey base);
/// The C++ object or a Backend's cell, only for reading.
[[nodiscard]] const void* ReadObject(Self self);
/// The next enabled `type` on the entity of `self`, for writing, or null. `position` starts at 0 and is advanced.
[[nodiscard]] void* NextSibling(Self self, const ComponentType& type, std::size_t& position);
/// The field at `index` in the type's description, whatever its access.
[[nodiscard]] Value GetField(Self self, std::size_t index);
void SetField(Self self, std::size_t index, const Value& value);

/// The components of exactly that type that have all these bits of a Header, in no promised order.
[[nodiscard]] std::vector<Self> InstancesOf(const World& world, const ComponentType& type, std::uint64_t bits);
/// Fills `rows`, in order, with the entities on which a component of one of these types is active and has started.
void ListRunning(const World& world, std::span<const ClassId> types, std::vector<Row>& rows);
/// Released ones count too. New components come last, and the count falls only between frames.
[[nodiscard]] std::uint32_t InstanceCount(const World& world, const ComponentType& type);
/// The entity of one of those, or none if the component is no longer alive.
[[nodiscard]] Entity EntityOfInstance(const World& world, const ComponentType& type, std::uint32_t index);

// Creation in the steps of the lifecycle, for those whose entities come from no file: creation.cpp.

/// The entity that a link of a plan leads to.
using LinkResolver = std::function<Entity(std::size_t link)>;

/// Entities that are created together, from plans that arrive one at a time.
class CreationBatch {
public:
    explicit CreationBatch(World& world) : runtime_(world.runtime()) {}

    /// Runs the constructors, in ScopedMode::kConstructing. A replica's id must be free. An entity that `is_spawned`
    /// gets OnAddedToParent even if its parent is of this batch.
    Entity Add(const EntityPlan& planned, std::string_view chunk, Entity parent, bool is_replica, bool is_spawned);
    /// Runs the steps from OnCreate to OnEntityCreated, which ends the batch.
    void Finish();
    /// Ends a batch that has failed, without a callback.
    void Discard();

private:
    struct Member {
        Row row = kNoRow;
        bool is_spawned = false;
    };

    Runtime& runtime_;
    std::vector<Member> members_;
    Row first_row_ = kNoRow;
};

/// Gives a component the fields of its plan.
void FillComponent(Self self, const ComponentPlan& planned, const LinkResolver& resolve);
/// AddTo for a component whose key is settled and whose fields hold no links. Throws Error if the entity is full.
void AddPlanned(Entity entity, ComponentPlan planned);
/// Lays a checked value for the field at `path` (`hp` or `stats.hp`) over what a plan has.
void Override(const World& world, ComponentPlan& component, std::string_view path, const Value& value);
/// Creates the entities of a finished plan as roots.
void CreateFromPlan(World& world, const Plan& plan);
/// Creates the first scene of a world that was started with only its services.
void EnterFirstScene(World& world, const std::string& name);
/// Creates the services and the project's first scene in a world that was started with nothing.
void StartWorld(World& world);

// Recording and verifying a run: observing.cpp.

void AddObserver(World& world, FrameObserver& observer);
void RemoveObserver(World& world, FrameObserver& observer);
/// A number that changes whenever rows may have: in a restore, in a load, and when holes are closed.
[[nodiscard]] std::uint64_t LayoutRevision(const World& world);
/// Takes up a snapshot with every object built anew, services too, so that nothing but described state carries over.
void RestoreAfresh(World& world, const WorldSnapshot& snapshot);
/// A restore of which the game learns nothing, so that it goes on exactly as it did from there. The host's listeners
/// hear of it, and C++ components get OnRestored for their resources, after which their fields are put back.
void RollBack(World& world, const WorldSnapshot& snapshot);
/// Shows `look` a world that has the snapshot's state, and in which no callback runs.
void LookInto(const WorldSnapshot& snapshot, const std::function<void(const World&)>& look);

/// While it exists, the world looks for writes that were not marked, and adds each line that it prints to `printed`.
class ScopedChecking {
public:
    ScopedChecking(World& world, std::vector<std::string>& printed);

private:
    Scoped<bool> checking_;
    Scoped<std::vector<std::string>*> listening_;
};

// Multiplayer: network.cpp.

/// Where the ids and keys of a client's own entities and components start, clear of the server's.
struct LocalNumbers {
    std::int64_t first_id = 0;
    std::uint32_t first_key = 0;
};

/// With `client`, a server decides on the world's scenes and on its grid's chunks.
void AttachNetwork(World& world, Network& network, std::optional<LocalNumbers> client);
[[nodiscard]] bool IsClient(const World& world);
[[nodiscard]] bool IsRepeating(const World& world);
[[nodiscard]] bool IsPredicting(const World& world);
/// Whether it is a client's copy of an entity of the server.
[[nodiscard]] bool IsReplica(Entity entity);
/// Whether a client only shows the component's entity where the server says, so that nothing should move it.
[[nodiscard]] bool IsOnlyShown(Self self);

/// Player 1's.
[[nodiscard]] const InputState& LocalInput(const World& world);
/// Input::Set for a change that is known to be sound.
void QueueInput(World& world, const InputChange& change);
/// What a server's clients did waits beside the input, and is recorded with it.
void QueueArrival(World& world, std::string arrival);
[[nodiscard]] bool HasArrivals(const World& world);
std::vector<std::string> TakeArrivals(World& world);

// Keys of the project's table mean the same on every machine.
[[nodiscard]] Component ComponentByProjectKey(Entity entity, Key key);
[[nodiscard]] std::optional<Key> ProjectKeyOf(Self self);

/// Calls the body of an RPC. What it throws is an error of the component.
void InvokeRpc(Self target, const Method& method, const Value::List& arguments);
/// Calls the body if it is to run here and otherwise forwards the call. Throws Error where no callback may run.
void CallRpc(Self target, const Method& method, const Value::List& arguments);

// What a server decided, which its client's world is not asked about.
void ImposeDestruction(Entity entity);
void ImposePersistence(Entity entity, bool persistent);
/// Throws Error, with the nearest match, if there is no such scene.
void RequireScene(const World& world, std::string_view name);
void ImposeScene(World& world, const std::string& name);
/// The chunk no longer counts as loaded, arriving or suspended. Its entities are the caller's to destroy.
void ForgetChunk(World& world, const std::string& chunk);

/// One input action as a tick saw it.
struct TickAction {
    float value = 0;
    bool pressed = false;
    bool released = false;

    bool operator==(const TickAction&) const = default;
};

/// Runs a past tick again for some components: OnTick, `simulate`, OnPostTick. They see that tick's number and input.
/// Afterwards the clock, the input and the random numbers are as before.
void RepeatTick(World& world, std::int64_t tick, std::span<const TickAction> input,
                std::span<const Component> components, const std::function<void()>& simulate);
/// Destroys and releases the entities from a row on.
void DestroyFrom(World& world, Row first);

// A world in edit mode, which follows a document: editing.cpp.

/// The entity's living components that have the hook, with the entity class first. None for a dead entity.
[[nodiscard]] std::vector<Component> Hooked(Entity entity, EditorHook hook);
/// The same of all entities, in entity order. The others cost nothing.
[[nodiscard]] std::vector<Component> Hooked(const World& world, EditorHook hook);
/// Returns whether it constructed a result.
bool InvokeHook(const Component& component, EditorHook hook, Arguments arguments, void* result);

/// A ComponentPlan::key_symbol for a key that the project's files may not have had. Each call makes a new one.
Key AddPlanKey(World& world, std::string_view key);
[[nodiscard]] std::optional<Self> FindByKey(Entity entity, std::string_view key);
/// What a new component has in a field; null for a script class of which the world has no object.
[[nodiscard]] Value DefaultOfField(World& world, const ComponentType& type, std::size_t index);

/// Constructs a root, in ScopedMode::kConstructing, with an automatic id if the planned one is taken. If a constructor
/// throws, it reports that and returns none.
Entity ConstructRoot(World& world, EntityPlan planned);
/// Injects an entity service's own services. Does nothing for a component, whose filling does that.
void InjectIntoService(Self self);
void RunCreate(Self self);
void RunInit(Self self);
void SetEnabled(Self self, bool enabled);

// These run no callback and tell no system.
void DetachQuietly(Entity entity);
/// Links a root under `parent` if that is alive, and works out which of its subtree is active.
void AttachQuietly(Entity root, Entity parent);
void PlaceQuietly(Entity entity, const Transform& local);
void NameScene(World& world, std::string name);

/// Runs the destruction step, closes the holes that it left, and counts a frame. Rows change.
void EndEditFrame(World& world);
/// A number that changes when an entity is created or destroyed, or the world is restored.
[[nodiscard]] std::uint64_t StructureRevision(const World& world);

}  // namespace tickwork::detail
