#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "base/platform/paths.h"
#include "base/temp_folder.h"
#include "cli/flags.h"
#include "cli/junit.h"
#include "cli/outputs.h"
#include "cli/project_arguments.h"
#include "cli/summary.h"
#include "cli/worlds.h"
#include "script/bind/testing.h"
#include "tickwork/state/replay.h"

namespace tickwork::cli {
namespace {

/// In a fresh world with the services, no scene and empty save slots.
TestResult RunOneTest(const Project& project, const script::TestFunction& test, double fps, bool interpret,
                      const std::filesystem::path& recording) {
    TestResult result{test.name, test.place};
    const auto start = std::chrono::steady_clock::now();
    const TempFolder slots;
    World world(project, {.start = Start::Services,
                          .print = [&](std::string_view line) { result.printed.append(line) += '\n'; },
                          .report = [](const Diagnostic& /*taken_from_the_world_below*/) {},
                          .save_folder = slots.path(),
                          .interpret_scripts = interpret});
    std::optional<Recorder> recorder;
    if (!recording.empty()) recorder.emplace(world, recording, RecordOptions{.test = test.name});

    const auto failure = script::RunTest(world, test, [&] { world.RunFrame(FrameLength(world.frame(), fps)); });
    if (recorder) recorder->CatchUp();
    world.End();
    for (const ReportedError& error : world.errors()) result.failures.push_back(error.diagnostic);
    if (failure) result.failures.push_back(*failure);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

class TestCommand final : public Command {
public:
    Usage Describe() override {
        return {
            "test", "Run each [Test] function under tests/ in a fresh world",
            project_.With({{"--filter PATTERN", &filter_, "Only tests whose name or file holds this; * and ? are wild"},
                           {"--junit FILE", &junit_path_, "Write the results as JUnit XML"},
                           {"--replays FOLDER", &replays_, "For the recordings of failures (default DIR/test-replays)"},
                           {"--fps F", &fps_, "Every frame is exactly 1/F s (default 60)"},
                           InterpretFlag(&interpret_)})};
    }

    Status Run(const Registry& types) override {
        FrameLength(0, fps_);
        const Project project = project_.Load(types, console_, {.with_tests = true});
        const std::vector<script::TestFunction> tests = Chosen(project);
        std::vector<NamedFile> outputs{{"--junit", junit_path_}};
        for (const script::TestFunction& test : tests) outputs.push_back({"--replays", RecordingOf(test), true});
        CheckOutputs(project, {}, outputs);
        std::vector<TestResult> results;
        for (const script::TestFunction& test : tests) results.push_back(RunAndReport(project, test));
        if (!junit_path_.empty()) WriteFile(junit_path_, JUnitXml(project.settings().name, results));

        const auto passed =
            std::ranges::count_if(results, [](const TestResult& result) { return result.failures.empty(); });
        console_.Print(fmt::format("{} passed, {} failed", passed, std::ssize(results) - passed));
        return passed == std::ssize(results) ? Status::Fine : Status::GameFailed;
    }

private:
    [[nodiscard]] std::vector<script::TestFunction> Chosen(const Project& project) const {
        std::vector<script::TestFunction> tests = script::ListTests(project);
        const std::size_t all = tests.size();
        if (all == 0)
            Fail("there is no [Test] function under {}", (std::filesystem::path(project_.folder) / "tests").string());
        const auto matches = [pattern = '*' + filter_ + '*'](const std::string& text) {
            return platform::MatchesGlob(pattern, text);
        };
        std::erase_if(
            tests, [&](const script::TestFunction& test) { return !matches(test.name) && !matches(test.place.file); });
        if (tests.empty()) Fail("--filter '{}' matches none of {}", filter_, Counted(all, "test"));
        return tests;
    }

    [[nodiscard]] std::filesystem::path RecordingOf(const script::TestFunction& test) const {
        const std::filesystem::path folder = replays_.empty() ? std::filesystem::path(project_.folder) / "test-replays"
                                                              : std::filesystem::path(replays_);
        return folder / RecordingName(test.name);
    }

    TestResult RunAndReport(const Project& project, const script::TestFunction& test) {
        const std::filesystem::path recording = RecordingOf(test);
        TestResult result = RunOneTest(project, test, fps_, interpret_, {});
        console_.Print(fmt::format("{} {}", result.failures.empty() ? "ok  " : "FAIL", test.name));
        std::error_code unwritable;
        std::filesystem::remove(recording, unwritable);
        if (!result.failures.empty()) {
            if (!result.printed.empty())
                console_.Print(std::string_view(result.printed).substr(0, result.printed.size() - 1));
            for (const Diagnostic& failure : result.failures) console_.Print(failure.ToString());
            // The same run again, so that passing tests pay nothing for recording.
            std::filesystem::create_directories(recording.parent_path(), unwritable);
            try {
                RunOneTest(project, test, fps_, interpret_, recording);
                console_.Print(
                    fmt::format("  to see it again: tickwork replay {} {}", project_.folder, recording.string()));
            } catch (const Error& error) {
                console_.Report(
                    {.message = fmt::format("no replay was left: {}", error.what()), .severity = Severity::Warning});
            }
        }
        console_.Flush();
        return result;
    }

    ProjectArguments project_;
    std::string filter_;
    std::string junit_path_;
    std::string replays_;
    double fps_ = 60;
    bool interpret_ = false;
    Console console_;
};

}  // namespace

std::unique_ptr<Command> MakeTestCommand() { return std::make_unique<TestCommand>(); }

}  // namespace tickwork::cli
