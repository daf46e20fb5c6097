#pragma once

// What a field's range cannot say.

#include "tickwork/physics/physics.h"

namespace tickwork::physics {

void CheckRigidBody(const RigidBody& body, Checker& checker);
void CheckCharacter(const Character& character, Checker& checker);
void CheckTrigger(const Trigger& trigger, Checker& checker);
void CheckJoint(const Joint& joint, Checker& checker);

/// Gives each project that is loaded with `types` its Layers and ModelShapes.
void AddProjectTables(Registry& types);

}  // namespace tickwork::physics
