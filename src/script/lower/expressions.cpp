#include <cassert>

#include "script/ir/values.h"
#include "script/lower/lowering.h"
#include "script/model/conversion.h"

namespace tickwork::script::lower {

ir::Registers Lowering::Value(const Node& node) {
    const std::size_t held = held_.size();
    Registers values = Evaluate(node);
    Release(held);
    return values;
}

ir::Registers Lowering::Evaluate(const Node& node) {
    assert(!node.is_error() && node.kind < Kind::Property);
    if (node.kind >= Kind::Local && node.kind <= Kind::Referent) return Read(PlaceOf(node));
    switch (node.kind) {
        case Kind::Constant:
            return Constants(*node.type, node.scalars);
        case Kind::Text: {
            const String text = shared_.image.Text(node.text);
            return {builder_.Constant(Scalar::Ref, text.buffer), Integer(text.length)};
        }
        case Kind::Retype:
            return Value(*node.operands[0]);
        case Kind::Dereference:
            return Dereference(node);
        case Kind::Convert:
            return {Convert(Snapshot(*node.operands[0]).front(), *node.operands[0]->type, *node.type)};
        case Kind::Cast:
            return Cast(node);
        case Kind::Box:
            return Box(node, Snapshot(*node.operands[0]));
        case Kind::Unbox:
            return Unbox(node);
        case Kind::Operation:
            return {Operate(node)};
        case Kind::Same:
            return {Same(node)};
        case Kind::Not:
            return {builder_.Compute(Operation::XorI32, Value(*node.operands[0]).front(), Integer(1))};
        case Kind::Call:
        case Kind::CallValue:
            return Call(node);
        case Kind::New:
            return {New(*node.type)};
        case Kind::List:
            return {List(node)};
        case Kind::Function:
            return {FunctionValue(node)};
        case Kind::Assign: {
            Registers values = Hold(*node.operands[1], Value(*node.operands[1]));
            return Write(PlaceOf(*node.operands[0]), std::move(values));
        }
        default:
            return Control(node);
    }
}

ir::Registers Lowering::Snapshot(const Node& node) {
    Registers values = Value(node);
    for (Register& value : values) value = builder_.Snapshot(value);
    return values;
}

/// Zeros, if no scalars are given.
ir::Registers Lowering::Constants(const DataType& type, std::span<const Slot> scalars) {
    Registers values;
    for (const Part& part : type.parts)
        values.push_back(builder_.Constant(ScalarOf(part.storage), scalars.empty() ? 0 : scalars[values.size()]));
    return values;
}

ir::Register Lowering::Operate(const Node& node) {
    const Node& left = *node.operands[node.is_mirrored ? 1 : 0];
    const Register first = Hold(left, Value(left)).front();
    if (IsUnary(node.operation)) return builder_.Compute(node.operation, first);
    const Register second = Value(*node.operands[node.is_mirrored ? 0 : 1]).front();
    if (IsDivision(node.operation)) return builder_.Divide(node.operation, first, second);
    return node.is_mirrored ? builder_.Compute(node.operation, second, first)
                            : builder_.Compute(node.operation, first, second);
}

ir::Register Lowering::Convert(Register value, const DataType& from, const DataType& to) {
    using enum ConversionStep::Kind;
    for (const ConversionStep& step : StepsToConvert(from, to)) {
        const Register constant =
            step.kind == Unary ? Register::None : builder_.Constant(builder_.ScalarOf(value), step.constant);
        if (step.kind == Unary || step.kind == Binary) {
            value = builder_.Compute(step.operation, value, constant);
        } else {
            const Register is_less = builder_.Compute(Operation::LtSI32, value, constant);
            value = step.kind == AtLeast ? builder_.Select(is_less, constant, value)
                                         : builder_.Select(is_less, value, constant);
        }
    }
    return value;
}

ir::Register Lowering::Same(const Node& node) {
    const Registers a = Hold(*node.operands[0], Snapshot(*node.operands[0]));
    const Registers b = Value(*node.operands[1]);
    Register same = Register::None;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Register equal =
            builder_.Compute(builder_.ScalarOf(a[i]) == Scalar::I64 ? Operation::EqI64 : Operation::EqI32, a[i], b[i]);
        same = i == 0 ? equal : builder_.Compute(Operation::AndI32, same, equal);
    }
    return same;
}

ir::Registers Lowering::Dereference(const Node& node) {
    Registers handle = Snapshot(*node.operands[0]);
    builder_.CheckNotNull(handle.size() == 1 ? handle[0]
                                             : builder_.Compute(Operation::OrI64, handle[0], Widen(handle[1])));
    return handle;
}

