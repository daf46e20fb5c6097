#include <atomic>
#include <cfenv>
#include <condition_variable>
#include <deque>
#include <latch>
#include <mutex>
#include <thread>

#include "hosting/manual.h"
#include "hosting/yard.h"
#include "tickwork/base/float_mode.h"

namespace tickwork::test {
namespace {

/// Stands for an engine's own.
class ThreadPool {
public:
    explicit ThreadPool(int threads) {
        for (int i = 0; i < threads; ++i) {
            threads_.emplace_back([this](const std::stop_token& stop) {
                std::fesetround(FE_UPWARD);  // An engine's threads may be in any mode.
                while (const std::function<void()> job = Next(stop)) job();
            });
        }
    }

    [[nodiscard]] int size() const { return static_cast<int>(threads_.size()); }

    void Post(std::function<void()> job) {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
        ++posted;
        waiting_.notify_one();
    }

    std::atomic<int> posted = 0;

private:
    std::function<void()> Next(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        if (!waiting_.wait(lock, stop, [this] { return !jobs_.empty(); })) return {};
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        return job;
    }

    std::mutex mutex_;
    std::condition_variable_any waiting_;
    std::deque<std::function<void()>> jobs_;
    std::vector<std::jthread> threads_;
};

class EngineJobs final : public tickwork::JobSystem {
public:
    explicit EngineJobs(ThreadPool& pool) : pool_(pool) {}

    [[nodiscard]] int worker_count() const override { return pool_.size(); }
    void Submit(std::function<void()> job) noexcept override { pool_.Post(std::move(job)); }

private:
    ThreadPool& pool_;
};

/// Has no threads. It runs each job inside Submit, or keeps it.
struct OddJobs final : JobSystem {
    [[nodiscard]] int worker_count() const override { return workers; }
    void Submit(std::function<void()> job) noexcept override {
        ++submitted;
        runs_at_once ? job() : kept.push_back(std::move(job));
    }

    int workers = 3;
    bool runs_at_once = false;
    int submitted = 0;
    std::vector<std::function<void()>> kept;
};

std::ptrdiff_t ThreadsOfProcess() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

class Jobs : public YardTest {
protected:
    static std::uint64_t Play(World& world) {
        SpawnPile(world, "crate", 300);
        for (int i = 0; i < 3000; ++i) world.Spawn("whirl");
        return RunFrames(world, 20);
    }
    std::uint64_t PlayWith(WorldOptions options) {
        World world(project, std::move(options));
        return Play(world);
    }

    const Project project = LoadYard();
};

TEST_F(Jobs, AHostsPoolGivesTheSameResultAndNoThreadIsStarted) {
    ThreadPool pool(3);
    const std::ptrdiff_t threads = ThreadsOfProcess();

    EngineJobs jobs(pool);
    tickwork::World world(project, {.jobs = &jobs});

    EXPECT_EQ(Play(world), PlayWith({}));
    EXPECT_GT(pool.posted, 0);
    EXPECT_EQ(PlayWith({.threads = 4, .jobs = &jobs}), StateHash(world));
    EXPECT_EQ(ThreadsOfProcess(), threads);
    EXPECT_TRUE(HoldsTheExampleOf("Your own job system"));
}

TEST_F(Jobs, AJobMayRunAtOnceOrAfterItsWorldHasGone) {
    const std::uint64_t expected = PlayWith({.threads = 2});
    for (const int workers : {-1, 0, 1, 3, 1000}) {
        for (const bool runs_at_once : {false, true}) {
            OddJobs jobs;
            jobs.workers = workers;
            jobs.runs_at_once = runs_at_once;
            EXPECT_EQ(PlayWith({.jobs = &jobs}), expected) << workers << " workers, at once: " << runs_at_once;
            EXPECT_EQ(jobs.submitted > 0, workers > 0);
            for (const std::function<void()>& job : jobs.kept) job();
        }
    }
}

TEST_F(Jobs, BothPhysicsAndParallelComponentsUseIt) {
    for (const auto& [prefab, count] : {std::pair("crate", 100), std::pair("whirl", 3000)}) {
        OddJobs jobs;
        World world(project, {.jobs = &jobs});
        RunFrames(world, 2);
        EXPECT_EQ(jobs.submitted, 0);
        SpawnPile(world, prefab, count);
        RunFrames(*world.Clone(), 2);
        EXPECT_GT(jobs.submitted, 0) << prefab;
    }
}

TEST_F(Jobs, WorldsCanRunInsideThePoolThatTheyShare) {
    const std::uint64_t expected = PlayWith({});
    std::atomic<int> alike = 0;
    std::latch finished(4);
    ThreadPool pool(2);
    EngineJobs jobs(pool);
    for (int i = 0; i < 4; ++i) {
        pool.Post([&] {
            const StandardFloatMode float_mode;  // For the positions of the pile.
            alike += PlayWith({.jobs = &jobs}) == expected ? 1 : 0;
            finished.count_down();
        });
    }
    finished.wait();
    EXPECT_EQ(alike, 4);
}

}  // namespace
}  // namespace tickwork::test
