#pragma once

// The inside of Physics. The files of this module are operations on it.
//
// The components' fields and the entities' poses are the truth. Whatever may have changed them puts a body on a queue,
// and Sync then makes Jolt follow. So nothing here ever walks the bodies that sleep.
//
// Whatever changes a Body, an ActiveJoint or its Jolt half must Mark it, or snapshots and checksums miss the change.
// Bodies that are awake count as marked.

#include <map>
#include <set>

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "physics/access.h"
#include "physics/constraints.h"
#include "physics/pairs.h"
#include "physics/shapes.h"
#include "physics/solver.h"
#include "store/journal.h"
#include "tickwork/world/world.h"

namespace tickwork::physics {

enum class Role : std::uint8_t { Static, Kinematic, Dynamic, Character, Trigger };
/// Which component stands behind a body.
enum class Source : std::uint8_t { RigidBody, Character, Trigger };

struct Pose {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    bool operator==(const Pose&) const = default;
};

/// The fields as Jolt last followed them.
struct BodyProperties {
    Digest form = 0;    ///< Of those that take a new Jolt body.
    Digest tuning = 0;  ///< Of those that can change in place.
    Pose pose;
    vec3 velocity{0};
    vec3 angular_velocity{0};
    bool awake = true;
};

/// The fields that take a new Jolt body. Bodies that are made alike share one, and so do snapshots on any thread.
struct BodyForm {
    ShapeRef shape;
    Role role = Role::Static;
    std::uint8_t layer = 0;
    bool always_active = false;
    bool continuous = false;
    float mass = 0;
};

/// The fields that can change in place.
struct BodyTuning {
    LayerMask notices = 0;  ///< A trigger's.
    // A RigidBody's.
    float friction = 0;
    float restitution = 0;
    float linear_damping = 0;
    float angular_damping = 0;
    float gravity_scale = 0;
    // A character's.
    float mass = 0;
    float strength = 0;
    float max_slope = 0;
};

/// What neither the fields nor Jolt remember of a body.
struct History {
    Pose earlier;                  ///< After the tick before `moved_tick`.
    Pose settled;                  ///< After the last tick.
    std::int64_t moved_tick = -1;  ///< The last in which it was disturbed.
    std::int64_t awake_tick = -1;  ///< The last that it began awake.
    bool disturbed = false;        ///< Moved, changed or awake since the last tick, and so on that list.
    bool driven = false;           ///< A kinematic body or character whose entity was moved since the last tick.
    bool placed = false;           ///< It came to `settled` by no path: it is new or was teleported.
};

inline constexpr Slot kNoSlot = ~Slot{0};

/// How a character's ancestors move it.
struct Rider {
    Entity parent;  ///< And its transform, both as they were when the character's pose was last seen.
    Transform parent_transform;
    vec3 inherited{0};        ///< Metres that its ancestors have moved it since the last tick.
    Slot platform = kNoSlot;  ///< The kinematic body that it stands on or jumped from, if it has a parent.
};

/// The pace of a kinematic body that is moved between ticks. It covers a frame's way in one tick, so its velocity in
/// any one tick says little.
struct Stride {
    Duration moved{};  ///< The world's time when its entity was last moved.
    Duration swept{};  ///< What that was when the body last followed.
    Duration left{};   ///< Tick time for which the two below still hold.
    vec3 velocity{0};
    vec3 spin{0};  ///< Radians per second.
};

/// A RigidBody, Character or Trigger that is in the simulation.
struct Body : History {
    JPH::Body* jolt = nullptr;  ///< Null in a free slot. A character's is kinematic, and is what others see of it.
    Component owner;
    Entity entity;
    Source source = Source::RigidBody;
    Role role = Role::Static;
    /// Changes with each Jolt body in this slot, so that none inherits the cached contacts of the last.
    std::uint8_t sequence = 0;
    bool queued = false;
    bool accessed = false;
    bool teleported = false;
    BodyProperties seen;
    std::shared_ptr<const BodyForm> form;
    BodyTuning tuning;
    std::vector<Slot> contacts;  ///< Sorted, as are the overlaps.
    std::vector<Slot> overlaps;  ///< A trigger's bodies, or a body's triggers.
    std::vector<Slot> exempt;    ///< Once for each joint that keeps it from colliding with that body.
    JPH::Ref<JPH::CharacterVirtual> walker;
    Rider rider;  ///< A character's.
};

/// An active Joint.
struct ActiveJoint {
    Component owner;
    std::uint32_t index = 0;  ///< Among the joints of a snapshot: for finding, and never for an order.
    Digest form = 0;
    Digest tuning = 0;
    JPH::Ref<JPH::TwoBodyConstraint> constraint;  ///< Null while it is broken or an end has no body.
    Slot slot = kNoSlot;
    Slot other_slot = kNoSlot;
    bool exempts = false;
    ConstraintSettings settings{};
};

/// Numbers joints as they are activated, and so sets the order in which they are solved.
using JointId = std::uint32_t;

inline constexpr JointId kNoJoint = ~JointId{0};

/// The sum of a hash for each item of an array.
struct HashSum {
    std::vector<Digest> items;
    Digest total = 0;
};

/// What one entity has in the simulation.
struct Node {
    Slot solid = kNoSlot;  ///< Its RigidBody or Character.
    std::vector<Slot> triggers;
    std::vector<JointId> joints;   ///< Its own.
    std::vector<JointId> holding;  ///< Those with a constraint on its body, whichever end it is.
};

/// An event of one entity that waits for its turn.
struct Notice {
    std::uint32_t order = 0;
    Entity entity;
    Entity other;
    bool awake = false;
};

struct Simulation {
    Simulation(World& owner, vec3 gravity);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    /// Null until the world has had a body.
    static Simulation* Find(const World& world) { return world.System<Physics>().simulation_.get(); }
    static Simulation& Of(World& world);

