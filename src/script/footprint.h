#pragma once

#include <cstddef>

#include "script/shape.h"

namespace tickwork::script {

/// Tells when a world's scripts hold more than `script_memory_limit`.
///
/// Nothing is counted as it is allocated. Scripts cannot hold more than the process ever has, so their objects are
/// weighed only when its peak is past the limit, and again each time that has risen by an eighth of the limit.
class Footprint {
public:
    explicit Footprint(Vm& vm);

    /// Cheap, unless it has to weigh. Safe in the middle of a script.
    bool IsPastLimit();

private:
    Vm& vm_;
    std::size_t limit_;          ///< Bytes.
    std::size_t next_weighing_;  ///< At this peak of the process, in bytes.
};

}  // namespace tickwork::script
