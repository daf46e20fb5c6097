#pragma once

// Everything that travels. A packet can be read without knowing the project: fields and arguments are opaque bytes in
// it, which values.h opens. Update and Report are unreliable, and all the others reliable and so in order.

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "net/common/fingerprint.h"
#include "net/common/handshake.h"
#include "net/common/limits.h"
#include "net/replication/locator.h"
#include "net/replication/persona.h"
#include "net/replication/pose.h"
#include "world/modules.h"

namespace tickwork::net {

/// Counts updates, datagrams, ticks or replicas, from 1.
using Serial = std::int64_t;

// The first sealed packet of each end.

struct Request {
    Fingerprint fingerprint;
    Credentials credentials;
};

struct Welcome {
    int client = 0;
    int update_ticks = 1;
};

// From the server.

struct SceneChange {
    std::string scene;         ///< Empty for none.
    std::vector<Serial> kept;  ///< The replicas that persist, rising.
};

struct ChunkChange {
    std::string chunk;
    bool loaded = false;
};

/// The server's `paused` and `time_scale`, whenever they change.
struct PaceChange {
    bool paused = false;
    double time_scale = 1;

    [[nodiscard]] static PaceChange Of(const World& world) { return {world.paused(), world.time_scale()}; }
    /// Whether ticks are too rare to set the rhythm of the packets, which then go by the lengths of frames.
    [[nodiscard]] bool is_slow() const { return paused || time_scale < 1; }
    bool operator==(const PaceChange&) const = default;
};

/// When the server took the state that a packet holds.
struct Stamp {
    Serial update = 0;
    Serial tick = 0;
    Serial input_used = 0;  ///< The last of the client's ticks whose input had been applied.
};

enum class Sharing : std::uint8_t {
    State,   ///< The client keeps the field at this value.
    Motion,  ///< Only for an owner that predicts.
    Cue,     ///< The client sets the field once, and carries on from there by itself.
};

struct PartValue {
    std::uint32_t part = 0;  ///< An index in the description's parts.
    Serial version = 0;      ///< Of a cue, which may come again with the same value.
    std::string bytes;
};

/// All that a client is told of an entity. It spawns a replica, or restates one whose make-up has changed. Either way
/// the replica gets a new number, so updates that are still on their way for the old make-up miss it.
struct Description {
    struct Member {
        std::uint32_t type = 0;  ///< A ClassId.
        std::uint32_t key = 0;   ///< Of the project's table.
        bool enabled = true;
    };

    struct Part {
        std::uint32_t member = 0;
        std::uint32_t field = 0;
        Sharing sharing = Sharing::State;
        Serial version = 0;
        std::string bytes;
    };

    Serial replaces = 0;  ///< The replica's number so far, or 0.
    std::int64_t id = 0;
    std::uint32_t source = 0;  ///< See Sources.
    std::uint32_t index = 0;
    std::int64_t batch = 0;
    std::string name;
    std::string chunk;
    std::vector<std::string> tags;
    Locator parent;
    bool active = true;
    Serial teleports = 0;
    Transform pose;
    std::vector<Member> members;
    std::vector<Part> parts;
};

/// Each takes the next replica number. Parents come first.
struct Descriptions {
    Stamp stamp;
    std::vector<Description> items;
};

struct Removals {
    std::vector<Serial> replicas;  ///< Rising.
};

/// What has changed in one replica since the client's last acknowledgement of it.
struct Entry {
    enum class Form : std::uint8_t { Unmoved, Coarse, Moving, Resting };

    Serial replica = 0;
    Form form = Form::Unmoved;
    Serial age = 0;  ///< Updates since the baseline of `difference`.
    CoarsePose difference;
    Transform exact;  ///< For Moving and Resting.
    std::vector<PartValue> values;
};

/// One datagram of an update.
struct Update {
    Serial datagram = 0;
    Stamp stamp;
    Serial input_received = 0;
    std::vector<Entry> entries;  ///< By replica.
};

// From a client.

using ActionInput = detail::TickAction;

/// By action, in order of name.
using TickInput = std::vector<ActionInput>;

struct Inputs {
    Serial last = 0;  ///< The client's number for the last of the ticks.
    std::vector<TickInput> ticks;
};

/// What a client shows is told as a tick of the server's, in so many steps to the tick.
inline constexpr int kShownSteps = 64;

struct Report {
    Serial scenes = 0;         ///< How many it has loaded.
    std::vector<Serial> acks;  ///< Datagrams, rising.
    Inputs inputs;
    Serial shown = 0;  ///< What it showed as the last of those ticks began.
};

/// From the server as it is, and from a client in a SightedCall.
struct RemoteCall {
    std::int64_t entity = 0;
    Description::Member component;
    std::uint32_t method = 0;
    std::string arguments;
};

/// A client's call.
struct SightedCall {
    Serial shown = 0;  ///< What it showed as it made the call.
    RemoteCall call;
};

using Packet = std::variant<Hello, Farewell, Offer, Request, Welcome, SceneChange, ChunkChange, Descriptions, Removals,
                            Update, Report, RemoteCall, SightedCall, PaceChange>;

/// Throws Error for what breaks a limit.
std::string Encode(const Packet& packet);
/// Throws Error for anything that Encode could not have given. Every number in the result is finite.
Packet DecodePacket(std::string_view bytes);

/// Its size in a packet, near enough for a budget.
std::size_t BytesOf(const Description& description);
/// Its size after `previous` in an update.
std::size_t BitsOf(const Entry& entry, const Entry& previous);

// What a server lets into its world, and so into recordings and saves: never change these, and add kinds only last.

/// A JoinedAs with neither name nor token, as older recordings have it.
struct Joined {};
/// For good.
struct Left {};

/// What a client showed as one of its ticks began.
struct Sight {
    Serial input = 0;  ///< The client's number for the tick.
    Serial shown = 0;
};

/// It wants to come in, or to come back.
struct Asked {
    Persona persona;
};

/// It has loaded the scene. If the world has a player of that number already, that player is back.
struct JoinedAs {
    Persona persona;
};

/// Its connection has ended. It is away if it can prove who it is on its return, and otherwise it has left.
struct Lost {};

/// Net::SetTestInput.
struct TestInput {
    std::string action;
    float value = 0;
};

struct Arrival {
    int client = 0;
    std::variant<Joined, Left, Inputs, RemoteCall, Sight, SightedCall, Asked, JoinedAs, Lost, TestInput> what;
};

std::string Encode(const Arrival& arrival);
Arrival DecodeArrival(std::string_view bytes);

}  // namespace tickwork::net
