#include "state/archive.h"

#include <cstring>
#include <fstream>

#include "base/files.h"
#include "base/hash.h"
#include "base/project_files.h"
#include "reflect/encoding.h"
#include "state/container.h"
#include "state/save_file.h"

namespace tickwork {
namespace state {
namespace {

constexpr std::string_view kArchiveMagic = "TICKWORKPACK";
constexpr std::string_view kCannotReadArchive = "cannot read the game's content";

/// What follows the magic, and says how to read the index that follows it.
struct IndexHeader {
    std::uint64_t length = 0;
    std::uint64_t hash = 0;
};
constexpr std::size_t kIndexStart = kArchiveMagic.size() + sizeof(IndexHeader);

[[noreturn]] void FailDamaged() { Fail("it is damaged; install the game again"); }

/// Fewer bytes if the file ends before them.
std::string ReadPart(const std::filesystem::path& file, std::uint64_t start, std::uint64_t length) {
    std::error_code unreadable;
    const std::uint64_t size = std::filesystem::file_size(file, unreadable);
    if (unreadable) throw Error(unreadable.message());
    std::string bytes(std::min(length, size - std::min(start, size)), '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.seekg(static_cast<std::streamoff>(start)).read(bytes.data(), std::ssize(bytes)))
        Fail("it cannot be opened or read");
    return bytes;
}

std::string ReadChecked(const std::filesystem::path& file, std::uint64_t start, std::uint64_t length,
                        std::uint64_t hash) {
    std::string bytes = ReadPart(file, start, length);
    if (Hash(bytes) != hash) FailDamaged();
    return bytes;
}

}  // namespace

std::string Archive::Encode(const Label& label, const std::map<std::string, std::string>& files) {
    std::string contents;
    Value::Map entries;
    for (const auto& [path, bytes] : files) {
        const std::string packed = Compress(bytes);
        entries.emplace_back(path, Fields{{"size", bytes.size()}, {"length", packed.size()}, {"hash", Hash(packed)}});
        contents += packed;
    }
    const std::string index = detail::Encode(Fields{
        {"name", label.name}, {"save_id", label.save_id}, {"server", label.is_server}, {"files", std::move(entries)}});
    const IndexHeader header{index.size(), Hash(index)};
    return fmt::format("{}{}{}{}", kArchiveMagic,
                       std::string_view(reinterpret_cast<const char*>(&header), sizeof(header)), index, contents);
}

bool Archive::Recognises(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::is_regular_file(file, absent) && ReadPart(file, 0, kArchiveMagic.size()) == kArchiveMagic;
}

std::shared_ptr<const Archive> Archive::Open(const std::filesystem::path& file) {
    return WithFile(file, kCannotReadArchive, [&] {
        const std::string head = ReadPart(file, 0, kIndexStart);
        if (!head.starts_with(kArchiveMagic)) Fail("it is not an archive that `tickwork export` wrote");
        if (head.size() < kIndexStart) FailDamaged();
        IndexHeader header;
        std::memcpy(&header, &head[kArchiveMagic.size()], sizeof(header));
        const Value index = detail::Decode(ReadChecked(file, kIndexStart, header.length, header.hash));

        const std::shared_ptr<Archive> archive(new Archive(
            RealPath(file),
            {index["name"].As<std::string>(), index["save_id"].As<std::string>(), index["server"].As<bool>()}));
        if (!StaysInside(archive->label_.save_id)) Fail("its save_id leads out of the folder of saves");
        std::uint64_t end = kIndexStart + header.length;
        for (const auto& [path, entry] : index["files"].As<Value::Map>()) {
            if (!StaysInside(path)) Fail("the path '{}' in it leads out of the project", path);
            const auto length = entry["length"].As<std::uint64_t>();
            archive->entries_[path] = {entry["size"].As<std::uint64_t>(), std::exchange(end, end + length), length,
                                       entry["hash"].As<std::uint64_t>()};
        }
        if (end != std::filesystem::file_size(file)) FailDamaged();
        return archive;
    });
}

std::vector<std::string> Archive::List(const std::string& folder) const { return NamesIn(entries_, folder); }

std::optional<std::string> Archive::Read(const std::string& path) const {
    const auto found = entries_.find(path);
    if (found == entries_.end()) return std::nullopt;
    const Entry& entry = found->second;
    return WithFile(file_, kCannotReadArchive,
                    [&] { return Decompress(ReadChecked(file_, entry.start, entry.length, entry.hash)); });
}

std::optional<FileSource::Status> Archive::StatusOf(const std::string& path) const {
    const auto found = entries_.find(path);
    return found != entries_.end() ? std::optional(Status{.size = found->second.size}) : std::nullopt;
}

}  // namespace state

std::shared_ptr<const FileSource> ArchiveFiles(const std::filesystem::path& archive) {
    return state::Archive::Open(archive);
}

}  // namespace tickwork
