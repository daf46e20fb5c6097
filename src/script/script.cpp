#include "tickwork/script/script.h"

#include <algorithm>

#include "base/files.h"
#include "script/api.h"
#include "script/script_system.h"

namespace tickwork {
namespace script {
namespace {

bool IsError(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; }

void ScanFolder(const detail::ProjectData& project, std::string_view folder, Outline& outline,
                std::vector<Diagnostic>& found) {
    for (const std::string& file : ListFiles(project.folder, folder, {".as"})) {
        try {
            outline.Scan(file, ReadText(project.folder / file), found);
        } catch (const Error& error) {
            found.push_back({.message = error.diagnostics().front().message, .place = {file}});
        }
    }
}

/// Compiles once, to check the scripts and to describe their classes.
void LoadProgram(detail::ProjectData& project, std::vector<Diagnostic>& found) {
    const auto program = std::make_shared<Program>();
    ScanFolder(project, "scripts", program->outline, found);
    if (project.with_tests) ScanFolder(project, "tests", program->outline, found);
    if (program->outline.sources.empty() || !program->outline.complete) return;
    if (!IsSafeToCompile(program->outline, found)) return;
    program->outline.Link();
    Lint(program->outline, found);

    Vm vm(*program, project, nullptr);
    if (!vm.Compile(found)) return;
    Lint(vm, found);
    DescribeClasses(vm, program, project);
    project.attachments[detail::KeyOf<Program>()] = program;
}

void LoadScripts(const std::shared_ptr<detail::ProjectData>& project, std::vector<Diagnostic>& diagnostics) {
    std::vector<Diagnostic> found;
    LoadProgram(*project, found);
    std::ranges::stable_sort(found, {}, &Diagnostic::place);
    for (Diagnostic& each : found) (IsError(each) ? diagnostics : project->warnings).push_back(std::move(each));
}

}  // namespace

const Program* ProgramOf(const detail::ProjectData& project) {
    const auto found = project.attachments.find(detail::KeyOf<Program>());
    return found == project.attachments.end() ? nullptr : static_cast<const Program*>(found->second.get());
}

}  // namespace script

void AddScripting(Registry& types) {
    script::DescribeSpawnOptions(types);
    types.AddLoadStep(script::LoadScripts);
    types.System<script::ScriptSystem>("Scripts", "scripts");
}

}  // namespace tickwork
