#pragma once

// Types that run a frame callback as one loop over their pool, before the ordered pass.

#include "world/runtime.h"

namespace tickwork::detail {

/// The world's threads. The type is hidden so that only one file includes oneTBB.
class Workers {
public:
    virtual ~Workers() = default;
    virtual void ForEach(std::uint32_t count, const std::function<void(std::uint32_t)>& work) = 0;
};

std::unique_ptr<Workers> MakeWorkers(int threads);

void ListBatchedTypes(Runtime& runtime);
void RunBatched(Runtime& runtime, Callback callback, Arguments arguments);

}  // namespace tickwork::detail
