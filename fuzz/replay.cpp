// An input is a recording whose checksums are put right first, so that they do not stand in the fuzzer's way.

#include "tickwork/state/replay.h"

#include <cstring>
#include <fstream>

#include "base/temp_folder.h"
#include "state/container.h"
#include "target.h"

namespace tickwork::fuzz {
namespace {

std::string WithSoundRecords(std::string_view input) {
    const std::size_t prefix = state::Record("").size();
    std::string file(input.substr(0, state::FileHeader(state::FileKind::Recording).size()));
    for (input.remove_prefix(file.size()); input.size() >= prefix;) {
        std::uint32_t size = 0;
        std::memcpy(&size, input.data(), sizeof(size));
        const std::string_view payload = input.substr(prefix, size);
        file += state::Record(payload);
        input.remove_prefix(prefix + payload.size());
    }
    return file.append(input);
}

}  // namespace

void Try(std::string_view input) {
    static const TempFolder folder;
    const std::filesystem::path file = folder.path() / "input.replay";
    std::ofstream(file, std::ios::binary) << WithSoundRecords(input);
    Refuses([&] {
        Replay replay(file);
        replay.Begin(Yard(), Silent(Start::Nothing));
        for (int frames = 0; frames < 10 && replay.Step();) ++frames;
    });
    Refuses([&] { return Inspect(file); });
}

}  // namespace tickwork::fuzz
