#include "view/hud.h"

#include <algorithm>
#include <cmath>

#include <imgui.h>

#include "base/fail.h"
#include "base/files.h"
#include "tickwork/world/world.h"
#include "view/asset_folder.h"
#include "view/images.h"
#include "view/text_layout.h"
#include "view/window.h"

namespace tickwork::view {
namespace {

constexpr float kFarOff = 100;  // screens, beyond which floats would no longer hold the pixels

ImU32 Packed(vec3 color, float opacity) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, opacity}); }
ImVec2 ToImVec(glm::vec2 point) { return {point.x, point.y}; }
ImTextureID IdOf(GLuint texture) { return reinterpret_cast<ImTextureID>(std::uintptr_t{texture}); }

glm::vec2 PlaceIn(const ScreenArea& area, glm::vec2 point) { return area.At(glm::clamp(point, -kFarOff, kFarOff)); }

/// Paints lines of one size.
class LinePainter {
public:
    LinePainter(GlyphAtlas& atlas, ImDrawList& list, float height)
        : atlas_(atlas),
          list_(list),
          height_(height),
          density_(ImGui::GetIO().DisplayFramebufferScale.y),
          pixels_(std::clamp(static_cast<int>(std::lround(height * density_)), 1, GlyphAtlas::kLargestHeight)) {}

    /// `pen` is at the start of the baseline.
    void Paint(const TextLine& line, glm::vec2 pen, ImU32 color) const {
        const float zoom = pixels_ == GlyphAtlas::kLargestHeight ? height_ / GlyphAtlas::kLargestHeight : 1 / density_;
        for (const PlacedGlyph& placed : line.glyphs) {
            const glm::vec2 at(pen.x + (placed.x * height_), pen.y);
            if (!IsNearClip(at)) continue;
            const GlyphAtlas::Sprite& sprite = atlas_.SpriteOf(placed.glyph, pixels_);
            if (sprite.texture == 0) continue;
            // Baselines lie on whole pixels, for sharpness, but letters do not, for even spacing.
            const glm::vec2 corner = glm::vec2(at.x, std::round(at.y * density_) / density_) + (sprite.offset * zoom);
            list_.AddImage(IdOf(sprite.texture), ToImVec(corner), ToImVec(corner + (sprite.size * zoom)),
                           ToImVec(sprite.first_uv), ToImVec(sprite.last_uv), color);
        }
    }

private:
    [[nodiscard]] bool IsNearClip(glm::vec2 at) const {
        const ImVec2 low = list_.GetClipRectMin();
        const ImVec2 high = list_.GetClipRectMax();
        const float reach = 3 * height_;
        return at.x > low.x - reach && at.x < high.x + reach && at.y > low.y - reach && at.y < high.y + reach;
    }

    GlyphAtlas& atlas_;
    ImDrawList& list_;
    float height_;
    float density_;  ///< Pixels in one of ImGui's units.
    int pixels_;     ///< The height at which glyphs are made.
};

float CaretIn(const TextLine& line, std::size_t byte) {
    const auto after = std::ranges::lower_bound(line.glyphs, byte, {}, &PlacedGlyph::byte);
    return after != line.glyphs.end() ? after->x : line.width;
}

}  // namespace

Hud::Hud(const Window& window, std::function<void(const Diagnostic&)> report)
    : window_(window), report_(std::move(report)), built_in_(window.BoldFontFile()) {}

void Hud::Paint(const World& world, const Drawing& above, Viewpoint viewpoint, const ScreenArea& picture,
                ImDrawList& list) {
    const bool is_other_project = !project_ || &project_->data() != &world.project().data();
    if (is_other_project || atlas_.bloated()) atlas_ = {};
    if (is_other_project) {
        project_ = world.project();
        fonts_.clear();
        images_.clear();
    }
    viewpoint.aspect = picture.size.x / picture.size.y;
    viewpoint_ = viewpoint;
    picture_ = picture;

    list.PushClipRect(ToImVec(picture.corner), ToImVec(picture.corner + picture.size), true);
    for (const Drawing* drawing : {&world.System<Draw>().shown(), &above}) {
        for (const auto [kind, index] : drawing->order) {
            if (kind == DrawnItem::Kind::Text) Paint(drawing->texts.at(index), list);
            if (kind == DrawnItem::Kind::Panel) Paint(drawing->panels.at(index), list);
            if (kind == DrawnItem::Kind::Image) Paint(drawing->images.at(index), list);
        }
    }
    list.PopClipRect();
}

