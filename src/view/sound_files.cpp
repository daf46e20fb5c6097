#include "view/sound_files.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"

namespace tickwork::view {

SoundFile::SoundFile(const std::filesystem::path& path, Channels channels)
    : file_(sf_open(path.c_str(), SFM_READ, &format_), sf_close), channels_(channels) {
    if (!file_) throw Error(sf_strerror(nullptr));
}

std::int64_t SoundFile::Read(std::int64_t frames, std::vector<float>& samples) {
    const int width = format_.channels;
    std::vector<float> block(static_cast<std::size_t>(frames * width));
    frames = std::max<std::int64_t>(sf_readf_float(file_.get(), block.data(), frames), 0);
    block.resize(static_cast<std::size_t>(frames * width));
    std::ranges::replace_if(block, [](float sample) { return !std::isfinite(sample); }, 0.F);
    if (width == static_cast<int>(channels_)) {
        samples.insert(samples.end(), block.begin(), block.end());
        return frames;
    }
    for (auto frame = block.begin(); frame != block.end(); frame += width) {
        const float mean = std::accumulate(frame, frame + width, 0.F) / static_cast<float>(width);
        samples.insert(samples.end(), static_cast<std::size_t>(channels_), mean);
    }
    return frames;
}

std::vector<float> SoundFile::ReadAll() {
    constexpr std::size_t kMostSamples = std::size_t{1} << 26U;  // 23 minutes of one channel at 48 kHz
    constexpr std::int64_t kBlock = 4096;
    std::vector<float> samples;
    while (Read(kBlock, samples) > 0) {
        if (samples.size() > kMostSamples) Fail("it has more than {} samples, which only music may", kMostSamples);
    }
    return samples;
}

bool SoundFile::Seek(std::int64_t frame) { return sf_seek(file_.get(), frame, SEEK_SET) == frame; }

}  // namespace tickwork::view
