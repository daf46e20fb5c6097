#include "base/project_files.h"

#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"

namespace tickwork {

ProjectFiles::ProjectFiles(std::shared_ptr<const FileSource> source) : source_(std::move(source)) {
    if (source_ == nullptr) Fail("the source of the project's files is null");
    const std::filesystem::path location = source_->location();
    if (std::error_code absent; std::filesystem::is_directory(location, absent)) folder_ = location;
    origin_ = location.empty() ? source_->name() : location.string();
}

const std::filesystem::path& ProjectFiles::RequireFolder(std::string_view user) const {
    if (folder_.empty()) Fail("{} needs a project in a folder, and '{}' is not one", user, origin_);
    return folder_;
}

std::uint64_t ProjectFiles::SizeOf(const std::string& path) const {
    return source_->StatusOf(path).value_or(FileSource::Status{}).size;
}

std::string ProjectFiles::Read(const std::string& path) const {
    std::optional<std::string> bytes = source_->Read(path);
    if (!bytes) Fail("cannot read '{}': No such file or directory", (folder_ / path).string());
    return std::move(*bytes);
}

std::string ProjectFiles::ReadText(const std::string& path) const {
    CheckTextSize(SizeOf(path));
    return PlainText(Read(path));
}

void ProjectFiles::AddFilesBelow(const std::string& below, int depth, std::vector<std::string>& paths) const {
    constexpr int kDeepest = 32;
    if (depth > kDeepest) Fail("'{}' is more than {} folders deep; does a link lead in a circle?", below, kDeepest);
    for (const std::string& name : source_->List(below)) {
        if (name.starts_with('.')) continue;
        std::string path = below.empty() ? name : fmt::format("{}/{}", below, name);
        if (name.ends_with('/')) {
            path.pop_back();
            AddFilesBelow(path, depth + 1, paths);
        } else {
            paths.push_back(std::move(path));
        }
    }
}

std::vector<std::string> ProjectFiles::ListAll(std::string_view below) const {
    std::vector<std::string> paths;
    AddFilesBelow(std::string(below), 1, paths);
    std::ranges::sort(paths);
    return paths;
}

std::vector<std::string> ProjectFiles::List(std::string_view below,
                                            std::initializer_list<std::string_view> extensions) const {
    std::vector<std::string> paths = ListAll(below);
    std::erase_if(paths, [extensions](const std::filesystem::path& path) {
        return std::ranges::count(extensions, LowerCase(path.extension())) == 0;
    });
    return paths;
}

std::filesystem::path ProjectFiles::Followed(const std::filesystem::path& path) const {
    if (folder_.empty()) return path.lexically_normal();
    std::error_code unreadable;  // The result is then empty.
    return std::filesystem::weakly_canonical(folder_ / path, unreadable).lexically_relative(folder_);
}

std::string ProjectFiles::Resolve(const std::filesystem::path& path) const {
    const std::filesystem::path plain = Followed(path);
    return StaysInside(plain) && plain.has_filename() && Has(plain.generic_string()) ? plain.generic_string() : "";
}

void ProjectFiles::RequireInside(const std::string& path) const {
    if (!StaysInside(Followed(path))) Fail("it is a link that leads out of the project");
}

}  // namespace tickwork
