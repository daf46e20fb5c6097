#pragma once

// The frame of a save or a recording: a header with a version, then checksummed records.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork::state {

inline constexpr std::uint32_t kFormatVersion = 2;

enum class FileKind : std::uint8_t { Save, Recording };

std::string FileHeader(FileKind kind);
std::string Record(std::string_view payload);

struct Container {
    FileKind kind = FileKind::Save;
    std::uint32_t version = kFormatVersion;
    std::vector<std::string_view> records;  ///< At least one. They point into the bytes.
    bool cut_short = false;                 ///< Only a recording may be.
};

/// Throws Error for a foreign, newer, truncated or damaged file.
Container OpenContainer(std::string_view bytes);

/// Reads only that, if it is small. Throws Error if the file has no such record or it is damaged.
std::string ReadSecondRecord(const std::filesystem::path& file);

/// zstd. With `previous`, the result holds only what changed since, and the same is needed to decompress it.
std::string Compress(std::string_view bytes, std::string_view previous = {});
/// The same, several times as fast and not as tight, for what is written in every frame.
std::string CompressQuickly(std::string_view bytes, std::string_view previous);
std::string Decompress(std::string_view compressed, std::string_view previous = {});

}  // namespace tickwork::state
