#pragma once

// Saving and loading a world, comparing states, and hot reload. Call the functions that take a World between frames:
// from a callback, or after the run has ended, they throw Error. Snapshots in memory are on World itself.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork {

/// Registers save slots, options and chunk streaming. StandardTypes() has them already.
void AddState(Registry& types);

/// Writes the world's whole state to a file, and throws Error if that fails. Even after a kill or a full disk, the file
/// holds either the old save or the new one, whole. If a load has dropped data, the old file is first kept as
/// `NAME.bak`, and a warning says so.
void Save(const World& world, const std::filesystem::path& file);
/// Returns the bytes that Save would write, for a host that stores them itself.
[[nodiscard]] std::string SaveToBytes(const World& world);

/// Replaces all of the world's state with a save, and then runs OnMigrate and OnRestored. Whatever no longer fits the
/// project is dropped with a warning. A handle stays valid if the save has an entity of the same id and name. If the
/// file does not load, or another game saved it, this throws Error and leaves the world as it was.
void Load(World& world, const std::filesystem::path& file);
/// Does the same with the bytes of a save.
void LoadFromBytes(World& world, std::string_view bytes);

/// Returns the hash that `--hash` prints. It is the same for equal states, with any compiler, optimisation level and
/// thread count. It reads the whole state, so use Checksum to compare worlds in every frame.
[[nodiscard]] std::uint64_t StateHash(const World& world);

/// One value in which two states differ. `first` and `second` are that value in each state, as text for people.
struct Difference {
    std::string where;  ///< Such as `Hero (id 1) Jumper.height`.
    std::string first;
    std::string second;
};

/// Returns a save, or the state that a recording starts from, as YAML. Throws Error if the file cannot be read.
[[nodiscard]] std::string Inspect(const std::filesystem::path& file);
/// Lists every value in which two such files differ. Like Inspect, it needs no project, and throws for a bad file.
[[nodiscard]] std::vector<Difference> Diff(const std::filesystem::path& first, const std::filesystem::path& second);
/// Lists every value in which two worlds differ. They may be of different projects.
[[nodiscard]] std::vector<Difference> Diff(const World& first, const World& second);
/// Does the same for two snapshots. Each is restored into a world of its own, in which no callback runs.
[[nodiscard]] std::vector<Difference> Diff(const WorldSnapshot& first, const WorldSnapshot& second);

/// Loads the project's files again, and carries the running game over to them. A prefab's changes reach its instances,
/// except where a scene, a spawn or the game has set something else. C++ services and systems are built anew, so fetch
/// them again. If the files do not load, this throws Error and the old code runs on.
void Reload(World& world);

/// Notices when a project's settings, scripts, prefabs, scenes, data or models change on disk, so that a host knows
/// when to call Reload. It starts no thread, and looks only when it is asked.
class ProjectWatcher {
public:
    explicit ProjectWatcher(const Project& project,
                            std::chrono::milliseconds interval = std::chrono::milliseconds(200));

    /// Returns true once after each change. It looks at the disk at most once in each `interval`, so it is cheap enough
    /// to call in every frame.
    bool Changed();

private:
    Project project_;
    std::chrono::milliseconds interval_;
    std::chrono::steady_clock::time_point next_look_;
    std::uint64_t fingerprint_;
};

}  // namespace tickwork
