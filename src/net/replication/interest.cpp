#include "net/replication/interest.h"

namespace tickwork::net {
namespace {

constexpr float kLingering = 1.1F;  // times the radius

}  // namespace

Interest::Interest(World& world)
    : world_(world), radius_(world.project().Settings<NetSettings>().interest_radius), grid_(world) {
    for (const auto& [self, replicated] : world.View<const Replicated>()) Touch(self.entity());
}

Shadow* Interest::Find(Entity entity) const {
    const std::uint32_t slot = entity.handle().slot;
    return slot < by_slot_.size() && by_slot_[slot] && by_slot_[slot]->entity == entity ? by_slot_[slot].get()
                                                                                        : nullptr;
}

void Interest::Touch(Entity entity) {
    Shadow* shadow = Find(entity);
    if (shadow == nullptr || !std::exchange(shadow->stale, true)) touched_.push_back(entity);
}

void Interest::Moved(Entity entity) {
    Shadow* shadow = Find(entity);
    if (shadow != nullptr && !std::exchange(shadow->displaced, true)) moved_.push_back(shadow);
}

void Interest::Refresh() {
    for (Shadow* shadow : moved_) {
        shadow->displaced = false;
        if (shadow->entity.alive()) shadow->position = shadow->entity.position();
        if (!shadow->entity.alive() || CellOf(shadow->position) != shadow->cell) Touch(shadow->entity);
    }
    moved_.clear();
    for (const Entity entity : std::exchange(touched_, {})) {
        const bool shared = entity.alive() && Peek<Replicated>(entity) != nullptr;
        if (!shared && Find(entity) == nullptr) continue;
        by_slot_.resize(std::max<std::size_t>(by_slot_.size(), entity.handle().slot + 1));
        std::unique_ptr<Shadow>& shadow = by_slot_[entity.handle().slot];
        if (shadow) Unfile(*shadow);
        if (!shared || Find(entity) == nullptr) shadow = shared ? std::make_unique<Shadow>(entity) : nullptr;
        if (shared) File(*shadow);
    }
    const auto& loaded = detail::LoadedChunks(world_);
    if (std::ranges::equal(chunks_, loaded, {}, [](const auto& chunk) -> auto& { return chunk.first; })) return;
    chunks_.clear();
    for (const std::string& chunk : loaded) chunks_.emplace_back(chunk, grid_.CellNamed(chunk));
}

void Interest::File(Shadow& shadow) {
    Watch(shadow.entity);
    shadow.stale = false;
    shadow.position = shadow.entity.position();
    shadow.cell = CellOf(shadow.position);
    shadow.place = cells_.Add(shadow.cell, &shadow);

    const Replicated& replicated = *Peek<Replicated>(shadow.entity);
    if (!replicated.always && replicated.owner == 0) return;
    shadow.pinned_for = replicated.always ? 0 : replicated.owner;
    pinned_[*shadow.pinned_for].insert(&shadow);
}

void Interest::Unfile(Shadow& shadow) {
    if (Shadow* const* shifted = cells_.Remove(shadow.cell, shadow.place)) (*shifted)->place = shadow.place;

    const std::optional<int> client = std::exchange(shadow.pinned_for, std::nullopt);
    if (client && pinned_[*client].erase(&shadow) > 0 && pinned_[*client].empty()) pinned_.erase(*client);
}

Entity Interest::TopOf(Entity entity) const {
    for (Entity above = entity.parent(); above != Entity(); above = above.parent()) {
        if (Find(above) != nullptr) entity = above;
    }
    return entity;
}

void Interest::AddFamily(Shadow& member) {
    if (member.mark == view_.mark) return;
    // An inactive entity goes into a suspended chunk without a sign.
    if (!member.entity.alive()) return Touch(member.entity);
    const Entity top = TopOf(member.entity);
    for (Entity entity = top; entity != Entity(); entity = detail::NextInSubtree(entity, top)) {
        Shadow* shadow = Find(entity);
        if (shadow == nullptr || !entity.alive()) continue;
        shadow->mark = view_.mark;
        view_.shadows.push_back(shadow);
    }
}

void Interest::AddNear(vec3 centre, const std::function<bool(const Shadow&)>& has) {
    const float reach = radius_ * kLingering;
    cells_.ForEachInOrder(CellOf(centre - reach), CellOf(centre + reach), [&](Shadow* shadow) {
        const float distance = glm::distance(shadow->position, centre);
        if (distance <= radius_ || (distance <= reach && has(*shadow))) AddFamily(*shadow);
    });
}

const Interest::View& Interest::ViewFor(int client, Entity viewpoint, const std::function<bool(const Shadow&)>& has) {
    view_.shadows.clear();
    ++view_.mark;
    if (!viewpoint.alive()) {
        for (const std::unique_ptr<Shadow>& shadow : by_slot_) {
            if (shadow) AddFamily(*shadow);
        }
        return view_;
    }
    AddNear(viewpoint.position(), has);
    for (const int owner : {0, client}) {
        if (!pinned_.contains(owner)) continue;
        for (Shadow* shadow : pinned_.at(owner)) AddFamily(*shadow);
    }
    if (viewpoint.chunk().empty()) return view_;
    for (const Entity neighbour : world_.FindByChunk(viewpoint.chunk())) {
        if (Shadow* shadow = Find(neighbour)) AddFamily(*shadow);
    }
    return view_;
}

std::set<std::string> Interest::ChunksFor(Entity viewpoint, const std::set<std::string>& held) const {
    std::set<std::string> wanted;
    for (const auto& [chunk, cell] : chunks_) {
        const bool is_far =
            cell && viewpoint.alive() &&
            grid_.Distance(*cell, viewpoint.position()) > radius_ * (held.contains(chunk) ? kLingering : 1);
        if (!is_far) wanted.insert(wanted.end(), chunk);
    }
    return wanted;
}

}  // namespace tickwork::net
