// Menus, without a window.

#include <gmock/gmock.h>

#include "support/stage.h"
#include "tickwork/script/script.h"
#include "tickwork/state/replay.h"
#include "tickwork/view/view.h"
#include "view/utf8.h"

namespace tickwork::test {
namespace {

constexpr std::string_view kOptionsMenu = R"(
    bool subtitles = false;
    float volume = 0.5;
    string name = "Ada";
    void OnPreFrame() override {
        if (ui.Button("Play")) Print("play");
        if (ui.Button("Continue", false)) Print("continue");
        subtitles = ui.Toggle("Subtitles", subtitles);
        volume = ui.Slider("Volume " + volume, volume);
        name = ui.TextField("Name", name, 6);
        if (ui.Back()) Print("back");
    })";

class Menus : public Staged {
protected:
    Menus() {
        AddScripting(types);
        AddState(types);
        AddView(types);
    }

    /// Runs the first frame, which shows the menu.
    void Show(std::string_view members) {
        folder.Write("scripts/main.as", "class Menu : Component {" + std::string(members) + "}");
        Begin("- {name: Menu, components: {Menu: }}");
        Run(1);
    }

    void Tap(std::string_view action, float value = 1, int player = 1) {
        world->input().Player(player).Set(action, value);
        world->input().Player(player).Set(action, 0);
    }

    /// The focus after each of the actions, one in a frame.
    std::string FocusAfter(std::initializer_list<const char*> actions) {
        std::string labels;
        for (const char* action : actions) {
            Tap(action);
            Run(1);
            labels += ui().focused() + ";";
        }
        return labels;
    }

    void PointAt(float x, float y) {
        world->input().Set("ui_pointer_x", x);
        world->input().Set("ui_pointer_y", y);
    }

    void TypeKeys(std::u32string_view keys) {
        for (const char32_t key : keys) Tap("ui_text", static_cast<float>(key));
    }

