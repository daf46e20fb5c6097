#pragma once

// The inside of Net: where a world meets the Server or Client that runs it, if one does.

#include "net/common/smoothing.h"
#include "net/replication/lag_compensation.h"
#include "net/replication/players.h"
#include "net/replication/unshared.h"

namespace tickwork::net {

/// Hears from the world. Nothing that a Server does in these changes the world, so a replay needs none.
class Side {
public:
    virtual void Run(Stage /*stage*/) {}
    /// The entity's Replicated has come, gone or perhaps changed.
    virtual void Touched(Entity /*entity*/) {}
    virtual void Moved(Entity /*entity*/) {}
    virtual void Teleported(Entity /*entity*/) {}
    virtual void Kick(int /*client*/, const std::string& /*reason*/) {}
    /// The game's answer to each Asked, in their order: a reason to refuse, or nothing.
    virtual void Answered(const std::optional<std::string>& /*refusal*/) {}
    /// A load or a restore has replaced all state.
    virtual void Replaced() = 0;
    /// `mentioned` are the entities among the arguments.
    virtual void Send(Entity target, RemoteCall call, std::vector<Entity> mentioned) = 0;

protected:
    ~Side() = default;
};

void NoteReplicatedReached(Self self);

/// Attached to the project that a client's world runs.
struct ClientMark {};

class Hub final : public detail::Network {
public:
    explicit Hub(World& owner);
    virtual ~Hub() = default;

    static Hub& Of(const World& world) { return *world.System<Net>().hub_; }

    /// The client that owns the entity's anchor; for an entity without one, this machine.
    [[nodiscard]] int OwnerOf(Entity entity) const;
    [[nodiscard]] const detail::InputState& InputOf(Entity driven) const override;
    [[nodiscard]] bool IsOnlyShown(Entity entity) const override;
    bool SetInputOf(Entity driven, std::string_view action, float value) override;
    void Forward(Self target, const Method& method, const Value::List& arguments) override;

    World& world;
    Players players;
    LagCompensation lag;
    UnsharedWatch unshared;
    Smoothing smoothing;  ///< Whoever corrects the world feeds it, and fades it.
    Side* side = nullptr;
    bool has_warned_of_lag = false;

    // On a client.
    int client = 0;
    Serial server_tick = 0;
};

}  // namespace tickwork::net
