#include "physics/footing.h"

#include <algorithm>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace tickwork::physics {
namespace {

using WalkerContact = JPH::CharacterVirtual::Contact;

/// The Y of a normal, below which a surface is a wall that nothing can rest on.
constexpr float kUpright = 0.05F;

JPH::Vec3 Level(JPH::Vec3Arg vector) { return {vector.GetX(), 0, vector.GetZ()}; }

/// Null if the body has gone or was rebuilt since the contact was made.
const JPH::Body* Touched(const Simulation& simulation, const JPH::BodyID& id) {
    return id.IsInvalid() ? nullptr : simulation.solver.system.GetBodyLockInterfaceNoLock().TryGetBody(id);
}

/// The top of the ledge whose edge is touched. Jolt rounds edges off, so the contact itself is lower.
vec3 TopOf(const JPH::Body& ledge, const WalkerContact& contact) {
    constexpr float kInset = 0.01F;  // Metres.
    constexpr float kRounding = 0.06F;
    const JPH::Vec3 inwards = -Level(contact.mContactNormal).NormalizedOr(JPH::Vec3::sZero());
    const JPH::RRayCast down(contact.mPosition + inwards * kInset + JPH::Vec3(0, kRounding, 0), {0, -kRounding, 0});
    JPH::RayCastResult hit;
    return FromJolt(ledge.GetTransformedShape().CastRay(down, hit) ? down.GetPointOnRay(hit.mFraction)
                                                                   : contact.mPosition);
}

}  // namespace

Footing::Footing(const Simulation& simulation, const JPH::CharacterVirtual& walker)
    : simulation_(simulation),
      feet_(FromJolt(walker.GetPosition())),
      point_(FromJolt(walker.GetGroundPosition())),
      carried_(FromJolt(walker.GetGroundVelocity()) * simulation.dt) {
    constexpr float kLevel = 0.999999F;                    // The Y of a normal.
    if (walker.GetGroundNormal().GetY() > kLevel) return;  // As most ground is, and the face is costly to find.
    const JPH::Body* ground = Touched(simulation, walker.GetGroundBodyID());
    if (ground == nullptr) return;
    const JPH::Vec3 face = ground->GetWorldSpaceSurfaceNormal(walker.GetGroundSubShapeID(), walker.GetGroundPosition());
    if (face.GetY() > kUpright && !walker.IsSlopeTooSteep(face)) normal_ = FromJolt(face);
}

std::optional<vec3> Footing::OverstepOf(const JPH::CharacterVirtual& walker, float step_height) const {
    constexpr float kRise = 1e-4F;      // Metres.
    constexpr float kSlack = 0.01F;     // Metres.
    constexpr float kParallel = 0.99F;  // A cosine.
    if (glm::dot(FromJolt(walker.GetPosition()) - feet_ - carried_, normal_) < kRise) return std::nullopt;
    // The plane is where the ground was a tick ago.
    const float highest = step_height + kSlack + (std::abs(glm::dot(carried_, normal_)) / normal_.y);
    for (const WalkerContact& contact : walker.GetActiveContacts()) {
        const JPH::Body* ledge = Touched(simulation_, contact.mBodyB);
        if (!contact.mHadCollision || ledge == nullptr || contact.mContactNormal.GetY() < kUpright) continue;
        const JPH::Vec3 face = ledge->GetWorldSpaceSurfaceNormal(contact.mSubShapeIDB, contact.mPosition);
        if (face.Dot(contact.mContactNormal) > kParallel && !walker.IsSlopeTooSteep(face)) continue;  // A ramp.
        if (glm::dot(TopOf(*ledge, contact) - point_, normal_) / normal_.y > highest)
            return FromJolt(Level(contact.mContactNormal).NormalizedOr(JPH::Vec3::sZero()));
    }
    return std::nullopt;
}

float WedgeDepth(const JPH::CharacterVirtual& walker) {
    constexpr float kSunk = 1e-4F;      // Metres.
    constexpr float kOverhead = -0.5F;  // The Y of a normal.
    float depth = 0;
    for (const WalkerContact& slope : walker.GetActiveContacts()) {
        if (!slope.mHadCollision) continue;
        const JPH::Vec3 normal = slope.mContactNormal;
        if (normal.GetY() < kOverhead) return 0;
        if (normal.GetY() < kUpright || slope.mMotionTypeB == JPH::EMotionType::Dynamic ||
            !walker.IsSlopeTooSteep(normal))
            continue;
        for (const WalkerContact& other : walker.GetActiveContacts()) {
            const JPH::Vec3 across = Level(other.mContactNormal);
            const float opposition = -across.Dot(normal);
            if (!other.mHadCollision || opposition < kUpright) continue;
            // The rise at which a shift sideways clears both.
            const float weight = opposition / across.LengthSq();
            const float sunk = -slope.mDistance - (weight * other.mDistance);
            const float widening = normal.GetY() + (weight * other.mContactNormal.GetY());
            if (sunk > kSunk && widening > kUpright) depth = std::max(depth, sunk / widening);
        }
    }
    return std::min(depth, walker.GetShape()->GetInnerRadius());
}

}  // namespace tickwork::physics
