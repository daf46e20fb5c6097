#pragma once

// The types that need no describing: the standard library's containers, glm's vectors and matrices, and Tickwork's own
// values. Each is described when a member first uses it, so a host may describe one in its own way before that.

#include <array>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <glm/mat4x4.hpp>

#include "tickwork/base/random.h"
#include "tickwork/base/time.h"
#include "tickwork/reflect/type.h"

namespace tickwork {

class TypeTable;

namespace detail {

template <class T>
Type NativeType(Kind kind, std::string name) {
    Type type{.kind = kind, .size = sizeof(T), .alignment = alignof(T), .has_data = !std::is_empty_v<T>};
    type.name = std::move(name);
    if constexpr (std::is_default_constructible_v<T>) type.native.construct = [](void* memory) { new (memory) T(); };
    if constexpr (std::is_destructible_v<T> && !std::is_trivially_destructible_v<T> && !std::is_abstract_v<T>) {
        type.native.destroy = [](void* object) { std::destroy_at(static_cast<T*>(object)); };
    }
    if constexpr (std::is_move_constructible_v<T> && !std::is_trivially_copyable_v<T>) {
        type.native.relocate = [](void* memory, void* from) {
            new (memory) T(std::move(*static_cast<T*>(from)));
            std::destroy_at(static_cast<T*>(from));
        };
    }
    return type;
}

/// Specialised with `static Type Make(TypeTable&)` for types that are described on first use.
template <class T>
struct Generic {};

/// `Array` is nothing but its items.
template <class Array, class Item>
Type FixedArrayType(const Type& element) {
    constexpr std::size_t kLength = sizeof(Array) / sizeof(Item);
    Type type = NativeType<Array>(Kind::Array, element.name + "[" + std::to_string(kLength) + "]");
    type.element = &element;
    type.fixed_length = kLength;
    type.native.length = [](const void* /*array*/) { return kLength; };
    type.native.item = [](void* array, std::size_t index) -> void* { return static_cast<Item*>(array) + index; };
    return type;
}

inline Type AsTuple(Type array, std::string name) {
    array.name = std::move(name);
    array.is_tuple = true;
    return array;
}

// A map's keys are text in a Value. These throw Error for a type that can be no key, and for text that is none.
void RequireKeyType(const Type& key);
std::string ReadKey(const Type& key, const void* object);
void WriteKey(const Type& key, void* object, std::string_view text);

template <class T, class StandIn, class To, class From>
Type AdaptedType(std::string name, const Type& element, To to, From from) {
    static_assert(std::is_default_constructible_v<T>, "an adapted type needs a default constructor");
    Type type = NativeType<T>(Kind::Adapted, std::move(name));
    type.element = &element;
    type.native.read = [&element, to](const void* object) {
        const StandIn stand_in = std::invoke(to, *static_cast<const T*>(object));
        return Read(element, &stand_in);
    };
    type.native.write = [&element, from](void* object, const Value& value) {
        StandIn stand_in{};
        Write(element, &stand_in, value);
        *static_cast<T*>(object) = std::invoke(from, std::as_const(stand_in));
    };
    return type;
}

template <class T>
struct Generic<std::vector<T>> {
    static_assert(!std::is_same_v<T, bool>, "std::vector<bool> has no addressable items; use std::uint8_t");

