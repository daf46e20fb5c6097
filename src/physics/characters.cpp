#include "physics/characters.h"

#include <algorithm>

#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/bodies.h"
#include "physics/footing.h"
#include "physics/joints.h"
#include "physics/jolt_bodies.h"
#include "physics/limits.h"
#include "physics/platforms.h"
#include "physics/waiting.h"

namespace tickwork::physics {
namespace {

/// Shows a character the bodies around it in order of slot.
///
/// Left to itself it walks the broad phase, keeps the first of two equal hits, as at the seam of two floor tiles, and
/// so depends on the history of a tree that no save holds. Its hook for other characters takes hits on bodies just as
/// well.
class Surroundings final : public JPH::CharacterVsCharacterCollision {
public:
    Surroundings(Simulation& simulation, const Body& body)
        : simulation_(simulation),
          body_(body),
          sieve_({Group::Static, Group::Moving}, simulation.layers.Blocking(LayerOf(body.jolt->GetObjectLayer()))) {}

    void CollideCharacter(const JPH::CharacterVirtual* walker, JPH::RMat44Arg transform,
                          const JPH::CollideShapeSettings& settings, JPH::RVec3Arg base,
                          JPH::CollideShapeCollector& collector) const override {
        const JPH::Shape* shape = walker->GetShape();
        JPH::AABox box = shape->GetWorldSpaceBounds(transform, JPH::Vec3::sOne());
        box.ExpandBy(JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
        ForEachIn(box, collector, [&](const JPH::TransformedShape& other) {
            other.CollideShape(shape, JPH::Vec3::sOne(), transform, settings, base, collector);
        });
    }

    void CastCharacter(const JPH::CharacterVirtual* walker, JPH::RMat44Arg transform, JPH::Vec3Arg path,
                       const JPH::ShapeCastSettings& settings, JPH::RVec3Arg base,
                       JPH::CastShapeCollector& collector) const override {
        const JPH::RShapeCast cast(walker->GetShape(), JPH::Vec3::sOne(), transform, path);
        JPH::AABox box = cast.mShapeWorldBounds;
        box.Translate(path * collector.GetEarlyOutFraction());  // Jolt looks on past the end by the padding.
        box.Encapsulate(cast.mShapeWorldBounds);
        // Less than the padding that it stands on, or each step would be cast against the floor.
        box.ExpandBy(JPH::Vec3::sReplicate(walker->GetCharacterPadding() / 4));
        ForEachIn(box, collector,
                  [&](const JPH::TransformedShape& other) { other.CastShape(cast, settings, base, collector); });
    }

private:
    template <class Collector, class Test>
    void ForEachIn(const JPH::AABox& box, const Collector& collector, Test test) const {
        // One wider search serves all the tests of a step.
        if (!searched_.Contains(box)) {
            searched_ = box;
            searched_.ExpandBy(JPH::Vec3(0.25F, 0.5F, 0.25F));
            simulation_.solver.FindNear(searched_, sieve_, simulation_.near);
        }
        for (const JPH::Body* other : simulation_.near) {
            if (collector.ShouldEarlyOut()) return;
            if (other != body_.jolt && other->GetWorldSpaceBounds().Overlaps(box) &&
                std::ranges::count(body_.exempt, other->GetID().GetIndex()) == 0)
                test(other->GetTransformedShape());
        }
    }

    Simulation& simulation_;
    const Body& body_;
    Sieve sieve_;
    mutable JPH::AABox searched_;  ///< What `near` holds the bodies of.
};

void Place(Simulation& simulation, JPH::CharacterVirtual& walker, JPH::RVec3Arg position) {
    const Sieve nothing({});
    walker.SetPosition(position);
    walker.RefreshContacts(nothing, nothing, {}, {}, simulation.solver.memory);
}

/// Puts the walker where its entity was moved to, less the way that its platform is about to carry it anyway.
void FollowEntity(Simulation& simulation, Body& body) {
    const vec3 inherited = std::exchange(body.rider.inherited, vec3(0));
    if (!std::exchange(body.driven, false)) return;
    if (inherited != vec3(0)) {
        Place(simulation, *body.walker, ToJolt(body.seen.pose.position - inherited));
        RememberPlatform(simulation, body);
        if (IsCarriedTwice(simulation, body)) return;
    }
    Place(simulation, *body.walker, ToJolt(body.seen.pose.position));
}

void Unwedge(Simulation& simulation, JPH::CharacterVirtual& walker) {
    if (WedgeDepth(walker) == 0) return;
    Place(simulation, walker, walker.GetPosition());  // Its contacts are those from before its last move.
    Place(simulation, walker, walker.GetPosition() + JPH::Vec3(0, WedgeDepth(walker), 0));
}

/// What the walker is to do in a tick.
struct Move {
    vec3 velocity{0};
    vec3 gravity{0};
    float step_up = 0;    ///< Metres.
    float step_down = 0;  ///< Metres.
};

void Advance(Simulation& simulation, JPH::CharacterVirtual& walker, const Move& move) {
    const Sieve nothing({});
    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mWalkStairsStepUp = JPH::Vec3(0, move.step_up, 0);
    settings.mStickToFloorStepDown = JPH::Vec3(0, -move.step_down, 0);
    walker.SetLinearVelocity(ToJolt(move.velocity));
    walker.ExtendedUpdate(simulation.dt, ToJolt(move.gravity), settings, nothing, nothing, {}, {},
                          simulation.solver.memory);
}

/// Advances along the ground. A move that ends on too high a ledge is made again without stepping up, and then
/// without the part of `own` velocity that leads onto the ledge.
void Walk(Simulation& simulation, JPH::CharacterVirtual& walker, Move move, vec3 own) {
    const JPH::RVec3 from = walker.GetPosition();
    const Footing footing(simulation, walker);
    const float step_height = move.step_up;
    Advance(simulation, walker, move);
    for (const bool slides : {false, true}) {
        const std::optional<vec3> away = footing.OverstepOf(walker, step_height);
        if (!away) return;
        move.step_up = 0;
        if (slides) move.velocity -= *away * std::min(glm::dot(own, *away), 0.0F);
        Place(simulation, walker, from);
        Advance(simulation, walker, move);
    }
}

/// Works out what the ground, gravity and a jump add to the character's own velocity. Returns whether it stands.
bool UpdateDrift(Character& character, JPH::CharacterVirtual& walker, vec3 gravity, float dt) {
    constexpr float kLeavingSpeed = 0.1F;
    constexpr float kTerminalSpeed = 200;
    walker.UpdateGroundVelocity();
    const vec3 ground = FromJolt(walker.GetGroundVelocity());
    const bool on_ground = walker.GetGroundState() == JPH::CharacterVirtual::EGroundState::OnGround;
    // `on_ground` of the last tick keeps it on a lift that slows down.
    const bool stands = on_ground && (character.on_ground || character.drift.y - ground.y < kLeavingSpeed);
    if (stands) {
        character.drift = ground;  // And no gravity, which would make it creep down a slope.
    } else if (character.gravity_scale == 0) {
        character.drift = vec3(0);
    } else {
        character.drift = glm::clamp(character.drift + gravity * dt, -kTerminalSpeed, kTerminalSpeed);
    }
    if (character.jump_speed > 0) character.drift.y = (stands ? ground.y : 0) + character.jump_speed;
    return stands;
}

void NoteOutcome(Simulation& simulation, Character& character, const JPH::CharacterVirtual& walker, bool rising) {
    constexpr float kOverhead = -0.5F;
    for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
        if (contact.mHadCollision && contact.mContactNormal.GetY() < kOverhead)
            character.drift.y = std::min(character.drift.y, 0.0F);
        // What it presses on would be woken again as soon as it slept.
        if (contact.mHadCollision && !contact.mBodyB.IsInvalid()) KeepAwake(simulation.BodyOf(contact.mBodyB));
    }
    character.on_ground = !rising && walker.GetGroundState() == JPH::CharacterVirtual::EGroundState::OnGround;
    const bool supported = !rising && walker.IsSupported() && !walker.GetGroundBodyID().IsInvalid();
    character.ground_normal = supported ? FromJolt(walker.GetGroundNormal()) : vec3(0, 1, 0);
    character.ground = supported ? simulation.BodyOf(walker.GetGroundBodyID()).entity : Entity();
}

/// Marks a Character only if its step has changed it, since most stand still.
class CharacterEdit {
public:
    explicit CharacterEdit(Self self) : self_(self), fields_(const_cast<Character&>(Peek<Character>(self))) {}
    CharacterEdit(const CharacterEdit&) = delete;
    CharacterEdit& operator=(const CharacterEdit&) = delete;
    ~CharacterEdit() {
        if (OutcomeOf(fields_) != before_) detail::MarkWritten(self_);
    }

