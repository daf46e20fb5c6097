#pragma once

// Most of what a frame changes is transforms, so they are packed apart from the rest of a delta. Each is its id, as a
// signed varint that counts from the one before; 16 bits that say which of the transform's ten floats follow; and
// those.

#include <cstdint>
#include <functional>

#include "tickwork/reflect/value.h"

namespace tickwork::detail {

/// A bit for each float of a Transform: the position, the rotation as x, y, z, w, and the scale.
using PoseMask = std::uint16_t;

/// The floats that are not the same bit for bit.
PoseMask DifferingFloats(const Transform& a, const Transform& b);

class MoveWriter {
public:
    /// With room for that many.
    explicit MoveWriter(std::size_t count);

    void Add(std::int64_t id, PoseMask changed, const Transform& pose);
    Value::Bytes Finish();

private:
    Value::Bytes bytes_;
    std::size_t size_ = 0;
    std::int64_t last_id_ = 0;
};

/// Applies the moves to the entities of a document, which `find` gives by id. Throws Error if they are
/// damaged.
void ApplyMoves(const Value::Bytes& moves, const std::function<Value&(std::int64_t id)>& find);

}  // namespace tickwork::detail
