// What outlasts a run besides saves: options, chosen controls, and the labels and dates of slots.

#include <gmock/gmock.h>

#include "cli/fixture.h"

namespace tickwork::test {
namespace {

class Options : public Cli {
protected:
    /// With a data folder of its own.
    Outcome Play(std::vector<std::string> arguments) const {  // NOLINT(modernize-use-nodiscard)
        arguments.insert(arguments.begin(),
                         {"env", "XDG_DATA_HOME=" + (folder.path() / "data-home").string(), TICKWORK_COMMAND});
        return Process(arguments, folder.path()).Wait();
    }
};

TEST_F(Options, OptionsOutlastARunButNotIntoItsSavesAndAReplayReadsWhatWasRead) {
    WriteGame(R"(
        void OnCreate() override { prefs.SetNumber("runs", prefs.GetNumber("runs") + 1); }
        void OnUpdate(float dt) override {
            Print(prefs.GetNumber("runs") + " " + prefs.GetBool("easy", true) + " " + prefs.GetText("name: #", "nobody"));
            prefs.SetBool("easy", false);
            prefs.SetText("name: #", " null\n'Zoë' ");
        })");
    EXPECT_EQ(Play({"run", ".", "--frames", "1", "--save", "first.save"}).out, "1 true nobody\n");
    const std::string second = "2 false  null\n'Zoë' \n";
    EXPECT_EQ(Play({"run", ".", "--frames", "1", "--record", "second.replay"}).out, second);
    EXPECT_EQ(Play({"run", ".", "--frames", "1", "--load", "first.save", "--verify"}).out, second);
    EXPECT_TRUE(Play({"run", ".", "--frames", "1"}).out.starts_with("3 "));

    const Outcome replayed = Play({"replay", ".", "second.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, second);
    EXPECT_TRUE(Play({"run", ".", "--frames", "1"}).out.starts_with("4 "));
}

TEST_F(Options, ADamagedFileOfOptionsIsAWarningAndIsKept) {
    WriteGame(R"(void OnCreate() override { Print(prefs.GetNumber("volume", 1)); prefs.SetNumber("volume", 0.25); })");
    Play({"run", ".", "--frames", "0"});
    const std::filesystem::path file = folder.path() / ListFiles(folder.path(), "data-home", {".yaml"}).at(0);
    EXPECT_EQ(ReadText(file), "volume: \"0.25\"\n");
    WriteFile(file, "volume: [0.5");
    const Outcome outcome = Play({"run", ".", "--frames", "0"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "1\n");
    EXPECT_TRUE(Contains(outcome.err, "prefs.yaml:1:"));
    EXPECT_EQ(ReadText(file.string() + ".bak"), "volume: [0.5");
}

TEST_F(Options, ASlotHasALabelAndADateWhichAReplayRepeats) {
    WriteGame(R"(
        string seen;
        void OnUpdate(float dt) override {
            seen = saves.LabelOf("one") + "|" + saves.DateOf("one");
            Print(seen);
            if (world.frame == 0) saves.SaveTo("one", "The cellar");
        })");
    const Outcome first = Play({"run", ".", "--frames", "2", "--record", "run.replay", "--verify"});
    EXPECT_THAT(first.out, testing::MatchesRegex("\\|\nThe cellar\\|20..-..-.. ..:..:..\n")) << first.err;
    EXPECT_EQ(Play({"run", ".", "--frames", "1"}).out, first.out.substr(2));

    // Another zone stands in for another day.
    const Outcome replayed =
        Process({"env", "TZ=XXX-11", TICKWORK_COMMAND, "replay", ".", "run.replay"}, folder.path()).Wait();
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, first.out);
}

TEST_F(Options, ChosenControlsAreRemembered) {
    WriteGame(R"(
        void OnUpdate(float dt) override {
            Print(controls.Of("jump") + " " + controls.listening);
            if (controls.Of("jump")[0] == "j" && world.frame == 0) controls.Reset();
            else if (world.frame == 0) controls.Listen("jump");
            if (world.frame == 1) controls.Hear("j");
            if (world.frame == 2) controls.Rebind("jump", {"spcae"});
        })");
    folder.Write("tickwork.yaml", "input: {jump: [space, up, pad_a]}");
    const Outcome first = Play({"run", ".", "--frames", "3"});
    EXPECT_EQ(first.out, "[space, up, pad_a] false\n[space, up, pad_a] true\n[j, pad_a] false\n");
    EXPECT_TRUE(Contains(first.err, "did you mean 'space'"));
    EXPECT_EQ(Play({"run", ".", "--frames", "2"}).out, "[j, pad_a] false\n[space, up, pad_a] false\n");
}

}  // namespace
}  // namespace tickwork::test
