#include "script/proxy.h"

#include "script/array.h"
#include "script/vm_state.h"

namespace tickwork::script {
namespace {

auto IdentityOf(const Component& component) {
    return std::tuple(component.owner_handle().slot, component.owner_handle().generation, component.key_symbol());
}

}  // namespace

Proxy* Proxy::For(Vm& vm, const Component& component) {
    Proxy*& proxy = vm.state().proxies[IdentityOf(component)];
    if (proxy == nullptr) proxy = new Proxy(vm, component);
    proxy->AddRef();
    return proxy;
}

void Proxy::Release() {
    if (--references_ > 0) return;
    vm_.state().proxies.erase(IdentityOf(component_));
    delete this;
}

bool Proxy::Is(const Type& type) const {
    const std::optional<Self> self = detail::Locate(component_);
    return !self || IsA(detail::TypeOf(*self), type);
}

bool IsA(const detail::ComponentType& type, const Type& base) {
    return detail::IsA(type, static_cast<const detail::ComponentType&>(base));
}

bool CanBeManaged(const Shape& shape) {
    if (shape.form != Form::Object) return shape.form == Form::Proxy;
    return shape.declaration == nullptr || shape.declaration->role || shape.declaration->is_interface;
}

std::optional<Component> ComponentOf(const Shape& actual, void* object) {
    if (actual.form == Form::Proxy) return static_cast<Proxy*>(object)->component();
    if (!actual.IsManaged()) return std::nullopt;
    const auto owner = generic::Load<Component>(static_cast<char*>(object) + actual.vm->state().owner_offset);
    return owner == Component() ? std::nullopt : std::optional(owner);
}

bool PointAt(const Shape& handle, void* address, Self self) {
    const Shape& target = *handle.element;
    const detail::ComponentType& type = detail::TypeOf(self);
    if (target.form == Form::Proxy) {
        if (!IsA(type, *target.described)) return false;
        handle.Release(
            {.pointer = std::exchange(*static_cast<void**>(address), Proxy::For(*handle.vm, self.component()))});
        return true;
    }
    if (target.form != Form::Object || !type.backend) return false;
    void* object = static_cast<Cell*>(detail::ObjectOf(self))->object;
    if (!target.Accepts(target.Actual(object), object)) return false;
    target.Point(*static_cast<void**>(address), object);
    return true;
}

void* NewArrayOf(const Shape& array, const std::vector<Self>& components) {
    Held<Array> handles = Array::Make(array);
    handles->Resize(components.size());
    for (std::size_t i = 0; i < components.size(); ++i) PointAt(*array.element, handles->At(i), components[i]);
    return handles.release();
}

}  // namespace tickwork::script
