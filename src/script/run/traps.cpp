#include "script/run/traps.h"

#include <fmt/format.h>

#include "script/run/machine.h"
#include "script/run/routine.h"

namespace tickwork::script {
namespace {

/// Puts a frame for the trap above the one that it stopped, as if that had called a native.
Machine& Suspend(Context& context, Slot* frame, const Site& site) {
    context.top = frame + site.frame_size;
    context.top[frame::kSite] = frame::FromPointer(&site);
    return *context.machine;
}

}  // namespace

bool Traps::Enter(Context& context, Slot* frame, std::uint32_t extent) noexcept {
    Machine& machine = *context.machine;
    machine.Interrupt();
    if (extent <= context.stack_end - frame) return true;
    context.top = frame;
    machine.RaiseStackOverflow();
    return false;
}

bool Traps::Step(Context& context, Slot* frame, const Site& site) noexcept {
    Machine& machine = Suspend(context, frame, site);
    if (machine.wants_checkpoint_ && !machine.halted_) {
        machine.wants_checkpoint_ = false;
        try {
            machine.host_->Checkpoint();
        } catch (...) {
            FailWithException(context, frame + site.frame_size);
            machine.failure_.can_be_caught = false;  // A step has no edge to a handler.
            return false;
        }
    }
    if (machine.halted_ || machine.steps_left() < 0) {
        machine.Raise(machine.halted_ ? *machine.halted_ : machine.OverBudget(), false);
        return false;
    }
    if (frame[frame::kDepth] + site.depth > kMaxCallDepth) {
        machine.RaiseStackOverflow();
        return false;
    }
    if (frame[frame::kDepth] <= kSafeCallDepth && !machine.wants_checkpoint_)
        context.fuel += std::exchange(machine.reserve_, 0);
    return true;
}

void Traps::Charge(Context& context) noexcept { context.machine->PassMark(); }

bool Traps::CallNative(Context& context, Slot* frame, const Function& function) noexcept {
    return CallNativeOn(context, frame, function, frame);
}

bool Traps::CallNativeOn(Context& context, Slot* frame, const Function& function, Slot* slots) noexcept {
    context.top = frame;
    try {
        if (function.reads_caller) [[unlikely]] {
            context.machine->CallWithCaller(function, slots);
        } else {
            function.native(*context.machine, function, slots);
        }
        return true;
    } catch (...) {
        FailWithException(context, frame);
        return false;
    }
}

bool Traps::Catch(Context& context) noexcept {
    Machine& machine = *context.machine;
    if (machine.failure_.can_be_caught) machine.caught_ = std::move(machine.failure_.message);
    return machine.failure_.can_be_caught;
}

void Traps::FailNull(Context& context, Slot* frame, const Site& site) noexcept {
    Suspend(context, frame, site).Raise("a null handle was used");
}

void Traps::FailIndex(Context& context, Slot* frame, const Site& site, std::int32_t index, std::uint32_t length,
                      Offset array) noexcept {
    if (array == 0) {
        FailNull(context, frame, site);
        return;
    }
    Suspend(context, frame, site).Raise(fmt::format("index {} is out of bounds for an array of {}", index, length));
}

void Traps::FailStringIndex(Context& context, Slot* frame, const Site& site, std::int32_t index,
                            std::uint32_t length) noexcept {
    Suspend(context, frame, site)
        .Raise(fmt::format("index {} is out of bounds for a string of {} bytes", index, length));
}

void Traps::FailDivision(Context& context, Slot* frame, const Site& site) noexcept {
    Suspend(context, frame, site).Raise("division by zero");
}

void Traps::FailOverflow(Context& context, Slot* frame, const Site& site) noexcept {
    Suspend(context, frame, site).Raise("overflow in integer division");
}

void Traps::FailWithException(Context& context, Slot* frame) noexcept {
    context.top = frame;
    Machine& machine = *context.machine;
    try {
        throw;
    } catch (Machine::Failure& failure) {
        machine.failure_ = std::move(failure);
    } catch (const std::bad_alloc&) {
        machine.Raise("out of memory");
    } catch (const std::exception& error) {
        machine.Raise(error.what());
    } catch (...) {
        machine.Raise("C++ code threw an exception of an unknown type");
    }
}

}  // namespace tickwork::script
