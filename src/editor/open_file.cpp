#include "editor/open_file.h"

#include "base/files.h"

namespace tickwork::editor {

void OpenFile::Take(Library& library, std::string bytes, std::uint32_t new_serial) {
    document = std::make_unique<Document>(library, name, PlainText(bytes));
    serial = new_serial;
    original = std::move(bytes);
    done.clear();
    undone.clear();
    selection.clear();
    unsaved_renamings.clear();
    saved_state = disk == original ? kFirstState : kLostState;
    loaded_state = kFirstState;
    if (recovery_state) recovery_state = kLostState;
}

std::string OpenFile::Bytes(bool* kept_form) const { return BytesOf(document->Text(kept_form)); }

std::string OpenFile::BytesOf(const std::string& text) const {
    if (text == document->original_text()) return original;
    const std::size_t first_end = original.find_first_of("\r\n");
    std::string_view line_end = "\n";
    if (first_end != std::string::npos && original[first_end] == '\r')
        line_end = original[first_end + 1] == '\n' ? "\r\n" : "\r";
    std::string bytes(original.starts_with(kByteOrderMark) ? kByteOrderMark : "");
    for (const char& letter : text) bytes += letter == '\n' ? line_end : std::string_view(&letter, 1);
    return bytes;
}

std::optional<std::string> OpenFile::ReadDisk() const {
    std::error_code absent;
    return std::filesystem::exists(path, absent) ? std::optional(ReadFile(path)) : std::nullopt;
}

std::filesystem::path OpenFile::recovery_path() const {
    return path.parent_path() / ('.' + path.filename().string() + ".recovery");
}

}  // namespace tickwork::editor
