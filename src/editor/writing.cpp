// From a Document's items back to text.

#include <algorithm>

#include "editor/description.h"
#include "editor/document.h"
#include "editor/rewrite.h"

namespace tickwork::editor {
namespace {

/// An empty list stays only if the file had it so.
void PutList(Yaml& holder, std::string_view key, Yaml list, const content::Node* original) {
    const content::Node* before = original != nullptr ? original->Find(key) : nullptr;
    if (!list.parts.empty()) {
        holder.Set(key, std::move(list));
    } else if (before == nullptr || !before->items.empty()) {
        holder.Erase(key);
    }
}

}  // namespace

Yaml Document::Write(ItemId id, const std::function<void(ItemId, Yaml&)>& amend) const {
    const Item& item = items_[id];
    Yaml entity = *item.description;
    if (amend) amend(id, entity);
    PutList(entity, "children", WriteChildren(id, amend), item.origin != nullptr ? *item.origin : nullptr);
    if (item.inherited != nullptr && !entity.parts.empty() && entity.Find("name") == nullptr)
        entity.Set("name", Yaml::Text(item.name), kEntityKeys);
    if (Yaml* components = entity.Find("components")) components->block = true;
    entity.block = true;
    entity.origin = item.origin;
    return entity;
}

Yaml Document::WriteChildren(ItemId parent, const std::function<void(ItemId, Yaml&)>& amend) const {
    Yaml list{.shape = Shape::List, .block = true};
    std::vector<Yaml> overrides;
    for (const ItemId id : Children(parent)) {
        Yaml child = Write(id, amend);
        const bool was_bare =
            child.origin != nullptr && ((*child.origin)->entries.size() == 1 || Same(**child.origin, child));
        if (items_[id].inherited == nullptr) {
            list.parts.push_back(std::move(child));
        } else if (child.parts.size() > 1 || was_bare) {
            overrides.push_back(std::move(child));
        }
    }
    // An override's place in the list means nothing, so it keeps the one that it had.
    for (Yaml& child : overrides) {
        const auto later = std::ranges::find_if(list.parts, [&](const Yaml& other) {
            return child.origin != nullptr && (other.origin == nullptr || std::less()(child.origin, other.origin));
        });
        list.parts.insert(later, std::move(child));
    }
    return list;
}

std::string Document::Text(bool* kept_form) const {
    Yaml root = is_prefab() ? Write(items_[kNoItem].first_child) : Yaml::From(*root_, "entities");
    if (!is_prefab()) {
        Yaml list = WriteChildren(kNoItem, {});
        const content::Node* before = root_->Find("entities");
        if (!list.parts.empty() || (before != nullptr && !before->items.empty())) root.Set("entities", std::move(list));
    }
    if (root_->shape == Shape::Null && root.parts.empty()) return file_->text();
    std::optional<std::string> text = Rewrite(*file_, root);
    if (kept_form != nullptr) *kept_form = text.has_value();
    return text ? std::move(*text) : FileText(root);
}

}  // namespace tickwork::editor
