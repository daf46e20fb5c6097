#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "script/debug/probe.h"
#include "script/model/program.h"

namespace tickwork::script {

struct FrontEnd;

/// An expression of a debugger's user, as a function that was added to the program.
struct Expression {
    /// It takes the variables other than `this`, then the texts, and then `this`.
    const Function* function = nullptr;
    std::vector<Param> variables;
    /// Its literals. They are arguments because no heap has them: the image was complete before.
    std::vector<std::string> texts;
};

/// What a program has when it is compiled for a debugger. Unlike the rest of a program it changes, so all worlds of
/// the project must run on one thread.
class DebugInfo {
public:
    explicit DebugInfo(Program& program);
    DebugInfo(const DebugInfo&) = delete;
    DebugInfo& operator=(const DebugInfo&) = delete;
    ~DebugInfo();

    /// Comes between checking and lowering.
    void Adopt(std::unique_ptr<FrontEnd> front_end);
    /// Returns the native to call with the scalars of the probe's variables.
    const Function& AddProbe(Probe probe);
    [[nodiscard]] const std::deque<Probe>& probes() const { return probes_; }

    /// Checks and compiles `text` as if it stood in `around`, or with null outside any function and namespace. It may
    /// read what is private. Throws Error for a mistake, an assignment, or an expression that has no value.
    [[nodiscard]] Expression Compile(std::string_view text, const Function* around, std::span<const Param> variables,
                                     bool is_condition);

    /// Null while nobody listens, which includes every Trial.
    ProbeListener* listener = nullptr;
    /// While it is set, a native that could change anything outside the heap fails instead of running.
    bool refuses_effects = false;

private:
    static void CallProbe(Machine& machine, const Function& function, Slot* slots);
    static void CallGuarded(Machine& machine, const Function& function, Slot* slots);

    Program& program_;
    std::unique_ptr<FrontEnd> front_end_;
    std::deque<Probe> probes_;
    std::vector<NativeFunction> guarded_;  ///< By a function's id, the native that CallGuarded stands in for.
};

/// The lines of a script on which a statement starts, in order. It only parses, so it needs no project.
[[nodiscard]] std::vector<int> StatementLines(std::string text);

}  // namespace tickwork::script
