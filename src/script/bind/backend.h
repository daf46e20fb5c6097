#pragma once

// What the world calls to make, reach and run a script's components.

#include <memory>

#include "script/bind/bindings.h"

namespace tickwork::script {

/// Gives the description its Backend, and the means to call each callback that the class overrides.
void AttachBackend(std::shared_ptr<const Bindings> bindings, const ManagedClass& managed, detail::ComponentType& type);

/// For a method that DescribeMethod gave. It calls the override of the object's own class.
Method::Invoke InvokerFor(const Function& function, const Method& method);

}  // namespace tickwork::script
