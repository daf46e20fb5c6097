#include <algorithm>
#include <array>

#include "base/hash.h"
#include "script/syntax/literals.h"
#include "script/syntax/parser.h"

namespace tickwork::script::syntax {
namespace {

struct Precedence {
    std::string_view symbol;
    int level;
};

/// All group to the left. Unlike in C, the operators on bits bind tighter than comparisons.
constexpr auto kPrecedences =
    std::to_array<Precedence>({{"||", 1},  {"&&", 2}, {"==", 3}, {"!=", 3}, {"is", 3}, {"!is", 3}, {"^^", 3}, {"<", 4},
                               {"<=", 4},  {">", 4},  {">=", 4}, {"|", 5},  {"^", 6},  {"&", 7},   {"<<", 8}, {">>", 8},
                               {">>>", 8}, {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10},  {"**", 11}});

/// 0 unless it is a binary operator.
int PrecedenceOf(std::string_view symbol) {
    const auto* found = std::ranges::find(kPrecedences, symbol, &Precedence::symbol);
    return found == kPrecedences.end() ? 0 : found->level;
}

}  // namespace

Parser::Operator Parser::PeekOperator() const {
    const Token& first = Peek();
    if (first.kind == Token::Kind::Keyword)
        return {first == "and" ? "&&" : first == "or" ? "||" : first == "xor" ? "^^" : first == "is" ? "is" : ""};
    if (first.kind != Token::Kind::Symbol) return {};
    if (first != ">") return {first.text};
    std::size_t count = 1;
    const auto touches = [&](std::string_view text) {
        return Peek(count) == text && Peek(count).text.data() == first.text.data() + count;
    };
    while (count < 3 && touches(">")) ++count;
    if (touches("=")) ++count;
    return {{std::to_address(first.text.begin()), count}, count};
}

Expression& Parser::NewExpression(Expression::Kind kind, std::string_view text, const Expression* first) {
    return tree_.expressions.emplace_back(Expression{kind, Peek().position, text, first});
}

const Expression& Parser::ParseExpression() {
    const Descent descent(*this);
    const Expression& left = ParseBinary(1);
    if (Peek() == "?") {
        Expression& choice = NewExpression(Expression::Kind::Conditional, "", &left);
        Take();
        choice.second = &ParseExpression();
        Expect(":");
        choice.third = &ParseExpression();
        return choice;
    }
    const Operator next = PeekOperator();
    if (!next.text.ends_with('=')) return left;
    Expression& assignment = NewExpression(Expression::Kind::Assign, next.text, &left);
    at_ += next.tokens;
    assignment.second = &ParseExpression();
    return assignment;
}

const Expression& Parser::ParseBinary(int lowest_precedence) {
    const Expression* left = &ParsePrefix();
    while (true) {
        const Operator next = PeekOperator();
        const int precedence = PrecedenceOf(next.text);
        if (precedence < lowest_precedence) return *left;
        Expression& binary = NewExpression(Expression::Kind::Binary, next.text, left);
        at_ += next.tokens;
        binary.second = &ParseBinary(precedence + 1);
        left = &binary;
    }
}

const Expression& Parser::ParsePrefix() {
    if (!AtAnyOf({"-", "+", "!", "not", "~", "++", "--", "@"})) return ParsePostfix();
    const Descent descent(*this);
    Expression& prefix = NewExpression(Expression::Kind::Prefix, Peek() == "not" ? "!" : Peek().text);
    Take();
    prefix.first = &ParsePrefix();
    return prefix;
}

const Expression& Parser::ParsePostfix() {
    using enum Expression::Kind;
    const Expression* operand = &ParsePrimary();
    while (AtAnyOf({".", "(", "[", "++", "--"})) {
        Expression& postfix = NewExpression(Postfix, Peek().text, operand);
        if (Accept(".")) {
            postfix = {Member, Peek().position, ExpectName().text, operand};
            tree_.mentions.insert(postfix.text);
        } else if (Peek() == "(") {
            postfix = {Call, operand->position, "", operand};
            postfix.arguments = ParseArguments("(", ")");
        } else if (Peek() == "[") {
            postfix.kind = Index;
            postfix.arguments = ParseArguments("[", "]");
        } else {
            Take();
        }
        operand = &postfix;
    }
    return *operand;
}

const Expression& Parser::ParsePrimary() {
    if (Peek() == "(") return ParseCondition();
    if (Peek() == "{") return ParseList(nullptr);
    if (Peek() == "function" && Peek(1) == "(" && TokenAt(Peek(1).partner + 1) == "{") return ParseAnonymousFunction();
    if (Peek() == "new" && Peek(1).kind == Token::Kind::Name)
        Refuse(Peek(), "there is no 'new'", "leave it out: `Item()` makes an object");
    if (Peek() == "[") Refuse(Peek(), "expected a value, not '['", "a list is written in braces: `{1, 2}`");
    if (Peek() == "cast") {
        Expression& cast = NewExpression(Expression::Kind::Cast);
        Take();
        Expect("<");
        cast.type = &ParseType();
        Expect(">");
        cast.first = &ParseCondition();
        return cast;
    }
    if (Peek().kind == Token::Kind::Name || Peek() == "::") return ParseNamed();
    const bool is_conversion = Peek() != "void" && Peek() != "const" && ScanType(at_) != 0;
    return is_conversion ? ParseNamed() : ParseLiteral();
}

const Expression& Parser::ParseLiteral() {
    using enum Expression::Kind;
    Expression& literal = NewExpression(Null);
    if (Peek().kind == Token::Kind::Number) {
        const syntax::Number number = NumberOf(Take(), reporter_);
        literal.kind = Number;
        literal.text = number.type;
        literal.bits = number.bits;
    } else if (Peek().kind == Token::Kind::Text) {
        std::string& text = tree_.texts.emplace_back();
        while (Peek().kind == Token::Kind::Text) text += TextOf(Take(), reporter_);
        literal.kind = Text;
        literal.text = text;
    } else if (AtAnyOf({"true", "false"})) {
        literal.kind = Bool;
        literal.bits = Take() == "true" ? 1 : 0;
    } else if (Accept("void")) {
        literal.kind = Void;
    } else if (!Accept("null")) {
        RefuseAsNot("a value");
    }
    return literal;
}

/// A name, or a type that cannot be mistaken for one and what is made of it.
const Expression& Parser::ParseNamed() {
    std::size_t last = at_ + (Peek() == "::" ? 1 : 0);
    while (TokenAt(last + 1) == "::") last += 2;
    const bool is_type = Peek().kind == Token::Kind::Keyword ||
                         (ScanType(at_) > last + 1 && (TokenAt(last + 1) != "<" || TokenAt(last) == "array"));
    if (!is_type) {
        Expression& name = NewExpression(Expression::Kind::Name);
        name.name = ParseName();
        tree_.mentions.insert(name.name.text);
        return name;
    }
    Expression& made = NewExpression(Expression::Kind::Construct);
    made.type = &ParseType();
    if (Peek() == "=" && Peek(1) == "{") {
        Take();
        return ParseList(made.type);
    }
    if (Peek() == ")" && made.type->suffixes.empty())
        Refuse(Peek(), "expected '(', not ')'", "a conversion is written `int(value)`, and not `(int)value`");
    made.arguments = ParseArguments("(", ")");
    return made;
}

const Expression& Parser::ParseList(const TypeName* type) {
    Expression& list = NewExpression(Expression::Kind::List);
    list.type = type;
    Expect("{");
    while (!Accept("}")) {
        list.arguments.push_back({"", &ParseExpression()});
        if (Peek() == ":")
            Refuse(Peek(), "expected ',' or '}', not ':'", R"(write a dictionary as `{{"key", value}}`)");
        if (!Accept(",") && Peek() != "}") RefuseAsNot("',' or '}'");
    }
    return list;
}

const Expression& Parser::ParseAnonymousFunction() {
    Expression& function = NewExpression(Expression::Kind::Function);
    const std::size_t start = at_++;
    function.parameters = ParseParameters(true);
    function.body = &ParseBlock();
    function.bits = Fingerprint(start, at_);
    return function;
}

std::uint64_t Parser::Fingerprint(std::size_t start, std::size_t end) {
    std::uint64_t hash = 0;
    for (std::size_t i = start; i < end; ++i) {
        const Token& token = TokenAt(i);
        hash = token.kind == Token::Kind::Text ? Hash('"' + TextOf(token, reporter_), hash) : Hash(token.text, hash);
    }
    return hash;
}

std::vector<Argument> Parser::ParseArguments(std::string_view opener, std::string_view closer) {
    std::vector<Argument> arguments;
    Expect(opener);
    if (Accept(closer)) return arguments;
    do {
        Argument& argument = arguments.emplace_back();
        if (Peek().kind == Token::Kind::Name && Peek(1) == ":") {
            argument.name = Take().text;
            Take();
        } else if (arguments.size() > 1 && !arguments[arguments.size() - 2].name.empty()) {
            Refuse(Peek(), "an argument without a name cannot follow one with a name");
        }
        argument.value = &ParseExpression();
    } while (Accept(","));
    if (!Accept(closer)) RefuseAsNot(closer == ")" ? "',' or ')'" : "']'");
    return arguments;
}

}  // namespace tickwork::script::syntax
