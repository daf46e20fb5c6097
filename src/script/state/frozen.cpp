#include "script/state/frozen.h"

#include "script/bind/codecs.h"
#include "script/bind/scalars.h"
#include "script/state/exporter.h"
#include "script/state/importer.h"

namespace tickwork::script {
namespace {

/// `write(item, slots)` gives the scalars of each item.
template <class Items, class Write>
Variant FreezeItems(Vm& vm, const DataType& type, const Items& items, Write write) {
    const Machine::Nesting nesting(vm.machine());
    Array array(vm.machine(), NewBlank(vm.machine(), type));
    array.InsertBlank(0, items.size());
    Scalars item(*type.element);
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        write(items[i], item.data());
        vm.heap().StoreValue(*type.element, array.At(i), item.data());
    }
    return {type.id, array.object()};
}

}  // namespace

Variant Freeze(Vm& vm, const Value& value) {
    Machine& machine = vm.machine();
    if (const auto* list = value.If<Value::List>()) {
        return FreezeItems(vm, *vm.types().frozen_list, *list, [&](const Value& item, Slot* slots) {
            Codec<Variant>::Write(machine, slots, Freeze(vm, item));
        });
    }
    if (const auto* map = value.If<Value::Map>()) {
        return FreezeItems(vm, *vm.types().frozen_map, *map, [&](const auto& entry, Slot* slots) {
            Codec<std::string>::Write(machine, slots, entry.first);
            Codec<Variant>::Write(machine, slots + Codec<std::string>::kSlots, Freeze(vm, entry.second));
        });
    }
    const DataType* type = value.If<float>() != nullptr ? vm.program().core.float32 : NaturalType(vm, value);
    if (type == nullptr) return {};
    Scalars leaf(*type);
    WriteLeaf(vm, *type, value, leaf.data());
    return Box(machine, *type, leaf.data());
}

Value Thaw(Vm& vm, Variant frozen) {
    Machine& machine = vm.machine();
    const Machine::Nesting nesting(machine);
    const Array array(machine, frozen.ref);
    const bool is_map = frozen.type == vm.types().frozen_map->id;
    Value::List items;
    Value::Map entries;
    for (std::uint32_t i = 0; i < array.size(); ++i) {
        Scalars item(vm.heap(), array.element(), array.At(i));
        Value value = Export(vm, Codec<Variant>::Read(machine, item.span().last(Codec<Variant>::kSlots).data()));
        if (is_map) {
            entries.emplace_back(Codec<std::string>::Read(machine, item.data()), std::move(value));
        } else {
            items.push_back(std::move(value));
        }
    }
    return is_map ? Value(std::move(entries)) : Value(std::move(items));
}

}  // namespace tickwork::script
