#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include "store/heap.h"
#include "store/map.h"
#include "tickwork/base/time.h"
#include "world/backend.h"
#include "world/project/keys.h"

namespace tickwork::detail {

/// Names a component in a way that outlasts compaction.
struct Owner {
    std::uint32_t slot = 0;
    Key key = 0;

    auto operator<=>(const Owner&) const = default;
};

/// A timer, a subscription or a task. It names an owner and a method and holds no closure, so it can be saved.
struct Hook {
    using Kind = HookKind;
    static constexpr std::uint32_t kHeld = ~0U;

    Owner owner;
    std::uint32_t method = kHeld;  ///< An index in the owner's described methods, unless its Backend holds a function.
    Kind kind = Kind::Timer;
    Awaited awaited = Awaited::Nothing;  ///< By a task.
    Duration due{};
    Duration period{};  ///< 0 unless it repeats.

    // Of a task.
    std::int64_t until = 0;  ///< The frame, tick, task or message that it waits for.
    /// A serial that it drew when it began to wait. It stands among timers and other waits by this, not by its own.
    std::uint64_t turn = 0;
};

/// Every hook, by its serial, which gives the order of creation.
class Agenda {
public:
    using Serial = std::uint64_t;

    /// A hook's place among those that are due together.
    struct Turn {
        Serial number = 0;
        Serial serial = 0;

        auto operator<=>(const Turn&) const = default;
    };
    /// A place in the order in which timers and timed waits fall due.
    struct DueTime {
        Duration time = Duration::min();
        Serial turn = 0;
    };
    /// What tasks wait for, other than a time.
    struct Event {
        Awaited awaited = Awaited::Nothing;
        std::int64_t until = 0;
        Owner receiver{};  ///< Of a message.

        auto operator<=>(const Event&) const = default;
    };
    /// A task in a suspended chunk, which is known by its least entity id.
    struct SuspendedTask {
        Serial serial = 0;
        std::int64_t part = 0;
    };

    struct Version {
        std::array<store::MapVersion, 8> maps;
        Serial next_serial = 1;
        std::uint64_t suspended_sum = 0;
    };

    /// The texts of topics are kept in `heap`.
    explicit Agenda(store::Heap& heap) : heap_(&heap) {}

    void Add(Serial serial, const Hook& hook, std::string_view topic = {});
    void Erase(Serial serial);
    /// Gives a timer or a task another time or wait.
    void Change(Serial serial, const Hook& hook);

    /// Whether a hook that is due together with this new one has its turn, as only a damaged save can make it.
    [[nodiscard]] bool IsTurnTaken(Serial serial, const Hook& hook) const;

    // These two hold until the next change.
    [[nodiscard]] const Hook* Find(Serial serial) const;
    [[nodiscard]] std::string_view TopicOf(Serial serial) const;

    // These give 0 when there is none.
    [[nodiscard]] Serial Next(Serial after) const;
    [[nodiscard]] Turn FirstDue(DueTime from, Duration now) const;
    [[nodiscard]] Serial NextListener(std::string_view topic, Serial after) const;
    [[nodiscard]] Serial FirstSubscription(Owner owner, std::string_view topic) const;
    [[nodiscard]] Serial NextOf(Owner owner, Serial after) const;

    // These add to `found`, by event and then by turn.
    void FindWaiting(Event event, std::vector<Turn>& found) const { FindWaiting(event, event, found); }
    void FindWaitingUpTo(Awaited awaited, std::int64_t last, std::vector<Turn>& found) const;

    // A suspended task's hook is in its chunk. All that stays here is that it has not ended.
    void Suspend(Serial serial, std::int64_t part);
    /// Returns whether it was suspended.
    bool Unsuspend(Serial serial);
    [[nodiscard]] bool IsSuspended(Serial serial) const { return suspended_.Find(serial) != nullptr; }
    [[nodiscard]] std::vector<SuspendedTask> Suspended() const;
    /// Or 0.
    [[nodiscard]] Serial FirstSuspendedIn(std::int64_t part) const;
    /// A checksum of them all.
    [[nodiscard]] std::uint64_t suspended_sum() const { return suspended_sum_; }

    [[nodiscard]] std::size_t size() const { return hooks_.size(); }
    /// With the tasks.
    [[nodiscard]] std::size_t timer_count() const { return hooks_.size() - by_topic_hash_.size(); }

    void Commit(Version& into);
    void Restore(const Version& version);

    Serial next_serial = 1;

private:
    /// A hook's place in an index: by `group`, and within it in order of creation.
    template <class Group>
    struct Indexed {
        Group group;
        Serial serial;

        auto operator<=>(const Indexed&) const = default;
    };
    struct OwnTopic {
        Owner owner;
        std::uint64_t topic_hash;

        auto operator<=>(const OwnTopic&) const = default;
    };
    struct Stored : Hook {
        store::Heap::Offset topic = 0;
        std::uint32_t topic_size = 0;
    };

    /// Calls `visit(index, key)` if it is a timer or a task that waits.
    template <class This, class Visit>
    static void VisitSchedule(This& agenda, Serial serial, const Hook& hook, Visit visit);
    void Schedule(Serial serial, const Hook& hook);
    void Unschedule(Serial serial, const Hook& hook);
    void FindWaiting(Event first, Event last, std::vector<Turn>& found) const;
    [[nodiscard]] std::string_view TopicOf(const Stored& hook) const;
    template <class Group>
    static Serial NextIn(const store::Map<Indexed<Group>>& index, Group group, Serial after);
    template <class Group>
    [[nodiscard]] Serial NextOn(std::string_view topic, const store::Map<Indexed<Group>>& index, Group group,
                                Serial after) const;

    store::Heap* heap_;
    store::Map<Serial, Stored> hooks_;
    // These two are in order of turns, and lead to serials.
    store::Map<Indexed<Duration>, Serial> by_due_;
    store::Map<Indexed<Event>, Serial> by_event_;
    store::Map<Indexed<Owner>> by_owner_;
    store::Map<Indexed<std::uint64_t>> by_topic_hash_;
    store::Map<Indexed<OwnTopic>> by_own_topic_;
    store::Map<Serial, std::int64_t> suspended_;
    store::Map<Indexed<std::int64_t>> by_part_;
    std::uint64_t suspended_sum_ = 0;

    auto maps() {
        return std::tie(hooks_, by_due_, by_event_, by_owner_, by_topic_hash_, by_own_topic_, suspended_, by_part_);
    }
};

}  // namespace tickwork::detail
