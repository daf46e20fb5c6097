#include "script/syntax/source.h"

#include <algorithm>

namespace tickwork::script {

std::uint32_t Sources::Add(std::string path, std::string text) {
    File& file = files_.emplace_back(File{std::move(path), std::move(text), {0}});
    for (std::size_t end = file.text.find('\n'); end != std::string::npos; end = file.text.find('\n', end + 1))
        file.line_starts.push_back(static_cast<std::uint32_t>(end + 1));
    return static_cast<std::uint32_t>(files_.size() - 1);
}

Place Sources::PlaceOf(Position position) const {
    if (position.is_built_in()) return {};
    return {files_[position.file].path, static_cast<int>(position.line), static_cast<int>(position.column)};
}

Diagnostic Sources::At(Position position, std::string message) const {
    Diagnostic diagnostic{std::move(message), PlaceOf(position)};
    if (position.is_built_in()) return diagnostic;
    const File& file = files_[position.file];
    const std::string_view rest = std::string_view(file.text).substr(file.line_starts[position.line - 1]);
    constexpr std::size_t kLongestShown = 2000;
    const std::size_t length = std::min(rest.substr(0, kLongestShown).find_first_of("\r\n"), rest.size());
    if (length < kLongestShown) diagnostic.source_line = rest.substr(0, length);
    return diagnostic;
}

}  // namespace tickwork::script
