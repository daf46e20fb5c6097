#pragma once

#include <string_view>
#include <vector>

#include "view/font.h"

namespace tickwork::view {

// Lengths are in heights of a line.

struct PlacedGlyph {
    Font::Glyph glyph;
    float x = 0;           ///< Of the pen, from the start of its line.
    std::size_t byte = 0;  ///< Of its character in the text.
};

struct TextLine {
    std::vector<PlacedGlyph> glyphs;
    float width = 0;
};

/// Breaks at each `\n`. With a `width` above 0 it also breaks after the last space or hyphen that fits, and within a
/// word only if that is wider than a line. There is always a line.
std::vector<TextLine> LayOutText(std::string_view text, const Font& font, float width = 0);

}  // namespace tickwork::view
