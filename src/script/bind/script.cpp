#include "tickwork/script/script.h"

#include "script/bind/declare.h"
#include "script/bind/input_api.h"
#include "script/bind/lint.h"
#include "script/bind/script_system.h"
#include "script/bind/spawn_options.h"
#include "script/compile.h"
#include "script/debug/debug_info.h"
#include "script/ir/print.h"

namespace tickwork {
namespace script {
namespace {

void ReadSources(const detail::ProjectData& project, std::string_view folder, Sources& sources,
                 std::vector<Diagnostic>& found) {
    for (const std::string& file : project.files.List(folder, {".as"})) {
        try {
            sources.Add(file, project.files.ReadText(file));
        } catch (const Error& error) {
            found.push_back({.message = error.diagnostics().front().message, .place = {file}});
        }
    }
}

Environment EnvironmentOf(const detail::ProjectData& project, Bindings& bindings) {
    return {.declare = [&](Api& api) { DeclareApi(api, bindings, project.types, project.with_tests); },
            .declare_for_classes = [&](Api& api) { DeclareForClasses(api, bindings); },
            .meant_override = MeantCallback};
}

/// Compiles the scripts, once for all worlds, and describes their classes.
void LoadProgram(detail::ProjectData& project, std::vector<Diagnostic>& found) {
    DescribeValueTypes(project.types);
    const auto bindings = std::make_shared<Bindings>();
    Program& program = bindings->program;
    ReadSources(project, "scripts", program.sources, found);
    if (project.with_tests) ReadSources(project, "tests", program.sources, found);
    if (program.sources.files().empty()) return;
    if (project.with_probes) program.debug = std::make_shared<DebugInfo>(program);

    // What Lint refuses leaves the classes whole, so the mistakes in scenes can still be found in the same run.
    std::vector<Diagnostic> refused;
    Environment environment = EnvironmentOf(project, *bindings);
    environment.lint = [&](const Program& /*program*/, std::vector<Diagnostic>& /*diagnostics*/) {
        Lint(*bindings, project.types, refused);
    };
    environment.review = [&](const check::Tree& tree) {
        LintData(*bindings, tree, refused);
        bindings->written_names = FindWrittenNames(program, tree);
    };
    const bool compiled = Compile(program, environment, found);
    MergeRefusals(std::move(refused), found);
    if (!compiled) return;

    FindNestingClasses(*bindings);
    DescribeClasses(bindings, project);
    project.attachments[detail::KeyOf<Bindings>()] = bindings;
}

void LoadScripts(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    std::vector<Diagnostic> found;
    LoadProgram(*project, found);
    for (Diagnostic& each : found)
        (each.severity == Severity::Error ? diagnostics : project->warnings).push_back(std::move(each));
}

}  // namespace

void DeclareApi(Api& api, Bindings& bindings, const Registry& types, bool with_tests) {
    DeclareHandleTypes(api, bindings, types);
    DeclareDescribedTypes(api, bindings, types);
    DeclareWorld(api, bindings);
    DeclareInput(api);
    DeclareWaits(api, bindings);
    DeclareBaseClasses(api, bindings, types);
    DeclareData(api, bindings, types);
    if (with_tests) DeclareTesting(api);
}

}  // namespace script

void AddScripting(Registry& types) {
    script::DescribeSpawnOptions(types);
    script::DescribeEase(types);
    script::DescribeInput(types);
    types.AddLoadStep(script::LoadScripts);
    types.System<script::ScriptSystem>("Scripts", "scripts");
}

/// A project keeps only what runs, so this compiles its sources again.
std::string ScriptIntermediateForm(const Project& project) {
    using namespace script;
    const Bindings* loaded = Bindings::Of(project.data());
    if (loaded == nullptr) return "";
    Bindings bindings;
    bindings.program.sources = loaded->program.sources;
    std::string text;
    Environment environment = EnvironmentOf(project.data(), bindings);
    environment.inspect = [&](const Program& program, const ir::Module& module) {
        for (const Function& function : program.functions) {
            if (function.is_built_in() || function.is_generated) continue;
            const std::string code = ir::Print(program, module, function);
            if (!code.empty()) text += code + '\n';
        }
    };
    if (std::vector<Diagnostic> diagnostics; !Compile(bindings.program, environment, diagnostics))
        throw Error(std::move(diagnostics));
    return text;
}

}  // namespace tickwork
