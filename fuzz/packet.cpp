// Whatever the packet decoder accepts must encode again, to bytes that decode to the same.

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "net/packets.h"
#include "tickwork/base/error.h"

namespace {

template <class Decode>
void RoundTrip(std::string_view bytes, Decode decode) {
    std::optional<decltype(decode(bytes))> decoded;
    try {
        decoded = decode(bytes);
    } catch (const tickwork::Error&) {
        return;
    }
    const std::string encoded = Encode(*decoded);
    if (Encode(decode(encoded)) != encoded) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    RoundTrip(bytes, tickwork::net::DecodePacket);
    RoundTrip(bytes, tickwork::net::DecodeArrival);
    return 0;
}
