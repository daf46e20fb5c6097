// Hot reload, and watching a project's files for a reason to do it.

#include <algorithm>

#include <fmt/core.h>

#include "base/hash.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork {
namespace {

std::uint64_t Fingerprint(const Project& project) {
    std::vector<std::string> paths(kSettingsFiles.begin(), kSettingsFiles.end());
    for (const char* part : {"scripts", "prefabs", "scenes", "data", "sounds", "models"}) {
        std::ranges::move(
            project.data().files.List(part, {".as", ".yaml", ".yml", ".gltf", ".glb", ".bin", ".obj", ".mtl", ".fbx"}),
            std::back_inserter(paths));
    }
    std::uint64_t hash = 0;
    for (const std::string& path : paths) {
        if (const auto status = project.files().StatusOf(path))
            hash = Hash(fmt::format("{} {} {}", path, status->version, status->size), hash);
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
    : project_(project), interval_(interval), fingerprint_(Fingerprint(project_)) {}

bool ProjectWatcher::Changed() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + interval_;
    try {
        const std::uint64_t fingerprint = Fingerprint(project_);
        return std::exchange(fingerprint_, fingerprint) != fingerprint;
    } catch (const Error&) {
        return false;  // A folder went while it was being listed; the next look will see what came of it.
    }
}

}  // namespace tickwork
