#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

#include <Jolt/Core/JobSystem.h>

#include "tickwork/world/jobs.h"

namespace tickwork::physics {

/// Runs Jolt's jobs on the thread that steps, and on whichever of a JobSystem's workers come to help. Each helper owns
/// a share of the queue, since it may come after the world has gone.
class JobQueue final : public JPH::JobSystem, public std::enable_shared_from_this<JobQueue> {
public:
    /// Between steps. With null, the next steps ask for no help.
    void UseWorkers(tickwork::JobSystem* workers);

    [[nodiscard]] int GetMaxConcurrency() const override { return most_helpers_ + 1; }
    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                        JPH::uint32 dependencies) override;
    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier* /*barrier*/) override {}
    void WaitForJobs(Barrier* barrier) override;

private:
    /// The queue serves one step at a time, and only a running job can release another. So the step is over when none
    /// is queued or running, and no list of its jobs is needed.
    struct WholeQueue final : Barrier {
        void AddJob(const JobHandle& /*job*/) override {}
        void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
        void OnJobFinished(Job* /*job*/) override {}
    };

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    void FreeJob(Job* job) override { delete job; }

    void Help();
    void RunQueued(std::unique_lock<std::mutex>& lock);

    tickwork::JobSystem* workers_ = nullptr;
    int most_helpers_ = 0;
    WholeQueue barrier_;

    std::mutex mutex_;  ///< It guards the rest.
    std::condition_variable changed_;
    std::deque<Job*> queued_;  ///< Each holds a reference.
    int running_ = 0;
    int helpers_ = 0;  ///< Submitted and not yet finished.
};

}  // namespace tickwork::physics
