#include "world/schedule/agenda.h"

#include <limits>

#include "base/hash.h"

namespace tickwork::detail {

void Agenda::Add(Serial serial, const Hook& hook, std::string_view topic) {
    assert(serial != 0 && Find(serial) == nullptr);
    Stored stored{hook};
    if (hook.kind != Hook::Kind::Subscription) {
        Schedule(serial, hook);
    } else {
        stored.topic = heap_->Allocate(topic.size());
        stored.topic_size = static_cast<std::uint32_t>(topic.size());
        topic.copy(reinterpret_cast<char*>(heap_->Edit(stored.topic, 0, topic.size())), topic.size());
        by_topic_hash_.Set({Hash(topic), serial});
        by_own_topic_.Set({{hook.owner, Hash(topic)}, serial});
    }
    by_owner_.Set({hook.owner, serial});
    hooks_.Set(serial, stored);
}

void Agenda::Erase(Serial serial) {
    const Stored hook = *hooks_.Find(serial);
    if (hook.kind != Hook::Kind::Subscription) {
        Unschedule(serial, hook);
    } else {
        const std::uint64_t topic_hash = Hash(TopicOf(hook));
        by_topic_hash_.Erase({topic_hash, serial});
        by_own_topic_.Erase({{hook.owner, topic_hash}, serial});
        heap_->Free(hook.topic, hook.topic_size);
    }
    by_owner_.Erase({hook.owner, serial});
    hooks_.Erase(serial);
}

void Agenda::Change(Serial serial, const Hook& hook) {
    const Hook& before = *hooks_.Find(serial);
    assert(hook.kind != Hook::Kind::Subscription && hook.kind == before.kind && hook.owner == before.owner);
    Unschedule(serial, before);
    Schedule(serial, hook);
    hooks_.Set(serial, Stored{hook});
}

template <class This, class Visit>
void Agenda::VisitSchedule(This& agenda, Serial serial, const Hook& hook, Visit visit) {
    if (hook.kind == Hook::Kind::Timer) {
        visit(agenda.by_due_, Indexed<Duration>{hook.due, serial});
    } else if (hook.awaited == Awaited::Time) {
        visit(agenda.by_due_, Indexed<Duration>{hook.due, hook.turn});
    } else if (hook.awaited != Awaited::Nothing) {
        const Event event{hook.awaited, hook.until, hook.awaited == Awaited::Message ? hook.owner : Owner()};
        visit(agenda.by_event_, Indexed<Event>{event, hook.turn});
    }
}

void Agenda::Schedule(Serial serial, const Hook& hook) {
    VisitSchedule(*this, serial, hook, [serial](auto& index, auto key) { index.Set(key, serial); });
}

void Agenda::Unschedule(Serial serial, const Hook& hook) {
    VisitSchedule(*this, serial, hook, [](auto& index, auto key) { index.Erase(key); });
}

bool Agenda::IsTurnTaken(Serial serial, const Hook& hook) const {
    bool is_taken = false;
    VisitSchedule(*this, serial, hook, [&](const auto& index, auto key) { is_taken = index.Find(key) != nullptr; });
    return is_taken;
}

void Agenda::FindWaitingUpTo(Awaited awaited, std::int64_t last, std::vector<Turn>& found) const {
    FindWaiting({awaited, std::numeric_limits<std::int64_t>::min()}, {awaited, last}, found);
}

void Agenda::FindWaiting(Event first, Event last, std::vector<Turn>& found) const {
    for (const auto* each = by_event_.LowerBound({first, 0}); each != nullptr && each->key.group <= last;
         each = by_event_.LowerBound({each->key.group, each->key.serial + 1})) {
        found.push_back({each->key.serial, each->value});
    }
}

void Agenda::Suspend(Serial serial, std::int64_t part) {
    assert(!IsSuspended(serial));
    suspended_.Set(serial, part);
    by_part_.Set({part, serial});
    suspended_sum_ += MixWords(serial, static_cast<std::uint64_t>(part));
}

bool Agenda::Unsuspend(Serial serial) {
    const std::int64_t* part = suspended_.Find(serial);
    if (part == nullptr) return false;
    suspended_sum_ -= MixWords(serial, static_cast<std::uint64_t>(*part));
    by_part_.Erase({*part, serial});
    suspended_.Erase(serial);
    return true;
}

std::vector<Agenda::SuspendedTask> Agenda::Suspended() const {
    std::vector<SuspendedTask> tasks;
    for (const auto* each = suspended_.LowerBound(0); each != nullptr; each = suspended_.LowerBound(each->key + 1))
        tasks.push_back({each->key, each->value});
    return tasks;
}

const Hook* Agenda::Find(Serial serial) const { return hooks_.Find(serial); }

std::string_view Agenda::TopicOf(Serial serial) const { return TopicOf(*hooks_.Find(serial)); }

std::string_view Agenda::TopicOf(const Stored& hook) const {
    return hook.kind != Hook::Kind::Subscription
               ? std::string_view()
               : std::string_view(reinterpret_cast<const char*>(heap_->Read(hook.topic)), hook.topic_size);
}

Agenda::Serial Agenda::Next(Serial after) const {
    const auto* next = hooks_.LowerBound(after + 1);
    return next == nullptr ? 0 : next->key;
}

Agenda::Turn Agenda::FirstDue(DueTime from, Duration now) const {
    const auto* first = by_due_.LowerBound({from.time, from.turn});
    return first != nullptr && first->key.group <= now ? Turn{first->key.serial, first->value} : Turn();
}

template <class Group>
Agenda::Serial Agenda::NextIn(const store::Map<Indexed<Group>>& index, Group group, Serial after) {
    const auto* next = index.LowerBound({group, after + 1});
    return next != nullptr && next->key.group == group ? next->key.serial : 0;
}

/// Passes over the topics that only share the hash.
template <class Group>
Agenda::Serial Agenda::NextOn(std::string_view topic, const store::Map<Indexed<Group>>& index, Group group,
                              Serial after) const {
    do {
        after = NextIn(index, group, after);
    } while (after != 0 && TopicOf(after) != topic);
    return after;
}

Agenda::Serial Agenda::NextListener(std::string_view topic, Serial after) const {
    return NextOn(topic, by_topic_hash_, Hash(topic), after);
}

Agenda::Serial Agenda::FirstSubscription(Owner owner, std::string_view topic) const {
    return NextOn(topic, by_own_topic_, {owner, Hash(topic)}, 0);
}

Agenda::Serial Agenda::NextOf(Owner owner, Serial after) const { return NextIn(by_owner_, owner, after); }

Agenda::Serial Agenda::FirstSuspendedIn(std::int64_t part) const { return NextIn(by_part_, part, 0); }

void Agenda::Commit(Version& into) {
    auto* version = into.maps.begin();
    std::apply([&](auto&... map) { (map.Commit(*version++), ...); }, maps());
    into.next_serial = next_serial;
    into.suspended_sum = suspended_sum_;
}

void Agenda::Restore(const Version& version) {
    const auto* next = version.maps.begin();
    std::apply([&](auto&... map) { (map.Restore(*next++), ...); }, maps());
    next_serial = version.next_serial;
    suspended_sum_ = version.suspended_sum;
}

}  // namespace tickwork::detail
