#include "base/platform/demangle.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>

namespace tickwork::platform {

std::string Demangle(const std::type_info& type) {
    const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                      std::free);
    return name ? name.get() : type.name();
}

}  // namespace tickwork::platform
