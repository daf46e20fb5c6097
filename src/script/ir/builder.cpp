#include "script/ir/builder.h"

#include <algorithm>
#include <cassert>

#include "script/ir/flow.h"
#include "script/ir/module.h"
#include "script/ir/passes.h"
#include "script/ir/verify.h"

namespace tickwork::script::ir {

/// A Label is its block's id, which is never the entry's.
struct Builder::State {
    const Program& program;
    Module& module;
    Body body;
    Registers arguments;
    std::vector<bool> is_variable;
    BlockId current = 0;
    Label handler = Label::None;
    Position position;
    Register receiver = Register::None;

    BlockId NewBlock() {
        body.blocks.emplace_back();
        return static_cast<BlockId>(body.blocks.size() - 1);
    }

    /// What follows goes into a block that nothing leads to, unless the caller changes `current`.
    void End(Exit exit, Registers operands, std::initializer_list<Label> targets) {
        Block& block = body.blocks[current];
        block.exit = exit;
        block.operands = std::move(operands);
        for (const Label target : targets) block.edges.push_back({static_cast<BlockId>(target)});
        current = NewBlock();
    }

    void Add(Instruction instruction) {
        std::erase(instruction.operands, Register::None);
        if (body.origins.empty() || body.origins.back().position != position)
            body.origins.push_back({body.function, position, kNone, body.function->is_generated ? 0U : 1U});
        instruction.origin = static_cast<std::uint32_t>(body.origins.size() - 1);
        const bool is_guarded = instruction.can_fail() && handler != Label::None;
        body.blocks[current].instructions.push_back(std::move(instruction));
        if (is_guarded) End(Exit::Guard, {}, {static_cast<Label>(body.blocks.size()), handler});
    }

    Register Add(Scalar scalar, Instruction instruction) {
        const Register result = body.NewRegister(scalar);
        instruction.results = {result};
        Add(std::move(instruction));
        return result;
    }

    Registers AddCall(Instruction call, std::span<const Register> passed) {
        call.operands.insert(call.operands.end(), passed.begin(), passed.end());
        const Function& function = *body.function;
        call.names_component = call.may_ask_for_caller() && function.has_receiver() && function.owner->is_managed;
        if (call.names_component) call.operands.push_back(receiver);
        for (const Scalar scalar : call.callee->ResultScalars()) call.results.push_back(body.NewRegister(scalar));
        Registers results = call.results;
        Add(std::move(call));
        return results;
    }

