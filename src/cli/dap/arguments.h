#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/fail.h"

namespace tickwork::cli::dap {

using Json = nlohmann::json;

/// A view of an object in a request. It throws Error, naming the member, for one that is missing or of another type.
/// A null counts as missing.
class Arguments {
public:
    /// Null stands for an empty object. Otherwise `object` must outlive this.
    explicit Arguments(const Json* object) : object_(object) {}

    /// T is a bool, an integer, a string, Arguments, or a vector of one of those.
    template <class T>
    [[nodiscard]] std::optional<T> Find(const char* name) const {
        if (object_ == nullptr) return std::nullopt;
        const auto member = object_->find(name);
        if (member == object_->end() || member->is_null()) return std::nullopt;
        return Read<T>(*member, name);
    }
    template <class T>
    [[nodiscard]] T Get(const char* name) const {
        std::optional<T> value = Find<T>(name);
        if (!value) Fail("'{}' is missing", name);
        return *std::move(value);
    }
    template <class T>
    [[nodiscard]] T Get(const char* name, T otherwise) const {
        return Find<T>(name).value_or(std::move(otherwise));
    }

private:
    template <class T>
    static T Read(const Json& value, const char* name) {
        const auto require = [&](bool holds, const char* kind) {
            if (!holds) Fail("'{}' takes {}, and was given a value of type {}", name, kind, value.type_name());
        };
        if constexpr (std::same_as<T, bool>) {
            require(value.is_boolean(), "true or false");
            return value.get<bool>();
        } else if constexpr (std::integral<T>) {
            require(value.is_number_integer(), "a whole number");
            const bool fits = value.is_number_unsigned() ? std::in_range<T>(value.get<std::uint64_t>())
                                                         : std::in_range<T>(value.get<std::int64_t>());
            if (!fits) Fail("'{}' cannot be {}", name, value.dump());
            return value.get<T>();
        } else if constexpr (std::same_as<T, std::string>) {
            require(value.is_string(), "a string");
            return value.get<std::string>();
        } else if constexpr (std::same_as<T, Arguments>) {
            require(value.is_object(), "an object");
            return Arguments(&value);
        } else {
            require(value.is_array(), "an array");
            T items;
            for (const Json& item : value) items.push_back(Read<typename T::value_type>(item, name));
            return items;
        }
    }

    const Json* object_;
};

}  // namespace tickwork::cli::dap
