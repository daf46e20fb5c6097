#include "view/widget_looks.h"

#include <algorithm>

namespace tickwork::view {
namespace {

constexpr float kMargin = 0.05F;  // of a widget's width, on either side
constexpr float kFullyRound = Drawing::kScreenHeight;

ScreenArea Around(glm::vec2 center, glm::vec2 size) { return {center - (size / 2.F), size}; }

/// The size of a square of that height.
glm::vec2 SquareOf(float height) { return {height / ScreenArea::kAspect, height}; }

}  // namespace

void WidgetLooks::Button(const Widget& widget) { Frame(widget, 1 - (2 * kMargin)); }

void WidgetLooks::Toggle(const Widget& widget, bool on) {
    const glm::vec2 unit = SquareOf(0.5F * widget.area.size.y);
    const glm::vec2 size(1.8F * unit.x, unit.y);
    const ScreenArea slot = Around(widget.area.At({1 - kMargin, 0.5F}) - glm::vec2(size.x / 2, 0), size);
    Frame(widget, widget.area.PointOf(slot.corner).x - (2 * kMargin));
    Fill(slot, on ? style_.accent_color : style_.color / 3.F, kFullyRound);
    const glm::vec2 knob = slot.At({on ? 1 : 0, 0.5F}) + glm::vec2(on ? -unit.x / 2 : unit.x / 2, 0);
    Fill(Around(knob, 0.76F * unit), style_.text_color, kFullyRound);
}

void WidgetLooks::Slider(const Widget& widget, float fraction) {
    const ScreenArea control = widget.control();
    Frame(widget, widget.area.PointOf(control.corner).x - (2 * kMargin));
    const ScreenArea track = Around(control.At(glm::vec2(0.5F)), control.size * glm::vec2(1, 0.14F));
    Fill(track, style_.color / 3.F, kFullyRound);
    Fill({track.corner, track.size * glm::vec2(fraction, 1)}, style_.accent_color, kFullyRound);
    Fill(Around(track.At({fraction, 0.5F}), SquareOf(0.38F * control.size.y)), style_.text_color, kFullyRound);
}

void WidgetLooks::TextField(const Widget& widget, std::string text, std::optional<std::size_t> caret) {
    const ScreenArea control = widget.control();
    Frame(widget, widget.area.PointOf(control.corner).x - (2 * kMargin));
    const ScreenArea box = Around(control.At(glm::vec2(0.5F)), control.size * glm::vec2(1, 0.76F));
    Fill(box, style_.color / 3.F, Drawing::kRounding / 2);
    DrawnText line =
        LineIn(Around(box.At(glm::vec2(0.5F)), box.size * glm::vec2(0.9F, 1)), std::move(text), TextAlign::Left);
    line.caret = caret;
    drawing_.Add(std::move(line));
}

void WidgetLooks::EndFrame(const Menu& menu) {
    // A full drawing takes no more panels, and C++ may have cleared it.
    if (menu.focus() != Menu::kNone && backgrounds_[menu.focus()] < drawing_.panels.size())
        drawing_.panels[backgrounds_[menu.focus()]].color = style_.focus_color * (menu.held() ? 0.8F : 1);
    backgrounds_.clear();
}

void WidgetLooks::Frame(const Widget& widget, float label_width) {
    const ScreenArea& area = widget.area;
    backgrounds_.push_back(drawing_.panels.size());
    drawing_.Add(
        DrawnPanel{area.corner, area.size, style_.color, style_.opacity, ScreenAnchor::Center, Drawing::kRounding});
    const ScreenArea room{area.At({kMargin, 0}), area.size * glm::vec2(std::max(label_width, kMargin), 1)};
    DrawnText label =
        LineIn(room, widget.label, widget.kind == Widget::Kind::Button ? TextAlign::Center : TextAlign::Left);
    label.opacity = widget.enabled ? 1 : 0.35F;
    drawing_.Add(std::move(label));
}

void WidgetLooks::Fill(const ScreenArea& area, vec3 color, float rounding) {
    drawing_.Add(DrawnPanel{area.corner, area.size, color, 1, ScreenAnchor::Center, rounding});
}

DrawnText WidgetLooks::LineIn(const ScreenArea& area, std::string text, TextAlign align) const {
    const float height = std::min(style_.text_size / Drawing::kScreenHeight, 0.9F * area.size.y);
    return {.text = std::move(text),
            .point = area.At({ShareOf(align), 0.5F}) - glm::vec2(0, height / 2),
            .size = height * Drawing::kScreenHeight,
            .color = style_.text_color,
            .align = align,
            .anchor = ScreenAnchor::Center,
            .width = area.size.x,
            .shrinks = true};
}

}  // namespace tickwork::view
