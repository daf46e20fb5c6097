#pragma once

#include <thread>

#include "base/platform/signals.h"

namespace tickwork::cli {

/// Starts a thread in which SIGPIPE is blocked, as it is in those that it starts. To the rest of the process that
/// signal means that its output has closed, and a peer that hangs up must not end the run.
template <class Work>
std::thread StartSocketThread(Work work) {
    return std::thread([work = std::move(work)] {
        platform::BlockSignal(platform::BrokenPipeSignal());
        work();
    });
}

}  // namespace tickwork::cli
