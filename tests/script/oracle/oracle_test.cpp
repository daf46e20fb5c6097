// Generated scripts, under the AngelScript library and under both back ends.
// TICKWORK_ORACLE_SEEDS=first-last tries other seeds than the usual ones.

#include <cstdlib>
#include <sstream>

#include <gtest/gtest.h>

#include "script/oracle/generator.h"
#include "support/angelscript.h"
#include "support/standalone.h"

namespace tickwork::test {
namespace {

std::string UnderAngelScript(const std::string& source) {
    Transcript shown;
    AngelScriptEngine engine;
    engine.Bind<&Transcript::ShowInt>("void ShowInt(int64)", shown);
    engine.Bind<&Transcript::ShowUint>("void ShowUint(uint64)", shown);
    engine.Bind<&Transcript::ShowReal>("void ShowReal(double)", shown);
    engine.Bind<&Transcript::ShowText>("void ShowText(const string &in)", shown);
    const AngelScript::asIScriptModule& module = engine.Build(source);
    for (unsigned index = 0; index < module.GetFunctionCount(); ++index) {
        AngelScript::asIScriptFunction* function = module.GetFunctionByIndex(index);
        if (function->GetParamCount() != 0 || function->GetReturnTypeId() != AngelScript::asTYPEID_VOID) continue;
        engine.context().Prepare(function);
        if (engine.context().Execute() != AngelScript::asEXECUTION_FINISHED) shown.text += "error\n";
    }
    return shown.text;
}

void Compare(const std::string& source) {
    constexpr std::int64_t kStepBudget = 10'000'000;
    const std::string expected = UnderAngelScript(source);
    std::vector<Diagnostic> diagnostics;
    const auto program = Standalone::Compile(source, diagnostics);
    ASSERT_NE(program, nullptr) << Error(diagnostics).what();
    Standalone interpreter(*program, script::Backend::Interpreter, kStepBudget);
    Standalone native(*program, script::Backend::Native, kStepBudget);
    interpreter.RunAll();
    native.RunAll();
    ASSERT_EQ(native.shown.text, interpreter.shown.text);
    ASSERT_EQ(native.account, interpreter.account);
    ASSERT_EQ(interpreter.shown.text, expected) << interpreter.account;
}

TEST(Oracle, AgreesOnGeneratedScripts) {
    std::uint32_t first = 1;
    std::uint32_t last = 40;
    if (const char* seeds = std::getenv("TICKWORK_ORACLE_SEEDS")) {
        char dash = 0;
        ASSERT_TRUE(std::istringstream(seeds) >> first >> dash >> last);
    }
    for (std::uint32_t seed = first; seed <= last; ++seed) {
        const std::string source = GenerateScript(seed);
        SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, source));
        ASSERT_NO_FATAL_FAILURE(Compare(source));
    }
}

}  // namespace
}  // namespace tickwork::test
