#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/model/conversion.h"
#include "script/model/limits.h"

namespace tickwork::script::check {

Checker::Checker(Declarations& declarations)
    : declarations_(declarations),
      program_(declarations.program),
      core_(declarations.program.core),
      reporter_(declarations.reporter) {}

Checker::Descent::Descent(Checker& checker, Position position, int levels) : checker_(checker), levels_(levels) {
    if (checker.depth_ + levels > kMaxTreeDepth) {
        checker.reporter_.Error(position.is_built_in() ? checker.position_ : position, std::string(kTooDeep));
        throw TooLarge();
    }
    if (checker.declarations_.tree.nodes.size() > kMaxNodes) {
        checker.reporter_.Error(position.is_built_in() ? checker.position_ : position,
                                fmt::format("the scripts are too long: they can have {} operations in all", kMaxNodes));
        throw Reporter::GiveUp();
    }
    checker.depth_ += levels;
}

void MarkWritten(const Node& place) {
    if (place.kind == Node::Kind::Part) MarkWritten(*place.operands[0]);
    if (place.kind == Node::Kind::Local) place.variable->is_written = true;
}

Node* Checker::Make(Kind kind, const DataType& type, Nodes operands) {
    return &declarations_.tree.nodes.emplace_back(Node{kind, &type, position_, std::move(operands)});
}

Node* Checker::Duplicate(const Node& node) { return &declarations_.tree.nodes.emplace_back(node); }

Node* Checker::Waiting(Kind kind, Pending pending, Node* receiver) {
    Node* node = Make(kind, *core_.void_type);
    node->pending = &pendings_.emplace_back(std::move(pending));
    node->receiver = receiver;
    return node;
}

Node* Checker::Failed() { return Make(Kind::Constant, *core_.error); }

Node* Checker::Fail(Position position, std::string message, std::string hint) {
    reporter_.Error(position, std::move(message), std::move(hint));
    return Failed();
}

Node* Checker::Constant(const DataType& type, Slot bits) {
    Node* node = Make(Kind::Constant, type);
    node->scalars = {bits};
    return node;
}

Node* Checker::Zero(const DataType& type) {
    Node* node = Make(Kind::Constant, type);
    node->scalars.resize(type.parts.size());
    return node;
}

Node* Checker::Retype(Node* value, const DataType& type) {
    if (value->type == &type || value->is_error()) return value;
    Node* node = Make(Kind::Retype, type, {value});
    node->is_const = type.is_reference() && IsObjectConst(*value);
    node->is_explicit_handle = value->is_explicit_handle;
    return node;
}

Node* Checker::Compute(Operation operation, const DataType& type, Node* left, Node* right) {
    if (left->is_error() || (right != nullptr && right->is_error())) return Failed();
    if (left->kind == Kind::Constant && (right == nullptr || right->kind == Kind::Constant)) {
        const Slot a = left->scalars[0];
        const Slot b = right != nullptr ? right->scalars[0] : 0;
        const bool is_by_zero = IsDivision(operation) && script::ConvertPrimitive(*right->type, *core_.boolean, b) == 0;
        if (is_by_zero) reporter_.Warn(position_, "this is a division by zero");
        if (!is_by_zero && IsDefined(operation, a, b)) return Constant(type, Evaluate(operation, a, b));
    }
    Node* node = Make(Kind::Operation, type, right != nullptr ? Nodes{left, right} : Nodes{left});
    node->operation = operation;
    return node;
}

Node* Checker::Not(Node* condition) {
    if (condition->is_error()) return condition;
    if (condition->kind == Kind::Constant) return Constant(*core_.boolean, condition->scalars[0] ^ 1U);
    return Make(Kind::Not, *core_.boolean, {condition});
}

Node* Checker::Select(Node* condition, Node* if_true, Node* if_false) {
    if (condition->is_error() || if_true->is_error() || if_false->is_error()) return Failed();
    if (condition->kind == Kind::Constant && if_true->kind == Kind::Constant && if_false->kind == Kind::Constant)
        return condition->scalars[0] != 0 ? if_true : if_false;
    Node* node = Make(Kind::Select, *if_true->type, {condition, if_true, if_false});
    node->is_const = if_true->is_const || if_false->is_const;
    node->is_fresh = if_true->is_fresh && if_false->is_fresh;
    node->is_explicit_handle = if_true->is_explicit_handle || if_false->is_explicit_handle;
    return node;
}

Node* Checker::Sequence(Nodes steps) {
    if (std::ranges::any_of(steps, &Node::is_error)) return Failed();
    const Node& last = *steps.back();
    if (steps.size() == 1) return steps.back();
    Node* node = Make(Kind::Sequence, *last.type, std::move(steps));
    node->is_const = last.is_const;
    node->is_fresh = last.is_fresh;
    node->is_explicit_handle = last.is_explicit_handle;
    return node;
}

Node* Checker::Block(Nodes statements) { return Make(Kind::Sequence, *core_.void_type, std::move(statements)); }

Node* Checker::At(Position position, Node* node) {
    Node* placed = Make(Kind::At, *node->type, {node});
    placed->position = position;
    return placed;
}

Node* Checker::Support(const Function* function, const DataType& type, Nodes arguments) {
    if (std::ranges::any_of(arguments, &Node::is_error)) return Failed();
    Node* call = Make(Kind::Call, type, std::move(arguments));
    call->function = function;
    return call;
}

Node* Checker::TypeId(const DataType& type) { return Constant(*core_.uint32, type.id); }

Variable* Checker::NewVariable(const DataType& type, std::string_view name) {
    return &declarations_.tree.variables.emplace_back(Variable{name, &type});
}

Node* Checker::Local(Variable* variable) {
    Node* node = Make(Kind::Local, *variable->type);
    node->variable = variable;
    node->is_const = variable->is_const;
    return node;
}

Node* Checker::Let(Variable* variable, Node* value) {
    Node* node = Make(Kind::Let, *core_.void_type, {value});
    node->variable = variable;
    return node;
}

Node* Checker::Temporary(Node* value, Nodes& steps) {
    if (value->kind == Kind::Constant || value->kind == Kind::Text || value->is_pending()) return value;
    if (value->type->kind == TypeKind::Void) {
        steps.push_back(value);
        return Block({});
    }
    Variable* variable = NewVariable(*value->type);
    steps.push_back(Let(variable, value));
    Node* local = Local(variable);
    local->position = value->position;
    local->is_const = value->type->is_reference() && value->is_const;
    local->is_fresh = value->is_fresh;
    local->is_explicit_handle = value->is_explicit_handle;
    return local;
}

Node* Checker::Store(Node* place, Node* value) {
    if (place->is_error() || value->is_error()) return Failed();
    MarkWritten(*place);
    return Make(Kind::Assign, *place->type, {place, value});
}

Node* Checker::FieldOf(Node* object, const Member& member) {
    if (member.type->kind == TypeKind::Error) return Failed();
    Node* node = Make(object->type->kind == TypeKind::Struct ? Kind::Part : Kind::Field, *member.type, {object});
    node->offset = member.offset;
    node->is_const = object->is_const || member.is_const;
    node->in_property = object->in_property;
    return node;
}

}  // namespace tickwork::script::check
