#pragma once

#include <cstdint>
#include <vector>

namespace tickwork::script::ir {

/// Between two places, which a back end numbers as it likes.
struct Move {
    std::uint32_t to = 0;
    std::uint32_t from = 0;
};

/// Orders moves that are meant to happen at once, so that none overwrites what a later one reads. No two may have the
/// same destination. A cycle is broken through `spare`, which none of them may name.
[[nodiscard]] std::vector<Move> SequenceMoves(std::vector<Move> moves, std::uint32_t spare);

}  // namespace tickwork::script::ir