    [[nodiscard]] Character& fields() const { return fields_; }

private:
    using Outcome = std::array<char, (3 * sizeof(vec3)) + sizeof(float) + sizeof(bool) + sizeof(Entity)>;

    static Outcome OutcomeOf(const Character& fields) {
        return PackedBytes(fields.drift, fields.velocity, fields.ground_normal, fields.jump_speed, fields.on_ground,
                           fields.ground);
    }

    Self self_;
    Character& fields_;
    Outcome before_ = OutcomeOf(fields_);
};

}  // namespace

Shaped CapsuleOf(const Character& character) {
    return {.shape = ColliderShape::Capsule,
            .radius = character.radius,
            .height = character.height,
            .offset = {0, character.height / 2, 0}};
}

void MakeWalker(Simulation& simulation, Body& body) {
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(simulation.SlotOf(body));
    settings.mShape = body.jolt->GetShape();
    // Only the lower cap can stand on something.
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -settings.mShape->GetInnerRadius());
    body.walker = new JPH::CharacterVirtual(&settings, ToJolt(body.seen.pose.position), JPH::Quat::sIdentity(),
                                            &simulation.solver.system);
}

void TuneWalker(Body& body) {
    const BodyTuning& character = body.tuning;
    body.walker->SetMass(character.mass);
    body.walker->SetMaxStrength(character.strength);
    body.walker->SetMaxSlopeAngle(glm::radians(character.max_slope));
}

