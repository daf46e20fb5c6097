#pragma once

#include <span>
#include <vector>

#include "debug/moment.h"
#include "script/debug/probe.h"

namespace tickwork::debug {

/// A script function that is running, as its last probe showed it.
struct Call {
    const script::Slot* frame = nullptr;  ///< On its machine's stack. It only tells calls apart.
    const script::Probe* probe = nullptr;
    std::vector<script::Slot> values;  ///< The scalars of the probe's variables.
    std::uint64_t task = 0;            ///< The id of the one that it runs in, or 0.
    /// The callbacks of a frame that a test runs are on a higher level than the test.
    std::size_t level = 0;
    bool is_outermost = false;  ///< On its level.

    Moment entered = 0;
    Moment statement = 0;  ///< When its present statement began, or 0 before the first.
    /// When it came to its present line and to the one before. Before its first, they are those of what called it.
    /// One from before a wait is not known, and is 0.
    Moment line = 0;
    Moment previous_line = 0;
};

/// The calls of one world, the outermost first.
class CallStack {
public:
    [[nodiscard]] std::span<const Call> calls() const { return {calls_.data(), size_}; }
    /// Null if no script is running.
    [[nodiscard]] const Call* top() const { return size_ == 0 ? nullptr : &calls_[size_ - 1]; }
    /// How many of the innermost calls are of that task.
    [[nodiscard]] std::size_t DepthIn(std::uint64_t task) const;

    /// Forgets the calls in that frame and above.
    void Unwind(const script::Slot* frame);
    void Enter(const script::Probe& probe, const script::Slot* frame, std::span<const script::Slot> values,
               std::uint64_t task, std::size_t level, const Progress& progress);
    /// The innermost call, which has just been entered, goes on from a wait.
    void Resume(const Progress& progress);
    /// The innermost call has come to a statement. Returns whether that is a new visit to its line.
    bool Advance(const script::Probe& probe, std::span<const script::Slot> values, Progress& progress);

    /// A variable that its function has no more use for can still be looked at, so its objects must stay.
    void AddRoots(std::vector<script::Offset>& roots) const;

private:
    std::vector<Call> calls_;  ///< Those past `size_` are kept for their memory.
    std::size_t size_ = 0;
};

}  // namespace tickwork::debug