ir::Registers Lowering::Cast(const Node& node) {
    const DataType& wanted = *node.type->element;
    Registers handle = Snapshot(*node.operands[0]);
    // The header of null is 0, which is no class.
    const Register fits =
        wanted.kind == TypeKind::Proxy
            ? CallDirectly(*program_.support.proxy_is_a, {handle[0], handle[1], Integer(wanted.id)}).front()
            : builder_.Lookup(shared_.dispatch.ClassesOf(builder_, wanted),
                              builder_.Load(Storage::I32, {handle[0], 0, ir::Region::Fixed}));
    for (Register& scalar : handle)
        scalar = builder_.Select(fits, scalar, builder_.Constant(builder_.ScalarOf(scalar), 0));
    return handle;
}

ir::Registers Lowering::Box(const Node& node, const Registers& values) {
    const DataType& type = *node.operands[0]->type;
    Registers variant{Integer(type.id), builder_.Constant(Scalar::Ref, 0), builder_.Constant(Scalar::I64, 0)};
    if (type.is_boxed()) {
        variant[1] = CallDirectly(*program_.support.new_box, {variant[0]}).front();
        ir::StoreValue(builder_, type, {variant[1], kBufferItems, ir::Region::Fixed}, values);
        return variant;
    }
    // Whoever stores a variant cannot tell what it holds.
    if (type.kind == TypeKind::String && node.type->kind == TypeKind::Variant) builder_.Charge(values[1]);
    for (const Register value : values) {
        const bool is_ref = builder_.ScalarOf(value) == Scalar::Ref;
        variant[is_ref ? 1 : 2] = is_ref ? value : Widen(value);
    }
    return variant;
}

ir::Registers Lowering::Unbox(const Node& node) {
    using enum Operation;
    const DataType& type = *node.type;
    const Node& source = *node.operands[0];
    const bool is_leaf_read = source.kind == Kind::Call && source.function == program_.support.read_leaf_variant;
    const Registers variant = is_leaf_read ? ReadLeaf(Snapshot(*source.operands[0]), type) : Snapshot(source);
    if (type.is_boxed() || type.is_object()) builder_.CheckNotNull(variant[1]);
    if (type.is_boxed()) return ir::LoadValue(builder_, type, {variant[1], kBufferItems, ir::Region::Fixed});
    Registers values;
    for (const Part& part : type.parts) {
        const Scalar scalar = ScalarOf(part.storage);
        Register value = variant[scalar == Scalar::Ref ? 1 : 2];
        if (scalar == Scalar::I32 || scalar == Scalar::F32) value = builder_.Compute(WrapI64, value);
        if (scalar == Scalar::F32 || scalar == Scalar::F64)
            value = builder_.Compute(scalar == Scalar::F32 ? F32FromBits : F64FromBits, value);
        values.push_back(value);
    }
    return values;
}

ir::Register Lowering::Widen(Register value) {
    using enum Operation;
    const Scalar scalar = builder_.ScalarOf(value);
    if (scalar == Scalar::I64) return value;
    if (scalar == Scalar::F64) return builder_.Compute(BitsOfF64, value);
    return builder_.Compute(ExtendU32, scalar == Scalar::F32 ? builder_.Compute(BitsOfF32, value) : value);
}

ir::Register Lowering::New(const DataType& type) {
    return CallDirectly(*program_.support.new_object, {Integer(type.id)}).front();
}

ir::Register Lowering::List(const Node& node) {
    const DataType& item = *node.type->element;
    const auto length = static_cast<std::uint32_t>(node.operands.size());
    // An array with items missing could not be saved, so those up to the last that may wait come before it.
    std::vector<Registers> early;
    for (std::size_t count = target_.is_resumable ? shared_.waits.CountUpToLast(node.operands) : 0;
         early.size() < count;)
        early.push_back(Hold(*node.operands[early.size()], Snapshot(*node.operands[early.size()])));
    const Register array = CallDirectly(*program_.support.new_array, {Integer(node.type->id), Integer(length)}).front();
    const Register buffer = ir::BufferOf(builder_, array);
    for (std::uint32_t i = 0; i < length; ++i) {
        const Registers values = i < early.size() ? early[i] : Value(*node.operands[i]);
        ir::StoreValue(builder_, item, ir::ItemOf(buffer, item, Integer(i)), values);
    }
    return array;
}

}  // namespace tickwork::script::lower
