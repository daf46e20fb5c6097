// The optimiser and both back ends against the plain meaning of the intermediate form.

#include <cmath>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "script/back_end/workbench.h"

namespace tickwork::script::test {
namespace {

using ir::Builder;
using ir::Label;
using ir::Register;
using ir::Registers;

constexpr int kOperationCount = static_cast<int>(Operation::F64FromBits) + 1;

/// The values at which operations tend to go wrong.
std::vector<Slot> CornersOf(Scalar scalar) {
    std::vector<Slot> corners;
    if (ir::IsFloat(scalar)) {
        for (const double size :
             {0.0, 0.3, 1.0, 2.5, 8.0, 0x1p31, 0x1p31 + 1, 0x1p32, 0x1p63, 0x1p64, 1e-40, HUGE_VAL, std::nan("")}) {
            for (const double value : {size, -size})
                corners.push_back(scalar == Scalar::F64 ? ToSlot(value) : ToSlot(static_cast<float>(value)));
        }
        return corners;
    }
    for (const Slot size : {0ULL, 1ULL, 2ULL, 3ULL, 7ULL, 33ULL, 128ULL, 1000003ULL, (1ULL << 31U) - 1, 1ULL << 31U,
                            (1ULL << 40U) + 9, (1ULL << 63U) + 1025, 1ULL << 63U}) {
        for (const Slot value : {size, 0 - size})
            corners.push_back(scalar == Scalar::I64 ? value : ToSlot(FromSlot<int>(value)));
    }
    return corners;
}

/// Without what lies above a narrow scalar, and with all NaNs alike.
Slot Canonical(Scalar scalar, Slot bits) {
    if (scalar == Scalar::F32 && std::isnan(FromSlot<float>(bits))) return ~Slot{0};
    if (scalar == Scalar::F64 && std::isnan(FromSlot<double>(bits))) return ~Slot{0};
    return ir::IsWide(scalar) ? bits : FromSlot<std::uint32_t>(bits);
}

class EachOperation : public Workbench {
public:
    explicit EachOperation(Operation operation) : operation_(operation), info_(InfoOf(operation)) {
        Add(std::nullopt, std::nullopt);
        for (const Slot constant : corners_) {
            Add(constant, std::nullopt);
            if (!IsUnary(operation)) Add(std::nullopt, constant);
        }
    }

    void Check(Backend backend) {
        Machine machine(Linked(), backend, 1, nullptr);
        for (const Form& form : forms_) {
            for (const Slot left : form.left ? std::vector{*form.left} : corners_) {
                for (const Slot right : form.right ? std::vector{*form.right} : corners_)
                    Check(machine, form, left, right);
            }
        }
    }

private:
    /// A function with the operands that are constants in it.
    struct Form {
        const Function* function;
        std::optional<Slot> left;
        std::optional<Slot> right;
    };

    void Add(std::optional<Slot> left, std::optional<Slot> right) {
        const Types parameters(2, TypeOf(info_.operand));
        const Function& function =
            Workbench::Add("F", TypeOf(info_.result), parameters, [&](Builder& b, const Registers& in) {
                const Register second = right ? b.Constant(info_.operand, *right) : in[1];
                Return(b, {b.Compute(operation_, left ? b.Constant(info_.operand, *left) : in[0],
                                     IsUnary(operation_) ? Register::None : second)});
            });
        forms_.push_back({&function, left, right});
    }

    void Check(Machine& machine, const Form& form, Slot left, Slot right) const {
        if (!IsDefined(operation_, left, right)) return;
        const Slot litter = ir::IsWide(info_.operand) ? 0 : Slot{0xBAD} << 32U;
        std::array slots{left | litter, right | litter};
        ASSERT_TRUE(machine.Run(*form.function, slots)) << machine.TakeFailure().message;
        ASSERT_EQ(Canonical(info_.result, slots[0]), Canonical(info_.result, Evaluate(operation_, left, right)))
            << fmt::format("{} of {:#x} and {:#x}", info_.name, left, right);
    }

