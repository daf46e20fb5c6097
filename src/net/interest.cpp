#include "net/interest.h"

namespace tickwork::net {
namespace {

constexpr float kLingering = 1.1F;  // times the radius

std::uint64_t CellKey(std::int64_t x, std::int64_t z) {
    return (static_cast<std::uint64_t>(x) << 32U) | static_cast<std::uint32_t>(z);
}

}  // namespace

Interest::Interest(World& world)
    : world_(world), radius_(world.project().Settings<NetSettings>().interest_radius), grid_(world) {
    for (const auto& [self, replicated] : world.View<Replicated>()) Touch(self.entity());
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
    const Runtime& runtime = world_.runtime();
    for (Shadow* shadow : moved_) {
        shadow->displaced = false;
        if (shadow->entity.alive()) shadow->position = shadow->entity.position();
        if (!shadow->entity.alive() || CellOf(shadow->position) != shadow->cell) Touch(shadow->entity);
    }
    moved_.clear();
    for (const Entity entity : std::exchange(touched_, {})) {
        const bool shared = entity.alive() && Peek<Replicated>(entity) != nullptr;
        if (!shared && Find(entity) == nullptr) continue;
        by_slot_.resize(std::max<std::size_t>(by_slot_.size(), runtime.entities.slots.size()));
        std::unique_ptr<Shadow>& shadow = by_slot_[entity.handle().slot];
        if (shadow) Unfile(*shadow);
        if (!shared || Find(entity) == nullptr) shadow = shared ? std::make_unique<Shadow>(entity) : nullptr;
        if (shared) File(*shadow);
    }
    if (std::ranges::equal(chunks_, runtime.loaded_chunks, {}, [](const auto& chunk) -> auto& { return chunk.first; }))
        return;
    chunks_.clear();
    for (const std::string& chunk : runtime.loaded_chunks) chunks_.emplace_back(chunk, grid_.CellNamed(chunk));
}

std::int64_t Interest::CellIndex(float metres) const {
    constexpr double kEdge = 1e9;
    return std::isnan(metres)
               ? 0
               : static_cast<std::int64_t>(std::clamp(std::floor(double{metres} / radius_), -kEdge, kEdge));
}

std::uint64_t Interest::CellOf(vec3 position) const { return CellKey(CellIndex(position.x), CellIndex(position.z)); }

void Interest::File(Shadow& shadow) {
    Watch(shadow.entity);
    shadow.stale = false;
    shadow.position = shadow.entity.position();
    shadow.cell = CellOf(shadow.position);
    std::vector<Shadow*>& cell = cells_[shadow.cell];
    shadow.place = cell.size();
    cell.push_back(&shadow);

    const Replicated& replicated = *Peek<Replicated>(shadow.entity);
    if (!replicated.always && replicated.owner == 0) return;
    shadow.pinned_for = replicated.always ? 0 : replicated.owner;
    pinned_[*shadow.pinned_for].insert(&shadow);
}

void Interest::Unfile(Shadow& shadow) {
    std::vector<Shadow*>& cell = cells_.at(shadow.cell);
    cell.back()->place = shadow.place;
    cell[shadow.place] = cell.back();
    cell.pop_back();
    if (cell.empty()) cells_.erase(shadow.cell);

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
    Runtime& runtime = world_.runtime();
    const Row top = runtime.RowOf(TopOf(member.entity));
    for (Row row = top; row != detail::kNoRow; row = runtime.entities.NextDown(row, top)) {
        Shadow* shadow = Find(runtime.EntityAt(row));
        if (shadow == nullptr || !runtime.entities.records[row].Is(EntityRecord::kAlive)) continue;
        shadow->mark = view_.mark;
        view_.shadows.push_back(shadow);
    }
}

void Interest::AddNear(vec3 centre, const std::function<bool(const Shadow&)>& has) {
    const float reach = radius_ * kLingering;
    for (std::int64_t x = CellIndex(centre.x - reach); x <= CellIndex(centre.x + reach); ++x) {
        for (std::int64_t z = CellIndex(centre.z - reach); z <= CellIndex(centre.z + reach); ++z) {
            const auto cell = cells_.find(CellKey(x, z));
            if (cell == cells_.end()) continue;
            for (Shadow* shadow : cell->second) {
                const float distance = glm::distance(shadow->position, centre);
                if (distance <= radius_ || (distance <= reach && has(*shadow))) AddFamily(*shadow);
            }
        }
    }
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
