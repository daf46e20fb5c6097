// Jolt accelerates bodies before it finds their contacts, and so must take that speed out of a bounce again. Up to
// version 5.5 it takes out the wrong amount: with the wrong sign when the second body is static, for kinematic and
// sleeping bodies that never got it, and none for forces.

#include "physics/bounce.h"

#include <algorithm>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace tickwork::physics {
namespace {

constexpr bool kJoltMisjudgesBounces = JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR <= 5;

/// The second body's acceleration relative to the first, as Jolt reckons it.
JPH::Vec3 AssumedAcceleration(const JPH::Body& first, const JPH::Body& second, JPH::Vec3Arg gravity) {
    const auto factor = [](const JPH::Body& body) {
        return body.IsStatic() ? 0 : body.GetMotionProperties()->GetGravityFactor();
    };
    return gravity * (second.IsStatic() ? factor(first) : factor(second) - factor(first));
}

JPH::Vec3 AccelerationOf(const JPH::Body& body, JPH::Vec3Arg gravity) {
    // Another thread may be waking it, so only its velocity tells whether it began the tick asleep.
    if (!body.IsDynamic() || body.GetLinearVelocity() == JPH::Vec3::sZero()) return JPH::Vec3::sZero();
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    return gravity * motion.GetGravityFactor() + body.GetAccumulatedForce() * motion.GetInverseMass();
}

/// Whether the sweep of a continuous body found the contact ahead of it. Jolt takes nothing out of such a bounce.
bool IsAhead(const JPH::Body& body, JPH::RVec3Arg base, const JPH::ContactPoints& points) {
    constexpr float kInset = 0.001F;  // Metres.
    if (!body.IsDynamic() || body.GetMotionProperties()->GetMotionQuality() != JPH::EMotionQuality::LinearCast)
        return false;
    const JPH::RVec3 point = base + points[0];
    const JPH::Vec3 inwards = JPH::Vec3(body.GetCenterOfMassPosition() - point).NormalizedOr(JPH::Vec3::sZero());
    JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> inside;
    body.GetTransformedShape().CollidePoint(point + inwards * kInset, inside);
    return !inside.HadHit();
}

}  // namespace

void CorrectBounce(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                   JPH::Vec3Arg gravity, float dt, JPH::ContactSettings& settings) {
    if (!kJoltMisjudgesBounces || settings.mCombinedRestitution == 0) return;
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const float assumed = AssumedAcceleration(first, second, gravity).Dot(normal) * dt;
    const float actual = (AccelerationOf(second, gravity) - AccelerationOf(first, gravity)).Dot(normal) * dt;
    if (assumed == actual || IsAhead(first, manifold.mBaseOffset, manifold.mRelativeContactPointsOn1) ||
        IsAhead(second, manifold.mBaseOffset, manifold.mRelativeContactPointsOn2))
        return;

    float closing = 0;  // Of the point that closes fastest.
    for (const JPH::Vec3 offset : manifold.mRelativeContactPointsOn1) {
        const JPH::RVec3 point = manifold.mBaseOffset + offset;
        closing = std::max(closing, (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(normal));
    }
    if (closing + assumed > 0) settings.mCombinedRestitution *= std::max(closing + actual, 0.0F) / (closing + assumed);
}

}  // namespace tickwork::physics
