#pragma once

#include <functional>

namespace tickwork {

/// The interface through which a world borrows the host's worker threads. Put one in WorldOptions::jobs, and the world
/// starts no thread of its own. Any number of worlds may share one.
///
/// A job is only an offer of help. The thread that called RunFrame does all the work that no job has begun, so a frame
/// never waits for a worker that is busy with something else, and no job system changes a result.
class JobSystem {
public:
    virtual ~JobSystem() = default;

    /// Returns how many jobs can usefully run at once beside the thread that calls RunFrame. With 0, the world submits
    /// none. The answer may change from one call to the next.
    [[nodiscard]] virtual int worker_count() const = 0;

    /// Takes a job to run at most once, on any thread. It may run before Submit returns, or after its world has been
    /// destroyed, or never. A job throws nothing, and one that comes too late returns at once.
    ///
    /// Submit is called from several threads at a time, and also from inside jobs, so it must not wait for a job.
    virtual void Submit(std::function<void()> job) noexcept = 0;
};

}  // namespace tickwork
