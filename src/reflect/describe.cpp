#include "tickwork/reflect/describe.h"

#include <algorithm>

#include "base/fail.h"
#include "base/platform/demangle.h"

namespace tickwork {
namespace {

/// A type that a Value holds directly, as a `Held`.
template <class T, class Held = T>
Type Primitive(Kind kind, std::string name) {
    Type type = detail::NativeType<T>(kind, std::move(name));
    type.native.read = [](const void* object) { return Value(*static_cast<const T*>(object)); };
    type.native.write = [](void* object, const Value& from) {
        if constexpr (std::same_as<T, Value>) {
            *static_cast<T*>(object) = from;
        } else {
            *static_cast<T*>(object) = static_cast<T>(from.As<Held>());
        }
    };
    return type;
}

template <class T>
Type Integer() {
    const std::string bits = sizeof(T) == 4 ? "" : std::to_string(sizeof(T) * 8);
    if constexpr (std::is_signed_v<T>) {
        return Primitive<T, std::int64_t>(Kind::Int, "int" + bits);
    } else {
        return Primitive<T, std::uint64_t>(Kind::UInt, "uint" + bits);
    }
}

bool IsNamedByUser(const Type& type) {
    return type.kind == Kind::Struct || type.kind == Kind::Enum || type.kind == Kind::Adapted || type.is_tuple;
}

}  // namespace

TypeTable::TypeTable() {
    [this]<class... T>(std::type_identity<T>... /*types*/) {
        ((Add(detail::KeyOf<T>(), Integer<T>()),
          Add(detail::KeyOf<std::make_unsigned_t<T>>(), Integer<std::make_unsigned_t<T>>())),
         ...);
    }(std::type_identity<signed char>{}, std::type_identity<short>{}, std::type_identity<int>{},
      std::type_identity<long>{}, std::type_identity<long long>{});
    Add(detail::KeyOf<bool>(), Primitive<bool>(Kind::Bool, "bool"));
    Add(detail::KeyOf<float>(), Primitive<float>(Kind::Float, "float"));
    Add(detail::KeyOf<double>(), Primitive<double>(Kind::Float, "double"));
    Add(detail::KeyOf<std::string>(), Primitive<std::string>(Kind::String, "string"));
    Add(detail::KeyOf<vec3>(), Primitive<vec3>(Kind::Vec3, "vec3"));
    Add(detail::KeyOf<quat>(), Primitive<quat>(Kind::Quat, "quat"));
    Add(detail::KeyOf<Value>(), Primitive<Value>(Kind::Any, "Value"));
}

const Type* TypeTable::Find(detail::TypeKey key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? nullptr : found->second;
}

bool TypeTable::HasTypeNamed(std::string_view name) const {
    return std::ranges::any_of(by_key_, [name](const auto& entry) { return entry.second->name == name; });
}

Type& TypeTable::Add(detail::TypeKey key, Type type) {
    auto owned = std::make_shared<Type>(std::move(type));
    Index(key, *owned);
    return *types_.emplace_back(std::move(owned));
}

void TypeTable::Index(detail::TypeKey key, const Type& type) {
    if (const Type* known = Find(key))
        Fail("the C++ type of '{}' is already described, as '{}'", type.name, known->name);
    if (IsNamedByUser(type) && HasTypeNamed(type.name)) Fail("two types are named '{}'", type.name);
    by_key_.emplace(key, &type);
}

void TypeTable::FailUndescribed(const std::type_info& type) {
    Fail("{} has not been described; describe it with Struct, Enum or Adapt before the types that use it",
         platform::Demangle(type));
}

void detail::DescribeMember(const Type& owner, std::string_view member, const std::function<void()>& describe) {
    try {
        describe();
    } catch (const Error& error) {
        Fail("{}.{}: {}", owner.name, member, error.what());
    }
}

void detail::AddField(Type& owner, Field field) {
    if (owner.FindField(field.name) != nullptr) Fail("{} has two fields named '{}'", owner.name, field.name);
    owner.fields.push_back(std::move(field));
}

void detail::NameParameters(Method& method, std::initializer_list<const char*> names) {
    if (names.size() == 0) return;
    if (names.size() != method.parameters.size()) {
        Fail("{} has {} parameters but {} names for them", method.name, method.parameters.size(), names.size());
    }
    for (std::size_t i = 0; i < names.size(); ++i) method.parameters[i].name = std::data(names)[i];
}

}  // namespace tickwork
