// Fitting a Value to a type: strictly for what a caller gives, leniently for what a save holds.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "base/fail.h"
#include "reflect/typed_values.h"

namespace tickwork {
namespace {

[[noreturn]] void FailToFit(const Type& type, const Value& value) {
    constexpr std::size_t kLongestQuote = 60;
    const std::string text = value.ToString();
    Fail("expected {}, not {}", type.name, text.size() > kLongestQuote ? "this value" : text);
}

bool IsNumber(const Value& value) {
    return value.If<std::int64_t>() != nullptr || value.If<std::uint64_t>() != nullptr ||
           value.If<float>() != nullptr || value.If<double>() != nullptr;
}

Value FitInteger(const Type& type, const Value& value) {
    const bool is_signed = type.kind == Kind::Int;
    const std::uint64_t high = ~std::uint64_t{0} >> (64 - (type.size * 8) + (is_signed ? 1 : 0));
    const std::int64_t low = is_signed ? -static_cast<std::int64_t>(high) - 1 : 0;
    const auto fit = [&](auto number) {
        if (std::cmp_less(number, low) || std::cmp_greater(number, high)) {
            Fail("{} is out of range for {}, which holds {} to {}", number, type.name, low, high);
        }
        return is_signed ? Value(static_cast<std::int64_t>(number)) : Value(static_cast<std::uint64_t>(number));
    };
    const auto* large = value.If<std::uint64_t>();
    return large != nullptr ? fit(*large) : fit(value.AsInteger());
}

float FitFloat(const Value& value) {
    if (const auto* exact = value.If<float>()) return *exact;
    const double number = value.AsNumber();
    if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max()) {
        Fail("{} is out of range for float", number);
    }
    return static_cast<float>(number);
}

/// A list of `length` numbers, or nothing.
std::optional<std::array<float, 4>> Numbers(const Value& value, std::size_t length) {
    const auto* list = value.If<Value::List>();
    if (list == nullptr || list->size() != length || !std::ranges::all_of(*list, IsNumber)) return std::nullopt;
    std::array<float, 4> numbers{};
    std::ranges::transform(*list, numbers.begin(), FitFloat);
    return numbers;
}

Value FitVec3(const Value& value) {
    if (value.If<vec3>() != nullptr) return value;
    if (const auto xyz = Numbers(value, 3)) return vec3((*xyz)[0], (*xyz)[1], (*xyz)[2]);
    Fail("expected a vec3 as [x, y, z], not {}", value.ToString());
}

Value FitQuat(const Value& value) {
    if (value.If<quat>() != nullptr) return value;
    if (value.If<vec3>() != nullptr || Numbers(value, 3)) return FromEuler(FitVec3(value).As<vec3>());
    const auto xyzw = Numbers(value, 4);
    if (!xyzw) Fail("expected a rotation as [x, y, z] in degrees or as a quat [x, y, z, w], not {}", value.ToString());
    const quat rotation((*xyzw)[3], (*xyzw)[0], (*xyzw)[1], (*xyzw)[2]);
    if (glm::length(rotation) == 0) Fail("a quat of length 0 is no rotation");
    return glm::normalize(rotation);
}

Value FitEnum(const Type& type, const Value& value) {
    const auto* name = value.If<std::string>();
    if (name == nullptr && !IsNumber(value)) FailToFit(type, value);
    const std::int64_t number = name != nullptr ? type.ValueOf(*name) : value.AsInteger();
    const auto named = std::ranges::find(type.enumerators, number, &Enumerator::value);
    return named == type.enumerators.end() ? Value(number) : Value(named->name);
}

Value FitEntity(const Type& type, const Value& value) {
    if (value.is_null()) return detail::EntityHandle{};
    if (value.If<detail::EntityHandle>() == nullptr && value.If<detail::EntityLink>() == nullptr)
        FailToFit(type, value);
    return value;
}

/// An entity alone stands for its first component of the type.
Value FitReference(const Type& type, const Value& value) {
    const bool keyed = value.If<Value::Map>() != nullptr;
    return Value::Map{{"entity", FitEntity(type, keyed ? value["entity"] : value)},
                      {"key", keyed ? value["key"].As<std::string>() : ""}};
}

template <class T>
Value Exactly(const Type& type, const Value& value) {
    if (value.If<T>() == nullptr) FailToFit(type, value);
    return value;
}

/// Throws Error if the host refuses to make its type of `stand_in`.
void TryAdapting(const Type& type, Value stand_in) {
    ForEachLeaf(stand_in, [](Value& leaf) {
        if (leaf.If<detail::EntityLink>() != nullptr) leaf = detail::EntityHandle{};
    });
    try {
        detail::Completed(type, stand_in);
    } catch (const std::exception& error) {
        Fail("{} is no {}: {}", stand_in.ToString(), type.name, error.what());
    }
}

void CheckLength(const Type& type, std::size_t length) {
    if (type.fixed_length != 0 && length != type.fixed_length)
        Fail("expected {} items for {}, not {}", type.fixed_length, type.name, length);
}

/// Everything but the insides of structs and containers.
Value Fit(const Type& type, const Value& value) {
    switch (type.kind) {
        case Kind::Int:
        case Kind::UInt:
        case Kind::Float:
            if (!IsNumber(value)) FailToFit(type, value);
            if (type.kind != Kind::Float) return FitInteger(type, value);
            return type.size == sizeof(float) ? Value(FitFloat(value)) : Value(value.AsNumber());
        case Kind::Bool:
            return Exactly<bool>(type, value);
        case Kind::String:
            if (value.is_null() && !type.data_class.empty()) return "";
            return Exactly<std::string>(type, value);
        case Kind::Timer:
            return Exactly<detail::TimerHandle>(type, value);
        case Kind::Vec3:
            return FitVec3(value);
        case Kind::Quat:
            return FitQuat(value);
        case Kind::Time:
            if (!IsNumber(value) && value.If<Value::Map>() == nullptr) FailToFit(type, value);
            return detail::DurationValue(detail::DurationOf(value));
        case Kind::Enum:
            return FitEnum(type, value);
        case Kind::Entity:
            return FitEntity(type, value);
        case Kind::Reference:
            return FitReference(type, value);
        case Kind::Struct:
        case Kind::Array:
        case Kind::Optional:
        case Kind::Map:
        case Kind::Adapted:
            FailToFit(type, value);
        case Kind::Any:
            return type.element != nullptr ? Exactly<Value::Map>(type, value) : value;
        case Kind::Opaque:
            break;
    }
    return value;
}

void CheckRange(double number, const std::optional<Range>& range, bool single_precision) {
    if (std::isnan(number)) Fail("expected a number, not NaN");
    if (!range) return;
    // A float given as the bound itself may have been rounded past it.
    const auto rounded = [&](double bound) {
        return single_precision && std::abs(bound) <= std::numeric_limits<float>::max() ? static_cast<float>(bound)
                                                                                        : bound;
    };
    if (number < rounded(range->low) || number > rounded(range->high)) {
        Fail("{:.9g} is out of range: it must be from {} to {}", number, range->low, range->high);
    }
}

Value ConvertLeaf(const Type& type, const std::optional<Range>& range, const Value& value) {
    if (type.kind == Kind::Opaque) Fail("a {} can be set only by a script", type.name);
    Value fitted = Fit(type, value);
    if (type.kind == Kind::Any) return fitted;
    if (type.kind == Kind::Enum && IsNumber(fitted)) static_cast<void>(type.ValueOf(fitted.ToString()));
    if (IsNumber(fitted)) CheckRange(fitted.AsNumber(), range, fitted.If<float>() != nullptr);
    if (type.kind == Kind::Time) CheckRange(ToSeconds(detail::DurationOf(fitted)), range, false);
    if (const auto* vector = fitted.If<vec3>()) {
        if (!IsFinite(*vector)) Fail("{} is not finite", fitted.ToString());
        for (const float part : {vector->x, vector->y, vector->z}) CheckRange(part, range, true);
    }
    if (const auto* rotation = fitted.If<quat>(); rotation != nullptr && !IsFinite(*rotation)) {
        Fail("{} is not finite", fitted.ToString());
    }
    return fitted;
}

Value ConvertField(const Field& field, const Value& value, std::string& path);

/// When it throws, `path` is left at the culprit.
Value ConvertPart(const Type& type, const std::optional<Range>& range, const Value& value, std::string& path) {
    const std::size_t own_length = path.size();
    const auto* list = value.If<Value::List>();
    const auto* map = value.If<Value::Map>();
    if (type.kind == Kind::Optional) return value.is_null() ? Value() : ConvertPart(*type.element, range, value, path);
    if (type.kind == Kind::Adapted) {
        Value stand_in = ConvertPart(*type.element, range, value, path);
        TryAdapting(type, stand_in);
        return stand_in;
    }
    if (list != nullptr && type.kind == Kind::Array) {
        CheckLength(type, list->size());
        Value::List items;
        for (const Value& item : *list) {
            path += fmt::format("[{}]", items.size());
            items.push_back(ConvertPart(*type.element, range, item, path));
            path.resize(own_length);
        }
        return items;
    }
    if (map != nullptr && type.kind == Kind::Map) {
        Value::Map entries;
        std::set<std::string> keys;
        for (const auto& [text, entry] : *map) {
            const auto [key, is_new] = keys.insert(detail::ConvertKey(*type.key, text));
            if (!is_new) Fail("the key '{}' is given twice", *key);
            path += fmt::format("[{}]", *key);
            entries.emplace_back(*key, ConvertPart(*type.element, range, entry, path));
            path.resize(own_length);
        }
        return entries;
    }
    if (map != nullptr && type.kind == Kind::Struct) {
        Value::Map parts;
        for (const auto& [name, part] : *map) {
            const Field& field = type.RequireField(name);
            path += "." + field.name;
            parts.emplace_back(field.name, ConvertField(field, part, path));
            path.resize(own_length);
        }
        return parts;
    }
    return ConvertLeaf(type, range, value);
}

Value ConvertField(const Field& field, const Value& value, std::string& path) {
    if (field.access != Access::Public) Fail("it is {}", field.access == Access::Private ? "private" : "read-only");
    return ConvertPart(*field.type, field.attributes.range, value, path);
}

/// Keeps what fits of a value.
struct Migrator {
    const Dropped& dropped;
    bool resizes = true;  ///< Whether an array of fixed length may have had another.

