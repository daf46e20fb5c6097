#include "net/replication/machines.h"

#include <cassert>

#include "tickwork/world/system_roles.h"

namespace tickwork::net {
namespace {

constexpr std::string_view kStateField = "state_name";
constexpr std::string_view kSubStateField = "sub_state_name";

std::string_view NameOf(const Replica::Share& share) { return share.type->fields[share.field.index].name; }

/// Empty if the server has sent none.
std::string ServersName(const Replica& replica, const Component& machine, std::string_view field) {
    for (const Replica::Share& share : replica.shares) {
        if (share.field.component == machine && NameOf(share) == field) return share.value.As<std::string>();
    }
    return {};
}

// These two stop at decades, so that no number from a server can make a sum of times overflow.

std::int64_t TimeOfTick(Serial tick, std::int64_t rate) {
    constexpr std::int64_t kSecond = Duration::period::den;
    return (std::min<std::int64_t>(tick / rate, INT32_MAX) * kSecond) + (tick % rate * kSecond / rate);
}

void MoveTime(Value& time, std::int64_t by) {
    constexpr std::int64_t kLatest = std::int64_t{1} << 61U;
    time = std::clamp(time.AsInteger(), -kLatest, kLatest) + by;
}

}  // namespace

// By name, since a build may lack the module.
bool IsMachine(const Component& component) {
    return component.alive() && component.type().name == "StateMachine" &&
           !detail::TypeOf(detail::Require(component)).backend;
}

bool FollowsServer(const Replica& replica, const Component& machine) {
    return IsMachine(machine) && !ServersName(replica, machine, kStateField).empty() &&
           !machine.Get(kStateField).As<std::string>().empty();
}

Value OnOwnClock(const Replica::Share& share, TickPair moment) {
    Value value = share.value;
    if (!IsMachine(share.field.component)) return value;
    const int rate = share.field.component.entity().world().project().settings().tick_rate;
    const std::int64_t ahead = TimeOfTick(moment.own, rate) - TimeOfTick(moment.server, rate);
    if (NameOf(share) == "entered_at") MoveTime(value, ahead);
    if (NameOf(share) == "timers") {
        for (Value& timer : value.As<Value::List>()) MoveTime(*timer.Find("due"), ahead);
    }
    return value;
}

bool EnterServersState(const Replica& replica, const Component& machine) {
    if (!FollowsServer(replica, machine)) return false;
    const std::string state = ServersName(replica, machine, kStateField);
    const std::string sub_state = ServersName(replica, machine, kSubStateField);
    if (machine.Get(kStateField) == Value(state) && machine.Get(kSubStateField) == Value(sub_state)) return false;
    const World& world = replica.entity.world();
    assert(detail::IsRepeating(world) && "the handlers run in the past, where they must have no effects");
    role::ForEach<role::TickRepeater>(detail::SystemsOf(world),
                                      [&](auto& system) { system.ImposeState(machine, state, sub_state); });
    return true;
}

}  // namespace tickwork::net
