#include "editor/layout.h"

#include <algorithm>
#include <optional>

#include "base/fail.h"

namespace tickwork::editor {
namespace {

/// It reads only text that has parsed, so it looks for no mistakes.
class LayoutScanner {
public:
    explicit LayoutScanner(const content::YamlFile& file) : file_(file), text_(file.text()) {}

    Layout Scan() {
        std::size_t at = Skip(0);
        while (At(at) == '%') at = Skip(LineEnd(at));
        if (IsMarker(at)) at = Skip(at + 3);
        return BlockValue(at, -1, false, file_.root());
    }

private:
    [[nodiscard]] char At(std::size_t at) const { return at < text_.size() ? text_[at] : '\n'; }
    [[nodiscard]] bool IsOneOf(std::size_t at, std::string_view letters) const {
        return letters.find(At(at)) != std::string_view::npos;
    }
    [[nodiscard]] bool IsSpace(std::size_t at) const { return IsOneOf(at, " \t\n"); }
    [[nodiscard]] bool IsDash(std::size_t at) const { return At(at) == '-' && IsSpace(at + 1); }
    [[nodiscard]] bool IsComment(std::size_t at) const { return At(at) == '#' && (at == 0 || IsSpace(at - 1)); }
    [[nodiscard]] std::size_t Next(std::size_t at, std::string_view letters) const {
        return std::min(text_.find_first_of(letters, at), text_.size());
    }
    [[nodiscard]] std::size_t LineEnd(std::size_t at) const { return Next(at, "\n"); }
    [[nodiscard]] std::size_t LineStart(std::size_t at) const { return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1; }
    [[nodiscard]] int Column(std::size_t at) const { return static_cast<int>(at - LineStart(at)); }
    [[nodiscard]] std::size_t SkipBlanks(std::size_t at) const {
        return std::min(text_.find_first_not_of(" \t", at), text_.size());
    }
    [[nodiscard]] bool IsMarker(std::size_t at) const {
        const std::string_view three = text_.substr(at, 3);
        return (three == "---" || three == "...") && IsSpace(at + 3) && Column(at) == 0;
    }

    /// To the next token.
    [[nodiscard]] std::size_t Skip(std::size_t at) const {
        while (at < text_.size() && (IsSpace(at) || At(at) == '#')) at = At(at) == '#' ? LineEnd(at) : at + 1;
        return at;
    }

    [[nodiscard]] std::size_t QuoteEnd(std::size_t at) const {
        const char quote = text_[at];
        for (++at; at < text_.size(); ++at) {
            if (quote == '"' ? text_[at] == '\\' : text_.substr(at, 2) == "''") {
                ++at;
            } else if (text_[at] == quote) {
                break;
            }
        }
        return at + 1;
    }

    /// Of a scalar or an alias. Outside brackets, only of its first line.
    [[nodiscard]] std::size_t ScalarEnd(std::size_t at, bool in_flow) const {
        if (IsOneOf(at, "\"'")) return QuoteEnd(at);
        std::size_t end = at;
        for (; at < text_.size() && !IsComment(at) && !IsOneOf(at, in_flow ? ",[]{}" : "\n"); ++at) {
            if (At(at) == ':' && IsOneOf(at + 1, in_flow ? " \t\n,]}" : " \t\n")) break;
            if (!IsSpace(at)) end = at + 1;
        }
        return end;
    }

    /// After the colon, if a key starts here.
    [[nodiscard]] std::optional<std::size_t> KeyEnd(std::size_t at, bool in_flow) const {
        if (IsOneOf(at, "[{")) return std::nullopt;
        const std::size_t colon = SkipBlanks(ScalarEnd(at, in_flow));
        return At(colon) == ':' ? std::optional(colon + 1) : std::nullopt;
    }

    /// Passes an anchor or a tag.
    std::size_t Property(std::size_t at, Layout& layout) const {
        layout.begin = layout.end = Next(at, " \t\n,]}");
        if (At(at) == '&') layout.anchor = text_.substr(at + 1, layout.end - at - 1);
        return Skip(layout.end);
    }

    void Leaf(std::size_t at, bool in_flow, Layout& layout) const {
        layout.begin = at;
        layout.end = ScalarEnd(at, in_flow);
        if (At(at) == '*') layout.alias = text_.substr(at + 1, layout.end - at - 1);
    }

    /// The node of the part that is about to be added, whose key it also fills in.
    static const content::Node* NodeOf(const Layout& holder, LayoutPart& part) {
        if (holder.node == nullptr) return nullptr;
        if (holder.parts.size() < holder.node->items.size()) return holder.node->items[holder.parts.size()];
        for (const auto& [key, value] : holder.node->entries) {
            if (key->offset != part.begin) continue;
            part.key = key->text;
            return value;
        }
        return nullptr;
    }

