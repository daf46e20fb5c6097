#include "net/rollback/sounds.h"

#include <algorithm>

namespace tickwork::net::rollback {
namespace {

/// Frames by which a correction may move a sound that is still the same sound. To stop it and start it again would be
/// heard as a stutter.
constexpr Frame kMostShift = 6;

bool AreAlike(const SoundLedger::Entry& a, const SoundLedger::Entry& b) {
    return a.source == b.source && a.event.name == b.event.name;
}

}  // namespace

void SoundLedger::Collect(const World& world, Frame frame, std::vector<Entry>& heard) {
    for (const SoundEvent& sound : world.System<Audio>().sounds())
        heard.push_back({frame, sound.source.alive() ? sound.source.id() : 0, sound});
}

SoundLedger::Verdict SoundLedger::Revise(Frame first, std::vector<Entry> heard) {
    Verdict verdict;
    std::vector<Entry>& doubtful = verdict.stopped;
    const auto revised =
        std::ranges::stable_partition(entries_, [first](const Entry& each) { return each.frame < first; });
    doubtful.assign(std::make_move_iterator(revised.begin()), std::make_move_iterator(revised.end()));
    entries_.erase(revised.begin(), revised.end());

    // Those that are where they were come first, so that a sound which repeats is not taken for its neighbour.
    for (const Frame shift : {Frame{0}, kMostShift}) {
        for (Entry& entry : heard) {
            if (entry.event.id != 0) continue;
            const auto same = std::ranges::find_if(doubtful, [&](const Entry& earlier) {
                return std::abs(earlier.frame - entry.frame) <= shift && AreAlike(earlier, entry);
            });
            if (same == doubtful.end()) continue;
            entry.event.id = same->event.id;
            doubtful.erase(same);
        }
    }
    for (Entry& entry : heard) {
        if (entry.event.id != 0) continue;
        entry.event.id = ++last_id_;
        verdict.started.push_back(entry);
    }
    entries_.insert(entries_.end(), std::make_move_iterator(heard.begin()), std::make_move_iterator(heard.end()));
    return verdict;
}

void SoundLedger::Settle(Frame frame) {
    std::erase_if(entries_, [frame](const Entry& entry) { return entry.frame < frame; });
}

}  // namespace tickwork::net::rollback
