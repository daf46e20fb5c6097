#include "view/sound_files.h"

#include <cmath>
#include <memory>
#include <numeric>

#include <sndfile.h>

#include "base/fail.h"
#include "base/files.h"
#include "model/files.h"

namespace tickwork::view {

std::map<std::string, std::string> ListSounds(const std::filesystem::path& project) {
    std::map<std::string, std::string> files;
    for (const std::string& file : ListFiles(project, "sounds", {".wav", ".ogg", ".flac"})) {
        const std::string name = file.substr(file.find('/') + 1);
        files.emplace(name, file);
        files.emplace(name.substr(0, name.rfind('.')), file);
    }
    return files;
}

Samples ReadSound(const std::filesystem::path& project, const std::string& file) {
    constexpr std::size_t kMostSamples = std::size_t{1} << 26U;  // 23 minutes at 48 kHz
    constexpr sf_count_t kBlock = 4096;
    if (!model::IsInside(project, project / file)) Fail("it is a link that leads out of the project");
    SF_INFO format{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(sf_open((project / file).c_str(), SFM_READ, &format),
                                                            sf_close);
    if (!sound) throw Error(sf_strerror(nullptr));

    Samples samples{.rate = format.samplerate};
    std::vector<float> block(static_cast<std::size_t>(kBlock * format.channels));
    while (sf_count_t frames = sf_readf_float(sound.get(), block.data(), kBlock)) {
        for (auto frame = block.begin(); frames > 0; --frames, frame += format.channels) {
            const float sum = std::accumulate(frame, frame + format.channels, 0.F);
            samples.values.push_back(std::isfinite(sum) ? sum / static_cast<float>(format.channels) : 0);
        }
        if (samples.values.size() > kMostSamples) Fail("it has more than {} samples", kMostSamples);
    }
    return samples;
}

}  // namespace tickwork::view
