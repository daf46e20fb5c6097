#pragma once

#include <memory>
#include <vector>

#include "script/check/declarations.h"

namespace tickwork::script {

/// What parsing and checking work on. It is dropped once the program has its code, unless a debugger keeps it in order
/// to check expressions later.
struct FrontEnd {
    explicit FrontEnd(Program& program)
        : reporter(program.sources, diagnostics), declarations(program, *syntax, tree, reporter) {
        program.tree = syntax;
    }

    std::vector<Diagnostic> diagnostics;
    Reporter reporter;
    std::shared_ptr<syntax::Tree> syntax = std::make_shared<syntax::Tree>();
    check::Tree tree;
    check::Declarations declarations;
    /// The functions with a lower id are the library's, which know nothing of the embedding.
    std::uint32_t library_end = 0;
};

}  // namespace tickwork::script
