#pragma once

// How a function waits. One that can is compiled twice, and tasks call its *resumable* twin, which takes a frame and
// gives one:
//
//   - Given null, it starts. Given a frame, it takes its locals from there and resumes the callee that the frame names.
//   - It gives null once it has returned. If its callee gives a frame instead, it gives one of its own, which holds its
//     locals and leads to the callee's.
//
// So a waiting task is a chain of objects in the heap, from its first function down to a built-in wait, and needs no
// stack. Each place at which a function can wait has a class of its own for its frames, with a member for each local.

#include <cstdint>
#include <deque>
#include <vector>

#include "script/model/symbols.h"

namespace tickwork::script {

struct ResumePoint {
    struct Local {
        /// Its name is the variable's. A temporary's starts with `$`, and one that hides another ends in `#2` or more.
        Member member;
        bool is_object = false;  ///< The member is a handle, which must not be null.
        /// The function cannot go on with another value in its place, as it can for a variable that a patch has added.
        bool is_essential = false;
        std::vector<Slot> initial;  ///< The constant that it starts with, if it does.
    };

    const Function* function = nullptr;  ///< The resumable one.
    std::uint32_t ordinal = 0;           ///< Among that function's.
    const DataType* frame = nullptr;
    std::vector<Local> locals;

    // A built-in wait has none of these.
    const Function* callee = nullptr;  ///< As the call names it, so perhaps a base's method or a funcdef's signature.
    Position position;
    std::uint32_t statement = 0;  ///< An index into the function's outline.
};

/// The shape of a resumable function, by which a wait is found again after a patch.
struct Outline {
    struct Statement {
        std::uint32_t text = 0;   ///< A hash of its own tokens, without those of the statements in it.
        std::uint32_t waits = 0;  ///< A hash of the names of what it waits for, or 0.

        bool operator==(const Statement&) const = default;
    };

    std::vector<Statement> statements;  ///< In the order of the code.
    std::deque<ResumePoint> points;
};

}  // namespace tickwork::script