    Operation operation_;
    OperationInfo info_;
    std::vector<Slot> corners_ = CornersOf(info_.operand);
    std::vector<Form> forms_;
};

TEST(Agreement, EveryOperationAtItsCorners) {
    for (int index = 0; index < kOperationCount; ++index) {
        EachOperation each(static_cast<Operation>(index));
        each.Check(Backend::Native);
        each.Check(Backend::Interpreter);
    }
}

/// Writes functions with more variables than there are registers, and with loops, handlers, calls and memory.
class RandomCode : public Workbench {
public:
    explicit RandomCode(unsigned seed) : random_(seed) {
        for (const bool is_leaf : {false, true}) {
            Function& native = AddNative("Native", core.int32, kinds_, [](Machine&, const Function&, Slot* slots) {
                if (slots[1] % 11 == 0) throw Error("a multiple of eleven");
                slots[0] = slots[0] ^ slots[1];
            });
            native.is_leaf = is_leaf;
            functions.push_back(&native);
        }
        for (const int size : {2, 3, 8, 14}) {
            functions.push_back(
                &Add("F", core.int32, kinds_, [&](Builder& b, const Registers& in) { Write(b, in, size); }));
        }
    }

    std::vector<const Function*> functions;

private:
    std::uint32_t Below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }

    Register Variable(Scalar scalar) {
        const Registers& all = variables_.at(static_cast<std::size_t>(scalar));
        return all[Below(all.size())];
    }

    void Write(Builder& b, const Registers& in, int size) {
        b.Step();
        for (std::size_t kind = 0; kind < variables_.size(); ++kind) {
            variables_.at(kind).resize(1 + Below(static_cast<std::size_t>(size)));
            for (Register& variable : variables_.at(kind)) {
                variable = b.NewVariable(static_cast<Scalar>(kind));
                if (Below(4) != 0) b.Assign(variable, in[kind]);
            }
        }
        for (int i = 0; i < size; ++i) Statement(b, size / 4);
        Register digest = Int(b, 0);
        for (const Registers& all : variables_) {
            for (const Register variable : all)
                digest =
                    b.Compute(Operation::AddI32, b.Compute(Operation::MulI32, digest, Int(b, 31)), AsInt(b, variable));
        }
        Return(b, {digest});
    }

    /// Which NaN a value is must not show.
    static Register AsInt(Builder& b, Register value) {
        if (b.ScalarOf(value) == Scalar::F32) value = b.Compute(Operation::F64FromF32, value);
        if (b.ScalarOf(value) == Scalar::F64) return b.Compute(Operation::S32FromF64, value);
        return b.ScalarOf(value) == Scalar::I64 ? b.Compute(Operation::WrapI64, value) : value;
    }

    Register Condition(Builder& b) {
        for (;;) {
            const auto operation = static_cast<Operation>(Below(kOperationCount));
            if (!ir::IsComparison(operation)) continue;
            const Register left = Value(b, InfoOf(operation).operand, 1);
            return b.Compute(operation, left, Value(b, InfoOf(operation).operand, 0));
        }
    }

    /// Each kind of scalar has a part of the globals to itself.
    ir::Address Place(Builder& b, Storage storage) {
        constexpr std::uint32_t kPartBytes = 56;
        ir::Address place =
            Global(b, 8 + (kPartBytes * static_cast<std::uint32_t>(ScalarOf(storage))) + (8 * Below(3)));
        if (Below(2) == 0) return place;
        const Register index = b.Compute(Operation::AndI32, Variable(Scalar::I32), Int(b, Below(8) == 0 ? 3 : 1));
        b.CheckIndex(index, Int(b, 2), place.block);
        return {place.block, place.displacement, ir::Region::Unknown, index, 8 * (1 + Below(3))};
    }

    Storage StorageOf(Scalar scalar) {
        return static_cast<Storage>(scalar == Scalar::I32 ? Below(5) : static_cast<std::uint32_t>(scalar) + 4);
    }

    Register Value(Builder& b, Scalar scalar, int depth) {
        const std::uint32_t choice = Below(depth == 0 ? 4 : 12);
        if (choice < 3) return Variable(scalar);
        if (choice == 3) return b.Constant(scalar, CornersOf(scalar)[2 + Below(14)]);
        if (choice == 4) {
            const Storage storage = StorageOf(scalar);
            return b.Load(storage, Place(b, storage));
        }
        if (choice == 5) {
            const Registers sides{Value(b, scalar, depth - 1), Value(b, scalar, depth - 1)};
            return b.Select(Condition(b), sides[0], sides[1]);
        }
        for (;;) {
            const auto operation = static_cast<Operation>(Below(static_cast<std::size_t>(Operation::BitsOfF32)));
            if (InfoOf(operation).result != scalar || (IsDivision(operation) && Below(3) != 0)) continue;
            const Register left = Value(b, InfoOf(operation).operand, depth - 1);
            if (IsUnary(operation)) return b.Compute(operation, left);
            const Register right = Value(b, InfoOf(operation).operand, depth - 1);
            return IsDivision(operation) ? b.Divide(operation, left, right) : b.Compute(operation, left, right);
        }
    }

