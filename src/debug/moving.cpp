// Going on from a stop, forwards or into the past.

#include <algorithm>

#include "debug/controller.h"

namespace tickwork::debug {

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
    if (is_step && event.kind == Event::Kind::Statement) {
        trail_.push_back(now);
    } else {
        trail_.clear();
    }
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
