#include "world/lifecycle/scenes.h"

#include "base/fail.h"
#include "world/backend.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/project/lookup.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

/// Cuts what persists loose from the parents and chunks that are about to go.
void Rescue(Runtime& runtime) {
    const EntityTable& table = runtime.entities;
    for (Row row = 1; row < table.records.size(); ++row) {
        if (!table.records[row].Is(EntityRecord::kAlive | EntityRecord::kPersistent)) continue;
        Row above = table.records[row].parent;
        while (above != kNoRow && !table.records[above].Is(EntityRecord::kPersistent))
            above = table.records[above].parent;
        if (above != kNoRow) continue;
        if (table.records[row].parent != kNoRow) Reparent(runtime, row, kNoRow);
        runtime.EntityAt(row).set_chunk("");
    }
}

bool Persists(const EntityTable& table, Row row) {
    if (!table.records[row].Is(EntityRecord::kAlive)) return false;
    while (row != kNoRow && !table.records[row].Is(EntityRecord::kPersistent)) row = table.records[row].parent;
    return row != kNoRow;
}

/// Throws Error if the scene could not be built beside what persists.
void RequireRoomFor(const Runtime& runtime, const std::string& name, const Plan& plan) {
    const EntityTable& table = runtime.entities;
    for (const std::int64_t id : plan.ids) {
        if (const Row holder = table.FindId(id); holder != kNoRow && Persists(table, holder)) {
            Fail("cannot change to scene '{}': its id {} is taken by {}, which persists", name, id,
                 PathOf(runtime, holder));
        }
    }
    // The old scene's rows are freed only once the frame is over.
    if (table.records.size() + plan.entities.size() > kMostRows)
        Fail("cannot change to scene '{}': a world holds at most {} entities", name, kMostRows);
}

void ForgetChunks(Runtime& runtime, std::optional<std::string_view> chunk) {
    if (runtime.streamer != nullptr) runtime.streamer->Forget(chunk);
}

void LeaveScene(Runtime& runtime, const Plan& next) {
    const Scoped<const Plan*> entering(runtime.entering, &next);
    Rescue(runtime);
    ForgetChunks(runtime, std::nullopt);
    runtime.loaded_chunks.clear();
    for (Row row = 1; row < runtime.entities.records.size(); ++row) {
        const EntityRecord& record = runtime.entities.records[row];
        if (record.parent == kNoRow && !record.Is(EntityRecord::kPersistent)) DestroyEntity(runtime, row);
    }
    RunDestruction(runtime);
}

Streamer& RequireStreamer(Runtime& runtime) {
    runtime.RequireThawed();
    if (runtime.streamer == nullptr)
        Fail("streaming needs the `state` module: start from StandardTypes(), or call AddState");
    return *runtime.streamer;
}

}  // namespace

void EnterScene(Runtime& runtime, const std::string& name) {
    const Plan& plan = SceneNamed(runtime, name);
    CountCreation(runtime, plan.entities.size(), name);
    runtime.scene = name;
    ++runtime.scenes_entered;
    CreateBatch(runtime, plan, {});
    RunPassWith(runtime, Callback::SceneLoaded, name);
}

void RunSceneChange(Runtime& runtime) {
    if (!runtime.next_scene) return;
    const ProfiledSpan span(runtime, "Scene change");
    const std::string name = *std::exchange(runtime.next_scene, std::nullopt);
    try {
        const Plan& plan = SceneNamed(runtime, name);
        RequireRoomFor(runtime, name, plan);
        LeaveScene(runtime, plan);
        EnterScene(runtime, name);
    } catch (...) {
        ReportException(runtime);
    }
}

void ChangeSceneNow(Runtime& runtime) {
    runtime.RequireBetweenFrames("Changing scene at once");
    const BusyScope busy(runtime);
    RunSceneChange(runtime);
}

}  // namespace detail

const std::string& World::scene() const { return runtime_->scene; }

void World::LoadScene(std::string_view name) {
    runtime_->RequireThawed();
    SceneNamed(*runtime_, name);
    if (!runtime_->is_client) runtime_->next_scene = name;
}

void World::Persist(Entity entity) {
    runtime_->RequireThawed();
    runtime_->entities.records.Edit(runtime_->RowOf(entity)).Set(detail::EntityRecord::kPersistent, true);
}

void World::LoadChunk(std::string_view scene) {
    const detail::ChainStep step(*runtime_, "LoadChunk", detail::kNoRow);
    if (runtime_->streamer != nullptr && runtime_->streamer->Hurry(scene)) return;
    if (runtime_->is_client && runtime_->loaded_chunks.contains(scene)) return;  // The server was first.
    const detail::Plan& plan = SceneNamed(*runtime_, scene);
    CountCreation(*runtime_, plan.entities.size(), scene);
    const std::string name(scene);
    if (!runtime_->loaded_chunks.insert(name).second) Fail("the chunk '{}' is already loaded", name);
    try {
        CreateBatch(*runtime_, plan, {.chunk = name});
    } catch (...) {
        runtime_->loaded_chunks.erase(name);
        throw;
    }
}

void World::StreamChunk(std::string_view scene, int budget) {
    detail::RequireStreamer(*runtime_).Stream(scene, budget);
}

void World::SuspendChunk(std::string_view name) { detail::RequireStreamer(*runtime_).Suspend(name); }

void World::UnloadChunk(std::string_view name) {
    runtime_->RequireThawed();
    const std::string chunk(name);
    detail::ForgetChunks(*runtime_, chunk);
    runtime_->loaded_chunks.erase(chunk);
    DestroyRoots(*runtime_, runtime_->catalog.All(runtime_->entities, detail::Heading::Chunk, chunk));
}

bool World::HasChunk(std::string_view name) const {
    return runtime_->loaded_chunks.contains(name) ||
           runtime_->catalog.First(runtime_->entities, detail::Heading::Chunk, name) != detail::kNoRow;
}

void World::DestroyAll() {
    runtime_->RequireThawed();
    detail::ForgetChunks(*runtime_, std::nullopt);
    DestroyEverything(*runtime_);
}

}  // namespace tickwork
