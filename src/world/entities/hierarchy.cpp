#include "world/entities/hierarchy.h"

#include "base/fail.h"
#include "base/text.h"
#include "tickwork/base/platform/compiler.h"
#include "world/lifecycle/activation.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

/// A destroyed entity can still be read, children and all; the living do not see the dead.
template <class Visit>
void ForEachChild(const EntityTable& table, Row parent, Visit visit) {
    const bool sees_the_dead = !table.records[parent].Is(EntityRecord::kAlive);
    for (Row row = table.records[parent].first_child; row != kNoRow; row = table.records[row].next_sibling) {
        if (sees_the_dead || table.records[row].Is(EntityRecord::kAlive)) visit(row);
    }
}

/// Whether fewer entities have the name than `parent` has children. It takes no longer than the lesser search.
bool IsQuickerByName(const Runtime& runtime, Row parent, std::string_view name) {
    constexpr std::size_t kFewChildren = 16;
    const EntityTable& table = runtime.entities;
    if (!table.records[parent].findable()) return false;
    std::size_t children = 0;
    std::size_t next_look = kFewChildren;
    for (Row row = table.records[parent].first_child; row != kNoRow; row = table.records[row].next_sibling) {
        if (++children < next_look) continue;
        if (runtime.catalog.HasFewerThan(children, Heading::Name, name)) return true;
        next_look *= 2;
    }
    return false;
}

/// Starts on all the cache misses of a reparenting at once: the transform, and the rows where siblings are looked for.
void PrefetchAround(const EntityTable& table, Row row) {
    constexpr Row kReach = 4;
    platform::Prefetch(&table.transforms[row]);
    for (Row near = row - std::min(row, kReach); near <= row + kReach && near < table.records.size(); ++near)
        platform::Prefetch(&table.records[near]);
}

std::size_t LevelOf(const EntityTable& table, Row row) {
    std::size_t level = 0;
    for (; row != kNoRow; row = table.records[row].parent) ++level;
    return level;
}

/// The levels of a subtree, its root's included.
std::size_t HeightOf(const EntityTable& table, Row root) {
    std::size_t height = 1;
    std::size_t level = 1;
    for (Row row = root; row != kNoRow;) {
        const Row next = table.NextDown(row, root);
        for (++level; next != kNoRow && row != table.records[next].parent; row = table.records[row].parent) --level;
        if (next != kNoRow) height = std::max(height, level);
        row = next;
    }
    return height;
}

void Step(const Runtime& runtime, Row from, std::string_view name, std::vector<Row>& reached) {
    const EntityTable& table = runtime.entities;
    if (name == "." || name.empty()) {
        reached.push_back(from);
    } else if (name == "..") {
        const Row parent = table.records[from].parent;
        if (from != kNoRow && (reached.empty() || reached.back() != parent)) reached.push_back(parent);
    } else if (from != kNoRow && !IsQuickerByName(runtime, from, name)) {
        ForEachChild(table, from, [&](Row child) {
            if (runtime.LabelOf(child).name == name) reached.push_back(child);
        });
    } else {
        for (const Row row : runtime.catalog.All(table, Heading::Name, name)) {
            if (table.records[row].parent == from) reached.push_back(row);
        }
    }
}

void MarkAncestorsOfWatched(EntityTable& table, Row row) {
    for (row = table.records[row].parent; row != kNoRow && !table.records[row].Is(EntityRecord::kWatchedBelow);
         row = table.records[row].parent) {
        table.records.Edit(row).Set(EntityRecord::kWatchedBelow, true);
    }
}

}  // namespace

std::string PathOf(const Runtime& runtime, Row row) {
    std::string path = runtime.LabelOf(row).name;
    while ((row = runtime.entities.records[row].parent) != kNoRow) path.insert(0, runtime.LabelOf(row).name + '/');
    return path;
}

Row FollowPath(const Runtime& runtime, Row from, std::string_view path) {
    std::vector<Row> rows{path.starts_with('/') ? kNoRow : from};
    for (const std::string_view name : Split(path, '/')) {
        std::vector<Row> reached;
        for (const Row row : rows) Step(runtime, row, name, reached);
        rows = std::move(reached);
    }
    if (rows.size() > 1) Fail("the path '{}' is ambiguous: {} entities have it", path, rows.size());
    return rows.empty() ? kNoRow : rows.front();
}

Row FollowOutside(const Runtime& runtime, Row parent, std::string_view path) {
    const bool from_parent = path == ".." || path.starts_with("../");
    return from_parent ? FollowPath(runtime, parent, path.substr(1)) : FollowPath(runtime, kNoRow, path);
}

