#pragma once

// What a server's world knows of its clients. It is state like any other, so saves and recordings hold it, and it
// changes only through the arrivals that a frame takes in.

#include <deque>
#include <map>
#include <optional>

#include "net/replication/access.h"
#include "net/replication/packets.h"

namespace tickwork::net {

struct Player {
    Entity viewpoint;
    detail::InputState input;

    // A tick takes one from the queue, once enough have gathered to ride out jitter.
    std::deque<TickInput> queue;
    Serial received = 0;        ///< The client's number for the last in the queue.
    std::int64_t starved = 1;   ///< Ticks since one was taken.
    std::int64_t shortest = 0;  ///< The queue's least length of late.

    Persona persona;
    std::optional<std::int64_t> grace;  ///< While it is away, the ticks until its place is given up.

    [[nodiscard]] Serial input_used() const { return received - std::ssize(queue); }
};

class Players {
public:
    explicit Players(World& world);

    /// Step 1 of a frame, with its callbacks.
    void TakeArrivals();
    void BeginTick();

    // These run their callbacks at once.
    /// Returns the number of one that sends nothing, and whose input is never let go; or 0 if it is refused.
    int AddUnconnected(const Persona& persona);
    /// Keeps its place if it has a token, and otherwise removes it.
    void Disconnect(int client);
    void Remove(int client);

    [[nodiscard]] const std::map<int, Player>& all() const { return players_; }
    /// Throws Error if there is no such client.
    Player& Require(int client);
    /// The number of the player who has those credentials, or 0.
    [[nodiscard]] int NumberOf(const Persona& persona) const;
    // As in Net.
    [[nodiscard]] const Persona& PersonaFor(int client) const;
    [[nodiscard]] bool IsAway(int client) const;
    void Refuse(int client, const std::string& reason);
    /// The highest number that a client has had.
    [[nodiscard]] int last_number() const { return last_number_; }
    /// Every action at rest.
    [[nodiscard]] const detail::InputState& idle() const { return idle_; }

    [[nodiscard]] Value Save() const;
    void Load(const Value& state);

private:
    /// A client of which the game is being told, though it may be no player yet or no longer.
    struct Visitor {
        int client = 0;
        Persona persona;
        std::optional<std::string> refusal;
    };

    /// Returns the game's reason to refuse, or nothing.
    std::optional<std::string> Ask(int client, const Persona& persona);
    void Announce(std::string_view topic, int client);
    void GiveUpPlaces();
    [[nodiscard]] std::int64_t GraceTicks() const;

    void Take(int client, const Asked& asked);
    void Take(int client, const JoinedAs& joined);
    void Take(int client, const Lost& lost);
    void Take(int client, const Joined& joined);
    void Take(int client, const Left& left);
    void Take(int client, const Inputs& inputs);
    void Take(int client, const TestInput& input);
    void Take(int client, const RemoteCall& call);
    void Take(int client, const Sight& sight);
    void Take(int client, const SightedCall& sighted);
    void FeedTick(Player& player) const;

    World& world_;
    detail::InputState idle_;
    std::map<int, Player> players_;
    int last_number_ = 0;
    // Only while their callbacks run, so they are in no save.
    Visitor* asking_ = nullptr;
    Visitor* leaving_ = nullptr;
};

}  // namespace tickwork::net
