#include <optional>
#include <ranges>

#include "script/lower/lowering.h"

namespace tickwork::script::lower {
namespace {

/// Up to so many, the targets of a virtual call are told apart by comparing, so that each can be inlined.
constexpr std::size_t kMostDirectTargets = 4;

}  // namespace

ir::Registers Lowering::Call(const Node& call) {
    const Function& function = *call.function;
    const std::size_t held = held_.size();
    std::optional<Place> receiver;
    if (call.is_receiver_first) receiver = {call.receiver->type, Hold(*call.receiver, Snapshot(*call.receiver))};
    std::vector<Registers> operands(call.operands.size());
    // What a `?` parameter takes could not be saved, so a resumable function packs it last.
    const auto is_packed_last = [this](const Node& operand) {
        return target_.is_resumable && operand.kind == Kind::Box && operand.type->kind == TypeKind::Any;
    };
    for (std::size_t i = operands.size(); i-- > 0;) {
        const Node& operand = is_packed_last(*call.operands[i]) ? *call.operands[i]->operands[0] : *call.operands[i];
        operands[i] = Hold(operand, Snapshot(operand));
    }
    if (call.receiver != nullptr && !receiver) receiver = PlaceOf(*call.receiver);
    Registers arguments;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (is_packed_last(*call.operands[i])) operands[i] = Box(*call.operands[i], operands[i]);
        arguments.insert(arguments.end(), operands[i].begin(), operands[i].end());
    }
    for (const Register value : receiver ? Read(*receiver) : Registers()) arguments.push_back(builder_.Snapshot(value));
    Release(held);

    Registers results = CanWaitFor(call) ? CallAndWait(call, arguments) : CallPlainly(call, arguments);
    const auto take_last = [&](const DataType& type) {
        Registers last(results.end() - std::ssize(type.parts), results.end());
        results.resize(results.size() - last.size());
        return last;
    };
    if (function.returns_receiver()) {
        Registers changed = take_last(*function.owner);
        if (call.receiver->is_place() && !call.is_receiver_first) Write(*receiver, std::move(changed));
    }
    for (const check::Variable* output : std::views::reverse(call.outputs)) Bind(*output, take_last(*output->type));
    return results;
}

ir::Registers Lowering::CallPlainly(const Node& call, Registers arguments) {
    if (call.kind == Kind::CallValue) {
        const Register id = Unpack(arguments);
        return builder_.CallById(id, *call.function, arguments);
    }
    return call.is_virtual ? CallVirtually(call, arguments) : CallDirectly(*call.function, arguments);
}

ir::Registers Lowering::CallDirectly(const Function& function, const Registers& arguments) {
    if (std::optional<Registers> results = CallOnVariant(function, arguments)) return *std::move(results);
    return function.intrinsic ? function.intrinsic(builder_, arguments) : builder_.Call(function, arguments);
}

ir::Registers Lowering::CallVirtually(const Node& call, const Registers& arguments) {
    const Dispatch::Targets& targets = shared_.dispatch.TargetsOf(builder_, *call.receiver->type, *call.function);
    const std::vector<const Function*>& functions = targets.functions;
    if (functions.size() == 1) return CallDirectly(*functions.front(), arguments);
    Registers results;
    if (functions.empty()) {
        // No class is of that type, so the handle was null.
        for (const Scalar scalar : call.function->ResultScalars()) results.push_back(builder_.Constant(scalar, 0));
        return results;
    }
    const Register id = ImplementationId(targets, arguments.back());
    if (functions.size() > kMostDirectTargets) {
        return builder_.CallById(id, *call.function, arguments);
    }
    const ir::Label end = builder_.NewLabel();
    for (const Function* function : std::span(functions).first(functions.size() - 1)) {
        const ir::Label this_one = builder_.NewLabel();
        const ir::Label next = builder_.NewLabel();
        builder_.Branch(builder_.Compute(Operation::EqI32, id, Integer(function->id)), this_one, next);
        builder_.Bind(this_one);
        Merge(results, CallDirectly(*function, arguments), end);
        builder_.Bind(next);
    }
    Merge(results, CallDirectly(*functions.back(), arguments), end);
    builder_.Bind(end);
    return results;
}

ir::Register Lowering::Unpack(Registers& arguments) {
    const Register value = arguments.back();
    arguments.back() = builder_.Load(Storage::I64, {value, kFunctionReceiver, ir::Region::Fixed});
    arguments.push_back(builder_.Load(Storage::I64, {value, kFunctionReceiver + sizeof(Slot), ir::Region::Fixed}));
    return builder_.Load(Storage::I32, {value, kFunctionId, ir::Region::Fixed});
}

ir::Register Lowering::ImplementationId(const Dispatch::Targets& targets, Register object) {
    if (targets.functions.size() < 2) return Integer(targets.functions.empty() ? 0 : targets.functions.front()->id);
    return builder_.Lookup(targets.table, builder_.Load(Storage::I32, {object, 0, ir::Region::Fixed}));
}

ir::Register Lowering::FunctionValue(const Node& node) {
    const DataType& funcdef = *node.type->element;
    if (node.receiver == nullptr)
        return builder_.Constant(Scalar::Ref, shared_.image.FunctionValue(*node.function, funcdef));
    const Registers receiver = Snapshot(*node.receiver);
    Register id = Integer(node.function->id);
    if (node.is_virtual) {
        const Dispatch::Targets& targets = shared_.dispatch.TargetsOf(builder_, *node.receiver->type, *node.function);
        id = ImplementationId(targets, receiver.front());
    }
    const Register value = New(funcdef);
    builder_.Store(Storage::I32, {value, kFunctionId, ir::Region::Fixed}, id);
    if (node.receiver->type->is_object())
        builder_.Store(Storage::Ref, {value, kFunctionObject, ir::Region::Fixed}, receiver.front());
    for (std::uint32_t i = 0; i < receiver.size(); ++i)
        builder_.Store(Storage::I64, {value, kFunctionReceiver + (i * std::uint32_t{sizeof(Slot)}), ir::Region::Fixed},
                       Widen(receiver[i]));
    return value;
}

}  // namespace tickwork::script::lower
