#pragma once

#include <fmt/core.h>

#include "tickwork/base/error.h"
#include "tickwork/base/platform/compiler.h"

namespace tickwork {

/// Throws an Error with a formatted message.
template <class... Args>
[[noreturn]] TICKWORK_COLD void Fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace tickwork
