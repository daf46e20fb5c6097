#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/base/drawing.h"
#include "tickwork/base/time.h"
#include "tickwork/reflect/value.h"
#include "view/ui_actions.h"

namespace tickwork::view {

struct Widget {
    enum class Kind : std::uint8_t { Button, Toggle, Slider, TextField };

    Kind kind = Kind::Button;
    std::string label;
    ScreenArea area;
    bool enabled = true;

    /// The part in which a slider's track or a field's text lies.
    [[nodiscard]] ScreenArea control() const;
    [[nodiscard]] bool Contains(glm::vec2 point) const;
};

/// What one frame's input did to a widget.
struct WidgetInput {
    int presses = 0;
    std::optional<float> fraction;  ///< Where a slider was dragged to,
    int steps = 0;                  ///< and how far keys then moved it.
    std::size_t caret = 0;          ///< Where it stood before the first of `typed`, as in Menu.
    std::u32string typed;           ///< With EditKeys among it.
};

/// The widgets that the player has before them, and which has the focus. Input comes at the start of a frame, before
/// the game has declared any widget, and so goes to those of the last frame, which are the ones that were seen.
class Menu {
public:
    static constexpr int kNone = -1;

    // In the order of a frame.

    void BeginFrame();
    /// An action has become held. `pointer` is that player's.
    void Press(UiAction action, glm::vec2 pointer, int player);
    void Release(UiAction action, glm::vec2 pointer);
    void Point(glm::vec2 pointer);
    void Type(char32_t letter, int player);
    /// Ends a drag or a repeat whose action is not held. A game that loads a slot keeps its present input, so no
    /// release would come for what was held in the save.
    void KeepOnly(const std::function<bool(UiAction)>& is_held);
    /// Repeats a direction that is held.
    void Wait(Duration length);
    /// What came for the widget that this frame declares at `index`, or null if that is none of the last frame's.
    [[nodiscard]] const WidgetInput* InputOf(int index, const Widget& widget) const;
    /// For this frame's widgets or else the next one's, since a button that turns the page is still on the old one.
    void RequestFocus(std::string_view label);
    /// Takes this frame's widgets, and finds the focus among them.
    void EndFrame(std::vector<Widget> widgets);

    [[nodiscard]] const std::vector<Widget>& widgets() const { return widgets_; }
    /// The topmost, or kNone.
    [[nodiscard]] int WidgetAt(glm::vec2 point) const;
    [[nodiscard]] int focus() const { return focus_; }
    [[nodiscard]] bool held() const { return held_; }
    [[nodiscard]] bool typing() const { return typing_; }
    [[nodiscard]] bool back() const { return back_; }
    [[nodiscard]] int player() const { return player_; }

    /// Null while there is nothing to remember.
    [[nodiscard]] Value Save() const;
    /// Throws Error if it is damaged.
    static Menu Load(const Value& saved);

    std::size_t caret = 0;  ///< While typing: characters from the end of the text.

private:
    void MoveFocus(int to);
    void Steer(UiAction direction);
    void Activate();
    void Drag(glm::vec2 pointer);
    [[nodiscard]] int Neighbour(glm::vec2 direction) const;
    [[nodiscard]] int NextEnabled(int after) const;
    /// Where the widget with the focus is among the next frame's, or kNone.
    [[nodiscard]] int FocusAmong(const std::vector<Widget>& next) const;
    [[nodiscard]] bool FocusIs(Widget::Kind kind) const;
    [[nodiscard]] WidgetInput& InputOfFocus();

    std::vector<Widget> widgets_;
    int focus_ = kNone;    ///< It is enabled.
    bool held_ = false;    ///< Whether the mouse button went down on the focus, and is still down.
    bool typing_ = false;  ///< Whether the focus is a text field that has the keyboard.
    int player_ = 1;
    std::optional<UiAction> repeating_;
    Duration until_repeat_{};
    std::string wanted_focus_;  ///< A label,
    int wanted_for_ = 0;        ///< and at how many more ends of a frame to look for it.

    // Of the frame under way.
    std::vector<WidgetInput> inputs_;  ///< One for each widget.
    bool back_ = false;
};

}  // namespace tickwork::view
