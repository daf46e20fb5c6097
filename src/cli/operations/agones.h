#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "cli/console.h"
#include "cli/operations/pulse.h"

namespace tickwork::cli {

/// The port of Agones's sidecar, if the environment names one. Throws Error if what it names is no port.
std::optional<std::uint16_t> AgonesPort();

/// Reports to the sidecar that Agones runs beside a game server, through its REST interface. A thread of its own does
/// all the waiting. It reports `ready` once frames are running, and `health` for as long as they are.
class AgonesSidecar {
public:
    /// `pulse` and `console` must outlive this.
    AgonesSidecar(std::uint16_t port, const Pulse& pulse, Console& console);
    AgonesSidecar(const AgonesSidecar&) = delete;
    AgonesSidecar& operator=(const AgonesSidecar&) = delete;
    /// Reports `shutdown`, and gives up on that after a few seconds.
    ~AgonesSidecar();

    /// The server is to stop, so it must not be offered to players if it has not been yet.
    void WithholdReady() { owes_ready_ = false; }
    /// Prints what the thread has had to say. Only the main thread may use the console.
    void TellNews();

private:
    void Work();
    /// Returns whether the sidecar accepted it.
    bool Post(const std::string& path);
    /// Returns false, at once, when it is time to shut down.
    bool Rest(std::chrono::milliseconds time);
    void Note(std::string line);

    std::uint16_t port_;
    const Pulse& pulse_;
    Console& console_;
    std::atomic<bool> owes_ready_ = true;
    std::string failing_;  ///< The path that last failed, which is told once. It is the thread's own.

    std::mutex mutex_;  ///< For the next two. It is never held over a request.
    bool stopping_ = false;
    std::vector<std::string> news_;
    std::condition_variable stop_;
    std::thread thread_;
};

}  // namespace tickwork::cli
