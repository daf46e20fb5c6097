// Which of the scripts' classes the world manages, and what they get for that before their bodies are checked.

#include <algorithm>

#include "base/fail.h"
#include "script/bind/declare.h"
#include "script/bind/handles.h"
#include "script/state/exporter.h"

namespace tickwork::script {
namespace {

using detail::Role;

std::optional<Role> RoleOfClass(const WorldTypes& types, const DataType& type) {
    for (std::size_t role = 0; type.is_managed && role < types.bases.size(); ++role) {
        if (type.IsA(*types.bases[role])) return static_cast<Role>(role);
    }
    return std::nullopt;
}

/// By a type's id. An interface has the role of the classes that implement it, and a service's if those differ.
std::vector<std::optional<Role>> FindRoles(const Bindings& bindings) {
    std::vector<std::optional<Role>> roles(bindings.program.types.size());
    for (const DataType* type : bindings.program.classes) {
        const std::optional<Role> role = RoleOfClass(bindings.types, *type);
        if (!role) continue;
        roles[type->id] = role;
        for (const DataType* ancestor : type->ancestors) {
            std::optional<Role>& shared = roles[ancestor->id];
            if (ancestor->kind == TypeKind::Interface && shared.value_or(Role::Component) == Role::Component)
                shared = role;
        }
    }
    return roles;
}

/// Runs before the body of an RPC, and returns true if the call goes to another machine instead.
void ForwardScriptRpc(Machine& machine, const Function& forwarder, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    std::size_t receiver = 0;
    for (const Param& parameter : forwarder.parameters) receiver += parameter.type->parts.size();
    const Self self = detail::Require(OwnerOf(vm, FromSlot<Offset>(slots[receiver])));
    const std::vector<Method>& methods = detail::TypeOf(self).methods;
    const auto method = std::ranges::find(methods, forwarder.name, &Method::name);
    assert(method != methods.end() && "a class's description lists the RPCs of its bases too");

    const bool runs_here = detail::RunsHere(vm.runtime(), *method);
    if (!runs_here) {
        Value::List arguments;
        const Slot* next = slots;
        for (const Param& parameter : forwarder.parameters)
            arguments.push_back(Export(vm, *parameter.type, std::exchange(next, next + parameter.type->parts.size())));
        detail::ForwardRpc(self, *method, arguments);
    }
    *slots = ToSlot(!runs_here);
}

void AddForwarders(Program& program, const DataType& type) {
    for (const Function* method : type.methods) {
        if (method->attributes.rpc == Rpc::None) continue;
        Function& forwarder = program.AddFunction(
            {{method->name}, 0, FunctionKind::Method, &type, method->parameters, program.core.boolean});
        forwarder.is_generated = true;
        forwarder.native = ForwardScriptRpc;
        program.Edit(*method).forwarder = &forwarder;
    }
}

}  // namespace

void DeclareForClasses(Api& api, Bindings& bindings) {
    DeclareDataClasses(api, bindings);
    const std::vector<std::optional<Role>> roles = FindRoles(bindings);
    bindings.classes_by_type.resize(roles.size());
    for (const DataType* type : bindings.program.classes) {
        const std::optional<Role> role = roles[type->id];
        if (!role) continue;
        bindings.classes_by_type[type->id] = &bindings.classes.emplace_back(ManagedClass{type, *role});
        DeclareFinders(api, *type, *role);
        if (type->is_managed && *role == Role::Component) AddForwarders(api.program(), *type);
    }
}

}  // namespace tickwork::script
