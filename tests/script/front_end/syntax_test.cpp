#include <fmt/format.h>

#include "script/front_end/sandbox.h"
#include "script/syntax/lexer.h"
#include "script/syntax/parse.h"

namespace tickwork::script::test {
namespace {

using syntax::Expression;

struct Parsed {
    explicit Parsed(std::string text) {
        sources.Add("main.as", std::move(text));
        syntax::ParseFile(0, tree, reporter);
    }

    Sources sources;
    std::vector<Diagnostic> diagnostics;
    Reporter reporter{sources, diagnostics};
    syntax::Tree tree;
};

std::string Bracketed(const Expression& e) {
    using enum Expression::Kind;
    if (e.kind == Name) return std::string(e.name.text);
    if (e.kind == Prefix) return fmt::format("({}{})", e.text, Bracketed(*e.first));
    if (e.kind == Conditional)
        return fmt::format("({} ? {} : {})", Bracketed(*e.first), Bracketed(*e.second), Bracketed(*e.third));
    if (e.second == nullptr) return fmt::format("({} {})", Bracketed(*e.first), e.text);
    return fmt::format("({} {} {})", Bracketed(*e.first), e.text, Bracketed(*e.second));
}

std::string Grouping(std::string_view expression) {
    const Parsed parsed(fmt::format("int x = {};", expression));
    return Bracketed(*parsed.tree.globals.at(0).value);
}

TEST(Lexer, SplitsTokensAndPairsBrackets) {
    const Sources sources;
    std::vector<Diagnostic> diagnostics;
    Reporter reporter(sources, diagnostics);
    const std::vector<syntax::Token> tokens =
        syntax::Tokenize("f(a !is b, !isOk) /* ) */ >>= // }\r\n 1.5e-3f 'it\\'s' größe", {0, 1, 1}, reporter).list;
    std::vector<std::string_view> texts;
    for (const syntax::Token& token : tokens) texts.push_back(token.text);
    EXPECT_EQ(fmt::format("{}", fmt::join(texts, " ")), "f ( a !is b , ! isOk ) > > = 1.5e-3f 'it\\'s' größe ");
    EXPECT_EQ(tokens[1].partner, 8U);
    EXPECT_EQ(tokens[12].position, (Position{0, 2, 2}));
}

TEST(Parser, GroupsOperatorsAsAngelScriptDoes) {
    EXPECT_EQ(Grouping("a + b * c - d"), "((a + (b * c)) - d)");
    EXPECT_EQ(Grouping("a & b == c | d"), "((a & b) == (c | d))");
    EXPECT_EQ(Grouping("-a ** b ** c"), "(((-a) ** b) ** c)");
    EXPECT_EQ(Grouping("a >> b >>> c >= d"), "(((a >> b) >>> c) >= d)");
    EXPECT_EQ(Grouping("a or b and not c xor d"), "(a || (b && ((!c) ^^ d)))");
    EXPECT_EQ(Grouping("a = b >>>= c ? d : e = f"), "(a = (b >>>= (c ? d : (e = f))))");
    EXPECT_EQ(Grouping("a < b > c"), "((a < b) > c)");
    EXPECT_EQ(Grouping("@a.b++"), "(@((a b) ++))");
}

TEST(Parser, TellsVariablesFromFunctions) {
    const Parsed parsed(
        "namespace A::B { array<array<int>> grid(2), other; int F(int) { return 0; } int p { get { return 1; } } }");
    EXPECT_TRUE(parsed.diagnostics.empty());
    ASSERT_EQ(parsed.tree.globals.size(), 2U);
    EXPECT_EQ(parsed.tree.globals[1].symbol.QualifiedName(), "A::B::other");
    ASSERT_EQ(parsed.tree.functions.size(), 2U);
    EXPECT_EQ(parsed.tree.functions[1].symbol.name, "get_p");
}

TEST(Parser, GoesOnAfterAMistake) {
    const Parsed parsed(
        "class A { int lost = ; int kept; void F() { int a = 1\n a +; if (a { } Fine(); } }\nvoid G() {}");
    EXPECT_EQ(parsed.diagnostics.size(), 4U);
    EXPECT_EQ(parsed.tree.classes.at(0).fields.size(), 1U);
    EXPECT_TRUE(parsed.tree.skipped.contains("lost"));
    EXPECT_TRUE(parsed.tree.mentions.contains("Fine"));
    EXPECT_EQ(parsed.tree.functions.size(), 1U);
}

TEST(Literals, HaveEveryForm) {
    EXPECT_EQ(
        Output("Print(0xFF); Print(0b101); Print(0o17); Print(0d19); Print(010); Print(.5); Print(2.); Print(1e2); "
               "Print(1.5f); Print(4294967296); Print(18446744073709551615); Print(-2147483648);"),
        "255 5 15 19 10 0.5 2 100 1.5 4294967296 18446744073709551615 -2147483648");
    EXPECT_EQ(Output(R"(Print("a\tb" 'c"' "\x41\u00e9\U0001F600\\"); Print("a\0b".length());)"), "a\tbc\"Aé😀\\ 3");
    EXPECT_EQ(Output("Print(\"\"\"  \r\n one \\n\r\n two\r\n   \"\"\");"), " one \\n\n two\n");
}

TEST(Files, MayStartWithAByteOrderMark) { EXPECT_EQ(Mistakes("\xEF\xBB\xBFvoid F() {}\r\n// no line end"), ""); }

}  // namespace
}  // namespace tickwork::script::test
