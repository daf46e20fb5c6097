#include "script/debug/debug_info.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "script/front_end.h"
#include "script/run/machine.h"
#include "script/run/routine.h"
#include "script/syntax/parse.h"

namespace tickwork::script {
namespace {

/// Whether a native of the embedding changes nothing but the heap. Whatever is in doubt counts as a change.
bool OnlyReads(const Function& native) {
    const DataType* owner = native.owner;
    if (owner == nullptr) return native.is_leaf;  // Arithmetic, but not Print or a wait.
    const bool is_in_heap =
        owner->kind == TypeKind::Array || (owner->kind == TypeKind::Class && owner->described != nullptr);
    if (is_in_heap || native.is_constructor || native.name.starts_with("get_")) return true;
    if (!native.has_receiver()) return native.is_leaf;  // `T::Of` and its kin, but not `T::AddTo`.
    if (owner->kind != TypeKind::Struct) return native.is_const;
    // An Entity and a player's input are handles, so even Destroy and Set are const.
    constexpr auto kQuestions = std::to_array<std::string_view>(
        {"Precedes", "HasTag", "Children", "Child", "Down", "Pressed", "Released", "Axis"});
    return std::ranges::count(kQuestions, native.name) > 0;
}

}  // namespace

DebugInfo::DebugInfo(Program& program) : program_(program) {}
DebugInfo::~DebugInfo() = default;

void DebugInfo::Adopt(std::unique_ptr<FrontEnd> front_end) {
    front_end_ = std::move(front_end);
    guarded_.resize(program_.functions.size());
    for (Function& function : program_.functions) {
        if (function.native == nullptr || function.id < front_end_->library_end || OnlyReads(function)) continue;
        guarded_[function.id] = std::exchange(function.native, CallGuarded);
    }
}

const Function& DebugInfo::AddProbe(Probe probe) {
    const Probe& added = probes_.emplace_back(std::move(probe));
    // It is no leaf, since the listener may commit the heap, which clears the marks of what was written.
    Function& native = program_.AddFunction({{"<probe>"}});
    native.parameters = added.variables;
    native.result = program_.core.void_type;
    native.is_generated = true;
    native.native = CallProbe;
    native.data = &added;
    return native;
}

void DebugInfo::CallProbe(Machine& machine, const Function& function, Slot* slots) {
    ProbeListener* listener = machine.program().debug->listener;
    if (listener == nullptr) return;
    const Site& site = frame::SiteOf(slots);
    listener->OnProbe(machine, *std::any_cast<const Probe*>(function.data), slots - site.frame_size,
                      {slots, site.outgoing});
}

void DebugInfo::CallGuarded(Machine& machine, const Function& function, Slot* slots) {
    const DebugInfo& self = *machine.program().debug;
    if (self.refuses_effects)
        machine.Abort(fmt::format("an expression cannot call '{}', which could change the game", function.name));
    self.guarded_[function.id](machine, function, slots);
}

std::vector<int> StatementLines(std::string text) {
    Sources sources;
    std::vector<Diagnostic> ignored;
    Reporter reporter(sources, ignored);
    syntax::Tree tree;
    try {
        syntax::ParseFile(sources.Add("", std::move(text)), tree, reporter);
    } catch (const Reporter::GiveUp&) {
        return {};
    }
    std::vector<int> lines;
    for (const syntax::Statement& statement : tree.statements) {
        using enum syntax::Statement::Kind;
        if (statement.kind != Block && statement.kind != Case)
            lines.push_back(static_cast<int>(statement.position.line));
    }
    std::ranges::sort(lines);
    return lines;
}

}  // namespace tickwork::script
