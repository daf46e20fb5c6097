#include <numeric>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "script/back_end/workbench.h"
#include "script/ir/moves.h"
#include "script/ir/print.h"
#include "script/ir/verify.h"

namespace tickwork::script::test {
namespace {

using ir::Builder;
using ir::Label;
using ir::Register;
using ir::Registers;

class Ir : public testing::Test, protected Workbench {
protected:
    /// What the optimiser makes of `int F(int, dictionary@)`.
    std::string Optimize(const Code& code) {
        return Optimized(Add("F", core.int32, {core.int32, TypeOf(Scalar::Ref)}, code));
    }

    static Register Item(Builder& b, Register array, Register index) {
        b.CheckIndex(index, b.Load(Storage::I32, {array, kArrayLength, ir::Region::Array}), array);
        const Register buffer = b.Load(Storage::Ref, {array, kArrayBuffer, ir::Region::Array});
        return b.Load(Storage::I32, {buffer, kBufferItems, ir::Region::Item, index, 4});
    }
};

TEST_F(Ir, TurnsVariablesIntoParametersOfBlocks) {
    const Function& sum = Add("Sum", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
        const Register total = b.NewVariable(Scalar::I32);
        Repeat(b, in[0], [&](Register i) { b.Assign(total, b.Compute(Operation::AddI32, total, i)); });
        Return(b, {total});
    });
    EXPECT_EQ(ir::Print(program, module, sum), R"(int Sum(int)
b0(%1:i32):
    Jump b1(0, 0)
b1(%2:i32, %3:i32):
    %4:i32 = LtSI32 %3, %1
    Branch %4, b2, b3
b2:
    Step
    %5:i32 = AddI32 %2, %3
    %6:i32 = AddI32 %3, 1
    Jump b1(%5, %6)
b3:
    Return %2
)");
}

TEST_F(Ir, VerifiesDefinitionsAndTypes) {
    const Function& function = Add("F", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
        Return(b, {b.Compute(Operation::AddI32, b.Compute(Operation::MulI32, in[0], in[0]), in[0])});
    });
    ir::Body swapped = *module.Find(function);
    std::swap(swapped.blocks[0].instructions[0], swapped.blocks[0].instructions[1]);
    EXPECT_EQ(ir::Verify(swapped), "b0: %2 is not defined on every path to its use");
    ir::Body mistyped = *module.Find(function);
    mistyped.blocks[0].instructions[0].operation = Operation::MulF32;
    EXPECT_EQ(ir::Verify(mistyped), "b0: an instruction has wrong operands");
}

TEST_F(Ir, FoldsConstantsThroughCallsAndBranches) {
    const Function& pick = Add("Pick", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
        const Label small = b.NewLabel();
        const Label large = b.NewLabel();
        b.Step();
        b.Branch(b.Compute(Operation::LtSI32, in[0], Int(b, 10)), small, large);
        b.Bind(small);
        Return(b, {b.Divide(Operation::DivSI32, Int(b, 84), in[0])});
        b.Bind(large);
        Return(b, {in[0]});
    });
    EXPECT_EQ(Optimize([&](Builder& b, const Registers&) { Return(b, Call(b, pick, {Int(b, 2)})); }),
              "int F(int, dictionary@)\nb0(%1:i32, %2:ref):\n    Step\n    Return 42\n");
}

TEST_F(Ir, KeepsOneOfEachLoadCheckAndMark) {
    const std::string text = Optimize([](Builder& b, const Registers& in) {
        for (const std::uint32_t member : {4, 8, 4, 16}) {
            b.CheckNotNull(in[1]);
            b.Store(Storage::I32, {in[1], member}, Item(b, in[1], in[0]));
        }
        Return(b, {b.Load(Storage::I32, {in[1], 8})});
    });
    EXPECT_EQ(text, R"(int F(int, dictionary@)
b0(%1:i32, %2:ref):
    CheckNotNull %2
    %3:i32 = Load i32 array[%2 + 4]
    CheckIndex %1, %3, %2
    %4:ref = Load ref array[%2 + 8]
    %5:i32 = Load i32 item[%4 + %1 * 4 + 8]
    Store i32 member[%2 + 4], %5
    Store i32 member[%2 + 8], %5 unmarked
    Store i32 member[%2 + 4], %5 unmarked
    Store i32 member[%2 + 16], %5
    Return %5
)");
}

TEST_F(Ir, LoadsAndMarksAgainAfterACallThatIsNoLeaf) {
    Function& leaf = AddNative("Leaf", core.void_type, {}, [](Machine&, const Function&, Slot*) {});
    leaf.is_leaf = true;
    const Function& other = AddNative("Other", core.void_type, {}, leaf.native);
    const std::string text = Optimize([&](Builder& b, const Registers& in) {
        for (const Function* callee : {&std::as_const(leaf), &other, &other}) {
            b.Store(Storage::I32, {in[1], 8}, b.Load(Storage::I32, {in[1], 4}));
            Call(b, *callee);
        }
        Return(b, {in[0]});
    });
    EXPECT_EQ(Count(text, "Load"), 2U) << text;
    EXPECT_EQ(Count(text, "unmarked"), 1U) << text;
}

