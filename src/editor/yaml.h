#pragma once

// YAML that can be changed. It holds what a file says, and nothing of how the file says it.

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "content/yaml.h"

namespace tickwork::editor {

using content::Shape;

/// An item's place in a list of a parsed file. Unlike its node, that tells an alias from what it stands for.
using Origin = const content::Node* const*;

struct Yaml {
    Shape shape = Shape::Null;
    bool quoted = false;
    bool block = false;  ///< Whether new text for it takes a line a part.
    std::string key;     ///< In the map that holds it.
    std::string text;
    std::vector<Yaml> parts;
    Origin origin = nullptr;  ///< Of an entity that was in the file.

    /// In quotes where it would otherwise read as something else.
    static Yaml Text(std::string_view text);
    /// A number or a bool.
    static Yaml Word(std::string text) { return {.shape = Shape::Scalar, .text = std::move(text)}; }
    /// The value of a map's key `without` is left empty.
    static Yaml From(const content::Node& node, std::string_view without = {});

    [[nodiscard]] const Yaml* Find(std::string_view name) const;
    [[nodiscard]] Yaml* Find(std::string_view name);
    /// Makes this a map if it is none. A new key goes before the first that `order` lists after it, or else last.
    Yaml& At(std::string_view name, std::span<const std::string_view> order = {});
    void Set(std::string_view name, Yaml value, std::span<const std::string_view> order = {});
    void Erase(std::string_view name);

    bool operator==(const Yaml&) const = default;
};

/// Whether both say the same. Of all maps, only `components` has an order.
bool Same(const content::Node& node, const Yaml& yaml);

/// On one line.
std::string FlowText(const Yaml& yaml);
/// Gives the lines of one part of a block, indented by `column`.
using PartWriter = std::function<std::string(const Yaml& part, Shape holder, std::size_t column)>;
/// One entry of a block map or one item of a block list, from its key or dash, which stands at `column`.
std::string PartText(const Yaml& part, Shape holder, std::size_t column, const PartWriter& write_inner);
std::string FileText(const Yaml& root);

/// Throws Error for a mistake in the text.
std::unique_ptr<content::YamlFile> ParseYaml(std::string name, std::string text);

/// The nodes that the loader would have parsed, without their places. They point into `yaml` and `memory`.
const content::Node& NodesOf(const Yaml& yaml, const content::YamlFile& file, std::pmr::memory_resource& memory);

}  // namespace tickwork::editor
