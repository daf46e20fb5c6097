#include "tickwork/base/file_source.h"

#include "base/fail.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/project_files.h"

namespace tickwork {
namespace {

class FolderSource final : public FileSource {
public:
    explicit FolderSource(std::filesystem::path root) : FileSource(root.filename().string()), root_(std::move(root)) {}

    [[nodiscard]] std::vector<std::string> List(const std::string& folder) const override {
        std::vector<std::string> names;
        try {
            if (!std::filesystem::is_directory(root_ / folder)) return names;
            for (const auto& entry : std::filesystem::directory_iterator(root_ / folder)) {
                std::error_code broken_link;  // Reading it says what is wrong.
                names.push_back(entry.path().filename().string() + (entry.is_directory(broken_link) ? "/" : ""));
            }
        } catch (const std::filesystem::filesystem_error& error) {
            Fail("cannot list '{}': {}", (root_ / folder).string(), error.code().message());
        }
        return names;
    }

    [[nodiscard]] std::optional<std::string> Read(const std::string& path) const override {
        if (!StatusOf(path)) return std::nullopt;
        return ReadFile(root_ / path);
    }

    /// What cannot be looked at counts as a file, so that reading it says why.
    [[nodiscard]] std::optional<Status> StatusOf(const std::string& path) const override {
        std::error_code error;
        const std::filesystem::directory_entry entry(root_ / path, error);
        const std::filesystem::file_type type = entry.status(error).type();
        if (type == std::filesystem::file_type::none) return Status{};
        if (type != std::filesystem::file_type::regular) return std::nullopt;
        const auto changed = entry.last_write_time(error).time_since_epoch().count();
        return Status{entry.file_size(error), static_cast<std::uint64_t>(changed)};
    }

    [[nodiscard]] std::filesystem::path location() const override { return root_; }

private:
    std::filesystem::path root_;
};

class MemorySource final : public FileSource {
public:
    MemorySource(std::string game, std::map<std::string, std::string> files) : FileSource(std::move(game)) {
        while (!files.empty()) {
            auto file = files.extract(files.begin());
            if (!StaysInside(file.key())) Fail("'{}' is not a path inside the project", file.key());
            file.key() = std::filesystem::path(file.key()).lexically_normal().generic_string();
            if (files_.contains(file.key())) Fail("the file '{}' is given twice", file.key());
            files_.insert(std::move(file));
        }
    }

    [[nodiscard]] std::vector<std::string> List(const std::string& folder) const override {
        return NamesIn(files_, folder);
    }

    [[nodiscard]] std::optional<std::string> Read(const std::string& path) const override {
        const auto found = files_.find(path);
        return found != files_.end() ? std::optional(found->second) : std::nullopt;
    }

    [[nodiscard]] std::optional<Status> StatusOf(const std::string& path) const override {
        const auto found = files_.find(path);
        return found != files_.end() ? std::optional(Status{.size = found->second.size()}) : std::nullopt;
    }

private:
    std::map<std::string, std::string> files_;
};

}  // namespace

std::optional<FileSource::Status> FileSource::StatusOf(const std::string& path) const {
    const std::optional<std::string> bytes = Read(path);
    return bytes ? std::optional(Status{bytes->size(), Hash(*bytes)}) : std::nullopt;
}

std::shared_ptr<const FileSource> FolderFiles(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::path root = std::filesystem::canonical(folder, error);
    if (error) Fail("cannot open the project '{}': {}", folder.string(), error.message());
    if (!std::filesystem::is_directory(root)) Fail("'{}' is a file; a project is a folder", folder.string());
    return std::make_shared<FolderSource>(std::move(root));
}

std::shared_ptr<const FileSource> MemoryFiles(std::string name, std::map<std::string, std::string> files) {
    return std::make_shared<MemorySource>(std::move(name), std::move(files));
}

}  // namespace tickwork
