// A debugger's expression goes through the stages that a script does, and ends as one more function of the program.
// Its tokens count as built in, so the first mistake in it is thrown.

#include <algorithm>
#include <ranges>

#include "base/fail.h"
#include "base/scoped.h"
#include "script/check/checker.h"
#include "script/debug/debug_info.h"
#include "script/front_end.h"
#include "script/lower/lower.h"
#include "script/run/executable.h"
#include "script/syntax/parse.h"

namespace tickwork::script {
namespace {

const syntax::Expression& ParseWithoutAssignments(std::string_view text, FrontEnd& front_end) {
    using enum syntax::Expression::Kind;
    const auto first = std::ssize(front_end.syntax->expressions);
    const syntax::Expression& whole = syntax::ParseExpression(text, *front_end.syntax, front_end.reporter);
    for (const syntax::Expression& part : front_end.syntax->expressions | std::views::drop(first)) {
        const bool counts = (part.kind == Prefix || part.kind == Postfix) && (part.text == "++" || part.text == "--");
        if (part.kind == Assign || counts)
            Fail("an expression cannot use '{}', which would change the game", part.text);
        if (part.kind == Function) Fail("an expression cannot make a function");
    }
    return whole;
}

check::Context ContextIn(const Function* around, check::Declarations& declarations) {
    if (around == nullptr) return {&declarations.game};
    while (around->enclosing != nullptr) around = around->enclosing;
    return declarations.ContextOf(*around, around->is_anonymous() ? nullptr : around->owner);
}

Function SignatureFor(std::span<const Param> variables, const CoreTypes& core) {
    Function function{{"<expression>"}};
    function.result = core.void_type;
    function.is_generated = true;
    for (const Param& variable : variables) {
        if (variable.name != "this") {
            function.parameters.push_back(variable);
            continue;
        }
        function.kind = FunctionKind::Method;
        function.owner = &variable.type->target();
    }
    return function;
}

}  // namespace

check::Body check::Checker::CheckAlone(const Expression& expression, Function& function, Context context,
                                       bool is_condition) {
    Frame frame{.context = context, .is_trusted = true};
    const Entering entering(*this, frame);
    Body& body = StartBody(frame, function);
    Node* value = nullptr;
    Guarded([&] { value = is_condition ? CheckCondition(expression) : Value(Check(expression)); });
    // A mistake in a default argument has a place of its own, so it is reported instead of thrown.
    if (value == nullptr || value->is_error()) throw Error("a default argument of this expression has a mistake");
    if (value->type == core_.void_type) throw Error("this has no value, and an expression cannot change the game");
    function.result = value->type;
    body.code = Make(Kind::Return, *core_.void_type, {value});
    return body;
}

Expression DebugInfo::Compile(std::string_view text, const Function* around, std::span<const Param> variables,
                              bool is_condition) {
    check::Tree& tree = front_end_->tree;
    const syntax::Expression& parsed = ParseWithoutAssignments(text, *front_end_);
    Function& function = program_.AddFunction(SignatureFor(variables, program_.core));
    const auto first_node = std::ssize(tree.nodes);
    check::Tree alone;
    check::Body& body = alone.bodies.emplace_back(
        check::Checker(front_end_->declarations)
            .CheckAlone(parsed, function, ContextIn(around, front_end_->declarations), is_condition));

    Expression expression{&function, {variables.begin(), variables.end()}};
    for (check::Variable* parameter : body.parameters) parameter->name = {};  // The list of their names may move now.
    for (check::Node& node : tree.nodes | std::views::drop(first_node)) {
        if (node.kind == check::Node::Kind::Function) Fail("an expression cannot make a function");
        if (node.kind != check::Node::Kind::Text) continue;
        expression.texts.emplace_back(node.text);
        function.parameters.push_back({"", node.type});
        node.kind = check::Node::Kind::Local;
        node.variable = body.parameters.emplace_back(&tree.variables.emplace_back(check::Variable{{}, node.type}));
    }

    const detail::Scoped unchanged_image(program_.image, {});
    std::const_pointer_cast<Executable>(program_.executable)->Extend([&](ir::Module& module) {
        Lower(program_, alone, module);
    });
    return expression;
}

}  // namespace tickwork::script
