#include "cli/fixture.h"

namespace tickwork::test {
namespace {

constexpr const char* kCounter = R"(int count = 0; void OnUpdate(float dt) override { Print("" + ++count); })";

TEST_F(Cli, ABadSaveExitsWith2AndRunsNothing) {
    WriteGame(std::string(kCounter) + R"(void OnDestroy() override { Print("end"); })");
    EXPECT_EQ(Run({"run", ".", "--frames", "2", "--save", "good.save", "--record", "good.replay"}).out, "1\n2\n");
    const std::string good = ReadFile(folder.path() / "good.save");
    folder.Write("short.save", good.substr(0, good.size() - 1));
    folder.Write("flipped.save", good.substr(0, 40) + static_cast<char>(~good[40]) + good.substr(41));
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{"run", ".", "--load", "short.save"}, "short.save: error: cannot load this save: it is truncated"},
        {{"run", ".", "--load", "flipped.save"}, "it is damaged"},
        {{"run", ".", "--load", "good.replay"}, "it is a recording"},
        {{"run", ".", "--load", "none.save"}, "cannot read 'none.save'"},
        {{"run", ".", "--save", "nowhere/a.save"}, "there is no folder 'nowhere'"},
        {{"run", ".", "--frames", "0", "--save", "/dev/full"}, "No space left"},
        {{"replay", ".", "good.save"}, "it is a save"},
        {{"inspect", "tickwork.yaml"}, "not a Tickwork save"},
        {{"diff", "good.save", "short.save"}, "short.save"},
    };
    for (const auto& [arguments, part] : mistakes) {
        const Outcome outcome = Run(arguments);
        EXPECT_EQ(outcome.status, 2) << part;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(Contains(outcome.err, part));
    }
}

TEST_F(Cli, AKillWhileSavingLeavesTheOldSaveWhole) {
    WriteGame(
        R"(array<double> noise; void OnUpdate(float dt) override { for (int i = 0; i < 2000; i++) noise.insertLast(world.Random()); })");
    ASSERT_EQ(Run({"run", ".", "--frames", "1", "--save", "game.save"}).status, 0);
    const std::string old = ReadFile(folder.path() / "game.save");

    // The kernel kills a process at the byte where it passes its limit on file size, which is mid-save here.
    for (const char* blocks : {"1", "8", "40"}) {
        const std::string limited =
            std::string("ulimit -c 0; ulimit -f ") + blocks + R"(; exec "$0" run . --frames 9 --save game.save)";
        EXPECT_EQ(Process({"sh", "-c", limited, TICKWORK_COMMAND}, folder.path()).Wait().status, -SIGXFSZ);
        EXPECT_EQ(ReadFile(folder.path() / "game.save"), old);
    }
    EXPECT_EQ(Run({"run", ".", "--frames", "1", "--load", "game.save"}).status, 0);
}

TEST_F(Cli, AKilledRecordingReplaysAndGivesASaveOfAnyMoment) {
    WriteGame(kCounter);
    Process process({TICKWORK_COMMAND, "run", ".", "--record", "run.replay", "--seed", "7"}, folder.path());
    ASSERT_TRUE(Eventually([&] { return process.out().find("\n9\n") != std::string::npos; }));
    process.Signal(SIGKILL);
    process.Wait();

    EXPECT_EQ(Run({"replay", ".", "run.replay"}).status, 0);
    EXPECT_EQ(Run({"replay", ".", "run.replay", "--to", "3", "--save", "replayed.save"}).out, "1\n2\n3\n");
    ASSERT_EQ(Run({"run", ".", "--frames", "4", "--seed", "7", "--save", "later.save"}).status, 0);
    EXPECT_EQ(Run({"run", ".", "--frames", "1", "--load", "replayed.save", "--save", "resumed.save"}).out, "4\n");
    EXPECT_EQ(Run({"diff", "resumed.save", "later.save"}).out, "");
    EXPECT_TRUE(Contains(Run({"diff", "replayed.save", "later.save"}).out, "(id 1) Game.count: 3 -> 4\n"));
    EXPECT_TRUE(Contains(Run({"inspect", "later.save"}).out, "count: 4\n"));
    EXPECT_EQ(Run({"replay", ".", "run.replay", "--to", "99999999"}).status, 2);
}

