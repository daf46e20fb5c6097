#include "script/library/variant.h"

#include <algorithm>

#include "base/fail.h"
#include "script/model/conversion.h"

namespace tickwork::script {
namespace {

const DataType& TypeIn(Machine& machine, Variant value) { return machine.program().types[value.type]; }

/// Whether what a handle of the type `held` points at can be seen as a `wanted`.
bool LeadsTo(Machine& machine, const DataType& held, const Slot* handle, const DataType& wanted) {
    if (held.kind == TypeKind::Proxy) return wanted.kind == TypeKind::Proxy && HostOf(machine).ProxyIsA(handle, wanted);
    if (held.kind == TypeKind::Funcdef)
        return wanted.kind == TypeKind::Funcdef && held.signature->HasSignatureOf(*wanted.signature);
    return held.is_object() && machine.heap().TypeOf(FromSlot<Offset>(*handle)).IsA(wanted);
}

}  // namespace

Variant Clone(Machine& machine, Variant value) {
    const DataType& type = TypeIn(machine, value);
    if (type.is_primitive() || type.kind == TypeKind::Void) return value;
    if (type.kind == TypeKind::String) {
        machine.Charge(value.bits);
        return value;
    }
    std::vector<Slot> scalars(type.parts.size());
    Unbox(machine, value, scalars.data());
    CopyValue(machine, type, scalars.data());
    return Box(machine, type, scalars.data());
}

bool IsNull(Machine& machine, Variant value) {
    const DataType& type = TypeIn(machine, value);
    if (type.kind != TypeKind::Handle) return type.kind == TypeKind::Void || type.kind == TypeKind::Null;
    std::array<Slot, 2> handle{};
    Unbox(machine, value, handle.data());
    return handle == std::array<Slot, 2>{};
}

Variant DefaultOf(Machine& machine, const DataType& wanted) {
    if (wanted.is_primitive()) return {wanted.id};
    std::vector<Slot> scalars(wanted.parts.size());
    MakeValue(machine, wanted, scalars.data());
    return Box(machine, wanted, scalars.data());
}

std::optional<Variant> TryRead(Machine& machine, Variant value, const DataType& wanted) {
    const DataType& type = TypeIn(machine, value);
    if (type.kind == TypeKind::Void) return std::nullopt;
    if (&type == &wanted) return value;
    if (type.is_primitive() && wanted.is_primitive())
        return Variant{wanted.id, 0, ConvertPrimitive(type, wanted, value.bits)};
    if (wanted.kind == TypeKind::Null) return Variant{wanted.id};
    if (wanted.kind == TypeKind::Variant) {
        const std::array<Slot, 3> scalars{value.type, value.ref, value.bits};
        return Box(machine, wanted, scalars.data());
    }
    if (IsNull(machine, value))
        return wanted.kind == TypeKind::Handle ? std::optional(DefaultOf(machine, wanted)) : std::nullopt;

    const DataType& held = type.target();
    std::vector<Slot> scalars(std::max(type.parts.size(), wanted.parts.size()));
    Unbox(machine, value, scalars.data());
    if (held.is_reference() && LeadsTo(machine, held, scalars.data(), wanted.target())) {
        const bool loses_const = type.points_to_const && wanted.kind == TypeKind::Handle && !wanted.points_to_const;
        return loses_const ? std::nullopt : std::optional(Box(machine, wanted, scalars.data()));
    }
    const bool has_no_type_yet = held.kind == TypeKind::Array || held.kind == TypeKind::Dictionary ||
                                 held.kind == TypeKind::Struct ||
                                 (held.kind == TypeKind::Class && held.is_built_in()) ||
                                 (held.kind == TypeKind::String && wanted.kind == TypeKind::Enum);
    if (!has_no_type_yet || wanted.kind == TypeKind::String || wanted.is_number() ||
        !HostOf(machine).Reshape(value, wanted, scalars.data()))
        return std::nullopt;
    return Box(machine, wanted, scalars.data());
}

Variant Read(Machine& machine, Variant value, const DataType& wanted) {
    if (value.type == wanted.id) return value;
    if (value.type == 0) return DefaultOf(machine, wanted);
    const std::optional<Variant> read = TryRead(machine, value, wanted);
    if (!read)
        Fail("the value is of type '{}', and cannot be read as '{}'", TypeIn(machine, value).Spelling(),
             wanted.Spelling());
    return *read;
}

Variant Calculate(Machine& machine, Variant a, char symbol, Variant b) {
    using enum Operation;
    constexpr std::string_view kSymbols = "+-*/%";
    constexpr std::array kOnIntegers{AddI64, SubI64, MulI64, DivSI64, RemSI64};
    constexpr std::array kOnFractions{AddF64, SubF64, MulF64, DivF64, RemF64};
    const bool has_fraction = TypeIn(machine, a).kind == TypeKind::Float || TypeIn(machine, b).kind == TypeKind::Float;
    const CoreTypes& core = machine.program().core;
    const DataType& type = *(has_fraction ? core.float64 : core.int64);
    const Operation operation = (has_fraction ? kOnFractions : kOnIntegers).at(kSymbols.find(symbol));
    const Slot left = Read(machine, a, type).bits;
    const Slot right = Read(machine, b, type).bits;
    if (IsDivision(operation) && ConvertPrimitive(type, *core.boolean, right) == 0) Fail("division by zero");
    if (!IsDefined(operation, left, right)) Fail("overflow in integer division");
    return {type.id, 0, Evaluate(operation, left, right)};
}

}  // namespace tickwork::script
