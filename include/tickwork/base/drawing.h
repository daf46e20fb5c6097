#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "tickwork/base/math.h"

namespace tickwork {

/// Whether a text has its left end, its middle or its right end at the point where it is drawn.
enum class TextAlign : std::uint8_t { Left, Center, Right };

/// Returns the fraction of a line's width that lies to the left of its point.
constexpr float ShareOf(TextAlign align) {
    if (align == TextAlign::Center) return 0.5F;
    return align == TextAlign::Right ? 1 : 0;
}

/// Chooses the area in which a point on the screen is measured. With Stretch, the area is the whole picture, whatever
/// its shape. With any other anchor, it is the largest area of 16 by 9 that fits the picture, held against that side or
/// corner, so that what is drawn keeps its shape in every window.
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

/// A rectangle within a picture, in the picture's own units, such as pixels. A renderer uses it to turn the points of a
/// Drawing into places in its picture.
struct ScreenArea {
    static constexpr float kAspect = 16.F / 9;  ///< The width of an anchored area over its height.

    glm::vec2 corner{0};  ///< The top left corner.
    glm::vec2 size{1};

    /// Returns the part of this area in which points with that anchor are measured.
    [[nodiscard]] ScreenArea Anchored(ScreenAnchor anchor) const;
    /// Turns a point, which goes from (0, 0) to (1, 1) across this area, into a place in the picture.
    [[nodiscard]] glm::vec2 At(glm::vec2 point) const { return corner + (point * size); }
    /// Turns a place in the picture into a point, which is the inverse of At.
    [[nodiscard]] glm::vec2 PointOf(glm::vec2 place) const { return (place - corner) / size; }

    bool operator==(const ScreenArea&) const = default;
};

/// A line between two places in the world. All the wire shapes of a Drawing are made of these.
struct DrawnLine {
    vec3 from{0};
    vec3 to{0};
    vec3 color{1};
};

/// A text on the screen, or a label in the world. `size` is the height of a line on a screen 720 high.
struct DrawnText {
    std::string text;
    glm::vec2 point{0};            ///< Where its top is on the screen, unless it has a `position`.
    std::optional<vec3> position;  ///< For a label, the place in the world that it stands on.
    float size = 0;
    vec3 color{1};
    TextAlign align = TextAlign::Left;
    float opacity = 1;
    ScreenAnchor anchor = ScreenAnchor::Stretch;
    std::string font;                  ///< A file below fonts/, or "" for the project's own.
    float width = 0;                   ///< The width that no line may exceed, or 0 for no limit.
    bool shrinks = false;              ///< Whether it keeps to `width` by getting smaller instead of by wrapping.
    std::optional<std::size_t> caret;  ///< In a text field, the index of the byte before which the cursor stands.
};

/// A filled rectangle on the screen.
struct DrawnPanel {
    glm::vec2 point{0};  ///< The top left corner.
    glm::vec2 size{0};
    vec3 color{0};
    float opacity = 1;
    ScreenAnchor anchor = ScreenAnchor::Stretch;
    /// The radius of its corners, in the unit of text sizes. Corners that lie on the screen's edge stay square.
    float rounding = 0;
};

/// An image on the screen. The drawing only names the file, and the renderer reads it.
struct DrawnImage {
    std::string name;    ///< A file below images/.
    glm::vec2 point{0};  ///< The top left corner.
    glm::vec2 size{0};   ///< A side that is 0 follows from the other and the image's own shape.
    vec3 color{1};       ///< A tint, where white leaves the image as it is.
    float opacity = 1;
    ScreenAnchor anchor = ScreenAnchor::Stretch;
};

/// Refers to one of a drawing's texts, panels or images, by its index in the list of that kind.
struct DrawnItem {
    enum class Kind : std::uint8_t { Text, Panel, Image };

