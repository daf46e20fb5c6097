#include "script/ir/module.h"

namespace tickwork::script::ir {
namespace {

/// The operation that is as far from this one as `to` is from `from`.
constexpr Operation Moved(Operation operation, Operation from, Operation to) {
    return static_cast<Operation>(static_cast<int>(operation) - static_cast<int>(from) + static_cast<int>(to));
}

}  // namespace

void Block::KeepEdge(std::size_t which) {
    std::swap(edges.front(), edges[which]);
    edges.resize(1);
    operands.clear();
    exit = Exit::Jump;
}

Register Body::NewRegister(Scalar scalar) {
    registers_.push_back({scalar});
    return static_cast<Register>(registers_.size() - 1);
}

Register Body::Constant(Scalar scalar, Slot bits) {
    if (!IsWide(scalar)) bits = static_cast<std::uint32_t>(bits);
    Register& constant = constants_[{bits, scalar}];
    if (constant == Register::None) {
        constant = NewRegister(scalar);
        registers_.back() = {scalar, true, bits};
    }
    return constant;
}

std::size_t Body::Size() const {
    std::size_t size = blocks.size();
    for (const Block& block : blocks) size += block.instructions.size();
    return size;
}

const Body* Module::Find(const Function& function) const {
    return function.id < bodies.size() && bodies[function.id].function != nullptr ? &bodies[function.id] : nullptr;
}

Operation NarrowForm(Operation operation) {
    using enum Operation;
    if (operation >= AddI64 && operation <= LeUI64) return Moved(operation, AddI64, AddI32);
    return operation >= AddF64 && operation <= LeF64 ? Moved(operation, AddF64, AddF32) : operation;
}

Operation InWidthOf(Operation model, Operation narrow) { return Moved(narrow, NarrowForm(model), model); }

bool IsComparison(Operation operation) {
    using enum Operation;
    const Operation narrow = NarrowForm(operation);
    return (narrow >= EqI32 && narrow <= LeUI32) || (narrow >= EqF32 && narrow <= LeF32);
}

std::vector<std::uint32_t> CountUses(const Body& body) {
    std::vector<std::uint32_t> uses(body.register_count());
    for (const Block& block : body.blocks) ForEachUse(block, [&](Register value) { ++uses[IndexOf(value)]; });
    return uses;
}

const Instruction* FusedComparison(const Block& block, const std::vector<std::uint32_t>& uses) {
    if (block.exit != Exit::Branch || block.instructions.empty()) return nullptr;
    const Instruction& last = block.instructions.back();
    const bool is_fused = last.opcode == Opcode::Compute && IsComparison(last.operation) &&
                          last.results == block.operands && uses[IndexOf(last.result())] == 1;
    return is_fused ? &last : nullptr;
}

}  // namespace tickwork::script::ir
