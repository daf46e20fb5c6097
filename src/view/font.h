#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming): stb's name

namespace tickwork::view {

/// A TrueType or OpenType font. Its lengths are in heights of a line.
class Font {
public:
    struct Glyph {
        const Font* font = nullptr;
        int index = 0;
    };

    struct Bitmap {
        glm::ivec2 offset{0};  ///< Pixels from the pen, on the baseline, to its top left.
        glm::ivec2 size{0};
        std::vector<unsigned char> coverage;
    };

    /// `fallback` has the characters that this font lacks, and must outlive it. Throws Error if the bytes are no font.
    explicit Font(std::string bytes, const Font* fallback = nullptr);
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    /// If no font has the character, the last one's sign for that.
    [[nodiscard]] Glyph GlyphOf(char32_t letter) const;
    /// From the top of a line to its baseline.
    [[nodiscard]] float ascent() const { return ascent_; }
    [[nodiscard]] float AdvanceOf(int glyph) const;
    [[nodiscard]] float KerningOf(int first, int second) const;
    /// For a line that is `height` pixels high. It is empty for a glyph that is absurdly large.
    [[nodiscard]] Bitmap Rasterize(int glyph, int height) const;

private:
    std::string bytes_;
    std::unique_ptr<stbtt_fontinfo> info_;  ///< Points into the bytes.
    const Font* fallback_;
    float unit_ = 0;  ///< The length of one of the file's units.
    float ascent_ = 0;
};

}  // namespace tickwork::view
