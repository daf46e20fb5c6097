#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void FailOn(const fs::path& path, std::string_view action, int code) {
    Fail("cannot {} '{}': {}", action, path.string(), std::generic_category().message(code));
}

}  // namespace

std::string ReadFile(const fs::path& path) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) FailOn(path, "read", errno);
    constexpr std::size_t kBlock = 1 << 16;
    std::string bytes;
    while (std::feof(file.get()) == 0) {
        const std::size_t size = bytes.size();
        bytes.resize(size + kBlock);
        bytes.resize(size + std::fread(&bytes[size], 1, kBlock, file.get()));
        if (std::ferror(file.get()) != 0) FailOn(path, "read", errno);
    }
    return bytes;
}

std::string ReadText(const fs::path& path) {
    constexpr std::uintmax_t kMostBytes = 256 << 20U;
    std::error_code unknown;  // Of a pipe, or of a missing file, which ReadFile reports.
    if (fs::file_size(path, unknown) > kMostBytes && !unknown)
        Fail("the file is larger than the limit of {} MiB", kMostBytes >> 20U);
    return PlainText(ReadFile(path));
}

std::string PlainText(const std::string& bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t i = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; i < bytes.size(); ++i) {
        if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
        text += bytes[i] == '\r' ? '\n' : bytes[i];
    }
    return text;
}

bool StaysInside(const std::filesystem::path& relative) {
    const std::filesystem::path plain = relative.lexically_normal();
    return !plain.empty() && plain.is_relative() && plain != "." && *plain.begin() != "..";
}

std::filesystem::path UserFolder(const char* variable, std::string_view below_home) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder == '/') return folder;
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') return fs::path(home) / below_home;
    return {};
}

std::vector<std::string> ListFiles(const fs::path& root, std::string_view folder,
                                   std::initializer_list<std::string_view> extensions) {
    std::vector<std::string> files;
    try {
        if (!fs::is_directory(root / folder)) return files;
        for (fs::recursive_directory_iterator entry(root / folder, fs::directory_options::follow_directory_symlink),
             end;
             entry != end; ++entry) {
            const fs::path& path = entry->path();
            if (path.filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (!entry->is_directory() && std::ranges::count(extensions, LowerCase(path.extension())) > 0) {
                files.push_back(path.lexically_relative(root).generic_string());
            }
        }
    } catch (const fs::filesystem_error& error) {
        FailOn(root / folder, "list", error.code().value());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace tickwork