    static Type Make(auto& table) {
        using Array = std::vector<T>;
        const Type& element = table.template Of<T>();
        Type type = NativeType<Array>(Kind::Array, "array<" + element.name + ">");
        type.element = &element;
        type.native.length = [](const void* array) { return static_cast<const Array*>(array)->size(); };
        type.native.resize = [](void* array, std::size_t length) { static_cast<Array*>(array)->resize(length); };
        type.native.item = [](void* array, std::size_t index) -> void* {
            return &(*static_cast<Array*>(array))[index];
        };
        return type;
    }
};

template <class T, std::size_t kLength>
    requires(kLength > 0)
struct Generic<std::array<T, kLength>> {
    static Type Make(auto& table) { return FixedArrayType<std::array<T, kLength>, T>(table.template Of<T>()); }
};

template <class T, std::size_t kLength>
struct Generic<T[kLength]> : Generic<std::array<T, kLength>> {};

template <glm::length_t kLength, class T, glm::qualifier kPrecision>
    requires(sizeof(glm::vec<kLength, T, kPrecision>) == kLength * sizeof(T))
struct Generic<glm::vec<kLength, T, kPrecision>> {
    static Type Make(auto& table) {
        Type type = FixedArrayType<glm::vec<kLength, T, kPrecision>, T>(table.template Of<T>());
        const char* stem = std::is_same_v<T, float>      ? "vec"
                           : std::is_same_v<T, int>      ? "ivec"
                           : std::is_same_v<T, unsigned> ? "uvec"
                                                         : nullptr;
        if (stem == nullptr || kLength == 1 || kPrecision != glm::defaultp) return type;
        return AsTuple(std::move(type), stem + std::to_string(kLength));
    }
};

/// An array of columns.
template <glm::length_t kColumns, glm::length_t kRows, class T, glm::qualifier kPrecision>
struct Generic<glm::mat<kColumns, kRows, T, kPrecision>> {
    static Type Make(auto& table) {
        using Matrix = glm::mat<kColumns, kRows, T, kPrecision>;
        using Column = typename Matrix::col_type;
        Type type = FixedArrayType<Matrix, Column>(table.template Of<Column>());
        if (!std::is_same_v<Matrix, glm::mat4> || !type.element->is_tuple) return type;
        return AsTuple(std::move(type), "mat4");
    }
};

/// Throws Error if null is a value of the type, so that an optional of it could not be told from an empty one.
void RequireNeverNull(const Type& element);

template <class T>
struct Generic<std::optional<T>> {
    static Type Make(auto& table) {
        using Optional = std::optional<T>;
        const Type& element = table.template Of<T>();
        RequireNeverNull(element);
        Type type = NativeType<Optional>(Kind::Optional, "optional<" + element.name + ">");
        type.element = &element;
        type.native.length = [](const void* object) -> std::size_t {
            return static_cast<const Optional*>(object)->has_value() ? 1 : 0;
        };
        type.native.resize = [](void* object, std::size_t length) {
            Optional& optional = *static_cast<Optional*>(object);
            if (length == 0) optional.reset();
            if (length > 0 && !optional) optional.emplace();
        };
        type.native.item = [](void* object, std::size_t /*index*/) -> void* {
            return &static_cast<Optional*>(object)->value();
        };
        return type;
    }
};

template <class Key, class T, class Less>
struct Generic<std::map<Key, T, Less>> {
    static Type Make(auto& table) {
        using Map = std::map<Key, T, Less>;
        const Type& key = table.template Of<Key>();
        const Type& element = table.template Of<T>();
        RequireKeyType(key);
        Type type = NativeType<Map>(Kind::Map, "map<" + key.name + ", " + element.name + ">");
        type.key = &key;
        type.element = &element;
        type.native.read = [&key, &element](const void* object) {
            Value::Map entries;
            for (const auto& entry : *static_cast<const Map*>(object))
                entries.emplace_back(ReadKey(key, &entry.first), Read(element, &entry.second));
            return Value(std::move(entries));
        };
        type.native.write = [&key, &element](void* object, const Value& value) {
            Map map;
            for (const auto& entry : value.As<Value::Map>()) {
                Key made{};
                WriteKey(key, &made, entry.first);
                Write(element, &map[std::move(made)], entry.second);
            }
            *static_cast<Map*>(object) = std::move(map);
        };
        return type;
    }
};

template <>
struct Generic<Duration> {
    static Type Make(TypeTable& table);
};
template <>
struct Generic<Transform> {
    static Type Make(TypeTable& table);
};
template <>
struct Generic<RandomGenerator> {
    static Type Make(TypeTable& table);
};

}  // namespace detail
}  // namespace tickwork
