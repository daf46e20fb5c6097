#pragma once

#include <cstdint>

namespace tickwork {

/// A source of random numbers, by the SplitMix64 algorithm. Unlike the standard library's distributions, it gives the
/// same results with every compiler and library.
struct RandomGenerator {
    std::uint64_t state = 0;  ///< Set this to seed it. A copy of the generator goes on with the same numbers.

    /// Returns the next 64 random bits.
    std::uint64_t Bits();
    /// Returns a number from 0 up to, but not including, 1.
    double Fraction();
    /// Returns a number from `low` to `high`, both included and all equally likely. Throws Error if `low > high`.
    int Between(int low, int high);
};

}  // namespace tickwork
