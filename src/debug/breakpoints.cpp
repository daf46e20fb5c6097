#include "debug/breakpoints.h"

#include <algorithm>

#include "base/fail.h"
#include "script/debug/trial.h"

namespace tickwork::debug {
namespace {

using script::Probe;

bool IsStatementIn(std::uint32_t file, const Probe& probe) {
    return probe.kind == Probe::Kind::Statement && probe.position.file == file;
}

/// The index of the brace that closes the one at `open`.
std::size_t ClosingBrace(std::string_view message, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < message.size(); ++i) {
        if (message[i] == '{') ++depth;
        if (message[i] == '}' && --depth == 0) return i;
    }
    Fail("the '{{' in the log message is never closed");
}

/// As Print shows it, or the reason why it has no value.
std::string LoggedText(script::Vm& vm, script::Trial& trial, const script::Expression& expression, const Call& call) {
    try {
        const std::vector<script::Slot> value = trial.Evaluate(expression, call.values);
        return script::ToText(vm.machine(), script::Box(vm.machine(), *expression.function->result, value.data()));
    } catch (const Error& error) {
        return fmt::format("<{}>", error.diagnostics().front().message);
    }
}

}  // namespace

Placement PlaceAmong(std::span<const int> lines, const Breakpoint& breakpoint) {
    const auto next = std::ranges::lower_bound(lines, breakpoint.line);
    if (breakpoint.line < 1 || next == lines.end())
        return {breakpoint.line, "there is no statement on this line or after it"};
    return {*next};
}

std::vector<Placement> Breakpoints::Set(std::string_view file, std::span<const Breakpoint> breakpoints) {
    std::optional<std::uint32_t> index;
    for (std::uint32_t i = 0; program_ != nullptr && i < program_->sources.files().size(); ++i) {
        if (program_->sources.files()[i].path == file) index = i;
    }
    std::vector<Placement> placements;
    if (!index) {
        for (const Breakpoint& each : breakpoints) placements.push_back({each.line, "this file is no part of the run"});
        return placements;
    }
    std::erase_if(triggers_, [&](const auto& entry) { return entry.first->position.file == index; });
    std::vector<int> lines;
    for (const Probe& probe : program_->debug->probes()) {
        if (IsStatementIn(*index, probe)) lines.push_back(static_cast<int>(probe.position.line));
    }
    std::ranges::sort(lines);
    for (const Breakpoint& breakpoint : breakpoints) placements.push_back(Add(*index, lines, breakpoint));
    return placements;
}

/// It goes on each probe of its line at which its expressions make sense, as `i` does only inside `for (int i ...)`.
Placement Breakpoints::Add(std::uint32_t file, std::span<const int> lines, const Breakpoint& breakpoint) {
    Placement placement = PlaceAmong(lines, breakpoint);
    if (!placement.problem.empty()) return placement;
    bool is_set = false;
    for (const Probe& probe : program_->debug->probes()) {
        if (!IsStatementIn(file, probe) || std::cmp_not_equal(probe.position.line, placement.line)) continue;
        try {
            Trigger trigger = Compile(breakpoint, probe);
            triggers_[&probe].push_back(std::move(trigger));
            is_set = true;
        } catch (const Error& error) {
            placement.problem = error.diagnostics().front().message;
        }
    }
    if (is_set) placement.problem.clear();
    return placement;
}

Breakpoints::Trigger Breakpoints::Compile(const Breakpoint& breakpoint, const Probe& probe) const {
    const auto compile = [&](std::string_view text, bool is_condition) {
        return program_->debug->Compile(text, probe.function, probe.variables, is_condition);
    };
    Trigger trigger{breakpoint.id};
    if (!breakpoint.condition.empty()) trigger.condition = compile(breakpoint.condition, true);
    for (std::string_view rest = breakpoint.log_message; !rest.empty();) {
        const std::size_t open = rest.find('{');
        Piece& piece = trigger.message.emplace_back(Piece{std::string(rest.substr(0, open))});
        if (open == std::string_view::npos) break;
        const std::size_t close = ClosingBrace(rest, open);
        piece.expression = compile(rest.substr(open + 1, close - open - 1), false);
        rest.remove_prefix(close + 1);
    }
    return trigger;
}

bool Breakpoints::IsSetOn(const Probe* probe, int id) const {
    const auto found = triggers_.find(probe);
    return found != triggers_.end() && std::ranges::count(found->second, id, &Trigger::id) > 0;
}

std::vector<int> Breakpoints::Test(script::Vm& vm, const Call& call, const Probe* previous, const Log& log) {
    std::vector<int> hits;
    const auto found = triggers_.find(call.probe);
    // After a wait, the line has had its visit.
    if (found == triggers_.end() || (previous != nullptr && previous->kind == Probe::Kind::Resume)) return hits;
    for (const Trigger& trigger : found->second) {
        if (!IsSetOn(previous, trigger.id) && Fire(vm, call, trigger, log)) hits.push_back(trigger.id);
    }
    return hits;
}

bool Breakpoints::Fire(script::Vm& vm, const Call& call, const Trigger& trigger, const Log& log) {
    const bool logs = !trigger.message.empty();
    if (!logs && !trigger.condition) return true;
    if (logs && (!log || call.statement <= last_logged_[trigger.id])) return false;

    script::Trial trial(vm);
    try {
        if (trigger.condition && !script::FromSlot<bool>(trial.Evaluate(*trigger.condition, call.values).front()))
            return false;
    } catch (const Error& error) {
        // It counts as true, since the user would otherwise wait for a stop that cannot come.
        if (log) log(fmt::format("the breakpoint's condition failed: {}", error.diagnostics().front().message));
    }
    if (!logs) return true;
    std::string line;
    for (const Piece& piece : trigger.message)
        line += piece.text + (piece.expression ? LoggedText(vm, trial, *piece.expression, call) : "");
    log(line);
    last_logged_[trigger.id] = call.statement;
    return false;
}

}  // namespace tickwork::debug
