#include "reflect/typed_values.h"

#include <charconv>
#include <cmath>
#include <set>

#include "base/fail.h"
#include "reflect/native_object.h"

namespace tickwork::detail {
namespace {

constexpr std::string_view kUnitsKey = "units";

/// The nearest. The longest Duration rounds up to 2^63 units as a double, so that must lead back to it.
std::optional<Duration> NearestDuration(double seconds) {
    constexpr double kMostUnits = 0x1p63;
    const double units = seconds * static_cast<double>(Duration::period::den);
    if (!(std::abs(units) <= kMostUnits)) return std::nullopt;
    return units == kMostUnits ? Duration::max() : Duration(std::llround(units));
}

template <class Integer>
std::optional<Value> ParseInteger(std::string_view text) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional<Value>(number) : std::nullopt;
}

}  // namespace

Value Completed(const Type& type, Value value) {
    if (type.native.construct == nullptr) return value;
    NativeObject fresh;
    void* object = fresh.Make(type);
    Write(type, object, value);
    return Read(type, object);
}

void Overlay(const Type& type, Value& value, Value other) {
    if (type.kind == Kind::Any) return value.Merge(std::move(other));
    if (type.kind != Kind::Struct || value.If<Value::Map>() == nullptr || other.If<Value::Map>() == nullptr) {
        value = std::move(other);
        return;
    }
    for (auto& [name, part] : other.As<Value::Map>()) {
        if (Value* own = value.Find(name)) {
            Overlay(*type.RequireField(name).type, *own, std::move(part));
        } else {
            value.As<Value::Map>().emplace_back(std::move(name), std::move(part));
        }
    }
}

Value DurationValue(Duration time) {
    if (NearestDuration(ToSeconds(time)) == time) return ToSeconds(time);
    return Value::Map{{std::string(kUnitsKey), time.count()}};
}

Duration DurationOf(const Value& value) {
    if (const Value* units = value.Find(kUnitsKey); units != nullptr && value.As<Value::Map>().size() == 1)
        return Duration(units->AsInteger());
    const std::optional<Duration> time = NearestDuration(value.AsNumber());
    if (!time) Fail("{} s is out of range for a Duration, which holds up to 414 years", value.ToString());
    return *time;
}

std::string TextOfKey(const Value& key) {
    return key.If<std::string>() != nullptr ? key.As<std::string>() : key.ToString();
}

Value KeyOfText(const Type& key, std::string_view text) {
    if (key.StandIn().kind == Kind::String) return text;
    return ParseInteger<std::int64_t>(text).value_or(ParseInteger<std::uint64_t>(text).value_or(text));
}

const Type* FindWithin(const Type& type, const std::function<bool(const Type&)>& test,
                       bool (*follows)(const Type& owner, const Field& field)) {
    std::set<const Type*> seen;  // A struct may hold a container of itself.
    const auto find = [&](const auto& again, const Type& within) -> const Type* {
        if (!seen.insert(&within).second) return nullptr;
        if (test(within)) return &within;
        if (within.is_container()) return again(again, *within.element);
        for (const Field& field : within.fields) {
            if (follows != nullptr && !follows(within, field)) continue;
            if (const Type* found = again(again, *field.type)) return found;
        }
        return nullptr;
    };
    return find(find, type);
}

}  // namespace tickwork::detail