void StepCharacter(Simulation& simulation, Body& body) {
    simulation.Mark(body);
    const Self self = SelfOf(body.owner);
    const CharacterEdit edit(self);
    Character& character = edit.fields();
    const bool flies = character.gravity_scale == 0;
    const vec3 wanted = Checked(character.wanted_velocity, kFastest, "wanted_velocity") * vec3(1, flies ? 1 : 0, 1);
    const float step_height = Checked(character.step_height, 0, kLargest, "step_height");
    const vec3 gravity = Checked(FromJolt(simulation.solver.system.GetGravity()) * character.gravity_scale, kStrongest,
                                 "gravity times gravity_scale");

    if (WaitsForGround(simulation, body)) {
        character.velocity = body.rider.inherited = vec3(0);
        return;
    }

    JPH::CharacterVirtual& walker = *body.walker;
    Surroundings surroundings(simulation, body);
    walker.SetCharacterVsCharacterCollision(&surroundings);
    const bool was_carried = body.rider.inherited != vec3(0);
    FollowEntity(simulation, body);
    const JPH::RVec3 from = walker.GetPosition();
    Unwedge(simulation, walker);

    const bool stands = UpdateDrift(character, walker, gravity, simulation.dt);
    const JPH::BodyID ground = walker.GetGroundBodyID();
    const bool jumps = std::exchange(character.jump_speed, 0.0F) > 0;
    const Move move{character.drift + wanted, gravity, step_height, flies || jumps ? 0 : std::max(step_height, 0.1F)};
    if (stands && !jumps && !flies) {
        Walk(simulation, walker, move, wanted);
    } else {
        Advance(simulation, walker, move);
    }
    walker.SetCharacterVsCharacterCollision(nullptr);

    const JPH::RVec3 to = walker.GetPosition();
    const bool rising = jumps || (!character.on_ground && character.drift.y > walker.GetGroundVelocity().GetY() + 0.1F);
    NoteOutcome(simulation, character, walker, rising);
    RememberPlatform(simulation, body);
    if (stands && !character.on_ground && !ground.IsInvalid())
        character.drift += StrideCorrection(simulation, simulation.BodyOf(ground), FromJolt(from));
    character.velocity = FromJolt((to - from) / simulation.dt);
    if (to == from && !was_carried) return;
    simulation.solver.bodies().SetPosition(body.jolt->GetID(), to, JPH::EActivation::DontActivate);
    WakeJoined(simulation, body);
    WritePose(simulation, body, self, {FromJolt(to), body.seen.pose.rotation});
    LeaveCarried(simulation);
    simulation.Disturb(body);
    if (simulation.moves_are_heard) simulation.moves.push_back({OrderOf(body.entity), body.entity});
}

bool IsBump(const JPH::CharacterVirtual::Contact& contact) {
    constexpr float kGap = 0.01F;
    return contact.mHadCollision || contact.mDistance < kGap;
}

}  // namespace tickwork::physics
