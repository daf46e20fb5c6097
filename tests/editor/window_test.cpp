// `tickwork edit`, driven with mouse and keys on a display of the test's own. Places are for a window of 1280 by 720.
// The window takes each key in a frame of its own, so a tap of Shift lets a frame pass however slow the machine is.

#include "../cli/fixture.h"
#include "base/text.h"
#include "support/display.h"

namespace tickwork::test {
namespace {

constexpr const char* kYard = R"(# The yard.
entities:
  - name: Floor   # Do not move.
    position: [0, -0.5, 0]
    components: {Model: {size: [8, 1, 8]}}
)";

struct Spot {
    int x = 0;
    int y = 0;
};

constexpr Spot kFirstPrefab{60, 462};
constexpr Spot kMiddleOfViewport{596, 258};
constexpr Spot kFirstField{1160, 310};
constexpr Spot kEndOfTimeline{880, 512};
constexpr Spot kStartOfTimeline{270, 512};
constexpr Spot kDoNotSave{680, 376};

class EditorWindow : public Cli {
protected:
    EditorWindow() {
        folder.Write("scenes/main.yaml", kYard);
        folder.Write("prefabs/guard.yaml", "name: Guard\nclass: Guard\ncomponents: {Model: {size: [1, 2, 1]}}");
        folder.Write("scripts/guard.as", R"(class Guard : Component {
            [Range(0, 10)] int alertness = 1;
            void OnStart() override { Print("on duty at " + alertness); }
            void OnUpdate(float dt) override { if (world.frame == 3) Print("third frame"); }
            void OnEditorInit() override { Print("placed at " + alertness); }
            void OnEditorFieldChanged(const string &in name) override { Print(name + " is " + alertness); }
        })");
    }

    [[nodiscard]] Process Start(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {TICKWORK_COMMAND, "edit", "."});
        return display_.Start(std::move(options), folder.path());
    }
    /// `pattern` is a regular expression.
    void AwaitTitle(const std::string& pattern) const { display_.Focus(pattern); }
    void Press(const std::string& keys) const { Do("key " + keys); }
    void Click(Spot spot) const { Do(fmt::format("mousemove {} {} click 1", spot.x, spot.y)); }

    /// It rests on the way, since a drop takes a frame or two to find its target.
    void Drag(Spot from, Spot to) const {
        Do(fmt::format("mousemove {} {} mousedown 1", from.x, from.y));
        for (const int short_by : {9, 6, 3, 0}) Do(fmt::format("mousemove {} {} key Shift_L", to.x + short_by, to.y));
        Do("mouseup 1");
    }

    static testing::AssertionResult Prints(const Process& editor, const std::string& ending) {
        if (Eventually([&] { return editor.out().ends_with(ending); })) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it printed:\n" << editor.out() << editor.err();
    }

    [[nodiscard]] std::string Scene() const { return ReadFile(folder.path() / "scenes/main.yaml"); }

private:
    void Do(const std::string& command) const {
        const std::vector<std::string_view> words = Split(command, ' ');
        display_.Do({words.begin(), words.end()});
    }

    Display display_;
};

TEST_F(EditorWindow, PlaceAGuardChangeAFieldUndoPlayRewindSaveAndReopen) {
    Process editor = Start();
    AwaitTitle("^scenes/main.yaml - ");
    Drag(kFirstPrefab, kMiddleOfViewport);
    ASSERT_TRUE(Prints(editor, "placed at 1\n"));
    for (const std::string digit : {"7", "9"}) {
        Click(kFirstField);
        Press("Shift_L Shift_L " + digit);
        ASSERT_TRUE(Prints(editor, "alertness is " + digit + "\n"));
        Press("Return Shift_L Shift_L");
    }
    Press("ctrl+z");
    ASSERT_TRUE(Prints(editor, "alertness is 7\n"));

    const std::string round = "on duty at 7\nthird frame\n";
    Press("F5");
    ASSERT_TRUE(Prints(editor, round));
    Drag(kEndOfTimeline, kStartOfTimeline);
    AwaitTitle("paused at frame 0");
    Press("F6");
    ASSERT_TRUE(Prints(editor, round + round));
    Press("F5 ctrl+s ctrl+q");
    const Outcome outcome = editor.Wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    const std::string saved = Scene();
    EXPECT_TRUE(saved.starts_with(std::string(kYard) + "  - prefab: guard\n    position: [")) << saved;
    EXPECT_TRUE(saved.ends_with("]\n    class: {alertness: 7}\n")) << saved;

    // A click finds it there again. Closing with it deleted asks, and the answer is not to save.
    Process again = Start();
    ASSERT_TRUE(Prints(again, "placed at 7\n"));
    AwaitTitle("^scenes/main.yaml - ");
    Click(kMiddleOfViewport);
    Press("Delete ctrl+z");
    ASSERT_TRUE(Prints(again, "placed at 7\nplaced at 7\n"));
    Press("ctrl+shift+z ctrl+q Shift_L Shift_L");
    Click(kDoNotSave);
    EXPECT_EQ(again.Wait().status, 0);
    EXPECT_EQ(Scene(), saved);
}

TEST_F(EditorWindow, ARecordingIsScrubbedAndSteppedBothWays) {
    folder.Write("scenes/main.yaml", "entities: [{prefab: guard}]");
    ASSERT_EQ(Run({"run", ".", "--frames", "20", "--record", "run.replay"}).status, 0);
    Process editor = Start({"--replay", "run.replay"});
    AwaitTitle("paused at frame 0");
    Press("F8 F8");
    AwaitTitle("paused at frame 2\\)");
    Press("F6");
    AwaitTitle("paused at frame 20");
    Press("F7");
    AwaitTitle("paused at frame 19");
    Drag(kEndOfTimeline, kStartOfTimeline);
    AwaitTitle("paused at frame 0");
    Press("F5 ctrl+q");
    const Outcome outcome = editor.Wait();
    EXPECT_EQ(outcome.out, "placed at 1\non duty at 1\nthird frame\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(EditorWindow, WorkOutlivesAKillAndAHandleMovesIt) {
    Process killed = Start();
    AwaitTitle("^scenes/main.yaml - ");
    Press("ctrl+e");
    ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(folder.path() / "scenes/.main.yaml.recovery"); }));
    killed.Signal(SIGKILL);
    killed.Wait();

    Process editor = Start();
    AwaitTitle("^scenes/main.yaml - ");
    Press("Shift_L Shift_L Return");
    AwaitTitle("^scenes/main.yaml \\* - ");
    Click(kMiddleOfViewport);
    Press("g");
    Drag({kMiddleOfViewport.x, kMiddleOfViewport.y - 55}, {kMiddleOfViewport.x, kMiddleOfViewport.y - 140});
    Press("ctrl+q Shift_L Shift_L Return");
    EXPECT_EQ(editor.Wait().status, 0);
    EXPECT_TRUE(Contains(Scene(), "  - name: Entity\n    position: ["));
    EXPECT_TRUE(Contains(Scene(), ", 2, ")) << "it is on the grid, and higher";
}

}  // namespace
}  // namespace tickwork::test
