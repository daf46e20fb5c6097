#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/math.h"
#include "tickwork/world/registry.h"

namespace tickwork {

/// `ui` in tickwork.yaml.
struct UiSettings {
    std::string font;  ///< A file below fonts/, for all text that names no other.
    float text_size = 26;
    vec3 text_color{1};
    vec3 color{0.16F, 0.19F, 0.25F};        ///< Of a widget,
    vec3 focus_color{0.2F, 0.36F, 0.62F};   ///< and of the one that has the focus.
    vec3 accent_color{0.55F, 0.78F, 1.0F};  ///< Of a toggle that is on, and of a slider.
    float opacity = 0.92F;
};

/// The scripts' `ui`, and `world.System<Ui>()`: a menu that the game declares anew in each frame. It is driven by input
/// actions and is part of the state. Widgets lie in the area of ScreenAnchor::Center, so the window decides nothing.
/// A program whose C++ has widgets calls AddUiInput.
class Ui final : public System {
public:
    static constexpr float kWidth = 0.3F;
    static constexpr float kHeight = 0.07F;
    static constexpr float kGap = 0.015F;

    explicit Ui(World& world);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui() override;

    // For frame callbacks. They throw Error in a tick and between frames.

    /// Puts the next widget's top left there, and each further one below the last.
    void Column(float x, float y, float width = kWidth, float height = kHeight, float gap = kGap);
    /// The same from left to right.
    void Row(float x, float y, float width = kWidth, float height = kHeight, float gap = kGap);

    /// Whether it was pressed.
    bool Button(std::string_view label, bool enabled = true);
    // These return the value, as the player has left it.
    bool Toggle(std::string_view label, bool value);
    /// With a `step` it stops only at whole steps from `low`.
    float Slider(std::string_view label, float value, float low = 0, float high = 1, float step = 0);
    /// `max_length` counts characters.
    std::string TextField(std::string_view label, std::string_view text, int max_length = 32);

    /// Whether the player asked in this frame to leave the menu that the last frame showed.
    [[nodiscard]] bool Back() const;
    /// Gives the focus to that widget at the end of this frame, or of the next if this one lacks it.
    void Focus(std::string_view label);

    // These describe the menu of the last complete frame, as this frame's input has left it.

    [[nodiscard]] bool shown() const;
    [[nodiscard]] std::vector<std::string> Labels() const;
    /// The label of the widget that has the focus, or "".
    [[nodiscard]] std::string focused() const;
    /// Whether a text field has the keyboard.
    [[nodiscard]] bool typing() const;
    /// Whether a player's pointer is over a widget.
    [[nodiscard]] bool hovered() const;
    /// The player who last used the menu.
    [[nodiscard]] int player() const;

    // For tests and hosts, between frames. Each sets player 1's input as a person at the mouse and keyboard would, for
    // the next frame to take in. It throws Error unless the menu has such a widget and it is enabled.

    void Click(std::string_view label);
    /// Drags a slider to `fraction` of its way.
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

/// Gives every project the input actions that drive `ui`. A project whose scripts have widgets gets them without this.
void AddUiInput(Registry& types);

namespace view {
/// Part of AddView.
void AddUi(Registry& types);
}  // namespace view

}  // namespace tickwork
