#pragma once

#include "base/platform/signals.h"

namespace tickwork::cli {

/// While it exists, Ctrl-C, SIGTERM, a hang-up and a broken pipe ask for a clean end. Another Ctrl-C or SIGTERM, a
/// second or more later, ends the process at once.
class Interrupt {
public:
    Interrupt();

    [[nodiscard]] static bool requested();

private:
    platform::SignalAction interrupt_;
    platform::SignalAction terminate_;
    platform::SignalAction hang_up_;
    platform::SignalAction broken_pipe_;
};

}  // namespace tickwork::cli
