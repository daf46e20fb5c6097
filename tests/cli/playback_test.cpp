// `replay --inputs-only`, and the options with which other commands take a recording.

#include "cli/fixture.h"

namespace tickwork::test {
namespace {

class Playback : public Cli {
protected:
    /// A game that adds `step` to its height with each jump. `members` are further ones of its component.
    void WriteJumper(int step, const std::string& members = "") const {
        WriteGame(fmt::format(R"(int height = 0; int step = {};
            void OnUpdate(float dt) override {{
                if (input.Pressed("jump")) Print(world.frame + ": " + (height += step));
            }} {})",
                              step, members));
    }

    /// Six frames, with jumps in frames 1 and 4.
    Outcome Record(std::vector<std::string> options = {}) const {  // NOLINT(modernize-use-nodiscard)
        folder.Write("keys.yaml",
                     "[{frame: 1, action: jump, value: 1}, {frame: 2, action: jump, value: 0},"
                     " {frame: 4, action: jump, value: 1}]");
        options.insert(options.begin(),
                       {"run", ".", "--frames", "6", "--input", "keys.yaml", "--record", "run.replay"});
        Outcome outcome = Run(options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome;
    }

    [[nodiscard]] Outcome Retry(std::vector<std::string> options = {}, const std::string& file = "run.replay") const {
        options.insert(options.begin(), {"replay", ".", file, "--inputs-only"});
        return Run(options);
    }

    static std::string HashLine(const Outcome& outcome) { return outcome.err.substr(outcome.err.find("hash "), 21); }
};

TEST_F(Playback, InputsOnlyIsARunOfTheChangedProjectWithTheRecordedInput) {
    WriteJumper(1);
    const Outcome recorded = Record({"--seed", "7", "--fps", "25", "--light", "--hash"});
    EXPECT_EQ(HashLine(Retry({"--hash"})), HashLine(recorded));

    WriteJumper(10, R"(void OnDestroy() override { Print("end"); })");
    folder.Write("scenes/main.yaml", "entities: [{name: New}, {prefab: jumper}]");
    folder.Write("prefabs/jumper.yaml", "components: {Game: {height: 100}}");
    EXPECT_EQ(Run({"replay", ".", "run.replay"}).status, 1);
    const Outcome retried = Retry({"--hash", "--record", "fixed.replay"});
    EXPECT_EQ(retried.status, 0) << retried.err;
    EXPECT_EQ(retried.out, "1: 110\n4: 120\nend\n");
    EXPECT_TRUE(Contains(retried.err, "ran 6 frames"));
    EXPECT_EQ(HashLine(retried), HashLine(Record({"--seed", "7", "--fps", "25", "--hash"})));
    EXPECT_TRUE(Contains(Run({"replay", ".", "fixed.replay"}).err, "6 frames matched"));
}

TEST_F(Playback, InputsOnlyFailsOnAnErrorEndsOnQuitAndWarnsOfALostAction) {
    WriteJumper(1);
    Record();
    WriteJumper(1, "void OnPreFrame() override { if (world.frame == 2) { world.Quit(); Game@ none; none.step++; } }");
    const Outcome failed = Retry();
    EXPECT_EQ(failed.status, 1);
    EXPECT_EQ(failed.out, "1: 1\n");
    EXPECT_TRUE(Contains(failed.err, "ran 3 frames"));
    EXPECT_TRUE(Contains(failed.err, "1 distinct error"));

    WriteGame("");
    folder.Write("tickwork.yaml", "input: {hop: [space]}");
    EXPECT_TRUE(Contains(Retry().err, "run.replay: warning: the project no longer has the action 'jump'"));
}

TEST_F(Playback, InputsOnlyGoesOnFromASaveAndMigratesOnlyAChangedClass) {
    const std::string restored = R"(void OnRestored() override { height += 1000; })";
    WriteJumper(1, restored);
    ASSERT_EQ(Run({"run", ".", "--frames", "1", "--save", "start.save"}).status, 0);
    ASSERT_EQ(Record({"--load", "start.save"}).out, "1: 1001\n4: 1002\n");
    EXPECT_EQ(Retry().out, "1: 1001\n4: 1002\n");

    WriteJumper(1, "void OnMigrate(int version, const dictionary &in old) override { height = 50; }");
    folder.Write("scripts/main.as", "[Version(1)] " + ReadFile(folder.path() / "scripts/main.as"));
    const Outcome migrated = Retry();
    EXPECT_EQ(migrated.out, "1: 51\n4: 52\n") << migrated.err;
}

TEST_F(Playback, InputsOnlyRunsAFailedTestsSetUpAgain) {
    WriteJumper(1);
    folder.Write("tests/jump.as", R"([Test] void Jumps() {
        world.LoadScene("main");
        Game@ game = Game::Of(world.FindById(1));
        input.Set("jump", 1); RunFrames(1);
        game.height *= 2;
        input.Set("jump", 0); RunFrames(1);
        input.Set("jump", 1); RunFrames(1);
        ExpectEqual(game.height, 15);
        RunFrames(100);
    })");
    ASSERT_EQ(Run({"test", "."}).status, 1);
    std::filesystem::rename(folder.path() / "test-replays/Jumps.replay", folder.path() / "run.replay");
    const Outcome unfixed = Retry();
    EXPECT_EQ(unfixed.status, 0);
    EXPECT_EQ(unfixed.out, "0: 1\n2: 3\n");
    EXPECT_TRUE(Contains(unfixed.err, "warning: the test Jumps fails here: expected 15, but got 3"));

