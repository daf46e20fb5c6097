#include <algorithm>

#include <fmt/core.h>

#include "script/model/limits.h"
#include "script/syntax/parser.h"

namespace tickwork::script::syntax {
namespace {

Symbol Named(Symbol annotated, const Token& name) {
    annotated.name = name.text;
    annotated.position = name.position;
    return annotated;
}

}  // namespace

void Parser::ParseDeclarations(const std::string& scope) {
    while (!AtBlockEnd()) Recover([&] { ParseDeclaration(scope); });
}

void Parser::ParseDeclaration(const std::string& scope) {
    if (Accept(";")) return;
    if (Accept("namespace")) return ParseNamespace(scope);
    Symbol annotated = ParseAttributes();
    annotated.scope = scope;
    // `shared` and `external` are for programs of several modules, and change nothing in one.
    Class declared{annotated};
    while (AtAnyOf({"shared", "external", "abstract", "final", "mixin"}) && Peek(1).kind != Token::Kind::Symbol) {
        const Token& modifier = Take();
        declared.is_abstract |= modifier == "abstract";
        declared.is_final |= modifier == "final";
        if (modifier == "mixin") declared.kind = Class::Kind::Mixin;
    }
    if (AtAnyOf({"class", "interface"})) return ParseClass(std::move(declared));
    if (Accept("enum")) return ParseEnum(annotated);
    if (Peek() == "import") Refuse(Peek(), "there is nothing to import: all scripts are compiled together");
    if (Accept("typedef")) {
        const TypeName& type = ParseType();
        tree_.typedefs.push_back({Named(annotated, ExpectName()), &type});
        ExpectSemicolon();
    } else if (Accept("funcdef")) {
        tree_.funcdefs.push_back(ParseSignature());
        tree_.funcdefs.back().symbol.scope = scope;
        ExpectSemicolon();
    } else {
        ParseTyped(annotated, Visibility::Public, nullptr);
    }
}

void Parser::ParseNamespace(std::string scope) {
    do {
        scope += fmt::format("{}{}", scope.empty() ? "" : "::", ExpectName().text);
        if (scope.size() > kMaxNameBytes)
            Refuse(Peek(), fmt::format("this namespace's name is too long: the limit is {} bytes", kMaxNameBytes));
    } while (Accept("::"));
    Expect("{");
    ParseDeclarations(scope);
    Expect("}");
}

void Parser::ParseEnum(const Symbol& annotated) {
    Enum& declared = tree_.enums.emplace_back(Enum{Named(annotated, ExpectName())});
    CheckAttributes(declared.symbol, Target::Other);
    Expect("{");
    while (!Accept("}")) {
        Variable value{Named({}, ExpectName())};
        if (Accept("=")) value.value = &ParseExpression();
        declared.values.push_back(std::move(value));
        if (!Accept(",") && Peek() != "}") RefuseAsNot("',' or '}'");
    }
}

void Parser::ParseClass(Class declared) {
    if (Take() == "interface") declared.kind = Class::Kind::Interface;
    declared.symbol = Named(declared.symbol, ExpectName());
    CheckAttributes(declared.symbol, Target::Class);
    if (Accept(":")) {
        do {
            declared.bases.push_back(ParseName());
        } while (Accept(","));
    }
    if (Peek() == "extends") Refuse(Peek(), "expected ':' or '{', not 'extends'", "write `class Guard : Component`");
    Expect("{");
    while (!AtBlockEnd()) declared.has_mistake |= !Recover([&] { ParseMember(declared); });
    Expect("}");
    tree_.classes.push_back(std::move(declared));
}

void Parser::ParseMember(Class& owner) {
    if (Accept(";")) return;
    if (Accept("funcdef")) {
        owner.funcdefs.push_back(ParseSignature());
        return ExpectSemicolon();
    }
    const Symbol annotated = ParseAttributes();
    const Visibility visibility = Accept("private")     ? Visibility::Private
                                  : Accept("protected") ? Visibility::Protected
                                                        : Visibility::Public;
    if (AtAnyOf({"public", "static", "virtual", "override"}) && TokenAt(ScanType(at_ + 1)).kind == Token::Kind::Name &&
        ScanType(at_ + 1) != 0) {
        reporter_.Error(Peek().position, fmt::format("'{}' is not written before a member", Peek().text),
                        Peek() == "static" ? "use a global variable or function, perhaps in a namespace"
                        : Peek() == "override"
                            ? "it goes after the parameters"
                            : "members are public, and methods are virtual, unless marked otherwise");
        Take();
    }
    if (AtAnyOf({"class", "enum", "interface"}))
        Refuse(Peek(), "a type cannot be declared in a class; move it outside");
    const bool is_destructor = Peek() == "~";
    if (!is_destructor && (Peek() != owner.symbol.name || Peek(1) != "("))
        return ParseTyped(annotated, visibility, &owner);

    Routine routine{.symbol = Named(annotated, Take()), .visibility = visibility, .is_constructor = !is_destructor};
    if (is_destructor) {
        if (!Accept(owner.symbol.name))
            Refuse(tokens_[at_ - 1], fmt::format("expected the name of the class, {}, after '~'", owner.symbol.name));
        routine.symbol.name += owner.symbol.name;
    }
    routine.parameters = ParseParameters(false);
    ParseQualifiers(routine);
    ParseBody(routine, &owner);
    owner.methods.push_back(std::move(routine));
}

bool Parser::AtFunction(bool may_lack_body) const {
    std::size_t name = ScanType(at_);
    if (name == 0) return false;
    if (TokenAt(name) == "&") return true;
    if (TokenAt(name + 1) != "(") return false;
    const Token& after = TokenAt(TokenAt(name + 1).partner + 1);
    return may_lack_body || Peek() == "void" || (after != ";" && after != ",");
}

void Parser::ParseTyped(const Symbol& annotated, Visibility visibility, Class* owner) {
    if (Peek().kind == Token::Kind::Name && Peek(1) == "(") {
        Refuse(Peek(), fmt::format("expected a type before '{}'", Peek().text),
               "a function starts with the type of its result, such as `void`, and statements belong in a function");
    }
    if (AtFunction(owner != nullptr && owner->kind == Class::Kind::Interface)) {
        Routine routine = ParseSignature();
        routine.symbol = Named(annotated, {.text = routine.symbol.name, .position = routine.symbol.position});
        routine.visibility = visibility;
        CheckAttributes(routine.symbol, owner != nullptr ? Target::Method : Target::Function);
        ParseBody(routine, owner);
        return owner != nullptr ? owner->methods.push_back(std::move(routine))
                                : tree_.functions.push_back(std::move(routine));
    }
    const TypeName& type = ParseType();
    if (const bool by_reference = Peek() == "&"; Peek(by_reference ? 2 : 1) == "{") {
        at_ += by_reference ? 1 : 0;
        return ParseProperty({.symbol = Named(annotated, ExpectName()),
                              .result = &type,
                              .returns_reference = by_reference,
                              .visibility = visibility,
                              .is_property = true},
                             owner);
    }
    for (Variable& variable : ParseVariables({annotated, &type, visibility})) {
        CheckAttributes(variable.symbol, owner != nullptr ? Target::Field : Target::Other);
        owner != nullptr ? owner->fields.push_back(std::move(variable)) : tree_.globals.push_back(std::move(variable));
    }
}

void Parser::ParseProperty(const Routine& property, Class* owner) {
    CheckAttributes(property.symbol, Target::Other);
    Expect("{");
    while (!Accept("}")) {
        if (!AtAnyOf({"get", "set"})) RefuseAsNot("'get' or 'set'");
        Routine accessor = property;
        accessor.symbol.name = fmt::format("{}_{}", Peek().text, property.symbol.name);
        if (const Token& word = Take(); word == "set") {
            accessor.parameters = {{word.position, property.result, Passing::Value, "value"}};
            if (property.returns_reference) accessor.parameters.front().passing = Passing::In;
            accessor.result = nullptr;
            accessor.returns_reference = false;
        }
        ParseQualifiers(accessor);
        ParseBody(accessor, owner);
        owner != nullptr ? owner->methods.push_back(std::move(accessor))
                         : tree_.functions.push_back(std::move(accessor));
    }
}

void Parser::ParseBody(Routine& routine, const Class* owner) {
    if (owner == nullptr || owner->kind != Class::Kind::Interface) {
        if (Peek() == ";") Refuse(Peek(), "expected a body in braces, not ';'");
        routine.body = &ParseBlock();
    } else if (Peek() == "{") {
        Refuse(Peek(), "an interface's method has no body");
    } else {
        ExpectSemicolon();
    }
}

Routine Parser::ParseSignature() {
    Routine routine;
    routine.result = &ParseType();
    routine.returns_reference = Accept("&");
    routine.symbol = Named({}, ExpectName());
    routine.parameters = ParseParameters(false);
    ParseQualifiers(routine);
    return routine;
}

void Parser::ParseQualifiers(Routine& routine) {
    while (AtAnyOf({"const", "override", "final", "explicit", "property"})) {
        const Token& word = Take();
        routine.is_const |= word == "const";
        routine.is_override |= word == "override";
        routine.is_final |= word == "final";
        routine.is_explicit |= word == "explicit";
        routine.is_property |= word == "property";
    }
}

std::vector<Parameter> Parser::ParseParameters(bool are_types_optional) {
    std::vector<Parameter> parameters;
    Expect("(");
    if (Peek() == "void" && Peek(1) == ")") Take();
    if (Accept(")")) return parameters;
    do {
        if (parameters.size() == kMaxParameters)
            Refuse(Peek(), fmt::format("a function can have {} parameters at most", kMaxParameters));
        parameters.push_back(ParseParameter(are_types_optional));
    } while (Accept(","));
    if (!Accept(")")) RefuseAsNot("',' or ')'");
    return parameters;
}

Parameter Parser::ParseParameter(bool is_type_optional) {
    Parameter parameter{Peek().position};
    if (!is_type_optional || Peek().kind != Token::Kind::Name || (Peek(1) != "," && Peek(1) != ")"))
        parameter.type = &ParseType();
    if (Accept("&")) {
        parameter.passing = Accept("in") ? Passing::In : Accept("out") ? Passing::Out : Passing::InOut;
        if (parameter.passing == Passing::InOut) Accept("inout");
    }
    if (Peek().kind == Token::Kind::Name || Peek().kind == Token::Kind::Keyword) parameter.name = ExpectName().text;
    if (Accept("=")) {
        const char* start = Peek().text.data();
        parameter.default_value = &ParseExpression();
        parameter.default_text = {start, std::to_address(tokens_[at_ - 1].text.end())};
    }
    return parameter;
}

std::vector<Variable> Parser::ParseVariables(const Variable& common) {
    std::vector<Variable> variables;
    do {
        Variable& variable = variables.emplace_back(common);
        variable.symbol = Named(common.symbol, ExpectName());
        if (Peek() == "[")
            Refuse(Peek(), "expected ';', not '['", fmt::format("write `array<T> {}(length);`", variable.symbol.name));
        if (Accept("=")) {
            variable.value = &ParseExpression();
        } else if (Peek() == "(") {
            variable.arguments = ParseArguments("(", ")");
        }
    } while (Accept(","));
    ExpectSemicolon();
    return variables;
}

}  // namespace tickwork::script::syntax
