// The statements that `break` leaves.

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/model/limits.h"

namespace tickwork::script::check {

Node* Checker::CheckLoop(const Statement& statement) {
    Node* start = statement.other != nullptr ? CheckStatement(*statement.other) : Block({});
    Node* condition = statement.value != nullptr ? CheckCondition(*statement.value) : Constant(*core_.boolean, 1);
    Node* next = CheckStatements(statement.children);
    const Kind kind = statement.kind == Statement::Kind::DoWhile ? Kind::DoWhile : Kind::While;
    return Block({start, Loop(kind, condition, [&] { return CheckInner(*statement.body); }, next)});
}

Node* Checker::Loop(Kind kind, Node* condition, const std::function<Node*()>& body, Node* next) {
    const bool before = frame_->is_reachable;
    frame_->breakables.push_back({.is_loop = true});
    Node* loop = Make(kind, *core_.void_type, {At(position_, condition), body(), next});
    const Breakable exits = frame_->breakables.back();
    frame_->breakables.pop_back();
    const bool is_endless = condition->kind == Kind::Constant && (condition->is_error() || condition->scalars[0] != 0);
    const bool is_tested = kind == Kind::While ? before : frame_->is_reachable || exits.is_continued;
    frame_->is_reachable = exits.is_left || (is_tested && !is_endless);
    return loop;
}

Node* Checker::CheckForeach(const Statement& statement) {
    Nodes steps;
    Node* container = Temporary(Object(Check(*statement.value)), steps);
    const TypeKind kind = container->type->kind;
    const std::size_t count = statement.variables.size();
    Iteration iteration = kind == TypeKind::Array || kind == TypeKind::Dictionary
                              ? IterateByIndex(container, steps)
                              : IterateByMethods(container, count, steps);
    if (count > iteration.values.size()) {
        reporter_.Error(statement.variables.back().symbol.position,
                        "this container gives a value and its index or key, and no more");
        iteration.values.resize(count, Failed());
    }
    const auto body = [&] {
        Nodes turn;
        if (iteration.skip != nullptr)
            turn.push_back(Select(iteration.skip, Make(Kind::Continue, *core_.void_type), Block({})));
        for (std::size_t i = 0; i < count; ++i) {
            const syntax::Variable& declared = statement.variables[i];
            Node* value = Duplicate(*iteration.values[i]);
            value->position = declared.symbol.position;
            value->is_fresh = false;
            const Typed typed = declared.type->is_auto() ? Deduce(*declared.type, *value)
                                                         : declarations_.ResolveStored(*declared.type, frame_->context);
            // An entry is shared, so that a cast of it leads to the dictionary's own object.
            const bool is_entry = typed.type == core_.variant && value->type == core_.variant;
            turn.push_back(DeclareLocal(declared, typed, is_entry ? value : InitialValueFrom(value, *typed.type)));
        }
        turn.push_back(CheckInner(*statement.body));
        return At(position_, Make(Kind::Scope, *core_.void_type, {Block(std::move(turn))}));
    };
    steps.push_back(Loop(Kind::While, iteration.condition, body, At(position_, iteration.next)));
    return Block(std::move(steps));
}

/// An array's length is looked at on each turn. A dictionary's keys are those that it had at the start and still has.
Checker::Iteration Checker::IterateByIndex(Node* container, Nodes& steps) {
    const auto call = [&](Node* object, std::string_view name, const Arguments& arguments = {}) {
        return CallBest(name, MethodsOf(*object->type, name), object, arguments);
    };
    const bool is_array = container->type->kind == TypeKind::Array;
    Node* array = is_array ? container : Temporary(Object(call(container, "getKeys")), steps);
    Variable* index = NewVariable(*core_.uint32);
    steps.push_back(Let(index, Zero(*core_.uint32)));
    Node* item = Make(Kind::Item, *array->type->element, {array, Local(index)});
    item->is_const = array->is_const;
    Iteration iteration{.condition = Binary("<", Local(index), call(array, "length")),
                        .next = Increment("++", Local(index), false)};
    if (is_array) {
        iteration.values = {item, Local(index)};
    } else {
        iteration.skip = Not(call(container, "exists", {{item}}));
        iteration.values = {call(container, "get_opIndex", {{item}}), item};
    }
    return iteration;
}

Checker::Iteration Checker::IterateByMethods(Node* container, std::size_t count, Nodes& steps) {
    const DataType& type = *container->type;
    if (MethodsOf(type, "opForBegin").empty()) {
        if (!container->is_error() && !declarations_.MayBeSkipped("", &type)) {
            reporter_.Error(
                container->position, fmt::format("`foreach` cannot go through '{}'", type.Spelling()),
                "it takes an array, a dictionary, or a class with opForBegin, opForEnd, opForNext and opForValue");
        }
        return {Make(Kind::Not, *core_.error), nullptr, Failed(), Nodes(count, Failed())};
    }
    const auto call = [&](const std::string& name, const Arguments& arguments) {
        return CallBest(name, MethodsOf(type, name), container, arguments);
    };
    Node* first = Own(call("opForBegin", {}));
    Variable* iterator = NewVariable(declarations_.RequireStorable(*first->type, position_));
    steps.push_back(Let(iterator, first));
    Node* cursor = Local(iterator);
    Iteration iteration{.condition = Not(Convert(call("opForEnd", {{cursor}}), {core_.boolean})),
                        .next = Store(cursor, Own(Convert(call("opForNext", {{cursor}}), {iterator->type, true})))};
    const bool is_numbered = count > 1 || MethodsOf(type, "opForValue").empty();
    for (std::size_t i = 0; i < count; ++i)
        iteration.values.push_back(call(is_numbered ? fmt::format("opForValue{}", i) : "opForValue", {{cursor}}));
    return iteration;
}

Node* Checker::CheckSwitch(const Statement& statement) {
    Nodes steps;
    Node* value = Value(Check(*statement.value));
    const TypeKind kind = value->type->kind;
    if (kind != TypeKind::Integer && kind != TypeKind::Enum && kind != TypeKind::String && !value->is_error())
        value = Fail(value->position, fmt::format("a switch takes a whole number, an enum or a string, and not '{}'",
                                                  value->type->Spelling()));
    if (statement.children.size() > kMaxNames)
        return Fail(position_, fmt::format("this switch is too long: the limit is {} cases", kMaxNames));
    value = Temporary(value, steps);
    const bool is_text = value->type == core_.string;
    Node* choice = Make(Kind::Switch, *core_.void_type, {is_text ? value : ConvertPrimitive(value, *core_.int64)});

    const bool before = frame_->is_reachable;
    frame_->breakables.emplace_back();
    std::set<std::pair<std::vector<Slot>, std::optional<std::string_view>>> seen;
    for (const Statement* entry : statement.children) {
        Node* label = entry->value != nullptr ? CheckLabel(*entry->value, *value->type) : Block({});
        const auto text = label->kind == Kind::Text ? std::optional(label->text) : std::nullopt;
        if (!label->is_error() && !seen.emplace(label->scalars, text).second)
            reporter_.Error(entry->position, "the switch has this case already");
        frame_->is_reachable = before;
        Node* branch = Make(Kind::Case, *core_.void_type, {InBlock([&] { return CheckStatements(entry->children); })});
        branch->scalars = label->scalars;
        if (text) branch->operands.push_back(Binary("==", value, label));
        choice->operands.push_back(branch);
    }
    const bool has_default =
        std::ranges::any_of(statement.children, [](const Statement* entry) { return entry->value == nullptr; });
    frame_->is_reachable |= frame_->breakables.back().is_left || (before && !has_default);
    frame_->breakables.pop_back();
    steps.push_back(choice);
    return Block(std::move(steps));
}

/// A Text, or a Constant that is an int64.
Node* Checker::CheckLabel(const Expression& label, const DataType& type) {
    Node* value = Check(label);
    value = value->is_pending() ? Convert(value, {&type}) : Value(value);
    if (value->is_error() || type.kind == TypeKind::Error) return Failed();
    if (type.kind == TypeKind::String)
        return value->kind == Kind::Text ? value : Fail(value->position, "this case must be constant text");
    if (value->kind != Kind::Constant ||
        (value->type->kind != TypeKind::Integer && value->type->kind != TypeKind::Enum))
        return Fail(value->position, "this case must be a constant whole number");
    // Among numbers of 32 bits, -1 and 0xFFFFFFFF are one case.
    if (value->type->size <= 4 && type.size <= 4)
        value = ConvertPrimitive(value, *(type.is_signed ? core_.int32 : core_.uint32));
    return ConvertPrimitive(value, *core_.int64);
}

}  // namespace tickwork::script::check
