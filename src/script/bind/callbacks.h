#pragma once

// The callbacks and editor hooks, as scripts declare and override them.

#include <string>

#include "script/bind/bindings.h"

namespace tickwork::script {

/// `void OnUpdate(float dt)`
std::string DeclarationOf(Callback callback);
std::string DeclarationOf(const detail::EditorHookInfo& hook);

/// The method of Component or of a kind of service that `method` overrides; or null.
const Function* FindOverridden(const Function& method);

/// The methods that an object of a script's class has, the nearest class's first, without any that are built in or
/// overridden.
std::vector<const Function*> ScriptMethods(const DataType& type);

/// A method in C++ terms, without `invoke`; nothing unless its parameters and result are described types. Of arrays,
/// only a result of strings counts.
std::optional<Method> DescribeMethod(const Registry& types, const Function& function);

/// The C++ types of a callback's parameters.
std::vector<const Type*> ParametersOf(const Registry& types, Callback callback);

}  // namespace tickwork::script
