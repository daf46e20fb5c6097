#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "script/ir/lifetimes.h"

namespace tickwork::script {

/// An instruction at which compiled code may hand control to the runtime. It tells what the waiting frame holds.
struct Site {
    const ir::Body* body = nullptr;  ///< Null if C++ made the call.
    std::uint32_t origin = 0;
    std::uint32_t depth = 0;       ///< How many script functions the frame stands for here, with those inlined.
    std::uint32_t frame_size = 0;  ///< Slots from this frame to the callee's.
    std::uint32_t outgoing = 0;    ///< Slots of the callee's frame that hold arguments or results.
    const Function* callee = nullptr;
    std::uint32_t component = ir::kNone;   ///< The slot of the component whose method is running.
    std::span<const std::uint32_t> roots;  ///< The slots of the Refs in use, if garbage can be collected here.
};

/// A function that is ready for a back end. Both lay out its frame as it says, which is why they run out of stack at
/// the same call and show the collector the same roots.
class Routine {
public:
    /// Slots for a back end's own use within one instruction.
    static constexpr std::uint32_t kScratchSlots = 3;

    explicit Routine(ir::Body body);
    Routine(const Routine&) = delete;
    Routine& operator=(const Routine&) = delete;

    [[nodiscard]] const ir::Body& body() const { return body_; }
    [[nodiscard]] const ir::Lifetimes& lifetimes() const { return lifetimes_; }
    /// Of a Charge, a Step, a check or a call.
    [[nodiscard]] const Site& SiteAt(ir::Tick tick) const;

    [[nodiscard]] std::uint32_t first_scratch_slot() const { return first_scratch_slot_; }
    /// Slots from its frame to a callee's.
    [[nodiscard]] std::uint32_t frame_size() const { return frame_size_; }
    /// The same, with room for the arguments and results of any of its calls.
    [[nodiscard]] std::uint32_t extent() const { return extent_; }

private:
    struct Stop {
        ir::Tick tick;
        const ir::Instruction* instruction;
        Site site;
        std::vector<std::uint32_t> roots;
    };

    void AddStop(ir::Tick tick, const ir::Instruction& instruction);
    void AddRoot(ir::Register value);

    ir::Body body_;
    ir::Lifetimes lifetimes_;
    std::uint32_t first_scratch_slot_;
    std::uint32_t frame_size_;
    std::uint32_t extent_;
    std::vector<Stop> stops_;  ///< In order.
};

}  // namespace tickwork::script
