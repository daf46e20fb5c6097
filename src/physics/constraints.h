#pragma once

// The Jolt half of a Joint.

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "physics/jolt.h"
#include "tickwork/physics/components.h"

namespace tickwork::physics {

/// One end of a joint, relative to its body's centre of mass.
struct Frame {
    JPH::Vec3 point;
    JPH::Vec3 axis;
    JPH::Vec3 normal;
};

// To Jolt the other end is body 1, so that angles and travel are this entity's.
struct Frames {
    Frame other;
    Frame own;
    JPH::Vec3 far_point;  ///< Of a distance joint, on the other.
};

/// All that a constraint is made from, besides its bodies.
struct ConstraintSettings {
    Frames frames{};
    JointKind kind = JointKind::Fixed;
    float min_limit = 0;
    float max_limit = 0;
    float motor_speed = 0;
    float motor_force = 0;
};

/// The impulses with which a joint held in the last step, and where it stands.
struct Strain {
    float linear = 0;
    float angular = 0;
    float position = 0;
};

ConstraintSettings SettingsOf(const Joint& joint, Entity entity, const JPH::Body& body, const JPH::Body& other);
JPH::TwoBodyConstraint* MakeConstraint(const ConstraintSettings& joint, JPH::Body& body, JPH::Body& other);
/// Applies the limits and the motor.
void Tune(JPH::TwoBodyConstraint& constraint, const ConstraintSettings& joint);
Strain StrainOf(const JPH::TwoBodyConstraint& constraint);

}  // namespace tickwork::physics
