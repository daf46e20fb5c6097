#include "editor/rewrite.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "editor/layout.h"

namespace tickwork::editor {
namespace {

using Form = Layout::Form;

bool Has(std::string_view text, char letter) { return text.find(letter) != std::string_view::npos; }

/// Moves all lines but the first from one column to another.
std::string Shifted(std::string_view text, std::size_t from, std::size_t to) {
    std::string shifted;
    for (std::string_view line : Split(text, '\n')) {
        if (line.data() != text.data()) {
            shifted += '\n';
            line.remove_prefix(std::min({from, line.find_first_not_of(' '), line.size()}));
            if (!line.empty()) shifted.append(to, ' ');
        }
        shifted += line;
    }
    return shifted;
}

class Rewriter {
public:
    explicit Rewriter(const content::YamlFile& file) : text_(file.text()), root_(ScanLayout(file)) { Index(root_); }

    std::string Write(const Yaml& now) {
        const std::string before(Span(0, root_.begin));
        const std::string after(Span(root_.end, text_.size()));
        if (const std::optional<std::string> patched = Patch(root_, now)) return before + *patched + after;
        std::string fresh = FileText(now);
        if (after.starts_with('\n')) fresh.pop_back();
        return before + (before.empty() || before.ends_with('\n') ? "" : "\n") + fresh + after;
    }

private:
    /// A part of the new text: what it is to say, and the old part that it comes from. The merge key says nothing.
    struct Piece {
        const Yaml* now = nullptr;
        const LayoutPart* old = nullptr;
        const Layout* holder = nullptr;  ///< Of `old`.
    };

    [[nodiscard]] std::string_view Span(std::size_t begin, std::size_t end) const {
        return text_.substr(begin, end - begin);
    }

    void Index(const Layout& layout) {
        for (std::size_t i = 0; i < layout.parts.size() && layout.node != nullptr; ++i) {
            const LayoutPart& part = layout.parts[i];
            if (layout.node->shape == Shape::List && part.value.node->shape == Shape::Map)
                items_[&layout.node->items[i]] = {nullptr, &part, &layout};
            Index(part.value);
        }
    }

    /// Whether every alias in it still stands for what it did. `defined` gathers the anchors on the way.
    bool AliasesHold(const Layout& layout, std::set<std::string_view>& defined) const {
        if (!layout.alias.empty()) return defined.contains(layout.alias) || intact_.contains(layout.alias);
        if (!layout.anchor.empty()) defined.insert(layout.anchor);
        return std::ranges::all_of(layout.parts, [&](const auto& part) { return AliasesHold(part.value, defined); });
    }

    /// Says whether the text can stay as it is, and takes it that it then does.
    bool Keep(const Layout& layout) {
        std::set<std::string_view> defined;
        if (!AliasesHold(layout, defined)) return false;
        intact_.merge(defined);
        return true;
    }

    /// What replaces a value's text; nothing if it must be written afresh.
    std::optional<std::string> Patch(const Layout& layout, const Yaml& now) {
        if (Same(*layout.node, now) && Keep(layout)) return std::string(Span(layout.begin, layout.end));
        intact_.erase(layout.anchor);
        if (layout.parts.empty() || now.parts.empty() || layout.node->shape != now.shape) return std::nullopt;
        const std::vector<Piece> pieces = now.shape == Shape::Map ? MatchEntries(layout, now) : MatchItems(layout, now);
        return layout.form == Form::Block ? Block(layout, pieces) : Flow(layout, pieces);
    }

    std::vector<Piece> MatchItems(const Layout& layout, const Yaml& now) const {
        std::vector<Piece> pieces;
        for (const Yaml& item : now.parts) {
            const std::size_t index = pieces.size();
            const bool by_place = !now.block && index < layout.parts.size();  // Only entities know where they were.
            pieces.push_back(by_place ? Piece{&item, &layout.parts[index], &layout} : PieceFor(item));
        }
        return pieces;
    }

