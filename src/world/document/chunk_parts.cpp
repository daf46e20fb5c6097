// Taking a chunk's entities out of the world as a document, and putting them back.

#include <algorithm>

#include "world/document/schema.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/schedule/tasks.h"

namespace tickwork::detail {
namespace {

void SetDormant(Runtime& runtime, Row root, bool dormant) {
    runtime.entities.records.Edit(root).Set(EntityRecord::kDormant, dormant);
    if (RefreshActive(runtime, root)) AnnounceActive(runtime, root);
}

/// Switches the chunk's roots off. Their callbacks may destroy or adopt some, so it returns those that are left.
std::vector<Row> PutToSleep(Runtime& runtime, const std::string& chunk) {
    const EntityTable& table = runtime.entities;
    std::vector<Row> roots = runtime.catalog.All(table, Heading::Chunk, chunk);
    const auto is_root = [&](Row row) {
        return table.records[row].Is(EntityRecord::kAlive) && table.records[row].parent == kNoRow;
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

void TakeChunkPart(World& world, const std::string& chunk, const std::function<void(ChunkPart)>& keep) {
    Runtime& runtime = world.runtime();
    const EntityTable& table = runtime.entities;
    const std::vector<Row> roots = PutToSleep(runtime, chunk);
    if (roots.empty()) return;
    ChunkPart part;
    std::vector<Row> rows;
    for (const Row root : roots) {
        for (Row row = root; row != kNoRow; row = table.NextDown(row, root))
            part.ids.push_back(table.IdOf(rows.emplace_back(row)));
    }
    std::ranges::sort(rows);
    std::ranges::sort(part.ids);
    part.document = CapturePart(runtime, rows);
    for (const Row row : rows) {
        const std::vector<std::string>& overrides = runtime.LabelOf(row).overrides;
        part.overrides.emplace_back(Value::List(overrides.begin(), overrides.end()));
    }
    const std::int64_t least_id = part.ids.front();
    keep(std::move(part));
    for (const Row row : rows) SuspendTasks(runtime, row, least_id);
    for (const Row root : roots) Evict(runtime, root);
}

std::size_t ResumeChunkPart(World& world, Value document) {
    Runtime& runtime = world.runtime();
    const std::vector<Row> rows = ApplyPart(runtime, std::move(document));
    for (const Row row : rows) {
        if (runtime.entities.records[row].parent == kNoRow && RefreshActive(runtime, row)) AnnounceActive(runtime, row);
    }
    return rows.size();
}

void ReserveIds(World& world, std::int64_t first, std::int64_t last, bool reserved) {
    EntityTable& table = world.runtime().entities;
    // The counter never goes back to the ids below it.
    for (std::int64_t id = last; id >= (reserved ? std::max(first, table.next_id) : first); --id) {
        reserved ? table.Reserve(id) : table.Unreserve(id);
    }
}

}  // namespace tickwork::detail
