#pragma once

// Describing C++ types, so that files, scripts, saves and the editor can use them.

#include <cstring>
#include <initializer_list>
#include <memory>
#include <new>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>

#include "tickwork/reflect/generic.h"

namespace tickwork {

namespace detail {

/// Identifies a C++ type without comparing names.
using TypeKey = const void*;
template <class T>
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a linker may fold constants into one
inline char type_tag = 0;
template <class T>
constexpr TypeKey KeyOf() {
    return &type_tag<std::remove_const_t<T>>;
}

/// Specialised for the parameter that a method may take first to learn whose it is.
template <class T>
inline constexpr bool kIsContext = false;

/// How a parameter or result is held in memory: views become strings.
template <class T>
using Stored = std::conditional_t<std::is_same_v<std::decay_t<T>, std::string_view>, std::string, std::decay_t<T>>;

template <class R, class Object, class... Args>
struct Shape {};
template <class R, class C, bool kNoexcept, class... Args>
Shape<R, C&, Args...> ShapeOf(R (C::*)(Args...) noexcept(kNoexcept));
template <class R, class C, bool kNoexcept, class... Args>
Shape<R, const C&, Args...> ShapeOf(R (C::*)(Args...) const noexcept(kNoexcept));
template <class R, class Object, class... Args>
Shape<R, Object, Args...> ShapeOf(R (*)(Object, Args...));
template <class R, class Lambda, bool kNoexcept, class Object, class... Args>
Shape<R, Object, Args...> ShapeOfCall(R (Lambda::*)(Object, Args...) const noexcept(kNoexcept));
template <class Lambda>
auto ShapeOf(const Lambda&) -> decltype(ShapeOfCall(&Lambda::operator()));

template <class Member>
std::string IdentityOf(Member member) {
    std::string bytes(sizeof(member), '\0');
    std::memcpy(bytes.data(), static_cast<const void*>(&member), sizeof(member));
    return bytes;
}

/// Where `part(object)` lies inside a T. No object is read.
template <class T, class Part>
std::size_t OffsetIn(Part part) {
    std::allocator<T> allocator;
    T* object = allocator.allocate(1);
    const auto offset = reinterpret_cast<const char*>(part(object)) - reinterpret_cast<const char*>(object);
    allocator.deallocate(object, 1);
    return static_cast<std::size_t>(offset);
}

/// Runs `describe`, and puts the member's name before the message of an Error from it.
void DescribeMember(const Type& owner, std::string_view member, const std::function<void()>& describe);
void AddField(Type& owner, Field field);
void NameParameters(Method& method, std::initializer_list<const char*> names);

}  // namespace detail

template <class T, class Derived = void>
class TypeBuilder;

/// The described types of a program. Describe a type before those that use it. Copies share the descriptions made so
/// far.
class TypeTable {
public:
    TypeTable();

    /// Describes a struct that fields, parameters and results can then use, and returns the builder on which to list
    /// its members. Like Enum and Adapt, it throws Error if T is described already or the name is taken.
    template <class T>
    TypeBuilder<T> Struct(std::string name) {
        return {*this, Add(detail::KeyOf<T>(), detail::NativeType<T>(Kind::Struct, std::move(name)))};
    }

    /// Describes an enum. Files and saves have the enumerators' names, so their numbers may change.
    template <class T>
        requires std::is_enum_v<T>
    void Enum(std::string name, std::initializer_list<std::pair<const char*, T>> enumerators) {
        Type type = detail::NativeType<T>(Kind::Enum, std::move(name));
        type.element = &Of<std::underlying_type_t<T>>();
        for (const auto& [text, value] : enumerators)
            type.enumerators.push_back({text, static_cast<std::int64_t>(value)});
        Add(detail::KeyOf<T>(), std::move(type));
    }

    /// Describes an opaque T by a type that is known: files, scripts, saves and the network have the `StandIn` that
    /// `to(const T&)` gives, and `from(const StandIn&)` makes a T of that again or throws to refuse it. Both are called
    /// often and from any thread that runs a world, and `to` must give back what `from` was given.
    template <class T, class StandIn, class To, class From>
    void Adapt(std::string name, To to, From from) {
        Add(detail::KeyOf<T>(), detail::AdaptedType<T, StandIn>(std::move(name), Of<StandIn>(), to, from));
    }

    /// The description of T. Throws Error if T, or a type inside it, has not been described.
    template <class T>
    const Type& Of() {
        if (const Type* known = Find(detail::KeyOf<T>())) return *known;
        if constexpr (requires { detail::Generic<T>::Make(*this); }) {
            return Add(detail::KeyOf<T>(), detail::Generic<T>::Make(*this));
        } else {
            FailUndescribed(typeid(T));
        }
    }

    /// The description that has been made for a `detail::KeyOf<T>()`, or null.
    [[nodiscard]] const Type* Find(detail::TypeKey key) const;
    /// Whether any described type has that name.
    [[nodiscard]] bool HasTypeNamed(std::string_view name) const;

    /// Everything described by Struct, Enum and Adapt, and the types that they use, in order of description.
    [[nodiscard]] const std::vector<std::shared_ptr<Type>>& value_types() const { return types_; }

protected:
    Type& Add(detail::TypeKey key, Type type);
    /// Makes Find and Of give a type that something else owns. Throws Error if its key or name is taken.
    void Index(detail::TypeKey key, const Type& type);

private:
    [[noreturn]] static void FailUndescribed(const std::type_info& type);