TEST_F(Cli, ADifferenceInsideASharedObjectIsNamedByItsField) {
    const auto write = [&](const char* step) {
        WriteGame(
            std::string("Bag@ bag = Bag(); void OnUpdate(float dt) override { if (world.frame == 2) bag.coins += ") +
            step + "; }");
        folder.Write("scripts/bag.as", "class Bag { int coins = 0; }");
    };
    write("1");
    ASSERT_EQ(Run({"run", ".", "--frames", "5", "--record", "full.replay"}).status, 0);
    ASSERT_EQ(Run({"run", ".", "--frames", "5", "--record", "light.replay", "--light"}).status, 0);
    write("2");
    EXPECT_TRUE(Contains(Run({"replay", ".", "full.replay"}).err, "Game.bag.coins: recorded 1, replayed 2"));
    const Outcome light = Run({"replay", ".", "light.replay"});
    EXPECT_EQ(light.status, 1);
    EXPECT_TRUE(Contains(light.err, "in frame 2\n"));
}

TEST_F(Cli, WatchTakesUpChangesAndOutlivesMistakes) {
    const auto write = [&](const std::string& word) {
        WriteGame(
            R"(int age = 0; string mood = "calm"; void OnInit() override { Print("init"); CallLater(Callback(Say), 0.02, true); }
                     void Say() { Print()" +
            word + R"( + " " + mood + (++age > 1 ? " again" : "")); })");
        folder.Write("scenes/main.yaml", "entities: [{prefab: thing}]");
    };
    write(R"("old")");
    folder.Write("prefabs/thing.yaml", "components: {Game: }");
    Process process({TICKWORK_COMMAND, "run", ".", "--watch", "--realtime"}, folder.path());
    const auto prints = [&](const char* text) { return Eventually([&] { return process.out().ends_with(text); }); };
    ASSERT_TRUE(prints("old calm again\n"));
    write("oops");
    ASSERT_TRUE(Eventually([&] { return process.err().find("the old code runs on") != std::string::npos; }));
    write(R"("new")");
    folder.Write("prefabs/thing.yaml", "components: {Game: {mood: wild}}");
    ASSERT_TRUE(prints("new wild again\n")) << process.err();

    process.Signal(SIGINT);
    const Outcome outcome = process.Wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(Contains(outcome.err, "scripts/main.as:3:"));
    EXPECT_EQ(outcome.out.rfind("init"), 0);
}

TEST_F(Cli, TheJUnitFileHasNoCharacterThatXmlForbids) {
    WriteGame(kCounter);
    folder.Write("tests/odd.as", R"([Test] void Odd() { Print("a\uFFFFb\uFFFEc\x01-\uFFFD\u00E9"); })");
    EXPECT_EQ(Run({"test", ".", "--junit", "results.xml"}).status, 0);
    EXPECT_TRUE(Contains(ReadFile(folder.path() / "results.xml"), "<system-out>a?b?c?-\uFFFD\u00E9\n"));
}

TEST_F(Cli, AFailedTestShowsBothValuesAndLeavesAReplay) {
    WriteGame(kCounter);
    folder.Write(
        "tests/count.as",
        R"([Test] void Counts() { world.LoadScene("main"); RunFrames(2); ExpectEqual(Game::Of(world.FindById(1)).count, 2); }
        [Test] void Miscounts() { world.LoadScene("main"); RunFrames(1); ExpectEqual(Game::Of(world.FindById(1)).count, 5, "<a&b>"); }
        [Test] void SavesToItsOwnSlots() { Expect(saves.Slots().isEmpty()); saves.SaveTo("a"); RunFrames(3); saves.LoadFrom("a");
                                           RunFrames(1); ExpectEqual(world.frame, 1); })");
    const Outcome outcome = Run({"test", ".", "--junit", "results.xml"});
    EXPECT_EQ(outcome.status, 1);
    for (const char* part :
         {"ok   Counts\nFAIL Miscounts\n1\ntests/count.as:2:", "expected 5, but got 1", "2 passed, 1 failed"}) {
        EXPECT_TRUE(Contains(outcome.out, part));
    }
    const std::string xml = ReadFile(folder.path() / "results.xml");
    EXPECT_TRUE(Contains(xml, R"(tests="3" failures="1")"));
    EXPECT_TRUE(Contains(xml, R"(<failure message="&#60;a&#38;b&#62;: expected 5)"));

    const Outcome replay = Run({"replay", ".", "test-replays/Miscounts.replay"});
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_EQ(replay.out, "1\n");
    EXPECT_EQ(Run({"test", ".", "--filter", "Counts"}).out, "ok   Counts\n1 passed, 0 failed\n");
    EXPECT_EQ(Run({"test", ".", "--filter", "Nothing"}).status, 2);
}

TEST_F(Cli, TheStarterPassesItsOwnTests) {
    ASSERT_EQ(Run({"new", "starter"}).status, 0);
    const Outcome outcome = Run({"test", "starter"});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(Cli, TheRaceExamplePassesItsOwnTests) {
    const std::string race = TICKWORK_SOURCE_DIR "/examples/race";
    const Outcome outcome = Run({"test", race, "--replays", "replays"});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace tickwork::test