    [[nodiscard]] std::optional<Value> Part(const Type& type, const Value& saved, const std::string& path) const {
        const auto* list = saved.If<Value::List>();
        const auto* map = saved.If<Value::Map>();
        if (type.kind == Kind::Optional) return saved.is_null() ? Value() : Part(*type.element, saved, path);
        if (type.kind == Kind::Adapted) {
            std::optional<Value> stand_in = Part(*type.element, saved, path);
            return stand_in && Passes(path, [&] { TryAdapting(type, *stand_in); }) ? stand_in : std::nullopt;
        }
        if (list != nullptr && type.kind == Kind::Array) return Items(type, *list, path);
        if (map != nullptr && type.kind == Kind::Map) return Entries(type, *map, path);
        if (map != nullptr && type.kind == Kind::Struct) return Members(type, *map, path);
        std::optional<Value> leaf;
        Passes(path, [&] { leaf = Fit(type, saved); });
        return leaf;
    }

    [[nodiscard]] std::optional<Fields::value_type> Member(const Type& owner, const Fields::value_type& saved,
                                                           const std::string& path) const {
        const Field* field = owner.FindFieldOrRenamed(saved.first);
        const std::string field_path = fmt::format("{}.{}", path, saved.first);
        if (field == nullptr) {
            dropped(field_path, owner.name + " no longer has this field");
        } else if (std::optional<Value> fitted = Part(*field->type, saved.second, field_path)) {
            return Fields::value_type(field->name, std::move(*fitted));
        }
        return std::nullopt;
    }

