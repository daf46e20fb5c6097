#include "script/debug/trial.h"

#include <limits>

namespace tickwork::script {

Trial::Trial(Vm& vm)
    : machine_(vm.machine()),
      access_(vm),
      listener_(vm.program().debug->listener, nullptr),
      refusal_(vm.program().debug->refuses_effects, true),
      headroom_(machine_.context_.headroom, machine_.context_.headroom),
      charge_limit_(machine_.charge_limit_, machine_.charge_limit_),
      wants_checkpoint_(machine_.wants_checkpoint_, false),
      halted_(machine_.halted_, std::nullopt),
      failure_(machine_.failure_, {}) {
    machine_.SetCheckpoint(std::numeric_limits<std::uint64_t>::max());  // A test of the memory limit could end the run.
    machine_.heap().Commit(heap_);
}

Trial::~Trial() { machine_.heap().Restore(heap_); }

std::vector<Slot> Trial::Evaluate(const Expression& expression, std::span<const Slot> values) {
    std::vector<Slot> slots;
    std::span<const Slot> receiver;
    for (const Param& variable : expression.variables) {
        const std::span value = values.first(variable.type->parts.size());
        values = values.subspan(value.size());
        if (variable.name == "this") {
            receiver = value;
        } else {
            slots.insert(slots.end(), value.begin(), value.end());
        }
    }
    for (const std::string& text : expression.texts) {
        const String literal = NewString(machine_, text);
        slots.insert(slots.end(), {literal.buffer, literal.length});
    }
    slots.insert(slots.end(), receiver.begin(), receiver.end());

    const std::size_t results = expression.function->result->parts.size();
    slots.resize(std::max(slots.size(), results));
    if (!machine_.Run(*expression.function, slots)) throw Error(machine_.TakeFailure().message);
    slots.resize(results);
    return slots;
}

}  // namespace tickwork::script
