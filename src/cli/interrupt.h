#pragma once

#include <csignal>

namespace tickwork::cli {

/// While it exists, Ctrl-C and SIGTERM ask for a clean end. Another, a second or more later, ends the process at once.
class Interrupt {
public:
    Interrupt();
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt();

    [[nodiscard]] static bool requested();

private:
    struct sigaction former_interrupt_{};
    struct sigaction former_terminate_{};
};

}  // namespace tickwork::cli