    [[nodiscard]] bool IsVariable(Register value) const {
        return IndexOf(value) < is_variable.size() && is_variable[IndexOf(value)];
    }
};

Builder::Builder(const Program& program, Module& module, const Function& function)
    : state_(std::make_unique<State>(State{program, module})) {
    Body& body = state_->body;
    body.function = &function;
    for (const Scalar scalar : function.ArgumentScalars()) state_->arguments.push_back(body.NewRegister(scalar));
    body.blocks.push_back({state_->arguments});
    state_->position = function.position;
    if (function.has_receiver()) state_->receiver = state_->arguments.back();
}

Builder::~Builder() = default;

void Builder::Finish() {
    Body& body = state_->body;
    SortBlocks(body);
    ConstructSsa(body, state_->is_variable);
    assert(IsValid(body));
    std::vector<Body>& bodies = state_->module.bodies;
    const std::uint32_t id = body.function->id;
    if (bodies.size() <= id) bodies.resize(id + 1);
    bodies[id] = std::move(body);
}

const Program& Builder::program() const { return state_->program; }
const Registers& Builder::arguments() const { return state_->arguments; }
Scalar Builder::ScalarOf(Register value) const { return state_->body.ScalarOf(value); }
void Builder::SetPosition(Position position) { state_->position = position; }
void Builder::SetReceiver(Register receiver) { state_->receiver = receiver; }

Register Builder::NewVariable(Scalar scalar) {
    const Register variable = state_->body.NewRegister(scalar);
    state_->is_variable.resize(IndexOf(variable));
    state_->is_variable.push_back(true);
    return variable;
}

void Builder::Assign(Register variable, Register value) {
    assert(state_->IsVariable(variable) && AreAlike(ScalarOf(variable), ScalarOf(value)));
    state_->Add({Opcode::Copy, {value}, {variable}});
}

Register Builder::Snapshot(Register value) {
    if (!state_->IsVariable(value)) return value;
    const Register copy = NewVariable(ScalarOf(value));
    Assign(copy, value);
    return copy;
}

Register Builder::Constant(Scalar scalar, Slot bits) { return state_->body.Constant(scalar, bits); }

Register Builder::Compute(Operation operation, Register left, Register right) {
    assert(IsUnary(operation) == (right == Register::None));
    return state_->Add(InfoOf(operation).result,
                       {.opcode = Opcode::Compute, .operands = {left, right}, .operation = operation});
}

Register Builder::Divide(Operation operation, Register left, Register right) {
    using enum Operation;
    assert(IsDivision(operation));
    const bool can_overflow =
        operation == DivSI32 || operation == RemSI32 || operation == DivSI64 || operation == RemSI64;
    state_->Add({Opcode::CheckDivisor, {right, can_overflow ? left : Register::None}});
    return Compute(operation, left, right);
}

Register Builder::Select(Register condition, Register if_true, Register if_false) {
    const Scalar scalar = ScalarOf(if_false) == Scalar::Ref ? Scalar::Ref : ScalarOf(if_true);
    return state_->Add(scalar, {Opcode::Select, {condition, if_true, if_false}});
}

Register Builder::Load(Storage storage, const Address& address) {
    return state_->Add(script::ScalarOf(storage), {.opcode = Opcode::Load,
                                                   .operands = {address.block, address.index},
                                                   .storage = storage,
                                                   .region = address.region,
                                                   .displacement = address.displacement,
                                                   .scale = address.scale});
}

void Builder::Store(Storage storage, const Address& address, Register value) {
    state_->Add({.opcode = Opcode::Store,
                 .operands = {address.block, address.index, value},
                 .storage = storage,
                 .region = address.region,
                 .marks = true,
                 .displacement = address.displacement,
                 .scale = address.scale});
}

void Builder::Charge(Register bytes) { state_->Add({Opcode::Charge, {bytes}}); }

Table Builder::AddTable(std::uint32_t first, std::vector<std::uint32_t> values) {
    std::deque<LookupTable>& tables = state_->module.tables;
    tables.push_back({first, std::move(values)});
    return static_cast<Table>(tables.size() - 1);
}

Register Builder::Lookup(Table table, Register key) {
    return state_->Add(Scalar::I32, {.opcode = Opcode::Lookup, .operands = {key}, .table = table});
}

void Builder::CheckNotNull(Register value) { state_->Add({Opcode::CheckNotNull, {value}}); }

void Builder::CheckIndex(Register index, Register length, Register array) {
    state_->Add({Opcode::CheckIndex, {index, length, array}});
}

void Builder::Step() { state_->Add({Opcode::Step}); }

Registers Builder::Call(const Function& callee, std::span<const Register> arguments) {
    return state_->AddCall({.opcode = Opcode::Call, .callee = &callee}, arguments);
}

Registers Builder::CallById(Register id, const Function& signature, std::span<const Register> arguments) {
    return state_->AddCall({.opcode = Opcode::CallById, .operands = {id}, .callee = &signature}, arguments);
}

Label Builder::NewLabel() { return static_cast<Label>(state_->NewBlock()); }

void Builder::Bind(Label label) {
    Jump(label);
    state_->body.blocks.pop_back();
    state_->current = static_cast<BlockId>(label);
}

void Builder::Jump(Label target) { state_->End(Exit::Jump, {}, {target}); }

void Builder::Branch(Register condition, Label if_true, Label if_false) {
    if (state_->body.IsConstant(condition)) {
        Jump(state_->body.BitsOf(condition) != 0 ? if_true : if_false);
    } else {
        state_->End(Exit::Branch, {condition}, {if_true, if_false});
    }
}

void Builder::Return(std::span<const Register> results) {
    state_->End(Exit::Return, {results.begin(), results.end()}, {});
}

Label Builder::SetHandler(Label handler) { return std::exchange(state_->handler, handler); }

}  // namespace tickwork::script::ir
