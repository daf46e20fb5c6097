#include "tickwork/reflect/value.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "base/fail.h"
#include "reflect/migration.h"

namespace tickwork {
namespace {

constexpr std::array<std::string_view, std::variant_size_v<Value::Variant>> kAlternatives{
    "nothing", "a bool", "an integer", "an unsigned integer", "a float", "a double",  "a string", "a vec3", "a quat",
    "a list",  "a map",  "bytes",      "an entity",           "a timer", "an entity", "an object"};

std::string Quoted(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') quoted += '\\';
        const bool control = static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F;
        quoted += control ? fmt::format("\\x{:02x}", byte) : std::string(1, byte);
    }
    return quoted + '"';
}

/// The shortest text that reads back as the same number.
template <class Real>
std::string RealText(Real number) {
    if (std::isnan(number)) return ".nan";
    if (std::isinf(number)) return number > 0 ? ".inf" : "-.inf";
    return fmt::format("{}", number);
}

template <class Range, class Text>
std::string Joined(const Range& range, Text text) {
    std::string joined;
    for (const auto& item : range) joined += (joined.empty() ? "" : ", ") + text(item);
    return joined;
}

struct Printer {
    std::string operator()(std::monostate /*nothing*/) const { return "null"; }
    std::string operator()(std::integral auto number) const { return fmt::format("{}", number); }
    std::string operator()(std::floating_point auto number) const { return RealText(number); }
    std::string operator()(const std::string& text) const { return Quoted(text); }
    std::string operator()(vec3 v) const { return "[" + Joined(std::array{v.x, v.y, v.z}, *this) + "]"; }
    std::string operator()(quat q) const { return "[" + Joined(std::array{q.x, q.y, q.z, q.w}, *this) + "]"; }
    std::string operator()(const Value::List& list) const {
        return "[" + Joined(list, std::mem_fn(&Value::ToString)) + "]";
    }
    std::string operator()(const Value::Map& map) const { return "{" + Joined(map, *this) + "}"; }
    std::string operator()(const Value::Map::value_type& entry) const {
        return detail::KeyText(entry.first) + ": " + entry.second.ToString();
    }
    std::string operator()(const Value::Bytes& bytes) const {
        return fmt::format("{{bytes: '{:02x}'}}", fmt::join(bytes, ""));
    }
    std::string operator()(detail::EntityHandle entity) const {
        return entity.runtime ? "{entity: some}" : "{entity: 0}";
    }
    std::string operator()(detail::TimerHandle timer) const { return fmt::format("{{timer: {}}}", timer.serial); }
    std::string operator()(detail::EntityLink link) const { return fmt::format("{{entity: {}}}", link.number); }
    std::string operator()(detail::ObjectLink link) const { return fmt::format("{{object: {}}}", link.index); }
};

}  // namespace

std::string detail::KeyText(std::string_view key) {
    constexpr std::array<std::string_view, 7> kNotStrings{"true", "false", "null", "yes", "no", "on", "off"};
    const auto is_letter = [](char byte) { return byte == '_' || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z'); };
    const bool plain = !key.empty() && is_letter(key.front()) && std::ranges::all_of(key, [&](char byte) {
        return is_letter(byte) || (byte >= '0' && byte <= '9');
    }) && std::ranges::none_of(kNotStrings, [&](std::string_view word) {
        return std::ranges::equal(word, key, [](char lower, char byte) { return lower == (byte | ' '); });
    });
    return plain ? std::string(key) : Quoted(key);
}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

double Value::AsNumber() const {
    if (const auto* number = If<double>()) return *number;
    if (const auto* number = If<float>()) return *number;
    if (const auto* number = If<std::int64_t>()) return static_cast<double>(*number);
    if (const auto* number = If<std::uint64_t>()) return static_cast<double>(*number);
    Fail("expected a number, not {}", kAlternatives[variant_.index()]);
}

std::int64_t Value::AsInteger() const {
    if (const auto* number = If<std::int64_t>()) return *number;
    if (const auto* number = If<std::uint64_t>(); number != nullptr && std::in_range<std::int64_t>(*number)) {
        return static_cast<std::int64_t>(*number);
    }
    const double number = AsNumber();
    if (number != std::floor(number)) Fail("expected a whole number, not {}", ToString());
    if (!(number >= -0x1p63 && number < 0x1p63)) Fail("{} is too large for an integer", ToString());
    return static_cast<std::int64_t>(number);
}

const Value* Value::Find(std::string_view key) const {
    const Map* map = If<Map>();
    if (map == nullptr) return nullptr;
    detail::Migration::NoteLookup(*this, key);
    const auto entry = std::ranges::find(*map, key, &Map::value_type::first);
    return entry == map->end() ? nullptr : &entry->second;
}

Value* Value::Find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).Find(key)); }

const Value& Value::operator[](std::string_view key) const {
    const Value* entry = Find(key);
    if (entry == nullptr) Fail("'{}' is missing", key);
    return *entry;
}

void Value::Merge(Value other) {
    if (If<Map>() == nullptr || other.If<Map>() == nullptr) {
        *this = std::move(other);
        return;
    }
    for (auto& [key, value] : other.As<Map>()) {
        if (Value* own = Find(key)) {
            own->Merge(std::move(value));
        } else {
            As<Map>().emplace_back(std::move(key), std::move(value));
        }
    }
}

std::string Value::ToString() const { return std::visit(Printer{}, variant_); }

bool Value::operator==(const Value& other) const {
    return std::visit(
        [&]<class T>(const T& own) {
            const T* theirs = other.If<T>();
            if (theirs == nullptr) return false;
            if constexpr (std::floating_point<T> || std::same_as<T, vec3> || std::same_as<T, quat>) {
                using Bits = std::array<std::byte, sizeof(T)>;
                return std::bit_cast<Bits>(own) == std::bit_cast<Bits>(*theirs);
            } else {
                return own == *theirs;
            }
        },
        variant_);
}

void Value::FailToBe(const Value& example) const {
    Fail("expected {}, not {}", kAlternatives[example.variant_.index()], kAlternatives[variant_.index()]);
}

}  // namespace tickwork
