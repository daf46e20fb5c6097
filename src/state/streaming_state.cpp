// How streaming is saved and rewound.

#include "base/hash.h"
#include "reflect/encoding.h"
#include "state/streaming.h"

namespace tickwork::state {

struct Streaming::Version final : SystemSnapshot {
    std::set<Cell> cells;
    Value::List jobs;
    std::vector<std::string> to_suspend;
    std::deque<std::string> out_of_reach;
    std::shared_ptr<const Shelf> shelf;
};

Streaming::Shelf& Streaming::EditShelf() {
    shared_shelf_.reset();
    shelf_checksum_.reset();
    return shelved_;
}

Value::List Streaming::SaveJobs() const {
    Value::List jobs;
    for (const auto& job : jobs_) {
        jobs.emplace_back(Fields{{"chunk", job->chunk},
                                 {"budget", job->budget},
                                 {"started", job->started},
                                 {"arrival", job->arrival ? job->arrival->Save() : Value()}});
    }
    return jobs;
}

void Streaming::LoadJobs(const Value::List& jobs) {
    jobs_.clear();
    for (const Value& saved : jobs) {
        Job job{saved["chunk"].As<std::string>(), std::max<std::int64_t>(1, saved["budget"].AsInteger()), std::nullopt,
                saved["started"].As<bool>()};
        if (!saved["arrival"].is_null()) job.arrival = detail::Arrival::Load(saved["arrival"]);
        jobs_.push_back(std::make_shared<Job>(std::move(job)));
    }
}

Value Streaming::Save(const StateScope& scope) {
    if (!scope.whole_world) return {};
    Value::List suspended;
    for (const auto& [chunk, shelved] : shelved_) {
        Value::List parts;
        for (const auto& part : shelved.parts) parts.push_back(part->Save(scope.annotated));
        suspended.emplace_back(
            Fields{{"chunk", chunk}, {"scene_loaded", shelved.scene_loaded}, {"parts", std::move(parts)}});
    }
    Value::Map state;
    const auto put = [&](const char* key, Value::List list) {
        if (!list.empty()) state.emplace_back(key, std::move(list));
    };
    put("cells", grid_.Save());
    put("arriving", SaveJobs());
    put("to_suspend", {to_suspend_.begin(), to_suspend_.end()});
    put("out_of_reach", {out_of_reach_.begin(), out_of_reach_.end()});
    put("suspended", std::move(suspended));
    return state.empty() ? Value() : Value(std::move(state));
}

void Streaming::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return;
    grid_.Load(detail::Optional<Value::List>(state, "cells"));
    LoadJobs(detail::Optional<Value::List>(state, "arriving"));
    to_suspend_.clear();
    for (const Value& chunk : detail::Optional<Value::List>(state, "to_suspend"))
        to_suspend_.push_back(chunk.As<std::string>());
    out_of_reach_.clear();
    for (const Value& chunk : detail::Optional<Value::List>(state, "out_of_reach"))
        out_of_reach_.push_back(chunk.As<std::string>());
    EditShelf().clear();
    for (const Value& saved : detail::Optional<Value::List>(state, "suspended")) {
        Shelved& shelved = shelved_[saved["chunk"].As<std::string>()];
        shelved.scene_loaded = saved["scene_loaded"].As<bool>();
        for (const Value& part : saved["parts"].As<Value::List>())
            shelved.parts.emplace_back(std::make_shared<const Suspension>(Suspension::Load(part)))
                ->ReserveIds(world_, true);
    }
}

void Streaming::Snapshot(std::unique_ptr<SystemSnapshot>& into) {
    if (!into) into = std::make_unique<Version>();
    if (!shared_shelf_) shared_shelf_ = std::make_shared<const Shelf>(shelved_);
    auto& version = static_cast<Version&>(*into);
    version.cells = grid_.held();
    version.jobs = SaveJobs();
    version.to_suspend = to_suspend_;
    version.out_of_reach = out_of_reach_;
    version.shelf = shared_shelf_;
}

/// The ids that suspended entities keep came back with the entity table.
void Streaming::Restore(const SystemSnapshot* from, const Restoration& restoration) {
    const auto& version = static_cast<const Version&>(*from);
    grid_.set_held(version.cells);
    LoadJobs(restoration.Rebind(Value(version.jobs)).As<Value::List>());
    to_suspend_ = version.to_suspend;
    out_of_reach_ = version.out_of_reach;
    if (version.shelf == shared_shelf_) return;
    EditShelf() = *version.shelf;
    shared_shelf_ = version.shelf;
}

std::optional<std::uint64_t> Streaming::Checksum() {
    if (!shelf_checksum_) {
        std::uint64_t sum = 0;
        for (const auto& [chunk, shelved] : shelved_) {
            sum = Hash(chunk, sum + (shelved.scene_loaded ? 1 : 0));
            for (const auto& part : shelved.parts) sum = Hash("part", sum + part->checksum());
        }
        shelf_checksum_ = sum;
    }
    std::uint64_t sum = *shelf_checksum_;
    for (const Cell& cell : grid_.held()) sum = Hash({reinterpret_cast<const char*>(&cell), sizeof(cell)}, sum);
    for (const std::string& chunk : to_suspend_) sum = Hash(chunk, sum + 1);
    for (const std::string& chunk : out_of_reach_) sum = Hash(chunk, sum + 2);
    if (jobs_.empty()) return sum;
    Value jobs = SaveJobs();
    ForEachLeaf(jobs, [](Value& leaf) {
        if (const auto* handle = leaf.If<detail::EntityHandle>())
            leaf = detail::IsReadable(Entity(*handle)) ? Entity(*handle).id() : 0;
    });
    return Hash(detail::Encode(jobs), sum);
}

}  // namespace tickwork::state