    [[nodiscard]] Value Members(const Type& type, const Value::Map& saved, const std::string& path) const {
        Value::Map parts;
        parts.reserve(saved.size());
        for (const auto& part : saved) {
            if (auto fitted = Member(type, part, path)) parts.push_back(std::move(*fitted));
        }
        return parts;
    }

    /// In an array of fixed length each item keeps its place, so none is left out of the middle.
    [[nodiscard]] std::optional<Value> Items(const Type& type, const Value::List& saved,
                                             const std::string& path) const {
        const bool is_fixed = type.fixed_length != 0;
        if ((type.is_tuple || !resizes) && !Passes(path, [&] { CheckLength(type, saved.size()); })) return std::nullopt;
        Value::List items;
        for (std::size_t i = 0; i < saved.size(); ++i) {
            const std::string item_path = fmt::format("{}[{}]", path, i);
            if (is_fixed && i == type.fixed_length) {
                dropped(item_path, fmt::format("{} has no room for this item and those after it", type.name));
                break;
            }
            std::optional<Value> item = Part(*type.element, saved[i], item_path);
            if (!item && is_fixed) return std::nullopt;
            if (item) items.push_back(std::move(*item));
        }
        return items;
    }

    [[nodiscard]] Value Entries(const Type& type, const Value::Map& saved, const std::string& path) const {
        Value::Map entries;
        for (const auto& [text, entry] : saved) {
            const std::string entry_path = fmt::format("{}[{}]", path, text);
            const std::optional<Value> key = Part(*type.key, detail::KeyOfText(*type.key, text), entry_path);
            std::optional<Value> fitted = key ? Part(*type.element, entry, entry_path) : std::nullopt;
            if (key && fitted) entries.emplace_back(detail::TextOfKey(*key), std::move(*fitted));
        }
        return entries;
    }

    template <class Check>
    bool Passes(const std::string& path, Check check) const {
        try {
            check();
            return true;
        } catch (const Error& error) {
            dropped(path, error.what());
            return false;
        }
    }
};

}  // namespace

Value Convert(const Field& field, const Value& value) {
    std::string path = field.name;
    try {
        return ConvertField(field, value, path);
    } catch (const Error& error) {
        Fail("field '{}': {}", path, error.what());
    }
}

std::string detail::ConvertKey(const Type& key, std::string_view text) {
    std::string path;
    return TextOfKey(ConvertPart(key, std::nullopt, KeyOfText(key, text), path));
}

Value detail::Conform(const Type& type, const Value& value) {
    const Dropped refuse = [](const std::string& path, const std::string& reason) {
        throw Error(path.empty() ? reason : fmt::format("at {}: {}", path, reason));
    };
    return Migrator{.dropped = refuse, .resizes = false}.Part(type, value, "").value_or(Value());
}

std::optional<Fields::value_type> MigrateField(const Type& owner, const Fields::value_type& saved,
                                               const std::string& path, const Dropped& dropped) {
    return Migrator{dropped}.Member(owner, saved, path);
}

std::optional<Value> Migrate(const Type& type, const Value& saved, const std::string& path, const Dropped& dropped) {
    return Migrator{dropped}.Part(type, saved, path);
}

}  // namespace tickwork
