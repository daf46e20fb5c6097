// The system, and what the components' callbacks ask of it.

#include <algorithm>

#include "base/fail.h"
#include "physics/bodies.h"
#include "physics/checksum.h"
#include "physics/hooks.h"
#include "physics/joints.h"
#include "physics/limits.h"
#include "physics/meetings.h"
#include "physics/outlines.h"
#include "physics/platforms.h"
#include "physics/rewind.h"
#include "physics/state.h"
#include "physics/step.h"
#include "tickwork/world/system_roles.h"
#include "world/modules.h"

namespace tickwork {
namespace physics {
namespace {

struct PhysicsSnapshot final : SystemSnapshot {
    std::optional<vec3> gravity;
    std::optional<SimulationVersion> simulation;
};

void Arrive(Self self, Source source) {
    Watch(self.entity());
    Simulation::Of(self.world()).arrivals.emplace_back(self.component(), source);
}

void ClosePairs(Simulation& simulation, Entity entity) {
    simulation.contacts.Close(entity);
    simulation.touches.Close(entity);
}

/// Calls `visit` with the component's body, if it has one.
template <class Visit>
void WithBody(Self self, Visit visit) {
    Simulation* simulation = Simulation::Find(self.world());
    if (simulation == nullptr) return;
    const Component owner = self.component();
    simulation->ForEachBody(self.entity(), [&](Body& body) {
        if (body.owner == owner) visit(*simulation, body);
    });
}

void Leave(Self self) {
    WithBody(self, Remove);
    if (Simulation* simulation = Simulation::Find(self.world())) ClosePairs(*simulation, self.entity());
}

void NoteTeleport(Self self) {
    WithBody(self, [](Simulation& simulation, Body& body) {
        body.teleported = true;
        simulation.Queue(body);
    });
}

}  // namespace

Simulation::Simulation(World& owner, vec3 gravity)
    : world(owner),
      layers(owner.project().Settings<Layers>()),
      dt(TickLength(owner)),
      moves_are_heard(IsHeard(owner, Callback::PhysicsMove)),
      solver(owner.project().Settings<PhysicsSettings>(), layers, detail::JobsOf(owner)),
      contacts(owner, Pairs::Kind::Contacts, [this](Entity a, Entity b) { return AreInContact(*this, a, b); }),
      touches(owner, Pairs::Kind::Touches, [this](Entity a, Entity b) { return AreTouching(*this, a, b); }) {
    solver.SetGravity(gravity);
    const std::span<const std::uint8_t> bytes = solver.SaveContacts();
    first_contacts.assign(bytes.begin(), bytes.end());
}

Simulation::~Simulation() = default;

Simulation& Simulation::Of(World& world) {
    auto& physics = world.System<Physics>();
    if (physics.unused_simulation_) {
        physics.simulation_ = std::move(physics.unused_simulation_);
        physics.simulation_->solver.SetGravity(physics.gravity());
    } else if (!physics.simulation_) {
        StartJolt();
        physics.simulation_ = std::make_unique<Simulation>(world, physics.gravity());
    }
    return *physics.simulation_;
}

void Tidy(const Simulation& simulation, std::vector<Slot>& slots) {
    if (!std::ranges::is_sorted(slots)) std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    std::erase_if(slots, [&](Slot slot) { return simulation.bodies[slot].jolt == nullptr; });
}

void NoteBodyReached(Self self) {
    WithBody(self, [](Simulation& simulation, Body& body) { simulation.NoteAccess(body); });
}

void NoteJointReached(Self self) {
    if (Simulation* simulation = Simulation::Find(self.world())) TouchJoints(*simulation, self.entity());
}

}  // namespace physics

using physics::Body;
using physics::Simulation;
using physics::Source;

void RigidBody::OnActivate(Self self) { physics::Arrive(self, Source::RigidBody); }
void RigidBody::OnTransformReset(Self self) { physics::NoteTeleport(self); }
void RigidBody::OnDeactivate(Self self) {
    awake = true;  // What it rested on may be gone when it returns.
    physics::Leave(self);
}

void Character::OnActivate(Self self) { physics::Arrive(self, Source::Character); }
void Character::OnDeactivate(Self self) { physics::Leave(self); }
void Character::OnTransformReset(Self self) {
    drift = vec3(0);
    physics::NoteTeleport(self);
}

void Trigger::OnActivate(Self self) { physics::Arrive(self, Source::Trigger); }
void Trigger::OnDeactivate(Self self) { physics::Leave(self); }
void Trigger::OnTransformReset(Self self) { physics::NoteTeleport(self); }

std::vector<Entity> Trigger::Contents() const {
    std::vector<Entity> entities;
    physics::WithBody(physics::SelfOf(component()), [&](const Simulation& simulation, const Body& trigger) {
        for (const physics::Slot slot : trigger.overlaps) {
            if (simulation.bodies[slot].owner.alive()) entities.push_back(simulation.bodies[slot].entity);
        }
    });
    std::ranges::sort(entities, {}, physics::OrderOf);
    return entities;
}

void Joint::OnStart() const {
    if (other.alive() && !Of<RigidBody>(other) && !Of<Character>(other))
        Fail("a joint's `other`, {}, has no RigidBody or Character; without one it holds on to the world",
             other.path());
}

void Joint::OnActivate(Self self) {
    physics::Fit(*this, self.entity());
    Simulation& simulation = Simulation::Of(self.world());
    AddJoint(simulation, self.component(), simulation.next_joint++);
}

void Joint::OnDeactivate(Self self) {
    if (Simulation* simulation = Simulation::Find(self.world())) RemoveJoint(*simulation, self.component());
}

Physics::Physics(World& world) : world_(world) {}
Physics::~Physics() = default;

vec3 Physics::gravity() const { return gravity_.value_or(world_.project().Settings<PhysicsSettings>().gravity); }

void Physics::set_gravity(vec3 gravity) {
    detail::RequireOrdered(world_);
    const bool changed = gravity != this->gravity();
    gravity_ = physics::Checked(gravity, physics::kFastest, "gravity");
    if (!simulation_ || !changed) return;
    simulation_->solver.SetGravity(gravity);
    for (const Body& body : simulation_->bodies) {
        if (body.role == physics::Role::Dynamic) simulation_->solver.bodies().ActivateBody(body.jolt->GetID());
    }
}

Transform Physics::InterpolatedTransform(Entity entity) const {
    return InterpolatedTransform(entity, world_.tick_fraction());
}

Transform Physics::InterpolatedTransform(Entity entity, float fraction) const {
    fraction = ClampedFraction(fraction);
    Transform now = entity.world_transform();
    // Only a client's game may see this, since no other machine has to come to the same result.
    if (detail::IsClient(world_)) {
        role::ForEach<role::PoseSmoother>(detail::SystemsOf(world_),
                                          [&](const auto& smoother) { now = smoother.Smoothed(entity, now); });
    }
    if (!simulation_) return now;
    for (Entity above = entity; above != Entity(); above = above.parent()) {
        const physics::Slot slot = simulation_->NodeOf(above).solid;
        if (slot == physics::kNoSlot) continue;
        const Body& body = simulation_->bodies[slot];
        if (body.moved_tick != world_.tick() || body.teleported) return now;
        // Whatever moved it since the tick is kept: only the part of its last step that is yet to come is taken back.
        const vec3 pivot = above.position();
        const quat turn =
            Slerp(body.earlier.rotation, body.settled.rotation, fraction) * glm::conjugate(body.settled.rotation);
        now.position =
            pivot + turn * (now.position - pivot) + (body.earlier.position - body.settled.position) * (1 - fraction);
        now.rotation = glm::normalize(turn * now.rotation);
        break;
    }
    return now;
}

void Physics::Run(Stage stage) {
    if (!simulation_) return;
    // Nothing is left pending at either end of a frame, so a save or a host's query there changes no outcome.
    if (stage == Stage::Input || stage == Stage::BetweenFrames) Flush(*simulation_);
    if (stage == Stage::Physics) Step(*simulation_);
    if (stage == Stage::PhysicsEvents) Announce(*simulation_);
}

void Physics::DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const {
    physics::DrawOutlines(world_, kinds, drawing);
}

void Physics::Moved(Entity entity) {
    if (!simulation_) return;
    Simulation& simulation = *simulation_;
    simulation.ForEachBody(entity, [&](Body& body) {
        if (body.role == physics::Role::Kinematic) NotePlatformMoved(simulation, body);
        const bool moves_itself = body.role == physics::Role::Dynamic || body.role == physics::Role::Character;
        if (simulation.writing == Entity() || !moves_itself) {
            simulation.Queue(body);
        } else if (entity != simulation.writing) {
            simulation.carried.push_back(simulation.SlotOf(body));
        }
    });
}

void Physics::Deactivating(Entity entity) {
    if (!simulation_) return;
    simulation_->ForEachBody(entity, [&](Body& body) {
        Unlink(*simulation_, body);
        simulation_->Disturb(body);  // A handler may switch it on again before its OnDeactivate.
    });
    physics::ClosePairs(*simulation_, entity);
}

void Physics::BeforeSave() {
    if (simulation_) Flush(*simulation_);
}

Value Physics::Save(const StateScope& scope) {
    if (!scope.whole_world || (!simulation_ && !gravity_)) return {};
    Fields state;
    if (gravity_) state.emplace_back("gravity", *gravity_);
    if (simulation_) state.emplace_back("simulation", physics::Save(*simulation_));
    return state;
}

void Physics::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return;
    simulation_.reset();
    gravity_.reset();
    if (const Value* gravity = state.Find("gravity")) set_gravity(gravity->As<vec3>());
    if (const Value* saved = state.Find("simulation")) physics::Load(Simulation::Of(world_), *saved);
    physics::Adopt(world_);
}

void Physics::Snapshot(std::unique_ptr<SystemSnapshot>& into) {
    if (!into) into = std::make_unique<physics::PhysicsSnapshot>();
    auto& snapshot = static_cast<physics::PhysicsSnapshot&>(*into);
    snapshot.gravity = gravity_;
    if (!simulation_) return snapshot.simulation.reset();
    Commit(*simulation_, snapshot.simulation ? *snapshot.simulation : snapshot.simulation.emplace());
}

void Physics::Restore(const SystemSnapshot* from, const Restoration& /*restoration*/) {
    const auto& snapshot = static_cast<const physics::PhysicsSnapshot&>(*from);
    gravity_ = snapshot.gravity;
    if (snapshot.simulation) {
        Checkout(Simulation::Of(world_), *snapshot.simulation);
    } else if (simulation_) {
        Checkout(*simulation_, {.solver = simulation_->first_contacts});
        unused_simulation_ = std::move(simulation_);
    }
}

std::optional<std::uint64_t> Physics::Checksum() {
    if (!simulation_ && !gravity_) return std::nullopt;  // As in a build without physics.
    return physics::DigestOf(gravity_.has_value(), gravity(), simulation_ ? ChecksumOf(*simulation_) : 0);
}

}  // namespace tickwork
