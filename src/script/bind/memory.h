#pragma once

// When garbage is collected, and when scripts have passed their memory limit.
//
// The limit must strike at the same step in every run, also in one that was loaded from a save. So it applies to the
// *weight* of what can be reached, which follows from values alone, and it is tested at points that follow from the
// frame alone: at the frame's end, and each time the frame has been charged for another sixteenth of the limit. Most of
// these tests need no weighing, since the last weight plus all charges since is still within the limit.

#include <cstdint>
#include <vector>

#include "script/run/machine.h"

namespace tickwork::script {

class Vm;

class MemoryManager {
public:
    /// `limit` is in MiB.
    MemoryManager(Vm& vm, std::int64_t limit);

    void BeginFrame();
    /// For Host::Checkpoint.
    void Checkpoint();
    void EndFrame();
    /// Collects garbage if there is enough of it and all Refs in use are known.
    void CollectIfDue();

    /// Bytes that the scripts' weight is sure not to exceed. It belongs to the heap, and goes into snapshots with it.
    [[nodiscard]] std::uint64_t weight_bound() const;
    void set_weight_bound(std::uint64_t bytes);

    /// While one exists nothing is collected, so C++ may hold Offsets while scripts run.
    class Pause {
    public:
        explicit Pause(MemoryManager& memory) : pauses_(++memory.pauses_) {}
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() { --pauses_; }

    private:
        int& pauses_;
    };

    /// Keeps one block alive while it exists.
    class Pin {
    public:
        Pin(MemoryManager& memory, Offset block) : pins_(memory.pins_) { pins_.push_back(block); }
        Pin(const Pin&) = delete;
        Pin& operator=(const Pin&) = delete;
        ~Pin() { pins_.pop_back(); }

    private:
        std::vector<Offset>& pins_;
    };

private:
    /// What the world and the running functions hold, besides the globals.
    [[nodiscard]] std::vector<Offset> Roots() const;
    /// Returns whether it has just halted the machine.
    bool EnforceLimit();
    void SetCheckpoint();
    [[nodiscard]] std::string Complaint() const;

    Vm& vm_;
    std::uint64_t limit_;  ///< Bytes.
    // These two are values of Machine::charged.
    std::uint64_t next_test_ = 0;
    std::uint64_t weighed_at_ = 0;
    std::uint64_t weight_ = 0;  ///< At most, at that time.
    int pauses_ = 0;
    std::vector<Offset> pins_;
};

}  // namespace tickwork::script
