#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "state/container.h"
#include "tickwork/base/time.h"
#include "tickwork/content/load.h"

namespace tickwork::state {

/// A recording's file in memory, with what must be known of it before it is played.
class Recording {
public:
    /// The items of a frame's record.
    enum FrameItem : std::uint8_t { kLength, kChecksum, kInput, kChanges, kIntake };

    /// Throws Error for a file that is damaged or no recording.
    explicit Recording(std::string bytes);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() = default;

    /// A list for a frame, and a map for the start or for a state that the host made.
    [[nodiscard]] Value Read(std::size_t record) const;
    /// The save that the recorded run loaded closest to a record, or "" if it loaded none.
    [[nodiscard]] std::string SaveLoadedNear(std::size_t record) const;

    Container container;
    Value start;
    LoadOptions load_options;
    std::string test;               ///< The test that was recorded, or "".
    std::vector<Duration> lengths;  ///< Of the frames, in order.

private:
    std::string bytes_;               ///< What the container's records point into.
    std::vector<std::size_t> loads_;  ///< The records of the frames that loaded a save.
};

}  // namespace tickwork::state
