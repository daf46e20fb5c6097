#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tickwork/view/ui.h"
#include "view/menu.h"

namespace tickwork::view {

/// Draws a frame's widgets as panels and texts, so that any renderer which shows a Drawing shows a menu.
class WidgetLooks {
public:
    WidgetLooks(Drawing& drawing, const UiSettings& style) : drawing_(drawing), style_(style) {}

    void Button(const Widget& widget);
    void Toggle(const Widget& widget, bool on);
    void Slider(const Widget& widget, float fraction);
    /// `caret` is a byte of the text, while it is being typed.
    void TextField(const Widget& widget, std::string text, std::optional<std::size_t> caret);

    /// Marks the focus, which is known only once the frame's widgets all are, and starts afresh.
    void EndFrame(const Menu& menu);

private:
    /// The background and the label, which may be `label_width` of the widget's wide.
    void Frame(const Widget& widget, float label_width);
    void Fill(const ScreenArea& area, vec3 color, float rounding);
    /// One line in the middle of the area's height.
    [[nodiscard]] DrawnText LineIn(const ScreenArea& area, std::string text, TextAlign align) const;

    Drawing& drawing_;
    const UiSettings& style_;
    std::vector<std::size_t> backgrounds_;  ///< For each widget, its place among the drawing's panels.
};

}  // namespace tickwork::view
