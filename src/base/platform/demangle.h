#pragma once

#include <string>
#include <typeinfo>

namespace tickwork::platform {

/// The type's name as source code spells it, for messages.
std::string Demangle(const std::type_info& type);

}  // namespace tickwork::platform
