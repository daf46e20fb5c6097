#pragma once

#include <cstdint>
#include <string_view>

namespace tickwork::fuzz {

/// Each target defines it.
void Try(std::string_view input);

}  // namespace tickwork::fuzz

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): a program has one target
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tickwork::fuzz::Try({reinterpret_cast<const char*>(data), size});
    return 0;
}