    std::vector<Piece> MatchEntries(const Layout& layout, const Yaml& now) {
        const auto merge = std::ranges::find(layout.parts, nullptr, [](const auto& part) { return part.value.node; });
        const auto remains = [&](const content::Entry& entry) { return now.Find(entry.key->text) != nullptr; };
        // A key that went might come back through the merge, and a component would change its place.
        const bool merges = merge != layout.parts.end() && now.key != "components" &&
                            std::ranges::all_of(layout.node->entries, remains) && Keep(merge->value);
        std::vector<Piece> pieces;
        for (const Yaml& entry : now.parts) {
            const auto own = std::ranges::find(layout.parts, entry.key, &LayoutPart::key);
            const content::Node* merged = merges ? layout.node->Find(entry.key) : nullptr;
            if (own != layout.parts.end()) {
                pieces.push_back({&entry, &*own, &layout});
            } else if (merged == nullptr || !Same(*merged, entry)) {
                pieces.push_back({&entry});
            }
        }
        if (merges) {
            const auto later = std::ranges::find_if(
                pieces, [&](const Piece& piece) { return piece.old == nullptr || piece.old > &*merge; });
            pieces.insert(later, {nullptr, &*merge, &layout});
        }
        return pieces;
    }

    /// From the key or dash to the end of the value; nothing if the value must be written afresh.
    std::optional<std::string> PatchPart(const Piece& piece) {
        const Layout& value = piece.old->value;
        if (piece.now == nullptr) return std::string(Span(piece.old->begin, value.end));
        const std::optional<std::string> patched = Patch(value, *piece.now);
        if (!patched) return std::nullopt;
        return std::string(Span(piece.old->begin, value.begin)) + *patched;
    }

    /// The comment lines that stand right above a part of a block. What is further up may be about several.
    [[nodiscard]] std::size_t OwnLead(const LayoutPart& part) const {
        std::size_t own = part.lead;
        for (const std::string_view line : Split(Span(part.lead, part.begin), '\n')) {
            const auto end = static_cast<std::size_t>(line.data() - text_.data()) + line.size();
            if (!Has(line, '#') && end < part.begin) own = end + 1;
        }
        return own;
    }

    /// The same for a part that has come from another list, as whole lines at its new column.
    [[nodiscard]] std::string LeadFrom(const Piece& piece, std::size_t column) const {
        if (piece.holder == nullptr || piece.holder->form != Form::Block) return "";
        const std::string own = '\n' + std::string(Span(OwnLead(*piece.old), piece.old->begin));
        return Shifted(own, piece.holder->column, column).substr(1);
    }

    [[nodiscard]] Piece PieceFor(const Yaml& now) const {
        const auto found = items_.find(now.origin);
        return found == items_.end() ? Piece{&now} : Piece{&now, found->second.old, found->second.holder};
    }

    /// Whether there is an entity inside whose lines and comments would be lost between brackets.
    [[nodiscard]] bool NeedsLines(const Yaml& now) const {
        return std::ranges::any_of(now.parts, [&](const Yaml& part) {
            const Layout* holder = PieceFor(part).holder;
            return (holder != nullptr && holder->form == Form::Block) || NeedsLines(part);
        });
    }

    /// New text, in which the entities that were in the file keep theirs.
    std::string Fresh(const Yaml& now, Shape shape, std::size_t column) {
        return PartText(now, shape, column, [this](const Yaml& part, Shape holder, std::size_t indent) {
            const Piece piece = PieceFor(part);
            return LeadFrom(piece, indent).append(indent, ' ') + BlockPart(holder, indent, piece);
        });
    }

    std::string BlockPart(Shape shape, std::size_t column, const Piece& piece) {
        if (piece.old == nullptr) return Fresh(*piece.now, shape, column);
        const LayoutPart& part = *piece.old;
        const bool outgrown = part.value.form == Form::Flow && piece.now != nullptr && NeedsLines(*piece.now);
        if (piece.holder->form == Form::Flow)
            return outgrown ? Fresh(*piece.now, shape, column) : "- " + FlowPart(shape, piece);
        const std::string_view trail = Span(part.value.end, part.end);
        if (const std::optional<std::string> patched = outgrown ? std::nullopt : PatchPart(piece))
            return Shifted(*patched + std::string(trail), piece.holder->column, column);
        std::string fresh = Fresh(*piece.now, shape, column);
        return fresh.insert(std::min(fresh.find('\n'), fresh.size()), trail);
    }