    void Statements(Builder& b, int depth) {
        for (std::uint32_t count = Below(5); count > 0; --count) Statement(b, depth - 1);
    }

    void Statement(Builder& b, int depth) {
        b.SetPosition({0, 1 + Below(99), 1});
        const auto scalar = static_cast<Scalar>(Below(4));
        const std::uint32_t choice = Below(depth <= 0 ? 8 : 14);
        if (choice < 4) {
            const Register value = Value(b, scalar, 2);
            b.Assign(Variable(scalar), value);
        } else if (choice == 4) {
            const Registers pair{Variable(scalar), Variable(scalar)};
            const Register first = b.Snapshot(pair[0]);
            b.Assign(pair[0], pair[1]);
            b.Assign(pair[1], first);
        } else if (choice < 7) {
            const Storage storage = StorageOf(scalar);
            const Register value = Value(b, scalar, 1);
            b.Store(storage, Place(b, storage), value);
        } else if (choice == 7) {
            CallAny(b);
        } else {
            Compound(b, choice % 3, depth);
        }
    }

    void CallAny(Builder& b) {
        const Function& callee = *functions[Below(functions.size())];
        const Registers in{Value(b, Scalar::I32, 1), Value(b, Scalar::I64, 1), Value(b, Scalar::F32, 0),
                           Value(b, Scalar::F64, 0)};
        const Registers out =
            Below(3) == 0 ? b.CallById(Int(b, static_cast<int>(callee.id)), callee, in) : b.Call(callee, in);
        b.Assign(Variable(Scalar::I32), out.front());
    }

    void Compound(Builder& b, std::uint32_t kind, int depth) {
        const Label first = b.NewLabel();
        const Label second = b.NewLabel();
        const Label done = b.NewLabel();
        if (kind == 0) {
            Repeat(b, b.Compute(Operation::AndI32, Value(b, Scalar::I32, 1), Int(b, 3)), [&](Register i) {
                b.Assign(Variable(Scalar::I32), i);
                Statements(b, depth);
                if (Below(2) == 0) b.Branch(Condition(b), done, first);
                b.Bind(first);
            });
        } else {
            const Label outer = kind == 1 ? b.SetHandler(second) : Label::None;
            if (kind == 2) b.Branch(Condition(b), first, second);
            b.Bind(first);
            Statements(b, depth);
            if (kind == 1) b.SetHandler(outer);
            b.Jump(done);
            b.Bind(second);
            Statements(b, depth);
        }
        b.Bind(done);
    }

    std::mt19937 random_;
    Types kinds_{core.int32, core.int64, core.float32, core.float64};
    std::array<Registers, 4> variables_;
};

/// Runs a module as it was built, an instruction at a time.
class Reference {
public:
    Reference(const Program& program, ir::Module module, Machine& natives)
        : program_(program), module_(std::move(module)), natives_(natives), heap_(program.image) {}

    /// Throws Error.
    Slot Run(const Function& function, std::vector<Slot> arguments) {
        if (function.native != nullptr) {
            function.native(natives_, function, arguments.data());
            return arguments.front();
        }
        const ir::Body& body = *module_.Find(function);
        std::vector<Slot> values(body.register_count());
        const auto read = [&](const Registers& registers) {
            std::vector<Slot> row;
            for (const Register each : registers)
                row.push_back(body.IsConstant(each) ? body.BitsOf(each) : values[ir::IndexOf(each)]);
            return row;
        };
        for (const ir::Block* block = body.blocks.data();;) {
            for (std::size_t i = 0; i < arguments.size(); ++i) values[ir::IndexOf(block->parameters[i])] = arguments[i];
            std::size_t edge = 0;
            try {
                for (const ir::Instruction& instruction : block->instructions) {
                    const Slot result = Execute(body, instruction, read(instruction.operands));
                    if (!instruction.results.empty()) values[ir::IndexOf(instruction.result())] = result;
                }
            } catch (const Error&) {
                if (block->exit != ir::Exit::Guard || failed_ != &block->instructions.back()) throw;
                edge = 1;
            }
            if (block->exit == ir::Exit::Return) return read(block->operands).front();
            if (block->exit == ir::Exit::Branch && FromSlot<int>(read(block->operands).front()) == 0) edge = 1;
            arguments = read(block->edges[edge].arguments);
            block = &body.blocks[block->edges[edge].target];
        }
    }

