#pragma once

// Calling a script's function with C++ arguments.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "script/variant.h"
#include "script/vm.h"
#include "world/modules.h"

namespace tickwork::script {

/// Whether C++ and scripts lay the type out alike, so that one can use the other's object as it is.
bool IsDirect(const Type& type);
/// Whether scripts hold a described struct by handle, which spares them copies of its arrays.
bool IsBoxed(const Type& type);

/// `void OnUpdate(float dt)`.
std::string DeclarationOf(Callback callback);
std::string DeclarationOf(const detail::EditorHookInfo& hook);

/// The class's own version of a callback or an editor hook, to be called without a virtual look-up; or null.
asIScriptFunction* FindOverride(const Shape& shape, std::string_view callback);
asIScriptFunction* FindCallback(const Shape& shape, Callback callback);

/// A method in C++ terms, without `invoke`; nothing unless its parameters and result are described types.
/// Of arrays, only a result of strings counts.
std::optional<Method> DescribeMethod(Vm& vm, const asIScriptFunction& function);

/// Keeps a reference to the function of a timer or subscription.
void Hold(Vm& vm, std::uint64_t serial, asIScriptFunction& function);

class Callable {
public:
    Callable() = default;
    Callable(Vm& vm, asIScriptFunction& function, Callback callback);
    Callable(Vm& vm, asIScriptFunction& function, const Method& described);

    [[nodiscard]] asIScriptFunction* function() const { return function_; }
    /// As Vm::Run. A result is assigned to `result`.
    bool Call(void* object, detail::Arguments arguments, void* result = nullptr) const;
    bool Call(void* object, const Value::List& arguments, void* result = nullptr) const;
    /// Calls OnMigrate. Each key that it reads from its dictionary counts as looked up in `old`.
    bool Migrate(void* object, int version, const Value& old) const;

private:
    struct Passing {
        const Type* type;
        const Shape* shape;
        bool by_reference;
    };

    void AddParameter(const Type* type);
    /// The arguments as script values, or nothing after setting the Vm's failure.
    [[nodiscard]] std::optional<std::vector<Variant>> Import(const Value::List& arguments) const;
    bool CallWith(void* object, detail::Arguments addresses, void* result) const;

    Vm* vm_ = nullptr;
    asIScriptFunction* function_ = nullptr;
    std::vector<Passing> parameters_;
    const Type* result_ = nullptr;
    bool direct_ = true;
};

}  // namespace tickwork::script
