#pragma once

// The compiler, its library and a machine, without a world.

#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "script/compile.h"
#include "script/library/binder.h"
#include "script/run/collector.h"

namespace tickwork::test {

/// What scripts have shown, a line for each value. All of a number's digits count, but not which NaN it is.
struct Transcript {
    void ShowInt(std::int64_t value) { text += fmt::format("{}\n", value); }
    void ShowUint(std::uint64_t value) { text += fmt::format("{}\n", value); }
    void ShowReal(double value) { text += std::isnan(value) ? "nan\n" : fmt::format("{}\n", value); }
    void ShowText(const std::string& value) { text += value + "\n"; }

    std::string text;
};

/// Runs a program from Standalone::Compile. It collects garbage very often, so that a missing root shows.
class Standalone final : script::LibraryHost {
public:
    /// Null if there were errors. The script may call the four functions of Transcript.
    static std::unique_ptr<script::Program> Compile(std::string source, std::vector<Diagnostic>& diagnostics) {
        using script::Machine;
        const auto declare = [](script::Api& api) {
            script::Binder(api)
                .Global("void ShowInt(int64)", [](Machine& on, std::int64_t value) { Of(on).ShowInt(value); })
                .Global("void ShowUint(uint64)", [](Machine& on, std::uint64_t value) { Of(on).ShowUint(value); })
                .Global("void ShowReal(double)", [](Machine& on, double value) { Of(on).ShowReal(value); })
                .Global("void ShowText(const string &in)",
                        [](Machine& on, const std::string& text) { Of(on).ShowText(text); });
        };
        auto program = std::make_unique<script::Program>();
        program->sources.Add("main.as", std::move(source));
        return script::Compile(*program, {.declare = declare}, diagnostics) ? std::move(program) : nullptr;
    }

    Standalone(const script::Program& program, script::Backend backend, std::int64_t step_budget)
        : machine_(program, backend, step_budget, this) {
        machine_.SetCheckpoint(0);
    }
    virtual ~Standalone() = default;

    /// Initialises the globals, and runs each global `void` function without parameters, in order.
    void RunAll() {
        const script::Program& program = machine_.program();
        Run(*program.initializer);
        for (const script::Function& function : program.functions) {
            if (!function.is_built_in() && !function.is_generated && function.kind == script::FunctionKind::Global &&
                !function.is_anonymous() && function.parameters.empty() && function.result == program.core.void_type)
                Run(function);
        }
    }

    /// With a line "error" for each run that failed.
    Transcript shown;
    /// What else both back ends must agree on: each error in full, the steps and the bytes charged, and the roots.
    std::string account;

private:
    static Transcript& Of(const script::Machine& machine) { return static_cast<Standalone*>(machine.host())->shown; }

    void Run(const script::Function& function) {
        script::Heap::Version before;
        machine_.heap().Commit(before);
        if (!machine_.Run(function, {})) {
            shown.text += "error\n";
            account += machine_.TakeFailure().ToString() + "\n";
        }
        account += fmt::format("{} steps, {} bytes\n", machine_.steps_taken(), machine_.charged());
        if (machine_.heap().FindUnmarked()) throw std::logic_error("a write was not marked");
    }

    void Checkpoint() override {
        if (machine_.can_collect()) {
            account += fmt::format("roots {}\n", fmt::join(machine_.roots(), " "));
            CollectGarbage(machine_.heap(), machine_.roots());
        }
        machine_.SetCheckpoint(machine_.charged() + (machine_.charged() / 16) + 1);
    }
    void NoteLookup(std::string_view /*key*/) override {}
    bool Reshape(script::Variant /*value*/, const script::DataType& /*wanted*/, script::Slot* /*result*/) override {
        return false;
    }
    bool ProxyIsA(const script::Slot* /*proxy*/, const script::DataType& /*wanted*/) override { return false; }
    std::optional<std::string> TextOf(const script::DataType& /*type*/, const script::Slot* /*value*/) override {
        return std::nullopt;
    }

    script::Machine machine_;
};

}  // namespace tickwork::test
