#include <algorithm>

#include "script/lower/lowering.h"

namespace tickwork::script::lower {

ir::Registers Lowering::Control(const Node& node) {
    const std::vector<Node*>& operands = node.operands;
    Registers values;
    switch (node.kind) {
        case Kind::Select:
            values = Choose(*operands[0], [&] { return Value(*operands[1]); }, [&] { return Value(*operands[2]); });
            break;
        case Kind::Let:
            values = Value(*operands[0]);
            Bind(*node.variable, values);
            break;
        case Kind::Alias:
            Start(*node.variable, PlaceOf(*operands[0]));
            break;
        case Kind::Sequence:
            values = Sequence(node);
            break;
        case Kind::Scope: {
            const std::size_t outer = in_scope_.size();
            Value(*operands[0]);
            in_scope_.resize(outer);
            break;
        }
        case Kind::Statement:
            Statement(node);
            break;
        case Kind::At:
            builder_.SetPosition(node.position);
            values = Value(*operands[0]);
            break;
        case Kind::Switch:
            Switch(node);
            break;
        case Kind::Break:
            builder_.Jump(exits_.back().on_break);
            break;
        case Kind::Continue:
            builder_.Jump(exits_.back().on_continue);
            break;
        case Kind::Return:
            Return(operands.empty() ? nullptr : operands[0]);
            break;
        case Kind::Try:
            Try(node);
            break;
        default:
            Loop(node);
    }
    if (node.type->kind == TypeKind::Void) values.clear();
    return values;
}

ir::Registers Lowering::Sequence(const Node& sequence) {
    const auto outer = std::ssize(in_scope_);
    Registers values;
    for (const Node* step : sequence.operands) values = Value(*step);
    const auto is_temporary = [](const check::Variable* variable) { return variable->name.empty(); };
    in_scope_.erase(std::remove_if(in_scope_.begin() + outer, in_scope_.end(), is_temporary), in_scope_.end());
    return values;
}

void Lowering::Statement(const Node& statement) {
    builder_.SetPosition(statement.position);
    ProbeStatement(statement);
    const std::optional<std::uint32_t> outer = statement_;
    if (target_.is_resumable) {
        std::vector<Outline::Statement>& outline = program_.outlines[target_.id].statements;
        statement_ = static_cast<std::uint32_t>(outline.size());
        outline.push_back({static_cast<std::uint32_t>(statement.scalars[0])});
    }
    Value(*statement.operands[0]);
    statement_ = outer;
}

void Lowering::Branch(const Node& condition, ir::Label if_true, ir::Label if_false) {
    const std::vector<Node*>& operands = condition.operands;
    if (condition.kind == Kind::Constant) return builder_.Jump(condition.scalars[0] != 0 ? if_true : if_false);
    if (condition.kind == Kind::Not) return Branch(*operands[0], if_false, if_true);
    if (condition.kind == Kind::At) {
        builder_.SetPosition(condition.position);
        return Branch(*operands[0], if_true, if_false);
    }
    if (condition.kind != Kind::Select) return builder_.Branch(Value(condition).front(), if_true, if_false);
    // In `&&` and `||` one side is a constant, which leads straight to its target.
    const auto label_for = [&](const Node& side) {
        return side.kind != Kind::Constant ? builder_.NewLabel() : side.scalars[0] != 0 ? if_true : if_false;
    };
    const std::array sides{label_for(*operands[1]), label_for(*operands[2])};
    Branch(*operands[0], sides[0], sides[1]);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (operands[i + 1]->kind == Kind::Constant) continue;
        builder_.Bind(sides.at(i));
        Branch(*operands[i + 1], if_true, if_false);
    }
}

/// Ends one of several ways to `end`. The first makes the variables that all leave their values in.
void Lowering::Merge(Registers& variables, const Registers& values, ir::Label end) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i == variables.size()) variables.push_back(builder_.NewVariable(builder_.ScalarOf(values[i])));
        builder_.Assign(variables[i], values[i]);
    }
    builder_.Jump(end);
}

