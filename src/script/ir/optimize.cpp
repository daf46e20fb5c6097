#include "script/ir/optimize.h"

#include <cassert>

#include "script/ir/passes.h"
#include "script/ir/verify.h"

namespace tickwork::script::ir {
namespace {

/// Each pass makes work for the others, but little is found after a few rounds.
constexpr int kMaxRounds = 4;

void Simplify(const Module& module, Body& body) {
    SimplifyFlow(body);
    bool changed = true;
    for (int round = 0; changed && round < kMaxRounds; ++round) {
        PropagateCopies(body);
        changed = NumberValues(module, body);
        RemoveDeadCode(body);
        changed = SimplifyFlow(body) || changed;
        assert(IsValid(body));
    }
}

}  // namespace

void Optimize(const Program& /*program*/, Module& module) {
    for (Body& body : module.bodies) {
        if (body.function != nullptr) Simplify(module, body);
    }
}

Body Optimized(const Program& program, const Module& module, const Body& original) {
    Body body = original;
    // A debugger tells calls apart by their frames.
    if (program.debug == nullptr && InlineCalls(module, body)) Simplify(module, body);
    // An object that only a replaced one held can go in the next round.
    for (int round = 0; round < kMaxRounds && ReplaceObjects(program, body); ++round) Simplify(module, body);
    if (PeelLoops(body)) Simplify(module, body);
    PropagateCopies(body);
    SinkComparisons(body);
    assert(IsValid(body));
    return body;
}

}  // namespace tickwork::script::ir
