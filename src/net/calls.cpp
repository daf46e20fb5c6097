#include "net/calls.h"

#include "base/fail.h"
#include "net/values.h"
#include "world/schedule/dispatch.h"

namespace tickwork::net {
namespace {

std::shared_ptr<void> ObjectFrom(const Type& type, const Value& value) {
    std::unique_ptr<void, detail::Page::Free> memory(std::aligned_alloc(type.alignment, type.size));
    if (!memory) throw std::bad_alloc();
    type.native.construct(memory.get());
    std::shared_ptr<void> object(memory.release(), [&type](void* made) {
        if (type.native.destroy != nullptr) type.native.destroy(made);
        std::free(made);
    });
    Write(type, object.get(), value);
    return object;
}

}  // namespace

std::optional<Description::Member> MemberOf(Self self) {
    const Runtime& runtime = self.runtime();
    const Header& header = runtime.pools[self.address()];
    const std::optional<detail::Key> key = runtime.data().keys.Find(runtime.keys.Text(header.key));
    if (!key) return std::nullopt;
    return Description::Member{detail::TypeOf(self).id, *key, header.Is(Header::kEnabled)};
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
    Runtime& runtime = entity.world().runtime();
    const ComponentType& type = TypeOfMember(runtime.data(), call.component);
    const std::optional<Address> address = runtime.Find(runtime.RowOf(entity), runtime.KeyFromPlan(call.component.key));
    if (!address || &runtime.pools.TypeOf(*address) != &type || !runtime.pools[*address].Is(Header::kAlive)) return;
    const Method& method = type.methods[call.method];
    InvokeHere(Self(&runtime, *address), method, DecodeArguments(runtime.world, method, call.arguments));
}

void InvokeHere(Self target, const Method& method, const Value::List& arguments) {
    const detail::ProfiledSpan span(target.runtime(), "RPC", target.address());
    void* object = detail::ObjectOf(target);
    if (const auto& backend = detail::TypeOf(target).backend)
        return backend->CallRpc(target, object, method, arguments);
    try {
        std::vector<std::shared_ptr<void>> objects;
        std::vector<const void*> addresses;
        for (std::size_t i = 0; i < arguments.size(); ++i)
            addresses.push_back(objects.emplace_back(ObjectFrom(*method.parameters[i].type, arguments[i])).get());
        method.invoke(object, &target, addresses.data(), nullptr);
    } catch (...) {
        detail::ReportException(target);
    }
}

}  // namespace tickwork::net
