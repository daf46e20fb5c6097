// run_case [--split] FILE            runs a case
// run_case --beside COMMAND FILE     runs it with another build of `tickwork`, and trades files with that
// run_case [--split] --make WORDS    runs the case that `make-case WORDS`, beside the data folder, prints
//
// With --split, each `run --frames N` is also stopped part-way with --save and resumed in a new process with --load.
// That is done at eight frames, or at as many as TICKWORK_SPLITS says.
// With --beside, each build replays the other's recording and resumes the other's save, and all end with the same hash.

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

Outcome Run(const std::string& program, const Command& command, const TempFolder& folder) {
    std::vector<std::string> arguments = command.arguments;
    arguments.insert(arguments.begin(), program);
    Outcome outcome = Process(arguments, folder.path()).Wait();
    const std::string shown = fmt::format("{}", fmt::join(command.arguments, " "));
    if (outcome.status != command.status) {
        Fail("`{}` exited with {}, not {}\n{}", shown, outcome.status, command.status, outcome.err);
    }
    for (const std::string& pattern : command.stderr_patterns) {
        if (!std::regex_search(outcome.err, std::regex(pattern))) {
            Fail("`{}`: stderr does not match {}\n{}", shown, pattern, outcome.err);
        }
    }
    return outcome;
}

void Compare(std::string_view what, std::string_view expected, std::string_view printed) {
    if (expected == printed) return;
    const auto line =
        1 + static_cast<int>(std::count(expected.begin(), std::ranges::mismatch(expected, printed).in1, '\n'));
    Fail("{}: stdout differs from line {} on\nexpected: {}\nprinted:  {}\n\nAll that was printed:\n{}", what, line,
         LineOf(expected, line), LineOf(printed, line), printed);
}

bool CanBeSplit(const Command& command) {
    const auto has = [&](std::string_view flag) { return std::ranges::count(command.arguments, flag) > 0; };
    return command.arguments[0] == "run" && command.status == 0 && has("--frames") && !has("--save") &&
           !has("--load") && !has("--record");
}

long FramesOf(const Command& command) { return std::stol(*(std::ranges::find(command.arguments, "--frames") + 1)); }

/// The same run, for another number of frames and with more arguments.
Command Part(const Command& whole, long frames, std::initializer_list<std::string> more) {
    Command part{whole.arguments};
    *(std::ranges::find(part.arguments, "--frames") + 1) = std::to_string(frames);
    part.arguments.insert(part.arguments.end(), more);
    return part;
}

void CheckSplits(const Command& command, const std::string& whole, const TempFolder& folder) {
    const char* given = std::getenv("TICKWORK_SPLITS");
    const long splits = given != nullptr ? std::stol(given) : 8;
    const long frames = FramesOf(command);
    std::set<long> stops;
    for (long i = 0; i < splits; ++i) stops.insert(frames * i / splits);
    for (const long stop : stops) {
        const Outcome first = Run(TICKWORK_COMMAND, Part(command, stop, {"--save", "split.save"}), folder);
        const Outcome second = Run(TICKWORK_COMMAND, Part(command, frames - stop, {"--load", "split.save"}), folder);
        Compare(fmt::format("saved and resumed after {} frames", stop), whole, first.out + second.out);
    }
}

void TradeFiles(const std::string& other, const Command& command, const std::string& whole, const TempFolder& folder) {
    const std::string own = TICKWORK_COMMAND;
    const long frames = FramesOf(command);
    const auto record = [&](const std::string& recorder, const std::string& replayer) {
        Outcome outcome = Run(recorder, Part(command, frames, {"--hash", "--record", "whole.replay"}), folder);
        Run(replayer, {{"replay", command.arguments.at(1), "whole.replay"}}, folder);
        return outcome;
    };
    const std::string hash = HashIn(record(own, other).err);
    const auto require_hash = [&](std::string_view what, const Outcome& outcome) {
        if (HashIn(outcome.err) != hash) Fail("{}: {}, not {}", what, HashIn(outcome.err), hash);
    };
    require_hash("run by " + other, record(other, own));
    for (const auto& [saver, loader] : {std::pair(own, other), std::pair(other, own)}) {
        const std::string what = fmt::format("saved by {} and resumed by {}", saver, loader);
        const Outcome first = Run(saver, Part(command, frames / 2, {"--save", "split.save"}), folder);
        const Outcome second =
            Run(loader, Part(command, frames - (frames / 2), {"--load", "split.save", "--hash"}), folder);
        Compare(what, whole, first.out + second.out);
        require_hash(what, second);
    }
}

int Skip(const std::filesystem::path& missing) {
    fmt::print("skipped: there is no {}\n", missing.string());
    return kSkipped;
}

/// `other` is the command of another build, or empty.
int Check(const Case& test, bool split, const std::string& other = "") {
    const TempFolder folder;
    for (const auto& [name, text] : test.files) folder.Write(name, text);
    for (const std::string& name : test.data) {
        if (!exists(DataFolder() / name)) return Skip(DataFolder() / name);
        folder.Write("models/" + name, ReadFile(DataFolder() / name));
    }
    std::vector<std::string> outputs;
    outputs.reserve(test.commands.size());
    for (const Command& command : test.commands)
        outputs.push_back(Run(other.empty() ? TICKWORK_COMMAND : other, command, folder).out);
    if (test.expected_stdout)
        Compare("the whole run", *test.expected_stdout, fmt::format("{}", fmt::join(outputs, "")));
    for (std::size_t i = 0; test.splits && i < outputs.size(); ++i) {
        if (!CanBeSplit(test.commands[i])) continue;
        if (split) CheckSplits(test.commands[i], outputs[i], folder);
        if (!other.empty()) TradeFiles(other, test.commands[i], outputs[i], folder);
    }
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
    if (arguments.at(0) == "--beside") return Check(ParseCase(ReadText(arguments.at(2))), split, arguments[1]);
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
