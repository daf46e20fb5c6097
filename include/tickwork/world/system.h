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

/// The named places in the frame, in order. Systems that share one run in order of registration.
enum class Stage : std::uint8_t {
    Input,          ///< Step 1.
    TickStart,      ///< In each tick, before OnTick.
    Movement,       ///< In each tick, after OnTick.
    Physics,        ///< In each tick, before OnPostTick.
    PhysicsEvents,  ///< In each tick, after OnPostTick.
    TriggerLines,
    Animation,
    Visibility,    ///< Step 11, after OnPreFrameLate.
    Streaming,     ///< Step 12, after the scene change.
    BetweenFrames  ///< The frame is complete and counted.
};

/// What is being saved or loaded: the whole world, or the entities of a suspended chunk.
struct StateScope {
    bool whole_world = true;
    std::span<const Entity> entities;  ///< In entity order; only when not the whole world.
    Dropped dropped;                   ///< When loading, for what no longer fits.
    /// When saving, false for a hash or a recording, which leave out what has no bearing on the run.
    bool annotated = true;
};

/// A system's part of a WorldSnapshot. Once filled it is only read, perhaps by other worlds on other threads.
class SystemSnapshot {
public:
    virtual ~SystemSnapshot() = default;
};

/// What a restore has done to a world by the time that its systems follow.
class Restoration {
public:
    Restoration(detail::Runtime& runtime, const EntityChanges& changes, const std::vector<bool>& touched)
        : runtime_(&runtime), changes_(&changes), touched_(&touched) {}

    /// Of the descendants of what moved, it is sure to list only those that are watched.
    [[nodiscard]] const EntityChanges& entities() const { return *changes_; }
    /// False if no T was added, removed, switched or changed. It may be true although none was.
    template <class T>
    [[nodiscard]] bool Touched() const {
        return Touched(detail::KeyOf<T>());
    }
    /// A handle from a snapshot, which may be another world's, as one of this world.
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

/// A part of the engine that has a place in the frame, or state that is not in any component's fields.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Once, before the services and the first scene are created.
    virtual void Start() {}
    virtual void Run(Stage /*stage*/) {}
    /// The run is about to end, with every entity still there. Systems hear of it in reverse order of registration.
    virtual void Ending() {}

    /// A watched entity or an ancestor is being moved. Note it and read the pose later; do not change the world.
    virtual void Moved(Entity /*entity*/) {}
    /// Any entity has just been teleported; its descendants get no call of their own. Do not change the world.
    virtual void Teleported(Entity /*entity*/) {}
    /// A watched entity is about to get OnDeactivate, switched off or destroyed: the time to end what must pair up.
    virtual void Deactivating(Entity /*entity*/) {}

    /// A followed component has just had OnTick or OnMessage, or would have if its class defined it.
    virtual void Follow(Self /*self*/, Callback /*callback*/, detail::Arguments /*arguments*/) {}

    /// Between frames: adds its part of the overlay, such as colliders or paths. Do not change the world.
    virtual void DrawOverlay(const OverlayKinds& /*kinds*/, Drawing& /*drawing*/) const {}

    /// The whole world is about to be saved or hashed: the time for work that was put off and that changes fields.
    virtual void BeforeSave() {}
    /// The state that fields do not hold, for snapshots, saves, hashes and replays alike; null if there is none.
    /// Equal runs must give equal values. It may hold entities, and is called after all fields were read.
    virtual Value Save(const StateScope& /*scope*/) { return {}; }
    /// Takes back what Save gave, once entities and fields are in place. For the whole world it replaces all state,
    /// caches and watches included. `state` is null if the save predates the system. Throws Error if it is damaged.
    virtual void Load(const Value& /*state*/, const StateScope& /*scope*/) {}

    // By default these three go through Save and Load. A system with much state overrides them to cost what changed.

    /// `into` is null, or what an earlier call left there, whose memory may be used again.
    virtual void Snapshot(std::unique_ptr<SystemSnapshot>& into);
    /// Takes back what Snapshot left, in this world or another, once entities and fields are in place. Which entities
    /// are watched and which components are followed has been restored too.
    virtual void Restore(const SystemSnapshot* from, const Restoration& restoration);
    /// Stands in for Save in the world's checksum, so it must be equal exactly when that would be, after a load too.
    virtual std::optional<std::uint64_t> Checksum() { return std::nullopt; }
};

/// From now on, systems hear of the entity through Moved and Deactivating.
void Watch(Entity entity);

/// From now on, systems hear of the component through System::Follow.
void Follow(const Component& component);

enum class Audience : std::uint8_t {
    Active,    ///< The entity's active components.
    Closing,   ///< Those that had OnActivate and no OnDeactivate since, even if the entity is off or destroyed.
    Services,  ///< Every service of the entity's world.
};

namespace detail {
void Notify(Entity entity, Audience audience, Callback callback, Arguments arguments);
}

/// Calls an event callback at once, where the event mask lets it through. Does nothing for a released entity.
template <Callback kCallback, class... Args>
void Notify(Entity entity, Audience audience, const Args&... args) {
    static_assert(std::is_same_v<typename detail::CallbackTraits<kCallback>::List, detail::Parameters<Args...>>);
    const std::array<const void*, sizeof...(Args)> arguments{&args...};
    detail::Notify(entity, audience, kCallback, arguments.data());
}

}  // namespace tickwork
