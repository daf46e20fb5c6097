#include "view/font.h"

#include <algorithm>
#include <cmath>

#include <stb_truetype.h>

#include "base/fail.h"

namespace tickwork::view {
namespace {

/// A big-endian number, or the largest there is past the end.
std::uint64_t NumberAt(std::string_view bytes, std::uint64_t at, std::size_t size) {
    if (at + size > bytes.size()) return std::numeric_limits<std::uint32_t>::max();
    std::uint64_t number = 0;
    for (const char byte : bytes.substr(at, size)) number = (number << 8U) | static_cast<unsigned char>(byte);
    return number;
}

/// stb trusts a file's offsets, so one that was cut short has to be refused first.
bool HasAllItsTables(std::string_view bytes, std::uint64_t start) {
    const std::uint64_t tables = NumberAt(bytes, start + 4, 2);
    for (std::uint64_t i = 0; i < tables; ++i) {
        const std::uint64_t record = start + 12 + (16 * i);
        if (NumberAt(bytes, record + 8, 4) + NumberAt(bytes, record + 12, 4) > bytes.size()) return false;
    }
    return true;
}

}  // namespace

Font::Font(std::string bytes, const Font* fallback)
    : bytes_(std::move(bytes)), info_(std::make_unique<stbtt_fontinfo>()), fallback_(fallback) {
    constexpr std::size_t kHeaderSize = 16;
    const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
    const int start = bytes_.size() >= kHeaderSize ? stbtt_GetFontOffsetForIndex(data, 0) : -1;
    if (start < 0 || !HasAllItsTables(bytes_, static_cast<std::uint64_t>(start)) ||
        stbtt_InitFont(info_.get(), data, start) == 0) {
        Fail("it is damaged, or no TrueType or OpenType font with outlines");
    }
    unit_ = stbtt_ScaleForPixelHeight(info_.get(), 1);
    if (!std::isnormal(unit_) || unit_ < 0) Fail("its lines have no height");
    int ascent = 0;
    stbtt_GetFontVMetrics(info_.get(), &ascent, nullptr, nullptr);
    ascent_ = static_cast<float>(ascent) * unit_;
}

Font::~Font() = default;

Font::Glyph Font::GlyphOf(char32_t letter) const {
    const int index = stbtt_FindGlyphIndex(info_.get(), static_cast<int>(letter));
    return index == 0 && fallback_ != nullptr ? fallback_->GlyphOf(letter) : Glyph{this, index};
}

float Font::AdvanceOf(int glyph) const {
    int advance = 0;
    stbtt_GetGlyphHMetrics(info_.get(), glyph, &advance, nullptr);
    return static_cast<float>(advance) * unit_;
}

float Font::KerningOf(int first, int second) const {
    return static_cast<float>(stbtt_GetGlyphKernAdvance(info_.get(), first, second)) * unit_;
}

Font::Bitmap Font::Rasterize(int glyph, int height) const {
    constexpr int kLargest = 3;  // heights of a line
    const float scale = unit_ * static_cast<float>(height);
    Bitmap bitmap;
    glm::ivec2 end(0);
    stbtt_GetGlyphBitmapBox(info_.get(), glyph, scale, scale, &bitmap.offset.x, &bitmap.offset.y, &end.x, &end.y);
    const glm::ivec2 size = end - bitmap.offset;
    if (std::min(size.x, size.y) <= 0 || std::max(size.x, size.y) > kLargest * height) return {};
    bitmap.size = size;
    bitmap.coverage.resize(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    stbtt_MakeGlyphBitmap(info_.get(), bitmap.coverage.data(), size.x, size.y, size.x, scale, scale, glyph);
    return bitmap;
}

}  // namespace tickwork::view
