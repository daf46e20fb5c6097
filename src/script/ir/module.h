#pragma once

// The intermediate form: blocks of instructions on typed registers, in static single assignment. Where control joins,
// a block has parameters and each edge to it has arguments.

#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "script/ir/builder.h"

namespace tickwork::script::ir {

using BlockId = std::uint32_t;
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

constexpr std::size_t IndexOf(Register value) { return static_cast<std::size_t>(value); }

/// Each with its operands. The Builder's function of the same name says what it does.
enum class Opcode : std::uint8_t {
    Copy,          ///< value. It assigns a variable, and ConstructSsa removes it.
    Compute,       ///< left, [right]
    Select,        ///< condition, if true, if false
    Lookup,        ///< key
    Load,          ///< block, [index]
    Store,         ///< block, [index], value
    Charge,        ///< bytes
    Step,          ///< Nothing.
    CheckNotNull,  ///< value
    CheckIndex,    ///< index, length, [array]
    CheckDivisor,  ///< divisor, [dividend, if it is a signed integer]
    Call,          ///< arguments..., [component]
    CallById,      ///< id, arguments..., [component]
};

struct Instruction {
    Opcode opcode = Opcode::Copy;
    Registers operands;
    Registers results;
    std::uint32_t origin = 0;  ///< An index into Body::origins.

    Operation operation{};  ///< Of a Compute.
    Table table{};          ///< Of a Lookup.

    // Of a Load or a Store.
    Storage storage{};
    Region region{};
    bool marks = false;  ///< False if an earlier Store has marked the place already.
    std::uint32_t displacement = 0;
    std::uint32_t scale = 1;

    // Of a call.
    /// Whether the last operand is the component whose method makes the call, for Machine::caller.
    bool names_component = false;
    const Function* callee = nullptr;  ///< For CallById, the signature.

    [[nodiscard]] Register result() const { return results.front(); }
    [[nodiscard]] bool is_call() const { return opcode >= Opcode::Call; }
    /// Whether it can raise an error that a `catch` of its own function stops.
    [[nodiscard]] bool can_fail() const { return opcode >= Opcode::CheckNotNull; }
    /// Whether it matters when nothing uses its results.
    [[nodiscard]] bool has_effect() const { return opcode >= Opcode::Store; }
    /// Whether it is a call that may run scripts and change any block.
    [[nodiscard]] bool is_opaque() const { return is_call() && (opcode == Opcode::CallById || !callee->is_leaf); }
    /// Whether it is a call in which something may read Machine::caller.
    [[nodiscard]] bool may_ask_for_caller() const { return is_opaque() || (is_call() && callee->reads_caller); }
    /// Of a Load or a Store; or none.
    [[nodiscard]] Register index() const {
        return operands.size() == (opcode == Opcode::Store ? 3U : 2U) ? operands[1] : Register::None;
    }
    /// Of a call.
    [[nodiscard]] std::span<const Register> arguments() const {
        const std::size_t first = opcode == Opcode::CallById ? 1 : 0;
        return std::span(operands).subspan(first, operands.size() - first - (names_component ? 1 : 0));
    }
};

struct Edge {
    BlockId target = 0;
    Registers arguments;
};

enum class Exit : std::uint8_t {
    Return,  ///< Its operands are the results.
    Jump,
    Branch,  ///< Takes the first edge if its operand is 1, and the second if it is 0.
    Guard,   ///< Takes the second edge if the block's last instruction raised an error that can be caught.
};

struct Block {
    Registers parameters;
    std::vector<Instruction> instructions;
    Exit exit = Exit::Return;
    Registers operands;  ///< Of the exit.
    std::vector<Edge> edges;

    /// Makes the exit a Jump along one of its edges.
    void KeepEdge(std::size_t which);
};

/// Where an instruction was written. After inlining, a chain of these is a part of the call stack.
struct Origin {
    const Function* function = nullptr;
    Position position;
    std::uint32_t caller = kNone;  ///< The origin of the call that was inlined.
    std::uint32_t depth = 0;       ///< How many functions in the chain count toward kMaxCallDepth.
};

/// The code of one function.
class Body {
public:
    const Function* function = nullptr;  ///< Null if it has no code.
    /// The first has the function's arguments as its parameters, and no edge leads to it. Between passes all can be
    /// reached, and they are in reverse postorder.
    std::vector<Block> blocks;
    std::vector<Origin> origins;

