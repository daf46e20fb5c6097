#pragma once

// Calling a script's method with C++ arguments. Each is a Vm::Run: after false, see Machine::TakeFailure. They throw
// Error if an argument cannot be made.

#include <span>

#include "script/bind/vm.h"

namespace tickwork::script {

/// `arguments` point at objects of the types `parameters`. A result is assigned to `returned`, which is a `result`.
bool CallWithObjects(Vm& vm, const Function& method, Offset object, std::span<const Type* const> parameters,
                     detail::Arguments arguments, const Type* result = nullptr, void* returned = nullptr);

/// What does not fit a parameter is left at its default.
bool CallWithValues(Vm& vm, const Function& method, Offset object, const Value::List& arguments);

/// Calls OnMigrate. Each key that it reads from its dictionary counts as looked up in `old`.
bool CallMigrate(Vm& vm, const Function& method, Offset object, int version, const Value& old);

}  // namespace tickwork::script
