#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/math.h"
#include "tickwork/world/registry.h"

namespace tickwork {

/// The `ui` section of tickwork.yaml, which says how menus look. Colours are red, green and blue from 0 to 1.
struct UiSettings {
    std::string font;      ///< A file below fonts/, for all text that names no other.
    float text_size = 26;  ///< The height of a widget's text, on a screen 720 high.
    vec3 text_color{1};
    vec3 color{0.16F, 0.19F, 0.25F};        ///< The colour of a widget.
    vec3 focus_color{0.2F, 0.36F, 0.62F};   ///< The colour of the widget that has the focus.
    vec3 accent_color{0.55F, 0.78F, 1.0F};  ///< The colour of a toggle that is on, and of a slider.
    float opacity = 0.92F;                  ///< The opacity of a widget's background.
};

/// Makes menus of buttons, toggles, sliders and text fields. It is `ui` in scripts, and `world.System<Ui>()` in C++.
/// The game calls a method for each widget in every frame, and a widget that it leaves out is gone. See docs/menus.md.
///
/// The menu is driven by input actions and is part of the state, so it is saved and replayed. Places and sizes are
/// fractions of the area of ScreenAnchor::Center, so the window decides nothing. A program whose C++ has widgets must
/// call AddUiInput.
class Ui final : public System {
public:
    static constexpr float kWidth = 0.3F;
    static constexpr float kHeight = 0.07F;
    static constexpr float kGap = 0.015F;

    explicit Ui(World& world);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui() override;

    // Call the layout and the widgets from a callback that runs once in every frame, such as OnPreFrame. They throw
    // Error in a tick and between frames. A frame may have 1,000 widgets.

    /// Puts the next widget's top left corner at (x, y), and each further one below the last. `width` and `height` are
    /// those of each widget, and must be above 0. Every frame starts with a column in the middle.
    void Column(float x, float y, float width = kWidth, float height = kHeight, float gap = kGap);
    /// Does the same from left to right.
    void Row(float x, float y, float width = kWidth, float height = kHeight, float gap = kGap);

    /// Shows a button, and returns whether it was pressed.
    bool Button(std::string_view label, bool enabled = true);
    /// Shows a switch. Like the next two, it takes the present value and returns it as the player has left it, so the
    /// caller keeps the value: `subtitles = ui.Toggle("Subtitles", subtitles)`.
    bool Toggle(std::string_view label, bool value);
    /// Shows a slider. With a `step`, it stops only at whole steps from `low`. Throws Error unless the numbers are
    /// finite, `low` is below `high`, and `step` is 0 or more.
    float Slider(std::string_view label, float value, float low = 0, float high = 1, float step = 0);
    /// Shows a field for a line of UTF-8 text. `max_length` counts characters. Throws Error unless it is from 1 to
    /// 1,000.
    std::string TextField(std::string_view label, std::string_view text, int max_length = 32);

    /// Returns whether the player asked in this frame to leave the menu that the last frame showed.
    [[nodiscard]] bool Back() const;
    /// Gives the focus to the widget with that label at the end of this frame, or of the next if this one lacks it.
    void Focus(std::string_view label);

    // These describe the menu of the last complete frame, as this frame's input has left it.

    /// Returns whether there were any widgets.
    [[nodiscard]] bool shown() const;
    [[nodiscard]] std::vector<std::string> Labels() const;
    /// Returns the label of the widget that has the focus, or "".
    [[nodiscard]] std::string focused() const;
    /// Returns whether a text field has the keyboard.
    [[nodiscard]] bool typing() const;
    /// Returns whether any player's pointer is over a widget. Check it before treating a click as a shot.
    [[nodiscard]] bool hovered() const;
    /// Returns the number of the player who last used the menu.
    [[nodiscard]] int player() const;

    // These are for tests and hosts, between frames. Each sets player 1's input as a person at the mouse and keyboard
    // would, for the next frame to take in. It throws Error unless the last frame's menu has such a widget, and that is
    // enabled and not covered by another.

    void Click(std::string_view label);
    /// Drags a slider to `fraction` of its way, which must be from 0 to 1.
    void Slide(std::string_view label, float fraction);
    /// Replaces a text field's text, and presses Enter.
    void Type(std::string_view label, std::string_view text);

private:
    struct Impl;

    void Run(Stage stage) override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;

    std::unique_ptr<Impl> impl_;
};

/// Gives the input actions that drive `ui` to every project that is loaded with this registry. Call it if your C++ has
/// widgets. A project whose scripts have widgets gets the actions without it.
void AddUiInput(Registry& types);

namespace view {
/// Registers Ui and its settings. AddView calls this.
void AddUi(Registry& types);
}  // namespace view

}  // namespace tickwork
