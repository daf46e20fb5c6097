// Whole functions, and what a constructor does around its own code.

#include <algorithm>

#include <fmt/core.h>

#include "script/check/checker.h"

namespace tickwork::script::check {

void CheckConstants(Declarations& declarations) { Checker(declarations).CheckConstants(); }

void CheckCode(Declarations& declarations) { Checker(declarations).CheckCode(); }

void Checker::CheckCode() {
    for (DataType& type : program_.types) {
        if (type.base != nullptr) declarations_.bases.insert(type.base->id);
        if ((type.kind == TypeKind::Class && &type != core_.globals) || type.kind == TypeKind::Interface)
            DeclareSpecials(type);
    }
    DefineInitializer();
    for (const Definition& definition : declarations_.definitions) Guarded([&] { CheckDefinition(definition); });
    for (const Function* function : generated_) Guarded([&] { DefineSpecial(*function); });
}

void Checker::Guarded(const std::function<void()>& check) {
    try {
        check();
    } catch (const TooLarge&) {
        defaults_ = 0;
    }
}

Body& Checker::StartBody(Frame& frame, Function& function) {
    Body& body = declarations_.tree.bodies.emplace_back(Body{&function});
    frame.body = &body;
    frame.function = &function;
    for (const Param& parameter : function.parameters) {
        Variable* variable = NewVariable(*parameter.type, parameter.name);
        variable->is_const = parameter.is_const;
        variable->is_borrowed = parameter.passing == Passing::InOut;
        body.parameters.push_back(variable);
        frame.locals.push_back(variable);
    }
    if (!function.has_receiver()) return body;
    body.receiver = NewVariable(*function.owner, "this");
    frame.has_this = true;
    frame.is_this_const = function.is_const;
    return body;
}

void Checker::CheckDefinition(const Definition& definition) {
    Function& function = program_.Edit(*definition.function);
    Frame frame{declarations_.ContextOf(function, function.owner)};
    const Entering entering(*this, frame);
    position_ = function.position;
    Body& body = StartBody(frame, function);
    const Statement* code = definition.syntax != nullptr ? definition.syntax->body : nullptr;
    if (!function.is_constructor) return CheckBody(*code);

    // Fields without a value of their own exist before the base's constructor runs, and the others after it.
    Node* defaults = InitializeFields(false);
    frame.field_initializers = InitializeFields(true);
    if (code != nullptr) CheckBody(*code);
    position_ = function.position;
    Nodes steps{defaults};
    if (!frame.calls_super) steps.push_back(At(position_, CallSuper({})));
    if (code != nullptr) steps.push_back(body.code);
    body.code = Block(std::move(steps));
}

void Checker::CheckBody(const Statement& code) {
    const Function& function = *frame_->function;
    Nodes steps;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
        Variable* parameter = frame_->body->parameters[i];
        if (function.parameters[i].passing == Passing::Out)
            steps.push_back(Let(parameter, DefaultValue(*parameter->type)));
    }
    // The parameters are in the body's own block.
    steps.push_back(CheckStatements(code.children));
    frame_->body->code = Block(std::move(steps));
    if (frame_->is_reachable && function.result->kind != TypeKind::Void && function.result->kind != TypeKind::Error)
        reporter_.Error(function.position,
                        fmt::format("not all paths return a value of type '{}'", function.result->Spelling()));
}

Node* Checker::InitializeFields(bool those_with_values) {
    const DataType& type = *frame_->context.owner;
    const std::vector<const syntax::Variable*>& fields = declarations_.classes.at(&type).fields;
    Nodes steps;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const syntax::Variable& field = *fields[i];
        if ((field.value != nullptr || field.arguments.has_value()) != those_with_values) continue;
        const Member& member = type.members[type.members.size() - fields.size() + i];
        Typed typed{member.type};
        Node* value = InitialValue(field, typed);
        if (!those_with_values && value->kind == Kind::Constant) continue;  // It is zeros already.
        steps.push_back(At(field.symbol.position, Store(FieldOf(Local(frame_->body->receiver), member), value)));
    }
    return Block(std::move(steps));
}

Node* Checker::CallSuper(const Arguments& arguments) {
    const DataType* base = frame_->context.owner->base;
    if (std::ranges::any_of(frame_->breakables, &Breakable::is_loop))
        return Fail(position_, "`super` cannot be called in a loop");
    frame_->calls_super = true;
    Nodes steps;
    if (base != nullptr && !base->is_built_in()) {
        if (arguments.empty() && !BestOverload(base->constructors, nullptr, {}) &&
            !declarations_.MayBeSkipped("", base)) {
            return Fail(position_, fmt::format("'{}' has no constructor without parameters", base->name),
                        "call one of its constructors from this class's, as `super(arguments);`");
        }
        steps.push_back(CallBest(base->name, base->constructors, Retype(This(*frame_), *base), arguments));
    } else if (!arguments.empty() && !declarations_.MayBeSkipped("", frame_->context.owner)) {
        return Fail(position_, "no base of this class has a constructor that takes arguments");
    }
    steps.push_back(frame_->field_initializers);
    return Block(std::move(steps));
}

}  // namespace tickwork::script::check
