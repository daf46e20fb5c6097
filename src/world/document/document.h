#pragma once

// The state of a world as one Value, with everything by name: what saves, hashes, replays, hot reload and suspended
// chunks share. docs/formats.md describes it.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/world/world.h"
#include "world/document/adjustments.h"

namespace tickwork::detail {

struct ChangeLog;

// An EntityLink in a document is an id, or one of these, or below them a number for each different dead entity.
inline constexpr std::int64_t kNoEntity = 0;
inline constexpr std::int64_t kWorldItself = -1;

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

Value CaptureWorld(const World& world, Annotations annotations);
/// The bytes that Encode gives for it, sooner.
std::string EncodeWorld(const World& world, Annotations annotations);

/// For recordings, which keep each frame's input apart from its state.
std::string EncodeWithoutWaitingInput(World& world);

/// What changed between two moments. docs/formats.md describes its parts.
struct Delta {
    Value document;  ///< With only the entities that changed.
    Value::Bytes moves;
    Value::Bytes adjustments;
};

/// Follows a world's checksum, to say what each frame changed.
class ChangeTracker {
public:
    explicit ChangeTracker(World& world);
    ChangeTracker(const ChangeTracker&) = delete;
    ChangeTracker& operator=(const ChangeTracker&) = delete;
    ~ChangeTracker();

    /// Since the last one, and as of the last Checksum.
    [[nodiscard]] Delta Capture();
    /// The next delta is to count from now.
    void Clear();

private:
    void ClearLog();

    Runtime& runtime_;
    std::unique_ptr<ChangeLog> log_;
    AdjustmentFinder adjustments_;
};

/// The input that the next frame will take in, as `[action, value]` or `[action, value, player]` and then a server's
/// arrivals as bytes, and back. An unknown action or player is left out.
Value::List CaptureWaitingInput(const World& world);
void ApplyWaitingInput(World& world, const Value::List& changes);

/// What follows once the state is in place.
enum class Waking : std::uint8_t {
    Game,       ///< OnMigrate and OnRestored, as for a player's load.
    Resources,  ///< OnRestored for C++ only, whose fields are then put back: the state is exactly the document's.
};

struct ApplyOptions {
    Waking waking = Waking::Game;
    std::optional<Project> project;  ///< To take up first.
    bool keeps_present = false;      ///< Whether the input and a request to quit stay as they are now.
    std::function<void()> thawed;    ///< When all is in place and constructors may run again, before any callback.
};

/// Replaces all state. If the document does not fit it throws Error, and the world is as it was.
void ApplyWorld(World& world, Value document, const ApplyOptions& options = {});

/// Saves the world into memory and loads it under `project`, then passes on what has changed in the prefabs.
void ReloadAs(World& world, const Project& project);

/// Whether a load has dropped data, and no save has replaced the file since.
[[nodiscard]] bool MayHoldDroppedData(const World& world, const std::filesystem::path& file);
void NoteReplaced(const World& world, const std::filesystem::path& file);

/// A chunk's root entities and their descendants. One that was given a parent outside the chunk is not among them.
struct ChunkPart {
    Value document;                 ///< With their timers and subscriptions, and without annotations.
    std::vector<std::int64_t> ids;  ///< Sorted.
    Value::List overrides;          ///< By an entity's place in the document, the list of its overrides.
};

/// Takes them out of the world after their OnDeactivate. They go only once `keep` has returned, which is not called if
/// there are none.
void TakeChunkPart(World& world, const std::string& chunk, const std::function<void(ChunkPart)>& keep);
/// Puts them back, last in entity order, with OnRestored and then OnActivate. Returns how many there were.
std::size_t ResumeChunkPart(World& world, Value document);
/// Keeps automatic ids away from those from `first` to `last`, or lets go of them again.
void ReserveIds(World& world, std::int64_t first, std::int64_t last, bool reserved);

}  // namespace tickwork::detail