    Register NewRegister(Scalar scalar);
    /// No instruction defines a constant, and equal ones are one register.
    Register Constant(Scalar scalar, Slot bits);

    /// One more than the highest register's index.
    [[nodiscard]] std::size_t register_count() const { return registers_.size(); }
    [[nodiscard]] Scalar ScalarOf(Register value) const { return registers_[IndexOf(value)].scalar; }
    [[nodiscard]] bool IsConstant(Register value) const { return registers_[IndexOf(value)].is_constant; }
    /// Of a constant. Above a scalar of 32 bits are zeros.
    [[nodiscard]] Slot BitsOf(Register constant) const { return registers_[IndexOf(constant)].bits; }
    /// Instructions and exits.
    [[nodiscard]] std::size_t Size() const;

private:
    struct RegisterInfo {
        Scalar scalar = Scalar::I32;
        bool is_constant = false;
        Slot bits = 0;
    };

    std::vector<RegisterInfo> registers_ = std::vector<RegisterInfo>(1);  ///< The first is Register::None.
    std::map<std::pair<Slot, Scalar>, Register> constants_;
};

struct LookupTable {
    std::uint32_t first = 0;
    std::vector<std::uint32_t> values;

    [[nodiscard]] std::uint32_t At(std::uint32_t key) const {
        return key - first < values.size() ? values[key - first] : 0;
    }
};

/// The code of a whole program.
struct Module {
    std::vector<Body> bodies;        ///< By the function's id.
    std::deque<LookupTable> tables;  ///< They never move, since code points at them.

    /// Null if the function has no code.
    [[nodiscard]] const Body* Find(const Function& function) const;
    [[nodiscard]] const LookupTable& TableOf(Table table) const { return tables[static_cast<std::size_t>(table)]; }
};

constexpr bool IsWide(Scalar scalar) { return scalar == Scalar::I64 || scalar == Scalar::F64; }
constexpr bool IsFloat(Scalar scalar) { return scalar == Scalar::F32 || scalar == Scalar::F64; }
/// Whether a register of one may stand where the other is wanted.
constexpr bool AreAlike(Scalar a, Scalar b) { return IsWide(a) == IsWide(b) && IsFloat(a) == IsFloat(b); }

/// The operation on 32 bits that does what this one does. Those of each width are listed in the same order, so a rule
/// need only be written for the narrow ones.
[[nodiscard]] Operation NarrowForm(Operation operation);
/// `narrow` in the width of `model`.
[[nodiscard]] Operation InWidthOf(Operation model, Operation narrow);
/// Whether its result is a bool.
[[nodiscard]] bool IsComparison(Operation operation);

/// Calls `visit` with each register that the block's exit reads.
template <class BlockType, class Visit>
void ForEachExitUse(BlockType& block, Visit visit) {
    for (auto& operand : block.operands) visit(operand);
    for (auto& edge : block.edges) {
        for (auto& argument : edge.arguments) visit(argument);
    }
}

/// Calls `visit` with each register that the block reads.
template <class BlockType, class Visit>
void ForEachUse(BlockType& block, Visit visit) {
    for (auto& instruction : block.instructions) {
        for (auto& operand : instruction.operands) visit(operand);
    }
    ForEachExitUse(block, visit);
}

/// Calls `visit` with each register that the block defines.
template <class BlockType, class Visit>
void ForEachDefinition(BlockType& block, Visit visit) {
    for (auto& parameter : block.parameters) visit(parameter);
    for (auto& instruction : block.instructions) {
        for (auto& result : instruction.results) visit(result);
    }
}

/// How often each register is read, by its index.
[[nodiscard]] std::vector<std::uint32_t> CountUses(const Body& body);
/// The comparison at the end of a block that only its Branch uses, or null. `uses` is from CountUses.
[[nodiscard]] const Instruction* FusedComparison(const Block& block, const std::vector<std::uint32_t>& uses);

}  // namespace tickwork::script::ir
