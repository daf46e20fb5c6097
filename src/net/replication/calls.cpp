#include "net/replication/calls.h"

#include "base/fail.h"
#include "net/replication/values.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {}  // namespace

std::optional<Description::Member> MemberOf(Self self) {
    const std::optional<detail::Key> key = detail::ProjectKeyOf(self);
    if (!key) return std::nullopt;
    return Description::Member{detail::TypeOf(self).id, *key, detail::HeaderOf(self).Is(Header::kEnabled)};
}

const ComponentType& TypeOfMember(const detail::ProjectData& project, const Description::Member& member) {
    const auto& types = project.types.component_types();
    if (member.type >= types.size() || types[member.type]->role != detail::Role::Component ||
        types[member.type]->abstract)
        Fail("there is no component type {}", member.type);
    const auto has_the_key = [&](const auto& type) {
        return type->role != detail::Role::Component && project.links[type->id].service_key == member.key;
    };
    const bool numbered = (member.key & detail::kNumberedKey) != 0;
    if (!numbered && (member.key >= project.keys.size() ||
                      (member.key != detail::kClassKey && std::ranges::any_of(types, has_the_key))))
        Fail("there is no component key {}", member.key);
    return *types[member.type];
}

RemoteCall PackCall(Self target, const Method& method, const Value::List& arguments) {
    const ComponentType& type = detail::TypeOf(target);
    try {
        const std::optional<Description::Member> member = MemberOf(target);
        if (target.entity() == Entity() || !IsShared(target.entity()) || !member) Fail("its entity is not replicated");
        // It may have been described in a base.
        const auto own = std::ranges::find(type.methods, method.name, &Method::name);
        RemoteCall call{target.entity().id(), *member, static_cast<std::uint32_t>(own - type.methods.begin()),
                        EncodeArguments(method, arguments)};
        if (method.attributes.rpc == Rpc::Server && call.arguments.size() > kLargestServerRpc)
            Fail("its arguments take {} bytes, and may take {}", call.arguments.size(), kLargestServerRpc);
        return call;
    } catch (const Error& error) {
        Fail("cannot send {}.{}: {}", type.name, method.name, error.what());
    }
}

void VetCall(World& world, const RemoteCall& call, Rpc direction) {
    const ComponentType& type = TypeOfMember(world.project().data(), call.component);
    if (call.method >= type.methods.size() || type.methods[call.method].attributes.rpc != direction)
        Fail("it calls a method of {} that is no RPC for it to call", type.name);
    if (direction == Rpc::Server && call.arguments.size() > kLargestServerRpc) Fail("a call is too large");
    DecodeArguments(world, type.methods[call.method], call.arguments);
}

void RunCall(Entity entity, const RemoteCall& call) {
    World& world = entity.world();
    const ComponentType& type = TypeOfMember(world.project().data(), call.component);
    const std::optional<Self> self = detail::Locate(detail::ComponentByProjectKey(entity, call.component.key));
    if (!self || &detail::TypeOf(*self) != &type || !detail::HeaderOf(*self).Is(Header::kAlive)) return;
    const Method& method = type.methods[call.method];
    detail::InvokeRpc(*self, method, DecodeArguments(world, method, call.arguments));
}

}  // namespace tickwork::net
