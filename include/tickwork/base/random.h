#pragma once

#include <cstdint>

namespace tickwork {

/// SplitMix64. Unlike the standard distributions, its results are the same with every compiler and library.
struct RandomGenerator {
    std::uint64_t state = 0;

    std::uint64_t Bits();
    /// From 0 up to, but not including, 1.
    double Fraction();
    /// From `low` to `high`, both included, without bias.
    int Between(int low, int high);
};

}  // namespace tickwork
