#pragma once

// Registers lambdas with the engine. The generic calling convention is both portable and, with the arguments
// unpacked at compile time, the fastest one.

#include <array>
#include <cstring>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "script/vm.h"

namespace tickwork::script {

/// A `?&` parameter, as it lies on the script stack.
struct [[gnu::packed]] Any {
    void* address;
    int type_id;
};

namespace generic {

enum class Style : std::uint8_t {
    Function,
    Method,       ///< The lambda takes the object first.
    Constructor,  ///< The lambda returns the object.
};

template <class T>
T Load(const char* from) {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may be a pointer
    return value;
}

/// The engine passes null for a field or global that is used before it has been made.
[[noreturn]] void FailOnUnmade();

/// Arguments lie side by side, in order, each taking whole 4-byte words.
template <class T>
constexpr std::size_t StackBytes() {
    if constexpr (std::is_same_v<T, Vm&>) return 0;
    if constexpr (std::is_reference_v<T> || std::is_pointer_v<T>) return sizeof(void*);
    return std::max<std::size_t>(sizeof(T), 4);  // NOLINT(bugprone-sizeof-expression)
}

template <class T>
T Argument(asIScriptGeneric& call, const char* at) {
    if constexpr (std::is_same_v<T, Vm&>) {
        return *static_cast<Vm*>(call.GetAuxiliary());
    } else if constexpr (std::is_reference_v<T>) {
        auto* object = Load<std::remove_reference_t<T>*>(at);
        if (object == nullptr) FailOnUnmade();
        return *object;
    } else {
        static_assert(std::is_scalar_v<T> || std::is_same_v<T, Any>, "take an object as `const T &in`");
        return Load<T>(at);
    }
}

template <Style kStyle, class Lambda, class R, class Object, class... Args>
struct Unpacker {
    static constexpr std::array<std::size_t, sizeof...(Args) + 1> kOffsets = [] {
        std::array<std::size_t, sizeof...(Args) + 1> offsets{};
        [[maybe_unused]] std::size_t i = 0;
        ((offsets[i + 1] = offsets[i] + StackBytes<Args>(), ++i), ...);
        return offsets;
    }();

    template <std::size_t... I>
    [[gnu::always_inline]] static R Invoke(asIScriptGeneric& call, [[maybe_unused]] const char* stack,
                                           std::index_sequence<I...> /*indices*/) {
        if constexpr (kStyle == Style::Method) {
            return Lambda{}(*static_cast<Object*>(call.GetObject()), Argument<Args>(call, stack + kOffsets[I])...);
        } else {
            return Lambda{}(Argument<Args>(call, stack + kOffsets[I])...);
        }
    }

    static void Call(asIScriptGeneric* call) {
        constexpr std::index_sequence_for<Args...> kIndices;
        const char* stack = kOffsets.back() > 0 ? static_cast<const char*>(call->GetAddressOfArg(0)) : nullptr;
        if constexpr (kStyle == Style::Constructor) {
            new (call->GetObject()) R(Invoke(*call, stack, kIndices));
        } else if constexpr (std::is_void_v<R>) {
            Invoke(*call, stack, kIndices);
        } else if constexpr (std::is_reference_v<R>) {
            new (call->GetAddressOfReturnLocation()) const void*(&Invoke(*call, stack, kIndices));
        } else if constexpr (std::is_class_v<R> && kOffsets.back() > 0) {
            new (Load<void*>(stack - sizeof(void*))) R(Invoke(*call, stack, kIndices));  // It precedes the arguments.
        } else {
            new (call->GetAddressOfReturnLocation()) R(Invoke(*call, stack, kIndices));
        }
    }
};

template <Style kStyle, class Lambda, class R, class... Args>
    requires(kStyle != Style::Method)
asSFuncPtr Wrap(R (Lambda::*)(Args...) const) {
    return asFunctionPtr<asGENFUNC_t>(Unpacker<kStyle, Lambda, R, void, Args...>::Call);
}

template <Style kStyle, class Lambda, class R, class Object, class... Args>
    requires(kStyle == Style::Method)
asSFuncPtr Wrap(R (Lambda::*)(Object&, Args...) const) {
    return asFunctionPtr<asGENFUNC_t>(Unpacker<kStyle, Lambda, R, Object, Args...>::Call);
}

}  // namespace generic

/// Binds the members of one type, or global functions. A lambda's parameters mirror the declaration's, with a C++
/// reference for `&in` and a pointer for a handle; a `Vm&` may stand anywhere among them. What it throws becomes a
/// script error. A handle that it returns must bring a reference.
class Binder {
public:
    explicit Binder(Vm& vm, std::string type = "") : vm_(vm), type_(std::move(type)) {}

    /// Registers the type itself. `described` is what the Vm's shapes will know it by.
    Binder& Declare(std::size_t size, asDWORD flags, const Type* described = nullptr);
    Binder& Field(const std::string& declaration, std::size_t offset);

    template <class Lambda>
    Binder& Function(const std::string& declaration, Lambda /*lambda*/) {
        return RawFunction(declaration, generic::Wrap<generic::Style::Function>(&Lambda::operator()), &vm_);
    }
    template <class Lambda>
    Binder& Method(const std::string& declaration, Lambda /*lambda*/) {
        return RawMethod(declaration, generic::Wrap<generic::Style::Method>(&Lambda::operator()), &vm_);
    }
    template <class Lambda>
    Binder& Constructor(const std::string& parameters, Lambda /*lambda*/) {
        return RawBehaviour(asBEHAVE_CONSTRUCT, "void f(" + parameters + ")",
                            generic::Wrap<generic::Style::Constructor>(&Lambda::operator()), &vm_);
    }
    template <class Lambda>
    Binder& Factory(const std::string& declaration, Lambda /*lambda*/, asEBehaviours kind = asBEHAVE_FACTORY) {
        return RawBehaviour(kind, declaration, generic::Wrap<generic::Style::Function>(&Lambda::operator()), &vm_);
    }
    template <class Lambda>
    Binder& Behaviour(asEBehaviours kind, const std::string& declaration, Lambda /*lambda*/) {
        return RawBehaviour(kind, declaration, generic::Wrap<generic::Style::Method>(&Lambda::operator()), &vm_);
    }

    Binder& RawFunction(const std::string& declaration, const asSFuncPtr& function, void* auxiliary);
    Binder& RawMethod(const std::string& declaration, const asSFuncPtr& function, void* auxiliary);
    Binder& RawBehaviour(asEBehaviours kind, const std::string& declaration, const asSFuncPtr& function,
                         void* auxiliary);

private:
    Vm& vm_;
    std::string type_;
};

}  // namespace tickwork::script
