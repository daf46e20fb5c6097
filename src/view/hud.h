#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "tickwork/view/view.h"
#include "tickwork/world/project.h"
#include "view/glyph_atlas.h"

struct ImDrawList;

namespace tickwork::view {

class Window;

/// Lays texts, panels and images over a picture, with the project's fonts and images. It needs its Window for all its
/// life, and may be given another world at any call.
class Hud {
public:
    /// `report` hears once of each font or image that cannot be drawn.
    Hud(const Window& window, std::function<void(const Diagnostic&)> report);

    /// Once for each picture, which was rendered from `viewpoint`: the world's `draw`, and then `above`. Lengths are
    /// ImGui's.
    void Paint(const World& world, const Drawing& above, Viewpoint viewpoint, const ScreenArea& picture,
               ImDrawList& list);

private:
    struct Image {
        GlObject texture;  ///< None if it cannot be drawn.
        glm::vec2 pixels{1};
    };

    void Paint(const DrawnText& text, ImDrawList& list);
    void Paint(const DrawnPanel& panel, ImDrawList& list) const;
    void Paint(const DrawnImage& image, ImDrawList& list);
    /// The project's own for "", and the built-in one for any that cannot be read.
    const Font& FontOf(const std::string& name);
    const Image& ImageOf(const std::string& name);
    void Warn(std::string message) const;

    const Window& window_;
    std::function<void(const Diagnostic&)> report_;
    Font built_in_;
    std::optional<Project> project_;
    std::map<std::string, std::optional<Font>> fonts_;
    std::map<std::string, Image> images_;
    GlyphAtlas atlas_;

    // Of the picture under way.
    Viewpoint viewpoint_;
    ScreenArea picture_;
};

}  // namespace tickwork::view