    /// The lines above each part that stays in a block. The headings of those that went join the next, and what is left
    /// of them at the end is under null.
    [[nodiscard]] std::unordered_map<const LayoutPart*, std::string> Leads(const Layout& layout,
                                                                           const std::vector<Piece>& pieces) const {
        std::unordered_map<const LayoutPart*, std::string> leads;
        for (const Piece& piece : pieces) leads[piece.old];
        std::string headings;
        for (const LayoutPart& part : layout.parts) {
            if (const auto kept = leads.find(&part); kept != leads.end()) {
                std::string_view lead = Span(part.lead, part.begin);
                if (!headings.empty() && lead.starts_with('\n')) lead.remove_prefix(1);
                kept->second = std::exchange(headings, {}).append(lead.substr(0, lead.rfind('\n') + 1));
            } else if (const std::string_view above = Span(part.lead, OwnLead(part)); Has(above, '#')) {
                headings += above;
            }
        }
        leads[nullptr] = std::move(headings);
        return leads;
    }

    std::string Block(const Layout& layout, const std::vector<Piece>& pieces) {
        std::unordered_map<const LayoutPart*, std::string> leads = Leads(layout, pieces);
        const bool is_list = layout.node->shape == Shape::List;
        const LayoutPart* neighbour = &layout.parts.front();  // What a new item takes after.
        std::string text;
        for (const Piece& piece : pieces) {
            if (piece.holder == &layout) neighbour = piece.old;
            const bool spaced = is_list && text_[neighbour->lead] == '\n';
            const bool in_lines = is_list && neighbour->value.form == Form::Flow;
            std::string lead = piece.holder == &layout ? leads[piece.old] : std::string(spaced ? 1 : 0, '\n');
            if (piece.holder != &layout) lead += LeadFrom(piece, layout.column);
            lead.append(layout.column, ' ');
            if (!text.empty()) {
                text += '\n';
            } else if (!layout.starts_line || piece.old != &layout.parts.front()) {
                lead.erase(0, lead.find_first_not_of(layout.starts_line ? "\n" : "\n "));
            }
            const bool on_one_line = in_lines && piece.old == nullptr && piece.now->Find("children") == nullptr;
            text += lead +
                    (on_one_line ? "- " + FlowText(*piece.now) : BlockPart(layout.node->shape, layout.column, piece));
        }
        const std::string& headings = leads[nullptr];
        return headings.empty() ? text : text + '\n' + headings.substr(0, headings.size() - 1);
    }

    std::string FlowPart(Shape shape, const Piece& piece) {
        std::optional<std::string> patched;
        if (piece.old != nullptr && piece.holder->form == Form::Flow) patched = PatchPart(piece);
        if (patched) return *patched;
        const std::string whole = FlowText({.shape = shape, .parts = {*piece.now}});
        return whole.substr(1, whole.size() - 2);
    }

    std::string Flow(const Layout& layout, const std::vector<Piece>& pieces) {
        const LayoutPart& last = layout.parts.back();
        const std::string_view last_lead = Span(last.lead, last.begin);
        const std::string_view gap = Has(last_lead, '\n') ? last_lead.substr(last_lead.rfind('\n')) : " ";
        const bool ends_in_comma = Span(last.value.end, last.end).starts_with(',');
        std::string text(1, text_[layout.begin]);
        bool after_comment = false;
        const auto add_space = [&](std::string_view space) {
            if (after_comment && !space.starts_with('\n')) text += gap == " " ? "\n    " : gap;
            text += space;
        };
        for (const Piece& piece : pieces) {
            const LayoutPart* own = piece.holder == &layout ? piece.old : nullptr;
            const LayoutPart& first = layout.parts.front();
            std::string_view lead = own != nullptr ? Span(own->lead, own->begin) : gap;
            if (!Has(lead, '\n') && (own == &first) != (text.size() == 1))
                lead = own == &first ? gap : Span(first.lead, first.begin);
            add_space(lead);
            text += FlowPart(layout.node->shape, piece);
            if (&piece != &pieces.back() || ends_in_comma) text += ',';
            std::string_view trail = own != nullptr ? Span(own->value.end, own->end) : "";
            if (trail.starts_with(',')) trail.remove_prefix(1);
            after_comment = Has(trail, '#');
            if (after_comment) text += trail;
        }
        add_space(Span(last.end, layout.end));
        return text;
    }

    std::string_view text_;
    Layout root_;
    std::unordered_map<Origin, Piece> items_;
    std::set<std::string_view> intact_;  ///< The anchors written so far whose values are unchanged.
};

}  // namespace

std::optional<std::string> Rewrite(const content::YamlFile& file, const Yaml& now) {
    if (Same(*file.root(), now)) return file.text();
    try {
        std::string text = Rewriter(file).Write(now);
        if (Same(*ParseYaml(file.name(), text)->root(), now)) return text;
    } catch (const Error&) {
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace tickwork::editor
