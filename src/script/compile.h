#pragma once

// The compiler, from end to end.

#include <functional>
#include <vector>

#include "script/check/api.h"

namespace tickwork::script {

namespace check {
struct Tree;
}
namespace ir {
struct Module;
}

/// What an embedding adds to the language and its library. Any may be empty.
struct Environment {
    /// Declares its types and functions, after the library's and before the scripts'.
    std::function<void(Api& api)> declare;
    /// Once the scripts' classes, members and signatures are known, and before any body is checked. It also runs if
    /// those had mistakes, and some types are then TypeKind::Error.
    std::function<void(Api& api)> declare_for_classes;
    /// Adds errors and warnings of its own, once the bodies are checked, with mistakes or without.
    std::function<void(const Program& program, std::vector<Diagnostic>& diagnostics)> lint;
    /// Sees the checked code at the same time.
    std::function<void(const check::Tree& tree)> review;
    /// What to add to the error for a method that overrides nothing: the declaration that was probably meant, or "".
    std::function<std::string(std::string_view method)> meant_override;
    /// Sees the intermediate form once it is optimised.
    std::function<void(const Program& program, const ir::Module& module)> inspect;
};

/// Compiles `program.sources`, and adds errors and warnings in the order of their places. Returns whether there was no
/// error; the program then has its executable.
bool Compile(Program& program, const Environment& environment, std::vector<Diagnostic>& diagnostics);

}  // namespace tickwork::script
