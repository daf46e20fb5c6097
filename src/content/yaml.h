#pragma once

// A YAML file as a read-only tree in which every node knows its place. Aliases and merge keys are resolved.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/project_files.h"
#include "tickwork/base/error.h"

namespace tickwork::content {

class Problems;
class YamlFile;
struct Node;

struct Entry {
    const Node* key = nullptr;  ///< A scalar, distinct within its map.
    const Node* value = nullptr;
};

enum class Shape : std::uint8_t { Null, Scalar, List, Map };

struct Node {
    const YamlFile* file = nullptr;
    std::uint32_t offset = 0;  ///< Bytes into the file's text.
    std::uint32_t weight = 1;  ///< How much it holds with every alias written out; see bounds.h.
    Shape shape = Shape::Null;
    bool quoted = false;    ///< Also a block scalar, or one tagged `!!str`.
    std::string_view text;  ///< Of a scalar; of a null, how it was spelled.
    std::span<const Node* const> items;
    std::span<const Entry> entries;

    /// A map's value, or null.
    [[nodiscard]] const Node* Find(std::string_view key) const;
    /// For messages: `'lots'`, `a list`, `a map` or `nothing`.
    [[nodiscard]] std::string Describe() const;
    [[nodiscard]] Place place() const;
    /// Whether it is the `5` of a `1,5`, which YAML splits in two between brackets.
    [[nodiscard]] bool FollowsDecimalComma() const;
};

/// Owns the nodes and their text.
class YamlFile {
public:
    /// Hears how many bytes have been parsed.
    using Progress = std::function<void(std::size_t bytes)>;

    /// `name` is its path in the project, and what diagnostics call the file.
    static std::unique_ptr<YamlFile> Read(const ProjectFiles& files, const std::string& name, Problems& problems,
                                          const Progress& progress = {});
    /// A file that is in no project.
    static std::unique_ptr<YamlFile> Read(const std::string& path, Problems& problems);
    /// `text` is UTF-8 with `\n` line ends.
    static std::unique_ptr<YamlFile> Parse(std::string name, std::string text, Problems& problems,
                                           const Progress& progress = {});

    /// Null after a problem that left no tree. An empty file gives a null node.
    [[nodiscard]] const Node* root() const { return root_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] Place PlaceOf(std::size_t offset) const;
    /// The line that holds `offset`, without its end.
    [[nodiscard]] std::string_view LineAt(std::size_t offset) const;

private:
    static std::unique_ptr<YamlFile> ReadWith(const std::function<std::string()>& read_text, std::string name,
                                              Problems& problems, const Progress& progress);

    std::string name_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_{0};
    std::pmr::monotonic_buffer_resource memory_;
    const Node* root_ = nullptr;
};

}  // namespace tickwork::content
