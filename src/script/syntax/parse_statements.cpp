#include "script/syntax/parser.h"

namespace tickwork::script::syntax {

Statement& Parser::NewStatement(Statement::Kind kind) {
    return tree_.statements.emplace_back(Statement{kind, Peek().position});
}

const Statement& Parser::ParseBlock() {
    Statement& block = NewStatement(Statement::Kind::Block);
    Expect("{");
    while (!AtBlockEnd()) block.children.push_back(&ParseStatementOrSkip());
    Expect("}");
    return block;
}

const Statement& Parser::ParseStatementOrSkip() {
    const Statement* statement = nullptr;
    return Recover([&] { statement = &ParseStatement(); }) ? *statement : NewStatement(Statement::Kind::Invalid);
}

const Statement& Parser::ParseStatement() {
    using enum Statement::Kind;
    const Descent descent(*this);
    if (Peek() == "{") return ParseBlock();
    const bool is_foreach = Peek() == "foreach" && Peek(1) == "(" && TokenAt(Peek(1).partner + 1) != ";";
    if (!is_foreach && !AtAnyOf({"if", "while", "do", "for", "switch", "break", "continue", "return", "try"}))
        return ParseSimpleStatement();
    Statement& statement = NewStatement(Invalid);
    const std::size_t start = at_;
    const Token& keyword = Take();
    const std::size_t end_of_head = Peek() == "(" ? Peek().partner + 1 : at_;
    if (keyword == "if") {
        statement.kind = If;
        statement.value = &ParseCondition();
        statement.body = &ParseStatement();
        if (Accept("else")) statement.other = &ParseStatement();
    } else if (keyword == "while") {
        statement.kind = While;
        statement.value = &ParseCondition();
        statement.body = &ParseStatement();
    } else if (keyword == "do") {
        statement.kind = DoWhile;
        statement.body = &ParseStatement();
        Expect("while");
        statement.value = &ParseCondition();
        ExpectSemicolon();
    } else if (keyword == "for") {
        ParseFor(statement);
    } else if (is_foreach) {
        ParseForeach(statement);
    } else if (keyword == "switch") {
        ParseSwitch(statement);
    } else if (keyword == "try") {
        statement.kind = Try;
        statement.body = &ParseBlock();
        Expect("catch");
        if (Peek() == "(") Refuse(Peek(), "expected '{', not '('", "`getExceptionInfo()` gives the error's message");
        statement.other = &ParseBlock();
    } else {
        statement.kind = keyword == "return" ? Return : keyword == "break" ? Break : Continue;
        if (statement.kind == Return && !AtAnyOf({";", "}"})) statement.value = &ParseExpression();
        ExpectSemicolon();
    }
    statement.fingerprint = Fingerprint(start, statement.kind == Return ? at_ : end_of_head);
    return statement;
}

const Statement& Parser::ParseSimpleStatement() {
    Statement& statement = NewStatement(Statement::Kind::Block);
    if (Accept(";")) return statement;
    const std::size_t start = at_;
    if (AtTypeAndName()) {
        statement.kind = Statement::Kind::Variables;
        statement.variables = ParseVariables({.type = &ParseType()});
    } else {
        statement.kind = Statement::Kind::Expression;
        statement.value = &ParseExpression();
        ExpectSemicolon();
    }
    statement.fingerprint = Fingerprint(start, at_);
    return statement;
}

const Expression& Parser::ParseCondition() {
    Expect("(");
    const Expression& condition = ParseExpression();
    Expect(")");
    return condition;
}

void Parser::ParseFor(Statement& loop) {
    loop.kind = Statement::Kind::For;
    Expect("(");
    const Token& after_name = AtTypeAndName() ? TokenAt(ScanType(at_) + 1) : Peek(1);
    if (after_name == ":" || after_name == "in")
        Refuse(after_name, "a `for` has three parts", "to go through a container, write `foreach (auto item : items)`");
    loop.other = &ParseSimpleStatement();
    if (Peek() != ";") loop.value = &ParseExpression();
    Expect(";");
    while (Peek() != ")") {
        Statement& next = NewStatement(Statement::Kind::Expression);
        const std::size_t start = at_;
        next.value = &ParseExpression();
        next.fingerprint = Fingerprint(start, at_);
        loop.children.push_back(&next);
        if (!Accept(",")) break;
    }
    Expect(")");
    loop.body = &ParseStatement();
}

void Parser::ParseForeach(Statement& loop) {
    loop.kind = Statement::Kind::Foreach;
    Expect("(");
    do {
        const bool has_type = AtTypeAndName();
        const TypeName* type = has_type ? &ParseType() : nullptr;
        if (!has_type || (Peek(1) != "," && Peek(1) != ":"))
            Refuse(Peek(has_type ? 1 : 0), "write this loop as `foreach (auto item : items)`");
        const Token& name = ExpectName();
        loop.variables.push_back({{.name = std::string(name.text), .position = name.position}, type});
    } while (Accept(","));
    Expect(":");
    loop.value = &ParseExpression();
    Expect(")");
    loop.body = &ParseStatement();
}

void Parser::ParseSwitch(Statement& choice) {
    choice.kind = Statement::Kind::Switch;
    choice.value = &ParseCondition();
    Expect("{");
    while (!Accept("}")) {
        Statement& label = NewStatement(Statement::Kind::Case);
        if (Accept("case")) {
            label.value = &ParseExpression();
        } else if (!Accept("default")) {
            RefuseAsNot("'case' or 'default'");
        }
        Expect(":");
        while (!AtBlockEnd() && !AtAnyOf({"case", "default"})) label.children.push_back(&ParseStatementOrSkip());
        choice.children.push_back(&label);
    }
}

}  // namespace tickwork::script::syntax
