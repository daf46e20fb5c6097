#pragma once

// A Value as bytes. Equal values give equal bytes on every platform; docs/formats.md has the layout.

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tickwork/reflect/value.h"

namespace tickwork::detail {

/// Entities must be links by now.
std::string Encode(const Value& value);

class Encoder;

/// Gives the same bytes for a map of up to 127 entries, which need never be in memory whole.
class MapEncoder {
public:
    MapEncoder();
    MapEncoder(const MapEncoder&) = delete;
    MapEncoder& operator=(const MapEncoder&) = delete;
    ~MapEncoder();

    void Add(const std::string& key, const Value& value);
    void AddList(const std::string& key, std::size_t size, const std::function<Value()>& next);
    std::string Finish();

private:
    void AddKey(const std::string& key);

    std::unique_ptr<Encoder> encoder_;
};

/// Throws Error for bytes that Encode could not have given. Timers come back without a world.
Value Decode(std::string_view bytes);

inline Value::Bytes ToBytes(std::string_view text) { return {text.begin(), text.end()}; }
inline std::string_view ToText(const Value::Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace tickwork::detail
