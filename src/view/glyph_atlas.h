#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "view/font.h"
#include "view/gl.h"

namespace tickwork::view {

/// Glyphs on the graphics card, each made when it is first drawn at its size.
class GlyphAtlas {
public:
    static constexpr int kLargestHeight = 256;  ///< Pixels. Larger text is magnified.

    struct Sprite {
        GLuint texture = 0;   ///< 0 for a glyph without ink.
        glm::vec2 offset{0};  ///< As in Font::Bitmap.
        glm::vec2 size{0};
        glm::vec2 first_uv{0};
        glm::vec2 last_uv{0};
    };

    const Sprite& SpriteOf(Font::Glyph glyph, int height);
    /// Whether it should be dropped for a new one, since text that grows leaves glyphs of every size behind.
    [[nodiscard]] bool bloated() const;

private:
    /// Returns the top left of a free place on the last page.
    glm::ivec2 Reserve(glm::ivec2 size);

    std::map<std::tuple<const Font*, int, int>, Sprite> sprites_;  ///< By font, glyph and height.
    std::vector<GlObject> pages_;
    // The last page is filled in rows.
    glm::ivec2 pen_{0};
    int row_height_ = 0;
};

}  // namespace tickwork::view
