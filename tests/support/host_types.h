#pragma once

// A component with a field of each type that a host is likely to have.

#include <stdexcept>

#include "tickwork/world/registry.h"

namespace tickwork::test {

/// Opaque, as an engine's own handles are.
class AssetHandle {
public:
    static constexpr std::array<std::string_view, 3> kNames{"", "oak", "elm"};

    static AssetHandle Named(const std::string& name) {
        AssetHandle handle;
        handle.index_ = static_cast<std::size_t>(std::ranges::find(kNames, name) - kNames.begin());
        if (handle.index_ == kNames.size()) throw std::invalid_argument("there is no such asset");
        return handle;
    }
    [[nodiscard]] std::string name() const { return std::string(kNames.at(index_)); }
    auto operator<=>(const AssetHandle&) const = default;

private:
    std::size_t index_ = 0;
};

enum class Season : std::uint8_t { Summer, Winter };

struct Crop {
    int yield = 1;
    std::string label = "corn";
};

/// The same kinds, inside a struct that a script can keep.
struct Plot {
    glm::ivec2 cell{0};
    std::optional<float> depth;
    std::map<std::string, int> stock;
    AssetHandle tree;
    std::array<int, 2> rows{};
    Duration rest{};
};

struct Farm {
    std::array<float, 3> weights{1, 2, 3};
    int grid[2][2]{};  // NOLINT(modernize-avoid-c-arrays)
    std::array<Crop, 2> crops;
    std::optional<int> limit;
    std::optional<Crop> spare;
    std::optional<Entity> owner;
    std::map<std::string, float> prices{{"hay", 1}};
    std::map<int, Crop> by_number;
    std::map<Season, Ref<Farm>> partners;
    glm::vec2 size{0};
    glm::vec4 tint{1};
    glm::ivec3 cell{0};
    glm::uvec2 pixels{0};
    glm::mat4 matrix{1};
    Transform gate;
    Duration wait{};
    RandomGenerator dice;
    AssetHandle tree;
    std::vector<AssetHandle> hedge;
    Plot plot;
};

/// Every field is replicated.
inline Registry WithFarm(Registry types) {
    types.Adapt<AssetHandle, std::string>("Asset", &AssetHandle::name, AssetHandle::Named);
    types.Enum<Season>("Season", {{"Summer", Season::Summer}, {"Winter", Season::Winter}});
    // clang-format off
    types.Struct<Crop>("Crop").Field("yield", &Crop::yield).Field("label", &Crop::label);
    types.Struct<Plot>("Plot").Field("cell", &Plot::cell).Field("depth", &Plot::depth).Field("stock", &Plot::stock)
        .Field("tree", &Plot::tree).Field("rows", &Plot::rows).Field("rest", &Plot::rest);
    types.Component<Farm>("Farm")
        .Field("weights", &Farm::weights).Replicated().Field("grid", &Farm::grid).Replicated()
        .Field("crops", &Farm::crops).Replicated().Field("limit", &Farm::limit).Range(0, 100).Replicated()
        .Field("spare", &Farm::spare).Replicated().Field("owner", &Farm::owner).Replicated()
        .Field("prices", &Farm::prices).Replicated().Field("by_number", &Farm::by_number).Replicated()
        .Field("partners", &Farm::partners).Replicated().Field("size", &Farm::size).Range(0, 50).Replicated()
        .Field("tint", &Farm::tint).Replicated().Field("cell", &Farm::cell).Replicated()
        .Field("pixels", &Farm::pixels).Replicated().Field("matrix", &Farm::matrix).Replicated()
        .Field("gate", &Farm::gate).Replicated().Field("wait", &Farm::wait).Replicated()
        .Field("dice", &Farm::dice).Replicated().Field("tree", &Farm::tree).Replicated()
        .Field("hedge", &Farm::hedge).Replicated().Field("plot", &Farm::plot).Replicated();
    // clang-format on
    return types;
}

/// A value other than the default for each field, as a flow map.
inline constexpr std::string_view kFullFarm =
    "{weights: [4, 5, 6.5], grid: [[1, 2], [3, 4]], crops: [{yield: 2}, {label: rye}], limit: 7, spare: {yield: 9}, "
    "owner: ., prices: {oats: 2.5, beans: 3}, by_number: {10: {yield: 3}, -2: {}}, partners: {Winter: .}, "
    "size: [1, 2], tint: [0, 0.5, 1, 1], cell: [1, -2, 3], pixels: [640, 480], "
    "matrix: [[2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 2, 0], [5, 6, 7, 1]], gate: {position: [1, 2, 3]}, wait: 1.5, "
    "dice: {state: 42}, tree: oak, hedge: [elm, oak], "
    "plot: {cell: [8, 9], depth: 0.25, stock: {seed: 4}, tree: elm, rows: [1, 2], rest: 0.5}}";

}  // namespace tickwork::test
