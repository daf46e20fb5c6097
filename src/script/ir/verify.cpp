#include "script/ir/verify.h"

#include <algorithm>

#include <fmt/format.h>

#include "script/ir/flow.h"
#include "script/ir/print.h"

namespace tickwork::script::ir {
namespace {

class Verifier {
public:
    explicit Verifier(const Body& body) : body_(body), flow_(body), homes_(body.register_count(), kNone) {}

    std::string Run() {
        Require(Match(body_.blocks[0].parameters, body_.function->ArgumentScalars()), "wrong parameters");
        Require(flow_.PredecessorsOf(0).empty(), "an edge leads to the entry");
        for (; block_ < body_.blocks.size(); ++block_) {
            const Block& block = body_.blocks[block_];
            Define(block.parameters);
            for (const Instruction& instruction : block.instructions) {
                for (const Register operand : instruction.operands) Use(operand);
                Require(HasRightOperands(instruction), "an instruction has wrong operands");
                Require(instruction.origin < body_.origins.size(), "an instruction has no origin");
                Define(instruction.results);
            }
            ForEachExitUse(block, [this](Register value) { Use(value); });
            Require(HasRightExit(block), "wrong exit");
            for (const Edge& edge : block.edges) {
                Require(Match(edge.arguments, ScalarsOf(body_.blocks[edge.target].parameters)), "wrong arguments");
                Require(edge.target > block_ || flow_.Dominates(edge.target, block_), "a loop has two ways in");
            }
        }
        return problem_;
    }

private:
    void Require(bool holds, std::string_view problem) {
        if (!holds && problem_.empty()) problem_ = fmt::format("b{}: {}", block_, problem);
    }

    void Define(const Registers& values) {
        for (const Register value : values) {
            if (body_.IsConstant(value) || std::exchange(homes_[IndexOf(value)], block_) != kNone)
                Require(false, fmt::format("%{} is defined twice", IndexOf(value)));
        }
    }

    void Use(Register value) {
        const BlockId home = homes_[IndexOf(value)];
        if (!body_.IsConstant(value) && (home == kNone || !flow_.Dominates(home, block_)))
            Require(false, fmt::format("%{} is not defined on every path to its use", IndexOf(value)));
    }

    [[nodiscard]] std::vector<Scalar> ScalarsOf(const Registers& values) const {
        std::vector<Scalar> scalars;
        for (const Register value : values) scalars.push_back(body_.ScalarOf(value));
        return scalars;
    }

    [[nodiscard]] bool Match(std::span<const Register> values, const std::vector<Scalar>& scalars) const {
        return std::ranges::equal(
            values, scalars, [this](Register value, Scalar scalar) { return AreAlike(body_.ScalarOf(value), scalar); });
    }

    [[nodiscard]] bool HasRightOperands(const Instruction& instruction) const {
        using enum Scalar;
        const Registers& operands = instruction.operands;
        const auto all = [&](Scalar scalar, std::size_t least, std::size_t most) {
            return Match(operands, std::vector(std::clamp(operands.size(), least, most), scalar));
        };
        switch (instruction.opcode) {
            case Opcode::Copy:
                return false;
            case Opcode::Compute: {
                const std::size_t count = IsUnary(instruction.operation) ? 1 : 2;
                return all(InfoOf(instruction.operation).operand, count, count);
            }
            case Opcode::Select:
                return Match(operands,
                             {I32, body_.ScalarOf(instruction.result()), body_.ScalarOf(instruction.result())});
            case Opcode::Lookup:
            case Opcode::Charge:
                return all(I32, 1, 1);
            case Opcode::Load:
                return all(I32, 1, 2);
            case Opcode::Store:
                return Match(operands, {Ref, ScalarOf(instruction.storage)}) ||
                       Match(operands, {Ref, I32, ScalarOf(instruction.storage)});
            case Opcode::Step:
                return operands.empty();
            case Opcode::CheckNotNull:
                return all(I32, 1, 1) || all(I64, 1, 1);
            case Opcode::CheckIndex:
                return all(I32, 2, 3);
            case Opcode::CheckDivisor:
                return all(I32, 1, 2) || all(I64, 1, 2) || all(F32, 1, 1) || all(F64, 1, 1);
            case Opcode::Call:
                return Match(instruction.arguments(), instruction.callee->ArgumentScalars());
            case Opcode::CallById:
                return !operands.empty() && body_.ScalarOf(operands.front()) == I32;
        }
        return false;
    }

    [[nodiscard]] bool HasRightExit(const Block& block) const {
        switch (block.exit) {
            case Exit::Return:
                return block.edges.empty() && Match(block.operands, body_.function->ResultScalars());
            case Exit::Jump:
                return block.edges.size() == 1 && block.operands.empty();
            case Exit::Branch:
                return block.edges.size() == 2 && Match(block.operands, {Scalar::I32});
            case Exit::Guard:
                return block.edges.size() == 2 && !block.instructions.empty() && block.instructions.back().can_fail();
        }
        return false;
    }

    const Body& body_;
    Flow flow_;
    std::vector<BlockId> homes_;  ///< Where each register seen so far is defined.
    BlockId block_ = 0;
    std::string problem_;
};

}  // namespace

std::string Verify(const Body& body) { return Verifier(body).Run(); }

bool IsValid(const Body& body) {
    const std::string problem = Verify(body);
    if (!problem.empty()) fmt::print(stderr, "{}\n{}", problem, Print(body));
    return problem.empty();
}

}  // namespace tickwork::script::ir
