#pragma once

// How a save names a place at which tasks wait, so that it is found again after a patch, or known to be lost:
//
//   {function, owner, declaration}   the function, with the class of a method
//   {outline, statement}             its statements' hashes, and the index of the one that waits
//   {callee, nth}                    the name that the call has, and how many such waits come before it there
//
// A built-in wait has only the first of these.

#include <string>

#include "script/state/saved_names.h"
#include "tickwork/reflect/value.h"

namespace tickwork::script {

Value SaveWait(const Program& program, const ResumePoint& point);

struct FoundWait {
    const ResumePoint* point = nullptr;
    std::string function;  ///< As the save has it, for a message.
    std::string why_not;   ///< If there is no point.
};
/// Throws Error if it is damaged.
FoundWait FindWait(const Program& program, const SavedNames& names, const Value& saved);

/// Whether the function of `inner` may be the one that `outer` waits for.
bool CanWaitFor(const ResumePoint& outer, const ResumePoint& inner);

}  // namespace tickwork::script