    std::vector<std::shared_ptr<Type>> types_;
    std::unordered_map<detail::TypeKey, const Type*> by_key_;
};

/// Lists the members of a T, in a chain of calls. A member whose type has not been described is an Error that names it.
/// Attributes apply to the member listed last, or before any to the type.
template <class T, class Derived>
class TypeBuilder {
    using Builder = std::conditional_t<std::is_void_v<Derived>, TypeBuilder, Derived>;

public:
    TypeBuilder(TypeTable& table, Type& type) : table_(&table), type_(&type), attributes_(&type.attributes) {}

    /// A data member, which is then saved, rewound and hashed.
    template <class M, class Owner>
    Builder& Field(std::string name, M Owner::* member, Access access = Access::Public) {
        const std::size_t offset = detail::OffsetIn<T>([member](T* object) { return &(object->*member); });
        const Type* type = nullptr;
        detail::DescribeMember(*type_, name, [&] { type = &table_->Of<M>(); });
        detail::AddField(*type_, {std::move(name), type, offset, access});
        return Annotate(type_->fields.back().attributes);
    }

    /// A member function, or a lambda that takes the object first. A component's may take its Self next. What a lambda
    /// captures is shared by all worlds, and is neither saved nor rewound.
    template <class Function>
    Builder& Method(std::string name, Function function, std::initializer_list<const char*> parameter_names = {}) {
        type_->methods.push_back(Describe(std::move(name), function));
        detail::NameParameters(type_->methods.back(), parameter_names);
        return Annotate(type_->methods.back().attributes);
    }

    /// A computed value that scripts can read, and with a `setter` write. Each function is of a form that Method takes.
    template <class Getter>
    Builder& Property(const std::string& name, Getter getter) {
        type_->properties.push_back({name, Describe(name, getter)});
        return Annotate(type_->properties.back().attributes);
    }

    template <class Getter, class Setter>
    Builder& Property(const std::string& name, Getter getter, Setter setter) {
        type_->properties.push_back({name, Describe(name, getter), Describe(name, setter)});
        return Annotate(type_->properties.back().attributes);
    }

    /// Text for the reference and the editor's tips.
    Builder& Description(std::string text) { return Set(attributes_->description, std::move(text)); }
    /// The heading under which the editor lists it.
    Builder& Category(std::string text) { return Set(attributes_->category, std::move(text)); }
    /// Refuses numbers outside these bounds from files, scripts and the editor.
    Builder& Range(double low, double high) { return Set(attributes_->range, tickwork::Range{low, high}); }
    /// A former name, which files and saves may still use.
    Builder& RenamedFrom(std::string name) { return Set(attributes_->renamed_from.emplace_back(), std::move(name)); }
    /// A save with a lower version gets OnMigrate.
    Builder& Version(int version) { return Set(type_->attributes.version, version); }
    /// A field whose value a server shares with its clients.
    Builder& Replicated() { return Set(attributes_->replicated, true); }
    /// A field of which each machine has a value of its own in OnLocalFrame.
    Builder& Local() { return Set(attributes_->local, true); }
    /// A method that runs on the server, or on the clients, when it is called from a script or by Net::Call.
    Builder& ServerRpc() { return Set(attributes_->rpc, Rpc::Server); }
    Builder& ClientRpc() { return Set(attributes_->rpc, Rpc::Client); }

protected:
    Builder& builder() { return static_cast<Builder&>(*this); }

private:
    Builder& Annotate(Attributes& attributes) { return Set(attributes_, &attributes); }

    template <class To, class From>
    Builder& Set(To& to, From from) {
        to = std::move(from);
        return builder();
    }

    template <class Function>
    tickwork::Method Describe(std::string name, Function function) {
        tickwork::Method method;
        detail::DescribeMember(*type_, name, [&] { method = Bind(function, decltype(detail::ShapeOf(function)){}); });
        method.name = std::move(name);
        if constexpr (std::is_member_function_pointer_v<Function>) method.identity = detail::IdentityOf(function);
        return method;
    }

    template <class Function, class R, class Object, class Context, class... Args>
        requires detail::kIsContext<std::decay_t<Context>>
    tickwork::Method Bind(Function function, detail::Shape<R, Object, Context, Args...> /*shape*/) {
        return BindCall<R, Object, Args...>([function](T& object, const void* context, const auto&... args) -> R {
            return std::invoke(function, object, *static_cast<const std::decay_t<Context>*>(context), args...);
        });
    }

    template <class Function, class R, class Object, class... Args>
    tickwork::Method Bind(Function function, detail::Shape<R, Object, Args...> /*shape*/) {
        return BindCall<R, Object, Args...>([function](T& object, const void* /*context*/, const auto&... args) -> R {
            return std::invoke(function, object, args...);
        });
    }

    template <class R, class Object, class... Args, class Call>
    tickwork::Method BindCall(Call call) {
        tickwork::Method method{.parameters = {Parameter{"", &table_->Of<detail::Stored<Args>>()}...},
                                .is_const = !std::is_same_v<Object, std::decay_t<Object>&>};
        if constexpr (!std::is_void_v<R>) method.result = &table_->Of<detail::Stored<R>>();
        method.invoke = [call](void* object, const void* context, const void* const* arguments, void* result) {
            const auto unpack = [&]<std::size_t... I>(std::index_sequence<I...>) -> R {
                return call(*static_cast<T*>(object), context,
                            *static_cast<const detail::Stored<Args>*>(arguments[I])...);
            };
            if constexpr (std::is_void_v<R>) {
                static_cast<void>(result);
                unpack(std::index_sequence_for<Args...>{});
            } else {
                new (result) detail::Stored<R>(unpack(std::index_sequence_for<Args...>{}));
            }
        };
        return method;
    }

    TypeTable* table_;
    Type* type_;
    Attributes* attributes_;
};

}  // namespace tickwork
