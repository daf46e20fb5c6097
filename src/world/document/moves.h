#pragma once

// Most of what a frame changes is transforms, so a recording packs them apart. docs/formats.md has the bytes.

#include <cstdint>
#include <functional>

#include "tickwork/reflect/value.h"

namespace tickwork::detail {

class Packer;

/// A bit for each float of a Transform: the position, the rotation as x, y, z, w, and the scale.
using PoseMask = std::uint16_t;

/// The floats that are not the same bit for bit.
PoseMask DifferingFloats(const Transform& a, const Transform& b);

void PackMove(Packer& packer, std::int64_t id, PoseMask changed, const Transform& pose);

/// Applies the moves to the entities of a document, which `find` gives by id. Throws Error if they are
/// damaged.
void ApplyMoves(const Value::Bytes& moves, const std::function<Value&(std::int64_t id)>& find);

}  // namespace tickwork::detail
