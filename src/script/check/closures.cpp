// Function values. An anonymous function that captures is a method of a class made for it, whose members are copies of
// the locals that it uses.

#include <algorithm>

#include <fmt/core.h>

#include "base/hash.h"
#include "script/check/checker.h"

namespace tickwork::script::check {

std::optional<int> Checker::CostOfLambda(const Expression& lambda, const Function& signature) {
    if (lambda.parameters.size() != signature.parameters.size()) return std::nullopt;
    Function written = signature;
    for (std::size_t i = 0; i < lambda.parameters.size(); ++i) {
        if (lambda.parameters[i].type != nullptr && !lambda.parameters[i].type->is_auto())
            written.parameters[i] = declarations_.ResolveParameter(lambda.parameters[i], frame_->context);
    }
    if (!Fits(written, signature)) return std::nullopt;
    return written.HasParametersOf(signature) ? 0 : cost::kConst;
}

/// With the Error type for a funcdef, it only looks for mistakes.
Node* Checker::MakeLambda(const Expression& lambda, const DataType& funcdef) {
    const Descent descent(*this, lambda.position, 4);
    Function declared{.parameters = std::vector<Param>(lambda.parameters.size(), {"", core_.error}),
                      .result = core_.error};
    if (funcdef.signature != nullptr) declared = *funcdef.signature;
    static_cast<Symbol&>(declared) = {.position = lambda.position};
    declared.kind = FunctionKind::Global;
    declared.enclosing = frame_->function;
    declared.ordinal = frame_->lambdas++;
    for (std::size_t i = 0; i < lambda.parameters.size(); ++i) {
        const syntax::Parameter& written = lambda.parameters[i];
        Param& parameter = declared.parameters[i];
        if (written.type != nullptr && !written.type->is_auto())
            parameter = declarations_.ResolveParameter(written, frame_->context);
        parameter.name = written.name;
        parameter.default_value = nullptr;
    }
    declared.name = NameOfLambda(lambda, declared);
    Function& function = program_.AddFunction(std::move(declared));

    Frame frame{.context = frame_->context,
                .has_this = frame_->has_this,
                .is_this_const = frame_->is_this_const,
                .outer = frame_};
    const Position outer = std::exchange(position_, lambda.position);
    {
        const Entering entering(*this, frame);
        StartBody(frame, function);
        CheckBody(*lambda.body);
    }
    position_ = outer;
    if (funcdef.signature == nullptr) return Failed();
    if (function.owner == nullptr) return FunctionValue(function, funcdef, nullptr);
    Nodes steps;
    Node* closure = Temporary(Make(Kind::New, *function.owner), steps);
    for (std::size_t i = 0; i < frame.captured.size(); ++i)
        steps.push_back(Store(FieldOf(closure, function.owner->members[i]), frame.captured[i]));
    steps.push_back(FunctionValue(function, funcdef, closure));
    return Sequence(std::move(steps));
}

/// Saves hold this, so it must mean the same code after a patch, or none.
std::string Checker::NameOfLambda(const Expression& lambda, const Function& function) {
    const Function* around = frame_->function;
    std::string name = frame_->global != nullptr ? frame_->global->syntax->symbol.QualifiedName() : "";
    if (around != nullptr)
        name = around->owner == nullptr || around->is_anonymous()
                   ? around->QualifiedName()
                   : fmt::format("{}::{}", around->owner->QualifiedName(), around->name);
    name += fmt::format("${:016x}", Hash(function.Declaration({}), lambda.bits));
    const int earlier = declarations_.lambda_names[name]++;
    return earlier == 0 ? name : fmt::format("{}#{}", name, earlier);
}

Node* Checker::Capture(Frame& frame, std::string_view name) {
    Function& function = *frame.function;
    if (const Member* known = function.owner != nullptr ? function.owner->FindMember(name) : nullptr)
        return FieldOf(Local(frame.body->receiver), *known);

    const bool is_this = name == "this";
    Node* value = nullptr;
    {
        const Entering entering(*this, *frame.outer);
        value = is_this ? This(*frame.outer) : FindLocal(*frame.outer, name);
        if (value == nullptr || value->kind == Kind::Constant || value->kind == Kind::Text || value->is_error())
            return value;
        // What is somebody else's, or cannot be copied, is kept by a handle.
        const DataType& type = *value->type;
        const bool is_copied =
            !is_this && !type.is_managed && !(value->variable != nullptr && value->variable->is_borrowed) &&
            (type.kind == TypeKind::Array || type.kind == TypeKind::Dictionary || type.special.copy != nullptr);
        const bool is_const = value->is_const;
        value =
            Duplicate(type.is_reference() && !is_copied ? *Retype(value, *(is_const ? type.const_handle : type.handle))
                                                        : *Copy(value));
        value->is_const = is_const && (is_copied || !type.is_reference());
    }
    if (function.owner == nullptr) {
        DataType& closure = program_.AddType(TypeKind::Class, {function.name, "", function.position});
        closure.is_final = true;
        closure.closure_of = &function;
        closure.methods = {&function};
        function.kind = FunctionKind::Method;
        function.owner = &closure;
        frame.body->receiver = NewVariable(closure);
    }
    const Member& member = Program::AddMember(
        program_.Edit(*function.owner),
        {{std::string(name), "", position_}, value->type, nullptr, 0, Visibility::Public, value->is_const});
    frame.captured.push_back(value);
    return FieldOf(Local(frame.body->receiver), member);
}

Node* Checker::FunctionValue(const Function& function, const DataType& funcdef, Node* receiver) {
    Node* value = Make(Kind::Function, *funcdef.handle);
    value->function = &function;
    value->receiver = receiver;
    value->is_explicit_handle = true;
    return value;
}

Node* Checker::MakeDelegate(Node* methods, const DataType& funcdef) {
    Node* receiver = Object(methods->receiver);
    if (receiver->is_error()) return receiver;
    if (!receiver->type->is_reference())
        return Fail(position_, fmt::format("'{}' is a value, so its methods cannot be held", receiver->type->name),
                    "use an anonymous function, which keeps a copy of it");
    const Function* best = nullptr;
    const auto rank = [&](const Function* method) {
        return std::pair(method->HasSignatureOf(*funcdef.signature), !method->is_const);
    };
    for (const Function* method : methods->pending->functions) {
        const bool fits =
            method->has_receiver() && Fits(*method, *funcdef.signature) && (method->is_const || !receiver->is_const);
        if (fits && (best == nullptr || rank(method) > rank(best))) best = method;
    }
    if (best == nullptr) {
        return Fail(position_,
                    fmt::format("'{}' does not fit '{}'", methods->pending->name,
                                funcdef.signature->Declaration({.with_names = true})),
                    "an anonymous function can pass it arguments: `function() { Method(1); }`");
    }
    if (!CanReach(best->visibility, best->owner))
        return Fail(position_, fmt::format("'{}' is not public", best->Declaration({})));
    Node* delegate = FunctionValue(*best, funcdef, receiver);
    delegate->is_virtual = methods->is_virtual && receiver->type->is_object();
    return delegate;
}

}  // namespace tickwork::script::check
