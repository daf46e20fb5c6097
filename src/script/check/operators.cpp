#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/check/operator_table.h"
#include "script/model/power.h"

namespace tickwork::script::check {
namespace {

bool IsNumeric(const DataType& type) { return type.is_number() || type.kind == TypeKind::Enum; }
bool IsWhole(const DataType& type) { return type.kind == TypeKind::Integer || type.kind == TypeKind::Enum; }

const DataType& Integer(const CoreTypes& core, bool is_wide, bool is_signed) {
    if (is_wide) return *(is_signed ? core.int64 : core.uint64);
    return *(is_signed ? core.int32 : core.uint32);
}

}  // namespace

Node* Checker::CheckPrefix(const Expression& expression) {
    const std::string_view symbol = expression.text;
    Node* operand = Check(*expression.first);
    if (symbol == "++" || symbol == "--") return Increment(symbol, operand, false);
    if (symbol == "@") return CheckHandleOf(operand);
    if (symbol == "!") return Not(Convert(operand, {core_.boolean}));
    operand = Object(operand);
    if (operand->is_error()) return operand;
    const std::string_view method = symbol == "-" ? "opNeg" : "opCom";
    if (const Functions methods = MethodsOf(*operand->type, method); !methods.empty() && symbol != "+")
        return CallBest(method, methods, operand, {});
    if (operand->type->kind == TypeKind::Variant && symbol == "-")
        return Binary("-", Constant(*core_.int32, 0), operand);
    const DataType& given = *operand->type;
    if (symbol == "+" && (IsNumeric(given) || given.kind == TypeKind::Struct)) return operand;
    if (symbol == "-" && given.kind == TypeKind::Float)
        return Compute(given.size == 8 ? Operation::NegF64 : Operation::NegF32, given, operand);
    if (!IsWhole(given)) return Fail(position_, fmt::format("there is no '{}' for '{}'", symbol, given.Spelling()));

    // A negated number has a sign and a complement has none. Each keeps the operand's size.
    const bool is_negation = symbol == "-";
    const DataType& wide = Integer(core_, given.size == 8, is_negation);
    Node* value = ConvertPrimitive(operand, wide);
    Node* result = is_negation ? Compute(OperationFor("-", wide), wide, Zero(wide), value)
                               : Compute(OperationFor("^", wide), wide, value,
                                         ConvertPrimitive(Constant(*core_.int32, ToSlot(-1)), wide));
    if (given.size == 1) return ConvertPrimitive(result, *(is_negation ? core_.int8 : core_.uint8));
    return given.size == 2 ? ConvertPrimitive(result, *(is_negation ? core_.int16 : core_.uint16)) : result;
}

Node* Checker::CheckHandleOf(Node* operand) {
    const DataType& type = *operand->type;
    if (operand->is_error()) return operand;
    const bool stays = type.kind == TypeKind::Handle || type.kind == TypeKind::Variant || type.kind == TypeKind::Null ||
                       operand->kind == Kind::Overloads || operand->kind == Kind::Lambda;
    if (!stays) {
        operand = Value(operand);
        if (operand->is_error()) return operand;
        const DataType& object = operand->type->target();
        if (!object.is_reference())
            return Fail(position_, fmt::format("there are no handles to '{}'", object.Spelling()),
                        "it is a value, so leave out the `@`");
        operand = Retype(operand, *(IsObjectConst(*operand) ? object.const_handle : object.handle));
    }
    Node* handle = Duplicate(*operand);
    handle->is_explicit_handle = true;
    return handle;
}

Node* Checker::Binary(std::string_view symbol, Node* left, Node* right) {
    if (!left->is_pending()) left = Value(left);
    if (!right->is_pending()) right = Value(right);
    if (left->is_error() || right->is_error()) return Discard(left->is_error() ? right : left);
    if (symbol == "&&" || symbol == "||" || symbol == "^^") return Logical(symbol, left, right);
    left = SettleName(left, *right);
    right = SettleName(right, *left);
    const auto is_handle = [](const Node* node) {
        return node->is_explicit_handle || node->type->kind == TypeKind::Null;
    };
    const bool is_equality = symbol == "==" || symbol == "!=";
    if (symbol == "is" || symbol == "!is" || (is_equality && (is_handle(left) || is_handle(right)))) {
        Node* same = Identity(left, right, symbol);
        return symbol.front() == '!' ? Not(same) : same;
    }
    if (!left->type->is_primitive() || !right->type->is_primitive()) {
        if (Node* call = Overloaded(symbol, left, right)) return call;
        if (left->is_pending() || right->is_pending()) return RefuseOperator(symbol, left, right);
        if (left->type->kind == TypeKind::Variant || right->type->kind == TypeKind::Variant)
            return OnVariant(symbol, left, right);
        left = AsPrimitive(left, *right);
        right = AsPrimitive(right, *left);
    }
    switch (OperatorOf(symbol).family) {
        case Family::Arithmetic:
            return Arithmetic(symbol, left, right);
        case Family::Comparison:
            return Comparison(symbol, left, right);
        default:
            return Bitwise(symbol, left, right);
    }
}

/// A name that several enums or functions have means the one that fits the other operand.
Node* Checker::SettleName(Node* operand, const Node& other) {
    const bool is_name = operand->kind == Kind::Enumerators || operand->kind == Kind::Overloads;
    return is_name && !other.is_pending() && FindForPending(*operand, *other.type) ? Convert(operand, {other.type})
                                                                                   : operand;
}

Node* Checker::Logical(std::string_view symbol, Node* left, Node* right) {
    left = Convert(left, {core_.boolean});
    right = Convert(right, {core_.boolean});
    if (symbol == "^^") return Compute(Operation::NeI32, *core_.boolean, left, right);
    return symbol == "&&" ? Select(left, right, Constant(*core_.boolean, 0))
                          : Select(left, Constant(*core_.boolean, 1), right);
}

Node* Checker::Identity(Node* left, Node* right, std::string_view symbol) {
    left = ValueOrFunction(left);
    right = ValueOrFunction(right);
    if (left->is_error() || right->is_error()) return Failed();
    if (left->type->kind == TypeKind::Variant && right->type->kind == TypeKind::Null)
        return Support(program_.support.is_null_variant, *core_.boolean, {left});
    const DataType* type = CommonType(*left, *right);
    const auto is_class = [](const Node* node) {
        return node->type->target().kind == TypeKind::Class || node->type->target().kind == TypeKind::Interface;
    };
    // One object may be both, though the types do not say so.
    if (is_class(left) && is_class(right)) return Make(Kind::Same, *core_.boolean, {left, right});
    if (type == nullptr || !(type->target().is_reference() || type->kind == TypeKind::Null))
        return RefuseOperator(symbol, left, right);
    if (type->kind != TypeKind::Null) type = type->target().const_handle;
    left = Convert(left, {type});
    right = Convert(right, {type});
    return left->is_error() || right->is_error() ? Failed() : Make(Kind::Same, *core_.boolean, {left, right});
}

Node* Checker::Overloaded(std::string_view symbol, Node* left, Node* right) {
    const OperatorInfo& info = OperatorOf(symbol);
    bool is_reversed = false;
    if (info.family != Family::Comparison)
        return CallOperator(info.method, fmt::format("{}_r", info.method), left, right, is_reversed);
    if (symbol == "==" || symbol == "!=") {
        if (Node* equal = CallOperator("opEquals", "opEquals", left, right, is_reversed)) {
            equal = Convert(equal, {core_.boolean});
            return symbol == "==" ? equal : Not(equal);
        }
    }
    Node* order = CallOperator("opCmp", "opCmp", left, right, is_reversed);
    if (order == nullptr) return nullptr;
    order = Convert(order, {core_.int32});
    if (order->is_error()) return order;
    return is_reversed ? Comparison(symbol, Zero(*core_.int32), order) : Comparison(symbol, order, Zero(*core_.int32));
}

/// `left.name(right)` or `right.reversed_name(left)`, whichever fits better; or null.
Node* Checker::CallOperator(std::string_view name, std::string_view reversed_name, Node* left, Node* right,
                            bool& is_reversed) {
    const auto best = [&](std::string_view method, Node* receiver, Node* argument) -> std::optional<Match> {
        if (receiver->is_pending()) return std::nullopt;
        return BestOverload(MethodsOf(receiver->type->target(), method), receiver, {{argument}});
    };
    const std::optional<Match> forward = best(name, left, right);
    const std::optional<Match> reversed = best(reversed_name, right, left);
    if (!forward && !reversed) return nullptr;
    is_reversed = !forward || (reversed && reversed->cost / cost::kConst < forward->cost / cost::kConst);
    if (is_reversed) return Call(*reversed, Object(right));
    Node* call = Call(*forward, Object(left));
    Node* inner = call->kind == Kind::Referent ? call->operands[0] : call;
    inner->is_receiver_first = inner->kind == Kind::Call;
    return call;
}

/// A dictionary's entry counts as a number here. Whether that is a whole one is known only when it runs.
Node* Checker::OnVariant(std::string_view symbol, Node* left, Node* right) {
    Node*& variant = left->type->kind == TypeKind::Variant ? left : right;
    const DataType& other = *(variant == left ? right : left)->type;
    const Family family = OperatorOf(symbol).family;
    if (other.kind != TypeKind::Variant && !other.is_number()) {
        variant = FromVariant(variant, other);
        return Binary(symbol, left, right);
    }
    if (family == Family::Arithmetic && symbol != "**") {
        // In order, although arguments run from the last to the first.
        Nodes steps;
        left = Temporary(ToVariant(left, false), steps);
        steps.push_back(Support(program_.support.calculate, *core_.variant,
                                {left, Constant(*core_.uint8, ToSlot(symbol.front())), ToVariant(right, false)}));
        steps.back()->is_fresh = true;
        return Sequence(std::move(steps));
    }
    variant = FromVariant(variant, *(family == Family::Bitwise ? core_.int64 : core_.float64));
    return Binary(symbol, left, right);
}

/// An object as what its `opImplConv` gives.
Node* Checker::AsPrimitive(Node* operand, const Node& other) {
    if (operand->type->is_primitive()) return operand;
    const DataType* wanted = other.type->is_primitive() ? other.type : nullptr;
    for (const Function* method : operand->type->target().FindMethods("opImplConv")) {
        if (method->result->is_number() && (wanted == nullptr || method->result->kind == TypeKind::Float))
            wanted = method->result;
    }
    const MaybeConversion conversion =
        wanted != nullptr ? FindByMethod(*operand, {wanted}, {"opImplConv"}) : std::nullopt;
    return conversion ? conversion->apply(operand) : operand;
}

/// A constant gives way to a variable: `speed * 0.5` is a float, and `count - 1` has the sign of `count`.
const DataType& Checker::ArithmeticType(const Node& left, const Node& right) {
    const auto either = [&](auto holds) { return holds(left) || holds(right); };
    const auto is_variable = [](const Node& node) { return node.kind != Kind::Constant; };
    if (either([](const Node& node) { return node.type->kind == TypeKind::Float; })) {
        if (!either([&](const Node& node) { return node.type == core_.float64; })) return *core_.float32;
        const bool has_float =
            either([&](const Node& node) { return node.type == core_.float32 && is_variable(node); });
        return *(has_float && !(is_variable(left) && is_variable(right)) ? core_.float32 : core_.float64);
    }
    const bool is_signed = either([&](const Node& node) { return node.type->is_signed && is_variable(node); }) ||
                           (left.type->is_signed && right.type->is_signed);
    return Integer(core_, either([](const Node& node) { return node.type->size == 8; }), is_signed);
}

Node* Checker::Arithmetic(std::string_view symbol, Node* left, Node* right) {
    if (!IsNumeric(*left->type) || !IsNumeric(*right->type)) return RefuseOperator(symbol, left, right);
    const DataType& type = ArithmeticType(*left, *right);
    left = ConvertPrimitive(left, type);
    right = ConvertPrimitive(right, type);
    // A difference of constants that is below zero gets a sign.
    const bool are_constants = left->kind == Kind::Constant && right->kind == Kind::Constant;
    if (symbol == "-" && are_constants && !type.is_signed && left->scalars.front() < right->scalars.front())
        return Compute(OperationFor(symbol, type), Integer(core_, type.size == 8, true), left, right);
    return symbol == "**" ? Power(left, right, type) : Compute(OperationFor(symbol, type), type, left, right);
}

Node* Checker::Comparison(std::string_view symbol, Node* left, Node* right) {
    const bool are_bools =
        left->type == core_.boolean && right->type == core_.boolean && (symbol == "==" || symbol == "!=");
    if (!are_bools && (!IsNumeric(*left->type) || !IsNumeric(*right->type))) return RefuseOperator(symbol, left, right);
    const DataType& type = are_bools ? *core_.boolean : ArithmeticType(*left, *right);
    const bool is_mirrored = symbol.front() == '>';
    const Operation operation = OperationFor(is_mirrored ? (symbol == ">" ? "<" : "<=") : symbol, type);
    left = ConvertPrimitive(left, type);
    right = ConvertPrimitive(right, type);
    if (!is_mirrored) return Compute(operation, *core_.boolean, left, right);
    Node* mirrored = Compute(operation, *core_.boolean, right, left);
    mirrored->is_mirrored = true;
    return mirrored;
}

Node* Checker::Bitwise(std::string_view symbol, Node* left, Node* right) {
    if (!IsWhole(*left->type) || !IsWhole(*right->type)) return RefuseOperator(symbol, left, right);
    const bool is_shift = symbol.size() > 1;
    const DataType& type =
        Integer(core_, left->type->size == 8 || (!is_shift && right->type->size == 8), left->type->is_signed);
    return Compute(OperationFor(symbol, type), type, ConvertPrimitive(left, type), ConvertPrimitive(right, type));
}

Node* Checker::Power(Node* base, Node* exponent, const DataType& type) {
    const bool is_fraction = type.kind == TypeKind::Float;
    const DataType& wide = is_fraction ? *core_.float64 : Integer(core_, true, type.is_signed);
    base = ConvertPrimitive(base, wide);
    exponent = ConvertPrimitive(exponent, wide);
    if (base->kind == Kind::Constant && exponent->kind == Kind::Constant) {
        if (const std::optional<Slot> known = script::Power(type, base->scalars[0], exponent->scalars[0]))
            return ConvertPrimitive(Constant(wide, *known), type);
    }
    Nodes steps;
    base = Temporary(base, steps);
    Node* power = is_fraction ? Support(program_.support.fraction_power, wide, {base, exponent})
                              : Support(program_.support.power, wide, {base, exponent, TypeId(type)});
    steps.push_back(ConvertPrimitive(power, type));
    return Sequence(std::move(steps));
}

}  // namespace tickwork::script::check
