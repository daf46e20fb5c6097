// Playing inside the editor, and the timeline.

#include "desk.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

std::pair<std::string, std::string> Counter(const std::string& step) {
    return {"scripts/a.as", "class Counter : Component { int count; void OnTick(float dt) override { count += " + step +
                                "; entity.Translate(vec3(1, 0, 0)); } void OnUpdate(float dt) override {} }"};
}

constexpr const char* kCounted = "entities: [{name: A, components: {Counter: }}]";

std::int64_t CountIn(Desk& desk) { return Of("Counter", desk->game()->Find("A")).Get("count").AsInteger(); }

void RunFrames(Desk& desk, int count) {
    for (int i = 0; i < count; ++i) desk->Update(1.0 / 60);
}

TEST(Play, HasTheUnsavedEditsAndStopGoesBackToThemExactly) {
    Desk desk(kCounted, {Counter("1")});
    desk["A"].Set("Counter.count", 100);
    const std::string text = desk->Text();
    const std::uint64_t hash = StateHash(desk->world());
    desk->Play();
    RunFrames(desk, 5);
    EXPECT_EQ(CountIn(desk), 105);
    EXPECT_FALSE(SourceOf(desk->game()->Find("A")).alive());
    EXPECT_ERROR(desk["A"].Rename("B"), "while the game is being played");
    desk->Stop();
    EXPECT_EQ(desk->Text(), text);
    EXPECT_EQ(StateHash(desk->world()), hash);
    EXPECT_EQ(desk.OnDisk(), kCounted);
    EXPECT_TRUE(desk->Undo());
}

TEST(Play, TheTimelineRewindsStepsAndResumes) {
    Desk desk(kCounted, {Counter("1")});
    desk->Play();
    Timeline& timeline = *desk->timeline();
    RunFrames(desk, 10);
    timeline.Rewind(4);
    RunFrames(desk, 2);
    EXPECT_EQ(CountIn(desk), 4);
    std::string calls;
    for (const TimelineCall& call : timeline.CallsOf(3)) {
        if (call.entity != 0) calls += fmt::format("{}.{} of {}; ", call.type, call.name, call.entity);
    }
    EXPECT_EQ(calls, "Counter.OnUpdate of 1; Counter.OnTick of 1; ");
    timeline.Step();
    EXPECT_EQ(CountIn(desk), 5);
    EXPECT_EQ(timeline.last_frame(), 10);
    timeline.set_paused(false);
    RunFrames(desk, 1);
    EXPECT_EQ(timeline.last_frame(), 6);
    EXPECT_TRUE(timeline.CallsOf(8).empty());
}

TEST(Play, AFrameFromBeforeAHotReloadResumesUnderTheNewCode) {
    Desk desk(kCounted, {Counter("1")});
    desk["A"].Set("Counter.count", 1000);
    desk->Play();
    RunFrames(desk, 5);
    desk.folder.Write(Counter("").first, Counter("100").second);
    desk->Reload();
    RunFrames(desk, 2);
    EXPECT_EQ(CountIn(desk), 1205);
    for (const int frame : {6, 1, 3}) desk->timeline()->Rewind(frame);
    EXPECT_EQ(CountIn(desk), 1003);
    desk->timeline()->set_paused(false);
    RunFrames(desk, 2);
    EXPECT_EQ(CountIn(desk), 1203);
    EXPECT_EQ(desk.reported, "");
}

}  // namespace
}  // namespace tickwork::test
