#include "script/run/routine.h"

#include <algorithm>
#include <cassert>

#include "script/run/context.h"

namespace tickwork::script {

Routine::Routine(ir::Body body)
    : body_(std::move(body)),
      lifetimes_(body_),
      first_scratch_slot_(
          std::max(lifetimes_.slot_count(), static_cast<std::uint32_t>(body_.function->ResultScalars().size()))),
      frame_size_(first_scratch_slot_ + kScratchSlots + frame::kHeaderSlots),
      extent_(frame_size_) {
    for (ir::BlockId id = 0; id < body_.blocks.size(); ++id) {
        const std::vector<ir::Instruction>& instructions = body_.blocks[id].instructions;
        for (std::size_t at = 0; at < instructions.size(); ++at) {
            if (instructions[at].opcode >= ir::Opcode::Charge) AddStop(lifetimes_.TickOf(id, at), instructions[at]);
        }
    }
    for (const ir::Block& block : body_.blocks) {
        ir::ForEachDefinition(block, [this](ir::Register value) {
            if (body_.ScalarOf(value) == Scalar::Ref) AddRoot(value);
        });
    }
    for (Stop& stop : stops_) stop.site.roots = stop.roots;
}

void Routine::AddStop(ir::Tick tick, const ir::Instruction& instruction) {
    Site site{&body_, instruction.origin, body_.origins[instruction.origin].depth, frame_size_};
    if (instruction.is_call()) {
        site.callee = instruction.callee;
        site.outgoing =
            static_cast<std::uint32_t>(std::max(instruction.arguments().size(), instruction.results.size()));
        extent_ = std::max(extent_, frame_size_ + site.outgoing);
    }
    if (instruction.names_component && !body_.IsConstant(instruction.operands.back()))
        site.component = lifetimes_.SlotOf(instruction.operands.back());
    stops_.push_back({tick, &instruction, site});
}

void Routine::AddRoot(ir::Register value) {
    const std::uint32_t slot = lifetimes_.SlotOf(value);
    for (const ir::Interval interval : lifetimes_.IntervalsOf(value)) {
        auto stop = std::ranges::lower_bound(stops_, interval.from, {}, &Stop::tick);
        for (; stop != stops_.end() && stop->tick < interval.to; ++stop) {
            const ir::Instruction& instruction = *stop->instruction;
            if (instruction.opcode != ir::Opcode::Step && !instruction.may_ask_for_caller()) continue;
            // A script's function looks after its own arguments, but a native cannot.
            const bool is_handed_over = interval.to == stop->tick + 1 && instruction.opcode == ir::Opcode::Call &&
                                        instruction.callee->native == nullptr && slot != stop->site.component;
            if (!is_handed_over) stop->roots.push_back(slot);
        }
    }
}

const Site& Routine::SiteAt(ir::Tick tick) const {
    const auto stop = std::ranges::lower_bound(stops_, tick, {}, &Stop::tick);
    assert(stop != stops_.end() && stop->tick == tick);
    return stop->site;
}

}  // namespace tickwork::script
