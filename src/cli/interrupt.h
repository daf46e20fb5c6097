#pragma once

#include <csignal>

namespace tickwork::cli {

/// Gives a signal another handler for as long as it exists. One that the process was started to ignore, as `nohup`
/// does, can be left so.
class SignalAction {
public:
    SignalAction(int number, void (*handler)(int), bool unless_ignored = false);
    SignalAction(const SignalAction&) = delete;
    SignalAction& operator=(const SignalAction&) = delete;
    ~SignalAction();

private:
    int number_;
    struct sigaction former_{};
};

/// While it exists, Ctrl-C, SIGTERM, a hang-up and a broken pipe ask for a clean end. Another Ctrl-C or SIGTERM, a
/// second or more later, ends the process at once.
class Interrupt {
public:
    Interrupt();

    [[nodiscard]] static bool requested();

private:
    SignalAction interrupt_;
    SignalAction terminate_;
    SignalAction hang_up_;
    SignalAction broken_pipe_;
};

}  // namespace tickwork::cli
