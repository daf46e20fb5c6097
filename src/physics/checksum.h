#pragma once

#include "physics/simulation.h"

namespace tickwork::physics {

/// Of what Save gives. It hashes again only the bodies and joints that were marked since the last call.
Digest ChecksumOf(Simulation& simulation);

}  // namespace tickwork::physics
