// A Document's names and paths. They follow the loader's rules, on a tree that changes.

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "editor/document.h"

namespace tickwork::editor {

std::pair<ItemId, ItemId> Document::Named(ItemId parent, std::string_view name) const {
    auto at = names_.lower_bound(std::tuple(parent, name, kNoItem));
    const auto next = [&] {
        return at != names_.end() && std::get<0>(*at) == parent && std::get<1>(*at) == name ? std::get<2>(*at++)
                                                                                            : kNoItem;
    };
    const ItemId first = next();
    return {first, next()};
}

std::string Document::FreeName(ItemId parent, std::string_view name) const {
    if (Named(parent, name).first == kNoItem) return std::string(name);
    const std::size_t space = name.find_last_not_of("0123456789");
    const std::string_view stem = space != std::string_view::npos && name[space] == ' ' ? name.substr(0, space) : name;
    const auto numbered = [&](std::uint64_t number) { return fmt::format("{} {}", stem, number); };
    const auto is_taken = [&](std::uint64_t number) { return Named(parent, numbered(number)).first != kNoItem; };
    // By doubling and halving, so that a hundred thousand crates cost no more than a few.
    std::uint64_t free = 2;
    while (is_taken(free)) free *= 2;
    for (std::uint64_t taken = free / 2; free - taken > 1;) {
        const std::uint64_t middle = (taken + free) / 2;
        (is_taken(middle) ? taken : free) = middle;
    }
    return numbered(free);
}

std::string Document::PathOf(ItemId id) const {
    const Item& item = items_[id];
    return item.parent == kNoItem || item.parent == kNowhere ? item.name : PathOf(item.parent) + '/' + item.name;
}

void Document::Follow(ItemId from, Link& link, const std::function<void(ItemId)>& visit) const {
    const std::vector<std::string_view> steps = Split(link.path, '/');
    const bool relative = steps.front() == "." || steps.front() == "..";
    ItemId at = relative ? from : kNoItem;
    for (const std::string_view step : steps) {
        link.outside = at == kNoItem && is_prefab();
        if (link.outside) return;
        if (visit) visit(at);
        if (step == "..") {
            at = items_[at].parent;
            if (at == kNowhere) return;
        } else if (!step.empty() && step != ".") {
            const auto [first, second] = Named(at, step);
            if (first == kNoItem || second != kNoItem) return;
            at = first;
        }
    }
    link.outside = at == kNoItem && is_prefab();
    link.target = at;
    if (visit) visit(at);
}

std::string Document::RelativePath(ItemId from, ItemId top, ItemId other_top, ItemId to) const {
    std::string down;
    for (; to != other_top; to = items_[to].parent) down.insert(0, '/' + items_[to].name);
    std::string up;
    for (; from != top; from = items_[from].parent) up += up.empty() ? ".." : "/..";
    return (up.empty() ? "." : up) + down;
}

std::string Document::PathBetween(ItemId from, ItemId to) const {
    ItemId shared = from;
    while (!IsWithin(to, shared)) shared = items_[shared].parent;
    Link link{.path = shared == kNoItem ? PathOf(to) : RelativePath(from, shared, shared, to)};
    Follow(from, link);
    if (link.target != to) {
        Fail("{} refers to '{}', so each step of that path needs a name that no sibling has", PathOf(from), PathOf(to));
    }
    return link.path;
}

}  // namespace tickwork::editor
