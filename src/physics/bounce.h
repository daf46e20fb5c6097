#pragma once

#include <Jolt/Physics/Collision/ContactListener.h>

namespace tickwork::physics {

/// Scales a contact's restitution so that the bounce returns none of the speed that this tick's gravity and forces
/// have just added. Runs on the solver's threads, with the bodies in the order in which Jolt reports them.
void CorrectBounce(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                   JPH::Vec3Arg gravity, float dt, JPH::ContactSettings& settings);

}  // namespace tickwork::physics
