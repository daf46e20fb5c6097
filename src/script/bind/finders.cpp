// `T::Of`, `T::AllOf`, `T::AddTo` and `T::Get`.

#include "script/bind/codecs.h"
#include "script/bind/declare.h"
#include "script/bind/handles.h"
#include "script/state/exporter.h"

namespace tickwork::script {
namespace {

const detail::ComponentType& SoughtType(const Vm& vm, const Function& finder) {
    return *vm.bindings().ComponentTypeOf(*finder.owner);
}

/// Null if nothing was found, or if `bindings` has put something there that is no T.
void ReturnFound(Vm& vm, const Function& finder, const std::optional<Self>& found, Slot* result) {
    if (found) {
        PointAt(vm, *finder.owner, *found, result);
    } else {
        std::fill_n(result, finder.owner->parts.size(), 0);
    }
}

void GetService(Machine& machine, const Function& finder, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    ReturnFound(vm, finder, detail::FindService(vm.runtime(), SoughtType(vm, finder)), slots);
}

void FindFirst(Machine& machine, const Function& finder, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const std::string_view key = Codec<std::string_view>::Read(machine, slots + 1);
    ReturnFound(vm, finder, detail::First(vm.EntityOf(slots[0]), SoughtType(vm, finder), key), slots);
}

void FindAll(Machine& machine, const Function& finder, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const std::vector<Self> found = detail::All(vm.EntityOf(slots[0]), SoughtType(vm, finder));
    Array array(machine, NewBlank(machine, *finder.result->element));
    array.InsertBlank(0, found.size());
    for (std::uint32_t i = 0; i < found.size(); ++i) {
        std::array<Slot, 2> handle{};
        PointAt(vm, *finder.owner, found[i], handle.data());
        machine.heap().StoreValue(array.element(), array.At(i), handle.data());
    }
    *slots = array.object();
}

void AddComponent(Machine& machine, const Function& finder, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const Value fields =
        finder.parameters.size() > 1 ? Export(vm, *vm.program().core.dictionary, slots + 1) : Value(Fields());
    ReturnFound(vm, finder, detail::Add(vm.EntityOf(slots[0]), SoughtType(vm, finder), fields.As<Fields>()), slots);
}

}  // namespace

void DeclareFinders(Api& api, const DataType& type, detail::Role role) {
    const auto add = [&](std::string_view declaration, NativeFunction native) {
        Function& finder = api.AddStatic(type, declaration);
        finder.native = native;
        finder.is_leaf = native != AddComponent;
    };
    if (role == detail::Role::WorldService) return add("This@ Get()", GetService);
    add(R"(This@ Of(const Entity &in entity, const string &in key = ""))", FindFirst);
    if (role == detail::Role::EntityService) return;
    add("array<This@>@ AllOf(const Entity &in entity)", FindAll);
    add("This@ AddTo(const Entity &in entity)", AddComponent);
    add("This@ AddTo(const Entity &in entity, const dictionary &in fields)", AddComponent);
}

}  // namespace tickwork::script
