// The commands that read saves and need no project.

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/console.h"
#include "tickwork/state/state.h"

namespace tickwork::cli {
namespace {

class InspectCommand final : public Command {
public:
    Usage Describe() override {
        return {"inspect", "Print a save as YAML", {{"FILE", &file_, "A save, or a recording for its start"}}};
    }

    Status Run(const Registry& /*types*/) override {
        std::string yaml = Inspect(file_);
        yaml.pop_back();
        Console().Print(yaml);
        return Status::Fine;
    }

private:
    std::string file_;
};

class DiffCommand final : public Command {
public:
    Usage Describe() override {
        return {"diff",
                "List the fields in which two saves differ, by entity",
                {{"A", &first_, "A save"}, {"B", &second_, "Another"}}};
    }

    Status Run(const Registry& /*types*/) override {
        Console console;
        const std::vector<Difference> differences = Diff(first_, second_);
        for (const auto& [where, first, second] : differences)
            console.Print(fmt::format("{}: {} -> {}", where, first, second));
        if (differences.empty()) console.Tell("the saves are the same");
        return Status::Fine;
    }

private:
    std::string first_;
    std::string second_;
};

}  // namespace

std::unique_ptr<Command> MakeInspectCommand() { return std::make_unique<InspectCommand>(); }
std::unique_ptr<Command> MakeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace tickwork::cli
