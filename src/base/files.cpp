#include "base/files.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "base/fail.h"
#include "base/project_files.h"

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

void CheckTextSize(std::uintmax_t bytes) {
    constexpr std::uintmax_t kMostBytes = 256 << 20U;
    if (bytes > kMostBytes) Fail("the file is larger than the limit of {} MiB", kMostBytes >> 20U);
}

std::string ReadText(const fs::path& path) {
    std::error_code unknown;  // Of a pipe, or of a missing file, which ReadFile reports.
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) CheckTextSize(size);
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
    std::error_code error;
    const fs::file_status status = fs::status(root, error);
    if (!fs::status_known(status)) FailOn(root, "list", error.value());
    return fs::is_directory(status) ? ProjectFiles(FolderFiles(root)).List(folder, extensions)
                                    : std::vector<std::string>();
}

}  // namespace tickwork
