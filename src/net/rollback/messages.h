#pragma once

// Everything that travels in a rollback game. All of it goes between the host and one guest. Inputs and Relay are
// unreliable and sent every frame, and all the others are reliable and so in order.

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "net/common/fingerprint.h"
#include "net/common/handshake.h"
#include "world/modules.h"

namespace tickwork::net::rollback {

/// A frame of the game, counted from 0; or as a count, the first frame that is not among them.
using Frame = std::int64_t;

/// A frame's input is what changes in it, so the prediction that nothing changes is empty.
using Changes = std::vector<detail::InputChange>;

inline constexpr std::size_t kMostChanges = 64;  ///< Of one player in a frame. Further ones wait for the next.
inline constexpr std::size_t kMostActions = 1024;
inline constexpr int kWidestWindow = 120;  ///< Frames.
inline constexpr int kLongestDelay = 60;   ///< Frames.
inline constexpr std::size_t kLargestPiece = std::size_t{256} << 10U;
inline constexpr std::size_t kLargestState = std::size_t{256} << 20U;

/// What each end says of its clock in every datagram. A pulse is a call of RunFrame, whether it runs a frame or waits.
struct Beat {
    std::int64_t pulse = 0;
    std::int64_t echo = 0;  ///< The latest pulse of the receiver's that the sender has, plus its age there; or 0.
    Frame frame = 0;
};

struct DatedChanges {
    Frame frame = 0;
    Changes changes;
};

// From a guest.

struct Application {
    Fingerprint fingerprint;
    std::string scene;  ///< Its project's first.
    int player = 0;     ///< Which it wants to be, or 0 for any.
    bool spectates = false;
};

/// The guest's input for the frames from `from` to `until`, which the host has not acknowledged.
struct Inputs {
    Beat beat;
    Frame confirmed = 0;   ///< How many frames it has run and found to be in sync.
    bool in_step = false;  ///< Whether it has caught up, so that the host should wait for its input.
    Frame from = 0;
    Frame until = 0;
    std::vector<DatedChanges> frames;  ///< Rising, and without those in which nothing changes.
};

/// Its checksum after the frame is not the host's, so it asks for the host's state.
struct OutOfSync {
    Frame frame = 0;
};

// From the host.

/// What all machines must agree on besides the project.
struct Rules {
    double fps = 60;
    int input_delay = 0;
    int window = 1;
    std::uint64_t seed = 0;
    bool diagnostics = false;
};

/// A part of a save or of a frame's intake. Those in a row belong to the Admission, Confirmations or Evidence that
/// follows them.
struct Piece {
    std::string bytes;
};

/// If no pieces came before it, the guest creates the first scene itself.
struct Admission {
    int player = 0;  ///< 0 for a spectator.
    Rules rules;
    Frame frame = 0;
    std::string surroundings;  ///< The host's slots and options, which are the game's, encoded.
};

struct ConfirmedFrame {
    Changes changes;
    std::uint32_t checksum = 0;  ///< The low half of the host's, after the frame.
    bool takes_in =
        false;  ///< Whether it has an intake, since it saves or loads a slot. Then it is the last of its Confirmations.
};

struct Confirmations {
    Frame first = 0;
    std::vector<ConfirmedFrame> frames;
};

/// It repeats the latest confirmations, so that a lost one need not be waited for, and passes on what the host knows of
/// later frames, so that guests predict less.
struct News {
    Confirmations recent;
    std::vector<DatedChanges> unconfirmed;  ///< Rising.
};

struct Relay {
    Beat beat;
    bool playing = false;
    Frame inputs_received = 0;
    std::string news;  ///< Encoded once for all guests.
};

/// The answer to OutOfSync. No pieces come before it if the host no longer has that state.
struct Evidence {};

using Message = std::variant<Hello, Farewell, Offer, Application, Inputs, OutOfSync, Piece, Admission, Confirmations,
                             Relay, Evidence>;

/// Throws Error for what breaks a limit.
std::string Encode(const Message& message);
/// Throws Error for anything that Encode could not have given. Every number in the result is finite.
Message DecodeMessage(std::string_view bytes);
// The same for what a Relay carries.
std::string Encode(const News& news);
News DecodeNews(std::string_view bytes);

/// The most bytes that a frame takes in a message.
inline std::size_t BytesOf(const Changes& changes) { return 6 + (7 * changes.size()); }

/// Throws Error for a player or an action that the project does not have.
void Vet(const Changes& changes, const ProjectSettings& settings);

}  // namespace tickwork::net::rollback
