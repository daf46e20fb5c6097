#pragma once

// Saves, hashes and hot reload. All of it happens between frames. Snapshots in memory are on World itself.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork {

/// Adds save slots and chunk streaming. StandardTypes() has them.
void AddState(Registry& types);

/// After a kill or a full disk, the file holds the old save or the new, whole. If a load has dropped data, the
/// file is first kept as `NAME.bak`, and a warning says so.
void Save(const World& world, const std::filesystem::path& file);
[[nodiscard]] std::string SaveToBytes(const World& world);

/// Replaces all state, then runs OnMigrate and OnRestored. Whatever no longer fits the project is reported as a
/// warning. A handle stays right if the save has an entity of the same id and name.
/// A file that does not load, or that another game saved, throws Error and leaves the world as it was.
void Load(World& world, const std::filesystem::path& file);
void LoadFromBytes(World& world, std::string_view bytes);

/// The same for equal states, with any compiler, optimisation level and thread count.
[[nodiscard]] std::uint64_t StateHash(const World& world);

/// A value in which two states differ.
struct Difference {
    std::string where;  ///< Such as `Hero (id 1) Jumper.height`.
    std::string first;
    std::string second;
};

/// A save, or the start of a recording, as YAML.
[[nodiscard]] std::string Inspect(const std::filesystem::path& file);
[[nodiscard]] std::vector<Difference> Diff(const std::filesystem::path& first, const std::filesystem::path& second);
/// Every value in which two worlds differ. They may be of different projects.
[[nodiscard]] std::vector<Difference> Diff(const World& first, const World& second);
/// The same for two snapshots. Each is restored into a world of its own, in which no callback runs.
[[nodiscard]] std::vector<Difference> Diff(const WorldSnapshot& first, const WorldSnapshot& second);

/// Takes up the project's files as they now are, keeping the state of the run. A prefab's changes reach its instances,
/// except where a scene, a spawn or the game has set something else. If the files do not load, it throws Error and
/// the old code runs on.
void Reload(World& world);

/// Notices when a project's files change on disk.
class ProjectWatcher {
public:
    explicit ProjectWatcher(const Project& project,
                            std::chrono::milliseconds interval = std::chrono::milliseconds(200));

    /// True once for each change. Cheap enough for every frame: it looks at the disk once per interval.
    bool Changed();

private:
    std::filesystem::path folder_;
    std::chrono::milliseconds interval_;
    std::chrono::steady_clock::time_point next_look_;
    std::uint64_t fingerprint_;
};

}  // namespace tickwork
