#include "net/replication/replica.h"

#include "base/fail.h"
#include "net/replication/machines.h"
#include "net/replication/sharing.h"
#include "net/replication/values.h"
#include "tickwork/physics/components.h"

namespace tickwork::net {
namespace {

constexpr std::size_t kMostBaselines = 64;
constexpr std::size_t kMostSamples = 256;

}  // namespace

void Replica::Adopt(const Description& description, const Stamp& at, int client, int update_ticks) {
    const detail::ProjectData& project = entity.world().project().data();
    const bool is_new = samples_.empty();
    members = description.members;
    stamp = at;
    latest = description.pose;
    baselines_ = {{at.update, Coarsen(latest, at.update)}};
    // Poses under another parent, or from before a jump, cannot be blended with this one.
    const bool jumped = std::exchange(teleports, description.teleports) != description.teleports;
    if (std::exchange(parent_, entity.parent()) != entity.parent() || jumped || is_new) {
        samples_.clear();
        shown_ = latest;
    }
    AddSample({at.tick, latest, true}, update_ticks);

    shares.clear();
    for (const Description::Part& part : description.parts) {
        const Description::Member& member = members[part.member];
        const ComponentType& type = *project.types.component_types()[member.type];
        const FieldOf field{detail::ComponentByProjectKey(entity, member.key), part.field};
        Decode(shares.emplace_back(Share{field, &type, part.sharing, MentionsEntities(*type.fields[part.field].type),
                                         part.version, part.bytes}));
    }
    // Whether it is predicted is itself in a share.
    for (const Share& share : shares) {
        if (IsA(*share.type, TypeFor<Replicated>(project))) share.field.Set(share.value);
    }
    const Replicated* replicated = Peek<Replicated>(entity);
    if (replicated == nullptr || PredictorOf(*replicated) != client) {
        forecast.reset();
    } else if (!forecast) {
        forecast.emplace();
    }
    walks_ = Peek<Character>(entity) != nullptr;
    unchecked = true;
    for (const Share& share : shares) {
        const bool applies = share.sharing == Sharing::Cue || (forecast ? is_new : share.sharing == Sharing::State);
        if (applies && !(share.sharing == Sharing::Motion && IsMachine(share.field.component)))
            share.field.Set(share.value);
    }
}

void Replica::Decode(Share& share) const {
    share.value = DecodePart(entity.world(), *share.type, share.field.index, share.bytes);
}

bool Replica::Take(const Entry& entry, const Stamp& at, int update_ticks) {
    const bool is_news = at.update > stamp.update;
    if (entry.form != Entry::Form::Unmoved) {
        Baseline coarse = Coarsen(entry.exact, at.update);
        if (entry.form == Entry::Form::Coarse) {
            const auto base = baselines_.find(at.update - entry.age);
            if (base == baselines_.end()) return false;
            coarse = {at.update, Add(base->second.pose, entry.difference), base->second.scale};
            baselines_.erase(baselines_.begin(), base);
        }
        const Transform pose = entry.form == Entry::Form::Coarse ? Refine(coarse) : entry.exact;
        Remember(coarse);
        AddSample({at.tick, pose, entry.form == Entry::Form::Resting}, update_ticks);
        if (is_news) latest = pose;
    }
    if (!is_news) return true;
    stamp = at;
    unchecked = true;
    for (const PartValue& value : entry.values) {
        if (value.part >= shares.size()) Fail("an entity has no shared field {}", value.part);
        Share& share = shares[value.part];
        if (share.sharing == Sharing::Cue ? share.version == value.version : share.bytes == value.bytes) continue;
        share.version = value.version;
        share.bytes = value.bytes;
        Decode(share);
        if (share.sharing == Sharing::Cue || (!forecast && share.sharing == Sharing::State))
            share.field.Set(share.value);
    }
    return true;
}

void Replica::Remember(const Baseline& baseline) {
    baselines_[baseline.update] = baseline;
    if (baselines_.size() > kMostBaselines) baselines_.erase(baselines_.begin());
}

void Replica::AddSample(const Sample& sample, int update_ticks) {
    // What was at rest stayed there until the update before this one.
    if (!samples_.empty() && samples_.back().resting && samples_.back().tick < sample.tick - update_ticks)
        samples_.push_back({sample.tick - update_ticks, samples_.back().pose, true});
    const auto place = std::ranges::lower_bound(samples_, sample.tick, {}, &Sample::tick);
    if (place != samples_.end() && place->tick == sample.tick) {
        if (sample.resting) *place = sample;
    } else if (place != samples_.begin() || samples_.empty()) {
        samples_.insert(place, sample);
    }
    while (samples_.size() > kMostSamples) samples_.pop_front();
}

void Replica::Relink() {
    for (Share& share : shares) {
        if (!share.mentions_entities) continue;
        const Value before = share.value;
        Decode(share);
        if (share.value != before) share.field.Set(share.value);
    }
}

void Replica::ChooseMotion() {
    const Ref<RigidBody> found = Of<RigidBody>(entity);
    if (!found) return;
    RigidBody& body = *found;
    if (forecast && std::exchange(held_, false)) body.motion = Motion::Dynamic;
    if (forecast) return;
    if (body.motion == Motion::Dynamic) {
        held_ = true;
        body.motion = Motion::Kinematic;
    }
    body.velocity = body.angular_velocity = vec3(0);
}

void Replica::Show(double tick) {
    while (samples_.size() > 1 && static_cast<double>(samples_[1].tick) <= tick) samples_.pop_front();
    const Sample& from = samples_.front();
    shown_ = from.pose;
    shown_pace_ = vec3(0);
    if (samples_.size() == 1 || tick <= static_cast<double>(from.tick) || samples_[1].pose == from.pose) return;
    const Transform& to = samples_[1].pose;
    const auto fraction =
        static_cast<float>((tick - static_cast<double>(from.tick)) / static_cast<double>(samples_[1].tick - from.tick));
    shown_pace_ = (to.position - from.pose.position) / static_cast<float>(samples_[1].tick - from.tick);
    shown_ = {from.pose.position + ((to.position - from.pose.position) * fraction),
              Slerp(glm::normalize(from.pose.rotation), glm::normalize(to.rotation), fraction),
              from.pose.scale + ((to.scale - from.pose.scale) * fraction)};
}

void Replica::ImposePose() const {
    if (forecast || !entity.alive()) return;
    SetLocalPose(entity, shown_);
    if (Character* character = walks_ ? Edit<Character>(entity) : nullptr) {
        const Transform above = parent_.alive() ? parent_.world_transform() : Transform();
        const auto tick_rate = static_cast<float>(entity.world().project().settings().tick_rate);
        character->velocity = above.rotation * (above.scale * shown_pace_) * tick_rate;
    }
}

void Replica::ImposeFields() const {
    if (forecast || !entity.alive()) return;
    for (const Share& share : shares) {
        if (share.sharing == Sharing::State) share.field.Set(share.value);
    }
}

}  // namespace tickwork::net