TEST_F(Ir, LoadsAgainWhatAnotherHandleMayHaveChanged) {
    const std::string text = Optimize([](Builder& b, const Registers& in) {
        const Register before = b.Load(Storage::I32, {in[1], 4});
        b.Store(Storage::I32, {b.Load(Storage::Ref, {in[1], 8}), 4}, in[0]);
        Return(b, {b.Compute(Operation::SubI32, b.Load(Storage::I32, {in[1], 4}), before)});
    });
    EXPECT_EQ(Count(text, "Load i32"), 2U) << text;
}

TEST_F(Ir, DropsABoundsCheckThatABranchHasMade) {
    const std::string text = Optimize([](Builder& b, const Registers& in) {
        const Label inside = b.NewLabel();
        const Label outside = b.NewLabel();
        const Register length = b.Load(Storage::I32, {in[1], kArrayLength, ir::Region::Array});
        b.Branch(b.Compute(Operation::LeUI32, length, in[0]), outside, inside);
        b.Bind(inside);
        Return(b, {Item(b, in[1], in[0])});
        b.Bind(outside);
        Return(b, {Int(b, -1)});
    });
    EXPECT_EQ(Count(text, "CheckIndex"), 0U) << text;
}

TEST_F(Ir, LeavesInvariantWorkToTheFirstTurnOfALoop) {
    const std::string text = Optimize([](Builder& b, const Registers& in) {
        const Register total = b.NewVariable(Scalar::I32);
        Repeat(b, in[0], [&](Register i) {
            b.CheckNotNull(in[1]);
            b.Assign(total, b.Compute(Operation::AddI32, total, Item(b, b.Load(Storage::Ref, {in[1], 4}), i)));
        });
        Return(b, {total});
    });
    const std::string later_turns = text.substr(text.rfind("Step"));
    EXPECT_EQ(Count(text, "Step"), 2U) << text;
    EXPECT_EQ(Count(later_turns, "Load"), 1U) << text;
    EXPECT_EQ(Count(later_turns, "CheckNotNull"), 0U) << text;
}

TEST_F(Ir, KeepsAnObjectThatNeverLeavesInRegisters) {
    const DataType& pair = AddClass("Pair", 12);
    Function& make = AddNative("New", pair.handle, {core.int32}, [](Machine&, const Function&, Slot*) {});
    make.is_leaf = true;
    program.support.new_object = &make;
    EXPECT_EQ(Optimize([&](Builder& b, const Registers& in) {
                  const Register local = Call(b, make, {Int(b, static_cast<int>(pair.id))}).front();
                  const Register kept = Call(b, make, {Int(b, static_cast<int>(pair.id))}).front();
                  b.Store(Storage::I32, {local, 4}, in[0]);
                  b.Store(Storage::I32, {kept, 4}, b.Load(Storage::I32, {local, 8}));
                  b.Store(Storage::Ref, {in[1], 4}, kept);
                  Return(b, {b.Load(Storage::I32, {local, 4})});
              }),
              fmt::format(R"(int F(int, dictionary@)
b0(%1:i32, %2:ref):
    Charge 12
    %3:ref = Call New({})
    Store i32 member[%3 + 4], 0
    Store ref member[%2 + 4], %3
    Return %1
)",
                          pair.id));
}

TEST_F(Ir, RemovesUnusedValuesButNotTheirChecks) {
    EXPECT_EQ(Optimize([](Builder& b, const Registers& in) {
                  b.Divide(Operation::DivUI32, b.Load(Storage::I32, Global(b, 4)), in[0]);
                  Return(b, {in[0]});
              }),
              "int F(int, dictionary@)\nb0(%1:i32, %2:ref):\n    CheckDivisor %1\n    Return %1\n");
}

TEST(Moves, HappenAsIfAllAtOnce) {
    constexpr std::uint32_t kPlaces = 6;
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        std::vector<std::uint32_t> places(kPlaces + 1);
        std::iota(places.begin(), places.end(), 0);
        std::vector<std::uint32_t> expected = places;
        std::vector<ir::Move> moves;
        for (std::uint32_t to = 0; to < kPlaces; ++to) moves.push_back({to, expected[to] = random() % kPlaces});
        for (const ir::Move move : ir::SequenceMoves(moves, kPlaces)) places[move.to] = places[move.from];
        places.back() = expected.back();
        ASSERT_EQ(places, expected);
    }
}

}  // namespace
}  // namespace tickwork::script::test
