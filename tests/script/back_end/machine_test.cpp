// Each of these runs under both back ends.

#include <algorithm>
#include <fstream>
#include <thread>

#include <gtest/gtest.h>

#include "script/back_end/workbench.h"

namespace tickwork::script::test {
namespace {

using ir::Builder;
using ir::Label;
using ir::Register;
using ir::Registers;

class Running : public testing::TestWithParam<Backend>, protected Workbench, Host {
protected:
    Machine& Start(std::int64_t budget = 1'000'000) {
        return machine_.emplace(Linked(), GetParam(), budget, static_cast<Host*>(this));
    }

    /// `void Spin(int turns)`
    const Function& AddSpin() {
        return Add("Spin", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
            Repeat(b, in[0], [](Register) {});
            Return(b, {in[0]});
        });
    }

    /// A native that hands its argument to another function, as a callback or else as a part of this one.
    const Function& AddRelay(const Function& target, bool as_callback) {
        Function& relay =
            AddNative("Relay", core.int32, {core.int32}, [](Machine& machine, const Function& self, Slot* slots) {
                const auto [callee, is_callback] = std::any_cast<std::pair<const Function*, bool>>(self.data);
                if (!is_callback) {
                    machine.Call(*callee, {slots, 1});
                } else if (!machine.Run(*callee, {slots, 1})) {
                    throw Error(machine.TakeFailure().message);
                }
            });
        relay.data = std::pair(&target, as_callback);
        return relay;
    }

    /// Calls `callee` in a `try`, and gives -1 from the `catch`.
    const Function& AddTry(const Function& callee) {
        return Add("Try", core.int32, {core.int32}, [&](Builder& b, const Registers& in) {
            const Label handler = b.NewLabel();
            b.SetHandler(handler);
            Return(b, Call(b, callee, in));
            b.SetHandler(Label::None);
            b.Bind(handler);
            Return(b, {Int(b, -1)});
        });
    }

    std::function<void(Machine&)> on_checkpoint;  // NOLINT(readability-identifier-naming)

private:
    void Checkpoint() override { on_checkpoint(*machine_); }

    std::optional<Machine> machine_;
};

INSTANTIATE_TEST_SUITE_P(, Running, testing::Values(Backend::Native, Backend::Interpreter),
                         [](const auto& each) { return each.param == Backend::Native ? "Native" : "Interpreter"; });

TEST_P(Running, TakesExactlyItsBudget) {
    const Function& spin = AddSpin();
    const Function& guarded = AddTry(spin);
    Machine& machine = Start(1000);
    EXPECT_EQ(Outcome(machine, spin, {1000}), "1000");
    EXPECT_EQ(machine.steps_taken(), 1000);
    EXPECT_EQ(Outcome(machine, guarded, {1001}),
              "the callback exceeded its step budget of 1000 (script_step_budget)\n"
              "in int Spin(int) at main.as:1\nin int Try(int) at main.as:1");
}

TEST_P(Running, GivesANestedCallbackItsOwnBudgetWithinTheChains) {
    const Function& relay = AddRelay(AddSpin(), true);
    const Function& many = Add("Many", core.int32, {core.int32}, [&](Builder& b, const Registers& in) {
        Repeat(b, in[0], [&](Register) { Call(b, relay, {Int(b, 999)}); });
        Return(b, {in[0]});
    });
    Machine& machine = Start(1000);
    EXPECT_EQ(Outcome(machine, many, {10}), "10");
    EXPECT_TRUE(Outcome(machine, many, {11}).starts_with("a chain of nested callbacks exceeded 10 times"));
}

TEST_P(Running, CountsInlinedCallsTowardTheDepth) {
    const Function& deep = Declare("Deep", core.int32, {core.int32});
    const Function& helper = Add("Helper", core.int32, {core.int32}, [&](Builder& b, const Registers& in) {
        b.SetPosition({0, 7, 1});
        b.Step();
        Return(b, Call(b, deep, {b.Compute(Operation::SubI32, in[0], Int(b, 2))}));
    });
    Define(deep, [&](Builder& b, const Registers& in) {
        const Label on = b.NewLabel();
        const Label done = b.NewLabel();
        b.Step();
        b.Branch(b.Compute(Operation::LeSI32, in[0], Int(b, 1)), done, on);
        b.Bind(on);
        Return(b, Call(b, helper, in));
        b.Bind(done);
        Return(b, in);
    });
    const Function& guarded = AddTry(deep);
    Machine& machine = Start();
    EXPECT_EQ(Outcome(machine, deep, {999}), "1");
    EXPECT_EQ(Outcome(machine, helper, {1001}), "1");
    const std::string overflow = Outcome(machine, deep, {1001});
    EXPECT_TRUE(overflow.starts_with("stack overflow: calls nest more than 1000 deep")) << overflow;
    EXPECT_TRUE(overflow.ends_with("in int Helper(int) at main.as:7\nand 989 more calls")) << overflow;
    EXPECT_EQ(Outcome(machine, guarded, {999}), "1");
    EXPECT_EQ(Outcome(machine, guarded, {1001}), "-1");
}

TEST_P(Running, StopsGeneratedCodeAtTheEndOfTheStack) {
    Function& endless = Declare("Endless", core.int32);
    endless.is_generated = true;
    Define(endless, [&](Builder& b, const Registers&) { Return(b, Call(b, endless)); });
    EXPECT_EQ(Outcome(Start(), endless), "stack overflow: calls nest more than 1000 deep, or take more than 4 MiB");
}

TEST_P(Running, WordsEachFailedCheck) {
    const Function& array = Add("A", core.int32, {core.int32, core.int32}, [](Builder& b, const Registers& in) {
        b.CheckIndex(in[0], Int(b, 3), in[1]);
        Return(b, {in[0]});
    });
    const Function& text = Add("T", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
        b.CheckIndex(Int(b, 5), in[0], Register::None);
        Return(b, in);
    });
    const Function& divide = Add("D", core.int32, {core.int32, core.int32}, [](Builder& b, const Registers& in) {
        Return(b, {b.Divide(Operation::RemSI32, in[0], in[1])});
    });
    Machine& machine = Start();
    const auto message = [&](const Function& function, std::vector<Slot> arguments) {
        const std::string outcome = Outcome(machine, function, std::move(arguments));
        return outcome.substr(0, outcome.find('\n'));
    };
    EXPECT_EQ(message(array, {2, 16}), "2");
    EXPECT_EQ(message(array, {ToSlot(-1), 16}), "index -1 is out of bounds for an array of 3");
    EXPECT_EQ(message(array, {3, 0}), "a null handle was used");
    EXPECT_EQ(message(text, {5}), "index 5 is out of bounds for a string of 5 bytes");
    EXPECT_EQ(message(divide, {1, 0}), "division by zero");
    EXPECT_EQ(message(divide, {1U << 31U, ToSlot(-1)}), "overflow in integer division");
    EXPECT_EQ(message(divide, {7, ToSlot(-1)}), "0");
}

