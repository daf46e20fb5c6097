#pragma once

// What a game's own code sees of multiplayer, which docs/multiplayer.md explains. The program that runs a server or a
// client uses session.h.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/physics/physics.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/system_roles.h"

namespace tickwork {

namespace net {
class Hub;
}

/// What happens to the entities of a client that has left: they are destroyed, or the server becomes their owner.
enum class WhenOwnerLeaves : std::uint8_t { Destroy, Release };

/// The `net` section of tickwork.yaml. A client goes by its own values of `interpolation_delay`, `timeout` and the two
/// settings for smoothing.
struct NetSettings {
    int max_clients = 32;               ///< Up to 1,000. In a rollback game, it limits the spectators.
    int update_rate = 20;               ///< The most updates in a second. Two are a whole number of ticks apart.
    int bandwidth = 262'144;            ///< Bytes a second to each client.
    float interest_radius = 200;        ///< Metres around a client's viewpoint within which it is sent entities.
    double interpolation_delay = 0.12;  ///< Seconds by which a client shows poses behind the latest that it has.
    double smoothing_time = 0.15;       ///< Seconds over which a correction is shown; 0 shows it at once.
    float smoothing_distance = 3;       ///< Metres beyond which a correction is shown at once.
    double input_buffer = 0.05;         ///< Seconds of input that the server keeps in hand, against uneven arrival.
    double lag_compensation = 0;        ///< Seconds that a ray for a client may reach into the past; 0 for none.
    double timeout = 10;                ///< Seconds of silence that end a connection.
    WhenOwnerLeaves when_owner_leaves = WhenOwnerLeaves::Destroy;
    double rejoin_grace = 60;  ///< Seconds of game time for which a player with a token keeps their place.

    // These two are for rollback games, in which every machine goes by the host's values.
    int input_delay = 2;       ///< Frames by which each player's own input is held back.
    int rollback_window = 30;  ///< Frames that a machine may run beyond the last confirmed one.
};

/// The topics on which a server publishes news of its clients. Each message has the client's number as its `value`, and
/// the client's name as its `text`.
struct ClientTopic {
    static constexpr std::string_view kAsking = "client.asking";  ///< It wants to join, and a listener may Refuse it.
    static constexpr std::string_view kAway = "client.away";      ///< It is gone, and its place is being kept.
    static constexpr std::string_view kBack = "client.back";      ///< It has come back in time.
};

namespace detail {

/// Where clients find what a replicated entity was made from. Loading the project fills in the first two.
struct Provenance {
    std::string source;      ///< `prefabs/ID` or `scenes/ID`.
    int index = 0;           ///< Among the entities of that file.
    std::int64_t batch = 0;  ///< The id of the prefab's root, which tells one instance from another.
};

}  // namespace detail

/// A component that makes a server copy its entity to the clients, and keep those replicas up to date. They share the
/// entity's pose, its place in the hierarchy, and the fields that are marked as replicated.
class Replicated : public detail::Provenance {
public:
    int owner = 0;                    ///< The client whose input drives it, or 0 for the server.
    bool predicted = true;            ///< Whether its owner runs it ahead of the server.
    bool always = false;              ///< Whether clients get it at any distance from their viewpoint.
    std::vector<std::string> fields;  ///< Fields to share besides those that are marked, as in `Model.color`.

    void OnCreate(Self self);
    void OnRestored(Self self);
    void OnDestroy(Self self);
};

/// Tells a game about its clients and about which end it is running on. It is `net` in scripts, and
/// `world.System<Net>()` in C++. A game that runs alone is a server with no clients. Clients are known by their
/// numbers, which count from 1 and are never reused.
class Net final : public System, public role::PoseSmoother {
public:
    explicit Net(World& world);
    ~Net() override;

