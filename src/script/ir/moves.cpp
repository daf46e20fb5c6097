#include "script/ir/moves.h"

#include <map>

namespace tickwork::script::ir {

std::vector<Move> SequenceMoves(std::vector<Move> moves, std::uint32_t spare) {
    std::erase_if(moves, [](Move move) { return move.to == move.from; });
    if (moves.size() <= 1) return moves;
    std::map<std::uint32_t, std::uint32_t> waiting;  // Sources, by destination.
    std::map<std::uint32_t, std::uint32_t> readers;  // How many waiting moves read each place.
    for (const Move move : moves) {
        waiting[move.to] = move.from;
        ++readers[move.from];
    }

    std::vector<Move> sequence;
    // A move that is done may free its source for the move that writes there, and so on.
    const auto fill = [&](std::uint32_t place) {
        for (auto next = waiting.find(place); next != waiting.end() && readers[place] == 0;
             next = waiting.find(place)) {
            sequence.push_back({place, next->second});
            place = next->second;
            --readers[place];
            waiting.erase(next);
        }
    };
    for (const Move move : moves) fill(move.to);
    while (!waiting.empty()) {
        const auto [to, from] = *waiting.begin();
        sequence.push_back({spare, from});
        waiting.erase(to);
        --readers[from];
        fill(from);
        sequence.push_back({to, spare});
    }
    return sequence;
}

}  // namespace tickwork::script::ir
