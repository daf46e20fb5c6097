#include "editor/document.h"

#include <algorithm>

#include "base/fail.h"
#include "content/bounds.h"
#include "editor/description.h"

namespace tickwork::editor {
namespace {

void DropRepeats(std::vector<ItemId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

}  // namespace

Document::Document(Library& library, std::string name, std::string text)
    : library_(&library), file_(ParseYaml(std::move(name), std::move(text))), root_(file_->root()) {
    items_[kNoItem].present = true;
    const content::Node* list = root_->Find("entities");
    if (is_prefab()) {
        Move(Build(root_, nullptr, &root_), kNoItem);
    } else if (list != nullptr) {
        for (const content::Node* const& node : list->items) Move(Build(node, nullptr, &node), kNoItem);
    }
    Refresh(false);
    changes = {};
    touched = {};
}

bool Document::Rebase(Library& library) {
    library_ = &library;
    // Children are made after their parents, and the inherited ones never move.
    for (ItemId id = 1; id < size(); ++id) {
        Item& item = items_[id];
        item.resolved.reset();
        if (item.name != NameFor(item)) return false;
        const content::EntityDraft* base = BaseOf(id);
        ItemId child = item.first_child;
        for (const auto& draft : base != nullptr ? base->children : content::Drafts()) {
            if (items_[child].inherited == nullptr) return false;
            items_[child].inherited = draft.get();
            child = items_[child].next;
        }
        if (items_[child].inherited != nullptr) return false;
        stale_.push_back(id);
    }
    Refresh(false);
    touched = {};
    return true;
}

const content::EntityDraft* Document::BaseOf(ItemId id) const {
    return library_->BaseOf(*items_[id].description, items_[id].inherited);
}

std::vector<ItemId> Document::Children(ItemId parent) const {
    std::vector<ItemId> children;
    for (ItemId id = items_[parent].first_child; id != kNoItem; id = items_[id].next) children.push_back(id);
    return children;
}

std::vector<ItemId> Document::Subtree(ItemId root) const {
    std::vector<ItemId> all;
    for (ItemId id = root;;) {
        if (id != kNoItem) all.push_back(id);
        if (items_[id].first_child != kNoItem) {
            id = items_[id].first_child;
            continue;
        }
        while (id != root && items_[id].next == kNoItem) id = items_[id].parent;
        if (id == root) return all;
        id = items_[id].next;
    }
}

bool Document::IsWithin(ItemId id, ItemId root) const {
    while (id != root && id != kNowhere) id = items_[id].parent;
    return id == root;
}

bool Document::IsHidden(ItemId id) const {
    while (id != kNowhere && !items_[id].hidden) id = items_[id].parent;
    return id != kNowhere;
}

Transform Document::WorldPose(ItemId id) const {
    if (id == kNoItem) return {};
    const Item& item = items_[id];
    return item.parent == kNoItem ? item.resolved->local : WorldPose(item.parent).ToParent(item.resolved->local);
}

std::string Document::NameFor(const Item& item) const {
    if (const Yaml* name = item.description->Find("name"); name != nullptr && item.inherited == nullptr)
        return name->shape == Shape::Scalar ? name->text : "";
    const content::EntityDraft* base = library_->BaseOf(*item.description, item.inherited);
    if (item.origin == &root_ && (base == nullptr || !base->named)) return std::filesystem::path(file_->name()).stem();
    return base != nullptr ? std::string(base->name) : "";
}

ItemId Document::Build(const content::Node* node, const content::EntityDraft* inherited, Origin origin) {
    const ItemId id = size();
    Item& item = items_.emplace_back(Item{.inherited = inherited, .origin = origin});
    const bool is_described = node != nullptr && node->shape == Shape::Map;
    item.description = std::make_shared<Yaml>(is_described ? Yaml::From(*node, "children") : Yaml{.shape = Shape::Map});
    item.name = NameFor(item);

    std::vector<Origin> listed;
    if (const content::Node* children = is_described ? node->Find("children") : nullptr) {
        for (const content::Node* const& child : children->items) listed.push_back(&child);
    }
    const auto add = [&](Origin child, const content::EntityDraft* draft) {
        Attach(Build(child != nullptr ? *child : nullptr, draft, origin != nullptr ? child : nullptr), id, kNoItem);
    };
    const content::EntityDraft* base = BaseOf(id);
    for (const auto& draft : base != nullptr ? base->children : content::Drafts()) {
        const auto own = std::ranges::find_if(listed, [&](Origin child) {
            const content::Node* name = (*child)->Find("name");
            return name != nullptr && !name->text.empty() && name->text == draft->name;
        });
        add(own != listed.end() ? *own : nullptr, draft.get());
        if (own != listed.end()) listed.erase(own);
    }
    for (const Origin child : listed) add(child, nullptr);
    return id;
}

ItemId Document::Make(const Yaml& description) {
    std::pmr::monotonic_buffer_resource memory;
    return Build(&NodesOf(description, *file_, memory), nullptr, nullptr);
}

std::vector<ItemId> Document::MakeTogether(std::span<const Yaml> descriptions) {
    const ItemId holder = Make({.shape = Shape::Map});
    for (const Yaml& description : descriptions) Attach(Make(description), holder, kNoItem);
    for (const ItemId id : Subtree(holder)) Resolve(id);
    std::vector<ItemId> roots = Children(holder);
    for (const ItemId id : roots) Detach(id);
    return roots;
}

void Document::Attach(ItemId id, ItemId parent, ItemId before) {
    Item& item = items_[id];
    item.parent = parent;
    if (parent == kNowhere) return;
    item.next = before;
    item.previous = std::exchange(before != kNoItem ? items_[before].previous : items_[parent].last_child, id);
    (item.previous != kNoItem ? items_[item.previous].next : items_[parent].first_child) = id;
    names_.emplace(parent, item.name, id);
}

void Document::Detach(ItemId id) {
    Item& item = items_[id];
    if (item.parent == kNowhere) return;
    names_.erase({item.parent, item.name, id});
    (item.previous != kNoItem ? items_[item.previous].next : items_[item.parent].first_child) = item.next;
    (item.next != kNoItem ? items_[item.next].previous : items_[item.parent].last_child) = item.previous;
    item.parent = kNowhere;
    item.previous = item.next = kNoItem;
}

/// The paths through an item, and through a namesake that it may make ambiguous.
void Document::DisturbPaths(ItemId id) {
    const auto [first, second] = Named(items_[id].parent, items_[id].name);
    for (const ItemId each : {id, first, second}) std::ranges::copy(items_[each].passers, std::back_inserter(stale_));
}

void Document::Describe(ItemId id, Yaml description) {
    if (description == *items_[id].description) return;
    Apply(changes.emplace_back(Change{id, std::make_shared<Yaml>(std::move(description))}));
}

void Document::Move(ItemId id, ItemId parent, ItemId before) {
    if (before == id || (items_[id].parent == parent && items_[id].next == before)) return;
    Apply(changes.emplace_back(Change{id, nullptr, parent, before}));
}

void Document::Apply(Change& change) {
    const ItemId id = change.item;
    Item& item = items_[id];
    stale_.push_back(id);
    ItemId parent = item.parent;
    ItemId before = item.next;
    if (change.description) {
        std::swap(item.description, change.description);
        if (NameFor(item) == item.name) return;
    } else {
        std::swap(parent, change.parent);
        std::swap(before, change.before);
    }
    Detach(id);
    item.name = NameFor(item);
    Attach(id, parent, before);
    DisturbPaths(id);
    if (std::exchange(last_moved, id) != id) moves_of_others = moves;
    ++moves;
    const bool present = parent != kNowhere && items_[parent].present;
    if (present == item.present) return;
    for (const ItemId each : Subtree(id)) {
        items_[each].present = present;
        stale_.push_back(each);
    }
}

void Document::Resolve(ItemId id) {
    Item& item = items_[id];
    Resolved resolved = library_->Read(*item.description, item.inherited);
    resolved.name = item.name;
    for (Link& link : resolved.links) {
        Follow(id, link, [&](ItemId passed) {
            if (passed != kNoItem) items_[passed].passers.insert(id);
        });
    }
    if (resolved.id != 0) ids_.emplace(resolved.id, id);
    item.resolved = std::make_shared<Resolved>(std::move(resolved));
}

std::vector<std::string> Document::MendPaths() {
    std::vector<std::string> lost;
    DropRepeats(stale_);
    for (const ItemId id : std::vector(stale_)) {
        if (!items_[id].present) continue;
        if (!items_[id].resolved) Resolve(id);
        const auto mended = [&](const Link& old) -> std::string {
            if (old.outside) return old.path;
            if (old.target == kNoItem) lost.push_back(old.path);
            if (old.target == kNoItem || !items_[old.target].present) return "";
            Link now{.path = old.path};
            Follow(id, now);
            return now.target == old.target ? old.path : PathBetween(id, old.target);
        };
        if (items_[id].resolved->links.empty()) continue;
        Yaml description = *items_[id].description;
        if (Respell(description, *items_[id].resolved, mended)) Describe(id, std::move(description));
    }
    return lost;
}

void Document::Refresh(bool check) {
    const std::size_t first = touched.size();
    while (!stale_.empty()) {
        std::vector<ItemId> round = std::exchange(stale_, {});
        DropRepeats(round);
        for (const ItemId id : round) {
            touched.push_back(id);
            if (!items_[id].present) continue;
            const std::shared_ptr<const Resolved> before = items_[id].resolved;
            Resolve(id);
            // Its entity will be built anew, and a reference may have been to a component that went.
            if (before && !before->CanBecome(*items_[id].resolved)) DisturbPaths(id);
        }
    }
    for (std::size_t i = first; check && i < touched.size(); ++i) {
        if (items_[touched[i]].present) Check(touched[i]);
    }
}

void Document::Check(ItemId id) const {
    const Item& item = items_[id];
    const Resolved& resolved = *item.resolved;
    const auto refuse = [&](const std::string& problem) { Fail("{}: {}", PathOf(id), problem); };
    if (!resolved.problem.empty()) refuse(resolved.problem);
    for (const Link& link : resolved.links) {
        if (link.outside) continue;
        if (link.target == kNoItem) refuse(fmt::format("cannot follow the path '{}'", link.path));
        const auto fits = [&](const detail::ComponentPlan& component) {
            return (link.key.empty() || component.key == link.key) &&
                   IsA(*component.type, static_cast<const detail::ComponentType&>(*link.component));
        };
        if (link.component != nullptr && std::ranges::none_of(items_[link.target].resolved->components, fits))
            refuse(fmt::format("it needs a {} on '{}'", link.component->name, link.path));
    }
    detail::CheckEntity(library_->project(), resolved.components,
                        [&](std::size_t index, std::string_view /*field*/, const std::string& message) {
                            refuse(fmt::format("{}: {}", resolved.components[index].key, message));
                        });
    for (auto at = ids_.lower_bound({resolved.id, 0}); at != ids_.end() && at->first == resolved.id; ++at) {
        const Item& other = items_[at->second];
        if (at->second != id && other.present && other.resolved->id == resolved.id)
            refuse(fmt::format("the id {} is already taken by '{}'", resolved.id, PathOf(at->second)));
    }
    // An override is matched by name, at every level down to it.
    const bool needs_entry = item.inherited == nullptr || !item.description->parts.empty();
    std::uint64_t depth = 0;
    for (ItemId at = id; at != kNoItem; at = items_[at].parent, ++depth) {
        const Item& above = items_[at];
        const auto [one, two] = Named(above.parent, above.name);
        const bool clashes = two != kNoItem && !above.name.empty() && items_[one].inherited != nullptr;
        if (needs_entry && above.inherited != nullptr && (clashes || above.name.empty()))
            refuse("it cannot be changed here, as its name does not tell it from its siblings; edit the prefab");
        if (at == id && above.inherited == nullptr && two != kNoItem && !above.name.empty() &&
            (items_[one].inherited != nullptr || items_[two].inherited != nullptr)) {
            refuse("a child that the prefab brings has that name");
        }
    }
    if (depth > (content::kMostNesting / 2) - 8) refuse("entities nest deeper than a file can hold");
}

}  // namespace tickwork::editor
