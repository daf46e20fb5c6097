#include "script/compile.h"

#include <algorithm>

#include "script/check/check.h"
#include "script/ir/optimize.h"
#include "script/library/library.h"
#include "script/lower/lower.h"
#include "script/run/executable.h"
#include "script/syntax/parse.h"

namespace tickwork::script {
namespace {

void Check(Program& program, const Environment& environment, check::Tree& tree, Reporter& reporter) {
    const auto syntax = std::make_shared<syntax::Tree>();
    program.tree = syntax;
    check::Declarations declarations(program, *syntax, tree, reporter);
    Api api(declarations);
    DeclareLibrary(api);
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
    std::vector<Diagnostic> found;
    Reporter reporter(program.sources, found);
    check::Tree tree;
    try {
        Check(program, environment, tree, reporter);
        if (environment.lint) environment.lint(program, found);
    } catch (const Reporter::GiveUp&) {  // NOLINT(bugprone-empty-catch): the last error says so
    }
    std::ranges::stable_sort(found, {}, &Diagnostic::place);
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    if (std::ranges::count(found, Severity::Error, &Diagnostic::severity) > 0) return false;

    ir::Module module;
    Lower(program, tree, module);
    ir::Optimize(program, module);
    if (environment.inspect) environment.inspect(program, module);
    program.executable = Link(program, std::move(module));
    return true;
}

}  // namespace tickwork::script
