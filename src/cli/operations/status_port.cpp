#include "cli/operations/status_port.h"

#include <cerrno>

#include <httplib.h>

#include "base/fail.h"
#include "base/platform/signals.h"
#include "base/platform/sockets.h"
#include "cli/operations/metrics.h"
#include "cli/operations/socket_thread.h"

namespace tickwork::cli {
namespace {

/// For few, short requests.
std::unique_ptr<httplib::Server> MakeHttpServer() {
    constexpr std::size_t kThreads = 4;
    constexpr time_t kTimeoutSeconds = 1;
    // The constructor makes the whole process ignore SIGPIPE, which this undoes.
    const platform::SignalAction broken_pipe(platform::BrokenPipeSignal(), SIG_IGN);
    auto http = std::make_unique<httplib::Server>();
    http->new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    http->set_keep_alive_max_count(1).set_keep_alive_timeout(kTimeoutSeconds).set_payload_max_length(0);
    http->set_read_timeout(kTimeoutSeconds).set_write_timeout(kTimeoutSeconds);
    // The library's own choice, SO_REUSEPORT, would let two servers share a port and each answer half of the time.
    http->set_socket_options(platform::ReuseAddress);
    return http;
}

}  // namespace

StatusPort::StatusPort(const std::string& address, std::uint16_t port, const Pulse& pulse) : http_(MakeHttpServer()) {
    http_->Get("/health", [this, &pulse](const httplib::Request& /*request*/, httplib::Response& response) {
        const bool healthy = pulse.IsHealthy();
        const ServerStats stats = Latest();
        const char* const trouble = stats.frames.count == 0 ? "starting\n" : "stalled\n";
        const char* const fine = stats.draining ? "draining\n" : "ok\n";
        response.status = healthy ? 200 : 503;
        response.set_content(healthy ? fine : trouble, "text/plain");
    });
    http_->Get("/metrics", [this](const httplib::Request& /*request*/, httplib::Response& response) {
        response.set_content(PrometheusText(Latest()), "text/plain; version=0.0.4");
    });

    port_ = port == 0 ? http_->bind_to_any_port(address) : http_->bind_to_port(address, port) ? port : -1;
    if (port_ < 0) Fail("cannot open TCP port {} on {}: {}", port, address, std::generic_category().message(errno));
    listener_ = StartSocketThread([this] {
        http_->listen_after_bind();
        has_stopped_ = true;
    });
}

StatusPort::~StatusPort() {
    // It would miss a stop that came before it had begun to listen.
    while (!http_->is_running() && !has_stopped_) std::this_thread::yield();
    http_->stop();
    listener_.join();
}

void StatusPort::Post(ServerStats stats) {
    const std::scoped_lock lock(mutex_);
    std::swap(stats_, stats);
}

ServerStats StatusPort::Latest() const {
    const std::scoped_lock lock(mutex_);
    return stats_;
}

}  // namespace tickwork::cli
