#include "debug/controller.h"

#include <algorithm>
#include <ranges>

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

bool IsBackwards(const Goal& goal) {
    return std::holds_alternative<Seek>(goal) || std::holds_alternative<Search>(goal);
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
    // A call can also be unknown because a callback that could not even start has passed for an error of the call's.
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

std::optional<Stop> Controller::Judge(const Event& event) {
    if (auto* search = std::get_if<Search>(&goal_)) {
        Note(*search, event);
        return std::nullopt;
    }
    if (auto* seek = std::get_if<Seek>(&goal_)) {
        if (pass_.progress.now != seek->target) return std::nullopt;
        Stop stop = std::move(seek->stop);
        goal_ = RunOn();
        watchpoints.Rebase(*pass_.world);
        return stop;
    }
    std::optional<Stop> hit = FindHit(event, true);
    const bool is_seen = event.kind == Event::Kind::Check && seen_statement_ != 0 && Culprit() == seen_statement_;
    return hit && !is_seen ? hit : FindGoal(event);
}

Moment Controller::Culprit() const {
    return pass_.stack.calls().size() > pass_.calls_below_frame ? pass_.stack.top()->statement : 0;
}

std::optional<Stop> Controller::FindHit(const Event& event, bool logs) {
    if (event.kind == Event::Kind::Error) {
        if (!stops_on_errors || event.error->is_caught) return std::nullopt;
        return Stop{Stop::Reason::Error, std::string(event.error->message)};
    }
    if (event.kind == Event::Kind::Check) return watchpoints.Check(*pass_.world);
    if (event.kind != Event::Kind::Statement) return std::nullopt;
    Breakpoints::Log log;
    if (logs) log = [this](std::string_view line) { client_.OnOutput(Channel::Debugger, line); };
    std::vector<int> hits = breakpoints.Test(*VmOf(*pass_.world), *pass_.stack.top(), event.previous, log);
    if (hits.empty()) return std::nullopt;
    return Stop{Stop::Reason::Breakpoint, "", std::move(hits)};
}

std::optional<Stop> Controller::FindGoal(const Event& event) {
    if (event.kind == Event::Kind::End && launcher_.launch().stop_on_exit)
        return Stop{Stop::Reason::Pause, "the run is at its end"};
    if (auto* interrupt = std::get_if<Interrupt>(&goal_)) {
        const bool is_out_of_frames =
            event.kind == Event::Kind::Frame && interrupt->frames_left >= 0 && interrupt->frames_left-- == 0;
        if (event.kind == Event::Kind::Statement || is_out_of_frames) return Stop{interrupt->reason};
    }
    const auto* step = std::get_if<Step>(&goal_);
    if (step != nullptr && event.kind == Event::Kind::Statement && event.previous == nullptr && EndsStep(*step))
        return Stop{Stop::Reason::Step};
    return std::nullopt;
}

bool Controller::EndsStep(const Step& step) const {
    if (step.task != 0) return EndsStepInTask(step);
    if (step.kind == Motion::Kind::StepIn) return true;
    const std::span<const Call> calls = pass_.stack.calls();
    if (calls.back().entered <= step.start)
        return calls.size() < step.depth || (calls.size() == step.depth && step.kind == Motion::Kind::StepOver);
    // Once the callback has ended, the step ends in whichever comes next.
    const Call& outermost = *std::ranges::find_if(calls | std::views::reverse, &Call::is_outermost);
    return outermost.entered > step.start && outermost.level <= step.level;
}

/// It stays with the task through any wait, and ends anywhere once the task has.
bool Controller::EndsStepInTask(const Step& step) const {
    if (std::ranges::count(pass_.stack.calls(), step.task, &Call::task) == 0)
        return !detail::IsTaskRunning(pass_.world->runtime(), step.task);
    if (step.kind == Motion::Kind::StepIn) return true;
    const std::size_t depth = pass_.stack.DepthIn(step.task);
    if (depth != step.depth) return depth != 0 && depth < step.depth;
    return step.kind == Motion::Kind::StepOver && pass_.stack.top()->probe->function->position == step.function;
}

/// A change is seen after it is made, but the search ends before the statement that made it.
void Controller::Note(Search& search, const Event& event) {
    const Moment now = pass_.progress.now;
    if (search.step) {
        const std::size_t depth = pass_.stack.DepthIn(search.step->task);
        const bool starts_line = event.kind == Event::Kind::Statement && event.previous == nullptr;
        if (starts_line && depth != 0 && depth <= search.step->depth && now < search.origin)
            search.found = {now, {Stop::Reason::Step}};
    } else if (std::optional<Stop> hit = FindHit(event, false); hit && now < search.origin) {
        const Moment culprit = event.kind == Event::Kind::Check ? Culprit() : 0;
        search.found = {culprit != 0 ? culprit : now, *std::move(hit)};
    }
    pass_.is_dropped = search.is_stretch_done = now == search.end;
}

void Controller::Wait(Stop stop, const Event& event) {
    for (std::optional<Stop> next = std::move(stop); next;) {
        const Call* call = pass_.stack.top();
        next->thread = kGameThread + (call != nullptr ? static_cast<std::int64_t>(call->task) : 0);
        inspector.Open(
            {pass_.world, &pass_.stack, event.error != nullptr ? event.error->position : script::Position()});
        const Motion motion = client_.OnStop(*next);
        inspector.Close();
        if (is_quitting_) return;

        const bool knows_changes =
            next->reason == Stop::Reason::DataBreakpoint || motion.kind != Motion::Kind::Continue;
        seen_statement_ = knows_changes && Culprit() == pass_.progress.now ? pass_.progress.now : 0;
        goal_ = GoalFor(motion, event);
        if (!IsBackwards(goal_)) return;
        if (const auto* seek = std::get_if<Seek>(&goal_); seek != nullptr && seek->target == pass_.progress.now) {
            next = seek->stop;
        } else if (present_ == 0) {
            next = VisitPast();
        } else {
            pass_.is_dropped = true;
            return;
        }
    }
}

Goal Controller::GoalFor(Motion motion, const Event& event) {
    const Moment now = pass_.progress.now;
    if (motion.kind == Motion::Kind::StepBack) return StepBack();
    const bool is_step = motion.kind != Motion::Kind::Continue && motion.kind != Motion::Kind::ReverseContinue;
    is_step&& event.kind == Event::Kind::Statement ? trail_.push_back(now) : trail_.clear();
    if (motion.kind == Motion::Kind::Continue) return RunOn();
    if (motion.kind == Motion::Kind::ReverseContinue)
        return now > SeekStart().target ? Goal(Search{now, now}) : SeekStart();
    return StepForward(motion, event);
}

Step Controller::StepForward(Motion motion, const Event& event) const {
    const auto task = static_cast<std::uint64_t>(motion.thread - kGameThread);
    if (task != 0) {
        const std::vector<Frame> frames = FramesOf(standpoint(), motion.thread);
        if (frames.empty()) return {};
        return {.kind = motion.kind, .task = task, .depth = frames.size(), .function = frames[0].function->position};
    }
    std::span<const Call> calls = pass_.stack.calls();
    while (!calls.empty() && calls.back().task != 0) calls = calls.first(calls.size() - 1);
    if (calls.empty()) return {};
    // A call that starts at this very moment is not on the stack yet.
    const Moment start = pass_.progress.now - (event.kind == Event::Kind::Check ? 1 : 0);
    return {motion.kind, start, 0, calls.size(), calls.back().level};
}

Goal Controller::StepBack() {
    if (!trail_.empty()) {
        const Moment undone = trail_.back();
        trail_.pop_back();
        return Seek{undone, {Stop::Reason::Step}};
    }
    const Moment now = pass_.progress.now;
    const Call* call = pass_.stack.top();
    Moment target = pass_.progress.last_outermost_line;
    if (call != nullptr) target = call->line < now ? call->line : call->previous_line;
    if (target == 0 && call != nullptr && call->task != 0 && now > SeekStart().target)
        return Search{now, now, Step{.task = call->task, .depth = pass_.stack.DepthIn(call->task)}};
    return Seek{target != 0 ? target : SeekStart().target, {Stop::Reason::Step}};
}

Seek Controller::SeekStart() const {
    const Moment start = std::min(std::max(first_statement_, Moment{1}), pass_.progress.now);
    return {start, {Stop::Reason::Entry, "the run is at its start"}};
}

std::optional<Stop> Controller::VisitPast() {
    timeline_.AfterFrame(*pass_.world);
    const Seek start = SeekStart();
    {
        const detail::Scoped waiting(present_, pass_.progress.now);
        const detail::Scoped real(pass_, Pass());
        for (has_caught_up_ = false; !has_caught_up_ && !is_quitting_;) {
            const auto* searching = std::get_if<Search>(&goal_);
            const Moment first = RunTwinUpTo(searching != nullptr ? searching->end : std::get<Seek>(goal_).target);
            if (!pass_.is_dropped && !is_quitting_) {
                stop_at_present_ = {Stop::Reason::Pause, "the past did not run the same again, so this is the present"};
                break;
            }
            // The stretch may have ended early, with a pause from which the user has started another search.
            auto* search = std::get_if<Search>(&goal_);
            if (search == nullptr || !std::exchange(search->is_stretch_done, false)) continue;
            search->end = first + 1;
            if (search->found || first == 0) goal_ = Seek(search->found.value_or(start));
        }
    }
    watchpoints.Rebase(*pass_.world);
    return is_quitting_ ? std::nullopt : std::move(stop_at_present_);
}

Moment Controller::RunTwinUpTo(Moment moment) {
    pass_ = {};
    Moment first = 0;
    try {
        const Timeline::Rerun rerun = timeline_.RerunUpTo(moment);
        pass_.progress = rerun.start;
        first = rerun.start.now;
        Play(*rerun.game);
    } catch (const Error& error) {
        // Halting the scripts can make the start fail.
        if (!is_over()) client_.OnOutput(Channel::Diagnostics, error.what());
    }
    return first;
}

}  // namespace tickwork::debug
