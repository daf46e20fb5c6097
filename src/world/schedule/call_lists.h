#pragma once

// Keeping the call lists in running order, and walking them while callbacks change the world.

#include <algorithm>
#include <vector>

#include "world/schedule/dispatch.h"

namespace tickwork::detail {

/// Sorts the latecomers into the entries.
void Settle(Runtime& runtime, CallList& list);
/// Drops the entries that do not want the callback.
void Purge(Runtime& runtime, std::size_t list_index);

/// Whether, in a sample of the list, some type is followed by more than one other. It bears only on speed.
[[nodiscard]] bool IsMixed(const Runtime& runtime, const CallList& list);

/// The latecomers that one pass has still to reach.
class Stragglers {
public:
    Stragglers(const Runtime& runtime, const CallList& list) : runtime_(&runtime), list_(&list) {
        if (!list.latecomers.empty()) Gather(std::nullopt);
    }

    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] std::uint32_t seen() const { return seen_; }
    /// Takes in those that joined while `current` was called, if they run after it.
    void Gather(std::optional<Address> current);
    /// The first of them, unless `entry` comes sooner.
    std::optional<Address> TakeBefore(std::optional<Address> entry);

private:
    const Runtime* runtime_;
    const CallList* list_;
    std::vector<Address> heap_;
    std::uint32_t seen_ = 0;
};

/// Goes through a list in running order. `relay(entry, stretch)` calls as many as it can and returns the next. If it
/// can call none, `visit(address)` is given the entry, and says whether it was of use.
template <class Relayer, class Visit>
void Walk(Runtime& runtime, std::size_t list_index, Relayer relay, Visit visit) {
    // It bounds the stack where a compiler makes calls of the relays' jumps. A prime, so that in a repeating
    // pattern of types each gets to be first.
    constexpr std::uint32_t kLongestStretch = 251;
    CallList& list = runtime.lists[list_index];
    if (list.walkers == 0 && !list.latecomers.empty()) Settle(runtime, list);
    const std::uint32_t end = list.entries.size();
    std::uint32_t useless = 0;
    {
        const Scoped walking(list.walkers, list.walkers + 1);
        Stragglers stragglers(runtime, list);
        for (std::uint32_t next = 0; next < end || !stragglers.empty();) {
            std::optional<Address> straggler;
            if (!stragglers.empty())
                straggler = stragglers.TakeBefore(next < end ? std::optional(list.entries[next]) : std::nullopt);
            const Address* const first = straggler ? &*straggler : list.entries.begin() + next;
            list.stretch.SetEnd(first + (straggler || !stragglers.empty() ? 1 : std::min(end - next, kLongestStretch)));
            const Address* entry = first;
            do {
                const Address* const reached = relay(entry, list.stretch);
                assert(reached >= entry && "a pass only goes forward");
                if (reached == entry && !visit(*entry)) ++useless;
                entry = std::max(reached, entry + 1);
            } while (!list.stretch.EndsAt(entry));
            if (!straggler) next += static_cast<std::uint32_t>(entry - first);
            if (list.latecomers.size() != stragglers.seen())
                stragglers.Gather(straggler ? *straggler : list.entries[next - 1]);
        }
        list.stretch = {};  // Ends that of a pass that this one is nested in.
    }
    if (list.walkers == 0 && useless > end / 4) Purge(runtime, list_index);
}

template <class Visit>
void Walk(Runtime& runtime, std::size_t list_index, Visit visit) {
    Walk(runtime, list_index, [](const Address* entry, const Stretch& /*stretch*/) { return entry; }, visit);
}

}  // namespace tickwork::detail
