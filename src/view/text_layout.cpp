#include "view/text_layout.h"

#include "view/utf8.h"

namespace tickwork::view {
namespace {

/// The line that starts at byte `at`, which it moves on to the next line's start, or past the text's size at the end.
TextLine NextLine(std::string_view text, std::size_t& at, const Font& font, float width) {
    struct Break {
        std::size_t glyphs = 0;
        float width = 0;
        std::size_t next = 0;
    };

    TextLine line;
    Break last_break;
    for (char32_t previous = 0; at < text.size();) {
        const std::size_t byte = at;
        const char32_t letter = NextLetter(text, at);
        if (letter == '\n') return line;
        if (!IsPrintable(letter) && letter != '\t') continue;
        const Font::Glyph glyph = font.GlyphOf(letter == '\t' ? ' ' : letter);
        float x = line.width;
        if (!line.glyphs.empty() && line.glyphs.back().glyph.font == glyph.font)
            x += glyph.font->KerningOf(line.glyphs.back().glyph.index, glyph.index);
        const float end = x + glyph.font->AdvanceOf(glyph.index);
        if (width > 0 && end > width && letter != ' ' && !line.glyphs.empty()) {
            if (last_break.glyphs == 0) last_break = {line.glyphs.size(), line.width, byte};
            line.glyphs.resize(last_break.glyphs);
            line.width = last_break.width;
            at = last_break.next;
            return line;
        }
        // The spaces at a break belong to neither line.
        if (letter == ' ' && previous != ' ') last_break = {line.glyphs.size(), line.width};
        line.glyphs.push_back({glyph, x, byte});
        line.width = end;
        if (letter == '-' && previous != ' ') last_break = {line.glyphs.size(), line.width, at};
        if (letter == ' ') last_break.next = at;
        previous = letter;
    }
    ++at;
    return line;
}

}  // namespace

std::vector<TextLine> LayOutText(std::string_view text, const Font& font, float width) {
    std::vector<TextLine> lines;
    for (std::size_t at = 0; at <= text.size();) lines.push_back(NextLine(text, at, font, width));
    return lines;
}

}  // namespace tickwork::view
