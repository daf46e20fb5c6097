#include "state/suspension.h"

#include <algorithm>

#include "base/fail.h"
#include "base/hash.h"
#include "state/container.h"
#include "state/encoding.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"

namespace tickwork::state {
namespace {

void SetDormant(Runtime& runtime, Row root, bool dormant) {
    runtime.entities.records.Edit(root).Set(EntityRecord::kDormant, dormant);
    if (RefreshActive(runtime, root)) AnnounceActive(runtime, root);
}

/// Switches the chunk's roots off. Their callbacks may destroy or adopt some, so it returns those that are left.
std::vector<Row> PutToSleep(Runtime& runtime, const std::string& chunk) {
    const detail::EntityTable& table = runtime.entities;
    std::vector<Row> roots = runtime.catalog.All(table, detail::Heading::Chunk, chunk);
    const auto is_root = [&](Row row) {
        return table.records[row].Is(EntityRecord::kAlive) && table.records[row].parent == detail::kNoRow;
    };
    std::erase_if(roots, std::not_fn(is_root));
    for (const Row root : roots) {
        if (is_root(root)) SetDormant(runtime, root, true);
    }
    for (const Row root : roots) {
        if (!is_root(root)) SetDormant(runtime, root, false);
    }
    RunDestruction(runtime);
    std::erase_if(roots, std::not_fn(is_root));
    return roots;
}

}  // namespace

std::optional<Suspension> Suspension::Take(Runtime& runtime, const std::string& chunk) {
    const detail::EntityTable& table = runtime.entities;
    const std::vector<Row> roots = PutToSleep(runtime, chunk);
    if (roots.empty()) return std::nullopt;
    std::vector<Row> rows;
    std::vector<std::int64_t> ids;
    for (const Row root : roots) {
        for (Row row = root; row != detail::kNoRow; row = table.NextDown(row, root))
            ids.push_back(table.IdOf(rows.emplace_back(row)));
    }
    std::ranges::sort(rows);
    std::ranges::sort(ids);

    Suspension suspension;
    suspension.packed_ = Compress(Encode(CapturePart(runtime, rows)));
    suspension.checksum_ = Hash(suspension.packed_);
    for (const Row row : rows) {
        const std::vector<std::string>& overrides = runtime.LabelOf(row).overrides;
        suspension.overrides_.emplace_back(Value::List(overrides.begin(), overrides.end()));
    }
    while (!suspension.overrides_.empty() && suspension.overrides_.back().As<Value::List>().empty())
        suspension.overrides_.pop_back();
    for (const std::int64_t id : ids) {
        if (suspension.ids_.empty() || suspension.ids_.back().last != id - 1) suspension.ids_.push_back({id, id});
        suspension.ids_.back().last = id;
    }
    for (const Row root : roots) Evict(runtime, root);
    suspension.ReserveIds(runtime, true);
    return suspension;
}

std::size_t Suspension::Resume(Runtime& runtime) const {
    ReserveIds(runtime, false);
    Value document = Decode(Decompress(packed_));
    if (document["entities"].As<Value::List>().size() < overrides_.size()) Fail("a suspended chunk is impossible");
    auto& entities = document.Find("entities")->As<Value::List>();
    for (std::size_t i = 0; i < overrides_.size(); ++i)
        entities[i].As<Value::Map>().emplace_back("overrides", overrides_[i]);
    const std::vector<Row> rows = ApplyPart(runtime, std::move(document));
    for (const Row row : rows) {
        if (runtime.entities.records[row].parent == detail::kNoRow && RefreshActive(runtime, row))
            AnnounceActive(runtime, row);
    }
    return rows.size();
}

bool Suspension::Keeps(std::int64_t id) const {
    const auto range = std::ranges::lower_bound(ids_, id, {}, &IdRange::last);
    return range != ids_.end() && range->first <= id;
}

void Suspension::ReserveIds(Runtime& runtime, bool reserved) const {
    detail::EntityTable& table = runtime.entities;
    for (const auto [first, last] : ids_) {
        // The counter never goes back to the ids below it.
        for (std::int64_t id = last; id >= (reserved ? std::max(first, table.next_id) : first); --id) {
            reserved ? table.Reserve(id) : table.Unreserve(id);
        }
    }
}

Value Suspension::Save(bool annotated) const {
    Value::List ranges;
    for (const auto [first, last] : ids_) ranges.emplace_back(Value::List{first, last});
    Fields saved{{"ids", std::move(ranges)}, {"entities", ToBytes(packed_)}};
    if (annotated && !overrides_.empty()) saved.emplace_back("overrides", overrides_);
    return saved;
}

Suspension Suspension::Load(const Value& saved) {
    Suspension suspension;
    suspension.packed_ = ToText(saved["entities"].As<Value::Bytes>());
    suspension.checksum_ = Hash(suspension.packed_);
    suspension.overrides_ = Optional<Value::List>(saved, "overrides");
    std::int64_t room = detail::EntityTable::kMostRows;
    for (const Value& range : saved["ids"].As<Value::List>()) {
        const auto& ends = range.As<Value::List>();
        const IdRange ids = ends.size() == 2 ? IdRange{ends[0].AsInteger(), ends[1].AsInteger()} : IdRange();
        if (ids.first <= 0 || ids.last < ids.first || ids.last - ids.first >= room)
            Fail("the ids of a suspended chunk are impossible");
        room -= ids.last - ids.first + 1;
        suspension.ids_.push_back(ids);
    }
    return suspension;
}

}  // namespace tickwork::state
