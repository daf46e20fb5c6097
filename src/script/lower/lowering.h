#pragma once

// Turns one checked body into the intermediate form. Only the stage's own files include this.

#include <deque>
#include <optional>
#include <unordered_map>

#include "script/check/tree.h"
#include "script/debug/probe.h"
#include "script/ir/builder.h"
#include "script/lower/dispatch.h"
#include "script/lower/image.h"
#include "script/lower/waits.h"

namespace tickwork::script::lower {

/// What the bodies of a program share.
struct Shared {
    Image image;
    Dispatch dispatch;
    Waits waits;
    std::size_t frame_members = 0;  ///< Of all frames so far.
};

class Lowering {
public:
    /// `target` is the body's function, or its resumable twin.
    Lowering(Program& program, ir::Module& module, Shared& shared, const check::Body& body, const Function& target)
        : program_(program), shared_(shared), body_(body), target_(target), builder_(program, module, target) {}

    void Run();

private:
    using Node = check::Node;
    using Kind = Node::Kind;
    using Register = ir::Register;
    using Registers = ir::Registers;

    /// Where a value is: in the heap if the address has a block, and else in registers.
    struct Place {
        const DataType* type = nullptr;
        Registers registers;
        ir::Address address;

        [[nodiscard]] bool is_in_heap() const { return address.block != Register::None; }
    };
    struct Exits {
        ir::Label on_break;
        ir::Label on_continue;
    };

    /// The class of a frame, and the way to where its function goes on.
    using Entry = std::pair<std::int64_t, ir::Label>;
    /// Where a resumed function finds its way: at its start, and at the header of each loop around the wait.
    struct Gate {
        ir::Label header;
        ir::Label chooser;
        ir::Label onward;
        std::size_t first_entry = 0;
    };

    // places.cpp
    Place PlaceOf(const Node& node);
    Place PlaceOfItem(const Node& item);
    Registers Read(const Place& place);
    Registers Write(const Place& place, Registers values);
    void Bind(const check::Variable& variable, Registers values);
    void Start(const check::Variable& variable, Place place);
    /// The Ref and the bytes into its block.
    Registers ReferenceTo(const Node& place);

    // expressions.cpp
    /// What a local gives are its own variables, which later code may change.
    Registers Value(const Node& node);
    /// The value as it is now.
    Registers Snapshot(const Node& node);
    Registers Evaluate(const Node& node);
    Register Integer(std::uint32_t value) { return builder_.Constant(Scalar::I32, value); }
    Registers Constants(const DataType& type, std::span<const Slot> scalars = {});
    Register Operate(const Node& node);
    Register Convert(Register value, const DataType& from, const DataType& to);
    Register Same(const Node& node);
    Registers Dereference(const Node& node);
    Registers Cast(const Node& node);
    Registers Box(const Node& node, const Registers& values);
    Registers Unbox(const Node& node);
    /// The scalar's bits in an I64.
    Register Widen(Register value);
    Register New(const DataType& type);
    Register List(const Node& node);

    // calls.cpp
    Registers Call(const Node& call);
    Registers CallPlainly(const Node& call, Registers arguments);
    Registers CallDirectly(const Function& function, const Registers& arguments);
    Registers CallVirtually(const Node& call, const Registers& arguments);
    /// Replaces the function value at the end of the arguments by its receiver, and returns its function's id.
    Register Unpack(Registers& arguments);
    Register ImplementationId(const Dispatch::Targets& targets, Register object);
    Register FunctionValue(const Node& node);

    // probes.cpp
    [[nodiscard]] bool HasProbes() const;
    void CallProbe(Probe::Kind kind, Position position, bool starts_turn = false);
    void ProbeStatement(const Node& statement);
    /// These come before and after a loop's body.
    void PrepareTurn(const Node& loop);
    void ProbeTurn(const Node& loop);

    // variants.cpp
    /// Nothing, unless the function is a native for variants that has a shortcut.
    std::optional<Registers> CallOnVariant(const Function& function, const Registers& arguments);
    Registers ReadLeaf(const Registers& variant, const DataType& wanted);
    Registers Calculate(const Registers& arguments);
    /// Gives `usual` if all conditions hold, and otherwise what the call gives.
    Registers CallUnless(std::initializer_list<Register> conditions, const Registers& usual, const Function& function,
                         const Registers& arguments);

    // control.cpp
    Registers Control(const Node& node);
    Registers Sequence(const Node& sequence);
    void Statement(const Node& statement);
    void Branch(const Node& condition, ir::Label if_true, ir::Label if_false);
    /// Runs one of two pieces of code, which give values of the same scalars.
    template <class IfTrue, class IfFalse>
    Registers Choose(const Node& condition, IfTrue if_true, IfFalse if_false);
    void Merge(Registers& variables, const Registers& values, ir::Label end);
    void Loop(const Node& loop);
    void Switch(const Node& choice);
    void Search(Register value, std::span<const std::pair<std::int64_t, ir::Label>> cases, ir::Label otherwise);
    void Try(const Node& node);
    void Return(const Node* value);

    // resumable.cpp. In a function that is not resumable, none of these writes any code of its own.
    /// The value of an operand, which survives any wait in later operands until the enclosing Value returns.
    Registers Hold(const Node& operand, Registers values);
    /// Ends the held values from that one on.
    void Release(std::size_t first);
    Gate OpenGate();
    void CloseGate(const Gate& gate);
    bool CanWaitFor(const Node& call);
    Registers CallAndWait(const Node& call, const Registers& arguments);
    /// Gives the callee's results, and then its frame.
    Registers StartCall(const Node& call, Registers arguments);
    const ResumePoint& AddResumePoint(const Node& call);
    void ReturnFrame(Register frame);

    Program& program_;
    Shared& shared_;
    const check::Body& body_;
    const Function& target_;
    ir::Builder builder_;
    std::unordered_map<const check::Variable*, Place> variables_;  ///< Never iterated.
    /// Those that have started and not ended, in that order. A later one hides an earlier one of its name.
    std::vector<const check::Variable*> in_scope_;
    std::vector<Exits> exits_;
    const Node* starts_turn_ = nullptr;  ///< The statement whose probe stands for its loop's.

    // For a resumable function.
    Register resuming_ = Register::None;  ///< An I64: the class of the frame that is being resumed, and afterwards 0.
    std::vector<Entry> entries_;          ///< Those that no gate has taken yet, sorted.
    std::optional<std::uint32_t> statement_;  ///< The innermost, as an index into the outline.
    std::deque<check::Variable> held_;
};

template <class IfTrue, class IfFalse>
ir::Registers Lowering::Choose(const Node& condition, IfTrue if_true, IfFalse if_false) {
    const ir::Label first = builder_.NewLabel();
    const ir::Label second = builder_.NewLabel();
    const ir::Label end = builder_.NewLabel();
    Registers result;
    Branch(condition, first, second);
    builder_.Bind(first);
    Merge(result, if_true(), end);
    builder_.Bind(second);
    Merge(result, if_false(), end);
    builder_.Bind(end);
    return result;
}

}  // namespace tickwork::script::lower
