#include "debug/controller.h"

#include <fmt/core.h>

#include "state/observer.h"
#include "state/rehearsal.h"
#include "tickwork/state/state.h"

namespace tickwork::debug {
namespace {

const script::Program* ProgramOf(const Project& project) {
    const script::Bindings* bindings = script::Bindings::Of(project.data());
    return bindings != nullptr ? &bindings->program : nullptr;
}

}  // namespace

class Controller::FrameFollower final : public state::Observer {
public:
    FrameFollower(Controller& controller, World& world)
        : Observer(world), controller_(controller), is_real_(controller.present_ == 0) {}

    void BeforeFrame(Duration length) override {
        if (is_real_ && !controller_.is_over()) {
            controller_.client_.BeforeFrame(world_);
            controller_.timeline_.BeforeFrame(world_, length, controller_.pass_.progress);
        }
        controller_.Check();
        controller_.pass_.calls_below_frame = controller_.pass_.stack.calls().size();
        controller_.Announce({Event::Kind::Frame});
    }

    void AfterFrame() override {
        controller_.Check();
        controller_.pass_.calls_below_frame = 0;
        if (!is_real_ || controller_.is_over()) return;
        controller_.timeline_.AfterFrame(world_);
        // A window runs OnLocalFrame in a copy of the world, which is no part of the run that can be repeated.
        std::optional<detail::Scoped<script::ProbeListener*>> deaf;
        if (const script::Program* program = ProgramOf(world_.project()))
            deaf.emplace(program->debug->listener, nullptr);
        controller_.client_.AfterFrame(world_);
    }

private:
    Controller& controller_;
    bool is_real_;
};

Controller::Controller(const Launcher& launcher, Client& client)
    : breakpoints(ProgramOf(launcher.project())), launcher_(launcher), client_(client), timeline_(launcher) {
    if (launcher.launch().stop_on_entry) goal_ = Interrupt{Stop::Reason::Entry, -1};
}

bool Controller::Run() {
    const auto print = [this](std::string_view line) {
        if (!is_quitting_) client_.OnOutput(Channel::Game, line);
    };
    const auto report = [this](const Diagnostic& diagnostic) {
        if (is_quitting_) return;
        has_failed_ |= diagnostic.severity == Severity::Error;
        client_.OnOutput(Channel::Diagnostics, diagnostic.ToString());
    };
    const std::unique_ptr<Game> game = launcher_.MakeGame({.print = print, .report = report});
    std::optional<detail::Scoped<script::ProbeListener*>> listening;
    if (const script::Program* program = ProgramOf(launcher_.project()))
        listening.emplace(program->debug->listener, static_cast<script::ProbeListener*>(this));
    const detail::Scoped<World*> gone_afterwards(pass_.world, nullptr);
    try {
        Play(*game);
    } catch (const Error&) {
        if (!std::exchange(is_quitting_, true)) throw;  // Halting the scripts can make the start fail.
    }
    return !has_failed_;
}

void Controller::Pause() {
    if (IsBackwards(goal_)) watchpoints.Rebase(*pass_.world);  // The way here may not have looked at them.
    if (!std::holds_alternative<Interrupt>(goal_) || std::get<Interrupt>(goal_).frames_left < 0)
        goal_ = Interrupt{Stop::Reason::Pause, 1};
}

void Controller::Play(Game& game) {
    World& world = game.Start();
    Meet(world);
    {
        const FrameFollower follower(*this, world);
        while (!is_over() && game.Advance()) continue;
    }
    const bool is_real = present_ == 0;
    if (is_real) timeline_.BeforeEnd(world, pass_.progress);
    Check();
    Announce({Event::Kind::End});
    if (is_over()) return;
    if (is_real) client_.OnOutput(Channel::Debugger, fmt::format("hash {:016x}", StateHash(world)));
    world.End();
}

void Controller::Meet(World& world) {
    if (std::exchange(pass_.world, &world) == nullptr) watchpoints.Rebase(world);
}

bool Controller::Follows(script::Machine& machine) {
    const script::Vm& vm = script::Vm::Of(machine);
    if (vm.traceless) return false;
    Meet(vm.world());
    if (is_over()) HaltWorld();  // Again, since a load revives the machine.
    return !is_over();
}

/// A frame cannot be left in the middle, so the rest of it runs without scripts, and without reaching the disk.
void Controller::HaltWorld() const {
    if (script::Vm* vm = VmOf(*pass_.world)) {
        vm->machine().Halt("the debugger has ended the run");
        if (vm->sealed) return;  // The globals come before the other systems.
    }
    state::Rehearsal::Begin(*pass_.world, {});
    detail::ForceQuit(*pass_.world);
}

void Controller::OnProbe(script::Machine& machine, const script::Probe& probe, const script::Slot* frame,
                         std::span<const script::Slot> values) {
    using enum script::Probe::Kind;
    CallStack& stack = pass_.stack;
    if (!Follows(machine)) return stack.Unwind(frame);
    stack.Unwind(probe.kind == Entry || probe.kind == Resume ? frame : frame + 1);
    Check();
    // This also finds a call again that was taken for lost, when a callback nested too deep to start on top of it.
    if (stack.top() == nullptr || stack.top()->frame != frame)
        stack.Enter(probe, frame, values, script::Vm::Of(machine).task.serial, machine.root_depth(), pass_.progress);
    if (probe.kind == Exit) stack.Unwind(frame);
    if (probe.kind == Entry || probe.kind == Exit) return;

    const script::Probe* previous = stack.top()->probe;
    ++pass_.progress.now;
    if (probe.kind == Resume) {
        stack.Resume(pass_.progress);
        return Arrive({Event::Kind::Resume});
    }
    const bool starts_line = stack.Advance(probe, values, pass_.progress);
    if (first_statement_ == 0) first_statement_ = pass_.progress.now;
    Arrive({Event::Kind::Statement, starts_line ? nullptr : previous});
}

void Controller::OnError(script::Machine& machine, const script::RaisedError& error) {
    if (Follows(machine)) {
        Check();
        Announce({.kind = Event::Kind::Error, .error = &error});
    }
    pass_.stack.Unwind(error.first_lost_frame);
}

void Controller::Announce(const Event& event) {
    ++pass_.progress.now;
    Arrive(event);
}

void Controller::Arrive(const Event& event) {
    if (is_over()) return;
    PollClient(event);
    std::optional<Stop> stop = is_quitting_ ? std::nullopt : Judge(event);
    if (pass_.progress.now == present_ && !IsBackwards(goal_)) {
        has_caught_up_ = pass_.is_dropped = true;
        stop_at_present_ = std::move(stop);
    } else if (stop) {
        Wait(*std::move(stop), event);
    }
    if (is_over()) HaltWorld();
}

void Controller::PollClient(const Event& event) {
    constexpr int kMomentsPerLook = 256;  // At the clock, which takes longer than a moment does.
    constexpr std::chrono::milliseconds kInterval{1};
    if (--moments_until_poll_ > 0 && event.kind != Event::Kind::Frame) return;
    moments_until_poll_ = kMomentsPerLook;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_poll_) return;
    next_poll_ = now + kInterval;
    client_.Poll();
}

}  // namespace tickwork::debug
