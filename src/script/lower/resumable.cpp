// What a resumable function has besides the code of the plain one. model/resume_point.h says how it is called.

#include <algorithm>
#include <cassert>

#include <fmt/core.h>

#include "base/fail.h"
#include "base/hash.h"
#include "script/ir/values.h"
#include "script/lower/lowering.h"
#include "script/model/limits.h"

namespace tickwork::script::lower {

ir::Registers Lowering::Hold(const Node& operand, Registers values) {
    if (!target_.is_resumable || operand.kind == Kind::Constant || operand.kind == Kind::Text) return values;
    // A local's own registers are read when they are used, and are saved with it.
    const auto has_them = [&](const check::Variable* variable) {
        return !values.empty() && std::ranges::count(variables_.at(variable).registers, values.front()) > 0;
    };
    if (std::ranges::any_of(in_scope_, has_them)) return values;
    const check::Variable& temporary = held_.emplace_back(check::Variable{.type = operand.type});
    Bind(temporary, std::move(values));
    return variables_.at(&temporary).registers;
}

void Lowering::Release(std::size_t first) {
    for (; held_.size() > first; held_.pop_back()) std::erase(in_scope_, &held_.back());
}

// The optimiser needs loops that are entered at their header alone. So a resumed function does not jump straight to
// its wait, but from gate to gate, inward.
Lowering::Gate Lowering::OpenGate() {
    if (target_.is_resumable && resuming_ == Register::None) {
        // The header of null is 0, which is no class.
        resuming_ = builder_.NewVariable(Scalar::I64);
        builder_.Assign(resuming_, Widen(builder_.Load(Storage::I32, {builder_.arguments()[0], 0, ir::Region::Fixed})));
    }
    Gate gate{.header = builder_.NewLabel(), .first_entry = entries_.size()};
    builder_.Bind(gate.header);
    if (!target_.is_resumable) return gate;
    builder_.Jump(gate.chooser = builder_.NewLabel());
    builder_.Bind(gate.onward = builder_.NewLabel());
    return gate;
}

void Lowering::CloseGate(const Gate& gate) {
    if (!target_.is_resumable) return;
    const std::span inner = std::span(entries_).subspan(gate.first_entry);
    builder_.Bind(gate.chooser);
    Search(resuming_, inner, gate.onward);
    for (Entry& entry : inner) entry.second = gate.header;
}

/// If not, the plain callee runs, in which a wait is an error.
bool Lowering::CanWaitFor(const Node& call) {
    if (!target_.is_resumable || !statement_ || !shared_.waits.MayWait(call)) return false;
    if (call.is_virtual) {
        const Dispatch::Targets& targets = shared_.dispatch.TargetsOf(builder_, *call.receiver->type, *call.function);
        if (std::ranges::none_of(targets.functions, &Function::resumable)) return false;
    }
    // A reference that a function has returned, and what a `? &out` parameter has given, have no saved form.
    return std::ranges::none_of(in_scope_, [this](const check::Variable* variable) {
        return variables_.at(variable).is_in_heap() || variable->type->kind == TypeKind::Any;
    });
}

ir::Registers Lowering::CallAndWait(const Node& call, const Registers& arguments) {
    const ResumePoint& point = AddResumePoint(call);
    const Register null = builder_.Constant(Scalar::Ref, 0);
    const ir::Label end = builder_.NewLabel();
    Registers results;
    const auto leave_unless_waiting = [&](Registers given) {
        const Register callee = given.back();
        given.pop_back();
        const ir::Label waits = builder_.NewLabel();
        const ir::Label returned = builder_.NewLabel();
        builder_.Branch(builder_.Compute(Operation::NeI32, callee, null), waits, returned);
        builder_.Bind(returned);
        Merge(results, given, end);
        builder_.Bind(waits);
        CallProbe(Probe::Kind::Exit, call.position);
        return callee;
    };

    const Register first_callee = leave_unless_waiting(StartCall(call, arguments));
    const Register made = New(*point.frame);
    builder_.Store(Storage::I32, {made, kFrameFunction}, Integer(target_.id));
    builder_.Store(Storage::Ref, {made, kFrameCallee}, first_callee);
    for (std::size_t i = 0; i < in_scope_.size(); ++i) {
        const Member& member = point.locals[i].member;
        ir::StoreValue(builder_, *member.type, {made, member.offset}, variables_.at(in_scope_[i]).registers);
    }
    ReturnFrame(made);

    builder_.Bind(entries_.emplace_back(point.frame->id, builder_.NewLabel()).second);
    builder_.Assign(resuming_, builder_.Constant(Scalar::I64, 0));
    const Register frame = builder_.arguments()[0];
    for (std::size_t i = 0; i < in_scope_.size(); ++i) {
        const Member& member = point.locals[i].member;
        Write(variables_.at(in_scope_[i]), ir::LoadValue(builder_, *member.type, {frame, member.offset}));
    }
    CallProbe(Probe::Kind::Resume, call.position);
    // A function that is resumed never looks at its other arguments.
    const Register callee = builder_.Load(Storage::Ref, {frame, kFrameCallee});
    const Register id = builder_.Load(Storage::I32, {callee, kFrameFunction});
    const Register next_callee =
        leave_unless_waiting(builder_.CallById(id, shared_.waits.SignatureFor(*call.function), {&callee, 1}));
    // None of this function has run, so its frame still holds.
    builder_.Store(Storage::Ref, {frame, kFrameCallee}, next_callee);
    ReturnFrame(frame);

    builder_.Bind(end);
    return results;
}

ir::Registers Lowering::StartCall(const Node& call, Registers arguments) {
    const Register null = builder_.Constant(Scalar::Ref, 0);
    const Function* direct = call.kind == Kind::Call ? call.function : nullptr;
    Register id = direct == nullptr ? Unpack(arguments) : Register::None;
    if (call.is_virtual) {
        const Dispatch::Targets& targets = shared_.dispatch.TargetsOf(builder_, *call.receiver->type, *call.function);
        direct = targets.functions.size() == 1 ? targets.functions.front() : nullptr;
        id = ImplementationId(targets, arguments.back());
    }
    Registers with_frame = arguments;
    with_frame.insert(with_frame.begin(), null);
    if (direct != nullptr) return builder_.Call(*direct->resumable, with_frame);

    const ir::Label resumable = builder_.NewLabel();
    const ir::Label plain = builder_.NewLabel();
    const ir::Label end = builder_.NewLabel();
    const Register twin = builder_.Lookup(shared_.waits.Twins(builder_), id);
    builder_.Branch(builder_.Compute(Operation::NeI32, twin, Integer(0)), resumable, plain);
    Registers results;
    builder_.Bind(resumable);
    Merge(results, builder_.CallById(twin, shared_.waits.SignatureFor(*call.function), with_frame), end);
    builder_.Bind(plain);
    Registers returned = builder_.CallById(id, *call.function, arguments);
    returned.push_back(null);
    Merge(results, returned, end);
    builder_.Bind(end);
    return results;
}

/// Its locals are those of `in_scope_`, in that order.
const ResumePoint& Lowering::AddResumePoint(const Node& call) {
    shared_.frame_members += in_scope_.size() + 1;
    if (shared_.frame_members > kMaxMembers) {
        throw Error({program_.sources.At(
            call.position,
            fmt::format("the scripts are too long: their waits can have {} locals in sight in all", kMaxMembers))});
    }
    ResumePoint& point = program_.AddResumePoint(target_);
    point.callee = call.function;
    point.position = call.position;
    point.statement = *statement_;
    std::uint32_t& waits = program_.outlines[target_.id].statements[point.statement].waits;
    waits = static_cast<std::uint32_t>(Hash(call.function->name, waits)) | 1U;

    std::map<std::string_view, int> counts;
    for (const check::Variable* variable : in_scope_) {
        const int count = ++counts[variable->name];
        const bool is_temporary = variable->name.empty();
        ResumePoint::Local local{.is_essential = is_temporary || variable == body_.receiver};
        if (const Node* initial = variable->initial; initial != nullptr && initial->kind == Kind::Text) {
            const String text = shared_.image.Text(initial->text);
            local.initial = {text.buffer, text.length};
        } else if (initial != nullptr) {
            local.initial = initial->scalars;
        }
        program_.AddLocal(point,
                          is_temporary ? fmt::format("${}", count)
                          : count > 1  ? fmt::format("{}#{}", variable->name, count)
                                       : std::string(variable->name),
                          *variable->type, std::move(local));
    }
    return point;
}

/// With zeros for the results. For a plain function, the frame is left out.
void Lowering::ReturnFrame(Register frame) {
    Registers results;
    for (const Scalar scalar : target_.ResultScalars()) results.push_back(builder_.Constant(scalar, 0));
    if (target_.is_resumable) results.back() = frame;
    builder_.Return(results);
}

}  // namespace tickwork::script::lower