TEST_P(Running, CarriesAnErrorThroughANativeWithItsCallStack) {
    const Function& inner = Add("Inner", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
        b.SetPosition({0, 9, 1});
        b.CheckNotNull(in[0]);
        Return(b, in);
    });
    const Function& relay = AddRelay(inner, false);
    const Function& outer = Add("Outer", core.int32, {core.int32}, [&](Builder& b, const Registers& in) {
        b.SetPosition({0, 4, 1});
        Return(b, b.CallById(b.Lookup(b.AddTable(0, {relay.id, relay.id}), in[0]), relay, in));
    });
    const Function& guarded = AddTry(outer);
    Machine& machine = Start();
    EXPECT_EQ(Outcome(machine, outer, {1}), "1");
    EXPECT_EQ(Outcome(machine, outer, {0}),
              "a null handle was used\nin int Inner(int) at main.as:9\nin int Outer(int) at main.as:4");
    EXPECT_EQ(Outcome(machine, guarded, {0}), "-1");
    EXPECT_EQ(machine.caught(), "a null handle was used");
    EXPECT_EQ(Outcome(machine, relay, {0}), "a null handle was used\nin int Inner(int) at main.as:9");
}

TEST_P(Running, LetsNoCatchStopAnAbortOrAHalt) {
    const Function& stop =
        AddNative("Stop", core.int32, {core.int32}, [](Machine& machine, const Function&, Slot* slots) {
            if (FromSlot<int>(*slots) == 0) machine.Abort("aborted");
            machine.Halt("halted");
        });
    const Function& spin = AddSpin();
    const Function& guarded = AddTry(Add("Both", core.int32, {core.int32}, [&](Builder& b, const Registers& in) {
        Return(b, Call(b, spin, Call(b, stop, in)));
    }));
    Machine& machine = Start();
    EXPECT_TRUE(Outcome(machine, guarded, {0}).starts_with("aborted\n"));
    EXPECT_TRUE(Outcome(machine, guarded, {1}).starts_with("halted\n"));
    EXPECT_EQ(Outcome(machine, spin, {3}), "halted");
    machine.Revive();
    EXPECT_EQ(Outcome(machine, spin, {3}), "3");
}

