#include "physics/job_queue.h"

#include <algorithm>
#include <cassert>
#include <span>

#include <Jolt/Physics/PhysicsUpdateContext.h>

#include "tickwork/base/float_mode.h"

namespace tickwork::physics {

void JobQueue::UseWorkers(tickwork::JobSystem* workers) {
    constexpr int kMostHelpers = JPH::PhysicsUpdateContext::cMaxConcurrency - 1;
    const int count = workers != nullptr ? workers->worker_count() : 0;
    const std::scoped_lock lock(mutex_);
    assert(queued_.empty() && running_ == 0);
    workers_ = workers;
    most_helpers_ = std::clamp(count, 0, kMostHelpers);
}

JPH::JobHandle JobQueue::CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                                   JPH::uint32 dependencies) {
    JobHandle handle(new Job(name, color, this, function, dependencies));
    if (dependencies == 0) QueueJob(handle.GetPtr());
    return handle;
}

void JobQueue::QueueJobs(Job** jobs, JPH::uint count) {
    std::unique_lock lock(mutex_);
    for (Job* job : std::span(jobs, count)) queued_.emplace_back(job)->AddRef();
    const int wanted = std::max(std::min(static_cast<int>(count), most_helpers_ - helpers_), 0);
    helpers_ += wanted;
    lock.unlock();
    changed_.notify_one();
    for (int i = 0; i < wanted; ++i) workers_->Submit([queue = shared_from_this()] { queue->Help(); });
}

void JobQueue::WaitForJobs(Barrier* /*barrier*/) {
    std::unique_lock lock(mutex_);
    for (RunQueued(lock); running_ > 0; RunQueued(lock)) changed_.wait(lock);
}

void JobQueue::Help() {
    const StandardFloatMode float_mode;  // A worker has a mode of its own.
    std::unique_lock lock(mutex_);
    RunQueued(lock);
    --helpers_;
    if (running_ == 0) changed_.notify_one();
}

void JobQueue::RunQueued(std::unique_lock<std::mutex>& lock) {
    while (!queued_.empty()) {
        Job* job = queued_.front();
        queued_.pop_front();
        ++running_;
        lock.unlock();
        job->Execute();
        job->Release();
        lock.lock();
        --running_;
    }
}

}  // namespace tickwork::physics
