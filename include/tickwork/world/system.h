#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tickwork/world/changes.h"
#include "tickwork/world/component_type.h"

namespace tickwork {

class Drawing;
struct OverlayKinds;

/// The places in a frame at which System::Run is called, in order. The steps are those of docs/lifecycle.md. At each
/// stage, the systems run in the order in which they were registered.
enum class Stage : std::uint8_t {
    Input,          ///< Step 1, after the frame's input has been taken in.
    TickStart,      ///< In each tick, before OnTick.
    Movement,       ///< In each tick, after OnTick.
    Physics,        ///< In each tick, after Movement and before OnPostTick.
    PhysicsEvents,  ///< In each tick, after OnPostTick.
    TriggerLines,   ///< In each tick, after the physics events.
    Animation,      ///< At the end of each tick.
    Visibility,     ///< Step 11, after OnPreFrameLate.
    Streaming,      ///< Step 12, after the scene change.
    BetweenFrames   ///< After the frame is complete and has been counted.
};

/// Tells System::Save and System::Load what is being saved or loaded: the whole world, or the entities of a chunk that
/// is being suspended or brought back.
struct StateScope {
    bool whole_world = true;
    std::span<const Entity> entities;  ///< The chunk's entities in entity order, unless it is the whole world.
    Dropped dropped;  ///< Load calls this with the path of a value that no longer fits, and the reason.
    /// Is false when Save is called for a hash or a recording, which leave out what has no bearing on the run.
    bool annotated = true;
};

/// The base class of what a system keeps in a WorldSnapshot, if it overrides System::Snapshot. Once it is filled it
/// must only be read, because other worlds may restore it on other threads.
class SystemSnapshot {
public:
    virtual ~SystemSnapshot() = default;
};

/// Tells System::Restore what the restore has done to the world's entities and components, so that the system need
/// update only what changed. It is valid only during that call.
class Restoration {
public:
    Restoration(detail::Runtime& runtime, const EntityChanges& changes, const std::vector<bool>& touched)
        : runtime_(&runtime), changes_(&changes), touched_(&touched) {}

    /// Returns the entities that were added, removed and moved. Of the descendants of one that moved, only those that
    /// are watched are sure to be listed.
    [[nodiscard]] const EntityChanges& entities() const { return *changes_; }
    /// Returns false if no T was added, removed, switched on or off, or changed. It may be true although none was.
    template <class T>
    [[nodiscard]] bool Touched() const {
        return Touched(detail::KeyOf<T>());
    }
    /// Turns a handle from the snapshot, which another world may have taken, into a handle of this world. The form that
    /// takes a Value does so for every handle in it.
    [[nodiscard]] Entity Rebind(Entity entity) const;
    [[nodiscard]] Component Rebind(const Component& component) const {
        return {Rebind(Entity(component.owner_handle())), component.key_symbol()};
    }
    [[nodiscard]] Value Rebind(Value value) const;

private:
    [[nodiscard]] bool Touched(detail::TypeKey type) const;

    detail::Runtime* runtime_;
    const EntityChanges* changes_;
    const std::vector<bool>* touched_;
};

/// The base class of a part of the engine, such as physics. Derive from it when you need a place of your own in the
/// frame, or have state that is in no component's fields, and register the class with Registry::System. Each world
/// builds and owns one object of it, and a hot reload builds it anew. Every method is optional.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Is called once, after all systems have been built and before the services and the first scene are created.
    virtual void Start() {}
    /// Is called at every Stage, so check which one it is. An exception is reported as an error, and the frame goes on.
    virtual void Run(Stage /*stage*/) {}
    /// Is called when the run is about to end, while every entity is still there. Systems get this call in reverse
    /// order of registration.
    virtual void Ending() {}

    /// Is called when a watched entity, or an ancestor of it, is being moved. The new pose may not be in place yet, so
    /// note the entity and read its pose later. It must not change the world. See Watch.
    virtual void Moved(Entity /*entity*/) {}
    /// Is called when any entity has just been teleported. Its descendants get no call of their own. It must not change
    /// the world.
    virtual void Teleported(Entity /*entity*/) {}
    /// Is called just before a watched entity gets OnDeactivate, because it was switched off or destroyed. This is the
    /// time to end whatever must come in pairs, as physics ends the entity's touches.
    virtual void Deactivating(Entity /*entity*/) {}

    /// Is called right after a followed component has had OnTick or OnMessage, or would have if its class defined it.
    /// `arguments` has a pointer to each of the callback's arguments. See the function Follow.
    virtual void Follow(Self /*self*/, Callback /*callback*/, detail::Arguments /*arguments*/) {}

    /// Adds the system's part of the overlay, such as colliders or paths, to `drawing`. It is called between frames,
    /// and must not change the world.
    virtual void DrawOverlay(const OverlayKinds& /*kinds*/, Drawing& /*drawing*/) const {}

    /// Is called before the whole world is saved or hashed. Finish here any work that was put off and changes fields.
    virtual void BeforeSave() {}
    /// Returns the system's state that no field holds, or null if there is none. It serves for snapshots, saves, hashes
    /// and replays alike, so equal runs must give equal values. The value may hold entities. It is called after all
    /// fields have been read.
    virtual Value Save(const StateScope& /*scope*/) { return {}; }
    /// Takes back what Save returned, once the entities and their fields are in place. For the whole world it must
    /// replace all of the system's state, including its caches and watches. `state` is null if the save is older than
    /// the system. It should throw Error if the state is damaged.
    virtual void Load(const Value& /*state*/, const StateScope& /*scope*/) {}

    // By default these three go through Save and Load. A system with much state overrides them, so that they cost only
    // as much as what changed.

    /// Leaves the system's state in `into`. That is either null or what an earlier call left there, in which case its
    /// memory may be used again.
    virtual void Snapshot(std::unique_ptr<SystemSnapshot>& into);
    /// Takes back what Snapshot left, in this world or in another, once the entities and their fields are in place.
    /// `from` is null if Snapshot left nothing. Which entities are watched and which components are followed has been
    /// restored already.
    virtual void Restore(const SystemSnapshot* from, const Restoration& restoration);
    /// Returns a number that stands in for Save's value in the world's checksum, or nothing to have Save called. It
    /// must be equal for two worlds exactly when that value would be, even after a load.
    virtual std::optional<std::uint64_t> Checksum() { return std::nullopt; }
};

/// From now on, every system of the world hears of this entity through System::Moved and System::Deactivating.
void Watch(Entity entity);

/// From now on, every system of the world hears of this component's ticks and messages through System::Follow.
void Follow(const Component& component);

/// Chooses who gets the callback that Notify sends.
enum class Audience : std::uint8_t {
    Active,    ///< The entity's active components.
    Closing,   ///< Those that had OnActivate and no OnDeactivate since, even if the entity is off or destroyed.
    Services,  ///< Every service of the entity's world.
};

namespace detail {
void Notify(Entity entity, Audience audience, Callback callback, Arguments arguments);
}

/// Lets a system deliver an event, as in `Notify<Callback::Touch>(entity, Audience::Active, other)`. It calls the
/// callback at once on those of the audience whose event mask lets it through. The arguments must have exactly the
/// types that events.h lists. An entity that has been released has no components to tell.
template <Callback kCallback, class... Args>
void Notify(Entity entity, Audience audience, const Args&... args) {
    static_assert(std::is_same_v<typename detail::CallbackTraits<kCallback>::List, detail::Parameters<Args...>>);
    const std::array<const void*, sizeof...(Args)> arguments{&args...};
    detail::Notify(entity, audience, kCallback, arguments.data());
}

}  // namespace tickwork
