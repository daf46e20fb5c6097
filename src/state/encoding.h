#pragma once

// A Value as bytes. Equal values give equal bytes on every platform; docs/formats.md has the layout.

#include <string>
#include <string_view>

#include "tickwork/reflect/value.h"

namespace tickwork::state {

/// Entities must be links by now.
std::string Encode(const Value& value);

/// Throws Error for bytes that Encode could not have given. Timers come back without a world.
Value Decode(std::string_view bytes);

inline Value::Bytes ToBytes(std::string_view text) { return {text.begin(), text.end()}; }
inline std::string_view ToText(const Value::Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace tickwork::state
