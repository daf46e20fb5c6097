#include "base/spatial_hash.h"

#include <limits>
#include <map>
#include <random>

#include <gtest/gtest.h>

namespace tickwork {
namespace {

/// Adds, removes and searches at random, beside a plain list of where each item is.
template <std::size_t kAxes>
void CompareWithBruteForce(std::uint32_t seed) {
    using Grid = SpatialHash<int, kAxes>;
    struct Placed {
        typename Grid::Point point{};
        std::size_t index = 0;
    };

    std::mt19937 random(seed);
    const auto any_point = [&] {
        typename Grid::Point point{};
        for (double& coordinate : point) coordinate = (static_cast<double>(random() % 81) - 40) / 4;
        return point;
    };
    Grid grid(1.5 + (seed % 4));
    std::map<int, Placed> placed;
    for (int step = 0; step < 1500; ++step) {
        const int item = static_cast<int>(random() % 200);
        if (const auto old = placed.extract(item)) {
            const int* shifted = grid.Remove(grid.CellOf(old.mapped().point), old.mapped().index);
            if (shifted != nullptr) placed.at(*shifted).index = old.mapped().index;
        } else {
            const auto point = any_point();
            placed[item] = {point, grid.Add(grid.CellOf(point), item)};
        }

        auto low = any_point();
        auto high = any_point();
        for (std::size_t axis = 0; axis < kAxes; ++axis) {
            if (low[axis] > high[axis]) std::swap(low[axis], high[axis]);
        }
        const auto is_inside = [&](int each) {
            const auto& point = placed.at(each).point;
            for (std::size_t axis = 0; axis < kAxes; ++axis) {
                if (point[axis] < low[axis] || point[axis] > high[axis]) return false;
            }
            return true;
        };
        std::vector<int> expected;
        for (const auto& entry : placed) {
            if (is_inside(entry.first)) expected.push_back(entry.first);
        }

        std::vector<int> found;
        const auto collect = [&](int each) {
            if (is_inside(each)) found.push_back(each);
        };
        grid.ForEachCandidate(grid.CellOf(low), grid.CellOf(high), collect);
        std::ranges::sort(found);
        ASSERT_EQ(found, expected) << "seed " << seed << ", step " << step;

        found.clear();
        grid.ForEachInOrder(grid.CellOf(low), grid.CellOf(high), collect);
        std::ranges::sort(expected, {}, [&](int each) {
            return std::pair(grid.CellOf(placed.at(each).point), placed.at(each).index);
        });
        ASSERT_EQ(found, expected) << "seed " << seed << ", step " << step;
    }
}

TEST(SpatialHash, FindsWhatBruteForceFinds) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        CompareWithBruteForce<2>(seed);
        CompareWithBruteForce<3>(seed);
    }
}

TEST(SpatialHash, TakesPointsAndRangesThatAreNotFinite) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    SpatialHash<int, 2> grid(2);
    const auto cell = grid.CellOf({std::numeric_limits<double>::quiet_NaN(), kInfinity});
    EXPECT_EQ(cell, grid.CellOf({0, 1e300}));
    grid.Add(cell, 7);

    int sum = 0;
    grid.ForEachCandidate(grid.CellOf({-kInfinity, -kInfinity}), grid.CellOf({kInfinity, kInfinity}),
                          [&](int item) { sum += item; });
    EXPECT_EQ(sum, 7);
    EXPECT_EQ(grid.Remove(cell, 0), nullptr);
    EXPECT_TRUE(grid.empty());
}

}  // namespace
}  // namespace tickwork
