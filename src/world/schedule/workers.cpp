#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "world/schedule/batched.h"

namespace tickwork::detail {
namespace {

class Arena final : public Workers {
public:
    explicit Arena(int threads) : arena_(std::min(threads, tbb::this_task_arena::max_concurrency())) {}

    void ForEach(std::uint32_t count, const std::function<void(std::uint32_t)>& work) override {
        arena_.execute([&] { tbb::parallel_for(std::uint32_t{0}, count, work); });
    }

private:
    tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Workers> MakeWorkers(int threads) { return std::make_unique<Arena>(threads); }

}  // namespace tickwork::detail
