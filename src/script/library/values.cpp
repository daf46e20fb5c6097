#include "script/library/values.h"

#include <algorithm>

#include "base/fail.h"
#include "script/library/binder.h"
#include "script/library/variant.h"

namespace tickwork::script {

Offset NewBlank(Machine& machine, const DataType& type) {
    machine.Charge(type.object_size);
    return machine.heap().NewObject(type);
}

Offset NewBox(Machine& machine, const DataType& type) {
    machine.Charge(kBufferItems + type.size);
    return machine.heap().NewBuffer(type, 1);
}

void StoreCharged(Machine& machine, const DataType& type, Offset at, const Slot* value) {
    for (std::size_t i = 0; i < type.parts.size(); ++i) {
        if (type.parts[i].is_string_length) machine.Charge(FromSlot<std::uint32_t>(value[i]));
    }
    machine.heap().StoreValue(type, at, value);
}

void MakeValue(Machine& machine, const DataType& type, Slot* value) {
    std::fill_n(value, type.parts.size(), 0);
    if (type.kind == TypeKind::Array || type.kind == TypeKind::Dictionary) {
        *value = NewBlank(machine, type);
    } else if (const Function* make = type.special.make) {
        const std::span slots(value, type.parts.size());
        make->native != nullptr ? make->native(machine, *make, value) : machine.Call(*make, slots);
    } else if (type.is_reference()) {
        Fail("'{}' has no constructor without parameters", type.Spelling());
    }
}

void CopyValue(Machine& machine, const DataType& type, Slot* value) {
    if (type.kind == TypeKind::Variant)
        return Codec<Variant>::Write(machine, value, Clone(machine, Codec<Variant>::Read(machine, value)));
    if (type.kind != TypeKind::Class && type.kind != TypeKind::Array && type.kind != TypeKind::Dictionary) return;
    const auto original = FromSlot<Offset>(*value);
    if (original == 0) Fail("a null handle was used");
    if (type.kind != TypeKind::Class) {
        *value = NewBlank(machine, type);
        return AssignObject(machine, type, FromSlot<Offset>(*value), original);
    }
    if (type.special.copy == nullptr)
        Fail("'{}' cannot be copied, as it has no constructor without parameters", type.Spelling());
    machine.Call(*type.special.copy, {value, 1});
}

void AssignObject(Machine& machine, const DataType& type, Offset to, Offset from) {
    if (to == 0 || from == 0) Fail("a null handle was used");
    if (type.kind == TypeKind::Class) {
        std::array<Slot, 2> slots{from, to};
        return machine.Call(*type.special.assign, slots);
    }
    if (to == from) return;
    const Machine::Nesting nesting(machine);
    type.kind == TypeKind::Array ? Array(machine, to).Assign({machine, from})
                                 : Dictionary(machine, to).Assign({machine, from});
}

Variant Box(Machine& machine, const DataType& type, const Slot* value) {
    Variant variant{type.id};
    if (type.is_boxed()) {
        variant.ref = NewBox(machine, type);
        StoreCharged(machine, type, variant.ref + kBufferItems, value);
        return variant;
    }
    for (const Part& part : type.parts) {
        const Slot scalar = *value++;
        if (part.storage == Storage::Ref) {
            variant.ref = FromSlot<Offset>(scalar);
        } else {
            variant.bits = SizeOf(part.storage) == sizeof(Slot) ? scalar : FromSlot<std::uint32_t>(scalar);
        }
    }
    return variant;
}

void Unbox(Machine& machine, Variant variant, Slot* value) {
    const DataType& type = machine.program().types[variant.type];
    if (type.is_boxed()) return machine.heap().LoadValue(type, variant.ref + kBufferItems, value);
    for (const Part& part : type.parts) *value++ = part.storage == Storage::Ref ? variant.ref : variant.bits;
}

Offset NewFunction(Machine& machine, const DataType& funcdef, const Function& function, const Slot* receiver) {
    if (receiver == nullptr && function.constant != 0) return function.constant;
    const Offset value = NewBlank(machine, funcdef);
    Heap& heap = machine.heap();
    heap.Store(value + kFunctionId, function.id);
    if (receiver == nullptr) return value;
    const DataType& owner = *function.owner;
    if (owner.is_object()) heap.Store(value + kFunctionObject, FromSlot<Offset>(*receiver));
    for (std::uint32_t i = 0; i < owner.parts.size(); ++i) {
        const Slot scalar =
            SizeOf(owner.parts[i].storage) == sizeof(Slot) ? receiver[i] : FromSlot<std::uint32_t>(receiver[i]);
        heap.Store(value + kFunctionReceiver + (i * std::uint32_t{sizeof(Slot)}), scalar);
    }
    return value;
}

const Function& PrepareCall(Machine& machine, Offset function, Slot* slots, std::size_t argument_count) {
    std::memcpy(slots + argument_count, machine.heap().Read(function + kFunctionReceiver), 2 * sizeof(Slot));
    return machine.program().functions[machine.heap().Load<std::uint32_t>(function + kFunctionId)];
}

}  // namespace tickwork::script
