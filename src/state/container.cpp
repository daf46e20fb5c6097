#include "state/container.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <memory>

#include <zstd.h>

#include "base/fail.h"
#include "base/hash.h"

namespace tickwork::state {
namespace {

constexpr std::string_view kSaveMagic = "TICKWORKSAVE";
constexpr std::string_view kRecordingMagic = "TICKWORKRPLY";
constexpr std::size_t kHeaderSize = kSaveMagic.size() + sizeof(kFormatVersion);
constexpr std::size_t kLargestState = std::size_t{1} << 30U;  // bytes, uncompressed

struct RecordHeader {
    std::uint32_t size;
    std::uint32_t inverted_size;  ///< Tells a damaged size from a file that ends early.
    std::uint64_t hash;
};

template <class T>
std::string BytesOf(const T& plain) {
    return {reinterpret_cast<const char*>(&plain), sizeof(plain)};
}

template <class T>
T FromBytes(std::string_view bytes) {
    T plain{};
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it copies a known size
    std::memcpy(&plain, bytes.data(), sizeof(T));
    return plain;
}

std::size_t Checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) Fail("zstd: {}", ZSTD_getErrorName(result));
    return result;
}

Container ReadHeader(std::string_view bytes) {
    if (bytes.empty()) Fail("it is empty");
    const std::string_view magic = bytes.substr(0, kSaveMagic.size());
    if (!kSaveMagic.starts_with(magic) && !kRecordingMagic.starts_with(magic))
        Fail("it is not a Tickwork save or recording");
    if (bytes.size() < kHeaderSize) Fail("it is truncated");
    const auto version = FromBytes<std::uint32_t>(bytes.substr(magic.size()));
    if (version == 0) Fail("it is damaged: there is no format version 0");
    if (version > kFormatVersion) {
        Fail("a newer Tickwork wrote it: its format version is {}, and this one reads up to {}", version,
             kFormatVersion);
    }
    return {.kind = magic == kSaveMagic ? FileKind::Save : FileKind::Recording, .version = version};
}

using Compressor = std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)>;

Compressor NewCompressor() { return {ZSTD_createCCtx(), ZSTD_freeCCtx}; }

std::string CompressWith(ZSTD_CCtx* context, int level, std::string_view bytes, std::string_view previous) {
    if (bytes.size() > kLargestState)
        Fail("the state takes {} bytes, and the limit is {}", bytes.size(), kLargestState);
    Checked(ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level));
    if (!previous.empty()) {
        // The window must reach back over all of the previous state.
        constexpr int kLongWindow = 20;
        const int window = std::clamp(static_cast<int>(std::bit_width(bytes.size() + previous.size())), 10, 31);
        Checked(ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, window));
        if (window > kLongWindow) Checked(ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1));
        Checked(ZSTD_CCtx_refPrefix(context, previous.data(), previous.size()));
    }
    std::string compressed(ZSTD_compressBound(bytes.size()), '\0');
    compressed.resize(
        Checked(ZSTD_compress2(context, compressed.data(), compressed.size(), bytes.data(), bytes.size())));
    return compressed;
}

}  // namespace

std::string FileHeader(FileKind kind) {
    return std::string(kind == FileKind::Save ? kSaveMagic : kRecordingMagic) + BytesOf(kFormatVersion);
}

std::string Record(std::string_view payload) {
    const auto size = static_cast<std::uint32_t>(payload.size());
    return BytesOf(RecordHeader{size, ~size, Hash(payload)}).append(payload);
}

Container OpenContainer(std::string_view bytes) {
    Container container = ReadHeader(bytes);
    std::string_view rest = bytes.substr(kHeaderSize);
    while (rest.size() >= sizeof(RecordHeader)) {
        const auto header = FromBytes<RecordHeader>(rest);
        const std::string_view payload = rest.substr(sizeof(header), header.size);
        const bool sound_size = header.size == ~header.inverted_size;
        if (sound_size && payload.size() < header.size) break;
        // After a power cut a file may end in zeros where its last records were to be.
        if (rest.find_first_not_of('\0') == std::string_view::npos) break;
        if (!sound_size || Hash(payload) != header.hash) {
            Fail("it is damaged: the checksum at byte {} does not match", bytes.size() - rest.size());
        }
        container.records.push_back(payload);
        rest.remove_prefix(sizeof(header) + payload.size());
    }
    container.cut_short = !rest.empty();
    if (container.records.empty()) Fail("it is truncated");
    if (container.kind == FileKind::Save && (container.cut_short || container.records.size() > 2)) {
        Fail("it is damaged: there are bytes after its end");
    }
    return container;
}

std::string ReadSecondRecord(const std::filesystem::path& file) {
    constexpr std::uint32_t kLargest = 64 << 10;  // bytes
    std::ifstream stream(file, std::ios::binary);
    RecordHeader header{};
    for (const std::size_t before : {kHeaderSize, std::size_t{0}}) {
        stream.seekg(static_cast<std::streamoff>(before + header.size), std::ios::cur);
        stream.read(reinterpret_cast<char*>(&header), sizeof(header));
    }
    std::string payload(std::min(header.size, kLargest), '\0');
    if (!stream.read(payload.data(), std::ssize(payload)) || Hash(payload) != header.hash)
        Fail("it has no second record");
    return payload;
}

std::string Compress(std::string_view bytes, std::string_view previous) {
    return CompressWith(NewCompressor().get(), previous.empty() ? 1 : 3, bytes, previous);
}

std::string CompressQuickly(std::string_view bytes, std::string_view previous) {
    constexpr int kQuickLevel = -4;
    thread_local const Compressor context = NewCompressor();  // Making one takes longer than using it.
    Checked(ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters));
    return CompressWith(context.get(), kQuickLevel, bytes, previous);
}

std::string Decompress(std::string_view compressed, std::string_view previous) {
    const std::uint64_t size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR) Fail("its state is not compressed with zstd");
    if (size > kLargestState) Fail("its state takes {} bytes, and the limit is {}", size, kLargestState);
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    Checked(ZSTD_DCtx_refPrefix(context.get(), previous.data(), previous.size()));
    std::string bytes(size, '\0');
    bytes.resize(
        Checked(ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), compressed.data(), compressed.size())));
    return bytes;
}

}  // namespace tickwork::state