    [[nodiscard]] bool is_server() const { return !is_client(); }
    [[nodiscard]] bool is_client() const;
    /// Returns this client's number, from OnConnected on. On a server it is 0.
    [[nodiscard]] int client() const;
    /// On a server, returns the clients that have had OnClientJoined and not yet OnClientLeft, in order. Some of them
    /// may be away.
    [[nodiscard]] std::vector<int> Clients() const;
    /// Returns the server's `tick_time`, in seconds. A client carries forward the value that it last heard.
    [[nodiscard]] double server_time() const;
    /// Returns whether a client is running ticks again after a correction. Check it before changing other entities or
    /// services, since such changes would happen twice.
    [[nodiscard]] bool reconciling() const;

    /// Returns whether this machine owns the entity. The owner is that of the Replicated on the entity or on its
    /// nearest ancestor with one. If there is no such Replicated, the entity is local and every machine owns its own.
    [[nodiscard]] bool Owns(Entity entity) const;

    /// Says where a client's player is, so that from now on the client is sent only what is of interest from there. If
    /// `viewpoint` is none or destroyed, the client gets everything. Throws Error unless it is one of Clients().
    void SetViewpoint(int client, Entity viewpoint);
    /// Sends a client away with that reason once the frame is over, and keeps no place for it. It has no effect on a
    /// test client. Throws Error unless the client is one of Clients().
    void Kick(int client, const std::string& reason);

    /// Casts a ray as Physics::Raycast does, but into the world as a client saw it. On a server, replicated bodies and
    /// characters are tested where that client showed them, up to `lag_compensation` seconds ago. On a client, and for
    /// a number that is no connected client's, it is the ordinary ray. It throws as Physics::Raycast does.
    Hit Raycast(int client, vec3 origin, vec3 direction, float distance, const QueryFilter& filter = {});
    /// Does the same for Physics::RaycastAll.
    std::vector<Hit> RaycastAll(int client, vec3 origin, vec3 direction, float distance,
                                const QueryFilter& filter = {});

    // These two throw Error unless the client is one of Clients(), is asking to join, or is having its OnClientLeft.
    /// Returns the name that the client sent, or "" if it sent none.
    [[nodiscard]] std::string NameOf(int client) const;
    /// Returns a one-way hash of its name and token, which is the same in every run, or "" if it sent no token.
    [[nodiscard]] std::string IdentityOf(int client) const;

    /// Returns whether the client has no connection, and its place is being kept for `rejoin_grace`.
    [[nodiscard]] bool IsAway(int client) const;
    /// Turns away the client that is asking to join. Throws Error outside a listener of ClientTopic::kAsking.
    void Refuse(int client, const std::string& reason);

    // Test clients have no connection, and let a test or a host try multiplayer code in a game that runs alone. These
    // throw Error in a callback, in a world with a Server or a Client, and for a number that is no client's.
    /// Adds a client and runs OnClientJoined at once. Returns the client's number, or 0 if the game refuses it.
    int AddTestClient();
    /// Does the same with credentials. If they are those of a client that is away, that client is back.
    int AddNamedTestClient(const std::string& name, const std::string& token);
    /// Acts as if the client's connection were lost. It is then away if it has a token, and otherwise it leaves.
    void DisconnectTestClient(int client);
    /// Gives one of the client's input actions that value from the next frame on.
    void SetTestInput(int client, std::string_view action, float value);
    /// Removes the client for good, and runs OnClientLeft at once.
    void RemoveTestClient(int client);

    /// Calls a method that is marked as an RPC, on the machine where it belongs, as calling it in a script does. Throws
    /// Error if there is no such RPC or the arguments do not fit it. A call that has to be sent also throws if the
    /// entity is not replicated, or if a client does not own it.
    void Call(const Component& component, std::string_view method, const Value::List& arguments = {});

private:
    friend class net::Hub;

    void Run(Stage stage) override;
    void Ending() override;
    void Moved(Entity entity) override;
    void Teleported(Entity entity) override;
    void Deactivating(Entity entity) override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    [[nodiscard]] Transform Smoothed(Entity entity, const Transform& drawn) const override;

    std::unique_ptr<net::Hub> hub_;
};

/// Registers Replicated, the settings and Net. StandardTypes() has them already. Call it after AddScripting and
/// AddState. It needs AddModels and AddPhysics too, but call those later, so that it has its turn in a tick before
/// them.
void AddNet(Registry& types);

}  // namespace tickwork
