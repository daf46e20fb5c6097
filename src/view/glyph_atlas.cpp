#include "view/glyph_atlas.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace tickwork::view {
namespace {

constexpr int kPageSide = 1024;
constexpr std::size_t kMostPages = 16;

GlObject MakePage() {
    // One channel, which shaders read as the opacity of white.
    constexpr std::array<GLint, 4> kSwizzle{GL_ONE, GL_ONE, GL_ONE, GL_RED};
    const std::vector<unsigned char> blank(std::size_t{kPageSide} * kPageSide);
    GlObject page = MakeTexture();
    glBindTexture(GL_TEXTURE_2D, page.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, kPageSide, kPageSide, 0, GL_RED, GL_UNSIGNED_BYTE, blank.data());
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, kSwizzle.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return page;
}

}  // namespace

const GlyphAtlas::Sprite& GlyphAtlas::SpriteOf(Font::Glyph glyph, int height) {
    assert(height >= 1 && height <= kLargestHeight);
    const auto [entry, is_new] = sprites_.try_emplace({glyph.font, glyph.index, height});
    if (!is_new) return entry->second;
    const Font::Bitmap bitmap = glyph.font->Rasterize(glyph.index, height);
    if (bitmap.coverage.empty()) return entry->second;

    // A blank pixel goes all round, so that an edge which falls between pixels is not cut off.
    const glm::ivec2 size = bitmap.size + 2;
    const glm::ivec2 corner = Reserve(size);
    glBindTexture(GL_TEXTURE_2D, pages_.back().name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x + 1, corner.y + 1, bitmap.size.x, bitmap.size.y, GL_RED,
                    GL_UNSIGNED_BYTE, bitmap.coverage.data());
    entry->second = {pages_.back().name(), bitmap.offset - 1, size, glm::vec2(corner) / float{kPageSide},
                     glm::vec2(corner + size) / float{kPageSide}};
    return entry->second;
}

bool GlyphAtlas::bloated() const { return pages_.size() > kMostPages; }

glm::ivec2 GlyphAtlas::Reserve(glm::ivec2 size) {
    assert(std::max(size.x, size.y) <= kPageSide);
    if (pen_.x + size.x > kPageSide) pen_ = {0, pen_.y + std::exchange(row_height_, 0)};
    if (pages_.empty() || pen_.y + size.y > kPageSide) {
        pages_.push_back(MakePage());
        pen_ = {0, 0};
        row_height_ = 0;
    }
    row_height_ = std::max(row_height_, size.y);
    return std::exchange(pen_, {pen_.x + size.x, pen_.y});
}

}  // namespace tickwork::view
