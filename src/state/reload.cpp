// Hot reload, and watching a project's files for a reason to do it.

#include <algorithm>

#include <fmt/core.h>

#include "base/files.h"
#include "base/hash.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork {
namespace {

std::uint64_t Fingerprint(const std::filesystem::path& folder) {
    std::vector<std::string> files{"tickwork.yaml", "tickwork.yml"};
    for (const char* part : {"scripts", "prefabs", "scenes", "data", "sounds", "models"}) {
        std::ranges::move(ListFiles(folder, part, {".as", ".yaml", ".yml", ".gltf", ".glb", ".obj", ".fbx"}),
                          std::back_inserter(files));
    }
    std::uint64_t hash = 0;
    for (const std::string& file : files) {
        std::error_code absent;
        const auto changed = std::filesystem::last_write_time(folder / file, absent).time_since_epoch().count();
        hash = Hash(fmt::format("{} {} {}", file, changed, std::filesystem::file_size(folder / file, absent)), hash);
    }
    return hash;
}

}  // namespace

void Reload(World& world) {
    const StandardFloatMode float_mode;
    detail::RequireBetweenFrames(world, "Reload");
    detail::ReloadAs(world, world.project().data().load_again());
}

ProjectWatcher::ProjectWatcher(const Project& project, std::chrono::milliseconds interval)
    : folder_(project.folder()), interval_(interval), fingerprint_(Fingerprint(folder_)) {}

bool ProjectWatcher::Changed() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + interval_;
    try {
        const std::uint64_t fingerprint = Fingerprint(folder_);
        return std::exchange(fingerprint_, fingerprint) != fingerprint;
    } catch (const Error&) {
        return false;  // A folder went while it was being listed; the next look will see what came of it.
    }
}

}  // namespace tickwork