TEST_P(Running, ShowsTheRefsInUseAtTheStepAfterTheMark) {
    const DataType* ref = TypeOf(Scalar::Ref);
    const Function& inner = Add("Inner", core.int32, {ref, ref}, [](Builder& b, const Registers& in) {
        Repeat(b, Int(b, 10), [&](Register) { b.Charge(Int(b, 30)); });
        Return(b, {b.Load(Storage::I32, {in[0], 4})});
    });
    const Function& outer = Add("Outer", core.int32, {ref, ref, ref, core.int32}, [&](Builder& b, const Registers& in) {
        b.CallById(in[3], inner, std::span(in).first(2));
        Return(b, {b.Load(Storage::I32, {in[2], 4})});
    });
    std::vector<std::string> checkpoints;
    on_checkpoint = [&](Machine& machine) {
        std::string text = std::to_string(machine.charged()) + " at step " + std::to_string(machine.steps_taken());
        for (const Offset root : machine.roots()) text += " " + std::to_string(root);
        checkpoints.push_back(text);
        EXPECT_TRUE(machine.can_collect());
    };
    Machine& machine = Start();
    machine.SetCheckpoint(90);
    EXPECT_EQ(Outcome(machine, outer, {32, 48, 64, inner.id}), "0");
    EXPECT_EQ(checkpoints, std::vector<std::string>{"90 at step 4 32 32 48 64"});
    EXPECT_EQ(machine.charged(), 300U);
}

TEST_P(Running, MarksWhatItStores) {
    const Function& store = Add("Store", core.int32, {core.int32}, [](Builder& b, const Registers& in) {
        b.Store(Storage::I32, Global(b, 4), in[0]);
        b.Store(Storage::U8, Global(b, 8), in[0]);
        b.Store(Storage::I16, {Global(b, 0).block, 8, ir::Region::Unknown, in[0], 12}, in[0]);
        Return(b, in);
    });
    Machine& machine = Start();
    Heap::Version before;
    machine.heap().Commit(before);
    EXPECT_EQ(Outcome(machine, store, {10}), "10");
    EXPECT_EQ(machine.heap().Load<std::int16_t>(kGlobals + 128), 10);
    EXPECT_EQ(machine.heap().FindUnmarked(), std::nullopt);
    machine.heap().Restore(before);
    EXPECT_EQ(machine.heap().Load<std::int16_t>(kGlobals + 128), 0);
}

TEST_P(Running, NamesTheInnermostComponentAsTheCaller) {
    Function& ask = AddNative("Ask", core.int32, {},
                              [](Machine& machine, const Function&, Slot* slots) { *slots = machine.caller; });
    ask.reads_caller = true;
    const Function& plain =
        Add("Plain", core.int32, {}, [&](Builder& b, const Registers&) { Return(b, Call(b, ask)); });
    DataType& managed = AddClass("Managed", kOwnerEnd);
    managed.is_managed = true;
    const auto add_method = [&](const Types& parameters, const Code& code) -> const Function& {
        Function& method = Declare("Method", core.int32, parameters);
        method.kind = FunctionKind::Method;
        method.owner = &managed;
        Define(method, code);
        return method;
    };
    const Function& inner = add_method({}, [&](Builder& b, const Registers&) { Return(b, Call(b, plain)); });
    const Function& outer =
        add_method({managed.handle}, [&](Builder& b, const Registers& in) { Return(b, Call(b, inner, {in[0]})); });

    Machine& machine = Start();
    const Offset service = machine.heap().NewObject(managed);
    const std::array components{machine.heap().NewObject(managed), machine.heap().NewObject(managed)};
    for (const Offset component : components) machine.heap().Store(component + kOwnerEntity, 1U);
    EXPECT_EQ(Outcome(machine, outer, {components[0], components[1]}), std::to_string(components[0]));
    EXPECT_EQ(Outcome(machine, outer, {service, components[1]}), std::to_string(components[1]));
    EXPECT_EQ(Outcome(machine, plain), "0");
}

TEST_P(Running, SharesItsCodeBetweenThreads) {
    std::vector<const Function*> functions(50);
    std::ranges::generate(functions, [this] { return &AddSpin(); });
    const Program& shared = Linked();
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&] {
            Machine machine(shared, GetParam(), 1000, nullptr);
            for (const Function* function : functions) EXPECT_EQ(Outcome(machine, *function, {7}), "7");
        });
    }
}

TEST_P(Running, HasNoMemoryThatIsBothWritableAndExecutable) {
    const Function& spin = AddSpin();
    Machine& machine = Start();
    EXPECT_EQ(Outcome(machine, spin, {1}), "1");
#ifdef __x86_64__
    EXPECT_EQ(machine.backend(), GetParam());
#endif
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) EXPECT_EQ(Count(line, " rwx"), 0U) << line;
}

}  // namespace
}  // namespace tickwork::script::test