    WriteJumper(5);
    const Outcome fixed = Retry({"--record", "fixed.replay"});
    EXPECT_EQ(fixed.status, 0);
    EXPECT_EQ(fixed.out, "0: 5\n2: 15\n");
    EXPECT_TRUE(fixed.err.starts_with("ran 3 frames")) << fixed.err;
    EXPECT_EQ(Run({"replay", ".", "fixed.replay"}).out, fixed.out);
    EXPECT_EQ(Retry({"--to", "1"}).out, "0: 5\n");

    std::filesystem::remove(folder.path() / "tests/jump.as");
    const Outcome orphaned = Retry();
    EXPECT_EQ(orphaned.out, unfixed.out);
    EXPECT_TRUE(Contains(orphaned.err, "the recorded state, which the old code made, replaces"));
}

TEST_F(Playback, InputsOnlyPlaysRecordingsOfVersion1) {
    const std::string valley = TICKWORK_SOURCE_DIR "/tests/state/fixtures/valley";
    const Outcome retried = Run({"replay", valley, valley + "-1.replay", "--inputs-only", "--record", "new.replay"});
    EXPECT_EQ(retried.status, 0) << retried.err;
    EXPECT_EQ(retried.out, Run({"replay", valley, valley + "-1.replay"}).out);
    EXPECT_TRUE(Contains(Run({"replay", valley, "new.replay"}).err, "120 frames matched"));
}

TEST_F(Playback, TheEditorWithoutAWindowRunsARecordingToItsEnd) {
    WriteJumper(1);
    Record();
    EXPECT_EQ(Run({"edit", ".", "--headless", "--replay", "run.replay"}).out, "1: 1\n4: 2\n");
    WriteJumper(2);
    const Outcome differed = Run({"edit", ".", "--headless", "--replay", "run.replay"});
    EXPECT_EQ(differed.status, 1);
    EXPECT_TRUE(Contains(differed.err, "Game.step: recorded 1, replayed 2"));
}

TEST_F(Playback, OptionsThatContradictARecordingAreRefused) {
    WriteJumper(1);
    Record();
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{"play", ".", "--replay", "run.replay", "--seed", "3"}, "--seed does not go with --replay"},
        {{"play", ".", "--replay", "run.replay", "--input", "keys.yaml"}, "--input does not go with --replay"},
        {{"play", ".", "--replay", "keys.yaml"}, "keys.yaml: error: cannot replay it"},
        {{"play", ".", "--inputs-only"}, "--inputs-only needs --replay"},
        {{"edit", ".", "--headless", "--replay", "none.replay"}, "none.replay"},
        {{"replay", ".", "run.replay", "--record", "copy.replay"}, "--record needs --inputs-only"},
        {{"replay", ".", "run.replay", "--inputs-only", "--record", "./run.replay"}, "the recording"},
        {{"replay", ".", "run.replay", "--inputs-only", "--to", "7"}, "goes from frame 0 to 6"},
    };
    for (const auto& [arguments, part] : mistakes) {
        const Outcome outcome = Run(arguments);
        EXPECT_EQ(outcome.status, 2) << part;
        EXPECT_TRUE(Contains(outcome.err, part));
    }
}

}  // namespace
}  // namespace tickwork::test
