// An input is tried as a file, and as the encoded state inside one, where no checksum stands in the fuzzer's way.

#include <cstdlib>

#include "state/save_file.h"
#include "target.h"
#include "tickwork/state/state.h"

void tickwork::fuzz::Try(std::string_view input) {
    static World world(Yard(), Silent(Start::Scene));
    static const WorldSnapshot start = world.Snapshot();
    static const std::uint64_t start_hash = StateHash(world);

    const std::string packed = state::PackSave(input);
    for (const std::string_view file : {input, std::string_view(packed)}) {
        if (Refuses([&] { LoadFromBytes(world, file); })) {
            if (StateHash(world) != start_hash) std::abort();  // A refusal must leave the world as it was.
            continue;
        }
        RunSomeFrames(world);
        static_cast<void>(SaveToBytes(world));
        world.Restore(start);
    }
}
