#pragma once

#include "net/replication/builder.h"
#include "net/replication/replica.h"

namespace tickwork::net {

/// Makes a client's world follow what its server sends. Each Apply runs in step 1 of a frame, and throws Error for what
/// no honest server would send.
class Receiver {
public:
    Receiver(World& world, const Project& project) : world_(world), builder_(world, project) {}

    void Begin(const Welcome& welcome);
    void Apply(const SceneChange& change);
    void Apply(const ChunkChange& change);
    void Apply(const PaceChange& change);
    void Apply(const Descriptions& descriptions);
    void Apply(const Removals& removals);
    void Apply(const RemoteCall& call);
    /// Returns whether it can be acknowledged, which it cannot if it has overtaken a description.
    bool Apply(const Update& update);

    /// Moves the replicas on by one tick.
    void Advance();
    /// Puts them where they were last heard to be, for when no more will come.
    void Settle();
    void ImposePoses() const;
    void ImposeFields() const;

    /// The server's tick at which the replicas stand, in kShownSteps.
    [[nodiscard]] Serial Shown() const;
    [[nodiscard]] Replicas& replicas() { return replicas_; }

private:
    void Hear(const Stamp& stamp);
    void Remove(Serial number);
    void MakeRoomFor(const Description& description);
    Entity ParentFor(const Description& description);
    void Spawn(const Descriptions& descriptions, const std::vector<Replica*>& replicas);
    void Restate(Replica& replica, const Description& description, const Stamp& stamp);
    void RestateMembers(const Replica& replica, const Description& description);
    void Unload(const std::string& chunk);
    void Relink();

    World& world_;
    Builder builder_;
    Replicas replicas_;
    Serial last_replica_ = 0;
    int client_ = 0;
    int update_ticks_ = 1;
    Serial last_update_ = 0;
    double shown_tick_ = 0;
    bool has_warned_ = false;
};

}  // namespace tickwork::net
