#pragma once

// Recast sees only the faces of a body, and so finds room to stand inside a tall one.

#include <utility>

#include <Recast.h>

#include "nav/bake.h"

namespace tickwork::nav {

/// The lowest and the highest corner of the box round it.
std::pair<vec3, vec3> BoundsOf(const Solid& solid);

/// Unmarks the ground inside a solid, for a walker `height` metres tall.
void ClearInside(const Solid& solid, float height, rcHeightfield& field);

}  // namespace tickwork::nav
