#include "physics/checks.h"

#include "physics/layers.h"
#include "physics/limits.h"
#include "physics/shapes.h"
#include "world/modules.h"

namespace tickwork::physics {
namespace {

void CheckCapsule(float radius, float height) {
    if (height < 2 * radius)
        Fail("a height of {} includes the caps, so it must be at least twice the radius of {}", height, radius);
}

/// `no_mesh` says what cannot be a mesh, if this cannot. A `label` marks one of the `parts`.
template <class Part>
void CheckPart(const Part& part, Checker& checker, std::string_view no_mesh, std::string_view label) {
    const auto check = [&](std::string_view field, auto test) {
        try {
            test();
        } catch (const Error& error) {
            checker.Reject(label.empty() ? field : "parts", fmt::format("{}{}", label, error.what()));
        }
    };
    const Project& project = checker.project();
    if (part.shape == ColliderShape::Capsule) check("height", [&] { CheckCapsule(part.radius, part.height); });
    if (part.shape == ColliderShape::Mesh && !no_mesh.empty()) {
        check("shape",
              [&] { Fail("{} cannot be a triangle mesh, which has no inside; use convex, or parts", no_mesh); });
    } else if (UsesModel(part.shape)) {
        check(part.model.empty() ? "shape" : "model",
              [&] { project.Settings<ModelShapes>().Get(project, part.shape, part.model); });
    } else if (!part.model.empty()) {
        check("model", [] { Fail("a model is used only with `shape: convex` or `shape: mesh`"); });
    }
}

void CheckShape(const Shaped& shaped, Checker& checker, std::string_view no_mesh) {
    if (shaped.parts.empty()) CheckPart(shaped, checker, no_mesh, "");
    for (std::size_t i = 0; i < shaped.parts.size(); ++i)
        CheckPart(shaped.parts[i], checker, no_mesh, fmt::format("part {}: ", i + 1));
}

void CheckLayer(const std::string& layer, Checker& checker) {
    Passes(checker, "layer", [&] { return checker.project().Settings<Layers>().IndexOf(layer); });
}

}  // namespace

void CheckRigidBody(const RigidBody& body, Checker& checker) {
    if (checker.Sibling<RigidBody>() != &body)
        checker.Reject("", "an entity can have only one RigidBody; for several shapes, give it `parts`");
    if (checker.Sibling<Character>() != nullptr)
        checker.Reject("", "an entity cannot have both a RigidBody and a Character");
    CheckShape(body, checker, body.motion == Motion::Dynamic ? "a dynamic body" : "");
    CheckLayer(body.layer, checker);
}

void CheckCharacter(const Character& character, Checker& checker) {
    if (checker.Sibling<Character>() != &character) checker.Reject("", "an entity can have only one Character");
    if (checker.Sibling<RigidBody>() != nullptr)
        checker.Reject("", "an entity cannot have both a RigidBody and a Character");
    Passes(checker, "height", [&] { CheckCapsule(character.radius, character.height); });
    CheckLayer(character.layer, checker);
}

void CheckTrigger(const Trigger& trigger, Checker& checker) {
    CheckShape(trigger, checker, "a trigger");
    Passes(checker, "layers", [&] { return checker.project().Settings<Layers>().MaskOf(trigger.layers); });
}

void CheckJoint(const Joint& joint, Checker& checker) {
    if (checker.Sibling<RigidBody>() == nullptr) checker.Reject("", "a Joint needs a RigidBody on the same entity");
    if (glm::length(joint.axis) < kSmallest) checker.Reject("axis", "an axis needs a length");
    if (joint.kind == JointKind::Hinge || joint.kind == JointKind::Slider) {
        constexpr const char* kReason = "limits count from where the joint is fitted, so this must be";
        if (joint.min_limit > 0) checker.Reject("min_limit", fmt::format("{} 0 or less", kReason));
        if (joint.max_limit < 0) checker.Reject("max_limit", fmt::format("{} 0 or more", kReason));
        for (const auto& [field, limit] :
             {std::pair("min_limit", -joint.min_limit), std::pair("max_limit", joint.max_limit)}) {
            if (joint.kind == JointKind::Hinge && limit > 180 && limit != Joint::kNoLimit)
                checker.Reject(field, "a hinge's limits are within 180 degrees of where it is fitted");
        }
        return;
    }
    if (joint.motor_force > 0) checker.Reject("motor_force", "only a hinge or a slider has a motor");
    if (joint.kind == JointKind::Distance) {
        if (joint.max_limit < std::max(joint.min_limit, 0.0F))
            checker.Reject("max_limit", "this must be 0 or more, and no less than min_limit");
    } else if (joint.min_limit != -Joint::kNoLimit || joint.max_limit != Joint::kNoLimit) {
        checker.Reject("kind", "a fixed or point joint has no limits");
    }
}

void AddProjectTables(Registry& types) {
    types.AddLoadStep([](const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
        const auto& settings = Project(project).Settings<PhysicsSettings>();
        project->attachments[detail::KeyOf<Layers>()] = std::make_shared<Layers>(settings, project->files, diagnostics);
        project->attachments[detail::KeyOf<ModelShapes>()] = std::make_shared<ModelShapes>();
    });
}

}  // namespace tickwork::physics
