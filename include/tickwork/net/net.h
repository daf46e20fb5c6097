#pragma once

// What a game sees of multiplayer. Whoever hosts it uses session.h.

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

enum class WhenOwnerLeaves : std::uint8_t { Destroy, Release };

/// The `net` section of tickwork.yaml. A client goes by its own `interpolation_delay`, smoothing and `timeout`.
struct NetSettings {
    int max_clients = 32;
    int update_rate = 20;               ///< Per second, at most; an update follows a whole number of ticks.
    int bandwidth = 262'144;            ///< Bytes a second to each client.
    float interest_radius = 200;        ///< Metres.
    double interpolation_delay = 0.12;  ///< Seconds by which a client shows poses behind the latest that it has.
    double smoothing_time = 0.15;       ///< Seconds over which a correction is shown; 0 shows it at once.
    float smoothing_distance = 3;       ///< Metres beyond which a correction is shown at once.
    double input_buffer = 0.05;         ///< Seconds of each client's input that the server holds against jitter.
    double lag_compensation = 0;        ///< Seconds that a ray for a client may reach into the past; 0 for none.
    double timeout = 10;                ///< Seconds of silence that end a connection.
    WhenOwnerLeaves when_owner_leaves = WhenOwnerLeaves::Destroy;
    double rejoin_grace = 60;  ///< Seconds of game time for which a player with a token keeps their place.

    // For rollback games, which go by the host's.
    int input_delay = 2;       ///< Frames by which each player's own input is held back.
    int rollback_window = 30;  ///< Frames that a machine may run beyond the last confirmed one.
};

/// What a server publishes of its clients. The message has the client's number as `value`, and its name as `text`.
struct ClientTopic {
    static constexpr std::string_view kAsking = "client.asking";  ///< It wants in, and a listener may Refuse it.
    static constexpr std::string_view kAway = "client.away";      ///< Its place is being kept for it.
    static constexpr std::string_view kBack = "client.back";
};

namespace detail {

/// Where clients find what a replicated entity was made from. Loading the project fills in the first two.
struct Provenance {
    std::string source;      ///< `prefabs/ID` or `scenes/ID`.
    int index = 0;           ///< Among the entities of that file.
    std::int64_t batch = 0;  ///< The id of the prefab's root, which tells one instance from another.
};

}  // namespace detail

/// Makes a server spawn its entity on the clients, and keep it current there.
class Replicated : public detail::Provenance {
public:
    int owner = 0;                    ///< The client whose input drives it; 0 for the server.
    bool predicted = true;            ///< Whether its owner runs it ahead of the server.
    bool always = false;              ///< Whether it is of interest at any distance.
    std::vector<std::string> fields;  ///< To share besides those that are marked, each as `Model.color`.

    void OnCreate(Self self);
    void OnRestored(Self self);
    void OnDestroy(Self self);
};

/// `world.System<Net>()`, and `net` in scripts. A game that runs alone is a server with no clients.
class Net final : public System, public role::PoseSmoother {
public:
    explicit Net(World& world);
    ~Net() override;

    [[nodiscard]] bool is_server() const { return !is_client(); }
    [[nodiscard]] bool is_client() const;
    /// This client's number, from OnConnected on; 0 on a server.
    [[nodiscard]] int client() const;
    /// On a server, those between OnClientJoined and OnClientLeft, in order. Some may be away.
    [[nodiscard]] std::vector<int> Clients() const;
    /// The server's `tick_time`; on a client as last heard, and carried forward.
    [[nodiscard]] double server_time() const;
    /// Whether a client is running ticks again after a correction.
    [[nodiscard]] bool reconciling() const;

    /// Whether `client()` is the owner of the entity, or of its nearest ancestor with a Replicated. If there is no such
    /// thing the entity is local, and owned.
    [[nodiscard]] bool Owns(Entity entity) const;

    /// From now on the client is sent only what is of interest from there. With none, or a destroyed one, it gets all.
    /// Throws Error unless the client is one of Clients().
    void SetViewpoint(int client, Entity viewpoint);
    /// Drops a client once the frame is over, and keeps no place for it. Throws as SetViewpoint does.
    void Kick(int client, const std::string& reason);

    /// Physics::Raycast as a client saw the world: on a server, replicated bodies and characters are where that client
    /// showed them, up to `lag_compensation` ago. On a client, and for a number that is no connected client's, it is
    /// the ordinary ray. It throws as that does.
    Hit Raycast(int client, vec3 origin, vec3 direction, float distance, const QueryFilter& filter = {});
    /// The same for Physics::RaycastAll.
    std::vector<Hit> RaycastAll(int client, vec3 origin, vec3 direction, float distance,
                                const QueryFilter& filter = {});

    // These two throw Error unless the client is one of Clients(), is asking to join, or is having its OnClientLeft.
    /// Empty if it sent none.
    [[nodiscard]] std::string NameOf(int client) const;
    /// A one-way hash of its name and token, the same in every run; empty if it sent no token.
    [[nodiscard]] std::string IdentityOf(int client) const;

    /// Whether it has no connection, and its place is being kept for `rejoin_grace`.
    [[nodiscard]] bool IsAway(int client) const;
    /// Turns away the client that is asking to join. Throws Error outside a listener of ClientTopic::kAsking.
    void Refuse(int client, const std::string& reason);

    // Clients without a connection, for a game that runs alone. These throw Error in a callback.
    /// Runs OnClientJoined at once, and returns the client's number; or 0 if it is refused.
    int AddTestClient();
    /// The same with credentials. If they are those of one that is away, that one is back.
    int AddNamedTestClient(const std::string& name, const std::string& token);
    /// As if its connection were lost: it is away if it has a token, and otherwise leaves.
    void DisconnectTestClient(int client);
    /// From the next frame on.
    void SetTestInput(int client, std::string_view action, float value);
    /// Runs OnClientLeft at once.
    void RemoveTestClient(int client);

    /// Calls an RPC where it belongs, which is what calling the method does in a script.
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

/// Registers Replicated, the settings and the system. StandardTypes() has them already. Call it after AddScripting and
/// AddState, and before AddModels and AddPhysics, which it needs too: it must have its turn in a tick before they do.
void AddNet(Registry& types);

}  // namespace tickwork
