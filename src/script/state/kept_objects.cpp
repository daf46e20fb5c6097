#include "script/state/kept_objects.h"

#include <algorithm>

#include "script/bind/handles.h"

namespace tickwork::script {
namespace {

/// An item of Vm::kept.
struct Kept {
    std::int64_t part = 0;
    Variant handle;
};

}  // namespace

std::int64_t PartId(std::span<const Entity> entities) {
    return entities.empty() ? 0 : std::ranges::min(entities, {}, &Entity::id).id();
}

bool SharedObjects::Contains(Offset object) {
    if (tracer_) return tracer_->Reached(object);
    Tracer& tracer = tracer_.emplace(vm_.heap());
    for (const Entity entity : entities_) {
        for (std::size_t i = 0; i < detail::ComponentCount(entity); ++i) {
            const Self self = detail::ComponentAt(entity, i);
            if (detail::TypeOf(self).backend) tracer.StopAt(ObjectIn(detail::ReadObject(self)));
        }
    }
    for (const Offset root : ManagedObjects(vm_)) tracer.Reach(root);
    tracer.Reach(vm_.kept);
    tracer.Finish();
    return tracer.Reached(object);
}

void Keep(Vm& vm, std::int64_t part, std::span<const Variant> handles) {
    if (handles.empty()) return;
    const HostAccess access(vm);
    assert(vm.types().kept->element->size == sizeof(Kept));
    if (vm.kept == 0) vm.kept = NewBlank(vm.machine(), *vm.types().kept);
    Array kept(vm.machine(), vm.kept);
    std::uint32_t index = kept.size();
    kept.InsertBlank(index, handles.size());
    for (const Variant handle : handles) vm.heap().Store(kept.At(index++), Kept{part, handle});
}

std::vector<Referent> TakeKept(Vm& vm, std::int64_t part) {
    std::vector<Referent> taken;
    if (vm.kept == 0) return taken;
    const HostAccess access(vm);
    Array kept(vm.machine(), vm.kept);
    std::uint32_t remaining = 0;
    for (std::uint32_t i = 0; i < kept.size(); ++i) {
        const auto item = vm.heap().Load<Kept>(kept.At(i));
        if (item.part != part) {
            if (remaining++ != i) vm.heap().Store(kept.At(remaining - 1), item);
            continue;
        }
        const DataType& target = vm.program().types[item.handle.type].target();
        const Slot object = item.handle.ref;
        taken.push_back(target.is_object() ? ReferentOf(vm, target, &object) : Referent());
    }
    kept.Remove(remaining, kept.size() - remaining);
    if (remaining == 0) vm.kept = 0;
    return taken;
}

void ForEachKept(Vm& vm, const std::function<void(std::int64_t, Variant)>& visit) {
    if (vm.kept == 0) return;
    const Array kept(vm.machine(), vm.kept);
    for (std::uint32_t i = 0; i < kept.size(); ++i) {
        const auto item = vm.heap().Load<Kept>(kept.At(i));
        visit(item.part, item.handle);
    }
}

}  // namespace tickwork::script
