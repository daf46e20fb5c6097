#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/model/limits.h"

namespace tickwork::script::check {

Node* Checker::CheckStatement(const Statement& statement) {
    const Descent descent(*this, statement.position);
    const Position outer = std::exchange(position_, statement.position);
    Node* node = At(statement.position, CheckByKind(statement));
    position_ = outer;
    if (statement.kind == Statement::Kind::Block) return node;
    node->kind = Kind::Statement;
    node->scalars = {statement.fingerprint};
    return node;
}

Node* Checker::CheckByKind(const Statement& statement) {
    using Form = Statement::Kind;
    switch (statement.kind) {
        case Form::Block:
            return CheckInner(statement);
        case Form::Variables:
            return CheckVariables(statement);
        case Form::Expression: {
            Node* value = Value(Check(*statement.value));
            const Function* called = value->kind == Kind::Call ? value->function : nullptr;
            if (called != nullptr && called->is_built_in() && called->name == "throw") frame_->is_reachable = false;
            return Block({value});
        }
        case Form::If:
        case Form::Try:
            return CheckBranches(statement);
        case Form::While:
        case Form::DoWhile:
        case Form::For:
            return InBlock([&] { return CheckLoop(statement); });
        case Form::Foreach:
            return InBlock([&] { return CheckForeach(statement); });
        case Form::Switch:
            return CheckSwitch(statement);
        case Form::Break:
        case Form::Continue:
            return CheckJump(statement);
        case Form::Return:
            return CheckReturn(statement);
        default:
            frame_->is_reachable = false;  // It may have been the `return`.
            return Block({});
    }
}

Node* Checker::InBlock(const std::function<Node*()>& check) {
    const std::size_t outer_start = std::exchange(frame_->block_start, frame_->locals.size());
    Node* node = check();
    frame_->locals.resize(frame_->block_start);
    frame_->block_start = outer_start;
    return Make(Kind::Scope, *core_.void_type, {node});
}

Node* Checker::CheckStatements(std::span<const Statement* const> statements) {
    Nodes checked;
    for (const Statement* statement : statements) checked.push_back(CheckStatement(*statement));
    return Block(std::move(checked));
}

/// In a block of its own, even if it has no braces.
Node* Checker::CheckInner(const Statement& statement) {
    return InBlock([&] {
        return statement.kind == Statement::Kind::Block ? CheckStatements(statement.children)
                                                        : CheckStatement(statement);
    });
}

Node* Checker::DeclareLocal(const syntax::Variable& declared, Typed typed, Node* value) {
    const Symbol& symbol = declared.symbol;
    const auto block = std::span(frame_->locals).subspan(frame_->block_start);
    if (std::ranges::find(block, symbol.name, &Variable::name) != block.end())
        reporter_.Error(symbol.position, fmt::format("'{}' is already declared", symbol.name));
    if (frame_->locals.size() >= kMaxNames) {
        reporter_.Error(symbol.position, fmt::format("there are too many locals here: the limit is {}", kMaxNames));
        throw TooLarge();
    }
    if (typed.type->is_managed && !value->is_error()) {
        reporter_.Warn(declared.type->name.position,
                       fmt::format("this holds a copy, and not the {0} in the world; write `{0}@`", typed.type->name));
    }
    Variable* variable = NewVariable(*typed.type, symbol.name);
    variable->is_const = typed.is_const;
    if (IsFoldable(*value)) variable->initial = value;
    if (typed.is_const) variable->constant = variable->initial;
    frame_->locals.push_back(variable);
    return Let(variable, value);
}

Node* Checker::CheckVariables(const Statement& statement) {
    Nodes steps;
    for (const syntax::Variable& declared : statement.variables) {
        Typed typed = declared.type->is_auto() ? Typed{} : declarations_.ResolveStored(*declared.type, frame_->context);
        Node* value = InitialValue(declared, typed);
        steps.push_back(DeclareLocal(declared, typed, value));
    }
    return Block(std::move(steps));
}

/// An `if` or a `try`, after which control has come through either of two statements.
Node* Checker::CheckBranches(const Statement& statement) {
    Node* condition = statement.value != nullptr ? CheckCondition(*statement.value) : nullptr;
    const bool before = frame_->is_reachable;
    Node* first = CheckInner(*statement.body);
    const bool after_first = std::exchange(frame_->is_reachable, before);
    Node* second = statement.other != nullptr ? CheckInner(*statement.other) : Block({});
    frame_->is_reachable |= after_first;
    if (condition == nullptr) return Make(Kind::Try, *core_.void_type, {first, second});
    return Make(Kind::Select, *core_.void_type, {condition, first, second});
}

Node* Checker::CheckJump(const Statement& statement) {
    const bool is_break = statement.kind == Statement::Kind::Break;
    std::vector<Breakable>& around = frame_->breakables;
    const auto target =
        std::find_if(around.rbegin(), around.rend(), [&](const Breakable& each) { return is_break || each.is_loop; });
    if (target == around.rend())
        return Fail(position_,
                    is_break ? "there is no loop or switch to break out of" : "there is no loop to continue");
    (is_break ? target->is_left : target->is_continued) |= std::exchange(frame_->is_reachable, false);
    return Make(is_break ? Kind::Break : Kind::Continue, *core_.void_type);
}

Node* Checker::CheckReturn(const Statement& statement) {
    const Function& function = *frame_->function;
    const DataType& type = *function.result;
    frame_->is_reachable = false;
    if (statement.value == nullptr) {
        if (type.kind == TypeKind::Void || type.kind == TypeKind::Error) return Make(Kind::Return, *core_.void_type);
        return Fail(position_, fmt::format("this must return a value of type '{}'", type.Spelling()));
    }
    Node* value = Check(*statement.value);
    if (type.kind == TypeKind::Void) {
        value = Value(value);
        if (value->type != &type && !value->is_error())
            return Fail(position_, "this function is void, and returns no value");
    } else if (function.returns_place()) {
        value = ReturnedReference(Value(value));
    } else {
        value = Convert(value, {&type, !function.returns_reference || function.result_is_const});
        if (!function.returns_reference) value = Own(value);
    }
    return Make(Kind::Return, *core_.void_type, {value});
}

Node* Checker::ReturnedReference(Node* value) {
    if (value->is_error()) return value;
    if (value->kind == Kind::Select)
        return Select(value->operands[0], ReturnedReference(value->operands[1]), ReturnedReference(value->operands[2]));
    if (value->type != frame_->function->result) return RefuseConversion(value, *frame_->function->result);
    const Node* root = value;
    while (root->kind == Kind::Part) root = root->operands[0];
    if (!value->is_place() || root->kind == Kind::Local)
        return Fail(value->position, "a reference can only be returned to a field, a global or an item",
                    "leave out the `&`");
    return value->is_const ? Fail(value->position, "this is const, so the reference must be const too") : value;
}

}  // namespace tickwork::script::check
