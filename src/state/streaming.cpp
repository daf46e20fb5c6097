#include "state/streaming.h"

#include <algorithm>

#include "base/fail.h"

namespace tickwork::state {

Streaming::Streaming(World& world) : world_(world), settings_(world.project().Settings<ChunkSettings>()), grid_(world) {
    if (!settings_.fallback.empty()) detail::RequireScene(world_, settings_.fallback);
    detail::AttachStreamer(world, *this);
}

std::shared_ptr<Streaming::Job> Streaming::JobFor(std::string_view chunk) const {
    const auto found = std::ranges::find_if(jobs_, [&](const auto& job) { return job->chunk == chunk; });
    return found == jobs_.end() ? nullptr : *found;
}

/// Returns null if there is nothing to bring in.
std::shared_ptr<Streaming::Job> Streaming::Enqueue(const std::string& chunk, std::int64_t budget) {
    std::erase(to_suspend_, chunk);
    std::erase(out_of_reach_, chunk);
    if (auto queued = JobFor(chunk)) return queued;
    const auto shelved = shelved_.find(chunk);
    Job job{.chunk = chunk, .budget = budget};
    if (!detail::LoadedChunks(world_).contains(chunk) && (shelved == shelved_.end() || !shelved->second.scene_loaded)) {
        const std::optional<Cell> cell = grid_.CellNamed(chunk);
        if (world_.project().data().scenes.contains(chunk)) {
            job.arrival.emplace(chunk, chunk, vec3(0));
        } else if (cell && !settings_.fallback.empty()) {
            job.arrival.emplace(chunk, settings_.fallback, grid_.CornerOf(*cell));
        }
    }
    if (!job.arrival && shelved == shelved_.end()) return nullptr;
    return jobs_.emplace_back(std::make_shared<Job>(std::move(job)));
}

void Streaming::Stream(std::string_view chunk, int budget) {
    if (budget < 0) Fail("a budget must be at least 1 entity a frame, not {}", budget);
    const bool leaving = std::ranges::count(to_suspend_, chunk) > 0;
    if (Enqueue(std::string(chunk), budget == 0 ? settings_.budget : budget) || leaving) return;
    if (detail::LoadedChunks(world_).contains(chunk) && detail::IsClient(world_)) return;  // The server was first.
    if (detail::LoadedChunks(world_).contains(chunk)) Fail("the chunk '{}' is already loaded", chunk);
    detail::RequireScene(world_, chunk);
}

void Streaming::Suspend(std::string_view chunk) {
    if (std::ranges::count(to_suspend_, chunk) == 0) to_suspend_.emplace_back(chunk);
}

bool Streaming::Hurry(std::string_view chunk) {
    const bool stays = std::erase(to_suspend_, chunk) > 0 && detail::LoadedChunks(world_).contains(chunk);
    if (!JobFor(chunk) && !shelved_.contains(chunk)) return stays;
    Advance(Enqueue(std::string(chunk), settings_.budget), INT64_MAX);
    return true;
}

void Streaming::Forget(std::optional<std::string_view> chunk) {
    const auto concerned = [&](const std::string& name) { return !chunk || name == *chunk; };
    std::erase_if(to_suspend_, concerned);
    std::erase_if(out_of_reach_, concerned);
    std::erase_if(EditShelf(), [&](const auto& entry) {
        if (!concerned(entry.first)) return false;
        for (const auto& part : entry.second.parts) part->Forget(world_);
        return true;
    });
    if (!chunk) grid_.Load({});
    for (const auto& job : std::deque(jobs_)) {
        if (concerned(job->chunk)) Cancel(job);
    }
}

bool Streaming::Keeps(std::int64_t id) const {
    return std::ranges::any_of(shelved_, [&](const auto& entry) {
        return std::ranges::any_of(entry.second.parts, [&](const auto& part) { return part->Keeps(id); });
    });
}

bool Streaming::IsStreaming() const { return !jobs_.empty() || !shelved_.empty() || grid_.HasLoader(); }

detail::MissingGround Streaming::GroundMissingAt(vec3 position, std::string_view chunk) const {
    using detail::MissingGround;
    const Cell cell = grid_.CellAt(position);
    const std::string name = grid_.NameOf(cell);
    if (JobFor(chunk) || JobFor(name)) return MissingGround::Arriving;

    const bool loaded = detail::LoadedChunks(world_).contains(name);
    if (!loaded) {
        const auto shelved = shelved_.find(name);
        if (shelved != shelved_.end() && shelved->second.scene_loaded) return MissingGround::Unloaded;
        // One that a loader holds, and that is neither here nor on its way, was unloaded for good.
        const bool has_scene = !settings_.fallback.empty() || world_.project().data().scenes.contains(name);
        if (has_scene && !grid_.Holds(cell) && grid_.HasLoader()) return MissingGround::Unloaded;
    }
    // A cell that is here brought its own ground, so the other cells have none for it.
    const auto may_reach = [&](const auto& job) { return !loaded || !grid_.CellNamed(job->chunk); };
    return std::ranges::any_of(jobs_, may_reach) ? MissingGround::Perhaps : MissingGround::None;
}

void Streaming::Publish(const Job& job, std::string_view topic, int id) {
    const float done = id == Msg::ChunkComplete                  ? 1
                       : job.arrival && id == Msg::ChunkProgress ? job.arrival->fraction()
                                                                 : 0;
    world_.Publish(topic, {.id = id, .amount = done, .text = job.chunk});
}

void Streaming::End(const std::shared_ptr<Job>& job, std::string_view topic, int id) {
    job->over = true;
    std::erase(jobs_, job);
    if (job->started) Publish(*job, topic, id);
}

void Streaming::Cancel(const std::shared_ptr<Job>& job) {
    if (job->over) return;
    if (job->arrival) job->arrival->Cancel(world_);
    End(job, ChunkTopic::kCancelled, Msg::ChunkCancelled);
}

/// Returns how many entities it handled.
std::int64_t Streaming::Advance(const std::shared_ptr<Job>& job, std::int64_t budget) {
    if (!std::exchange(job->started, true)) Publish(*job, ChunkTopic::kStarted, Msg::ChunkStarted);
    std::int64_t handled = 0;
    try {
        if (job->arrival) handled = job->arrival->Advance(world_, budget);
        if (job->over) return handled;
        if (job->arrival && !job->arrival->done()) {
            Publish(*job, ChunkTopic::kProgress, Msg::ChunkProgress);
            return handled;
        }
        const auto shelved = EditShelf().extract(job->chunk);
        if (job->arrival || (shelved && shelved.mapped().scene_loaded))
            detail::SetChunkLoaded(world_, job->chunk, true);
        for (std::size_t i = 0; shelved && i < shelved.mapped().parts.size(); ++i) {
            shelved.mapped().parts[i]->Resume(world_);
            handled = budget;
        }
    } catch (...) {
        Cancel(job);
        throw;
    }
    if (!job->over) End(job, ChunkTopic::kComplete, Msg::ChunkComplete);
    return handled;
}

void Streaming::Shelve(const std::string& chunk) {
    if (const auto job = JobFor(chunk)) {
        // What the game has begun to see must arrive whole before it can be kept.
        if (job->arrival && job->arrival->visible()) {
            Advance(job, INT64_MAX);
        } else {
            Cancel(job);
        }
    }
    std::optional<Suspension> part = Suspension::Take(world_, chunk);
    const bool scene_loaded = detail::SetChunkLoaded(world_, chunk, false);
    if (!part && !scene_loaded) return;
    Shelved& shelved = EditShelf()[chunk];
    shelved.scene_loaded = shelved.scene_loaded || scene_loaded;
    if (part) shelved.parts.push_back(std::make_shared<const Suspension>(std::move(*part)));
}

void Streaming::RunSuspensions() {
    for (const std::string& chunk : std::exchange(to_suspend_, {})) Shelve(chunk);
    if (out_of_reach_.empty()) return;
    const std::string chunk = out_of_reach_.front();
    out_of_reach_.pop_front();
    Shelve(chunk);
}

void Streaming::Run(Stage stage) {
    if (stage != Stage::Streaming) return;
    const Grid::Changes changes = detail::IsClient(world_) ? Grid::Changes() : grid_.Update();
    for (const Cell cell : changes.wanted) Enqueue(grid_.NameOf(cell), settings_.budget);
    for (const Cell cell : changes.unwanted) {
        const std::string chunk = grid_.NameOf(cell);
        if (const auto job = JobFor(chunk); job && !job->started) Cancel(job);
        const bool has_anything = JobFor(chunk) || world_.HasChunk(chunk);
        if (has_anything && std::ranges::count(out_of_reach_, chunk) == 0) out_of_reach_.push_back(chunk);
    }
    RunSuspensions();

    // Jobs run one after another, and one that ends early leaves the rest of its frame to the next.
    for (std::int64_t handled = 0; !jobs_.empty() && handled < jobs_.front()->budget;) {
        const std::shared_ptr<Job> job = jobs_.front();
        handled += std::max<std::int64_t>(1, Advance(job, job->budget - handled));
    }
}

}  // namespace tickwork::state
