#pragma once

#include <array>
#include <initializer_list>
#include <string_view>

#include "tickwork/base/file_source.h"

namespace tickwork {

/// One of the folders that Tickwork reads.
struct ContentFolder {
    std::string_view name;
    /// Of a folder of text, whose other files mean nothing. A folder of assets has none, since any file in it may
    /// count.
    std::array<std::string_view, 2> extensions;
    bool ships = true;

    [[nodiscard]] bool holds_assets() const { return extensions.front().empty(); }
};

inline constexpr std::array kSettingsFiles{"tickwork.yaml", "tickwork.yml"};
inline constexpr auto kContentFolders = std::to_array<ContentFolder>({{"scenes", {".yaml", ".yml"}},
                                                                      {"prefabs", {".yaml", ".yml"}},
                                                                      {"data", {".yaml", ".yml"}},
                                                                      {"scripts", {".as"}},
                                                                      {"tests", {".as"}, false},
                                                                      {"models"},
                                                                      {"sounds"},
                                                                      {"images"},
                                                                      {"fonts"}});

/// How the runtime reads a project from its FileSource. A copy shares the source.
class ProjectFiles {
public:
    /// Of a project without files.
    ProjectFiles() : ProjectFiles(MemoryFiles("", {})) {}
    explicit ProjectFiles(std::shared_ptr<const FileSource> source);

    [[nodiscard]] const std::shared_ptr<const FileSource>& source() const { return source_; }
    /// Empty unless the files are in a folder on disk.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// The same, but throws an Error that says that `user` needs one.
    const std::filesystem::path& RequireFolder(std::string_view user) const;  // NOLINT(modernize-use-nodiscard)
    /// For messages: where the files are, or else the game's name. Two sources of one project give the same.
    [[nodiscard]] const std::string& origin() const { return origin_; }

    [[nodiscard]] bool Has(const std::string& path) const { return source_->StatusOf(path).has_value(); }
    /// In bytes, and 0 for a missing file.
    [[nodiscard]] std::uint64_t SizeOf(const std::string& path) const;
    /// Throws Error with the path and the cause.
    [[nodiscard]] std::string Read(const std::string& path) const;
    /// As PlainText. Also throws Error past 256 MiB.
    [[nodiscard]] std::string ReadText(const std::string& path) const;

    /// The sorted paths of the files below a folder. Hidden files and folders, where editors keep their locks and
    /// backups, are left out.
    [[nodiscard]] std::vector<std::string> ListAll(std::string_view below) const;
    /// Those with one of the extensions, in any case.
    [[nodiscard]] std::vector<std::string> List(std::string_view below,
                                                std::initializer_list<std::string_view> extensions) const;

    /// The file that a path leads to once its `..` and its links have been followed, or "" if that is outside the
    /// project or does not exist. A path that a file names must go through this before it is read.
    [[nodiscard]] std::string Resolve(const std::filesystem::path& path) const;
    /// Throws Error for a link that leads out of the project, which only the folders of text may hold.
    void RequireInside(const std::string& path) const;

private:
    [[nodiscard]] std::filesystem::path Followed(const std::filesystem::path& path) const;
    void AddFilesBelow(const std::string& below, int depth, std::vector<std::string>& paths) const;

    std::shared_ptr<const FileSource> source_;
    std::filesystem::path folder_;
    std::string origin_;
};

/// FileSource::List, for files that are the keys of a sorted map.
template <class Files>
std::vector<std::string> NamesIn(const Files& files, const std::string& folder) {
    const std::string prefix = folder.empty() ? "" : folder + '/';
    std::vector<std::string> names;
    for (auto file = files.lower_bound(prefix); file != files.end() && file->first.starts_with(prefix); ++file) {
        const std::string rest = file->first.substr(prefix.size());
        std::string name = rest.substr(0, std::min(rest.find('/'), rest.size()) + 1);
        if (names.empty() || names.back() != name) names.push_back(std::move(name));
    }
    return names;
}

}  // namespace tickwork
