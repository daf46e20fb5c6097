#include "tickwork/base/drawing.h"

#include <array>
#include <cmath>
#include <numbers>

#include "base/fail.h"

namespace tickwork {
namespace {

// Beyond these a drawing takes no more, so that a runaway loop cannot use up the memory.
constexpr std::size_t kMostLines = 2'000'000;
constexpr std::size_t kMostOfAKind = 10'000;  // texts, panels or images
constexpr std::size_t kLongestText = 8000;    // bytes

constexpr int kStepsInQuarter = 8;

void RequireDrawable(std::initializer_list<vec3> numbers) {
    for (const vec3 each : numbers) {
        if (!IsFinite(each)) Fail("what is drawn needs finite numbers");
    }
}

/// Cosine and sine of each step around a circle.
const auto& UnitCircle() {
    static const auto circle = [] {
        std::array<glm::vec2, (4 * kStepsInQuarter) + 1> points{};
        for (std::size_t i = 0; i < points.size(); ++i) {
            const double angle = std::numbers::pi / 2 * static_cast<double>(i) / kStepsInQuarter;
            points[i] = {Cos(angle), Sin(angle)};
        }
        return points;
    }();
    return circle;
}

}  // namespace

ScreenArea ScreenArea::Anchored(ScreenAnchor anchor) const {
    // A script can put any number in an enum.
    if (anchor == ScreenAnchor::Stretch || anchor > ScreenAnchor::BottomRight) return *this;
    const int place = static_cast<int>(anchor) - static_cast<int>(ScreenAnchor::TopLeft);
    const glm::ivec2 column_and_row(place % 3, place / 3);
    const glm::vec2 fitted(std::min(size.x, size.y * kAspect), std::min(size.y, size.x / kAspect));
    return {corner + ((size - fitted) * glm::vec2(column_and_row) / 2.F), fitted};
}

void Drawing::Text(std::string_view text, float x, float y, float size, vec3 color, TextAlign align, float opacity,
                   ScreenAnchor anchor, std::string_view font) {
    Add(DrawnText{std::string(text), {x, y}, std::nullopt, size, color, align, opacity, anchor, std::string(font)});
}

void Drawing::Paragraph(std::string_view text, float x, float y, float width, float size, vec3 color, TextAlign align,
                        float opacity, ScreenAnchor anchor, std::string_view font) {
    if (width <= 0) Fail("a paragraph's width must be above 0, not {}", width);
    const glm::vec2 point(x + (ShareOf(align) * width), y);
    Add(DrawnText{std::string(text), point, std::nullopt, size, color, align, opacity, anchor, std::string(font),
                  width});
}

void Drawing::Panel(float x, float y, float width, float height, vec3 color, float opacity, ScreenAnchor anchor,
                    float rounding) {
    Add(DrawnPanel{{x, y}, {width, height}, color, opacity, anchor, rounding});
}

void Drawing::Image(std::string_view name, float x, float y, float width, float height, vec3 color, float opacity,
                    ScreenAnchor anchor) {
    Add(DrawnImage{std::string(name), {x, y}, {width, height}, color, opacity, anchor});
}

void Drawing::Label(std::string_view text, vec3 position, vec3 color) {
    constexpr float kLabelSize = 15;
    Add(DrawnText{std::string(text), {0, 0}, position, kLabelSize, color, TextAlign::Center});
}

void Drawing::Add(DrawnText text) {
    RequireOpen();
    RequireDrawable(
        {{text.point, text.size}, text.position.value_or(vec3(0)), text.color, {text.opacity, text.width, 0}});
    if (texts.size() >= kMostOfAKind) return;
    if (text.text.size() > kLongestText) text.text = text.text.substr(0, kLongestText);
    order.push_back({DrawnItem::Kind::Text, texts.size()});
    texts.push_back(std::move(text));
}

void Drawing::Add(const DrawnPanel& panel) {
    RequireOpen();
    RequireDrawable({{panel.point, panel.opacity}, {panel.size, panel.rounding}, panel.color});
    if (panels.size() >= kMostOfAKind) return;
    order.push_back({DrawnItem::Kind::Panel, panels.size()});
    panels.push_back(panel);
}

void Drawing::Add(DrawnImage image) {
    RequireOpen();
    RequireDrawable({{image.point, image.opacity}, {image.size, 0}, image.color});
    if (image.name.empty()) Fail("an image needs a name");
    if (images.size() >= kMostOfAKind) return;
    order.push_back({DrawnItem::Kind::Image, images.size()});
    images.push_back(std::move(image));
}

void Drawing::Line(vec3 from, vec3 to, vec3 color) {
    RequireOpen();
    RequireDrawable({from, to, color});
    if (lines.size() < kMostLines) lines.push_back({from, to, color});
}

void Drawing::Arrow(vec3 from, vec3 to, vec3 color) {
    Line(from, to, color);
    const float length = glm::distance(from, to);
    if (!std::isnormal(length)) return;
    const quat turn = LookRotation(to - from);
    const float head = std::min(0.2F * length, 0.5F);
    for (const vec3 barb : {vec3(0.4, 0, -1), vec3(-0.4, 0, -1), vec3(0, 0.4, -1), vec3(0, -0.4, -1)})
        Line(to, to + (turn * barb * head), color);
}

void Drawing::Box(vec3 center, vec3 size, vec3 color, quat rotation) {
    const auto corner = [&](unsigned bits) {
        return center + (rotation * (size * (vec3(bits & 1U, (bits >> 1U) & 1U, bits >> 2U) - 0.5F)));
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) Line(corner(bits), corner(bits | axis), color);
        }
    }
}

void Drawing::Circle(vec3 center, float radius, vec3 color, quat rotation) {
    Arc(center, rotation * vec3(radius, 0, 0), rotation * vec3(0, 0, radius), 4, color);
}

void Drawing::Sphere(vec3 center, float radius, vec3 color) {
    Circle(center, radius, color);
    Arc(center, {radius, 0, 0}, {0, radius, 0}, 4, color);
    Arc(center, {0, 0, radius}, {0, radius, 0}, 4, color);
}

void Drawing::Capsule(vec3 center, float radius, float height, vec3 color, quat rotation) {
    const vec3 up = rotation * vec3(0, 1, 0);
    const vec3 reach = up * std::max((height / 2) - radius, 0.F);
    for (const float end : {1.F, -1.F}) {
        Circle(center + (end * reach), radius, color, rotation);
        for (const vec3 side : {rotation * vec3(radius, 0, 0), rotation * vec3(0, 0, radius)}) {
            Arc(center + (end * reach), side, end * radius * up, 2, color);
            Line(center + (end * side) - reach, center + (end * side) + reach, color);
        }
    }
}

void Drawing::Clear() {
    RequireOpen();
    lines.clear();
    panels.clear();
    texts.clear();
    images.clear();
    order.clear();
}

void Drawing::Arc(vec3 center, vec3 from, vec3 towards, int quarters, vec3 color) {
    const auto at = [&](int step) {
        const glm::vec2 point = UnitCircle()[static_cast<std::size_t>(step)];
        return center + (from * point.x) + (towards * point.y);
    };
    for (int step = 0; step < quarters * kStepsInQuarter; ++step) Line(at(step), at(step + 1), color);
}

}  // namespace tickwork
