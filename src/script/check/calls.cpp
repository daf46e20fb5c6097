#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "script/check/checker.h"
#include "script/model/limits.h"

namespace tickwork::script::check {
namespace {

/// Whether nothing is to be done with the output: `void`, `null`, or a number as the default.
bool IsUnwanted(const Node& argument) {
    return argument.kind == Node::Kind::Ignored || argument.kind == Node::Kind::Constant;
}

}  // namespace

Node* Checker::CheckCall(const Expression& expression) {
    if (expression.kind == Expression::Kind::Construct) {
        const DataType& type = *declarations_.Resolve(*expression.type, frame_->context).type;
        return Construct(type, CheckArguments(expression.arguments));
    }
    const Expression& named = *expression.first;
    if (named.kind == Expression::Kind::Name && named.name.is_plain() && named.name.text == "super" &&
        frame_->field_initializers != nullptr)
        return CallSuper(CheckArguments(expression.arguments));
    Node* callee = Check(named, true);
    const Arguments arguments = CheckArguments(expression.arguments);
    if (callee->kind == Kind::TypeName) return Construct(*callee->pending->type, arguments);
    if (callee->kind != Kind::Overloads) return CallValue(named, Object(callee), arguments);
    const auto call = [&](Node* receiver) {
        return CallBest(callee->pending->name, callee->pending->functions, receiver, arguments, callee->is_virtual);
    };
    Node* receiver = callee->receiver;
    return receiver != nullptr && receiver->in_property && receiver->type->is_put_back ? Modify(receiver, call)
                                                                                       : call(receiver);
}

Arguments Checker::CheckArguments(const std::vector<syntax::Argument>& arguments) {
    Arguments checked;
    for (const syntax::Argument& argument : arguments) checked.push_back({Check(*argument.value), argument.name});
    return checked;
}

Node* Checker::CallValue(const Expression& callee, Node* value, const Arguments& arguments) {
    if (value->type->kind == TypeKind::Funcdef)
        return CallBest(value->type->name, {value->type->signature}, value, arguments);
    const Functions methods = MethodsOf(*value->type, "opCall");
    return methods.empty() ? RefuseCallOf(callee, value, arguments) : CallBest("opCall", methods, value, arguments);
}

Functions Checker::MethodsOf(const DataType& type, std::string_view name) {
    declarations_.Complete(type);
    return type.FindMethods(name);
}

std::optional<int> Checker::CostOfPassing(const Node& argument, const Param& parameter) {
    MaybeConversion conversion;
    if (parameter.passing == Passing::InOut) {
        conversion = FindConversion(argument, {parameter.type, parameter.is_const}, Mode::Standard);
    } else if (parameter.passing != Passing::Out) {
        conversion = FindConversion(argument, {parameter.type, true}, Mode::Implicit);
    } else if (IsUnwanted(argument) || parameter.type->kind == TypeKind::Any) {
        return parameter.type->kind == TypeKind::Any ? cost::kAny : 0;
    } else if (!argument.is_pending()) {
        conversion = FindConversion({Kind::Call, parameter.type}, {argument.type, true}, Mode::Implicit);
    }
    return conversion ? std::optional(conversion->cost) : std::nullopt;
}

std::optional<Checker::Match> Checker::TryOverload(const Function& function, const Node* receiver,
                                                   const Arguments& arguments) {
    const std::vector<Param>& parameters = function.parameters;
    if (arguments.size() > parameters.size()) return std::nullopt;
    Match match{&function, 0, Nodes(parameters.size())};
    if (receiver != nullptr && function.has_receiver()) {
        if (IsObjectConst(*receiver) && !function.is_const) return std::nullopt;
        if (!IsObjectConst(*receiver) && function.is_const) match.cost += cost::kTieBreak;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const auto named = std::ranges::find(parameters, arguments[i].name, &Param::name);
        const std::size_t slot = arguments[i].name.empty() ? i : static_cast<std::size_t>(named - parameters.begin());
        if (slot == parameters.size() || match.arguments[slot] != nullptr) return std::nullopt;
        const std::optional<int> cost = CostOfPassing(*arguments[i].value, parameters[slot]);
        if (!cost) return std::nullopt;
        match.arguments[slot] = arguments[i].value;
        match.cost += *cost;
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (match.arguments[i] == nullptr && parameters[i].default_value == nullptr) return std::nullopt;
    }
    return match;
}

std::optional<Checker::Match> Checker::BestOverload(const Functions& candidates, const Node* receiver,
                                                    const Arguments& arguments) {
    std::optional<Match> best;
    for (const Function* candidate : candidates) {
        std::optional<Match> match = TryOverload(*candidate, receiver, arguments);
        if (!match) continue;
        if (!best || match->cost < best->cost) {
            best = std::move(match);
        } else if (match->cost == best->cost) {
            best->is_ambiguous = true;
        }
    }
    return best;
}

Node* Checker::CallBest(std::string_view name, const Functions& candidates, Node* receiver, const Arguments& arguments,
                        bool is_virtual) {
    const std::optional<Match> best = BestOverload(candidates, receiver, arguments);
    const bool has_error = (receiver != nullptr && receiver->is_error()) ||
                           std::ranges::any_of(arguments, [](const Argument& each) { return each.value->is_error(); });
    const bool is_doubtful = !candidates.empty() && declarations_.MayBeSkipped(name, candidates[0]->owner);
    if (best && (!best->is_ambiguous || !has_error)) return Call(*best, receiver, is_virtual);
    if (!has_error && !(is_doubtful && !candidates[0]->is_built_in()))
        return RefuseCall(name, candidates, receiver, arguments);
    for (const Argument& argument : arguments) Discard(argument.value);
    return Failed();
}

Node* Checker::Call(const Match& match, Node* receiver, bool is_virtual) {
    const Function& function = *match.function;
    if (match.is_ambiguous) {
        reporter_.Error(position_,
                        fmt::format("several overloads of '{}' fit these arguments equally well", function.name),
                        "convert an argument, as in `int(value)`, to say which is meant");
    }
    if (!CanReach(function.visibility, function.owner)) {
        reporter_.Error(position_, fmt::format("'{}' is {}", function.Declaration({}),
                                               function.visibility == Visibility::Private ? "private" : "protected"));
    }
    const bool is_of_value = function.kind == FunctionKind::Signature && function.owner == nullptr;
    Node* call = Make(is_of_value ? Kind::CallValue : Kind::Call, *function.result);
    call->function = &function;

    Nodes targets;
    for (std::size_t i = function.parameters.size(); i-- > 0;) {
        const Param& parameter = function.parameters[i];
        Node* argument = match.arguments[i] != nullptr ? match.arguments[i] : DefaultArgument(parameter, function);
        if (parameter.passing != Passing::Out) {
            call->operands.push_back(Pass(argument, parameter, function));
            continue;
        }
        targets.push_back(argument);
        call->outputs.push_back(NewVariable(*parameter.type));
        if (parameter.type->kind == TypeKind::Any)
            call->operands.push_back(TypeId(*(IsUnwanted(*argument) ? core_.null : argument->type)));
    }
    std::ranges::reverse(call->operands);
    std::ranges::reverse(call->outputs);

    Node* result = call;
    if (function.is_constructor && function.has_receiver() && receiver == nullptr) {
        // The object is made once the arguments are known.
        Variable* object = NewVariable(*function.owner);
        call->receiver = Let(object, Make(Kind::New, *function.owner));
        call->receiver->type = function.owner;
        result = Sequence({call, Local(object)});
    } else if (function.has_receiver() || is_of_value) {
        call->receiver = Object(receiver);
        call->is_virtual = is_virtual && !is_of_value && !function.is_constructor && function.owner->is_object();
        if (function.returns_receiver()) MarkWritten(*call->receiver);
    }
    if (call->is_error() || std::ranges::any_of(call->operands, &Node::is_error) ||
        (call->receiver && call->receiver->is_error()))
        return Failed();
    if (function.returns_place()) result = Make(Kind::Referent, *function.result, {call});
    result->is_const = function.result_is_const && function.returns_reference;
    // What the library's getters return stays in its container.
    result->is_fresh =
        !function.returns_reference && !(function.is_built_in() && result->type->kind == TypeKind::Variant);
    return targets.empty() ? result : TakeOutputs(call, result, targets);
}

Node* Checker::Pass(Node* argument, const Param& parameter, const Function& function) {
    Node* value = Convert(argument, {parameter.type, parameter.is_const || parameter.passing != Passing::InOut});
    if (parameter.passing == Passing::InOut || (parameter.passing == Passing::In && parameter.is_const)) return value;
    // An array stores a copy even of a new object.
    if (function.is_built_in()) return Copy(value);
    // A new object of a derived class is passed whole.
    return argument->is_fresh && argument->type->IsA(*parameter.type) ? value : Own(value);
}

/// It is checked anew for each call, among the global names where the function was declared.
Node* Checker::DefaultArgument(const Param& parameter, const Function& function) {
    const std::size_t before = defaults_;
    if (++defaults_ > kMaxDefaults) {
        defaults_ = 0;
        reporter_.Error(position_, "this is too long: default arguments bring in one another without end");
        throw TooLarge();
    }
    const Descent descent(*this, position_, kMaxTreeDepth / 100);
    Frame frame{.context = declarations_.ContextOf(function, function.owner), .global = frame_->global};
    const Entering entering(*this, frame);
    Node* value = Check(*parameter.default_value);
    if (parameter.passing != Passing::Out && parameter.type->kind != TypeKind::Any)
        value = Convert(value, {parameter.type, true});
    if (before == 0) defaults_ = 0;
    return value;
}

/// `targets` are the `&out` arguments from the last to the first, which is the order in which they are assigned.
Node* Checker::TakeOutputs(Node* call, Node* result, const Nodes& targets) {
    Nodes steps;
    result = Temporary(result, steps);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (IsUnwanted(*targets[i])) continue;
        Node* target = Duplicate(*targets[i]);
        Node* value = Local(call->outputs[targets.size() - 1 - i]);
        if (value->type->kind == TypeKind::Any) {
            if (target->is_pending() || target->type->kind == TypeKind::Void) return RefuseChange(*target);
            value = Make(Kind::Unbox, *target->type, {value});
        }
        target->is_explicit_handle |= target->type->kind == TypeKind::Handle && value->type->kind == TypeKind::Handle;
        const Position outer = std::exchange(position_, target->position);
        steps.push_back(Assign(target, value));
        position_ = outer;
    }
    steps.push_back(result);
    return Sequence(std::move(steps));
}

}  // namespace tickwork::script::check
