// A recording on the editor's timeline.

#include "desk.h"
#include "tickwork/state/replay.h"

namespace tickwork::test {
namespace {

std::string Tally(const std::string& step) {
    return "class Tally : Component { int count; void OnUpdate(float dt) override { count += " + step + "; } }";
}

/// An editor on a project, and a recording of it with another seed and 2,000 frames of 1/20 s.
class Recorded : public testing::Test {
protected:
    Recorded() {
        World world(LoadProject(desk.folder.path(), DeskTypes(), {{{"seed", "9"}}}));
        const Recorder recorder(world, file, {.from_start = true});
        for (int frame = 0; frame < 2000; ++frame) world.RunFrame(0.05);
    }

    Timeline& Open() {
        desk->OpenRecording(file, DeskTypes());
        return *desk->timeline();
    }

    std::int64_t Count() { return Of("Tally", desk->game()->Find("A")).Get("count").AsInteger(); }

public:
    Desk desk{"entities: [{name: A, components: {Tally: }}]", {{"scripts/a.as", Tally("1")}}};
    std::filesystem::path file = desk.folder.path() / "run.replay";
};

TEST_F(Recorded, TheWholeOfItCanBeScrubbedAndSteppedAndPlaysAtItsOwnPace) {
    desk["A"].Set("Tally.count", 100);
    Timeline& timeline = Open();
    EXPECT_TRUE(timeline.paused());
    EXPECT_EQ(timeline.last_frame(), 2000);
    for (const std::int64_t frame : {1999, 3, 1500, 1499, 0, 2000}) {
        timeline.Rewind(frame);
        EXPECT_EQ(Count(), frame);
        EXPECT_EQ(timeline.CallsOf(frame - 1).empty(), frame == 0);
    }
    timeline.Step();
    EXPECT_EQ(timeline.frame(), 2000);

    timeline.Rewind(1996);
    timeline.set_paused(false);
    for (int i = 0; i < 7; ++i) desk->Update(1.0 / 60);
    EXPECT_EQ(Count(), 1998);
    desk->Update(1);
    EXPECT_EQ(Count(), 2000);
    EXPECT_TRUE(timeline.paused());
    EXPECT_EQ(desk.reported, "");

    EXPECT_ERROR(desk["A"].Rename("B"), "while the game is being played");
    EXPECT_ERROR(desk->Reload(), "a recording cannot take up changed files");
    desk->Stop();
    EXPECT_EQ(desk["A"].Get("Tally.count"), Value(100));
}

TEST_F(Recorded, ADivergenceIsReportedOnceAndBecomesTheEnd) {
    desk.folder.Write("scripts/a.as", Tally("world.frame == 30 ? 2 : 1"));
    Timeline& timeline = Open();
    for (const std::int64_t target : {100, 31}) {
        timeline.Rewind(target);
        EXPECT_EQ(timeline.frame(), 31);
        EXPECT_EQ(timeline.last_frame(), 31);
        timeline.Rewind(30);
        EXPECT_EQ(Count(), 30);
        EXPECT_FALSE(timeline.replay()->divergence());
    }
    EXPECT_EQ(desk.reported,
              "error: the replay differs from the recording in frame 30\n"
              "  A (id 1) Tally.count: recorded 31, replayed 32\n");
    EXPECT_ERROR(timeline.Rewind(32), "goes from 0 to 31");
}

}  // namespace
}  // namespace tickwork::test
