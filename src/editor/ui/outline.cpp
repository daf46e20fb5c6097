#include "editor/ui/outline.h"

#include <algorithm>
#include <cctype>

namespace tickwork::editor {

bool Mentions(std::string_view text, std::string_view part) {
    const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
    return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

std::span<const Outline::Row> Outline::Rows(const Subject& subject, const std::string& search) {
    const Revision now = subject.revision();
    if (std::exchange(tree_, now.tree) != now.tree) {
        listed_.reset();
        open_.clear();
        // A prefab, or a scene that is one instance, would otherwise show a single row.
        if (const std::vector<Id> roots = subject.ChildrenOf(0); roots.size() == 1) open_.insert(roots.front());
    }
    if (std::exchange(search_, search) != search) listed_.reset();
    if (listed_ && listed_->moves == now.moves) return rows_;
    if (listed_ && search.empty() && now.mover != 0 && listed_->moves >= now.mover_since) {
        Replace(subject, now.mover);
    } else {
        rows_.clear();
        for (const Id root : subject.ChildrenOf(0)) Add(subject, root, 0, rows_);
    }
    listed_ = now;
    return rows_;
}

void Outline::Add(const Subject& subject, Id id, int depth, std::vector<Row>& rows) const {
    const auto matches = [&](const auto& component) { return Mentions(component.second->name, search_); };
    if (Mentions(subject.NameOf(id), search_) || std::ranges::any_of(subject.ComponentsOf(id), matches))
        rows.push_back({id, search_.empty() ? depth : 0});
    if (!subject.HasChildren(id) || (search_.empty() && !IsOpen(id))) return;
    for (const Id child : subject.ChildrenOf(id)) Add(subject, child, depth + 1, rows);
}

std::optional<std::size_t> Outline::IndexOf(Id id) const {
    const auto found = std::ranges::find(rows_, id, &Row::id);
    return found == rows_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - rows_.begin()));
}

std::size_t Outline::EndOf(std::size_t index) const {
    std::size_t end = index + 1;
    while (end < rows_.size() && rows_[end].depth > rows_[index].depth) ++end;
    return end;
}

void Outline::Replace(const Subject& subject, Id id) {
    const auto at = [&](std::size_t index) { return rows_.begin() + static_cast<std::ptrdiff_t>(index); };
    if (const auto old = IndexOf(id)) rows_.erase(at(*old), at(EndOf(*old)));
    if (!subject.Exists(id)) return;
    const Id parent = subject.ParentOf(id);
    const Id next = subject.NextSiblingOf(id);
    const std::optional<std::size_t> above = parent != 0 ? IndexOf(parent) : std::nullopt;
    if (parent != 0 && (!above || !IsOpen(parent))) return;
    std::vector<Row> added;
    Add(subject, id, above ? rows_[*above].depth + 1 : 0, added);
    const std::size_t end = above ? EndOf(*above) : rows_.size();
    rows_.insert(at(next != 0 ? IndexOf(next).value_or(end) : end), added.begin(), added.end());
}

void Outline::SetOpen(Id id, bool open) {
    if (open ? open_.insert(id).second : open_.erase(id) > 0) listed_.reset();
}

void Outline::Reveal(const Subject& subject, Id id) {
    while ((id = subject.ParentOf(id)) != 0) SetOpen(id, true);
}

}  // namespace tickwork::editor
