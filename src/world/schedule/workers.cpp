#include "world/schedule/workers.h"

#include <algorithm>
#include <atomic>

#include <tbb/task_arena.h>

namespace tickwork::detail {
namespace {

/// oneTBB's workers belong to the process, so any number of worlds start no more threads than there are cores.
class ArenaJobSystem final : public JobSystem {
public:
    explicit ArenaJobSystem(int threads)
        : threads_(std::min(threads, tbb::this_task_arena::max_concurrency())), arena_(threads_) {}

    [[nodiscard]] int worker_count() const override { return threads_ - 1; }
    void Submit(std::function<void()> job) noexcept override { arena_.enqueue(std::move(job)); }

private:
    int threads_;
    tbb::task_arena arena_;
};

/// The indices of one ParallelFor, which threads claim in batches. A job that comes late finds none left, and so never
/// follows the reference to the work.
class SharedLoop {
public:
    SharedLoop(std::uint32_t count, std::uint32_t threads, const std::function<void(std::uint32_t)>& work)
        : work_(work), count_(count), batch_(std::max(count / threads / kBatchesPerThread, 1U)) {}

    void Help() {
        for (std::uint32_t first = next_.fetch_add(batch_); first < count_; first = next_.fetch_add(batch_)) {
            const std::uint32_t size = std::min(batch_, count_ - first);
            for (std::uint32_t i = first; i < first + size; ++i) work_(i);
            if (done_.fetch_add(size) + size == count_) done_.notify_one();
        }
    }

    void Wait() const {
        for (std::uint32_t done = done_; done < count_; done = done_) done_.wait(done);
    }

private:
    static constexpr std::uint32_t kBatchesPerThread = 32;  ///< So that threads finish within 3% of each other.

    const std::function<void(std::uint32_t)>& work_;
    const std::uint32_t count_;
    const std::uint32_t batch_;
    std::atomic<std::uint32_t> next_ = 0;
    std::atomic<std::uint32_t> done_ = 0;
};

}  // namespace

std::unique_ptr<JobSystem> MakeDefaultJobSystem(int threads) { return std::make_unique<ArenaJobSystem>(threads); }

void ParallelFor(JobSystem& jobs, std::uint32_t count, const std::function<void(std::uint32_t)>& work) {
    if (count == 0) return;
    const std::uint32_t helpers = std::min(static_cast<std::uint32_t>(std::max(jobs.worker_count(), 0)), count - 1);
    const auto loop = std::make_shared<SharedLoop>(count, helpers + 1, work);
    for (std::uint32_t i = 0; i < helpers; ++i) jobs.Submit([loop] { loop->Help(); });
    loop->Help();
    loop->Wait();
}

}  // namespace tickwork::detail
