#include "world/agenda.h"

namespace tickwork::detail {

Agenda& Agenda::operator=(const Agenda& other) {
    if (this == &other) return *this;
    next_serial = other.next_serial;
    hooks_ = other.hooks_;
    by_due_ = other.by_due_;
    by_owner_ = other.by_owner_;
    by_topic_ = other.by_topic_;
    return *this;
}

void Agenda::Add(Serial serial, Hook hook) {
    if (hook.is_timer) {
        by_due_.emplace(hook.due, serial);
    } else {
        Listeners& listeners = by_topic_[hook.topic];
        listeners.in_order.insert(serial);
        listeners.by_owner.emplace(hook.owner, serial);
    }
    by_owner_.emplace(hook.owner, serial);
    hooks_.emplace_hint(hooks_.end(), serial, std::move(hook));
}

void Agenda::Erase(Serial serial) {
    const auto entry = hooks_.find(serial);
    const Hook& hook = entry->second;
    if (hook.is_timer) {
        by_due_.erase({hook.due, serial});
    } else {
        const auto listeners = by_topic_.find(hook.topic);
        listeners->second.in_order.erase(serial);
        listeners->second.by_owner.erase({hook.owner, serial});
        if (listeners->second.in_order.empty()) by_topic_.erase(listeners);
    }
    by_owner_.erase({hook.owner, serial});
    hooks_.erase(entry);
}

void Agenda::Repeat(Serial serial) {
    Hook& hook = hooks_.at(serial);
    by_due_.erase({hook.due, serial});
    hook.due += hook.period;
    by_due_.emplace(hook.due, serial);
}

const Hook* Agenda::Find(Serial serial) const {
    const auto found = hooks_.find(serial);
    return found == hooks_.end() ? nullptr : &found->second;
}

Agenda::Serial Agenda::FirstDue(Duration now) const {
    return !by_due_.empty() && by_due_.begin()->first <= now ? by_due_.begin()->second : 0;
}

Agenda::Serial Agenda::NextListener(std::string_view topic, Serial after) const {
    const auto listeners = by_topic_.find(topic);
    if (listeners == by_topic_.end()) return 0;
    const auto next = listeners->second.in_order.upper_bound(after);
    return next == listeners->second.in_order.end() ? 0 : *next;
}

Agenda::Serial Agenda::FirstSubscription(Owner owner, std::string_view topic) const {
    const auto listeners = by_topic_.find(topic);
    if (listeners == by_topic_.end()) return 0;
    const auto first = listeners->second.by_owner.lower_bound({owner, 0});
    return first != listeners->second.by_owner.end() && first->first == owner ? first->second : 0;
}

Agenda::Serial Agenda::NextOf(Owner owner, Serial after) const {
    const auto next = by_owner_.upper_bound({owner, after});
    return next != by_owner_.end() && next->first == owner ? next->second : 0;
}

}  // namespace tickwork::detail
