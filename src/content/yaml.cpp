#include "content/yaml.h"

#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "content/bounds.h"
#include "content/problems.h"
#include "content/yaml_parser.h"

namespace tickwork::content {
namespace {

bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

const Node* Node::Find(std::string_view key) const {
    const auto found = std::ranges::find(entries, key, [](const Entry& entry) { return entry.key->text; });
    return found == entries.end() ? nullptr : found->value;
}

std::string Node::Describe() const {
    constexpr std::size_t kLongest = 200;
    if (shape == Shape::List) return "a list";
    if (shape == Shape::Map) return "a map";
    if (shape == Shape::Null) return "nothing";
    return text.size() > kLongest || text.find('\n') != std::string_view::npos ? "a long text"
                                                                               : fmt::format("'{}'", text);
}

Place Node::place() const { return file->PlaceOf(offset); }

bool Node::FollowsDecimalComma() const {
    const std::string& source = file->text();
    return offset >= 2 && IsDigit(source[offset]) && source[offset - 1] == ',' && IsDigit(source[offset - 2]);
}

std::unique_ptr<YamlFile> YamlFile::Read(const ProjectFiles& files, const std::string& name, Problems& problems,
                                         const Progress& progress) {
    return ReadWith([&] { return files.ReadText(name); }, name, problems, progress);
}

std::unique_ptr<YamlFile> YamlFile::Read(const std::string& path, Problems& problems) {
    return ReadWith([&] { return ReadText(path); }, path, problems, {});
}

std::unique_ptr<YamlFile> YamlFile::ReadWith(const std::function<std::string()>& read_text, std::string name,
                                             Problems& problems, const Progress& progress) {
    std::string text;
    try {
        text = read_text();
    } catch (const Error& error) {
        problems.Add({.message = error.what(), .place = {name}});
        auto unread = std::make_unique<YamlFile>();
        unread->name_ = std::move(name);
        return unread;
    }
    return Parse(std::move(name), std::move(text), problems, progress);
}

std::unique_ptr<YamlFile> YamlFile::Parse(std::string name, std::string text, Problems& problems,
                                          const Progress& progress) {
    auto file = std::make_unique<YamlFile>();
    file->name_ = std::move(name);
    file->text_ = std::move(text);
    for (std::uint32_t i = 0; i < file->text_.size(); ++i) {
        if (file->text_[i] == '\n') file->line_starts_.push_back(i + 1);
    }
    file->root_ = ParseTree(*file, file->memory_, problems, progress);
    return file;
}

Place YamlFile::PlaceOf(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    return {name_, static_cast<int>(next - line_starts_.begin()), static_cast<int>(offset - next[-1]) + 1};
}

std::string_view YamlFile::LineAt(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(line_starts_, offset);
    const std::size_t end = next == line_starts_.end() ? text_.size() : *next - 1;
    return std::string_view(text_).substr(next[-1], end - next[-1]);
}

}  // namespace tickwork::content
