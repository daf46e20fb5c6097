#include <gmock/gmock.h>

#include "support/stage.h"
#include "tickwork/script/script.h"
#include "tickwork/state/state.h"
#include "tickwork/view/view.h"

namespace tickwork::test {
namespace {

using testing::HasSubstr;

class LocalFrames : public Staged {
protected:
    LocalFrames() {
        AddScripting(types);
        AddView(types);
    }

    void Script(std::string_view text) const { folder.Write("scripts/main.as", text); }

    /// Runs a frame and then OnLocalFrame, and returns the texts that it drew.
    std::string Picture(int player) {
        Run(1);
        const std::uint64_t before = StateHash(*world);
        local().Update(player);
        EXPECT_EQ(StateHash(*world), before);
        std::string texts;
        for (const DrawnText& text : local().drawing().texts) texts += text.text + ";";
        return texts;
    }

    LocalView& local() { return world->System<LocalView>(); }
};

TEST_F(LocalFrames, KnowThePlayerAndKeepFieldsOfTheirOwn) {
    Script(R"(
        class Menu : Service {
            [Local] array<string> log;
            void OnLocalFrame(float dt) override { log.insertLast("x"); draw.Text("log " + log.length(), 0, 0); }
        }
        class Hud : Component {
            [Inject] Menu@ menu;
            int score;
            [Local] int pictures = 10;
            void OnUpdate(float dt) override { score += pictures; }
            void OnLocalFrame(float dt) override { draw.Text(local_view.player + " " + score + " " + ++pictures, 0, 0); }
        })");
    Begin("- components: {Hud: }");
    EXPECT_EQ(Picture(2), "log 1;2 10 11;");
    const WorldSnapshot earlier = world->Snapshot();
    EXPECT_EQ(Picture(2), "log 2;2 20 12;");
    world->Restore(earlier);
    EXPECT_EQ(Picture(0), "log 3;0 20 13;");
}

TEST_F(LocalFrames, ChooseTheCamera) {
    Script(R"(
        class Hud : Component {
            void OnLocalFrame(float dt) override {
                if (local_view.player == 2) local_view.Show(Camera::Of(world.Find("Side")));
                if (local_view.player == 3) local_view.Look(vec3(7, 0, 0), quat());
            }
        })");
    Begin(R"(
- {position: [1, 0, 0], components: {Camera: {priority: 1, field_of_view: 30}, Hud: }}
- {name: Side, position: [2, 0, 0], components: {Camera: }})");
    std::string seen;
    for (const int player : {1, 2, 3, 1}) {
        Picture(player);
        const Viewpoint viewpoint = local().viewpoint().value_or(Viewpoint());
        seen += fmt::format("{}/{} ", viewpoint.position.x, viewpoint.field_of_view);
    }
    EXPECT_EQ(seen, "1/30 2/60 7/30 1/30 ");
}

TEST_F(LocalFrames, CannotChangeWhatIsShared) {
    for (const auto& [statement, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"score++;", "Hud.score: from 0 to 1"},
             {"Camera::Of(entity).priority = 4;", "Camera.priority: from 0 to 4"},
             {"total = 3;", "total"},
             {"world.Random();", "random"},
             {"entity.position = vec3(1, 2, 3);", "OnLocalFrame may not change the world"},
             {"entity.Destroy();", "OnLocalFrame may not change the world"}}) {
        Script("int total; class Hud : Component { int score; void OnLocalFrame(float dt) override { " + statement +
               " } }");
        Begin("- components: {Hud: , Camera: }");
        Picture(1);
        Picture(1);
        EXPECT_THAT(TakeErrors(), HasSubstr(complaint));
        EXPECT_EQ(world->errors().size(), 1U) << statement;
    }
}

TEST_F(LocalFrames, TheSharedGameCannotAskWhoIsHere) {
    Script("class Hud : Component { void OnUpdate(float dt) override { Print(local_view.player); } }");
    Begin("- components: {Hud: }");
    EXPECT_EQ(Run(1), "");
    EXPECT_THAT(TakeErrors(), HasSubstr("local_view is only for OnLocalFrame"));
}

TEST_F(LocalFrames, AFieldThatCannotBeKeptIsRefused) {
    Script("class Note {} class Hud : Component { [Local] Note@ note; }");
    EXPECT_THAT([this] { Load(""); }, testing::ThrowsMessage<Error>(HasSubstr("Hud.note cannot be [Local]")));
}

struct Dial {
    int turns = 0;
    void OnLocalFrame(Self self, float /*dt*/) {
        turns += self.world().System<LocalView>().player();
        self.world().System<Draw>().Text(std::to_string(turns), 0, 0);
    }
};

TEST_F(LocalFrames, WorkFromCpp) {
    types.Component<Dial>("Dial").Field("turns", &Dial::turns).Local();
    const Entity entity = Begin("- components: {Dial: }");
    Picture(2);
    EXPECT_EQ(Picture(2), "4;");
    EXPECT_EQ(Of<Dial>(entity)->turns, 0);
}

}  // namespace
}  // namespace tickwork::test
