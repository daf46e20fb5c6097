#include "script/compile.h"

#include <algorithm>

#include "script/check/check.h"
#include "script/debug/debug_info.h"
#include "script/front_end.h"
#include "script/ir/optimize.h"
#include "script/library/library.h"
#include "script/lower/lower.h"
#include "script/run/executable.h"
#include "script/syntax/parse.h"

namespace tickwork::script {
namespace {

void Check(Program& program, const Environment& environment, FrontEnd& front_end) {
    auto& [diagnostics, reporter, syntax, tree, declarations, library_end] = front_end;
    Api api(declarations);
    DeclareLibrary(api);
    library_end = static_cast<std::uint32_t>(program.functions.size());
    if (environment.declare) environment.declare(api);

    for (std::uint32_t file = 0; file < program.sources.files().size(); ++file)
        syntax::ParseFile(file, *syntax, reporter);
    program.mentions.insert(syntax->mentions.begin(), syntax->mentions.end());
    program.mentions.insert(syntax->skipped.begin(), syntax->skipped.end());
    declarations.DeclareScripts(environment.meant_override);
    check::CheckConstants(declarations);
    if (environment.declare_for_classes) environment.declare_for_classes(api);
    check::CheckCode(declarations);
}

}  // namespace

bool Compile(Program& program, const Environment& environment, std::vector<Diagnostic>& diagnostics) {
    auto front_end = std::make_unique<FrontEnd>(program);
    std::vector<Diagnostic>& found = front_end->diagnostics;
    check::Tree& tree = front_end->tree;
    try {
        Check(program, environment, *front_end);
        if (environment.lint) environment.lint(program, found);
        if (environment.review) environment.review(tree);
    } catch (const Reporter::GiveUp&) {  // NOLINT(bugprone-empty-catch): the last error says so
    }
    std::ranges::stable_sort(found, {}, &Diagnostic::place);
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    if (std::ranges::count(found, Severity::Error, &Diagnostic::severity) > 0) return false;

    if (program.debug != nullptr) program.debug->Adopt(std::move(front_end));
    ir::Module module;
    try {
        Lower(program, tree, module);
    } catch (const Error& too_large) {
        diagnostics.push_back(too_large.diagnostics().front());
        return false;
    }
    ir::Optimize(program, module);
    if (environment.inspect) environment.inspect(program, module);
    program.executable = Link(program, std::move(module));
    return true;
}

}  // namespace tickwork::script
