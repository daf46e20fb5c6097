#include "script/bind/handles.h"

#include <algorithm>

namespace tickwork::script {

std::vector<Offset> ManagedObjects(Vm& vm) {
    constexpr std::uint64_t kConstructed = detail::Header::kPresent | detail::Header::kBuilt;
    std::vector<Offset> objects;
    for (const ManagedClass& managed : vm.bindings().classes) {
        for (const Self self : detail::InstancesOf(vm.world(), *managed.described, kConstructed))
            objects.push_back(ObjectIn(detail::ReadObject(self)));
    }
    return objects;
}

Component OwnerOf(Vm& vm, Offset object) {
    const Heap& heap = vm.heap();
    return {vm.EntityOf(heap.Load<Slot>(object + kOwnerEntity)), heap.Load<std::uint32_t>(object + kOwnerKey)};
}

void SetOwner(Vm& vm, Offset object, const Component& owner) {
    vm.heap().Store(object + kOwnerKey, owner.key_symbol());
    vm.heap().Store(object + kOwnerEntity, Vm::BitsOf(owner.owner_handle()));
}

bool ProxyFits(const Vm& vm, const Slot* proxy, const DataType& wanted) {
    const std::optional<Self> self = detail::Locate(ComponentOfProxy(vm, proxy));
    return !self || detail::IsA(detail::TypeOf(*self), *vm.bindings().ComponentTypeOf(wanted));
}

Referent ReferentOf(Vm& vm, const DataType& target, const Slot* handle) {
    if (target.kind == TypeKind::Proxy)
        return handle[0] == 0 ? Referent() : Referent{&target, {handle[0], FromSlot<std::uint32_t>(handle[1])}};
    const auto scalar = FromSlot<std::uint32_t>(handle[0]);
    if (scalar == 0) return {};
    // A function's own value may stand for any funcdef that it fits.
    const bool is_polymorphic = target.kind == TypeKind::Class || target.kind == TypeKind::Interface;
    return {is_polymorphic ? &vm.heap().TypeOf(scalar) : &target, {scalar}};
}

bool Accepts(Vm& vm, const DataType& target, const Referent& referent) {
    const DataType& actual = *referent.type;
    if (actual.kind == TypeKind::Class) return actual.IsA(target);
    if (actual.kind != target.kind) return false;
    if (actual.kind == TypeKind::Funcdef) return actual.signature->HasSignatureOf(*target.signature);
    if (actual.kind == TypeKind::Proxy) return ProxyFits(vm, referent.scalars.data(), target);
    return &actual == &target;
}

std::optional<Component> ComponentOf(Vm& vm, const Referent& referent) {
    if (referent.type->kind == TypeKind::Proxy) return ComponentOfProxy(vm, referent.scalars.data());
    if (!referent.type->is_managed) return std::nullopt;
    const Component owner = OwnerOf(vm, referent.object());
    return owner == Component() ? std::nullopt : std::optional(owner);
}

bool PointAt(Vm& vm, const DataType& target, Self self, Slot* handle) {
    std::fill_n(handle, target.parts.size(), 0);
    const detail::ComponentType& type = detail::TypeOf(self);
    if (target.kind == TypeKind::Proxy) {
        if (!detail::IsA(type, *vm.bindings().ComponentTypeOf(target))) return false;
        WriteProxy(self.component(), handle);
        return true;
    }
    if (!type.backend) return false;
    const Offset object = ObjectIn(detail::ReadObject(self));
    if (!vm.heap().TypeOf(object).IsA(target)) return false;
    *handle = object;
    return true;
}

}  // namespace tickwork::script
