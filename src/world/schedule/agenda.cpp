#include "world/schedule/agenda.h"

#include "base/hash.h"

namespace tickwork::detail {

void Agenda::Add(Serial serial, const Hook& hook, std::string_view topic) {
    assert(serial != 0 && Find(serial) == nullptr);
    Stored stored{hook};
    if (hook.is_timer) {
        by_due_.Set({hook.due, serial});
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
    if (hook.is_timer) {
        by_due_.Erase({hook.due, serial});
    } else {
        const std::uint64_t topic_hash = Hash(TopicOf(hook));
        by_topic_hash_.Erase({topic_hash, serial});
        by_own_topic_.Erase({{hook.owner, topic_hash}, serial});
        heap_->Free(hook.topic, hook.topic_size);
    }
    by_owner_.Erase({hook.owner, serial});
    hooks_.Erase(serial);
}

void Agenda::Repeat(Serial serial) {
    Stored hook = *hooks_.Find(serial);
    assert(hook.is_timer && hook.period > Duration());
    by_due_.Erase({hook.due, serial});
    hook.due += hook.period;
    by_due_.Set({hook.due, serial});
    hooks_.Set(serial, hook);
}

const Hook* Agenda::Find(Serial serial) const { return hooks_.Find(serial); }

std::string_view Agenda::TopicOf(Serial serial) const { return TopicOf(*hooks_.Find(serial)); }

std::string_view Agenda::TopicOf(const Stored& hook) const {
    return hook.is_timer ? std::string_view()
                         : std::string_view(reinterpret_cast<const char*>(heap_->Read(hook.topic)), hook.topic_size);
}

Agenda::Serial Agenda::Next(Serial after) const {
    const auto* next = hooks_.LowerBound(after + 1);
    return next == nullptr ? 0 : next->key;
}

Agenda::Serial Agenda::FirstDue(Duration now) const {
    const auto* first = by_due_.LowerBound({Duration::min(), 0});
    return first != nullptr && first->key.group <= now ? first->key.serial : 0;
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

void Agenda::Commit(Version& into) {
    auto* version = into.maps.begin();
    std::apply([&](auto&... map) { (map.Commit(*version++), ...); }, maps());
    into.next_serial = next_serial;
}

void Agenda::Restore(const Version& version) {
    const auto* next = version.maps.begin();
    std::apply([&](auto&... map) { (map.Restore(*next++), ...); }, maps());
    next_serial = version.next_serial;
}

}  // namespace tickwork::detail
