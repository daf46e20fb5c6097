#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "script/bind/vm.h"
#include "script/debug/debug_info.h"

namespace tickwork::script {

/// While it exists, a debugger may run scripts at any point of a run without leaving a trace. They cannot reach the
/// world other than to read it, and the heap, the step budget and the charges are put back at its end. Two trials that
/// do the same at one point of a run make their objects at the same offsets.
class Trial {
public:
    /// The program must have been compiled for a debugger.
    explicit Trial(Vm& vm);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    /// `values` has the scalars of the expression's variables. Returns those of its result, or throws Error.
    std::vector<Slot> Evaluate(const Expression& expression, std::span<const Slot> values);

private:
    Machine& machine_;
    HostAccess access_;
    detail::Scoped<ProbeListener*> listener_;
    detail::Scoped<bool> refusal_;
    // Of the machine.
    detail::Scoped<std::int64_t> headroom_;
    detail::Scoped<std::uint64_t> charge_limit_;
    detail::Scoped<bool> wants_checkpoint_;
    detail::Scoped<std::optional<std::string>> halted_;
    detail::Scoped<Machine::Failure> failure_;
    Heap::Version heap_;
};

}  // namespace tickwork::script
