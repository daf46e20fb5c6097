#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"

namespace tickwork::script::check {
namespace {

/// Whether changing what the getter returns would change nothing else.
bool GivesCopy(const Node& property) {
    const Functions& getters = property.pending->functions;
    return property.type->kind != TypeKind::Handle &&
           (getters.empty() || !getters.front()->returns_reference || getters.front()->result_is_const);
}

/// What one handle could point at to lead to either; or null.
const DataType* CommonTarget(const DataType& a, const DataType& b) {
    if (a.kind == TypeKind::Null) return b.is_reference() ? &b : nullptr;
    if (!a.is_reference()) return nullptr;
    if (b.kind == TypeKind::Null) return &a;
    for (const DataType* base = &a; base != nullptr; base = base->base) {
        if (b.IsA(*base)) return base;
    }
    return a.IsA(b) || (a.kind == TypeKind::Funcdef && b.kind == TypeKind::Funcdef) ? &b : nullptr;
}

}  // namespace

Node* Checker::Check(const Expression& expression, bool is_called) {
    const Descent descent(*this, expression.position);
    const Position outer = position_;
    if (!expression.position.is_built_in()) position_ = expression.position;
    Node* node = CheckByKind(expression, is_called);
    position_ = outer;
    return node;
}

Node* Checker::CheckByKind(const Expression& expression, bool is_called) {
    using Form = Expression::Kind;
    switch (expression.kind) {
        case Form::Number:
            return Constant(*declarations_.built_in.Find(expression.text)->type, expression.bits);
        case Form::Bool:
            return Constant(*core_.boolean, expression.bits);
        case Form::Text: {
            Node* text = Make(Kind::Text, *core_.string);
            text->text = expression.text;
            return text;
        }
        case Form::Null:
            return Zero(*core_.null);
        case Form::Void:
            return Waiting(Kind::Ignored, {});
        case Form::Name:
            return CheckName(expression.name, is_called);
        case Form::Member:
            return CheckMember(expression);
        case Form::Index:
            return CheckIndex(expression);
        case Form::Call:
        case Form::Construct:
            return CheckCall(expression);
        case Form::Cast:
            return CheckCast(expression);
        case Form::List:
        case Form::Function: {
            Node* waiting = Waiting(expression.kind == Form::List ? Kind::Braces : Kind::Lambda, {&expression});
            if (expression.type == nullptr) return waiting;
            return Convert(waiting, {declarations_.Resolve(*expression.type, frame_->context).type});
        }
        case Form::Prefix:
            return CheckPrefix(expression);
        case Form::Postfix:
            return Increment(expression.text, Check(*expression.first), true);
        case Form::Conditional:
            return CheckConditional(expression);
        case Form::Binary:
        case Form::Assign:
            break;
    }
    Node* left = Check(*expression.first);
    Node* right = Check(*expression.second);
    if (expression.kind == Form::Binary) return Binary(expression.text, left, right);
    if (expression.text == "=") return Assign(left, right);
    return CompoundAssign(expression.text.substr(0, expression.text.size() - 1), left, right);
}

Node* Checker::ValueOrFunction(Node* node) {
    node->is_explicit_handle |= node->kind == Kind::Overloads;
    return Value(node);
}

Node* Checker::Value(Node* node) {
    if (node->kind == Kind::Overloads && node->receiver == nullptr && node->pending->functions.size() == 1) {
        const Function& function = *node->pending->functions.front();
        if (node->is_explicit_handle) return FunctionValue(function, declarations_.FuncdefFor(function), nullptr);
    }
    if (node->is_pending()) return RefusePending(node);
    if (!node->in_property) return node;
    if (node->kind != Kind::Property) {
        Node* read = Duplicate(*node);
        read->operands[0] = Value(node->operands[0]);
        read->in_property = false;
        return read->operands[0]->is_error() ? Failed() : read;
    }
    const Pending& property = *node->pending;
    if (property.functions.empty())
        return Fail(node->position, fmt::format("the property '{}' has no get accessor", property.name));
    Arguments index;
    for (Node* operand : node->operands) index.push_back({operand});
    const Position outer = std::exchange(position_, node->position);
    Node* value = CallBest(property.functions[0]->name, property.functions, node->receiver, index, node->is_virtual);
    position_ = outer;
    return node->is_explicit_handle ? CheckHandleOf(value) : value;
}

Node* Checker::Object(Node* node) {
    node = Value(node);
    if (node->type->kind != TypeKind::Handle) return node;
    Node* object = Make(Kind::Dereference, *node->type->element, {node});
    object->position = node->position;
    object->is_const = node->type->points_to_const;
    return object;
}

Node* Checker::Whole(Node* node) {
    if (!node->in_property || node->type->kind == TypeKind::Handle) return Object(node);
    if (node->kind != Kind::Property) return node;
    // An object that cannot be put back is used as the getter gives it.
    const bool stays = GivesCopy(*node) && (!node->type->is_reference() || !node->pending->setters.empty());
    return stays ? node : Value(node);
}

Node* Checker::CheckCondition(const Expression& expression) { return Convert(Check(expression), {core_.boolean}); }

Node* Checker::CheckIndex(const Expression& expression) {
    Node* whole = Check(*expression.first);
    const Arguments arguments = CheckArguments(expression.arguments);
    if (whole->kind == Kind::Property && whole->operands.empty() && arguments.size() == 1) {
        const Pending& property = *whole->pending;
        const bool takes_index = property.functions.empty() ? property.setters[0]->parameters.size() == 2
                                                            : property.functions[0]->parameters.size() == 1;
        if (takes_index) {
            whole->operands = {arguments[0].value};
            return whole;
        }
    }
    whole = Whole(whole);
    if (whole->is_error()) return whole;
    if (whole->type->kind == TypeKind::Array && arguments.size() == 1) {
        Node* index = Convert(arguments[0].value, {core_.uint32});
        if (index->is_error()) return index;
        Node* item = Make(Kind::Item, *whole->type->element, {whole, index});
        item->is_const = whole->is_const;
        item->in_property = whole->in_property;
        return item;
    }
    if (const Functions methods = MethodsOf(*whole->type, "opIndex"); !methods.empty())
        return CallBest("opIndex", methods, whole, arguments);
    Node* indexed = FindMember(whole, "opIndex");
    if (indexed == nullptr || indexed->kind != Kind::Property || arguments.size() != 1) {
        if (declarations_.MayBeSkipped("", whole->type)) return Failed();
        return Fail(position_, fmt::format("'{}' takes no such index", whole->type->Spelling()));
    }
    indexed->operands = {arguments[0].value};
    return indexed;
}

Node* Checker::CheckConditional(const Expression& expression) {
    Node* condition = CheckCondition(*expression.first);
    Node* a = Check(*expression.second);
    Node* b = Check(*expression.third);
    if (!a->is_pending() || b->is_pending()) a = Value(a);
    if (!b->is_pending()) b = Value(b);
    if (a->is_error() || b->is_error()) return Discard(a->is_error() ? b : a);
    const DataType* type = CommonType(*a, *b);
    if (type == nullptr) return RefuseOperator("?:", a, b);
    if (type->kind == TypeKind::Void) return Select(condition, a, b);
    return Select(condition, Convert(a, {type, true}), Convert(b, {type, true}));
}

const DataType* Checker::CommonType(const Node& a, const Node& b) {
    if (a.is_pending() || b.is_pending()) return a.is_pending() ? b.type : a.type;
    if (a.type == b.type) return a.type;
    if (a.type->is_number() && b.type->is_number()) {
        const auto is_zero = [](const Node& node) {
            return node.kind == Kind::Constant && node.type->kind == TypeKind::Integer && node.scalars[0] == 0;
        };
        return is_zero(a) ? b.type : is_zero(b) ? a.type : &ArithmeticType(a, b);
    }
    const DataType& x = a.type->target();
    const DataType& y = b.type->target();
    if (const DataType* shared = CommonTarget(x, y))
        return IsObjectConst(a) || IsObjectConst(b) ? shared->const_handle : shared->handle;
    // A dictionary's entry takes the other side's type, and not the other way round.
    if (x.kind == TypeKind::Variant || y.kind == TypeKind::Variant)
        return x.kind == TypeKind::Variant ? b.type : a.type;
    const MaybeConversion to_b = FindConversion(a, {b.type, true}, Mode::Implicit);
    const MaybeConversion to_a = FindConversion(b, {a.type, true}, Mode::Implicit);
    if (to_b && (!to_a || to_b->cost < to_a->cost)) return b.type;
    return to_a ? a.type : nullptr;
}

Node* Checker::CheckCast(const Expression& expression) {
    const Typed named = declarations_.Resolve(*expression.type, frame_->context);
    const DataType& wanted = named.type->target();
    Node* value = Check(*expression.first);
    if (wanted.kind == TypeKind::Error) return Discard(value);
    if (!wanted.is_reference()) {
        return Fail(position_, "`cast` is for handles",
                    fmt::format("a value is converted with `{}(value)`", wanted.Spelling()));
    }
    value = value->is_pending() ? value : Value(value);
    const bool is_const = named.is_const || named.type->points_to_const || wanted.is_data ||
                          (value->type->target().is_reference() && IsObjectConst(*value));
    const DataType& handle = *(is_const ? wanted.const_handle : wanted.handle);
    const DataType& given = value->type->target();
    if (given.kind == TypeKind::Variant) return FromVariant(value, handle, program_.support.cast_variant);
    if (const MaybeConversion plain = FindConversion(*value, {&handle}, Mode::Standard)) return plain->apply(value);
    if (const MaybeConversion method = FindByMethod(*value, {&handle}, {"opCast", "opImplCast"}))
        return method->apply(value);
    const auto is_class = [](const DataType& type) {
        return type.kind == TypeKind::Class || type.kind == TypeKind::Interface;
    };
    if ((is_class(given) && is_class(wanted)) || (given.kind == TypeKind::Proxy && wanted.kind == TypeKind::Proxy))
        return Make(Kind::Cast, handle, {value});
    if (given.kind == TypeKind::Funcdef && wanted.kind == TypeKind::Funcdef) return Sequence({value, Zero(handle)});
    return RefuseConversion(value, handle);
}

Node* Checker::MakeList(const Expression& list, const DataType& type) {
    const Descent descent(*this, list.position);
    if (type.kind == TypeKind::Dictionary) return MakeDictionary(list);
    Nodes items;
    for (const syntax::Argument& item : list.arguments)
        items.push_back(Own(Convert(Check(*item.value), {type.element, true})));
    if (std::ranges::any_of(items, &Node::is_error)) return Failed();
    Node* array = Make(Kind::List, type, std::move(items));
    array->is_fresh = true;
    return array;
}

Node* Checker::MakeDictionary(const Expression& list) {
    Nodes steps;
    Node* dictionary = Temporary(DefaultValue(*core_.dictionary), steps);
    for (const syntax::Argument& entry : list.arguments) {
        const Expression& pair = *entry.value;
        if (pair.kind != Expression::Kind::List || pair.type != nullptr || pair.arguments.size() != 2)
            return Fail(pair.position, R"(an entry of a dictionary is written `{"key", value}`)");
        Node* key = Temporary(Convert(Check(*pair.arguments[0].value), {core_.string}), steps);
        Node* value = ToVariant(Check(*pair.arguments[1].value), true);
        steps.push_back(CallBest("set", MethodsOf(*core_.dictionary, "set"), dictionary, {{key}, {value}}));
    }
    steps.push_back(dictionary);
    return Sequence(std::move(steps));
}

}  // namespace tickwork::script::check
