#include "physics/constraints.h"

#include <algorithm>

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace tickwork::physics {
namespace {

template <class Settings>
Settings Pinned(const Frames& frames) {
    Settings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = frames.other.point;
    settings.mPoint2 = frames.own.point;
    return settings;
}

Frames FramesOf(const Joint& joint, Entity entity, const JPH::Body& body, const JPH::Body& other) {
    const JPH::Vec3 anchor = ToJolt(joint.anchor * entity.world_transform().scale);
    const JPH::Vec3 axis = ToJolt(joint.axis).Normalized();
    const JPH::Vec3 normal = axis.GetNormalizedPerpendicular();
    const JPH::Quat turn = ToJolt(joint.rest_rotation).Normalized();
    const JPH::Vec3 other_center = other.GetShape()->GetCenterOfMass();
    const vec3 other_scale = joint.fitted_to_world ? vec3(1) : joint.other.world_transform().scale;
    return {{ToJolt(joint.rest_position) + turn * anchor - other_center, turn * axis, turn * normal},
            {anchor - body.GetShape()->GetCenterOfMass(), axis, normal},
            ToJolt(joint.other_anchor * other_scale) - other_center};
}

}  // namespace

ConstraintSettings SettingsOf(const Joint& joint, Entity entity, const JPH::Body& body, const JPH::Body& other) {
    return {FramesOf(joint, entity, body, other),
            joint.kind,
            joint.min_limit,
            joint.max_limit,
            joint.motor_speed,
            joint.motor_force};
}

JPH::TwoBodyConstraint* MakeConstraint(const ConstraintSettings& joint, JPH::Body& body, JPH::Body& other) {
    const Frames& frames = joint.frames;
    const auto aligned = [&]<class Settings>(JPH::Vec3 Settings::* axis1, JPH::Vec3 Settings::* normal1,
                                             JPH::Vec3 Settings::* axis2, JPH::Vec3 Settings::* normal2) {
        auto settings = Pinned<Settings>(frames);
        settings.*axis1 = frames.other.axis;
        settings.*normal1 = frames.other.normal;
        settings.*axis2 = frames.own.axis;
        settings.*normal2 = frames.own.normal;
        return settings.Create(other, body);
    };
    using Fixed = JPH::FixedConstraintSettings;
    using Hinge = JPH::HingeConstraintSettings;
    using Slider = JPH::SliderConstraintSettings;
    switch (joint.kind) {
        case JointKind::Fixed:
            return aligned(&Fixed::mAxisX1, &Fixed::mAxisY1, &Fixed::mAxisX2, &Fixed::mAxisY2);
        case JointKind::Hinge:
            return aligned(&Hinge::mHingeAxis1, &Hinge::mNormalAxis1, &Hinge::mHingeAxis2, &Hinge::mNormalAxis2);
        case JointKind::Slider:
            return aligned(&Slider::mSliderAxis1, &Slider::mNormalAxis1, &Slider::mSliderAxis2, &Slider::mNormalAxis2);
        case JointKind::Point:
            return Pinned<JPH::PointConstraintSettings>(frames).Create(other, body);
        case JointKind::Distance:
            break;
    }
    auto settings = Pinned<JPH::DistanceConstraintSettings>(frames);
    settings.mPoint1 = frames.far_point;
    return settings.Create(other, body);
}

void Tune(JPH::TwoBodyConstraint& constraint, const ConstraintSettings& joint) {
    const JPH::EMotorState motor = joint.motor_force > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    if (joint.kind == JointKind::Hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(constraint);
        hinge.SetLimits(std::max(glm::radians(joint.min_limit), -JPH::JPH_PI),
                        std::min(glm::radians(joint.max_limit), JPH::JPH_PI));
        hinge.GetMotorSettings().SetTorqueLimit(joint.motor_force);
        hinge.SetTargetAngularVelocity(glm::radians(joint.motor_speed));
        hinge.SetMotorState(motor);
    } else if (joint.kind == JointKind::Slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(constraint);
        slider.SetLimits(joint.min_limit, joint.max_limit);
        slider.GetMotorSettings().SetForceLimit(joint.motor_force);
        slider.SetTargetVelocity(joint.motor_speed);
        slider.SetMotorState(motor);
    } else if (joint.kind == JointKind::Distance) {
        const bool rigid = joint.min_limit == -Joint::kNoLimit && joint.max_limit == Joint::kNoLimit;
        const float length = (joint.frames.other.point - joint.frames.far_point).Length();
        static_cast<JPH::DistanceConstraint&>(constraint)
            .SetDistance(rigid ? length : std::max(joint.min_limit, 0.0F), rigid ? length : joint.max_limit);
    }
}

Strain StrainOf(const JPH::TwoBodyConstraint& constraint) {
    const auto length = [](const JPH::Vector<2>& two, float third) {
        return JPH::Vec3(two[0], two[1], third).Length();
    };
    switch (constraint.GetSubType()) {
        case JPH::EConstraintSubType::Fixed: {
            const auto& fixed = static_cast<const JPH::FixedConstraint&>(constraint);
            return {fixed.GetTotalLambdaPosition().Length(), fixed.GetTotalLambdaRotation().Length()};
        }
        case JPH::EConstraintSubType::Hinge: {
            const auto& hinge = static_cast<const JPH::HingeConstraint&>(constraint);
            return {hinge.GetTotalLambdaPosition().Length(),
                    length(hinge.GetTotalLambdaRotation(), hinge.GetTotalLambdaRotationLimits()),
                    glm::degrees(hinge.GetCurrentAngle())};
        }
        case JPH::EConstraintSubType::Slider: {
            const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
            return {length(slider.GetTotalLambdaPosition(), slider.GetTotalLambdaPositionLimits()),
                    slider.GetTotalLambdaRotation().Length(), slider.GetCurrentPosition()};
        }
        case JPH::EConstraintSubType::Point:
            return {static_cast<const JPH::PointConstraint&>(constraint).GetTotalLambdaPosition().Length()};
        default:
            return {std::abs(static_cast<const JPH::DistanceConstraint&>(constraint).GetTotalLambdaPosition())};
    }
}

}  // namespace tickwork::physics
