// Whether to stop at a moment.

#include <algorithm>
#include <ranges>

#include "debug/controller.h"

namespace tickwork::debug {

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

}  // namespace tickwork::debug
