#pragma once

#include <csignal>
#include <memory>

namespace tickwork::platform {

// The signals that <csignal> need not have.
int HangUpSignal();
int BrokenPipeSignal();
int FileTooLargeSignal();

/// Gives a signal another handler for as long as it exists. One that the process was started to ignore, as `nohup`
/// does, can be left so.
class SignalAction {
public:
    SignalAction(int number, void (*handler)(int), bool unless_ignored = false);
    SignalAction(const SignalAction&) = delete;
    SignalAction& operator=(const SignalAction&) = delete;
    ~SignalAction();

private:
    struct Former;

    int number_;
    std::unique_ptr<Former> former_;
};

/// Keeps a signal from this thread, and from those that it starts.
void BlockSignal(int number);

}  // namespace tickwork::platform
