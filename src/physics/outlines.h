#pragma once

#include "tickwork/base/drawing.h"
#include "tickwork/world/world.h"

namespace tickwork::physics {

/// Bodies, characters and triggers as wire shapes. It goes by their fields, so it needs no simulation.
void DrawOutlines(const World& world, const OverlayKinds& kinds, Drawing& drawing);

}  // namespace tickwork::physics