void Hud::Paint(const DrawnText& text, ImDrawList& list) {
    const ScreenArea area = picture_.Anchored(text.anchor);
    const std::optional<glm::vec2> point = text.position ? viewpoint_.PointOf(*text.position) : text.point;
    float height = std::min(text.size, Drawing::kScreenHeight) *
                   (text.position ? window_.scale() : area.size.y / Drawing::kScreenHeight);
    if (!point || !(height >= 1) || text.opacity <= 0) return;

    const Font& font = FontOf(text.font);
    const float room = text.width * area.size.x / height;
    const std::vector<TextLine> lines = LayOutText(text.text, font, text.shrinks ? 0 : room);
    glm::vec2 top = PlaceIn(area, *point);
    if (text.position) top.y -= static_cast<float>(lines.size()) * height;
    if (const float widest = std::ranges::max_element(lines, {}, &TextLine::width)->width;
        text.shrinks && room > 0 && widest > room) {
        top.y += height * (1 - (room / widest)) / 2;
        height *= room / widest;
    }

    const LinePainter painter(atlas_, list, height);
    const float opacity = std::min(text.opacity, 1.F);
    const float drop = std::max(1.F, std::round(height / 24));
    for (const TextLine& line : lines) {
        const glm::vec2 start(std::round(top.x - (ShareOf(text.align) * line.width * height)), top.y);
        const glm::vec2 pen = start + glm::vec2(0, font.ascent() * height);
        painter.Paint(line, pen + drop, Packed(vec3(0), 0.55F * opacity * opacity));
        painter.Paint(line, pen, Packed(text.color, opacity));
        if (text.caret && &line == &lines.front()) {
            const float x = std::round(start.x + (CaretIn(line, *text.caret) * height));
            list.AddRectFilled({x, start.y}, {x + (2 * drop), start.y + height}, Packed(text.color, opacity));
        }
        top.y += height;
    }
}

void Hud::Paint(const DrawnPanel& panel, ImDrawList& list) const {
    const ScreenArea area = picture_.Anchored(panel.anchor);
    const glm::vec2 first = PlaceIn(area, panel.point);
    const glm::vec2 second = PlaceIn(area, panel.point + panel.size);
    const glm::vec2 low = glm::min(first, second);
    const glm::vec2 high = glm::max(first, second);
    if (low.x == high.x || low.y == high.y) return;

    const glm::vec2 before = low - picture_.corner;
    const glm::vec2 after = picture_.corner + picture_.size - high;
    ImDrawFlags round = ImDrawFlags_RoundCornersAll;
    if (before.x < 0.5F) round &= ~ImDrawFlags_RoundCornersLeft;
    if (before.y < 0.5F) round &= ~ImDrawFlags_RoundCornersTop;
    if (after.x < 0.5F) round &= ~ImDrawFlags_RoundCornersRight;
    if (after.y < 0.5F) round &= ~ImDrawFlags_RoundCornersBottom;
    const float radius = round != 0 ? panel.rounding * area.size.y / Drawing::kScreenHeight : 0;
    list.AddRectFilled(ToImVec(low), ToImVec(high), Packed(panel.color, panel.opacity), radius, round);
}

void Hud::Paint(const DrawnImage& image, ImDrawList& list) {
    const auto& [texture, pixels] = ImageOf(image.name);
    if (texture.name() == 0) return;
    const ScreenArea area = picture_.Anchored(image.anchor);
    const glm::vec2 corner = PlaceIn(area, image.point);
    glm::vec2 size = glm::clamp(image.size, -kFarOff, kFarOff) * area.size;
    if (size.x == 0) size.x = std::abs(size.y) * pixels.x / pixels.y;
    if (size.y == 0) size.y = std::abs(size.x) * pixels.y / pixels.x;
    list.AddImage(IdOf(texture.name()), ToImVec(corner), ToImVec(corner + size), {0, 0}, {1, 1},
                  Packed(image.color, image.opacity));
}

const Font& Hud::FontOf(const std::string& name) {
    const std::string& own = project_->Settings<UiSettings>().font;
    if (name.empty()) return own.empty() ? built_in_ : FontOf(own);
    const Font& fallback = name == own ? built_in_ : FontOf("");
    const auto [entry, is_new] = fonts_.try_emplace(name);
    try {
        if (is_new) {
            const AssetFolder folder(*project_, "fonts", {".ttf", ".otf", ".ttc"});
            entry->second.emplace(folder.Read(name), &fallback);
        }
    } catch (const Error& error) {
        Warn(fmt::format("cannot use the font '{}': {}", name, error.what()));
    }
    return entry->second ? *entry->second : fallback;
}

const Hud::Image& Hud::ImageOf(const std::string& name) {
    const auto [entry, is_new] = images_.try_emplace(name);
    if (!is_new) return entry->second;
    try {
        const AssetFolder folder(*project_, "images", {".png", ".jpg", ".jpeg", ".tga", ".bmp"});
        GlObject texture = MakeTexture();
        glBindTexture(GL_TEXTURE_2D, texture.name());
        const glm::vec2 pixels = UploadImage(folder.Read(name));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        entry->second = {std::move(texture), pixels};
    } catch (const Error& error) {
        Warn(fmt::format("cannot draw the image '{}': {}", name, error.what()));
    }
    return entry->second;
}

void Hud::Warn(std::string message) const {
    if (report_) report_({.message = std::move(message), .severity = Severity::Warning});
}

}  // namespace tickwork::view
