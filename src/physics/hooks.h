#pragma once

#include "tickwork/world/component.h"

namespace tickwork::physics {

// Somebody has been given the component's object, and so may change its fields.
void NoteBodyReached(Self self);
void NoteJointReached(Self self);

}  // namespace tickwork::physics
