#include <fmt/core.h>

#include "base/files.h"
#include "cli/definitions.h"
#include "cli/outputs.h"
#include "cli/project_arguments.h"
#include "cli/summary.h"
#include "cli/unknown_names.h"
#include "content/reference.h"
#include "tickwork/script/script.h"
#include "world/modules.h"

namespace tickwork::cli {
namespace {

class CheckCommand final : public Command {
public:
    Usage Describe() override {
        return {
            "check", "Load and validate everything, used or not; run nothing",
            project_.With(
                {{"--definitions", &definitions_, "Also write as.predefined and schemas/, for editors"},
                 {"--reference FILE", &reference_path_, "Also write a Markdown page of every component and its fields"},
                 {"--ir FILE", &ir_path_, "Also write the scripts in the compiler's intermediate form"}})};
    }

    Status Run(const Registry& types) override {
        Console console;
        const Project project = project_.Load(types, console, {.with_tests = true});
        for (const Diagnostic& warning : FindUnknownNames(project)) console.Report(warning);
        std::vector<NamedFile> outputs{{"--reference", reference_path_}, {"--ir", ir_path_}};
        const Definitions definitions = definitions_ ? MakeDefinitions(project) : Definitions();
        for (const auto& [file, text] : definitions)
            outputs.push_back({"--definitions", project.data().files.RequireFolder("--definitions") / file, true});
        CheckOutputs(project, {}, outputs);
        if (definitions_) {
            WriteDefinitions(project, definitions);
            console.Tell("wrote as.predefined and schemas/");
        }
        if (!reference_path_.empty())
            WriteFile(reference_path_, content::MakeReference(project) + ScriptReference(project));
        if (!ir_path_.empty()) WriteFile(ir_path_, ScriptIntermediateForm(project));
        console.Tell(fmt::format("{} is fine: {}, {}", project.settings().name,
                                 Counted(project.Scenes().size(), "scene"),
                                 Counted(project.Prefabs().size(), "prefab")));
        return Status::Fine;
    }

private:
    ProjectArguments project_;
    bool definitions_ = false;
    std::string reference_path_;
    std::string ir_path_;
};

}  // namespace

std::unique_ptr<Command> MakeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace tickwork::cli
