#include "net/replication/pose_history.h"

#include <cassert>
#include <cstring>

#include "base/fail.h"
#include "net/replication/access.h"

namespace tickwork::net {

void PoseHistory::Record(Serial tick, Serial oldest) {
    if (std::exchange(tick_, tick) == tick) return;
    Tracks earlier = std::exchange(tracks_, {});
    ForEachShown<Replicated>(
        world_, [&](Entity entity, const Replicated& /*replicated*/) { RecordSubtree(entity, oldest, earlier); });
}

/// Moves the tracks that are still needed from `earlier` to `tracks_`.
void PoseHistory::RecordSubtree(Entity entity, Serial oldest, Tracks& earlier) {
    if (Peek<RigidBody>(entity) != nullptr || Peek<Character>(entity) != nullptr) {
        tracks_.insert(earlier.extract(entity.id()));
        Track& track = tracks_[entity.id()];
        const Transform pose = entity.world_transform();
        if (track.empty() || track.back().position != pose.position || track.back().rotation != pose.rotation)
            track.push_back({tick_, entity.id(), pose.position, pose.rotation});
        track.erase(track.begin(), track.begin() + (&SampleAt(track, oldest) - track.data()));
    }
    if (!detail::HasChildren(entity)) return;
    for (const Entity child : entity.Children()) {
        if (!IsShared(child)) RecordSubtree(child, oldest, earlier);
    }
}

void PoseHistory::Forget(Entity root) {
    if (tracks_.empty()) return;
    for (Entity entity = root; entity != Entity(); entity = detail::NextInSubtree(entity, root))
        tracks_.erase(entity.id());
}

void PoseHistory::Clear() {
    tracks_.clear();
    tick_ = kNever;
}

const PoseHistory::Sample& PoseHistory::SampleAt(const Track& track, Serial tick) {
    assert(!track.empty());
    const auto later = std::ranges::upper_bound(track, tick, {}, &Sample::tick);
    return later == track.begin() ? *later : *std::prev(later);
}

std::vector<physics::Displaced> PoseHistory::At(double tick) const {
    const double whole = std::floor(tick);
    const auto fraction = static_cast<float>(tick - whole);
    std::vector<physics::Displaced> displaced;
    for (const auto& [id, track] : tracks_) {
        const Entity entity = world_.FindById(id);
        if (!entity.alive()) continue;
        const Sample& from = SampleAt(track, static_cast<Serial>(whole));
        const Sample& to = SampleAt(track, static_cast<Serial>(whole) + 1);
        const Transform now = entity.world_transform();
        if (&from == &to && from.position == now.position && from.rotation == now.rotation) continue;
        displaced.push_back({entity, from.position + ((to.position - from.position) * fraction),
                             Slerp(from.rotation, to.rotation, fraction)});
    }
    return displaced;
}

Value PoseHistory::Save() const {
    static_assert(sizeof(Sample) == 48 && std::is_trivially_copyable_v<Sample>, "saves hold this layout");
    Value::Bytes bytes;
    for (const auto& [id, track] : tracks_) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(track.data());
        bytes.insert(bytes.end(), first, first + (track.size() * sizeof(Sample)));
    }
    return Fields{{"tick", tick_}, {"samples", std::move(bytes)}};
}

void PoseHistory::Load(const Value& state) {
    Clear();
    tick_ = state["tick"].AsInteger();
    const auto& bytes = state["samples"].As<Value::Bytes>();
    if (bytes.size() % sizeof(Sample) != 0) Fail("the history of poses is cut short");
    for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(Sample)) {
        Sample sample;
        std::memcpy(&sample, &bytes[offset], sizeof(Sample));
        const auto known = tracks_.find(sample.entity);
        const bool in_order = known == tracks_.end() || known->second.back().tick < sample.tick;
        if (!in_order || sample.tick > tick_) Fail("the history of poses is out of order");
        tracks_[sample.entity].push_back(sample);
    }
}

}  // namespace tickwork::net
