// run_case [--split] FILE            runs a case
// run_case [--split] --make WORDS    runs the case that `make-case WORDS`, beside the data folder, prints
//
// With --split, each `run --frames N` is also stopped part-way with --save and resumed in a new process with --load.
// That is done at eight frames, or at as many as TICKWORK_SPLITS says.

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <set>

#include <fmt/format.h>

#include "base/text.h"
#include "cases/case.h"
#include "support/data.h"
#include "support/process.h"

namespace tickwork::test {
namespace {

constexpr int kSkipped = 77;

std::string Run(const Command& command, const TempFolder& folder) {
    std::vector<std::string> arguments = command.arguments;
    arguments.insert(arguments.begin(), TICKWORK_COMMAND);
    const Outcome outcome = Process(arguments, folder.path()).Wait();
    const std::string shown = fmt::format("{}", fmt::join(command.arguments, " "));
    if (outcome.status != command.status) {
        Fail("`{}` exited with {}, not {}\n{}", shown, outcome.status, command.status, outcome.err);
    }
    for (const std::string& pattern : command.stderr_patterns) {
        if (!std::regex_search(outcome.err, std::regex(pattern))) {
            Fail("`{}`: stderr does not match {}\n{}", shown, pattern, outcome.err);
        }
    }
    return outcome.out;
}

void Compare(std::string_view what, std::string_view expected, std::string_view printed) {
    if (expected == printed) return;
    const auto line =
        1 + static_cast<int>(std::count(expected.begin(), std::ranges::mismatch(expected, printed).in1, '\n'));
    Fail("{}: stdout differs from line {} on\nexpected: {}\nprinted:  {}\n\nAll that was printed:\n{}", what, line,
         LineOf(expected, line), LineOf(printed, line), printed);
}

void CheckSplits(const Command& command, const std::string& whole, const TempFolder& folder) {
    const char* given = std::getenv("TICKWORK_SPLITS");
    const long splits = given != nullptr ? std::stol(given) : 8;
    const std::vector<std::string>& arguments = command.arguments;
    const auto has = [&](std::string_view flag) { return std::ranges::count(arguments, flag) > 0; };
    if (arguments[0] != "run" || command.status != 0 || !has("--frames")) return;
    if (has("--save") || has("--load") || has("--record")) return;

    const auto count_at = static_cast<std::size_t>(std::ranges::find(arguments, "--frames") - arguments.begin()) + 1;
    const auto run_part = [&](long frames, const char* flag) {
        Command part{arguments};
        part.arguments.at(count_at) = std::to_string(frames);
        part.arguments.insert(part.arguments.end(), {flag, "split.save"});
        return Run(part, folder);
    };
    const long frames = std::stol(arguments.at(count_at));
    std::set<long> stops;
    for (long i = 0; i < splits; ++i) stops.insert(frames * i / splits);
    for (const long stop : stops) {
        const std::string first = run_part(stop, "--save");
        Compare(fmt::format("saved and resumed after {} frames", stop), whole,
                first + run_part(frames - stop, "--load"));
    }
}

int Skip(const std::filesystem::path& missing) {
    fmt::print("skipped: there is no {}\n", missing.string());
    return kSkipped;
}

int Check(const Case& test, bool split) {
    const TempFolder folder;
    for (const auto& [name, text] : test.files) folder.Write(name, text);
    for (const std::string& name : test.data) {
        if (!exists(DataFolder() / name)) return Skip(DataFolder() / name);
        folder.Write("models/" + name, ReadFile(DataFolder() / name));
    }
    std::vector<std::string> outputs;
    outputs.reserve(test.commands.size());
    for (const Command& command : test.commands) outputs.push_back(Run(command, folder));
    if (test.expected_stdout)
        Compare("the whole run", *test.expected_stdout, fmt::format("{}", fmt::join(outputs, "")));
    for (std::size_t i = 0; split && test.splits && i < outputs.size(); ++i)
        CheckSplits(test.commands[i], outputs[i], folder);
    return 0;
}

Case Interpreted(Case test) {
    for (Command& command : test.commands) {
        const std::string& name = command.arguments.at(0);
        if (name == "run" || name == "test" || name == "replay") command.arguments.emplace_back("--interpret");
    }
    return test;
}

int Main(std::vector<std::string> arguments) {
    const bool split = std::erase(arguments, "--split") > 0;
    if (std::erase(arguments, "--interpret") > 0)
        return Check(Interpreted(ParseCase(ReadText(arguments.at(0)))), split);
    if (arguments.at(0) != "--make") return Check(ParseCase(ReadText(arguments[0])), split);

    const std::filesystem::path maker = DataFolder() / "../make-case";
    if (!exists(maker)) return Skip(maker);
    arguments[0] = maker;
    arguments.insert(arguments.begin(), "python3");
    const Outcome made = Process(arguments, ".").Wait();
    if (made.status != 0) Fail("make-case failed\n{}", made.err);
    return Check(ParseCase(made.out), split);
}

}  // namespace
}  // namespace tickwork::test

int main(int argc, char** argv) {
    try {
        return tickwork::test::Main({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
