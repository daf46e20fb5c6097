#include "net/replication/receiver.h"

#include "base/fail.h"
#include "net/common/bits.h"
#include "net/replication/calls.h"
#include "net/replication/hub.h"
#include "net/replication/line.h"
#include "net/replication/sharing.h"
#include "world/modules.h"

namespace tickwork::net {

void Receiver::Begin(const Welcome& welcome) {
    client_ = Hub::Of(world_).client = welcome.client;
    update_ticks_ = welcome.update_ticks;
}

void Receiver::Hear(const Stamp& stamp) {
    if (stamp.update <= last_update_) return;
    last_update_ = stamp.update;
    Hub::Of(world_).server_tick = stamp.tick;
}

void Receiver::Apply(const SceneChange& change) {
    if (!change.scene.empty()) detail::RequireScene(world_, change.scene);
    std::vector<Serial> gone;
    for (const auto& [number, replica] : replicas_) {
        const bool kept = std::ranges::binary_search(change.kept, number);
        if (!kept) gone.push_back(number);
        if (replica.entity.alive()) detail::ImposePersistence(replica.entity, kept);
    }
    if (!change.scene.empty()) detail::ImposeScene(world_, change.scene);
    // What hangs below something that persists here has outlived the change.
    Apply(Removals{gone});
}

void Receiver::Apply(const ChunkChange& change) {
    if (!change.loaded) {
        Unload(change.chunk);
    } else if (!detail::LoadedChunks(world_).contains(change.chunk)) {
        world_.StreamChunk(change.chunk);
        detail::StreamerOf(world_)->Hurry(change.chunk);
    }
    Relink();
}

void Receiver::Apply(const PaceChange& change) { detail::ImposePace(world_, change.paused, change.time_scale); }

/// Its replicas stay for as long as the server says.
void Receiver::Unload(const std::string& chunk) {
    detail::ForgetChunk(world_, chunk);
    std::vector<Entity> local = world_.FindByChunk(chunk);
    std::erase_if(local, [](Entity entity) { return AnchorOf(entity) != Entity(); });
    for (const Entity entity : local) {
        for (const Entity child : entity.Children()) {
            if (IsShared(child)) child.SetParent({});
        }
    }
    for (const Entity entity : local) entity.Destroy();
    detail::RunDestruction(world_);
}

void Receiver::Apply(const Descriptions& descriptions) {
    for (const Description& description : descriptions.items) builder_.Vet(description);
    if (replicas_.size() + descriptions.items.size() > kMostReplicas)
        Fail("there are more than {} entities", kMostReplicas);
    Hear(descriptions.stamp);

    for (const Description& description : descriptions.items) MakeRoomFor(description);
    detail::RunDestruction(world_);
    std::vector<Replica*> replicas;
    std::vector<bool> lives;
    const Serial first = last_replica_ + 1;
    for (const Description& description : descriptions.items) {
        if (description.replaces >= first) Fail("a replica is described twice at once");
        auto old = replicas_.extract(description.replaces);
        Replica& replica = replicas_[++last_replica_];
        if (old && old.mapped().entity.alive()) replica = std::move(old.mapped());
        replicas.push_back(&replica);
        lives.push_back(replica.entity.alive());
    }
    Spawn(descriptions, replicas);
    for (std::size_t i = 0; i < replicas.size(); ++i) {
        if (lives[i]) Restate(*replicas[i], descriptions.items[i], descriptions.stamp);
    }
    Relink();
}

/// The server may have given the id to another entity since, and the removal of the first comes after this.
void Receiver::MakeRoomFor(const Description& description) {
    const Entity holder = world_.FindById(description.id);
    const auto old = replicas_.find(description.replaces);
    if (holder.alive() && (old == replicas_.end() || old->second.entity != holder)) detail::ImposeDestruction(holder);
}

Entity Receiver::ParentFor(const Description& description) {
    const Entity parent = Resolve(world_, description.parent);
    if (parent == Entity() && !description.parent.steps.empty() && !std::exchange(has_warned_, true)) {
        world_.options().report(
            {.message = fmt::format("the parent of {} is only on the server, so here it is out of place; "
                                    "give the parent a Replicated too",
                                    Printable(description.name)),
             .severity = Severity::Warning});
    }
    return parent;
}

/// Those of the replicas that have no entity yet.
void Receiver::Spawn(const Descriptions& descriptions, const std::vector<Replica*>& replicas) {
    std::vector<std::size_t> fresh;
    try {
        {
            const detail::ScopedMode frozen(world_, detail::ScopedMode::kConstructing);
            for (std::size_t i = 0; i < replicas.size(); ++i) {
                if (replicas[i]->entity != Entity()) continue;
                replicas[i]->entity = builder_.Build(descriptions.items[i], ParentFor(descriptions.items[i]));
                fresh.push_back(i);
            }
            builder_.Fill();
        }
        for (const std::size_t i : fresh) {
            replicas[i]->Adopt(descriptions.items[i], descriptions.stamp, client_, update_ticks_);
            replicas[i]->ChooseMotion();
        }
    } catch (...) {
        builder_.Discard();
        throw;
    }
    if (!fresh.empty()) Relink();
    builder_.Awaken();
}

void Receiver::Restate(Replica& replica, const Description& description, const Stamp& stamp) {
    const Entity entity = replica.entity;
    // Each step runs callbacks, which may destroy a parent of the client's own.
    if (entity.alive()) RestateMembers(replica, description);
    if (!entity.alive()) return;
    if (entity.name() != description.name || entity.tags() != description.tags)
        detail::SetNameAndTags(entity, description.name, description.tags);
    if (entity.chunk() != description.chunk) entity.set_chunk(description.chunk);
    entity.SetParent(ParentFor(description));
    if (!entity.alive()) return;

    const bool jumped = replica.teleports != description.teleports;
    replica.Adopt(description, stamp, client_, update_ticks_);
    replica.ChooseMotion();
    replica.ImposePose();
    if (jumped) {
        SetLocalPose(entity, description.pose);
        entity.Teleport(entity.position());
    }
    for (const Description::Member& member : description.members) {
        const Component component = detail::ComponentByProjectKey(entity, member.key);
        if (component.alive()) component.set_enabled(member.enabled);
    }
    entity.SetActive(description.active);
}

void Receiver::RestateMembers(const Replica& replica, const Description& description) {
    const auto component_of = [&](const Description::Member& member) {
        return detail::ComponentByProjectKey(replica.entity, member.key);
    };
    for (const Description::Member& old : replica.members) {
        if (std::ranges::count(description.members, old.key, &Description::Member::key) == 0)
            component_of(old).Remove();
    }
    for (const Description::Member& member : description.members) {
        const Component component = component_of(member);
        if (component.alive() && &component.type() != &TypeOfMember(world_.project().data(), member))
            component.Remove();
    }
    detail::RunDestruction(world_);
    for (std::size_t i = 0; i < description.members.size() && replica.entity.alive(); ++i) {
        if (detail::Locate(component_of(description.members[i]))) continue;
        detail::ComponentPlan planned = builder_.PlanOf(description, description.members[i]);
        std::erase_if(planned.fields, [](const detail::FieldPlan& field) { return field.has_links; });
        for (const Description::Part& part : description.parts) {
            if (part.member == i && part.sharing != Sharing::Motion)
                planned.fields.push_back({part.field, DecodePart(world_, *planned.type, part.field, part.bytes)});
        }
        detail::AddPlanned(replica.entity, std::move(planned));
    }
}

void Receiver::Apply(const Removals& removals) {
    for (const Serial number : removals.replicas) Remove(number);
    detail::RunDestruction(world_);
    builder_.Sweep();
    Relink();
}

void Receiver::Remove(Serial number) {
    const auto removed = replicas_.extract(number);
    if (removed && removed.mapped().entity.alive()) detail::ImposeDestruction(removed.mapped().entity);
}

void Receiver::Apply(const RemoteCall& call) {
    VetCall(world_, call, Rpc::Client);
    const Entity entity = Resolve(world_, {.anchor = call.entity});
    if (entity.alive()) RunCall(entity, call);
}

bool Receiver::Apply(const Update& update) {
    Hear(update.stamp);
    bool whole = true;
    for (const Entry& entry : update.entries) {
        const auto found = replicas_.find(entry.replica);
        if (found == replicas_.end()) {
            whole = whole && entry.replica <= last_replica_;
        } else if (found->second.entity.alive()) {
            whole = found->second.Take(entry, update.stamp, update_ticks_) && whole;
        }
    }
    return whole;
}

void Receiver::Relink() {
    for (auto& [number, replica] : replicas_) {
        if (replica.entity.alive()) replica.Relink();
    }
}

void Receiver::Advance() {
    constexpr double kGain = 0.05;     // of the error, in a tick
    constexpr double kMostSkew = 0.1;  // of a tick
    const double rate = world_.project().settings().tick_rate;
    const double wanted = static_cast<double>(++Hub::Of(world_).server_tick) -
                          (world_.project().Settings<NetSettings>().interpolation_delay * rate);
    // Packets come unevenly, so the clock is steered and not set.
    const double error = wanted - ++shown_tick_;
    shown_tick_ += std::abs(error) > rate / 2 ? error : std::clamp(error * kGain, -kMostSkew, kMostSkew);
    for (auto& [number, replica] : replicas_) {
        if (replica.entity.alive()) replica.Show(shown_tick_);
    }
    ImposePoses();
}

Serial Receiver::Shown() const {
    return std::llround(std::clamp(shown_tick_ * kShownSteps, 0.0, static_cast<double>(kLargestCount)));
}

void Receiver::Settle() {
    for (auto& [number, replica] : replicas_) {
        if (!replica.entity.alive()) continue;
        replica.forecast.reset();
        replica.Show(HUGE_VAL);
    }
    ImposePoses();
    ImposeFields();
}

void Receiver::ImposePoses() const {
    for (const auto& [number, replica] : replicas_) replica.ImposePose();
}

void Receiver::ImposeFields() const {
    for (const auto& [number, replica] : replicas_) replica.ImposeFields();
}

}  // namespace tickwork::net
