#pragma once

// Where each node of a parsed file begins and ends, and which comments go with it. The parser tells neither.

#include <cstddef>
#include <string_view>
#include <vector>

#include "content/yaml.h"

namespace tickwork::editor {

struct LayoutPart;

/// All positions are bytes into the file's text.
struct Layout {
    enum class Form : std::uint8_t { Leaf, Flow, Block };

    const content::Node* node = nullptr;  ///< Null for the value of a merge key, and inside it.
    Form form = Form::Leaf;
    /// After any anchor. A block runs from its first part's lead to its last part's end.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t column = 0;    ///< Of a block's keys or dashes.
    bool starts_line = false;  ///< Not so a map that begins after a dash.
    std::string_view anchor;
    std::string_view alias;
    std::vector<LayoutPart> parts;
};

/// An entry of a map, or an item of a list.
struct LayoutPart {
    std::size_t lead = 0;      ///< Of the space and the comments before it.
    std::size_t begin = 0;     ///< Of its key or dash, if it has one.
    std::size_t head_end = 0;  ///< After the colon or dash.
    std::size_t end = 0;       ///< After its comma, and the comments that trail it.
    std::string_view key;
    Layout value;
};

/// Throws Error for the few forms that it does not know, such as `? key`.
Layout ScanLayout(const content::YamlFile& file);

}  // namespace tickwork::editor
