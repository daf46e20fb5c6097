#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tickwork {

/// Where a project's files come from. FolderFiles, MemoryFiles and ArchiveFiles make the usual ones, and a host that
/// has a file system of its own derives from this.
///
/// A path starts at the top of the project and has `/` between its names, as in `scenes/main.yaml`. It never holds `.`
/// or `..`. The project keeps its source, and asks it again later for sounds, images and a hot reload, from any thread
/// that runs a world. A source reports a file that it cannot read by throwing Error.
class FileSource {
public:
    struct Status {
        std::uint64_t size = 0;     ///< In bytes.
        std::uint64_t version = 0;  ///< Any number that changes when the file does, such as the time of that.
    };

    /// The game has that `name` unless its settings give one.
    explicit FileSource(std::string name) : name_(std::move(name)) {}
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;
    virtual ~FileSource() = default;

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Returns the names of what lies directly in a folder, in any order, with a `/` at the end of each folder's. The
    /// top is "", and a folder that does not exist holds nothing.
    [[nodiscard]] virtual std::vector<std::string> List(const std::string& folder) const = 0;
    /// Returns a file's bytes, or nothing if there is no such file.
    [[nodiscard]] virtual std::optional<std::string> Read(const std::string& path) const = 0;
    /// Returns nothing if there is no such file. By default it reads the file, so override it if you can do better.
    [[nodiscard]] virtual std::optional<Status> StatusOf(const std::string& path) const;
    /// The folder or the archive on disk that holds the files, as a canonical path. It is empty by default.
    [[nodiscard]] virtual std::filesystem::path location() const { return {}; }

private:
    std::string name_;
};

/// The files below a folder, as they are whenever they are read. Throws Error if it is no folder.
std::shared_ptr<const FileSource> FolderFiles(const std::filesystem::path& folder);

/// The contents of files by their paths, for a game with that `name`. Throws Error for a path that leads out of the
/// project, and for two that name one file.
std::shared_ptr<const FileSource> MemoryFiles(std::string name, std::map<std::string, std::string> files);

}  // namespace tickwork
