// Files that earlier builds wrote. Each build of CI, with either compiler, optimised or not, must agree with them.

#include "cli/fixture.h"

namespace tickwork::test {
namespace {

std::string Fixture(const std::string& name) { return TICKWORK_SOURCE_DIR "/tests/state/fixtures/" + name; }

TEST_F(Cli, EveryBuildGivesTheSameHashAtAnyThreadCount) {
    for (const char* threads : {"1", "2"}) {
        const Outcome outcome = Run({"run", Fixture("valley"), "--frames", "300", "--hash", "--threads", threads});
        EXPECT_TRUE(Contains(outcome.err, "hash 359691dc493dcb17\n"));
    }
}

TEST_F(Cli, ASaveOfVersion1OpensWhole) {
    const Outcome outcome = Run({"run", Fixture("valley"), "--load", Fixture("valley-1.save"), "--frames", "99"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err.find("warning"), std::string::npos) << outcome.err;
    EXPECT_EQ(
        outcome.out,
        "213 chunks/2_0, 2 ewes\n219 gate true\n237 chunks/3_0, 2 ewes\ngone 11\nheard 43\n50 bleats, 12 pulls\n");
}

TEST_F(Cli, ARecordingOfVersion1Replays) {
    EXPECT_TRUE(Contains(Run({"replay", Fixture("valley"), Fixture("valley-1.replay")}).err, "120 frames matched"));
}

TEST_F(Cli, AnonymousFunctionsOfVersion1AreFoundAndReplay) {
    const Outcome replayed = Run({"replay", Fixture("workshop"), Fixture("workshop-1.replay")});
    EXPECT_TRUE(Contains(replayed.err, "6 frames matched")) << replayed.err;
    const Outcome resumed = Run({"run", Fixture("workshop"), "--load", Fixture("workshop-1.save"), "--frames", "1"});
    EXPECT_EQ(resumed.err.find("warning"), std::string::npos) << resumed.err;
    EXPECT_EQ(resumed.out, "early\n6 7 3 4 8 9 1 5 2 2 5 52(1, 2, 3)Atrue131b\n");
}

TEST_F(Cli, VerifyFindsNothingThatEscapesInScriptsAndStreaming) {
    const Outcome outcome = Run({"run", Fixture("valley"), "--frames", "160", "--verify"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

#ifdef TICKWORK_AI
TEST_F(Cli, EveryBuildSimulatesPhysicsAndAiAlike) {
    constexpr std::string_view kHash = "hash 53913d06a09a6fb6\n";
    EXPECT_TRUE(Contains(Run({"run", Fixture("yard"), "--frames", "400", "--hash", "--threads", "2"}).err, kHash));
    // The recording opens, but its dog rolls its head as it looks up, which no build does.
    EXPECT_TRUE(Contains(Run({"replay", Fixture("yard"), Fixture("yard-1.replay")}).err, "recording in frame 0"));

    const Outcome resumed =
        Run({"run", Fixture("yard"), "--load", Fixture("yard-1.save"), "--frames", "250", "--hash"});
    EXPECT_EQ(resumed.out, "chases 5\nends 15\nlines 16\ntouches 18\n");
    EXPECT_TRUE(Contains(resumed.err, kHash));
}
#endif

}  // namespace
}  // namespace tickwork::test
