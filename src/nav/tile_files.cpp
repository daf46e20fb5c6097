// A file is a hash of the rest, then for each tile its digest, its size and its bytes. Numbers are 64 bits, in this
// machine's order, as those in the tiles are.

#include "nav/tile_files.h"

#include <algorithm>
#include <cstring>

#include "base/fail.h"
#include "base/files.h"
#include "base/hash.h"

namespace tickwork::nav {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFiles = 64;

std::string BytesOf(std::uint64_t number) { return {reinterpret_cast<const char*>(&number), sizeof(number)}; }

std::string_view TakeBytes(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size()) Fail("the file is cut short");
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

std::uint64_t TakeNumber(std::string_view& bytes) {
    std::uint64_t number = 0;
    std::memcpy(&number, TakeBytes(bytes, sizeof(number)).data(), sizeof(number));
    return number;
}

void Prune(const fs::path& folder, const fs::path& extension) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == extension) files.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(files, std::greater());
    for (std::size_t i = kMostFiles; i < files.size(); ++i) fs::remove(files[i].second);
}

}  // namespace

Tiles ReadTiles(const fs::path& file) try {
    const std::string whole = ReadFile(file);
    std::string_view bytes = whole;
    if (const std::uint64_t hash = TakeNumber(bytes); hash != Hash(bytes)) return {};
    Tiles tiles;
    while (!bytes.empty()) {
        std::string& tile = tiles[TakeNumber(bytes)];
        const std::uint64_t size = TakeNumber(bytes);
        tile = TakeBytes(bytes, size);
    }
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return tiles;
} catch (const Error&) {
    return {};
}

void WriteTiles(const fs::path& file, const Tiles& tiles) try {
    std::string bytes;
    for (const auto& [digest, tile] : tiles) bytes.append(BytesOf(digest)).append(BytesOf(tile.size())).append(tile);
    fs::create_directories(file.parent_path());
    WriteFile(file, BytesOf(Hash(bytes)) + bytes);
    Prune(file.parent_path(), file.extension());
} catch (const std::runtime_error&) {
    return;  // The next run bakes again.
}

}  // namespace tickwork::nav
