#include "cli/operations/operations.h"

#include "base/fail.h"

namespace tickwork::cli {
namespace {

constexpr std::int64_t kAgonesDrainSeconds = 25;  // Kubernetes kills a pod after 30, unless it is told otherwise.

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<bool> drain_requested;

}  // namespace

std::vector<Argument> Operations::Arguments() {
    return {
        {"--status-port P", &status_port_number_, "Serve /health and /metrics over HTTP; 0 picks a free port"},
        {"--status-bind ADDRESS", &status_address_, "IPv4 (default 127.0.0.1); whoever can reach it can read them"},
        {"--drain SECONDS", &drain_seconds_,
         "How long players may play on after SIGTERM (default 0, and 25 under Agones)"},
    };
}

void Operations::CheckArguments() {
    if (status_port_number_ && (*status_port_number_ < 0 || *status_port_number_ > UINT16_MAX))
        Fail("--status-port must be from 0 to 65535, not {}", *status_port_number_);
    if (!status_port_number_ && !status_address_.empty()) Fail("--status-bind needs --status-port");
    if (status_address_.empty() || status_address_ == "localhost") status_address_ = "127.0.0.1";
    IsLoopback(status_address_);  // It throws for what is no address.
    agones_port_ = AgonesPort();
    if (!drain_seconds_) drain_seconds_ = agones_port_ ? kAgonesDrainSeconds : 0;
    if (*drain_seconds_ < 0) Fail("--drain must be 0 or more, not {}", *drain_seconds_);
}

std::string Operations::Begin(Console& console) {
    console_ = &console;
    if (status_port_number_)
        status_port_.emplace(status_address_, static_cast<std::uint16_t>(*status_port_number_), pulse_);
    if (agones_port_) sidecar_.emplace(*agones_port_, pulse_, console);
    drain_requested = false;
    if (*drain_seconds_ > 0) first_sigterm_.emplace(SIGTERM, [](int /*number*/) { drain_requested = true; });
    return status_port_ ? fmt::format("status on {}:{}", status_address_, status_port_->port()) : "";
}

void Operations::AfterFrame(Server& server, Duration length) {
    if (drain_requested) FollowDrain(server, length);
    if (status_port_) status_port_->Post(server.stats());
    pulse_.Beat(length);
    if (sidecar_) sidecar_->TellNews();
}

void Operations::FollowDrain(Server& server, Duration length) {
    if (!drain_left_) {
        drain_left_ = static_cast<double>(*drain_seconds_);
        first_sigterm_.reset();
        server.Drain();
        if (sidecar_) sidecar_->WithholdReady();
        console_->Tell(fmt::format("draining: it stops when the last client has gone, or in {} s", *drain_seconds_));
    }
    *drain_left_ -= ToSeconds(length);
    is_over_ = *drain_left_ <= 0 || server.stats().clients.empty();
}

void Operations::End() {
    first_sigterm_.reset();
    if (sidecar_) sidecar_->WithholdReady();
}

}  // namespace tickwork::cli
