// The calls through which a debugger follows a function. Other programs get no code from here.

#include <ranges>
#include <set>

#include "script/debug/debug_info.h"
#include "script/ir/values.h"
#include "script/lower/lowering.h"

namespace tickwork::script::lower {
namespace {

/// The one that runs first, or null.
const check::Node* FirstStatementIn(const check::Node& node) {
    if (node.kind == check::Node::Kind::Statement) return &node;
    for (const check::Node* operand : node.operands) {
        if (const check::Node* first = FirstStatementIn(*operand)) return first;
    }
    return nullptr;
}

}  // namespace

bool Lowering::HasProbes() const { return program_.debug != nullptr && !body_.function->is_generated; }

void Lowering::CallProbe(Probe::Kind kind, Position position, bool starts_turn) {
    if (!HasProbes()) return;
    Probe probe{kind, body_.function, position, starts_turn};
    Registers values;
    std::set<std::string_view> names;
    // From the innermost outwards, since that hides the others of its name.
    const auto add = [&](std::string_view name, const DataType& type, bool is_const, const Registers& scalars) {
        if (name.empty() || !names.insert(name).second) return;
        probe.variables.push_back({std::string(name), &type, Passing::Value, is_const});
        values.insert(values.end(), scalars.rbegin(), scalars.rend());
    };
    if (kind != Probe::Kind::Exit) {
        for (const check::Variable* variable : std::views::reverse(in_scope_))
            add(variable->name, *variable->type, variable->is_const, variables_.at(variable).registers);
    }
    if (kind != Probe::Kind::Exit && body_.receiver != nullptr && body_.receiver->type->closure_of != nullptr) {
        const Register closure = variables_.at(body_.receiver).registers.front();
        for (const Member& captured : std::views::reverse(body_.receiver->type->members)) {
            add(captured.name, *captured.type, captured.is_const,
                ir::LoadValue(builder_, *captured.type, {closure, captured.offset}));
        }
    }
    std::ranges::reverse(probe.variables);
    std::ranges::reverse(values);
    builder_.Call(program_.debug->AddProbe(std::move(probe)), values);
}

void Lowering::ProbeStatement(const Node& statement) {
    CallProbe(Probe::Kind::Statement, statement.position, &statement == starts_turn_);
}

/// A loop whose body starts on the line of its head is visited once for each turn, before the body. Any other is
/// visited again after each turn, where its condition is.
void Lowering::PrepareTurn(const Node& loop) {
    if (!HasProbes()) return;
    const Node* first = FirstStatementIn(*loop.operands[1]);
    starts_turn_ = first != nullptr && first->position.line == loop.position.line ? first : nullptr;
}

void Lowering::ProbeTurn(const Node& loop) {
    if (!HasProbes()) return;
    PrepareTurn(loop);
    if (starts_turn_ != nullptr) return;
    const Node& condition = *loop.operands[0]->operands[0];
    CallProbe(Probe::Kind::Statement, loop.kind == Kind::DoWhile ? condition.position : loop.position, true);
}

}  // namespace tickwork::script::lower
