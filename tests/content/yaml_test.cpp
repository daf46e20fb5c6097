// From text to nodes.

#include "content/problems.h"
#include "fixture.h"

namespace tickwork::test {
namespace {

std::unique_ptr<content::YamlFile> Parsed(const std::string& text) {
    std::vector<Diagnostic> diagnostics;
    content::Problems problems(diagnostics);
    auto file = content::YamlFile::Parse("a.yaml", text, problems);
    content::ThrowIfFailed(diagnostics);
    return file;
}

/// Checks the text under the key `a`, or of the first item there.
void ExpectTexts(const Files& examples) {
    for (const auto& [yaml, text] : examples) {
        SCOPED_TRACE(yaml);
        const auto file = Parsed(yaml);
        const content::Node* value = file->root()->Find("a");
        ASSERT_NE(value, nullptr);
        EXPECT_EQ((value->items.empty() ? value : value->items.front())->text, text);
    }
}

TEST(Yaml, ScalarsFollowTheSpecification) {
    ExpectTexts({
        {"{a: Who goes there?}", "Who goes there?"},
        {"a: [?x]", "?x"},
        {"{\"a\"\n: 1}", "1"},
        {R"({"a":"\ud83d\ude00"})", "\U0001F600"},
        {R"(a: "\_\N\xe9\/")", "\u00A0\u0085\u00E9/"},
        {R"(a: "x\0y")", std::string("x\0y", 3)},
        {"a: |\n  x\n\n  y\nb:", "x\n\ny\n"},
        {"a: |\n  x", "x"},
        {"a: |\n  x\n  ", "x\n"},
        {"a: |\n", ""},
        {"a:\n  - |\n ", ""},
        {"a: >\n  x\n  y\n\n  z\n", "x y\nz\n"},
        {"a: >\n  x\n\n    y\n  z\n    w\n", "x\n\n  y\nz\n  w\n"},
        {"a: >+\n  x\n\nb:", "x\n\n"},
        {"b: &x [&x 1]\na: *x", "1"},
    });
}

TEST(Yaml, SlipsThatCanMeanOnlyOneThingAreAccepted) {
    ExpectTexts({
        {"b: [1]# one\nc: [1,# two\n  2]\na: \"x]#y\"# three", "x]#y"},
        {R"({a: "it\'s \\\'\"", b: 1})", R"(it's \'")"},
        {"a: [-, _]", "-"},
        {"a: [_, -]", "_"},
        {"a: |\n  x\n\t\n  y\n\t# note\nb: 1\n\t", "x\n\ny\n"},
        {"a: [\n1,\n2\n]", "1"},
        {"a: \"x\ny\"", "x y"},
        {"b: 1\na\n", ""},
        {"b: 1\na", ""},
    });
}

TEST(Yaml, ANodeIsPlacedAtItsFirstCharacter) {
    const auto file = Parsed("\"é\": &x 'y'\nb: |\n  z\nc:\nd: !!str 1\ne:\n  \"f\": [g]\n");
    std::string places;
    for (const auto& [key, value] : file->root()->entries)
        places += fmt::format("{}:{}>{}:{} ", key->place().line, key->place().column, value->place().line,
                              value->place().column);
    EXPECT_EQ(places, "1:1>1:7 2:1>2:4 4:1>4:1 5:1>5:4 6:1>7:3 ");
}

}  // namespace
}  // namespace tickwork::test
