#include <algorithm>
#include <cassert>
#include <ranges>

#include "script/ir/values.h"
#include "script/lower/lowering.h"

namespace tickwork::script::lower {

Lowering::Place Lowering::PlaceOf(const Node& node) {
    switch (node.kind) {
        case Kind::Local:
            assert(std::ranges::find(in_scope_ | std::views::reverse, node.variable) != in_scope_.rend());
            return variables_.at(node.variable);
        case Kind::Global:
            return {node.type, {}, {builder_.Constant(Scalar::Ref, kGlobals), node.offset}};
        case Kind::Field:
            return {node.type, {}, {Snapshot(*node.operands[0]).front(), node.offset}};
        case Kind::Item:
            return PlaceOfItem(node);
        case Kind::Referent: {
            const Registers reference = Snapshot(*node.operands[0]);
            return {node.type, {}, {reference[0], 0, ir::Region::Unknown, reference[1]}};
        }
        case Kind::Part:
            break;
        default:
            return {node.type, Value(node)};
    }
    Place place = PlaceOf(*node.operands[0]);
    const std::vector<Part>& parts = place.type->parts;
    place.type = node.type;
    if (place.is_in_heap()) {
        place.address.displacement += node.offset;
    } else {
        const auto first =
            place.registers.begin() + (std::ranges::lower_bound(parts, node.offset, {}, &Part::offset) - parts.begin());
        place.registers = Registers(first, first + std::ssize(node.type->parts));
    }
    return place;
}

Lowering::Place Lowering::PlaceOfItem(const Node& item) {
    const Register index = Hold(*item.operands[1], Snapshot(*item.operands[1])).front();
    // A null array reads as an empty one, so the check of the index covers that too.
    const Node& whole = *item.operands[0];
    const Place holder = PlaceOf(whole.kind == Kind::Dereference ? *whole.operands[0] : whole);
    const Register array =
        holder.is_in_heap() ? builder_.Load(Storage::Ref, holder.address) : builder_.Snapshot(holder.registers[0]);
    builder_.CheckIndex(index, ir::LengthOf(builder_, array), array);
    return {item.type, {}, ir::ItemOf(ir::BufferOf(builder_, array), *item.type, index)};
}

ir::Registers Lowering::Read(const Place& place) {
    if (!place.is_in_heap()) return place.registers;
    Registers values = ir::LoadValue(builder_, *place.type, place.address);
    // A constructor or an initialiser can reach an object that has not been made yet.
    if (place.type->is_object()) builder_.CheckNotNull(values.front());
    return values;
}

ir::Registers Lowering::Write(const Place& place, Registers values) {
    assert(values.size() == place.type->parts.size());
    for (Register& value : values) value = builder_.Snapshot(value);
    if (place.is_in_heap()) {
        ir::StoreValue(builder_, *place.type, place.address, values);
    } else {
        for (std::size_t i = 0; i < values.size(); ++i) builder_.Assign(place.registers[i], values[i]);
    }
    return values;
}

void Lowering::Bind(const check::Variable& variable, Registers values) {
    for (Register& value : values) {
        value = builder_.Snapshot(value);
        if (!variable.is_written && !target_.is_resumable) continue;  // Resuming writes them all.
        const Register first = std::exchange(value, builder_.NewVariable(builder_.ScalarOf(value)));
        builder_.Assign(value, first);
    }
    Start(variable, {variable.type, std::move(values)});
}

void Lowering::Start(const check::Variable& variable, Place place) {
    variables_[&variable] = std::move(place);
    in_scope_.push_back(&variable);
}

ir::Registers Lowering::ReferenceTo(const Node& place) {
    if (place.kind == Kind::Select)
        return Choose(
            *place.operands[0], [&] { return ReferenceTo(*place.operands[1]); },
            [&] { return ReferenceTo(*place.operands[2]); });
    const ir::Address address = PlaceOf(place).address;
    assert(address.block != Register::None);
    Register bytes = Integer(address.displacement);
    if (address.index != Register::None)
        bytes = builder_.Compute(Operation::AddI32, bytes,
                                 builder_.Compute(Operation::MulI32, address.index, Integer(address.scale)));
    return {address.block, bytes};
}

}  // namespace tickwork::script::lower
