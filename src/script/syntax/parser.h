#pragma once

// A recursive descent over one file's tokens. Only the parser's own files include this.

#include <functional>
#include <initializer_list>

#include "script/syntax/lexer.h"
#include "script/syntax/parse.h"

namespace tickwork::script::syntax {

class Parser {
public:
    Parser(std::vector<Token> tokens, Tree& tree, Reporter& reporter)
        : tokens_(std::move(tokens)), tree_(tree), reporter_(reporter) {}

    /// Up to a closing brace or the end.
    void ParseDeclarations(const std::string& scope);
    /// Without a body.
    Routine ParseSignature();
    const TypeName& ParseType();
    const Expression& ParseExpression();
    void ExpectEnd();
    /// Gives up on the tokens before that one.
    void SkipTo(std::size_t end);

private:
    /// Unwinds to the statement or declaration that is being read. It has been reported.
    struct Mistake {};
    /// Bounds the recursion.
    class Descent {
    public:
        explicit Descent(Parser& parser);
        Descent(const Descent&) = delete;
        Descent& operator=(const Descent&) = delete;
        ~Descent() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    // parser.cpp: tokens, mistakes, names and types.
    [[nodiscard]] const Token& TokenAt(std::size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
    [[nodiscard]] const Token& Peek(std::size_t ahead = 0) const { return TokenAt(at_ + ahead); }
    [[nodiscard]] bool AtAnyOf(std::initializer_list<std::string_view> texts) const;
    [[nodiscard]] bool AtBlockEnd() const { return Peek() == "}" || Peek().kind == Token::Kind::End; }
    const Token& Take();
    bool Accept(std::string_view text);
    void Expect(std::string_view text);
    void ExpectSemicolon();
    const Token& ExpectName();
    [[noreturn]] void Refuse(const Token& token, std::string message, std::string hint = "");
    [[noreturn]] void RefuseAsNot(std::string_view expected);
    /// Returns false, having skipped the whole statement or declaration, if `parse` found a mistake.
    bool Recover(const std::function<void()>& parse);
    [[nodiscard]] std::size_t EndOfStatement(std::size_t start) const;
    /// The index after the type that starts at `index`, or 0 if none does.
    [[nodiscard]] std::size_t ScanType(std::size_t index, int depth = 0) const;
    [[nodiscard]] bool AtTypeAndName() const;
    /// Of the tokens from `start` up to `end`. It is the same however they are spaced and the file's lines end.
    std::uint64_t Fingerprint(std::size_t start, std::size_t end);
    Name ParseName();
    const TypeName& ParseType(int depth);

    // parse_declarations.cpp
    void ParseDeclaration(const std::string& scope);
    void ParseNamespace(std::string scope);
    void ParseEnum(const Symbol& annotated);
    void ParseClass(Class declared);
    void ParseMember(Class& owner);
    /// Variables, a function or a property.
    void ParseTyped(const Symbol& annotated, Visibility visibility, Class* owner);
    [[nodiscard]] bool AtFunction(bool may_lack_body) const;
    void ParseProperty(const Routine& property, Class* owner);
    void ParseBody(Routine& routine, const Class* owner);
    void ParseQualifiers(Routine& routine);
    std::vector<Parameter> ParseParameters(bool are_types_optional);
    Parameter ParseParameter(bool is_type_optional);
    std::vector<Variable> ParseVariables(const Variable& common);

    // parse_attributes.cpp
    enum class Target : std::uint8_t { Class, Field, Method, Function, Other };
    Symbol ParseAttributes();
    void ParseAttribute(Symbol& into);
    std::vector<double> ParseAttributeNumbers(std::size_t count);
    void CheckAttributes(const Symbol& symbol, Target target);

    // parse_statements.cpp
    Statement& NewStatement(Statement::Kind kind);
    const Statement& ParseBlock();
    const Statement& ParseStatementOrSkip();
    const Statement& ParseStatement();
    const Statement& ParseSimpleStatement();
    const Expression& ParseCondition();
    void ParseFor(Statement& loop);
    void ParseForeach(Statement& loop);
    void ParseSwitch(Statement& choice);

    // parse_expressions.cpp
    struct Operator {
        std::string_view text;
        std::size_t tokens = 1;
    };
    [[nodiscard]] Operator PeekOperator() const;
    Expression& NewExpression(Expression::Kind kind, std::string_view text = "", const Expression* first = nullptr);
    const Expression& ParseBinary(int lowest_precedence);
    const Expression& ParsePrefix();
    const Expression& ParsePostfix();
    const Expression& ParsePrimary();
    const Expression& ParseLiteral();
    const Expression& ParseNamed();
    const Expression& ParseList(const TypeName* type);
    const Expression& ParseAnonymousFunction();
    std::vector<Argument> ParseArguments(std::string_view opener, std::string_view closer);

    std::vector<Token> tokens_;
    Tree& tree_;
    Reporter& reporter_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

}  // namespace tickwork::script::syntax
