#pragma once

#include <cstdint>

#include "script/vm.h"

namespace tickwork::script {

/// What a script's object is, when the members of a described type are called on it.
enum class Holder : std::uint8_t {
    Value,   ///< The C++ object itself.
    Proxy,   ///< A Proxy for a component or service.
    System,  ///< Nothing: the world has the one object.
};

/// Binds the fields, properties and methods of a type that has been declared.
void BindMembers(Vm& vm, const Type& type, Holder holder);

}  // namespace tickwork::script
