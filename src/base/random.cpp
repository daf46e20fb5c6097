#include "tickwork/base/random.h"

#include "base/fail.h"

namespace tickwork {

std::uint64_t RandomGenerator::Bits() {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

double RandomGenerator::Fraction() { return static_cast<double>(Bits() >> 11U) * 0x1p-53; }

int RandomGenerator::Between(int low, int high) {
    if (low > high) Fail("no number lies between {} and {}", low, high);
    const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    const std::uint64_t uneven = -span % span;
    std::uint64_t bits = Bits();
    while (bits < uneven) bits = Bits();
    return static_cast<int>(low + static_cast<std::int64_t>(bits % span));
}

}  // namespace tickwork
