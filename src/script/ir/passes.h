#pragma once

// The steps of the optimiser. Each takes a sorted body and leaves one. None changes what a script can see: its
// results, its errors with their call stacks, and the steps that it takes.

#include <vector>

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// Gives each definition of a variable a register of its own, and adds parameters to the blocks where they meet.
/// `is_variable` is by the register's index. A variable that is read before any definition is zero.
void ConstructSsa(Body& body, const std::vector<bool>& is_variable);

/// Replaces each parameter that can only ever be one value by that value.
void PropagateCopies(Body& body);
/// Removes the instructions and parameters that nothing needs.
void RemoveDeadCode(Body& body);
/// Leads edges past blocks that only jump, or that branch on what the edge decides, and joins blocks in a row. Returns
/// whether anything changed.
bool SimplifyFlow(Body& body);
/// Folds constants, and removes the computations, loads, checks and write marks that repeat earlier ones. Returns
/// whether an edge went.
bool NumberValues(const Module& module, Body& body);

/// An inlined function may itself have inlined calls, this many deep.
inline constexpr std::uint32_t kMaxInlineDepth = 6;
/// Replaces calls of small functions by their code. Returns whether there were any.
bool InlineCalls(const Module& module, Body& body);
/// Keeps the members of each small object that never leaves the function in registers, and only charges for it.
/// Returns whether there were any.
bool ReplaceObjects(const Program& program, Body& body);
/// Writes out the first turn of each small inner loop, so that NumberValues finds in it whatever the later turns would
/// only repeat. Returns whether there were any.
bool PeelLoops(Body& body);
/// Moves each comparison that only a branch uses to right before that branch, where a back end fuses the two.
void SinkComparisons(Body& body);

}  // namespace tickwork::script::ir
