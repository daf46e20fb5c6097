#include "view/hud.h"

#include <algorithm>
#include <limits>
#include <memory>

#include <imgui.h>

#include "base/text.h"
#include "view/window.h"

namespace tickwork::view {
namespace {

constexpr float kScreenHeight = 720;  // that text sizes are for

ImU32 Packed(vec3 color, float opacity = 1) {
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, opacity});
}

/// `top` is where its alignment holds it.
void PaintText(const DrawnText& text, ImFont& font, float height, glm::vec2 top, ImDrawList& list) {
    const float share = text.align == TextAlign::Center ? 0.5F : text.align == TextAlign::Right ? 1.F : 0.F;
    const float drop = std::max(1.F, std::round(height / 24));
    for (const std::string_view line : Split(text.text, '\n')) {
        const char* begin = std::to_address(line.begin());
        const char* end = std::to_address(line.end());
        const float width = font.CalcTextSizeA(height, std::numeric_limits<float>::max(), 0, begin, end).x;
        const ImVec2 at(top.x - (share * width), top.y);
        list.AddText(&font, height, {at.x + drop, at.y + drop}, Packed(vec3(0), 0.55F), begin, end);
        list.AddText(&font, height, at, Packed(text.color), begin, end);
        top.y += height;
    }
}

}  // namespace

void PaintHud(const Drawing& drawing, Viewpoint viewpoint, const Window& window, ImDrawList& list, glm::vec2 corner,
              glm::vec2 size) {
    const float scale = size.y / kScreenHeight;
    viewpoint.aspect = size.x / size.y;
    const auto at = [&](glm::vec2 point) {
        const glm::vec2 place = corner + (glm::clamp(point, -1.F, 2.F) * size);
        return ImVec2(place.x, place.y);
    };
    list.PushClipRect(at({0, 0}), at({1, 1}), true);
    for (const DrawnPanel& panel : drawing.panels)
        list.AddRectFilled(at(panel.point), at(panel.point + panel.size), Packed(panel.color, panel.opacity),
                           6 * scale);
    for (const DrawnText& text : drawing.texts) {
        const std::optional<glm::vec2> point = text.position ? viewpoint.PointOf(*text.position) : text.point;
        const float height = std::min(text.size, kScreenHeight) * (text.position ? window.scale() : scale);
        if (!point || !(height >= 1)) continue;
        const auto lines = static_cast<float>(std::ranges::count(text.text, '\n') + 1);
        const glm::vec2 top(at(*point).x, at(*point).y - (text.position ? lines * height : 0));
        PaintText(text, *window.DisplayFont(height), height, top, list);
    }
    list.PopClipRect();
}

}  // namespace tickwork::view
