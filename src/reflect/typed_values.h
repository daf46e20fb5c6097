#pragma once

// Working on a Value with the help of its Type.

#include <functional>

#include "tickwork/base/time.h"
#include "tickwork/reflect/type.h"

namespace tickwork::detail {

/// The value in the form that Write takes. Unlike Convert it accepts whatever an object can hold, and unlike Migrate it
/// throws Error for what does not fit.
Value Conform(const Type& type, const Value& value);

/// What a new C++ object holds once `value` has been written to it: with all members, and its maps in their own order.
/// A script's type gives `value` back.
Value Completed(const Type& type, Value value);

/// Lays `other` over `value`. Structs merge field by field and dictionaries key by key, and all else is replaced.
void Overlay(const Type& type, Value& value, Value other);

Value DurationValue(Duration time);
/// Of a number of seconds or `{units: N}`. Throws Error for anything else.
Duration DurationOf(const Value& value);

/// Between a map's key and its text. A key that was read from text has not been checked against its type.
std::string TextOfKey(const Value& key);
Value KeyOfText(const Type& key, std::string_view text);
/// The one spelling of a key that a file or a caller gives. Throws Error if it is no such key.
std::string ConvertKey(const Type& key, std::string_view text);

/// The type of what a present `value` of `type` really holds, past optionals and adapters.
inline const Type& Unwrapped(const Type& type) {
    return type.kind == Kind::Optional || type.kind == Kind::Adapted ? Unwrapped(*type.element) : type;
}

/// Calls `visit(const Type&, Value&)` on each part of `value` that is neither a struct nor a container.
template <class V, class Visit>
void ForEachTypedLeaf(const Type& type, V& value, const Visit& visit) {
    if (type.kind == Kind::Array) {
        for (auto& item : value.template As<Value::List>()) ForEachTypedLeaf(*type.element, item, visit);
    } else if (type.kind == Kind::Struct || type.kind == Kind::Map) {
        for (auto& [name, part] : value.template As<Value::Map>())
            ForEachTypedLeaf(type.kind == Kind::Map ? *type.element : *type.RequireField(name).type, part, visit);
    } else if (!type.is_container()) {
        visit(type, value);
    } else if (type.kind != Kind::Optional || !value.is_null()) {
        ForEachTypedLeaf(*type.element, value, visit);
    }
}

/// The first type that passes `test`, of `type` itself and all that it holds; or null. It looks only into the fields
/// that `follows` allows, if that is given.
const Type* FindWithin(const Type& type, const std::function<bool(const Type&)>& test,
                       bool (*follows)(const Type& owner, const Field& field) = nullptr);

}  // namespace tickwork::detail