void Adopt(Runtime& runtime, Row child, Row parent) {
    runtime.entities.Attach(child, parent);
    if ((runtime.entities.records[child].flags & (EntityRecord::kWatched | EntityRecord::kWatchedBelow)) != 0) {
        MarkAncestorsOfWatched(runtime.entities, child);
    }
}

void Reparent(Runtime& runtime, Row child, Row parent) {
    EntityTable& table = runtime.entities;
    const Row old_parent = table.records[child].parent;
    const Transform pose = WorldTransform(runtime, child);
    ReportMove(runtime, child);
    table.Detach(child);
    Adopt(runtime, child, parent);
    table.transforms.Edit(child) = parent == kNoRow ? pose : WorldTransform(runtime, parent).ToLocal(pose);

    // A child that moves under an inactive parent still hears that it moved, and so does one that leaves it.
    const bool activated = table.records[parent].Is(EntityRecord::kActive) && RefreshActive(runtime, child);
    if (activated) AnnounceActive(runtime, child);
    if (old_parent != kNoRow) {
        TellOf(runtime, child, Callback::RemovedFromParent, runtime.EntityAt(old_parent));
        TellOf(runtime, old_parent, Callback::ChildRemoved, runtime.EntityAt(child));
    }
    if (parent != kNoRow) {
        TellOf(runtime, child, Callback::AddedToParent, runtime.EntityAt(parent));
        TellOf(runtime, parent, Callback::ChildAdded, runtime.EntityAt(child));
    }
    if (RefreshActive(runtime, child)) AnnounceActive(runtime, child);
}

void RequireLevels(const Runtime& runtime, Row parent, std::size_t height) {
    if (LevelOf(runtime.entities, parent) + height <= EntityTable::kMostLevels) return;
    Fail("cannot put this under {} (id {}): entities nest at most {} deep", runtime.LabelOf(parent).name,
         runtime.entities.IdOf(parent), EntityTable::kMostLevels);
}

void CheckName(std::string_view name) {
    if (name.find('/') != std::string_view::npos || name == "." || name == "..") {
        Fail("'{}' cannot be an entity's name: paths use /, . and ..", name);
    }
}

}  // namespace detail

using detail::EntityRecord;
using detail::kNoRow;
using detail::Located;
using detail::Row;

std::string Entity::path() const {
    const Located self(handle_);
    return PathOf(*self.runtime, self.row);
}

Entity Entity::parent() const {
    const Located self(handle_);
    return self.runtime->EntityAt(self.record().parent);
}

std::vector<Entity> Entity::Children() const {
    const Located self(handle_);
    std::vector<Entity> children;
    detail::ForEachChild(self.runtime->entities, self.row,
                         [&](Row child) { children.push_back(self.runtime->EntityAt(child)); });
    return children;
}

Entity Entity::Child(std::string_view path) const {
    const Located self(handle_);
    return self.runtime->EntityAt(FollowPath(*self.runtime, self.row, path));
}

void Entity::SetParent(Entity parent) const {
    const Located self(handle_);
    detail::Runtime& runtime = *self.runtime;
    detail::PrefetchAround(runtime.entities, self.row);
    const detail::ChainStep step(runtime, "SetParent", self.row);
    const Row target = parent == Entity() ? kNoRow : runtime.RowOf(parent);
    if (!self.record().Is(EntityRecord::kAlive) || target == self.record().parent) return;
    if (!runtime.entities.records[target].Is(EntityRecord::kAlive)) {
        Fail("cannot make {} a child of {}, which has been destroyed", path(), parent.path());
    }
    for (Row row = target; row != kNoRow; row = runtime.entities.records[row].parent) {
        if (row == self.row) Fail("cannot make {} a child of {}: that would be a cycle", path(), parent.path());
    }
    if (detail::LevelOf(runtime.entities, target) >= detail::LevelOf(runtime.entities, self.row))
        RequireLevels(runtime, target, detail::HeightOf(runtime.entities, self.row));
    Reparent(runtime, self.row, target);
}

void Watch(Entity entity) {
    const Located self(entity.handle());
    self.runtime->RequireOrdered();
    if (self.record().Is(EntityRecord::kWatched)) return;
    self.EditRecord().Set(EntityRecord::kWatched, true);
    detail::MarkAncestorsOfWatched(self.runtime->entities, self.row);
}

}  // namespace tickwork
