#include "script/syntax/parser.h"

#include <algorithm>

#include <fmt/core.h>

#include "script/model/limits.h"

namespace tickwork::script::syntax {
namespace {

bool IsTypeKeyword(const Token& token) {
    if (token.kind != Token::Kind::Keyword) return false;
    return token == "void" || token == "bool" || token == "float" || token == "double" || token == "auto" ||
           token.text.starts_with("uint") || (token.text.starts_with("int") && token != "interface");
}

Parser ParserOfBuiltIn(std::string_view text, Tree& tree, Reporter& reporter) {
    return {Tokenize(tree.texts.emplace_back(text), {}, reporter).list, tree, reporter};
}

}  // namespace

void ParseFile(std::uint32_t file, Tree& tree, Reporter& reporter) {
    Tokens tokens = Tokenize(reporter.sources().files()[file].text, {file, 1, 1}, reporter);
    const std::size_t end = tokens.list.size() - 1;
    Parser parser(std::move(tokens.list), tree, reporter);
    if (tokens.can_be_parsed) parser.ParseDeclarations("");
    parser.SkipTo(end);
}

Routine ParseSignature(std::string_view text, Tree& tree, Reporter& reporter) {
    Parser parser = ParserOfBuiltIn(text, tree, reporter);
    Routine routine = parser.ParseSignature();
    parser.ExpectEnd();
    return routine;
}

const TypeName& ParseTypeName(std::string_view text, Tree& tree, Reporter& reporter) {
    Parser parser = ParserOfBuiltIn(text, tree, reporter);
    const TypeName& type = parser.ParseType();
    parser.ExpectEnd();
    return type;
}

const Expression& ParseExpression(std::string_view text, Tree& tree, Reporter& reporter) {
    Parser parser = ParserOfBuiltIn(text, tree, reporter);
    const Expression& expression = parser.ParseExpression();
    parser.ExpectEnd();
    return expression;
}

Parser::Descent::Descent(Parser& parser) : parser_(parser) {
    if (parser.depth_ == kMaxTreeDepth) parser.Refuse(parser.Peek(), std::string(kTooDeep));
    ++parser.depth_;
}

bool Parser::AtAnyOf(std::initializer_list<std::string_view> texts) const {
    return std::ranges::find(texts, Peek().text) != texts.end();
}

const Token& Parser::Take() {
    const Token& token = Peek();
    if (token.kind != Token::Kind::End) ++at_;
    return token;
}

bool Parser::Accept(std::string_view text) {
    if (Peek() != text) return false;
    ++at_;
    return true;
}

void Parser::Expect(std::string_view text) {
    if (!Accept(text)) RefuseAsNot(fmt::format("'{}'", text));
}

void Parser::ExpectEnd() {
    if (Peek().kind != Token::Kind::End) RefuseAsNot("the end");
}

void Parser::ExpectSemicolon() {
    if (Accept(";")) return;
    const Token& last = tokens_[at_ - 1];
    const bool is_forgotten = Peek() == "}" || Peek().position.line > last.position.line;
    if (!is_forgotten || Peek().kind == Token::Kind::Invalid) RefuseAsNot("';'");
    Position end = last.position;
    end.column += static_cast<std::uint32_t>(std::min(last.text.size(), last.text.find('\n')));
    reporter_.Error(end, "expected ';'");
}

const Token& Parser::ExpectName() {
    if (Peek().kind == Token::Kind::Keyword)
        Refuse(Peek(), fmt::format("expected a name, but '{}' is a reserved word", Peek().text));
    if (Peek().kind != Token::Kind::Name) RefuseAsNot("a name");
    return Take();
}

void Parser::Refuse(const Token& token, std::string message, std::string hint) {
    // After a token that made no sense, the rest of its line is not to be trusted either.
    bool is_known = token.kind == Token::Kind::Invalid;
    for (std::size_t i = at_; !is_known && i > 0 && at_ - i < kMaxBrackets; --i)
        is_known = tokens_[i - 1].kind == Token::Kind::Invalid && tokens_[i - 1].position.line == token.position.line;
    if (!is_known) reporter_.Error(token.position, std::move(message), std::move(hint));
    throw Mistake();
}

void Parser::RefuseAsNot(std::string_view expected) {
    constexpr std::size_t kLongestShown = 40;
    const Token& found = Peek();
    Refuse(found, found.kind == Token::Kind::End
                      ? fmt::format("expected {}, but the file ends", expected)
                      : fmt::format("expected {}, not '{}'", expected, found.text.substr(0, kLongestShown)));
}

bool Parser::Recover(const std::function<void()>& parse) {
    const std::size_t start = at_;
    try {
        parse();
        return true;
    } catch (const Mistake&) {
        const std::size_t mistake = at_;
        for (at_ = start; !AtBlockEnd() && (at_ == start || at_ < mistake || AtAnyOf({"else", "catch"}));)
            SkipTo(EndOfStatement(at_));
        return false;
    }
}

std::size_t Parser::EndOfStatement(std::size_t start) const {
    for (std::size_t i = start;; i = tokens_[i].partner + 1) {
        const Token& token = tokens_[i];
        if (token == "}" || token.kind == Token::Kind::End) return i;
        if (token == ";") return i + 1;
        // A block ends it, but not a list or an anonymous function, after which it goes on.
        const Token& next = TokenAt(token.partner + 1);
        if (token == "{" && next != ";" && next != "," && next != ")") return token.partner + 1;
    }
}

void Parser::SkipTo(std::size_t end) {
    for (; at_ < end; ++at_) {
        if (Peek().kind == Token::Kind::Name) tree_.skipped.insert(Peek().text);
    }
}

std::size_t Parser::ScanType(std::size_t index, int depth) const {
    const auto accept = [&](std::string_view text) { return TokenAt(index) == text && ++index > 0; };
    accept("const");
    accept("::");
    do {
        if (TokenAt(index).kind != Token::Kind::Name && !IsTypeKeyword(TokenAt(index))) return 0;
        ++index;
        if (!accept("<")) continue;
        index = depth < kMaxDimensions ? ScanType(index, depth + 1) : 0;
        if (index == 0 || !accept(">")) return 0;
    } while (accept("::"));
    while (true) {
        if (accept("@")) {
            accept("const");
        } else if (TokenAt(index) == "[" && TokenAt(index + 1) == "]") {
            index += 2;
        } else {
            return index;
        }
    }
}

bool Parser::AtTypeAndName() const {
    const std::size_t end = ScanType(at_);
    if (end == 0) return Peek() == "const" || (Peek() == "array" && Peek(1) == "<" && Peek(2) == "array");
    // After a type that can be nothing else, whatever is not a call was meant as a name.
    return TokenAt(end).kind == Token::Kind::Name ||
           ((IsTypeKeyword(Peek()) || Peek() == "const") && TokenAt(end) != "(" && TokenAt(end) != "=");
}

Name Parser::ParseName() {
    Name name{Peek().position};
    name.is_rooted = Accept("::");
    name.text = ExpectName().text;
    while (Accept("::")) {
        if (name.scopes.size() == kMaxNameBytes / 2) Refuse(Peek(), "this name is too long");
        name.scopes.push_back(name.text);
        name.text = ExpectName().text;
    }
    return name;
}

const TypeName& Parser::ParseType() { return ParseType(0); }

const TypeName& Parser::ParseType(int depth) {
    const auto add_dimension = [&] {
        if (++depth > kMaxDimensions)
            Refuse(Peek(), fmt::format("this type is too long: an array can have {} dimensions", kMaxDimensions));
    };
    TypeName& type = tree_.type_names.emplace_back();
    type.is_const = Accept("const");
    if (IsTypeKeyword(Peek()) || (Peek() == "?" && Peek().position.is_built_in())) {
        type.name = {Peek().position, Take().text};
    } else if (Peek().kind == Token::Kind::Name || Peek() == "::") {
        type.name = ParseName();
    } else {
        RefuseAsNot("a type");
    }
    if (Accept("<")) {
        add_dimension();
        type.argument = &ParseType(depth);
        Expect(">");
        if (Accept("::")) {
            const TypeName& owner = tree_.type_names.emplace_back(TypeName{type.name, false, type.argument});
            type.name = {.position = owner.name.position, .text = ExpectName().text, .owner = &owner};
            type.argument = nullptr;
        }
    }
    while (Peek() == "@" || (Peek() == "[" && Peek(1) == "]")) {
        if (Accept("@")) {
            type.suffixes.push_back(Accept("const") ? TypeName::Suffix::ConstHandle : TypeName::Suffix::Handle);
        } else {
            add_dimension();
            at_ += 2;
            type.suffixes.push_back(TypeName::Suffix::Array);
        }
    }
    return type;
}

}  // namespace tickwork::script::syntax
