#include "editor/yaml.h"

#include <algorithm>

#include "content/problems.h"
#include "content/scalars.h"

namespace tickwork::editor {
namespace {

bool CanBePlain(std::string_view text) {
    const auto is_safe = [](char letter) {
        const auto byte = static_cast<unsigned char>(letter);
        return byte >= 0x80U || (byte >= '0' && byte <= '9') || ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z') ||
               std::string_view("_./+- ()").find(letter) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, is_safe) && text.front() != ' ' && text.back() != ' ' &&
           text != "-" && !text.starts_with("- ") && !text.starts_with("--") && !text.starts_with("...") &&
           text != "null" && text != "Null" && text != "NULL";
}

std::string ScalarText(std::string_view text, bool quoted) {
    return !quoted && CanBePlain(text) ? std::string(text) : Value(text).ToString();
}

bool IsBlock(const Yaml& yaml) { return yaml.block && !yaml.parts.empty(); }

std::string BlockText(const Yaml& yaml, std::size_t column, const PartWriter& write) {
    std::string text;
    for (const Yaml& part : yaml.parts) text += (text.empty() ? "" : "\n") + write(part, yaml.shape, column);
    return text;
}

std::string PlainPart(const Yaml& part, Shape holder, std::size_t column) {
    return std::string(column, ' ') + PartText(part, holder, column, PlainPart);
}

}  // namespace

Yaml Yaml::Text(std::string_view text) {
    const bool is_word = content::ParseBool(text) || content::ParseNumber(text);
    return {.shape = Shape::Scalar, .quoted = is_word || !CanBePlain(text), .text = std::string(text)};
}

Yaml Yaml::From(const content::Node& node, std::string_view without) {
    Yaml yaml{.shape = node.shape, .quoted = node.quoted, .text = std::string(node.text)};
    yaml.parts.reserve(node.items.size() + node.entries.size());
    for (const content::Node* item : node.items) yaml.parts.push_back(From(*item));
    for (const auto& [key, value] : node.entries) {
        const bool skipped = !without.empty() && key->text == without;
        yaml.parts.emplace_back(skipped ? Yaml{.shape = value->shape} : From(*value)).key = key->text;
    }
    return yaml;
}

const Yaml* Yaml::Find(std::string_view name) const {
    const auto found = std::ranges::find(parts, name, &Yaml::key);
    return shape != Shape::Map || found == parts.end() ? nullptr : &*found;
}

Yaml* Yaml::Find(std::string_view name) { return const_cast<Yaml*>(std::as_const(*this).Find(name)); }

Yaml& Yaml::At(std::string_view name, std::span<const std::string_view> order) {
    if (shape != Shape::Map) *this = {.shape = Shape::Map, .key = std::move(key)};
    if (Yaml* known = Find(name)) return *known;
    const auto own = std::ranges::find(order, name);
    const auto later = std::ranges::find_if(
        parts, [&](const Yaml& part) { return std::find(own, order.end(), part.key) != order.end(); });
    return *parts.insert(later, Yaml{.key = std::string(name)});
}

void Yaml::Set(std::string_view name, Yaml value, std::span<const std::string_view> order) {
    value.key = name;
    At(name, order) = std::move(value);
}

void Yaml::Erase(std::string_view name) {
    std::erase_if(parts, [&](const Yaml& part) { return part.key == name; });
}

bool Same(const content::Node& node, const Yaml& yaml) {
    if (node.shape != yaml.shape || node.items.size() + node.entries.size() != yaml.parts.size()) return false;
    if (node.shape == Shape::Scalar) return node.text == yaml.text;
    for (std::size_t i = 0; i < yaml.parts.size(); ++i) {
        const Yaml& part = yaml.parts[i];
        const content::Node* theirs = node.shape == Shape::List ? node.items[i] : node.entries[i].value;
        if (node.shape == Shape::Map && node.entries[i].key->text != part.key)
            theirs = yaml.key == "components" ? nullptr : node.Find(part.key);
        if (theirs == nullptr || !Same(*theirs, part)) return false;
    }
    return true;
}

std::string FlowText(const Yaml& yaml) {
    if (yaml.shape == Shape::Null) return yaml.text.empty() ? "~" : yaml.text;
    if (yaml.shape == Shape::Scalar) return ScalarText(yaml.text, yaml.quoted);
    const bool is_map = yaml.shape == Shape::Map;
    std::string text;
    for (const Yaml& part : yaml.parts) {
        if (!text.empty()) text += ", ";
        if (is_map) text.append(ScalarText(part.key, false)).append(": ");
        text += FlowText(part);
    }
    return is_map ? '{' + text + '}' : '[' + text + ']';
}

std::string PartText(const Yaml& part, Shape holder, std::size_t column, const PartWriter& write_inner) {
    const std::string block = IsBlock(part) ? BlockText(part, column + 2, write_inner) : "";
    if (holder == Shape::List) return "- " + (IsBlock(part) ? block.substr(column + 2) : FlowText(part));
    std::string text = ScalarText(part.key, false) + ':';
    if (IsBlock(part)) return text + '\n' + block;
    return part.shape == Shape::Null && part.text.empty() ? text : text + ' ' + FlowText(part);
}

std::string FileText(const Yaml& root) { return (root.parts.empty() ? "{}" : BlockText(root, 0, PlainPart)) + '\n'; }

std::unique_ptr<content::YamlFile> ParseYaml(std::string name, std::string text) {
    std::vector<Diagnostic> diagnostics;
    content::Problems problems(diagnostics);
    std::unique_ptr<content::YamlFile> file = content::YamlFile::Parse(std::move(name), std::move(text), problems);
    content::ThrowIfFailed(diagnostics);
    return file;
}

const content::Node& NodesOf(const Yaml& yaml, const content::YamlFile& file, std::pmr::memory_resource& memory) {
    using content::Node;
    std::pmr::polymorphic_allocator<> allocator(&memory);
    Node& node =
        *allocator.new_object<Node>(Node{.file = &file, .shape = yaml.shape, .quoted = yaml.quoted, .text = yaml.text});
    const std::size_t count = yaml.parts.size();
    if (yaml.shape == Shape::List) {
        auto* items = allocator.allocate_object<const Node*>(count);
        for (std::size_t i = 0; i < count; ++i) items[i] = &NodesOf(yaml.parts[i], file, memory);
        node.items = {items, count};
    } else if (yaml.shape == Shape::Map) {
        auto* entries = allocator.allocate_object<content::Entry>(count);
        for (std::size_t i = 0; i < count; ++i) {
            const Node key{.file = &file, .shape = Shape::Scalar, .text = yaml.parts[i].key};
            new (entries + i) content::Entry{allocator.new_object<Node>(key), &NodesOf(yaml.parts[i], file, memory)};
        }
        node.entries = {entries, count};
    }
    return node;
}

}  // namespace tickwork::editor
