#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "tickwork/base/math.h"

namespace tickwork {

enum class TextAlign : std::uint8_t { Left, Center, Right };

/// The part of a line's width that lies to the left of its point.
constexpr float ShareOf(TextAlign align) {
    if (align == TextAlign::Center) return 0.5F;
    return align == TextAlign::Right ? 1 : 0;
}

/// What the points of a drawing are parts of. With Stretch it is the whole picture, whatever its shape. With any other
/// it is the largest area of 16 by 9 that fits the picture, held against that side or corner.
enum class ScreenAnchor : std::uint8_t {
    Stretch,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight
};

/// A part of a picture, in the picture's units.
struct ScreenArea {
    static constexpr float kAspect = 16.F / 9;  ///< Of an anchored area.

    glm::vec2 corner{0};  ///< Its top left.
    glm::vec2 size{1};

    /// The part of this area that points with that anchor refer to.
    [[nodiscard]] ScreenArea Anchored(ScreenAnchor anchor) const;
    [[nodiscard]] glm::vec2 At(glm::vec2 point) const { return corner + (point * size); }
    [[nodiscard]] glm::vec2 PointOf(glm::vec2 place) const { return (place - corner) / size; }

    bool operator==(const ScreenArea&) const = default;
};

struct DrawnLine {
    vec3 from{0};
    vec3 to{0};
    vec3 color{1};
};

struct DrawnText {
    std::string text;
    glm::vec2 point{0};            ///< Of its top, on the screen,
    std::optional<vec3> position;  ///< unless it stands on this place in the world.
    float size = 0;
    vec3 color{1};
    TextAlign align = TextAlign::Left;
    float opacity = 1;
    ScreenAnchor anchor = ScreenAnchor::Stretch;
    std::string font;                  ///< A file below fonts/, or "" for the project's own.
    float width = 0;                   ///< That no line exceeds, or 0 for any.
    bool shrinks = false;              ///< Whether it keeps to `width` by getting smaller, and not by wrapping.
    std::optional<std::size_t> caret;  ///< The byte before which a text field's cursor stands.
};

struct DrawnPanel {
    glm::vec2 point{0};  ///< Its top left.
    glm::vec2 size{0};
    vec3 color{0};
    float opacity = 1;
    ScreenAnchor anchor = ScreenAnchor::Stretch;
    float rounding = 0;  ///< The radius of those corners that are not on the screen's edge, in the unit of text sizes.
};

struct DrawnImage {
    std::string name;    ///< A file below images/.
    glm::vec2 point{0};  ///< Its top left.
    glm::vec2 size{0};   ///< A side that is 0 follows from the other and the image's own shape.
    vec3 color{1};       ///< A tint.
    float opacity = 1;
    ScreenAnchor anchor = ScreenAnchor::Stretch;
};

/// One of a drawing's texts, panels or images.
struct DrawnItem {
    enum class Kind : std::uint8_t { Text, Panel, Image };

    Kind kind = Kind::Text;
    std::size_t index = 0;
};

/// Text, panels and images on the screen, and wire shapes in the world. The screen goes from (0, 0) at the top left to
/// (1, 1), and a text's size is its height on a screen 720 high. A number that is not finite throws Error.
class Drawing {
public:
    static constexpr float kTextSize = 24;
    static constexpr float kRounding = 6;
    static constexpr float kScreenHeight = 720;  ///< That text sizes are for.

    Drawing() = default;
    Drawing(const Drawing&) = default;
    Drawing(Drawing&&) = default;
    Drawing& operator=(const Drawing&) = default;
    Drawing& operator=(Drawing&&) = default;
    virtual ~Drawing() = default;

    std::vector<DrawnLine> lines;
    std::vector<DrawnPanel> panels;
    std::vector<DrawnText> texts;
    std::vector<DrawnImage> images;
    std::vector<DrawnItem> order;  ///< Those three as they were drawn. The later lies above the earlier.

    void Text(std::string_view text, float x, float y, float size = kTextSize, vec3 color = vec3(1),
              TextAlign align = TextAlign::Left, float opacity = 1, ScreenAnchor anchor = ScreenAnchor::Stretch,
              std::string_view font = {});
    /// Text that wraps, and is aligned, between `x` and `x + width`.
    void Paragraph(std::string_view text, float x, float y, float width, float size = kTextSize, vec3 color = vec3(1),
                   TextAlign align = TextAlign::Left, float opacity = 1, ScreenAnchor anchor = ScreenAnchor::Stretch,
                   std::string_view font = {});
    void Panel(float x, float y, float width, float height, vec3 color = vec3(0), float opacity = 0.6F,
               ScreenAnchor anchor = ScreenAnchor::Stretch, float rounding = kRounding);
    /// A width or a height of 0 keeps the image's shape.
    void Image(std::string_view name, float x, float y, float width, float height = 0, vec3 color = vec3(1),
               float opacity = 1, ScreenAnchor anchor = ScreenAnchor::Stretch);
    void Add(DrawnText text);
    void Add(const DrawnPanel& panel);
    void Add(DrawnImage image);
    /// Small text over a place in the world.
    void Label(std::string_view text, vec3 position, vec3 color = vec3(1));

    void Line(vec3 from, vec3 to, vec3 color = vec3(1));
    void Arrow(vec3 from, vec3 to, vec3 color = vec3(1));
    void Box(vec3 center, vec3 size, vec3 color = vec3(1), quat rotation = {1, 0, 0, 0});
    /// Level, before `rotation`.
    void Circle(vec3 center, float radius, vec3 color = vec3(1), quat rotation = {1, 0, 0, 0});
    void Sphere(vec3 center, float radius, vec3 color = vec3(1));
    /// Upright before `rotation`; `height` includes the caps.
    void Capsule(vec3 center, float radius, float height, vec3 color = vec3(1), quat rotation = {1, 0, 0, 0});

    void Clear();

private:
    /// Throws Error if nothing may be drawn just now.
    virtual void RequireOpen() const {}

    /// From `center + from` towards `center + towards`, and on for that many quarters of a turn.
    void Arc(vec3 center, vec3 from, vec3 towards, int quarters, vec3 color);
};

/// The parts of the overlay, which shows what a game does not show of itself.
struct OverlayKinds {
    bool colliders = true;
    bool triggers = true;
    bool lines = true;
    bool paths = true;
    bool hearing = true;
    bool forces = true;
    bool states = true;
    bool sight = true;
};

}  // namespace tickwork
