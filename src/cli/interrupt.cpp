#include "cli/interrupt.h"

#include <atomic>
#include <chrono>
#include <cstdlib>

namespace tickwork::cli {
namespace {

using Clock = std::chrono::steady_clock;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<Clock::time_point> first_request;
static_assert(decltype(first_request)::is_always_lock_free);

// Wrappers such as `timeout` pass one Ctrl-C on twice, so a count would not tell impatience.
void OnSignal(int number) {
    constexpr int kKilledBySignal = 128;
    const Clock::time_point now = Clock::now();
    Clock::time_point first;
    if (!first_request.compare_exchange_strong(first, now) && (number == SIGINT || number == SIGTERM) &&
        now - first >= std::chrono::seconds(1)) {
        std::_Exit(kKilledBySignal + number);
    }
}

}  // namespace

Interrupt::Interrupt()
    : interrupt_(SIGINT, OnSignal),
      terminate_(SIGTERM, OnSignal),
      hang_up_(platform::HangUpSignal(), OnSignal, true),
      broken_pipe_(platform::BrokenPipeSignal(), OnSignal) {
    first_request = Clock::time_point();
}

bool Interrupt::requested() { return first_request.load(std::memory_order_relaxed) != Clock::time_point(); }

}  // namespace tickwork::cli
