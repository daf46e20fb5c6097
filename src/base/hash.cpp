#include "base/hash.h"

#include <xxhash.h>

namespace tickwork {

std::uint64_t Hash(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace tickwork