    Ui& ui() { return world->System<Ui>(); }
    Value Field(std::string_view name) { return Of("Menu", world->Find("Menu")).Get(name); }
};

TEST_F(Menus, ATestWorksEachWidgetByItsLabel) {
    Show(kOptionsMenu);
    ui().Click("Play");
    ui().Click("Subtitles");
    ui().Slide("Volume 0.5", 1);
    ui().Type("Name", "Zoë Жизнь");
    EXPECT_EQ(Run(2), "play ");
    EXPECT_EQ(Field("subtitles"), Value(true));
    EXPECT_EQ(Field("volume"), Value(1.F));
    EXPECT_EQ(Field("name"), Value("Zoë Жи"));
    EXPECT_FALSE(ui().typing());

    EXPECT_TRUE(Contains(ErrorOf([&] { ui().Click("Quit"); }), "the last frame showed 'Play', 'Continue'"));
    EXPECT_TRUE(Contains(ErrorOf([&] { ui().Click("Continue"); }), "'Continue' is not enabled"));
    EXPECT_TRUE(Contains(ErrorOf([&] { ui().Type("Play", "x"); }), "'Play' is no text field"));
}

TEST_F(Menus, KeysSkipWhatIsDisabledWrapAroundAndStepSliders) {
    Show(kOptionsMenu);
    EXPECT_EQ(ui().focused(), "Play");
    EXPECT_EQ(FocusAfter({"ui_right", "ui_up", "ui_down", "ui_down", "ui_next"}),
              "Play;Name;Play;Subtitles;Volume 0.5;");
    FocusAfter({"ui_right", "ui_right", "ui_left"});
    EXPECT_EQ(Field("volume"), Value(0.55F)) << "it keeps the focus though its label changes";
    Tap("ui_up");
    Tap("ui_up");
    Tap("ui_accept");
    Tap("ui_back");
    EXPECT_EQ(Run(2), "play back ");
}

TEST_F(Menus, AHeldDirectionRepeatsButAFaintStickDoesNothing) {
    Show(R"(float level = 0; void OnUpdate(float dt) override { level = ui.Slider("Level", level, 0, 100, 1); })");
    world->input().Set("ui_right", 0.3F);
    Run(30);
    EXPECT_EQ(Field("level"), Value(0.F));
    world->input().Set("ui_right", 0.9F);
    Run(20);
    EXPECT_EQ(Field("level"), Value(1.F));
    ExpectRewinds(40, [&] { return Field("level"); });
    world->input().Set("ui_right", 0);
    Run(30);
    EXPECT_EQ(Field("level"), Value(7.F));
}

TEST_F(Menus, TheFocusFollowsThePlacesOfWidgetsAndStartsOverOnANewPage) {
    Show(R"(
        bool asking = false;
        void OnUpdate(float dt) override {
            if (asking) { ui.Button("Yes"); if (ui.Button("No")) { asking = false; ui.Focus("B"); } return; }
            ui.Row(0.1, 0.1, 0.2); ui.Button("A"); ui.Button("B");
            ui.Row(0.1, 0.3, 0.2); ui.Button("C"); if (ui.Button("D")) asking = true;
        })");
    EXPECT_EQ(FocusAfter({"ui_down", "ui_left", "ui_up", "ui_right", "ui_right", "ui_up"}), "C;D;B;A;B;D;");
    EXPECT_EQ(FocusAfter({"ui_accept", "ui_left", "ui_down", "ui_accept", "ui_back"}), "D;Yes;No;No;B;");
}

TEST_F(Menus, AClickCountsWhereItBeganAndEnded) {
    Show(kOptionsMenu);
    PointAt(0.5F, 0.33F);
    world->input().Set("ui_click", 1);
    EXPECT_EQ(Run(1), "");
    EXPECT_TRUE(ui().hovered());
    PointAt(0.5F, 0.5F);
    world->input().Set("ui_click", 0);
    EXPECT_EQ(Run(1), "");
    EXPECT_EQ(Field("subtitles"), Value(false));

    // A drag goes on outside the slider, and survives a save.
    PointAt(0.5F, 0.59F);
    world->input().Set("ui_click", 1);
    Run(1);
    EXPECT_NEAR(Field("volume").AsNumber(), 0.1, 1e-4);
    LoadFromBytes(*world, SaveToBytes(*world));
    PointAt(0.95F, 0.1F);
    Run(1);
    EXPECT_EQ(Field("volume"), Value(1.F));
    EXPECT_FALSE(ui().hovered());
}

TEST_F(Menus, AFieldTakesEveryCharacterOfAFrameAndHasACaret) {
    Show(kOptionsMenu);
    TypeKeys(U"lost");
    FocusAfter({"ui_up", "ui_accept"});
    ASSERT_TRUE(ui().typing());
    TypeKeys(U"ll\2\2\2\b");
    Run(1);
    EXPECT_EQ(Field("name"), Value("Aall"));
    LoadFromBytes(*world, SaveToBytes(*world));
    TypeKeys(U"é\x7f\1\U0001F600\n");
    Tap("ui_text", 0xD800);
    Tap("ui_text", 1e9F);
    Run(1);
    EXPECT_EQ(Field("name"), Value("\U0001F600Aéll"));
    EXPECT_EQ(world->System<Draw>().shown().texts.back().caret, 4U);
    Tap("ui_back");
    EXPECT_EQ(Run(1), "") << "the first Back only ends the typing";
    EXPECT_FALSE(ui().typing());
}

TEST_F(Menus, AreReplayedFromTheirInputAndEscapeNoSnapshot) {
    Show(kOptionsMenu);
    {
        const Recorder recorder(*world, folder.path() / "menu.replay");
        const Verifier verifier(*world);
        ui().Type("Name", "Bo");
        Run(1);
        FocusAfter({"ui_up", "ui_left", "ui_up", "ui_accept"});
        EXPECT_FALSE(verifier.divergence().has_value());
    }
    Replay replay(folder.path() / "menu.replay");
    replay.Begin(world->project());
    while (replay.Step()) {
    }
    EXPECT_FALSE(replay.divergence().has_value());
    EXPECT_EQ(StateHash(replay.world()), StateHash(*world));
    EXPECT_EQ(Of("Menu", replay.world().Find("Menu")).Get("name"), Value("Bo"));
}

TEST_F(Menus, AnyPlayerWorksThemWithTheControlsThatTheProjectChose) {
    folder.Write("tickwork.yaml", "{players: 2, input: {ui_accept: [e]}}");
    Show(R"(void OnUpdate(float dt) override { if (ui.Button("Ready")) Print("player " + ui.player); })");
    EXPECT_EQ(world->project().settings().input.at("ui_accept").positive, std::vector<std::string>{"e"});
    Tap("ui_accept", 1, 2);
    EXPECT_EQ(Run(1), "player 2 ");
}

TEST_F(Menus, AKeyThatWasHeldInASlotDoesNotRepeatAfterItIsLoaded) {
    folder.Write("scripts/main.as", R"(class Menu : Component {
        float level = 0;
        void OnUpdate(float dt) override {
            level = ui.Slider("Level", level, 0, 100, 1);
            if (input.Pressed("ui_right")) saves.SaveTo("slot");
            if (ui.Back()) saves.LoadFrom("slot");
        }
    })");
    world.emplace(Load("- {name: Menu, components: {Menu: }}"), WorldOptions{.save_folder = folder.path() / ".slots"});
    Run(1);
    world->input().Set("ui_right", 1);
    Run(30);
    ASSERT_EQ(Field("level"), Value(2.F));
    world->input().Set("ui_right", 0);
    Tap("ui_back");
    Run(60);
    EXPECT_EQ(Field("level"), Value(1.F));
}