    Node& NodeOf(Entity entity) {
        if (entity.handle().slot >= nodes.size()) nodes.resize(entity.handle().slot + 1);
        return nodes[entity.handle().slot];
    }
    [[nodiscard]] Slot SlotOf(const Body& body) const { return static_cast<Slot>(&body - bodies.data()); }
    Body& BodyOf(const JPH::BodyID& id) { return bodies[id.GetIndex()]; }

    /// Calls `visit` with each of the entity's bodies, which it may remove.
    template <class Visit>
    void ForEachBody(Entity entity, Visit visit) {
        const Node& node = NodeOf(entity);
        if (node.solid != kNoSlot) visit(bodies[node.solid]);
        for (std::size_t i = node.triggers.size(); i > 0; --i) visit(bodies[node.triggers[i - 1]]);
    }

    void Mark(const Body& body) { body_journal.Mark(SlotOf(body)); }
    /// Whoever reads the marks calls this first.
    void MarkAwakeBodies() {
        for (const JPH::BodyID id : solver.AwakeBodies()) body_journal.Mark(id.GetIndex());
    }
    void Mark(const ActiveJoint& joint) { joint_journal.Mark(joint.index); }

    void Queue(Body& body) { Enlist(body, body.queued, queue); }
    /// Its fields may change until the frame ends, and it may have forces for the next tick.
    void NoteAccess(Body& body) {
        Queue(body);
        Enlist(body, body.accessed, accessed);
    }
    void Disturb(Body& body) {
        Mark(body);
        Enlist(body, body.disturbed, disturbed);
    }

    World& world;
    const Layers& layers;
    const float dt;
    const bool moves_are_heard;
    Solver solver;

    std::vector<Body> bodies;
    std::set<Slot> free_slots;
    std::vector<Node> nodes;       ///< By the slot of the entity's handle: for finding, and never for an order.
    std::vector<Slot> characters;  ///< Sorted.
    std::size_t trigger_count = 0;
    std::map<Slot, Stride> strides;

    // These may hold repeats, and slots that have been freed since.
    std::vector<Slot> queue;
    std::vector<Slot> accessed;
    std::vector<Slot> disturbed;
    std::vector<std::pair<Component, Source>> arrivals;  ///< Activated since the last Sync.

    std::map<JointId, ActiveJoint> joints;
    std::vector<JointId> joint_ids;  ///< By the joints' indices, with kNoJoint at those that are free.
    std::set<std::uint32_t> free_joint_indices;
    JointId next_joint = 0;
    std::set<JointId> stale_joints;    ///< To be compared with their fields.
    std::set<JointId> waiting_joints;  ///< For a body.
    JPH::Ref<JPH::GroupFilter> exemptions;

    Pairs contacts;
    Pairs touches;
    std::vector<Notice> breaks;
    std::vector<Notice> wakings;
    std::vector<Notice> moves;

    Entity writing;             ///< The entity that physics is moving just now,
    std::vector<Slot> carried;  ///< and the free bodies below such entities, which must stay where they are.

    store::Journal body_journal;   ///< By slot.
    store::Journal joint_journal;  ///< By index.
    HashSum body_hashes;
    HashSum joint_hashes;
    std::vector<std::uint8_t> first_contacts;  ///< What the solver's SaveContacts gave before any step.

    // Caches.
    std::map<Digest, std::shared_ptr<const BodyForm>> forms;
    Digest last_vetted = 0;
    std::optional<Digest> static_digest;
    std::size_t added_since_step = 0;     ///< Batches of bodies.
    std::size_t added_since_rebuild = 0;  ///< Bodies, since the broad phase was last built afresh.
    std::vector<const JPH::Body*> near;
    Tape tape;
    store::Runs runs;
    std::vector<std::pair<Slot, std::span<const std::uint8_t>>>
        jolt_states;                  ///< Those that a restore has yet to apply.
    std::unique_ptr<Solver> sandbox;  ///< For StepBodyAlone, and empty between its calls.

private:
    void Enlist(const Body& body, bool& listed, std::vector<Slot>& list) const {
        if (!std::exchange(listed, true)) list.push_back(SlotOf(body));
    }
};

/// Takes the slots off a list and visits them. Those that `visit` adds stay for the next time.
template <class Visit>
void Drain(std::vector<Slot>& slots, Visit visit) {
    std::vector<Slot> taken = std::exchange(slots, {});
    for (const Slot slot : taken) visit(slot);
    taken.assign(slots.begin(), slots.end());  // For its memory.
    slots = std::move(taken);
}

/// Sorts a list of slots, and drops the repeats and the free ones.
void Tidy(const Simulation& simulation, std::vector<Slot>& slots);

}  // namespace tickwork::physics
