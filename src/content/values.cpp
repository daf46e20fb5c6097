#include "content/values.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "content/scalars.h"
#include "reflect/typed_values.h"

namespace tickwork::content {
namespace {

constexpr std::string_view kUseAPoint = "write decimals with a point, not a decimal comma";

/// Without a type to go by, a value is what YAML 1.2 says it is.
Value Infer(const Node& node) {
    if (node.shape == Shape::Null) return {};
    if (node.shape == Shape::List) {
        Value::List items;
        for (const Node* item : node.items) items.push_back(Infer(*item));
        return items;
    }
    if (node.shape == Shape::Map) {
        Value::Map entries;
        for (const Entry& entry : node.entries) entries.emplace_back(entry.key->text, Infer(*entry.value));
        return entries;
    }
    if (node.quoted) return node.text;
    const std::optional<bool> truth = ParseBool(node.text);
    if (truth && node.text.size() > std::string_view("yes").size()) return *truth;
    return ParseNumber(node.text).value_or(node.text);
}

/// The first `5` of `[1,5, 2,5]`: commas are spaced in some places and not in others.
const Node* FindDecimalComma(const Node& list) {
    const auto tight = static_cast<std::size_t>(std::ranges::count_if(list.items, &Node::FollowsDecimalComma));
    if (tight == 0 || tight + 1 == list.items.size()) return nullptr;
    return *std::ranges::find_if(list.items, &Node::FollowsDecimalComma);
}

bool IsUnitLength(const Value::List& parts) {
    constexpr double kSlack = 0.05;  // Enough for a quaternion typed with two decimals.
    double squared = 0;
    for (const Value& part : parts) squared += part.AsNumber() * part.AsNumber();
    return std::abs(squared - 1) < kSlack;
}

/// What is inside a container goes by the name and the range of the field that holds it.
Field ElementOf(const Field& field) {
    return {.name = field.name, .type = field.type->element, .attributes = {.range = field.attributes.range}};
}

}  // namespace

std::optional<Value> ValueReader::Read(const Node& node, const Field& field) {
    if (!field.type->data_class.empty()) return ReadRowId(node, field);
    switch (field.type->kind) {
        case Kind::Struct:
            return ReadStruct(node, field);
        case Kind::Array:
            return ReadArray(node, field);
        case Kind::Optional:
            return node.shape == Shape::Null ? Value() : Read(node, ElementOf(field));
        case Kind::Map:
            return ReadMap(node, field);
        case Kind::Adapted:
            return Converted(node, field, Read(node, ElementOf(field)));
        case Kind::Entity:
            return ReadEntity(node, field);
        case Kind::Reference:
            return ReadReference(node, field);
        case Kind::Any:
            if (field.type->element == nullptr) return Infer(node);
            if (!problems_->Expect(node, Shape::Map, fmt::format("'{}'", field.name))) return std::nullopt;
            return node.shape == Shape::Null ? Value(Value::Map()) : Infer(node);
        default:
            return Converted(node, field, ReadLeaf(node, field));
    }
}

std::optional<Value> ValueReader::Converted(const Node& node, const Field& field, const std::optional<Value>& value) {
    if (!value) return std::nullopt;
    try {
        return Convert(field, *value);
    } catch (const Error& error) {
        problems_->Report(node, error.what());
        return std::nullopt;
    }
}

const Field* ValueReader::FindField(const Node& key, const Type& owner, std::vector<const Field*>& seen,
                                    std::vector<std::string_view> also_known) {
    const Field* field = owner.FindFieldOrRenamed(key.text);
    if (field == nullptr) {
        for (const Field& other : owner.fields) {
            if (other.access == Access::Public) also_known.push_back(other.name);
        }
        problems_->Unknown(key, "field", owner.name, also_known);
    } else if (field->access != Access::Public) {
        problems_->Error(key, "field '{}' of {} is {}, so a file cannot set it", field->name, owner.name,
                         field->access == Access::Private ? "private" : "read-only");
    } else if (std::ranges::count(seen, field) > 0) {
        problems_->Error(key, "duplicate key: field '{}' is set under its name and under a former one", field->name);
    } else {
        return seen.emplace_back(field);
    }
    return nullptr;
}

std::optional<std::string_view> ValueReader::ReadText(const Node& node, std::string_view what) {
    if (node.shape == Shape::Scalar) return node.text;
    if (node.shape != Shape::Null) {
        problems_->Error(node, "'{}' must be text, not {}", what, node.Describe());
    } else if (node.text.size() > 1) {
        problems_->Error(node, R"('{0}' must be text, and YAML reads {1} as nothing; write "{1}" or "")", what,
                         node.text);
    } else if (node.text.empty() && node.file->LineAt(node.offset).find(" #") != std::string_view::npos) {
        problems_->Error(node, R"('{}' is empty, since # starts a comment; put the text in quotes, or write "")", what);
    } else {
        return "";
    }
    return std::nullopt;
}

std::optional<bool> ValueReader::ReadBool(const Node& node, std::string_view what) {
    const std::optional<bool> truth = ParseBool(node.text);
    if (!truth) problems_->Error(node, "'{}' must be true or false, not {}", what, node.Describe());
    return truth;
}

std::vector<const Node*> ValueReader::ReadNames(const Node& node, std::string_view what) {
    if (node.shape == Shape::Scalar) return {&node};
    std::vector<const Node*> names;
    problems_->Expect(node, Shape::List, fmt::format("'{}'", what));
    for (const Node* item : node.items) {
        if (item->text.empty()) {
            problems_->Error(*item, "'{}' must hold names, not {}", what, item->Describe());
        } else {
            names.push_back(item);
        }
    }
    return names;
}

std::optional<Value> ValueReader::ReadLeaf(const Node& node, const Field& field) {
    switch (field.type->kind) {
        case Kind::Bool:
            return ReadBool(node, field.name);
        case Kind::Int:
        case Kind::UInt:
        case Kind::Float:
            return ReadNumber(node, field.name);
        case Kind::Time:
            return node.shape == Shape::Map ? Infer(node) : ReadNumber(node, field.name);
        case Kind::Enum:
            if (!node.text.empty()) return node.text;  // Also an enumerator called Null.
            [[fallthrough]];
        case Kind::String:
            return ReadText(node, field.name);
        case Kind::Vec3:
        case Kind::Quat:
            return ReadVector(node, field);
        default:
            problems_->Error(node, "'{}' is a {}, which a file cannot set", field.name, field.type->name);
            return std::nullopt;
    }
}

std::optional<Value> ValueReader::ReadRowId(const Node& node, const Field& field) {
    const std::string& data_class = field.type->data_class;
    if (node.shape == Shape::List || node.shape == Shape::Map) {
        problems_->Error(node, "'{}' must be the id of a row of {}, not {}", field.name, data_class, node.Describe());
        return std::nullopt;
    }
    if (node.shape == Shape::Null || node.text.empty()) return "";
    if (tables_ == nullptr) return node.text;
    const auto table = tables_->find(data_class);
    if (table == tables_->end()) {
        problems_->Error(node, "'{}' refers to {}, which was not given to Registry::Data", field.name, data_class);
    } else if (table->second.Find(node.text) != nullptr) {
        return node.text;
    } else if (problems_->worth_suggesting()) {
        problems_->Report(node, table->second.Missing(node.text));
    } else {
        problems_->Error(node, "there is no {} '{}'", data_class, node.text);
    }
    return std::nullopt;
}

std::optional<Value> ValueReader::ReadNumber(const Node& node, std::string_view what) {
    std::optional<Value> number = ParseNumber(node.text);
    if (number) return number;
    problems_->Error(node, "'{}' must be a number, not {}{}", what, node.Describe(),
                     HasDecimalComma(node.text) ? fmt::format("; {}, and thousands without one", kUseAPoint) : "");
    return std::nullopt;
}

std::optional<Value> ValueReader::ReadVector(const Node& node, const Field& field) {
    const bool is_rotation = field.type->kind == Kind::Quat;
    const std::size_t count = node.items.size();
    Value::List parts;
    for (const Node* item : node.items) {
        if (std::optional<Value> part = ReadNumber(*item, field.name)) parts.push_back(std::move(*part));
    }
    if (parts.size() != count) return std::nullopt;
    const bool has_comma = count > 3 && FindDecimalComma(node) != nullptr;
    if (count == 3 || (count == 4 && is_rotation && !has_comma && IsUnitLength(parts))) return parts;

    problems_->Error(node, "'{}' must be {}, not {}{}", field.name,
                     is_rotation ? "[x, y, z] in degrees, or a quaternion [x, y, z, w] of length 1" : "[x, y, z]",
                     node.shape == Shape::List ? fmt::format("these {} numbers", count) : node.Describe(),
                     has_comma ? fmt::format("; {}", kUseAPoint) : "");
    return std::nullopt;
}

std::optional<Value> ValueReader::ReadStruct(const Node& node, const Field& field) {
    if (!problems_->Expect(node, Shape::Map, fmt::format("'{}'", field.name))) return std::nullopt;
    Value::Map values;
    std::vector<const Field*> seen;
    for (const Entry& entry : node.entries) {
        const Field* member = FindField(*entry.key, *field.type, seen);
        if (member == nullptr) continue;
        if (std::optional<Value> value = Read(*entry.value, *member))
            values.emplace_back(member->name, std::move(*value));
    }
    return values;
}

std::optional<Value> ValueReader::ReadArray(const Node& node, const Field& field) {
    if (!problems_->Expect(node, Shape::List, fmt::format("'{}'", field.name))) return std::nullopt;
    const Field element = ElementOf(field);
    const Node* fraction = element.type->kind == Kind::Float ? FindDecimalComma(node) : nullptr;
    const std::size_t length = field.type->fixed_length;
    if (length != 0 && node.items.size() != length) {
        problems_->Error(node, "'{}' must have {} items for {}, not {}{}", field.name, length, field.type->name,
                         node.items.size(), fraction != nullptr ? fmt::format("; {}", kUseAPoint) : "");
        return std::nullopt;
    }
    if (fraction != nullptr && length == 0) {
        problems_->Report(*fraction, fmt::format("this is read as a number of its own; {}", kUseAPoint), {},
                          Severity::Warning);
    }
    Value::List items;
    items.reserve(node.items.size());
    for (const Node* item : node.items) {
        if (std::optional<Value> value = Read(*item, element)) items.push_back(std::move(*value));
    }
    if (items.size() < length) return std::nullopt;
    return items;
}

std::optional<Value> ValueReader::ReadMap(const Node& node, const Field& field) {
    if (!problems_->Expect(node, Shape::Map, fmt::format("'{}'", field.name))) return std::nullopt;
    const Field key_field{.name = field.name, .type = field.type->key};
    const Field element = ElementOf(field);
    Value::Map entries;
    std::set<std::string> keys;
    for (const Entry& entry : node.entries) {
        const std::optional<Value> key = Read(*entry.key, key_field);
        std::optional<Value> value = Read(*entry.value, element);
        if (!key || !value) continue;
        const auto [text, is_new] = keys.insert(detail::TextOfKey(*key));
        if (is_new) {
            entries.emplace_back(*text, std::move(*value));
        } else {
            problems_->Error(*entry.key, "duplicate key: '{}' has {} already", field.name, *text);
        }
    }
    return entries;
}

std::optional<Value> ValueReader::ReadEntity(const Node& node, const Field& field, std::string_view key) {
    if (node.shape == Shape::List || node.shape == Shape::Map) {
        problems_->Error(node, "'{}' must be a path to an entity, not {}", field.name, node.Describe());
        return std::nullopt;
    }
    if (node.shape == Shape::Null || node.text.empty()) return detail::EntityHandle{};
    if (references_ == nullptr) {
        problems_->Error(node, "'{}' refers to an entity, which only a scene or a prefab can", field.name);
        return std::nullopt;
    }
    references_->push_back({&node, field.type->element, key});
    return detail::EntityLink{static_cast<std::int64_t>(references_->size() - 1)};
}

std::optional<Value> ValueReader::ReadReference(const Node& node, const Field& field) {
    const Node* path = &node;
    std::string_view key;
    for (const Entry& entry : node.entries) {
        if (entry.key->text == "entity") {
            path = entry.value;
        } else if (entry.key->text == "key") {
            key = ReadText(*entry.value, "key").value_or("");
        } else {
            problems_->Unknown(*entry.key, "key", "a reference to a component", {"entity", "key"});
        }
    }
    std::optional<Value> entity = ReadEntity(*path, field, key);
    if (!entity) return std::nullopt;
    return Value::Map{{"entity", std::move(*entity)}, {"key", key}};
}

}  // namespace tickwork::content
