#pragma once

// RPCs: from a call to a packet, and from a packet to a call.

#include "net/replication/access.h"
#include "net/replication/packets.h"

namespace tickwork::net {

/// A component as another machine knows it. Nothing for one whose key is in no file, as after loading an older save.
std::optional<Description::Member> MemberOf(Self self);
/// Throws Error unless the project can have such a component.
const ComponentType& TypeOfMember(const detail::ProjectData& project, const Description::Member& member);

/// Throws Error for a call that cannot be sent.
RemoteCall PackCall(Self target, const Method& method, const Value::List& arguments);
/// Throws Error unless it names an RPC of that direction, with arguments that fit.
void VetCall(World& world, const RemoteCall& call, Rpc direction);
/// Runs a call that was vetted, unless its component has gone. Like a timer, it reaches one that is switched off.
void RunCall(Entity entity, const RemoteCall& call);

}  // namespace tickwork::net
