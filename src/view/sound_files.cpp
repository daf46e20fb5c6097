#include "view/sound_files.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"

namespace tickwork::view {
namespace {

std::stringbuf& BufferAt(void* buffer) { return *static_cast<std::stringbuf*>(buffer); }

SNDFILE* OpenSound(std::stringbuf& bytes, SF_INFO& format) {
    SF_VIRTUAL_IO reader{
        .get_filelen = [](void* buffer) -> sf_count_t { return std::ssize(BufferAt(buffer).view()); },
        .seek = [](sf_count_t offset, int whence, void* buffer) -> sf_count_t {
            const auto from = whence == SEEK_SET ? std::ios::beg : whence == SEEK_CUR ? std::ios::cur : std::ios::end;
            return BufferAt(buffer).pubseekoff(offset, from, std::ios::in);
        },
        .read = [](void* to, sf_count_t count, void* buffer) -> sf_count_t {
            return BufferAt(buffer).sgetn(static_cast<char*>(to), count);
        },
        .tell = [](void* buffer) -> sf_count_t { return BufferAt(buffer).pubseekoff(0, std::ios::cur, std::ios::in); }};
    return sf_open_virtual(&reader, SFM_READ, &format, &bytes);
}

}  // namespace

SoundFile::SoundFile(std::string bytes, Channels channels)
    : bytes_(std::make_unique<std::stringbuf>(std::move(bytes), std::ios::in)),
      file_(OpenSound(*bytes_, format_), sf_close),
      channels_(channels) {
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
