#pragma once

// The state of a world as one Value, with everything by name: what saves, hashes, replays, hot reload and suspended
// chunks share. docs/formats.md describes it.

#include <functional>
#include <span>

#include "world/runtime.h"

namespace tickwork::detail {
struct ChangeLog;
}

namespace tickwork::state {

using detail::Address;
using detail::EntityRecord;
using detail::Header;
using detail::Row;
using detail::Runtime;

// An EntityLink in a document is an id, or one of these, or below them a number for each different dead entity.
inline constexpr std::int64_t kNoEntity = 0;
inline constexpr std::int64_t kWorldItself = -1;

/// A flag that a document names only when it differs from the usual.
template <class Bits>
struct NamedFlag {
    const char* name;
    Bits bit;
    bool usual;
};

inline constexpr std::array<NamedFlag<std::uint16_t>, 4> kEntityFlags{{{"active", EntityRecord::kOn, true},
                                                                       {"announced", EntityRecord::kAnnounced, true},
                                                                       {"persistent", EntityRecord::kPersistent, false},
                                                                       {"dormant", EntityRecord::kDormant, false}}};

inline constexpr std::array<NamedFlag<std::uint64_t>, 6> kComponentFlags{{{"enabled", Header::kEnabled, true},
                                                                          {"created", Header::kCreated, true},
                                                                          {"ready", Header::kReady, true},
                                                                          {"activated", Header::kOpen, true},
                                                                          {"started", Header::kStarted, true},
                                                                          {"waiting", Header::kWaiting, false}}};

/// The name under which a system's state is kept.
inline const std::string& SavedName(const detail::SystemType& type) {
    return type.global.empty() ? type.name : type.global;
}

/// An entry that is left out when it is empty or 0.
template <class T>
const T& Optional(const Value& map, std::string_view key) {
    static const T absent{};
    const Value* entry = map.Find(key);
    return entry == nullptr ? absent : entry->As<T>();
}

/// What a document holds that has no bearing on the run: the game's name, and for hot reload each entity's overrides.
/// Hashes and recordings leave them out.
enum class Annotations : std::uint8_t { Omitted, Kept };

Value CaptureWorld(Runtime& runtime, Annotations annotations);
/// The bytes that Encode gives for it, sooner.
std::string EncodeWorld(Runtime& runtime, Annotations annotations);
/// Whole subtrees, given in entity order, with their timers and subscriptions and without annotations.
Value CapturePart(Runtime& runtime, const std::vector<Row>& rows);

/// For recordings, which keep each frame's input apart from its state.
std::string EncodeWithoutWaitingInput(Runtime& runtime);

/// Follows a world's checksum, to say what each frame changed.
class ChangeTracker {
public:
    explicit ChangeTracker(Runtime& runtime);
    ChangeTracker(const ChangeTracker&) = delete;
    ChangeTracker& operator=(const ChangeTracker&) = delete;
    ~ChangeTracker();

    /// A *delta*: a document with only the entities that changed since the last Clear, as of the last Checksum. It
    /// lists those that are gone as `removed`, and has a system that keeps a checksum only as that, in `checksums`.
    [[nodiscard]] Value Capture() const;
    void Clear();

private:
    Runtime& runtime_;
    std::unique_ptr<detail::ChangeLog> log_;
};

/// The input that the next frame will take in, as `[action, value]` pairs and then a server's arrivals as bytes,
/// and back. An unknown action is left out.
Value::List CaptureWaitingInput(const Runtime& runtime);
void ApplyWaitingInput(Runtime& runtime, const Value::List& changes);

/// What follows once the state is in place.
enum class Waking : std::uint8_t {
    Game,       ///< OnMigrate and OnRestored, as for a player's load.
    Resources,  ///< OnRestored for C++ only, whose fields are then put back: the state is exactly the document's.
};

struct ApplyOptions {
    Waking waking = Waking::Game;
    std::optional<Project> project;  ///< To take up first.
    std::function<void()> filled;    ///< When all is in place, before any callback.
    std::function<void()> thawed;    ///< Next, once constructors may run again.
};

/// Replaces all state. If the document does not fit it throws Error, and the world is as it was.
void ApplyWorld(Runtime& runtime, Value document, const ApplyOptions& options = {});
/// Adds what CapturePart gave. Returns the new rows, which have had OnRestored and are still inactive.
std::vector<Row> ApplyPart(Runtime& runtime, Value document);

}  // namespace tickwork::state
