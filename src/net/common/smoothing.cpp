#include "net/common/smoothing.h"

#include "tickwork/net/net.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

std::int64_t ParentIdOf(Entity entity) { return entity.parent() == Entity() ? 0 : entity.parent().id(); }

}  // namespace

void Smoothing::Note(Entity entity) {
    noted_.push_back({entity.id(), ParentIdOf(entity), detail::LocalPoseOf(entity)});
}

void Smoothing::NoteAll() {
    if (!is_drawn_) return;
    for (const Entity entity : world_.Entities()) Note(entity);
}

void Smoothing::Absorb() {
    for (const Noted& before : noted_) Absorb(before);
    noted_.clear();
}

void Smoothing::Absorb(const Noted& before) {
    const Entity entity = world_.FindById(before.entity);
    if (!entity.alive() || ParentIdOf(entity) != before.parent || jumped_.contains(before.entity)) return;
    const Transform& now = detail::LocalPoseOf(entity);
    if (now.position == before.pose.position && now.rotation == before.pose.rotation) return;

    const auto& settings = world_.project().Settings<NetSettings>();
    Offset& offset = offsets_[before.entity];
    if (offset.parent != before.parent) offset = {before.parent};
    offset.position += before.pose.position - now.position;
    if (now.rotation != before.pose.rotation)
        offset.rotation = glm::normalize(offset.rotation * before.pose.rotation * glm::conjugate(now.rotation));
    offset.seconds_left = settings.smoothing_time;

    const vec3 scale = before.parent == 0 ? vec3(1) : entity.parent().world_transform().scale;
    const bool is_near = glm::length(offset.position * scale) <= settings.smoothing_distance;
    if (!is_near || offset.seconds_left == 0) offsets_.erase(before.entity);
}

void Smoothing::Jump(Entity entity) {
    jumped_.insert(entity.id());
    offsets_.erase(entity.id());
}

void Smoothing::Fade(double seconds) {
    jumped_.clear();
    std::erase_if(offsets_, [seconds](const auto& each) { return each.second.seconds_left <= seconds; });
    for (auto& [id, offset] : offsets_) {
        const auto part = static_cast<float>(seconds / offset.seconds_left);
        offset.position *= 1 - part;
        if (offset.rotation != Transform().rotation)
            offset.rotation = Slerp(offset.rotation, Transform().rotation, part);
        offset.seconds_left -= seconds;
    }
}

Transform Smoothing::Apply(Entity entity, const Transform& drawn) const {
    is_drawn_ = true;
    if (offsets_.empty()) return drawn;
    Transform real;
    Transform shown;
    bool differs = false;
    // From the entity upwards, so both are in the space of `above`'s parent after each turn.
    for (Entity above = entity; above != Entity(); above = above.parent()) {
        Transform local = detail::LocalPoseOf(above);
        real = local.ToParent(real);
        const auto found = offsets_.find(above.id());
        if (found != offsets_.end() && found->second.parent == ParentIdOf(above)) {
            local.position += found->second.position;
            local.rotation = found->second.rotation * local.rotation;
            differs = true;
        }
        shown = local.ToParent(shown);
    }
    if (!differs) return drawn;
    return {drawn.position + (shown.position - real.position),
            glm::normalize(shown.rotation * glm::conjugate(real.rotation) * drawn.rotation), drawn.scale};
}

}  // namespace tickwork::net
