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
/// The same of a file. Throws Error past 256 MiB.
std::string ReadText(const std::filesystem::path& path);

/// Replaces a file in one step: after a kill or a full disk it holds either the old bytes or the new.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

/// The folder that an XDG `variable` names, or else `below_home` in the user's home; empty if there is neither.
std::filesystem::path UserFolder(const char* variable, std::string_view below_home);

/// The files below `root / folder` with one of the extensions, in any case, as sorted paths relative to `root`.
/// Hidden files and folders, where editors keep their locks and backups, are left out.
std::vector<std::string> ListFiles(const std::filesystem::path& root, std::string_view folder,
                                   std::initializer_list<std::string_view> extensions);

}  // namespace tickwork
