// An input is a script. If it compiles, its functions run in the interpreter and as native code, which must agree.

#include <stdexcept>

#include "entry.h"
#include "support/standalone.h"

void tickwork::fuzz::Try(std::string_view input) {
    constexpr std::int64_t kStepBudget = 3000;
    std::vector<Diagnostic> diagnostics;
    const auto program = test::Standalone::Compile(std::string(input), diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.ToString().empty()) throw std::logic_error("a diagnostic says nothing");
    }
    if (program == nullptr) {
        if (diagnostics.empty()) throw std::logic_error("a script was refused without a reason");
        return;
    }
    test::Standalone interpreter(*program, script::Backend::Interpreter, kStepBudget);
    test::Standalone native(*program, script::Backend::Native, kStepBudget);
    interpreter.RunAll();
    native.RunAll();
    if (interpreter.shown.text != native.shown.text || interpreter.account != native.account)
        throw std::logic_error("the back ends differ");
}
