#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/model/conversion.h"

namespace tickwork::script::check {
namespace {

int CostBetween(const DataType& from, const DataType& to) {
    if ((from.kind == TypeKind::Float) != (to.kind == TypeKind::Float)) return cost::kFraction;
    if (from.is_signed != to.is_signed) return cost::kSign;
    if (from.kind == TypeKind::Enum) return from.size == to.size ? cost::kEnumOfSameSize : cost::kEnum;
    return cost::kSize;
}

/// Whether the braces nest as that type's would, and the literals in them are of its kind.
bool HasShapeOf(const syntax::Expression& value, const DataType& type) {
    using enum syntax::Expression::Kind;
    const DataType& target = type.target();
    if (target.kind == TypeKind::Variant) return true;
    if (value.kind == Number) return target.is_number();
    if (value.kind == Text) return target.kind == TypeKind::String;
    if (value.kind != List || value.type != nullptr) return true;
    return std::ranges::all_of(value.arguments, [&](const syntax::Argument& item) {
        if (target.kind == TypeKind::Array) return HasShapeOf(*item.value, *target.element);
        return target.kind == TypeKind::Dictionary && item.value->kind == List && item.value->arguments.size() == 2;
    });
}

}  // namespace

Node* Checker::Convert(Node* from, Typed to, Mode mode) {
    const MaybeConversion conversion = FindConversion(*from, to, mode);
    return conversion ? conversion->apply(from) : RefuseConversion(from, *to.type);
}

Checker::MaybeConversion Checker::FindConversion(const Node& from, Typed to, Mode mode) {
    const DataType& source = *from.type;
    const DataType& target = *to.type;
    if (from.is_error() || target.kind == TypeKind::Error)
        return Conversion{0, [this](Node* node) { return Discard(node); }};
    if (target.kind == TypeKind::Any) {
        return Conversion{cost::kAny, [this](Node* node) {
                              Node* value = ValueOrFunction(node);
                              if (value->type->kind == TypeKind::Void)
                                  return Fail(value->position, "this gives no value");
                              return value->is_error() ? value : Make(Kind::Box, *core_.any, {value});
                          }};
    }
    if (target.kind == TypeKind::Variant && source.kind != TypeKind::Variant)
        return Conversion{cost::kAny, [this](Node* node) { return ToVariant(node, node->is_explicit_handle); }};
    if (from.is_pending()) return FindForPending(from, target);
    if (source.kind == TypeKind::Void) return std::nullopt;
    if (&source == &target && !target.is_reference()) return Conversion{0, [this](Node* node) { return Value(node); }};
    if (source.is_primitive() && target.is_primitive()) return FindForPrimitive(source, target, mode);
    if (source.kind == TypeKind::Null && target.kind == TypeKind::Handle)
        return Conversion{0, [this, &target](Node* node) { return Sequence({node, Zero(target)}); }};
    if (MaybeConversion reference = FindForReference(from, to)) return reference;
    if (mode == Mode::Standard) return std::nullopt;
    if (source.kind == TypeKind::Variant)
        return Conversion{cost::kFromVariant, [this, &target](Node* node) { return FromVariant(Value(node), target); }};
    if (MaybeConversion method = mode == Mode::Explicit ? FindByMethod(from, to, {"opConv", "opImplConv"})
                                                        : FindByMethod(from, to, {"opImplConv", "opImplCast"}))
        return method;
    return FindByConstructor(from, target);
}

Checker::MaybeConversion Checker::FindForPending(const Node& from, const DataType& to) {
    const Pending& pending = *from.pending;
    const DataType& target = to.target();
    const auto giving = [&](int cost, auto make) -> MaybeConversion {
        return Conversion{cost, [this, &to, make](Node* /*node*/) { return Convert(make(), {&to, true}); }};
    };
    if (from.kind == Kind::Braces && (target.kind == TypeKind::Array || target.kind == TypeKind::Dictionary)) {
        return giving(HasShapeOf(*pending.syntax, target) ? 0 : cost::kDoubtful,
                      [this, &pending, &target] { return MakeList(*pending.syntax, target); });
    }
    if (from.kind == Kind::Lambda && target.kind == TypeKind::Funcdef) {
        const std::optional<int> cost = CostOfLambda(*pending.syntax, *target.signature);
        return cost ? giving(*cost, [this, &pending, &target] { return MakeLambda(*pending.syntax, target); })
                    : std::nullopt;
    }
    if (from.kind == Kind::Overloads && from.receiver == nullptr && target.kind == TypeKind::Funcdef) {
        const Function* best = nullptr;
        for (const Function* each : pending.functions) {
            if (Fits(*each, *target.signature) && (best == nullptr || each->HasSignatureOf(*target.signature)))
                best = each;
        }
        if (best == nullptr) return std::nullopt;
        return giving(best->HasSignatureOf(*target.signature) ? 0 : cost::kConst,
                      [this, best, &target] { return FunctionValue(*best, target, nullptr); });
    }
    const auto named = std::ranges::find(pending.enumerators, &to, &Global::type);
    if (named == pending.enumerators.end()) return std::nullopt;
    return giving(0, [this, enumerator = *named] { return UseGlobal(*enumerator); });
}

Checker::MaybeConversion Checker::FindForPrimitive(const DataType& from, const DataType& to, Mode mode) {
    const bool is_implicit = to.is_number() && from.kind != TypeKind::Bool;
    if (!is_implicit && mode != Mode::Explicit) return std::nullopt;
    const bool may_cut = from.kind == TypeKind::Float && to.kind == TypeKind::Integer && mode != Mode::Explicit;
    return Conversion{
        CostBetween(from, to), [this, &to, may_cut](Node* node) {
            Node* value = Value(node);
            Node* converted = ConvertPrimitive(value, to);
            if (!may_cut || value->is_error()) return converted;
            if (value->kind != Kind::Constant || ConvertPrimitive(converted, *value->type)->scalars != value->scalars)
                reporter_.Warn(
                    value->position,
                    fmt::format("the fraction is cut off here; write `{}(value)` if that is meant", to.name));
            return converted;
        }};
}

Node* Checker::ConvertPrimitive(Node* from, const DataType& to) {
    if (from->type == &to || from->is_error()) return from;
    if (from->kind == Kind::Constant) return Constant(to, script::ConvertPrimitive(*from->type, to, from->scalars[0]));
    return Make(Kind::Convert, to, {from});
}

/// Between an object and its handle, to an ancestor, and to a funcdef of the same signature.
Checker::MaybeConversion Checker::FindForReference(const Node& from, Typed to) {
    const DataType& source = from.type->target();
    const DataType& target = to.type->target();
    if (!source.is_reference() || !target.is_reference()) return std::nullopt;
    const bool are_funcdefs = source.kind == TypeKind::Funcdef && target.kind == TypeKind::Funcdef;
    if (!source.IsA(target) && !(are_funcdefs && Fits(*source.signature, *target.signature))) return std::nullopt;
    const bool to_handle = to.type->kind == TypeKind::Handle;
    const bool takes_const = to_handle ? to.type->points_to_const : to.is_const;
    if (IsObjectConst(from) && !takes_const && !are_funcdefs) return std::nullopt;

    int cost = takes_const && !IsObjectConst(from) ? cost::kConst : 0;
    if (to_handle != (from.type->kind == TypeKind::Handle)) cost += cost::kTieBreak;
    if (&source != &target) {
        const auto distance = std::ranges::find(source.ancestors, &target) - source.ancestors.begin();
        cost += cost::kAncestor + (static_cast<int>(distance) * 2 * cost::kTieBreak);
    }
    return Conversion{
        cost, [this, to, to_handle](Node* node) { return Retype(to_handle ? Value(node) : Object(node), *to.type); }};
}

Checker::MaybeConversion Checker::FindByMethod(const Node& from, Typed to,
                                               std::initializer_list<std::string_view> names) {
    const Function* best = nullptr;
    int least = 0;
    for (const std::string_view name : names) {
        for (const Function* method : from.type->target().FindMethods(name)) {
            if (!method->parameters.empty() || (IsObjectConst(from) && !method->is_const)) continue;
            const Node result{.kind = Kind::Call, .type = method->result, .is_const = method->result_is_const};
            const MaybeConversion rest = FindConversion(result, to, Mode::Standard);
            if (!rest) continue;
            const int cost = rest->cost + (method->is_const ? cost::kTieBreak : 0);
            if (best != nullptr && cost >= least) continue;
            best = method;
            least = cost;
        }
    }
    if (best == nullptr) return std::nullopt;
    const auto call = [this, best, to](Node* node) { return Convert(Call({best}, Object(node)), to, Mode::Standard); };
    return Conversion{cost::kMethod + (least / 10), [this, best, to, call](Node* node) {
                          if (!best->name.ends_with("Cast") || node->type->kind != TypeKind::Handle ||
                              to.type->kind != TypeKind::Handle)
                              return call(node);
                          // The cast of null is null.
                          Nodes steps;
                          Node* handle = Temporary(Value(node), steps);
                          steps.push_back(Select(Identity(handle, Zero(*core_.null)), Zero(*to.type), call(handle)));
                          return Sequence(std::move(steps));
                      }};
}

Checker::MaybeConversion Checker::FindByConstructor(const Node& from, const DataType& to) {
    if (to.is_abstract || to.is_managed || from.type->target().IsA(to)) return std::nullopt;
    const Function* best = nullptr;
    int least = 0;
    for (const Function* constructor : to.constructors) {
        if (constructor->is_explicit || constructor->parameters.size() != 1) continue;
        const Param& parameter = constructor->parameters.front();
        if (parameter.passing == Passing::Out || parameter.type->kind == TypeKind::Error) continue;
        const bool takes_const = parameter.is_const || parameter.passing != Passing::InOut;
        const MaybeConversion first = FindConversion(from, {parameter.type, takes_const}, Mode::Standard);
        if (!first || (best != nullptr && first->cost >= least)) continue;
        best = constructor;
        least = first->cost;
    }
    if (best == nullptr) return std::nullopt;
    return Conversion{cost::kConstructor + (least / 20),
                      [this, best](Node* node) { return Call({best, 0, {node}}, nullptr); }};
}

Node* Checker::ToVariant(Node* value, bool keeps_handles) {
    value = ValueOrFunction(value);
    const DataType& type = value->type->target();
    if (value->is_error()) return value;
    if (type.kind == TypeKind::Variant) return Own(value);
    if (type.kind == TypeKind::Void) return Fail(value->position, "this gives no value");
    if (type.kind == TypeKind::Singleton) return Fail(value->position, fmt::format("'{}' cannot be stored", type.name));
    const auto box = [&](Node* inner) {
        Node* variant = inner->is_error() ? inner : Make(Kind::Box, *core_.variant, {inner});
        variant->is_fresh = true;
        return variant;
    };
    if (type.kind == TypeKind::Null) return Sequence({value, Zero(*core_.variant)});
    if (type.is_number())
        return box(ConvertPrimitive(value, *(type.kind == TypeKind::Float ? core_.float64 : core_.int64)));
    if (!type.is_reference()) return box(value);

    const bool can_be_copied = type.kind == TypeKind::Class
                                   ? !type.is_managed && type.special.copy != nullptr
                                   : type.kind == TypeKind::Array || type.kind == TypeKind::Dictionary;
    const bool is_handle = value->type->kind == TypeKind::Handle;
    if (!can_be_copied || (keeps_handles && is_handle))
        return box(Retype(value, *(IsObjectConst(*value) ? type.const_handle : type.handle)));
    if (!is_handle) return box(Copy(value));
    Nodes steps;
    Node* handle = Temporary(value, steps);
    steps.push_back(Select(Identity(handle, Zero(*core_.null)), Zero(*core_.variant), box(Copy(Object(handle)))));
    Node* variant = Sequence(std::move(steps));
    variant->is_fresh = true;
    return variant;
}

Node* Checker::FromVariant(Node* variant, const DataType& to, const Function* reader) {
    const bool is_leaf = to.is_primitive() || to.kind == TypeKind::String;
    if (reader == nullptr) reader = is_leaf ? program_.support.read_leaf_variant : program_.support.read_variant;
    if (variant->is_error()) return variant;
    return Make(Kind::Unbox, to, {Support(reader, *core_.variant, {variant, TypeId(to)})});
}

Node* Checker::Discard(Node* node) {
    if (node->kind == Kind::Lambda) {
        MakeLambda(*node->pending->syntax, *core_.error);
    } else if (node->kind == Kind::Braces) {
        const Descent descent(*this, node->position);
        for (const syntax::Argument& item : node->pending->syntax->arguments) Discard(Check(*item.value));
    }
    return Failed();
}

}  // namespace tickwork::script::check