    std::int64_t steps = 0;

private:
    Slot Execute(const ir::Body& body, const ir::Instruction& instruction, std::vector<Slot> in) {
        try {
            return Perform(body, instruction, std::move(in));
        } catch (const Error&) {
            failed_ = &instruction;
            throw;
        }
    }

    Slot Perform(const ir::Body& body, const ir::Instruction& instruction, std::vector<Slot> in) {
        switch (instruction.opcode) {
            case ir::Opcode::Compute:
                return Evaluate(instruction.operation, in.front(), in.back());
            case ir::Opcode::Select:
                return FromSlot<bool>(in[0]) ? in[1] : in[2];
            case ir::Opcode::Step:
                ++steps;
                return 0;
            case ir::Opcode::Call:
                return Run(*instruction.callee, in);
            case ir::Opcode::CallById:
                return Run(program_.functions[in[0]], {in.begin() + 1, in.end()});
            case ir::Opcode::CheckIndex:
                if (in[0] >= in[1]) throw Error(fmt::format("index {} is out of bounds for an array of 2", in[0]));
                return 0;
            case ir::Opcode::CheckDivisor:
                return CheckDivisor(body.ScalarOf(instruction.operands[0]), in);
            default:
                return Access(instruction, in);
        }
    }

    static Slot CheckDivisor(Scalar scalar, const std::vector<Slot>& in) {
        constexpr std::array kEqual{Operation::EqI32, Operation::EqI64, Operation::EqF32, Operation::EqF64};
        if (Evaluate(kEqual.at(static_cast<std::size_t>(scalar)), in[0], 0) != 0) throw Error("division by zero");
        if (in.size() == 2 && !IsDefined(scalar == Scalar::I64 ? Operation::DivSI64 : Operation::DivSI32, in[1], in[0]))
            throw Error("overflow in integer division");
        return 0;
    }

    Slot Access(const ir::Instruction& access, const std::vector<Slot>& in) {
        const Slot index = access.index() == Register::None ? 0 : in[1];
        std::byte* place = &heap_.at(in[0] + (index * access.scale) + access.displacement);
        if (access.opcode == ir::Opcode::Store) std::memcpy(place, &in.back(), SizeOf(access.storage));
        Slot bits = 0;
        std::memcpy(&bits, place, SizeOf(access.storage));
        if (access.storage == Storage::I8) return Evaluate(Operation::ExtendS8, bits);
        return access.storage == Storage::I16 ? Evaluate(Operation::ExtendS16, bits) : bits;
    }

    const Program& program_;
    ir::Module module_;
    Machine& natives_;
    std::vector<std::byte> heap_;
    const ir::Instruction* failed_ = nullptr;
};

std::string Expected(Reference& reference, const Function& function, const std::vector<Slot>& arguments) {
    reference.steps = 0;
    try {
        return std::to_string(FromSlot<int>(reference.Run(function, arguments)));
    } catch (const Error& error) {
        return error.what();
    }
}

TEST(Agreement, RandomCode) {
    for (unsigned seed = 0; seed < 400; ++seed) {
        RandomCode code(seed);
        const ir::Module as_built = code.module;
        Machine native(code.Linked(), Backend::Native, 1'000'000, nullptr);
        Machine interpreter(code.Linked(), Backend::Interpreter, 1'000'000, nullptr);
        Reference reference(code.program, as_built, native);
        for (int turn = 0; turn < 12; ++turn) {
            const Function& function = *code.functions[code.functions.size() - 1 - (turn % 3)];
            const std::vector arguments{ToSlot(turn - 3), ToSlot(std::int64_t{turn} * 0x123456789),
                                        ToSlot(static_cast<float>(turn) + 0.5F), ToSlot(7.25 - turn)};
            Heap::Version before;
            native.heap().Commit(before);
            const std::string outcome = Outcome(native, function, arguments);
            SCOPED_TRACE(fmt::format("seed {}, turn {}", seed, turn));
            ASSERT_EQ(outcome, Outcome(interpreter, function, arguments)) << code.Optimized(function);
            ASSERT_EQ(outcome.substr(0, outcome.find('\n')), Expected(reference, function, arguments))
                << code.Optimized(function);
            ASSERT_EQ(native.steps_taken(), reference.steps);
            ASSERT_EQ(interpreter.steps_taken(), reference.steps);
            ASSERT_EQ(native.heap().FindUnmarked(), std::nullopt);
        }
    }
}

}  // namespace
}  // namespace tickwork::script::test
