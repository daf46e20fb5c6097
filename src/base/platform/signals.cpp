#include "base/platform/signals.h"

#include <pthread.h>

namespace tickwork::platform {

int HangUpSignal() { return SIGHUP; }
int BrokenPipeSignal() { return SIGPIPE; }
int FileTooLargeSignal() { return SIGXFSZ; }

struct SignalAction::Former {
    struct sigaction action{};
};

SignalAction::SignalAction(int number, void (*handler)(int), bool unless_ignored)
    : number_(number), former_(std::make_unique<Former>()) {
    sigaction(number, nullptr, &former_->action);
    if (unless_ignored && former_->action.sa_handler == SIG_IGN) return;
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
}

SignalAction::~SignalAction() { sigaction(number_, &former_->action, nullptr); }

void BlockSignal(int number) {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, number);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

}  // namespace tickwork::platform
