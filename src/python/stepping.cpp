#include "python/stepping.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <exception>
#include <thread>
#include <unordered_map>

#include "base/fail.h"
#include "python/errors.h"

namespace tickwork::python {
namespace {

using Clock = std::chrono::steady_clock;

/// How long Ctrl-C and printed lines wait at most, but for the end of a frame.
constexpr auto kSlice = std::chrono::milliseconds(100);

/// One world's part of a call.
struct Run {
    Run(SharedWorld& shared, std::int64_t frames) : lease(shared), frames_left(frames) {}

    [[nodiscard]] bool IsOver() const {
        return frames_left == 0 || failure || lease.world().HasQuit() || lease.HasErrors();
    }

    /// Returns false if the deadline came first.
    bool Advance(double fps, Clock::time_point deadline) {
        try {
            for (World& world = lease.world(); !IsOver(); --frames_left) {
                if (Clock::now() > deadline) return false;
                world.RunFrame(FrameLength(world.frame(), fps));
            }
        } catch (...) {
            failure = std::current_exception();
        }
        return true;
    }

    Lease lease;
    std::int64_t frames_left;
    std::exception_ptr failure;
};

/// The threads last for one slice. A pool would save some microseconds, and be missing in a child of `os.fork`.
void RunSlice(std::deque<Run>& runs, double fps, std::size_t threads) {
    const Clock::time_point deadline = Clock::now() + kSlice;
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < runs.size() && runs[i].Advance(fps, deadline);) i = next++;
    };
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(threads, runs.size())) helpers.emplace_back(work);
    work();
}

void RequireDistinct(const std::vector<WorldPointer>& worlds) {
    std::unordered_map<const SharedWorld*, std::size_t> positions;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        const auto [earlier, is_new] = positions.emplace(worlds[i].get(), i);
        if (!is_new) Fail("worlds[{}] and worlds[{}] are the same world", earlier->second, i);
    }
}

void ThrowWhatWentWrong(std::deque<Run>& runs) {
    for (const Run& run : runs) {
        if (run.failure) std::rethrow_exception(run.failure);
    }
    std::vector<Diagnostic> errors;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        for (Diagnostic& error : runs[i].lease.TakeErrors()) {
            if (runs.size() > 1) error.notes.push_back(fmt::format("in worlds[{}]", i));
            errors.push_back(std::move(error));
        }
    }
    if (!errors.empty()) throw CallbackError(std::move(errors));
}

}  // namespace

void StepWorlds(const std::vector<WorldPointer>& worlds, std::int64_t frames, double fps, std::int64_t threads) {
    if (frames < 0) Fail("frames must be 0 or more, not {}", frames);
    if (threads < 1) Fail("threads must be 1 or more, not {}", threads);
    FrameLength(0, fps);  // It refuses an impossible rate.
    RequireDistinct(worlds);

    std::deque<Run> runs;
    for (const WorldPointer& shared : worlds) runs.emplace_back(*shared, frames);
    while (!std::ranges::all_of(runs, &Run::IsOver)) {
        WithoutGil([&] { RunSlice(runs, fps, static_cast<std::size_t>(threads)); });
        for (Run& run : runs) run.lease.Flush();
        HandleSignals();
    }
    ThrowWhatWentWrong(runs);
}

}  // namespace tickwork::python
