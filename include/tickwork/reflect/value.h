#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "tickwork/base/math.h"

namespace tickwork {

namespace detail {

struct Runtime;

/// The bits of an Entity.
struct EntityHandle {
    Runtime* runtime = nullptr;
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    bool operator==(const EntityHandle&) const = default;
};

/// The bits of a Timer.
struct TimerHandle {
    Runtime* runtime = nullptr;
    std::uint64_t serial = 0;
    bool operator==(const TimerHandle&) const = default;
};

/// An entity outside any world: in a spawn plan an index into its links, in a save an id.
struct EntityLink {
    std::int64_t number = 0;
    bool operator==(const EntityLink&) const = default;
};

/// A script object that several handles may share, by its index in the saved table of objects.
struct ObjectLink {
    std::int64_t index = 0;
    bool operator==(const ObjectLink&) const = default;
};

/// A key of a map as YAML: in quotes unless it is a plain word.
std::string KeyText(std::string_view key);

}  // namespace detail

/// The contents of any field, apart from the object that held it, much as a YAML file would have them. An enum is its
/// name, a struct is a map, an array is a list, and an empty optional is null. A copy is deep.
class Value {
public:
    using List = std::vector<Value>;
    using Map = std::vector<std::pair<std::string, Value>>;  ///< In a fixed order, with distinct keys.
    using Bytes = std::vector<std::uint8_t>;
    using Variant =
        std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string, vec3, quat, List,
                     Map, Bytes, detail::EntityHandle, detail::TimerHandle, detail::EntityLink, detail::ObjectLink>;

    // Implicit, so that values can be written as literals. Copying is out of line to keep includers light.
    // NOLINTBEGIN(google-explicit-constructor)
    Value() = default;
    template <std::same_as<bool> T>
    Value(T value) : variant_(value) {}
    template <std::signed_integral T>
    Value(T value) : variant_(std::int64_t{value}) {}
    template <std::unsigned_integral T>
        requires(!std::same_as<T, bool>)
    Value(T value) : variant_(std::uint64_t{value}) {}
    Value(float value) : variant_(value) {}
    Value(double value) : variant_(value) {}
    Value(const char* value) : variant_(std::string(value)) {}
    Value(std::string_view value) : variant_(std::string(value)) {}
    Value(std::string value) : variant_(std::move(value)) {}
    Value(vec3 value) : variant_(value) {}
    Value(quat value) : variant_(value) {}
    Value(List value) : variant_(std::move(value)) {}
    Value(Map value) : variant_(std::move(value)) {}
    Value(Bytes value) : variant_(std::move(value)) {}
    Value(detail::EntityHandle value) : variant_(value) {}
    Value(detail::TimerHandle value) : variant_(value) {}
    Value(detail::EntityLink value) : variant_(value) {}
    Value(detail::ObjectLink value) : variant_(value) {}
    // NOLINTEND(google-explicit-constructor)

    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    /// Whether it holds nothing, as a new one does.
    [[nodiscard]] bool is_null() const { return variant_.index() == 0; }

    /// The value if it holds exactly a T, otherwise null.
    template <class T>
    [[nodiscard]] const T* If() const {
        return std::get_if<T>(&variant_);
    }
    template <class T>
    [[nodiscard]] T* If() {
        return std::get_if<T>(&variant_);
    }

    /// The value, which must hold exactly a T. Throws Error otherwise.
    template <class T>
    [[nodiscard]] const T& As() const {
        if (const T* held = If<T>()) return *held;
        FailToBe(Value(T{}));
    }
    template <class T>
    [[nodiscard]] T& As() {
        if (T* held = If<T>()) return *held;
        FailToBe(Value(T{}));
    }

    /// Any kind of number, converted. Throws Error for anything else, and AsInteger for a fraction too.
    [[nodiscard]] double AsNumber() const;
    [[nodiscard]] std::int64_t AsInteger() const;

    /// Returns a map's entry, or null if it has none of that key or is no map.
    [[nodiscard]] const Value* Find(std::string_view key) const;
    [[nodiscard]] Value* Find(std::string_view key);
    /// A map's entry. Throws Error if there is none.
    [[nodiscard]] const Value& operator[](std::string_view key) const;

    /// Overlays `other`: maps merge key by key, and anything else replaces.
    void Merge(Value other);

    /// Returns it as one line of YAML.
    [[nodiscard]] std::string ToString() const;

    /// For `std::visit`.
    [[nodiscard]] const Variant& variant() const { return variant_; }

    /// Compares bit for bit, so a NaN equals itself and 0 differs from -0.
    bool operator==(const Value& other) const;

private:
    [[noreturn]] void FailToBe(const Value& example) const;

    Variant variant_;
};

/// Field values by name: `{{"hp", 50}, {"name", "Ada"}}`.
using Fields = Value::Map;

/// Calls `visit(Value&)` on every value inside `value` that is neither a list nor a map.
template <class V, class Visit>
void ForEachLeaf(V& value, Visit&& visit) {
    if (auto* list = value.template If<Value::List>()) {
        for (auto& item : *list) ForEachLeaf(item, visit);
    } else if (auto* map = value.template If<Value::Map>()) {
        for (auto& entry : *map) ForEachLeaf(entry.second, visit);
    } else {
        visit(value);
    }
}

}  // namespace tickwork
