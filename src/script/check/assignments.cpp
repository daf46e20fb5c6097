#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/check/operator_table.h"

namespace tickwork::script::check {
namespace {

Node* PropertyOf(Node* place) { return place->kind == Node::Kind::Property ? place : PropertyOf(place->operands[0]); }

/// Whether `property = value` calls the setter. Without `@`, a handle's object is assigned instead.
bool IsSet(const Node& property, const Node& value) {
    const auto takes_object = [](const Function* setter) {
        return setter->parameters.back().type->kind != TypeKind::Handle;
    };
    const DataType& type = property.type->target();
    if (!type.is_reference() || std::ranges::any_of(property.pending->setters, takes_object)) return true;
    if (property.type->kind != TypeKind::Handle)
        return !property.pending->setters.empty() || !property.pending->functions[0]->returns_reference;
    return property.is_explicit_handle || value.type->kind == TypeKind::Null || type.kind == TypeKind::Funcdef ||
           property.pending->functions.empty();
}

/// Whether the setter changes a value, or the copy that another property gives, which must then be put back.
bool ChangesReceiver(const Node& property) {
    return property.receiver != nullptr && std::ranges::any_of(property.pending->setters, [&](const Function* setter) {
               return setter->returns_receiver() || (!setter->is_const && property.receiver->in_property);
           });
}

bool IsInReferent(const Node& place) {
    return place.kind == Node::Kind::Part ? IsInReferent(*place.operands[0]) : place.kind == Node::Kind::Referent;
}

}  // namespace

Node* Checker::Assign(Node* left, Node* right) {
    if (left->is_error()) return Discard(right);
    if (left->kind == Kind::TypeName && right->kind == Kind::Braces) return Convert(right, {left->pending->type});
    if (left->is_pending()) return Discard(right), RefusePending(left);
    const DataType& type = *left->type;
    if (type.kind == TypeKind::Variant)
        return AssignPlace(left, left->is_explicit_handle
                                     ? ToVariant(right->type->is_reference() ? CheckHandleOf(right) : right, true)
                                     : Own(Convert(right, {&type})));
    if (left->kind == Kind::Property && IsSet(*left, *right)) return AssignPlace(left, right);
    const bool moves_handle =
        type.kind == TypeKind::Handle &&
        (left->is_explicit_handle || right->type->kind == TypeKind::Null || type.element->kind == TypeKind::Funcdef);
    if (type.target().is_reference() && !moves_handle) return AssignObject(left, right);
    if (!FindConversion(*right, {&type}, Mode::Implicit)) {
        // As a string takes a number.
        const std::optional<Match> match = BestOverload(MethodsOf(type, "opAssign"), left, {{right}});
        if (match) return CompoundAssign("", left, right);
    }
    return AssignPlace(left, Convert(right, {&type}));
}

Node* Checker::AssignPlace(Node* place, Node* value) {
    if (place->is_place() && !place->in_property && !place->is_const) return Store(place, value);
    Nodes steps;
    if (place->kind == Kind::Property) {
        if (value->is_pending()) return CallSetter(place, value);
        value = Temporary(Value(value), steps);
        steps.push_back(CallSetter(place, value));
        steps.push_back(Duplicate(*value));
        steps.back()->is_fresh = false;
    } else {
        value = Temporary(value, steps);
        steps.push_back(Modify(place, [&](Node* plain) { return Store(plain, value); }));
    }
    return Sequence(std::move(steps));
}

Node* Checker::AssignObject(Node* object, Node* right) {
    const bool is_handle = object->type->kind == TypeKind::Handle;
    object = Whole(object);
    if (object->is_error()) return Discard(right);
    if (object->is_const) return Discard(right), RefuseChange(*object);
    const DataType& type = *object->type;
    if (type.kind == TypeKind::Class || type.kind == TypeKind::Interface) {
        if (BestOverload(MethodsOf(type, "opAssign"), object, {{right}})) return CompoundAssign("", object, right);
    }
    if (right->is_error()) return right;
    if (type.is_managed || !type.is_object() || type.kind == TypeKind::Interface) {
        Discard(right);
        return Fail(position_, fmt::format("this would copy one '{}' over another", type.Spelling()),
                    is_handle ? "to make the handle lead to the other one, write `@handle = other`"
                              : fmt::format("declare it as `{}@`, and write `@handle = other`", type.Spelling()));
    }
    Nodes steps;
    Node* from = Temporary(Convert(right, {&type, true}), steps);
    const auto assign = [&](Node* place) {
        Nodes inner;
        Node* to = Temporary(place, inner);
        inner.insert(inner.end(), {AssignMemberwise(to, from), to});
        return Sequence(std::move(inner));
    };
    steps.push_back(object->in_property ? Modify(object, assign) : assign(object));
    return Sequence(std::move(steps));
}

/// For objects of one type that have been worked out.
Node* Checker::AssignMemberwise(Node* to, Node* from) {
    const DataType& type = *to->type;
    // What a handle leads to may be of a derived class, with more members.
    if (type.kind != TypeKind::Class || declarations_.bases.contains(type.id))
        return Support(program_.support.assign, *core_.void_type, {to, from});
    return Call({type.special.assign, 0, {from}}, to, false);
}

/// With no symbol, it is a plain assignment through an `opAssign`.
Node* Checker::CompoundAssign(std::string_view symbol, Node* left, Node* right) {
    if (left->is_pending()) return Discard(right), RefusePending(left);
    left = Whole(left);
    if (!right->is_pending()) right = Value(right);
    if (left->is_error() || right->is_error()) return Discard(right);
    const DataType& type = *left->type;
    const std::string name = fmt::format("{}Assign", symbol.empty() ? "op" : OperatorOf(symbol).method);
    const Functions methods = MethodsOf(type, name);
    if (type.is_reference() && methods.empty()) return RefuseOperator(fmt::format("{}=", symbol), left, right);
    if (type.is_reference() && !left->in_property) return CallBest(name, methods, left, {{right}});
    if (IsInReferent(*left)) {
        // No script may run while a returned reference is held, since it could take the place away.
        right = AsPrimitive(right, *left);
        if (right->type->target().is_object() && !right->type->target().is_built_in())
            return Fail(position_, "an object cannot be combined into a returned reference",
                        "work the new value out first, and assign that");
    }
    Nodes steps;
    right = Temporary(right, steps);
    steps.push_back(Modify(left, [&](Node* place) {
        if (!methods.empty()) return Sequence({CallBest(name, methods, place, {{right}}), place});
        Node* result = Binary(symbol, place, right);
        if (result->type->is_number() && type.is_primitive() && type.kind != TypeKind::Bool) {
            // `flags |= Flag::Seen` keeps the enum's type.
            return Store(place,
                         type.kind == TypeKind::Enum ? ConvertPrimitive(result, type) : Convert(result, {&type}));
        }
        return Store(place, Convert(result, {&type}));
    }));
    return Sequence(std::move(steps));
}

Node* Checker::Increment(std::string_view symbol, Node* operand, bool gives_old_value) {
    operand = Whole(operand);
    const DataType& type = *operand->type;
    if (operand->is_error()) return operand;
    if (!type.is_number() && type.kind != TypeKind::Variant && type.kind != TypeKind::Enum) {
        const std::string name =
            fmt::format("op{}{}", gives_old_value ? "Post" : "Pre", symbol == "++" ? "Inc" : "Dec");
        const Functions methods = MethodsOf(type, name);
        if (methods.empty()) return Fail(position_, fmt::format("there is no '{}' for '{}'", symbol, type.Spelling()));
        return CallBest(name, methods, operand, {});
    }
    return Modify(operand, [&](Node* place) {
        Nodes steps;
        Node* old = gives_old_value ? Temporary(place, steps) : place;
        Node* next = Binary(symbol.substr(1), old, Constant(*core_.int32, 1));
        steps.push_back(Store(place, type.is_primitive() ? ConvertPrimitive(next, type) : next));
        if (gives_old_value) steps.push_back(old);
        return Sequence(std::move(steps));
    });
}

Node* Checker::Modify(Node* place, const Change& change) {
    if (place->is_error()) return place;
    if (place->is_const) return RefuseChange(*place);
    if (place->kind == Kind::Select)
        return Select(place->operands[0], Modify(place->operands[1], change), Modify(place->operands[2], change));
    Nodes steps;
    if (!place->in_property) {
        if (!place->is_place() && !place->type->is_reference()) return RefuseChange(*place);
        Node* pinned = Pin(place, steps);
        steps.push_back(change(pinned));
        return Sequence(std::move(steps));
    }
    if (PropertyOf(place)->pending->setters.empty()) return RefuseChange(*PropertyOf(place));
    // Writing back a whole struct or array of C++ for the sake of one part would hide what that costs.
    const auto gives_const_copy = [](const Function* getter) {
        return getter->is_built_in() && getter->result_is_const;
    };
    if (place->kind != Kind::Property && std::ranges::any_of(PropertyOf(place)->pending->functions, gives_const_copy)) {
        return Fail(position_, fmt::format("the property '{}' gives a copy", PropertyOf(place)->pending->name),
                    "put it in a variable, change that, and assign it back");
    }
    Node* property = Pin(PropertyOf(place), steps);
    Node* read = Value(property);
    if (read->is_error()) return read;
    Variable* variable = NewVariable(*read->type);
    steps.push_back(Let(variable, read->type->is_reference() ? Own(read) : read));
    Node* result = Temporary(Modify(Rebase(place, Local(variable)), change), steps);
    Node* copy = Local(variable);
    copy->is_fresh = true;
    steps.insert(steps.end(), {CallSetter(property, copy), result});
    return Sequence(std::move(steps));
}

Node* Checker::Pin(Node* place, Nodes& steps) {
    if (place->kind == Kind::Local || (place->kind == Kind::Global && !place->type->is_reference())) return place;
    if (!place->in_property && (!place->is_place() || place->type->is_reference())) return Temporary(place, steps);
    if (place->kind == Kind::Referent) {
        Node* alias = Make(Kind::Alias, *core_.void_type, {place});
        alias->variable = NewVariable(*place->type);
        alias->variable->is_const = place->is_const;
        steps.push_back(alias);
        return Local(alias->variable);
    }
    // An item is looked up again for each use, since a script may have changed its array in between.
    // An index is worked out before what it is an index of, as an argument is.
    Node* pinned = Duplicate(*place);
    if (place->kind != Kind::Property) {
        if (place->kind == Kind::Item) pinned->operands[1] = Temporary(place->operands[1], steps);
        pinned->operands[0] = Pin(place->operands[0], steps);
        return pinned;
    }
    for (Node*& index : pinned->operands) index = Temporary(index->is_pending() ? index : Value(index), steps);
    if (place->receiver == nullptr) return pinned;
    const bool is_changed = ChangesReceiver(*place);
    pinned->receiver = is_changed ? Pin(place->receiver, steps) : Temporary(Value(place->receiver), steps);
    return pinned;
}

/// The same part of `root` as `place` is of its property.
Node* Checker::Rebase(Node* place, Node* root) {
    if (place->kind == Kind::Property) return root;
    Node* rebased = Duplicate(*place);
    rebased->operands[0] = Rebase(place->operands[0], root);
    rebased->in_property = false;
    return rebased;
}

Node* Checker::CallSetter(Node* property, Node* value) {
    const Functions& setters = property->pending->setters;
    if (setters.empty()) return Discard(value), RefuseChange(*property);
    Arguments arguments;
    for (Node* index : property->operands) arguments.push_back({index});
    arguments.push_back({value});
    const auto set = [&](Node* receiver) {
        return CallBest(setters[0]->name, setters, receiver, arguments, property->is_virtual);
    };
    return ChangesReceiver(*property) ? Modify(property->receiver, set) : set(property->receiver);
}

}  // namespace tickwork::script::check