    Kind kind = Kind::Text;
    std::size_t index = 0;
};

/// A list of things for a renderer to draw: text, panels and images on the screen, and wire shapes in the world. The
/// methods only add to the lists, so they need no window.
///
/// The screen goes from (0, 0) at the top left to (1, 1), and a text's size is its height on a screen 720 high. Shapes
/// in the world are measured in metres. A colour is red, green and blue, each from 0 to 1.
///
/// A number that is not finite throws Error. A drawing keeps its first 2,000,000 lines, and 10,000 each of texts,
/// panels and images, and ignores any more. A text is cut off after 8,000 bytes.
class Drawing {
public:
    static constexpr float kTextSize = 24;
    static constexpr float kRounding = 6;
    static constexpr float kScreenHeight = 720;  ///< The height of the screen that text sizes refer to.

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
    std::vector<DrawnItem> order;  ///< The texts, panels and images as they were drawn. Later ones lie on top.

    /// Adds a text with its top at `y`, and its left end, middle or right end at `x`. `\n` starts a new line. `font` is
    /// a file below fonts/, or "" for the project's own.
    void Text(std::string_view text, float x, float y, float size = kTextSize, vec3 color = vec3(1),
              TextAlign align = TextAlign::Left, float opacity = 1, ScreenAnchor anchor = ScreenAnchor::Stretch,
              std::string_view font = {});
    /// Adds a text that wraps, and is aligned, between `x` and `x + width`. Throws Error unless `width` is above 0.
    void Paragraph(std::string_view text, float x, float y, float width, float size = kTextSize, vec3 color = vec3(1),
                   TextAlign align = TextAlign::Left, float opacity = 1, ScreenAnchor anchor = ScreenAnchor::Stretch,
                   std::string_view font = {});
    /// Adds a filled rectangle with its top left corner at (x, y). `rounding` is in the unit of text sizes.
    void Panel(float x, float y, float width, float height, vec3 color = vec3(0), float opacity = 0.6F,
               ScreenAnchor anchor = ScreenAnchor::Stretch, float rounding = kRounding);
    /// Adds the image `name` from images/, with its top left corner at (x, y) and tinted by `color`. A width or a
    /// height of 0 keeps the image's shape. Throws Error if the name is empty.
    void Image(std::string_view name, float x, float y, float width, float height = 0, vec3 color = vec3(1),
               float opacity = 1, ScreenAnchor anchor = ScreenAnchor::Stretch);
    /// Adds an item that the caller has filled in, which can use options that the methods above do not offer.
    void Add(DrawnText text);
    void Add(const DrawnPanel& panel);
    void Add(DrawnImage image);
    /// Adds a small text that is centred over a place in the world.
    void Label(std::string_view text, vec3 position, vec3 color = vec3(1));

    // These add wire shapes in the world. A box's `size` is its full extent.
    void Line(vec3 from, vec3 to, vec3 color = vec3(1));
    void Arrow(vec3 from, vec3 to, vec3 color = vec3(1));
    void Box(vec3 center, vec3 size, vec3 color = vec3(1), quat rotation = {1, 0, 0, 0});
    /// The circle is horizontal before `rotation` turns it.
    void Circle(vec3 center, float radius, vec3 color = vec3(1), quat rotation = {1, 0, 0, 0});
    void Sphere(vec3 center, float radius, vec3 color = vec3(1));
    /// The capsule is upright before `rotation` turns it, and `height` includes its caps.
    void Capsule(vec3 center, float radius, float height, vec3 color = vec3(1), quat rotation = {1, 0, 0, 0});

    void Clear();

private:
    /// Throws Error if nothing may be drawn just now.
    virtual void RequireOpen() const {}

    /// From `center + from` towards `center + towards`, and on for that many quarters of a turn.
    void Arc(vec3 center, vec3 from, vec3 towards, int quarters, vec3 color);
};

/// Chooses which parts of the overlay are drawn. The overlay shows what is normally invisible, such as colliders and
/// paths, and docs/player.md lists what each part looks like.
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
