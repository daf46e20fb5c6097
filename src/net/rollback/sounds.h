#pragma once

#include <cstdint>
#include <vector>

#include "net/rollback/messages.h"
#include "tickwork/audio/audio.h"

namespace tickwork::net::rollback {

/// Remembers the sounds of frames that may be run again, so that each starts once and a mispredicted one stops.
class SoundLedger {
public:
    struct Entry {
        Frame frame = 0;
        std::int64_t source = 0;  ///< An entity's id, or 0. The event's handle may be of either world.
        SoundEvent event;
    };

    struct Verdict {
        std::vector<Entry> started;
        std::vector<Entry> stopped;
    };

    /// The sounds of the frame that the world has just run.
    static void Collect(const World& world, Frame frame, std::vector<Entry>& heard);

    /// `heard` is all that sounds in the frames from `first` on, and takes the place of what they were thought to have.
    Verdict Revise(Frame first, std::vector<Entry> heard);
    /// The frames before this one will not be revised.
    void Settle(Frame frame);

private:
    std::vector<Entry> entries_;
    std::uint64_t last_id_ = 0;
};

}  // namespace tickwork::net::rollback
