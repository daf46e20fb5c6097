#pragma once

// Work that a world spreads over threads.

#include <cstdint>
#include <functional>
#include <memory>

#include "tickwork/world/jobs.h"

namespace tickwork::detail {

/// For a world whose host has given it none. `threads` counts the caller's, and is capped by the processor's.
std::unique_ptr<JobSystem> MakeDefaultJobSystem(int threads);

/// Calls `work`, which must not throw, for each index below `count`, and returns when all are done.
void ParallelFor(JobSystem& jobs, std::uint32_t count, const std::function<void(std::uint32_t)>& work);

}  // namespace tickwork::detail
