#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork {

/// A whole file. Throws Error with the path and the cause.
std::string ReadFile(const std::filesystem::path& path);

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// UTF-8 without its byte order mark, with every line end as `\n`.
std::string PlainText(const std::string& bytes);
/// The same of a file.
std::string ReadText(const std::filesystem::path& path);
/// Throws Error past 256 MiB, as ReadText does.
void CheckTextSize(std::uintmax_t bytes);

/// Replaces a file in one step: after a kill or a full disk it holds either the old bytes or the new. It keeps the
/// file's mode, follows a symbolic link, and throws Error for a read-only file.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws the Error that writing `path` would, as far as that can be known without trying.
void RequireWritable(const std::filesystem::path& path);

/// Copies a file to `NAME.bak` beside it, or `NAME.2.bak` and so on if that holds something else. Returns the copy.
std::filesystem::path BackUpFile(const std::filesystem::path& path);

/// The absolute path that writing to `path` would reach, through any symbolic links, whether or not it exists.
std::filesystem::path RealPath(const std::filesystem::path& path);

/// Whether a path, taken from any folder, names something inside that folder.
bool StaysInside(const std::filesystem::path& relative);

/// The folder that an XDG `variable` names, or else `below_home` in the user's home; empty if there is neither.
std::filesystem::path UserFolder(const char* variable, std::string_view below_home);

/// ProjectFiles::List for any `root` on disk, which need not exist.
std::vector<std::string> ListFiles(const std::filesystem::path& root, std::string_view folder,
                                   std::initializer_list<std::string_view> extensions);

}  // namespace tickwork
