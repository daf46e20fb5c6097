// The methods that only change fields, and so work before a component is active and are saved with it.

#include "tickwork/physics/components.h"

#include "physics/limits.h"
#include "tickwork/base/float_mode.h"

namespace tickwork {
namespace {

using physics::Checked;
using physics::kStrongest;

/// The moment of `load` about the body's pivot, which is the first point that was given for this tick.
vec3 MomentOf(detail::BodyState& state, vec3 load, vec3 point) {
    Checked(point, physics::kFarthest, "a point");
    if (state.force_at_pivot == vec3(0) && state.impulse_at_pivot == vec3(0)) state.pivot = point;
    return glm::cross(point - state.pivot, load);
}

}  // namespace

void RigidBody::AddForce(vec3 newtons) {
    const StandardFloatMode float_mode;
    force += Checked(newtons, kStrongest, "a force");
}

void RigidBody::AddForceAt(vec3 newtons, vec3 point) {
    const StandardFloatMode float_mode;
    torque += MomentOf(*this, Checked(newtons, kStrongest, "a force"), point);
    force_at_pivot += newtons;
}

void RigidBody::AddTorque(vec3 newton_metres) {
    const StandardFloatMode float_mode;
    torque += Checked(newton_metres, kStrongest, "a torque");
}

void RigidBody::AddImpulse(vec3 newton_seconds) {
    const StandardFloatMode float_mode;
    Checked(newton_seconds, kStrongest, "an impulse");
    if (motion == Motion::Dynamic) velocity += newton_seconds / mass;
}

void RigidBody::AddImpulseAt(vec3 newton_seconds, vec3 point) {
    const StandardFloatMode float_mode;
    angular_impulse += MomentOf(*this, Checked(newton_seconds, kStrongest, "an impulse"), point);
    impulse_at_pivot += newton_seconds;
    AddImpulse(newton_seconds);
}

void RigidBody::AddAngularImpulse(vec3 newton_metre_seconds) {
    const StandardFloatMode float_mode;
    angular_impulse += Checked(newton_metre_seconds, kStrongest, "an angular impulse");
}

void RigidBody::Sleep() {
    velocity = angular_velocity = vec3(0);
    awake = false;
}

void Character::Jump(float speed) { jump_speed = Checked(speed, 0, physics::kFastest, "a jump's speed"); }

void Joint::Attach(Entity to) {
    other = to;
    broken = false;
    fitted = false;
}

}  // namespace tickwork
