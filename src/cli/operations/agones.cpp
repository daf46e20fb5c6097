#include "cli/operations/agones.h"

#include <charconv>
#include <cstdlib>

#include <httplib.h>

#include "base/fail.h"
#include "cli/operations/socket_thread.h"

namespace tickwork::cli {
namespace {

constexpr std::chrono::milliseconds kHealthPeriod{
    2000};                                               // Agones expects one in every 5 s unless it is told otherwise.
constexpr std::chrono::milliseconds kSidecarRetry{200};  // The sidecar may start later than the server.
constexpr std::chrono::seconds kSidecarTimeout{1};
constexpr int kShutdownAttempts = 3;

}  // namespace

std::optional<std::uint16_t> AgonesPort() {
    const char* const variable = std::getenv("AGONES_SDK_HTTP_PORT");
    if (variable == nullptr || *variable == '\0') return std::nullopt;
    const std::string_view text = variable;
    const char* const end = variable + text.size();
    std::uint16_t port = 0;
    if (std::from_chars(variable, end, port).ptr != end || port == 0)
        Fail("AGONES_SDK_HTTP_PORT must be a port from 1 to 65535, not '{}'", text);
    return port;
}

AgonesSidecar::AgonesSidecar(std::uint16_t port, const Pulse& pulse, Console& console)
    : port_(port), pulse_(pulse), console_(console), thread_(StartSocketThread([this] { Work(); })) {}

AgonesSidecar::~AgonesSidecar() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    stop_.notify_one();
    thread_.join();
    TellNews();
}

void AgonesSidecar::TellNews() {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> news = std::exchange(news_, {});
    lock.unlock();
    for (const std::string& line : news) console_.Tell(line);
}

void AgonesSidecar::Work() {
    for (bool settled = false; Rest(settled ? kHealthPeriod : kSidecarRetry);) {
        settled = pulse_.IsHealthy() && Post("/health");
        if (!settled || !owes_ready_) continue;
        settled = Post("/ready");
        if (!settled) continue;
        owes_ready_ = false;
        Note("told Agones that the server is ready");
    }
    for (int attempt = 0; attempt < kShutdownAttempts; ++attempt) {
        if (attempt > 0) std::this_thread::sleep_for(kSidecarRetry);
        if (Post("/shutdown")) return Note("told Agones that the server has shut down");
    }
}

bool AgonesSidecar::Post(const std::string& path) {
    httplib::Client sidecar("127.0.0.1", port_);
    sidecar.set_connection_timeout(kSidecarTimeout);
    sidecar.set_read_timeout(kSidecarTimeout);
    sidecar.set_write_timeout(kSidecarTimeout);
    const httplib::Result result = sidecar.Post(path, "{}", "application/json");
    const bool accepted = result && result->status == 200;
    if (accepted && failing_ == path) failing_.clear();
    if (!accepted && std::exchange(failing_, path) != path) {
        Note(fmt::format("Agones's sidecar on port {} did not take POST {}: {}", port_, path,
                         result ? fmt::format("it answered {}", result->status) : "it does not answer"));
    }
    return accepted;
}

bool AgonesSidecar::Rest(std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    return !stop_.wait_for(lock, time, [this] { return stopping_; });
}

void AgonesSidecar::Note(std::string line) {
    const std::scoped_lock lock(mutex_);
    news_.push_back(std::move(line));
}

}  // namespace tickwork::cli
