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
};

struct DrawnPanel {
    glm::vec2 point{0};  ///< Its top left.
    glm::vec2 size{0};
    vec3 color{0};
    float opacity = 1;
};

/// Text and panels on the screen, and wire shapes in the world. The screen goes from (0, 0) at the top left to (1, 1),
/// and a text's size is its height on a screen 720 high. A number that is not finite throws Error.
class Drawing {
public:
    static constexpr float kTextSize = 24;

    Drawing() = default;
    Drawing(const Drawing&) = default;
    Drawing(Drawing&&) = default;
    Drawing& operator=(const Drawing&) = default;
    Drawing& operator=(Drawing&&) = default;
    virtual ~Drawing() = default;

    std::vector<DrawnLine> lines;
    std::vector<DrawnPanel> panels;  ///< Beneath all text.
    std::vector<DrawnText> texts;

    void Text(std::string_view text, float x, float y, float size = kTextSize, vec3 color = vec3(1),
              TextAlign align = TextAlign::Left);
    void Panel(float x, float y, float width, float height, vec3 color = vec3(0), float opacity = 0.6F);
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
};

}  // namespace tickwork
