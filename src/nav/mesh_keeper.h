#pragma once

#include <filesystem>
#include <optional>

#include "nav/mesh.h"
#include "tickwork/nav/nav.h"
#include "tickwork/world/world.h"

namespace tickwork::nav {

/// Keeps the Mesh of a world's static bodies for as long as it is true, and its tiles for the next one.
class MeshKeeper {
public:
    explicit MeshKeeper(World& world) : world_(world) {}
    static MeshKeeper& Of(const World& world) { return *world.System<Navigation>().mesh_; }

    /// Null without an active NavMesh. Valid until the world changes. Throws Error if it cannot be baked.
    Mesh* Current();

private:
    void Bake(const Recipe& recipe, bool use_disk);
    /// Empty if there is nowhere to keep one.
    [[nodiscard]] std::filesystem::path CacheFileOf(std::span<const TileSource> sources) const;

    World& world_;
    std::optional<Mesh> mesh_;
    Tiles tiles_;
    // What they were made from.
    Entity owner_;
    Recipe recipe_;
    std::uint64_t static_revision_ = 0;
};

}  // namespace tickwork::nav