    void Add(Layout& holder, LayoutPart part) const {
        if (holder.node != nullptr && part.value.node == nullptr && !text_.substr(part.begin).starts_with("<<"))
            Fail("line {} has a form that the editor cannot keep", file_.PlaceOf(part.begin).line);
        holder.parts.push_back(std::move(part));
    }

    /// What follows a colon or a dash whose line is indented by `parent`.
    Layout BlockValue(std::size_t from, int parent, bool in_map, const content::Node* node) {
        Layout layout{.node = node, .begin = from, .end = from};
        const auto belongs = [&](std::size_t at) {
            if (at == text_.size() || IsMarker(at)) return false;
            return at < LineEnd(from) || Column(at) > parent || (in_map && Column(at) == parent && IsDash(at));
        };
        std::size_t at = Skip(from);
        while (belongs(at) && IsOneOf(at, "&!")) at = Property(at, layout);
        if (!belongs(at)) return layout;

        if (IsDash(at) || KeyEnd(at, false)) {
            layout.starts_line = SkipBlanks(LineStart(at)) == at;
            layout.begin = layout.starts_line ? std::min(LineEnd(layout.begin) + 1, LineStart(at)) : at;
            Block(at, layout);
        } else if (IsOneOf(at, "[{")) {
            Flow(at, layout);
        } else {
            Leaf(at, false, layout);
            if (!IsOneOf(at, "\"'*")) TakeFurtherLines(parent, IsOneOf(at, "|>"), layout);
        }
        return layout;
    }

    void TakeFurtherLines(int parent, bool literal, Layout& layout) const {
        for (std::size_t end = LineEnd(layout.end); end < text_.size(); end = LineEnd(end + 1)) {
            const std::size_t first = SkipBlanks(end + 1);
            if (At(first) == '\n') continue;
            if (Column(first) <= parent || (!literal && At(first) == '#')) return;
            layout.end = literal ? LineEnd(first) : ScalarEnd(first, false);
        }
    }

    void Block(std::size_t at, Layout& layout) {
        const bool is_list = IsDash(at);
        const int column = Column(at);
        layout.form = Layout::Form::Block;
        layout.column = static_cast<std::size_t>(column);
        for (std::size_t lead = layout.begin;
             at < text_.size() && !IsMarker(at) && Column(at) == column && IsDash(at) == is_list;
             lead = layout.end + 1, at = Skip(layout.end)) {
            LayoutPart part{
                .lead = lead, .begin = at, .head_end = is_list ? at + 1 : KeyEnd(at, false).value_or(at + 1)};
            part.value = BlockValue(part.head_end, column, !is_list, NodeOf(layout, part));
            // Comments that follow at once, and are indented further, are its own.
            part.end = LineEnd(part.value.end);
            for (std::size_t next = SkipBlanks(part.end + 1); At(next) == '#' && Column(next) > column;
                 next = SkipBlanks(part.end + 1)) {
                part.end = LineEnd(next);
            }
            layout.end = part.end;
            Add(layout, std::move(part));
        }
    }

    Layout FlowValue(std::size_t from, const content::Node* node) {
        Layout layout{.node = node, .begin = from, .end = from};
        std::size_t at = Skip(from);
        while (IsOneOf(at, "&!")) at = Property(at, layout);
        if (IsOneOf(at, "[{")) {
            Flow(at, layout);
        } else if (!IsOneOf(at, ",]}")) {
            Leaf(at, true, layout);
        }
        return layout;
    }

    void Flow(std::size_t open, Layout& layout) {
        layout.form = Layout::Form::Flow;
        layout.begin = open;
        std::size_t lead = open + 1;
        for (std::size_t at = Skip(lead); !IsOneOf(at, "]}"); at = Skip(lead)) {
            LayoutPart part{.lead = lead, .begin = at, .head_end = at};
            if (At(open) == '{') part.head_end = KeyEnd(at, true).value_or(ScalarEnd(at, true));
            part.value = FlowValue(part.head_end, NodeOf(layout, part));
            part.end = At(Skip(part.value.end)) == ',' ? Skip(part.value.end) + 1 : part.value.end;
            if (IsComment(SkipBlanks(part.end))) part.end = LineEnd(part.end);
            if (part.end <= at) Fail("line {} has a form that the editor cannot keep", file_.PlaceOf(at).line);
            lead = part.end;
            Add(layout, std::move(part));
        }
        layout.end = Skip(lead) + 1;
    }

    const content::YamlFile& file_;
    std::string_view text_;
};

}  // namespace

Layout ScanLayout(const content::YamlFile& file) { return LayoutScanner(file).Scan(); }

}  // namespace tickwork::editor
