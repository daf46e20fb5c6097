#pragma once

#include <cstdint>

namespace tickwork {

/// While it exists, this thread computes in the standard floating-point mode: it rounds to the nearest number, keeps
/// denormals and traps no exception. The destructor puts back the mode that the thread had.
///
/// Tickwork's calls do this themselves, so a host may run in any mode. Make one yourself around arithmetic of your own
/// whose results go into a world. It takes a few nanoseconds if the mode is the standard one already.
class StandardFloatMode {
public:
    StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;
    ~StandardFloatMode();

private:
    std::uint64_t former_;  ///< The processor's control registers.
};

}  // namespace tickwork