TEST_F(Menus, AHotReloadBringsAndKeepsThem) {
    Show("");
    folder.Write("scripts/main.as", "class Menu : Component {" + std::string(kOptionsMenu) + "}");
    Reload(*world);
    Run(1);
    FocusAfter({"ui_down"});
    Reload(*world);
    FocusAfter({"ui_accept"});
    EXPECT_EQ(Field("subtitles"), Value(true));
}

TEST_F(Menus, WorkWhileTheGameIsPaused) {
    Show(R"(
        float level = 0;
        void OnPreFrame() override {
            if (world.frame == 0) world.paused = true;
            level = ui.Slider("Level", level, 0, 100, 1);
            if (ui.Button("Resume")) world.paused = false;
        })");
    world->input().Set("ui_right", 1);
    Run(28);
    EXPECT_EQ(Field("level"), Value(2.F)) << "a held key repeats by unscaled time";
    ui().Click("Resume");
    Run(1);
    EXPECT_FALSE(world->paused());
}

TEST_F(Menus, AreRefusedWhereTheyCouldNotWork) {
    Show(R"(
        void OnTick(float dt) override { ui.Button("Tick"); }
        void OnUpdate(float dt) override { ui.Slider("Flat", 1, 1, 1); }
        void OnLocalFrame(float dt) override { ui.Button("Local"); })");
    world->System<LocalView>().Update(1);
    EXPECT_THAT(TakeErrors(), testing::AllOf(testing::HasSubstr("runs once in every frame"),
                                             testing::HasSubstr("the slider 'Flat' needs"),
                                             testing::HasSubstr("OnLocalFrame may not change the world")));
    EXPECT_FALSE(ui().shown());
}

struct NativeMenu {
    static void OnPreFrame(Self self) {
        if (self.world().System<Ui>().Button("Go")) self.world().Print("go");
    }
};

TEST_F(Menus, AProjectWithoutWidgetsGetsNoActionsUnlessItsProgramAsks) {
    types.Component<NativeMenu>("NativeMenu");
    folder.Write("scripts/main.as", "int ui = 0; void Count() { ui++; }");
    Begin("- components: {NativeMenu: }");
    EXPECT_TRUE(world->project().settings().input.empty());
    Run(1);
    EXPECT_TRUE(Contains(TakeErrors(), "AddUiInput"));

    AddUiInput(types);
    Begin("- components: {NativeMenu: }");
    Run(1);
    ui().Click("Go");
    EXPECT_EQ(Run(1), "go ");
}

TEST(ScreenAreas, KeepTheirShapeAgainstTheirSide) {
    const ScreenArea wide{{10, 0}, {420, 180}};
    EXPECT_EQ(wide.Anchored(ScreenAnchor::Stretch), wide);
    EXPECT_EQ(wide.Anchored(ScreenAnchor::BottomRight), (ScreenArea{{110, 0}, {320, 180}}));
    const ScreenArea tall{{0, 0}, {320, 400}};
    EXPECT_EQ(tall.Anchored(ScreenAnchor::Left), (ScreenArea{{0, 110}, {320, 180}}));
}

TEST(Utf8, ReplacesEachByteThatIsNone) {
    EXPECT_EQ(view::ToUtf8(view::FromUtf8("aé€\U0001F600")), "aé€\U0001F600");
    EXPECT_EQ(view::FromUtf8("\xC0\x80z\xED\xA0\x80\xE2\x82"), U"\uFFFD\uFFFDz\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD");
}

}  // namespace
}  // namespace tickwork::test