void Lowering::Loop(const Node& loop) {
    const ir::Label turn = builder_.NewLabel();
    const Exits exits{builder_.NewLabel(), builder_.NewLabel()};
    const Gate gate = OpenGate();
    if (loop.kind == Kind::While) Branch(*loop.operands[0], turn, exits.on_break);
    builder_.Bind(turn);
    builder_.SetPosition(loop.operands[0]->position);
    builder_.Step();
    exits_.push_back(exits);
    PrepareTurn(loop);
    Value(*loop.operands[1]);
    exits_.pop_back();
    builder_.Bind(exits.on_continue);
    ProbeTurn(loop);
    Value(*loop.operands[2]);
    loop.kind == Kind::While ? builder_.Jump(gate.header) : Branch(*loop.operands[0], gate.header, exits.on_break);
    CloseGate(gate);
    builder_.Bind(exits.on_break);
}

void Lowering::Switch(const Node& choice) {
    const Register value = Snapshot(*choice.operands[0]).front();
    const auto cases = std::span(choice.operands).subspan(1);
    const ir::Label end = builder_.NewLabel();
    ir::Label otherwise = end;
    std::vector<ir::Label> labels;
    std::vector<std::pair<std::int64_t, ir::Label>> numbers;
    for (const Node* each : cases) {
        const ir::Label label = labels.emplace_back(builder_.NewLabel());
        if (!each->scalars.empty()) {
            numbers.emplace_back(FromSlot<std::int64_t>(each->scalars[0]), label);
        } else if (each->operands.size() == 1) {
            otherwise = label;
        } else {
            const ir::Label next = builder_.NewLabel();
            Branch(*each->operands[1], label, next);
            builder_.Bind(next);
        }
    }
    std::ranges::sort(numbers);
    Search(value, numbers, otherwise);
    exits_.push_back({end, exits_.empty() ? ir::Label::None : exits_.back().on_continue});
    for (std::size_t i = 0; i < cases.size(); ++i) {
        builder_.Bind(labels[i]);
        Value(*cases[i]->operands[0]);
    }
    exits_.pop_back();
    builder_.Bind(end);
}

/// A binary search of sorted cases.
void Lowering::Search(Register value, std::span<const std::pair<std::int64_t, ir::Label>> cases, ir::Label otherwise) {
    constexpr std::size_t kMostInARow = 3;
    if (cases.empty()) return builder_.Jump(otherwise);
    const bool splits = cases.size() > kMostInARow;
    const std::size_t middle = splits ? cases.size() / 2 : 0;
    const Register number = builder_.Constant(Scalar::I64, ToSlot(cases[middle].first));
    const ir::Label lower = splits ? builder_.NewLabel() : cases[0].second;
    const ir::Label rest = builder_.NewLabel();
    builder_.Branch(builder_.Compute(splits ? Operation::LtSI64 : Operation::EqI64, value, number), lower, rest);
    if (splits) {
        builder_.Bind(lower);
        Search(value, cases.first(middle), otherwise);
    }
    builder_.Bind(rest);
    Search(value, cases.subspan(splits ? middle : 1), otherwise);
}

void Lowering::Try(const Node& node) {
    const ir::Label handler = builder_.NewLabel();
    const ir::Label end = builder_.NewLabel();
    const ir::Label outer = builder_.SetHandler(handler);
    Value(*node.operands[0]);
    builder_.SetHandler(outer);
    builder_.Jump(end);
    builder_.Bind(handler);
    Value(*node.operands[1]);
    builder_.Bind(end);
}

/// Without a value, a function that has a result is at an end which the checker knows that nothing reaches.
void Lowering::Return(const Node* value) {
    const Function& function = *body_.function;
    Registers results;
    if (value != nullptr) {
        results = function.returns_place() ? ReferenceTo(*value) : Snapshot(*value);
    } else {
        // A patch can have a task go on in such code.
        if (target_.is_resumable && function.result->kind != TypeKind::Void) builder_.CheckNotNull(Integer(0));
        results = function.returns_place() ? Registers{builder_.Constant(Scalar::Ref, 0), Integer(0)}
                                           : Constants(*function.result);
    }
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        if (function.parameters[i].passing != Passing::Out) continue;
        const Registers output = Read(variables_.at(body_.parameters[i]));
        results.insert(results.end(), output.begin(), output.end());
    }
    CallProbe(Probe::Kind::Exit, function.position);
    if (target_.is_resumable) results.push_back(builder_.Constant(Scalar::Ref, 0));
    builder_.Return(results);
}

}  // namespace tickwork::script::lower
