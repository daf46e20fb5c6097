#include "script/run/machine.h"

#include <algorithm>
#include <cassert>
#include <limits>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/scoped.h"
#include "script/debug/debug_info.h"
#include "script/native/code_cache.h"
#include "script/run/executable.h"
#include "script/run/interpreter.h"
#include "script/run/traps.h"

namespace tickwork::script {
namespace {

constexpr std::size_t kStackSlots = kMaxStackBytes / sizeof(Slot);
constexpr std::size_t kShownCalls = 12;
/// More than can ever be charged, and far from overflow.
constexpr std::uint64_t kEndlessHeadroom = std::uint64_t{1} << 62U;

// The sites of the calls that C++ makes.
constexpr Site kRunSite;
constexpr Site kCallSite;

/// Calls `visit(frame, site)` for each script frame below `top` that is waiting, from the innermost on, until that
/// returns false or the frame's callback was started at `last`.
template <class Visit>
void WalkFrames(const Slot* top, const Site* last, Visit visit) {
    for (const Slot* frame = top; frame != nullptr;) {
        const Site& site = frame::SiteOf(frame);
        if (&site == last) return;
        if (site.body == nullptr) {
            frame = frame::ToPointer<const Slot>(frame[frame::kLink]);
            continue;
        }
        frame -= site.frame_size;
        if (!visit(frame, site)) return;
    }
}

/// How many script functions of its callback are waiting for the frame.
Slot CallDepthBelow(const Slot* top) {
    const Site& site = frame::SiteOf(top);
    return (top - site.frame_size)[frame::kDepth] + site.depth;
}

/// For the few slots of a call, which the library's copy would take longer to start on.
void CopySlots(const Slot* from, Slot* to, std::uint32_t count) {
    for (const volatile Slot* source = from; count > 0; --count) *to++ = *source++;
}

}  // namespace

Machine::Machine(const Program& program, Backend backend, std::int64_t step_budget, Host* host)
    : program_(program),
      executable_(*program.executable),
      native_(backend == Backend::Native ? executable_.native_code() : nullptr),
      host_(host),
      stack_(std::make_unique_for_overwrite<Slot[]>(kStackSlots)),
      step_budget_(std::min(step_budget, std::numeric_limits<std::int64_t>::max() / (2 * kChainBudgets))),
      heap_(program, context_.view) {
    context_.stack_end = stack_.get() + kStackSlots;
    context_.machine = this;
    SetCheckpoint(std::numeric_limits<std::uint64_t>::max());
}

inline bool Machine::Enter(const Function& function, std::span<Slot> slots, const Site& site, Slot call_depth) {
    Slot* const outer = context_.top;
    Slot* const frame = (outer == nullptr ? stack_.get() : outer + frame::SiteOf(outer).outgoing) + frame::kHeaderSlots;
    const auto [arguments, results] = executable_.ArityOf(function);
    assert(slots.size() >= std::max(arguments, results));
    if (std::ptrdiff_t{std::max(arguments, results)} > context_.stack_end - frame) [[unlikely]] {
        RaiseStackOverflow();
        return false;
    }
    frame[frame::kSite] = frame::FromPointer(&site);
    frame[frame::kDepth] = call_depth;
    frame[frame::kLink] = frame::FromPointer(outer);

    bool succeeded = false;
    ++depth_;
    if (function.native != nullptr) [[unlikely]] {
        succeeded = Traps::CallNativeOn(context_, frame, function, slots.data());
    } else {
        CopySlots(slots.data(), frame, arguments);
        succeeded = native_ != nullptr ? native_->Run(context_, frame, function) : Interpret(context_, frame, function);
        if (succeeded) CopySlots(frame, slots.data(), results);
    }
    --depth_;
    context_.top = outer;
    return succeeded;
}

bool Machine::Run(const Function& function, std::span<Slot> slots) {
    if (depth_ != root_depth_ || halted_) [[unlikely]] {
        return RunInCallback(function, slots);
    }
    step_limit_ = context_.fuel = step_budget_;
    reserve_ = 0;
    if (wants_checkpoint_) [[unlikely]] {
        Interrupt();
    }
    caught_.clear();
    return Enter(function, slots, kRunSite, 0);
}

bool Machine::RunInCallback(const Function& function, std::span<Slot> slots) {
    if (halted_ || depth_ >= kMaxNestedRuns) {
        Raise(halted_.value_or(fmt::format("callbacks nest more than {} deep", kMaxNestedRuns)), false);
        return false;
    }
    const std::int64_t outer_steps = steps_left();
    std::string outer_caught = std::exchange(caught_, {});
    Allow(step_budget_);
    const bool succeeded = Enter(function, slots, kRunSite, 0);
    Allow(outer_steps);
    caught_ = std::move(outer_caught);
    return succeeded;
}

void Machine::Call(const Function& function, std::span<Slot> slots) {
    if (depth_ == root_depth_) {
        if (!Run(function, slots)) throw Error({TakeFailure()});
        return;
    }
    if (depth_ >= kMaxNestedRuns) {
        Raise(fmt::format("callbacks nest more than {} deep", kMaxNestedRuns));
    } else if (Enter(function, slots, kCallSite, CallDepthBelow(context_.top))) {
        return;
    }
    throw Failure(std::move(failure_));
}

void Machine::CallWithCaller(const Function& function, Slot* slots) {
    Offset innermost = caller;
    WalkFrames(context_.top, &kRunSite, [&](const Slot* frame, const Site& site) {
        if (site.component == ir::kNone) return true;
        const auto object = FromSlot<Offset>(frame[site.component]);
        const bool has_entity = heap_.Load<std::uint32_t>(object + kOwnerEntity) != 0;
        if (has_entity) innermost = object;
        return !has_entity;
    });
    const detail::Scoped while_running(caller, innermost);
    function.native(*this, function, slots);
}

std::span<const Offset> Machine::roots() const {
    roots_.clear();
    WalkFrames(context_.top, nullptr, [this](const Slot* frame, const Site& site) {
        for (const std::uint32_t slot : site.roots) roots_.push_back(FromSlot<Offset>(frame[slot]));
        return true;
    });
    return roots_;
}

// All is held back at first, because the next step's trap knows whether there is a reason to.
void Machine::Allow(std::int64_t steps) {
    const std::int64_t taken = steps_taken();
    step_limit_ = std::min(taken + steps, step_budget_ * kChainBudgets);
    reserve_ = step_limit_ - taken;
    context_.fuel = 0;
}

void Machine::CheckBudget() {
    Interrupt();
    if (halted_ || steps_left() < 0) Abort(halted_ ? *halted_ : OverBudget());
}

std::string Machine::OverBudget() const {
    if (steps_taken() <= step_budget_ * kChainBudgets)
        return fmt::format("the callback exceeded its step budget of {} (script_step_budget)", step_budget_);
    return fmt::format("a chain of nested callbacks exceeded {} times the step budget of {} (script_step_budget)",
                       kChainBudgets, step_budget_);
}

void Machine::SetCheckpoint(std::uint64_t mark) {
    const std::uint64_t now = charged();
    charge_limit_ = now + (mark > now ? std::min(mark - now, kEndlessHeadroom) : 0) - 1;
    context_.headroom = static_cast<std::int64_t>(charge_limit_ - now);
    wants_checkpoint_ = false;
}

void Machine::PassMark() {
    SetCheckpoint(std::numeric_limits<std::uint64_t>::max());
    wants_checkpoint_ = host_ != nullptr;
    Interrupt();
}

void Machine::Abort(std::string message) {
    if (depth_ == root_depth_) throw Error(message);
    Raise(std::move(message), false);
    throw Failure(std::move(failure_));
}

void Machine::Halt(std::string message) {
    halted_ = std::move(message);
    Interrupt();
}

void Machine::Revive() { halted_.reset(); }

void Machine::Raise(std::string message, bool can_be_caught) {
    failure_ = {std::move(message), can_be_caught};
    if (depth_ == root_depth_) return;
    WalkFrames(context_.top, &kRunSite, [this](const Slot* /*frame*/, const Site& site) {
        for (std::uint32_t at = site.origin; at != ir::kNone; at = site.body->origins[at].caller) {
            const ir::Origin& origin = site.body->origins[at];
            if (failure_.position.is_built_in()) failure_.position = origin.position;
            if (!origin.function->is_generated && failure_.calls.size() < kShownCalls)
                failure_.calls.push_back({origin.function, origin.position});
        }
        return failure_.calls.size() < kShownCalls;
    });
    failure_.unshown_calls = CallDepthBelow(context_.top) - failure_.calls.size();
    if (program_.debug != nullptr && program_.debug->listener != nullptr) TellOfError(*program_.debug->listener);
}

void Machine::TellOfError(ProbeListener& listener) {
    assert(native_ == nullptr && "only the interpreter lists its handlers");
    const std::string message = failure_.message;  // A Trial moves the failure aside.
    RaisedError error{message, failure_.position, false, context_.top};
    WalkFrames(context_.top, &kRunSite, [&](const Slot* frame, const Site& site) {
        error.is_caught =
            failure_.can_be_caught && executable_.FindBytecode(site.body->function->id)->landings.contains(&site);
        if (!error.is_caught) error.first_lost_frame = frame;
        return !error.is_caught;
    });
    listener.OnError(*this, error);
}

void Machine::RaiseStackOverflow() {
    Raise(fmt::format("stack overflow: calls nest more than {} deep, or take more than {} MiB", kMaxCallDepth,
                      kMaxStackBytes >> 20U));
}

Diagnostic Machine::TakeFailure() {
    Failure failure = std::exchange(failure_, {});
    Diagnostic diagnostic = program_.sources.At(failure.position, std::move(failure.message));
    for (const auto& [function, position] : failure.calls) {
        const std::string name = function->name.starts_with('~') ? function->name + "()" : function->Declaration({});
        const Place place = program_.sources.PlaceOf(position);
        diagnostic.notes.push_back(fmt::format("in {} at {}:{}", name, place.file, place.line));
    }
    if (failure.unshown_calls > 0) diagnostic.notes.push_back(fmt::format("and {} more calls", failure.unshown_calls));
    return diagnostic;
}

Machine::NestedRun::NestedRun(Machine& machine)
    : machine_(machine),
      is_native_waiting_(std::exchange(machine.is_native_waiting_, !machine.can_collect())),
      root_depth_(std::exchange(machine.root_depth_, machine.depth_)),
      step_limit_(machine.step_limit_),
      steps_left_(machine.steps_left()),
      caught_(machine.caught_) {}

Machine::NestedRun::~NestedRun() {
    machine_.is_native_waiting_ = is_native_waiting_;
    machine_.root_depth_ = root_depth_;
    machine_.step_limit_ = step_limit_;
    machine_.reserve_ = steps_left_;
    machine_.context_.fuel = 0;
    machine_.caught_ = std::move(caught_);
}

Machine::Nesting::Nesting(Machine& machine) : machine_(machine) {
    if (machine.nesting_ == kMaxNesting) Fail("the value nests more than {} deep, or holds itself", kMaxNesting);
    ++machine.nesting_;
}

}  // namespace tickwork::script
