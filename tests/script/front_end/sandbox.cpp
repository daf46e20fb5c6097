#include "script/front_end/sandbox.h"

#include <algorithm>

#include <fmt/core.h>

#include "script/compile.h"
#include "script/library/binder.h"

namespace tickwork::script::test {
namespace {

class Printer final : public LibraryHost {
public:
    void Checkpoint() override {}
    void NoteLookup(std::string_view /*key*/) override {}
    bool Reshape(Variant /*value*/, const DataType& /*wanted*/, Slot* /*result*/) override { return false; }
    bool ProxyIsA(const Slot* /*proxy*/, const DataType& /*wanted*/) override { return false; }
    std::optional<std::string> TextOf(const DataType& /*type*/, const Slot* /*value*/) override { return std::nullopt; }

    void Print(const std::string& line) { printed += (printed.empty() ? "" : " ") + line; }

    std::string printed;
};

std::string CompileInto(Program& program, std::string source) {
    program.sources.Add("main.as", std::move(source));
    const auto declare = [](Api& api) {
        Binder(api).Global("void Print(const ? &in value)", [](Machine& machine, Variant value) {
            static_cast<Printer&>(HostOf(machine)).Print(ToText(machine, value));
        });
    };
    std::vector<Diagnostic> diagnostics;
    Compile(program, {.declare = declare}, diagnostics);
    std::string text;
    for (const Diagnostic& each : diagnostics) {
        if (each.severity != Severity::Error) continue;
        text += fmt::format("{}:{}: {}{}\n", each.place.line, each.place.column, each.message,
                            each.notes.empty() ? "" : " | " + each.notes.front());
    }
    return text;
}

std::pair<std::string, std::int64_t> RunMain(const Program& program, Backend backend) {
    Printer printer;
    Machine machine(program, backend, 1'000'000, &printer);
    const Function& main = *std::ranges::find(program.functions, "Main", &Function::name);
    if (!machine.Run(*program.initializer, {}) || !machine.Run(main, {}))
        printer.Print("error: " + machine.TakeFailure().message);
    return {printer.printed, machine.steps_taken()};
}

}  // namespace

std::string Output(std::string_view statements, std::string_view declarations) {
    Program program;
    std::string mistakes = CompileInto(program, fmt::format("void Main() {{ {} }}\n{}", statements, declarations));
    if (!mistakes.empty()) return mistakes;
    const auto interpreted = RunMain(program, Backend::Interpreter);
    EXPECT_EQ(RunMain(program, Backend::Native), interpreted) << statements;
    return interpreted.first;
}

std::string Mistakes(std::string_view source) {
    Program program;
    return CompileInto(program, std::string(source));
}

}  // namespace tickwork::script::test
