#include "nav/mesh_keeper.h"

#include "base/fail.h"
#include "base/files.h"
#include "base/hash.h"
#include "nav/tile_files.h"
#include "physics/for_modules.h"
#include "world/modules.h"

namespace tickwork::nav {
namespace {

Recipe RecipeOf(Self self, const NavMesh& fields) {
    const auto& walker = self.world().project().Settings<NavSettings>();
    Recipe recipe{fields.cell_size,
                  fields.cell_height,
                  walker.radius,
                  walker.height,
                  walker.step_height,
                  walker.max_slope,
                  vec3(-Navigation::kAnyDistance),
                  vec3(Navigation::kAnyDistance)};
    for (int axis = 0; axis < 3; ++axis) {
        if (fields.size[axis] == 0) continue;
        const float centre = self.entity().position()[axis];
        recipe.min[axis] = std::clamp(centre - (fields.size[axis] / 2), recipe.min[axis], recipe.max[axis]);
        recipe.max[axis] = std::clamp(centre + (fields.size[axis] / 2), recipe.min[axis], recipe.max[axis]);
    }
    return recipe;
}

}  // namespace

Mesh* MeshKeeper::Current() {
    detail::RequireOrdered(world_);
    for (const auto& [self, fields] : world_.View<const NavMesh>()) {
        if (!self.active()) continue;
        const Recipe recipe = RecipeOf(self, fields);
        const std::uint64_t revision = physics::StaticRevision(world_);
        if (!mesh_ || recipe != recipe_ || revision != static_revision_) {
            physics::Vet(self.component());
            // A level as it begins is worth a file. What the game then makes of it is not.
            Bake(recipe, self.entity() != owner_);
            owner_ = self.entity();
            recipe_ = recipe;
            static_revision_ = revision;
        }
        return &*mesh_;
    }
    return nullptr;
}

void MeshKeeper::Bake(const Recipe& recipe, bool use_disk) {
    mesh_.reset();
    const std::vector<TileSource> sources =
        CutIntoTiles(physics::StaticTriangles(world_), physics::StaticSolids(world_, recipe.height), recipe);
    const std::filesystem::path file = use_disk ? CacheFileOf(sources) : std::filesystem::path();
    if (!file.empty()) tiles_.merge(ReadTiles(file));

    const auto& progress = world_.options().progress;
    Tiles tiles;
    bool baked = false;
    for (const TileSource& source : sources) {
        if (auto known = tiles_.extract(source.digest)) {
            tiles.insert(std::move(known));
            continue;
        }
        if (progress)
            progress("baking the navigation mesh",
                     static_cast<double>(tiles.size()) / static_cast<double>(sources.size()));
        tiles.emplace(source.digest, BakeTile(source, recipe));
        baked = true;
    }
    tiles_ = std::move(tiles);
    mesh_.emplace(tiles_, recipe);
    if (baked && !file.empty()) WriteTiles(file, tiles_);
}

std::filesystem::path MeshKeeper::CacheFileOf(std::span<const TileSource> sources) const {
    std::filesystem::path folder = world_.options().cache_folder;
    if (folder.empty()) {
        folder = UserFolder("XDG_CACHE_HOME", ".cache");
        if (folder.empty()) return {};
        folder /= "tickwork";
    }
    std::uint64_t digest = 0;
    for (const TileSource& source : sources) digest = Hash(std::to_string(source.digest), digest);
    return folder / fmt::format("{:016x}.navmesh", digest);
}

}  // namespace tickwork::nav
