#include "tickwork/reflect/type.h"

#include <algorithm>
#include <span>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork {
namespace {

/// By name; a number that has none, such as a mix of flags, stays a number.
Value ReadEnum(const Type& type, const void* object) {
    const std::int64_t number = Read(*type.element, object).AsInteger();
    const auto named = std::ranges::find(type.enumerators, number, &Enumerator::value);
    return named == type.enumerators.end() ? Value(number) : Value(named->name);
}

void WriteEnum(const Type& type, void* object, const Value& value) {
    const auto* name = value.If<std::string>();
    const std::int64_t number = name != nullptr ? type.ValueOf(*name) : value.AsInteger();
    Write(*type.element, object,
          type.element->kind == Kind::Int ? Value(number) : Value(static_cast<std::uint64_t>(number)));
}

void WriteItems(const Type& type, void* object, std::span<const Value> items) {
    const Type& element = *type.element;
    if (type.fixed_length == 0) {
        type.native.resize(object, 0);
        type.native.resize(object, items.size());
    } else if (items.size() > type.fixed_length) {
        Fail("{} cannot hold {} items", type.name, items.size());
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        void* item = type.native.item(object, i);
        if (type.fixed_length > 0) {
            if (element.native.destroy != nullptr) element.native.destroy(item);
            element.native.construct(item);
        }
        Write(element, item, items[i]);
    }
}

}  // namespace

const Field* Type::FindField(std::string_view field_name) const {
    const auto found = std::ranges::find(fields, field_name, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

const Field* Type::FindFieldOrRenamed(std::string_view field_name) const {
    if (const Field* field = FindField(field_name)) return field;
    const auto found = std::ranges::find_if(
        fields, [&](const Field& field) { return std::ranges::count(field.attributes.renamed_from, field_name) > 0; });
    return found == fields.end() ? nullptr : &*found;
}

const Field& Type::RequireField(std::string_view field_name) const {
    if (const Field* field = FindFieldOrRenamed(field_name)) return *field;
    Fail("{} has no field '{}'{}", name, field_name,
         Suggest(field_name, fields, [](const Field& field) -> std::string_view { return field.name; }));
}

std::int64_t Type::ValueOf(std::string_view enumerator) const {
    const auto found = std::ranges::find(enumerators, enumerator, &Enumerator::name);
    if (found != enumerators.end()) return found->value;
    std::string all;
    for (const Enumerator& each : enumerators) all += (all.empty() ? "" : ", ") + each.name;
    Fail("'{}' is not a {} ({}){}", enumerator, name, all,
         Suggest(enumerator, enumerators, [](const Enumerator& each) -> std::string_view { return each.name; }));
}

Value Read(const Type& type, const void* object) {
    if (type.native.read != nullptr) return type.native.read(object);
    if (type.kind == Kind::Enum) return ReadEnum(type, object);
    if (type.kind == Kind::Optional) {
        if (type.native.length(object) == 0) return {};
        return Read(*type.element, type.native.item(const_cast<void*>(object), 0));
    }
    if (type.kind == Kind::Array) {
        Value::List items(type.native.length(object));
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = Read(*type.element, type.native.item(const_cast<void*>(object), i));
        }
        return items;
    }
    Value::Map fields;
    fields.reserve(type.fields.size());
    for (const Field& field : type.fields) {
        fields.emplace_back(field.name, Read(*field.type, static_cast<const char*>(object) + field.offset));
    }
    return fields;
}

void Write(const Type& type, void* object, const Value& value) {
    if (type.native.write != nullptr) {
        type.native.write(object, value);
    } else if (type.kind == Kind::Enum) {
        WriteEnum(type, object, value);
    } else if (type.kind == Kind::Array) {
        WriteItems(type, object, value.As<Value::List>());
    } else if (type.kind == Kind::Optional) {
        WriteItems(type, object, {&value, value.is_null() ? 0U : 1U});
    } else {
        for (const auto& [name, part] : value.As<Value::Map>()) {
            const Field& field = type.RequireField(name);
            Write(*field.type, static_cast<char*>(object) + field.offset, part);
        }
    }
}

}  // namespace tickwork
