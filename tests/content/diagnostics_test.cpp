#include "content/fixture.h"

namespace tickwork::test {
namespace {

using namespace std::string_literals;

std::vector<Diagnostic> ProblemsOf(const Files& files) {
    try {
        return Load(files).warnings();
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

/// One mistake gives one diagnostic.
void ExpectOnly(const Files& files, std::string_view part) {
    const std::vector<Diagnostic> problems = ProblemsOf(files);
    ASSERT_EQ(problems.size(), 1U) << part << '\n' << Error(problems).what();
    EXPECT_TRUE(Contains(problems[0].ToString(), part));
}

std::string Repeat(std::string_view text, int times) {
    std::string repeated;
    for (int i = 0; i < times; ++i) repeated += text;
    return repeated;
}

TEST(Diagnostics, ShowEveryProblemInOrderWithItsLine) {
    EXPECT_EQ(
        ErrorOf([] {
            return Load(
                {{"scenes/main.yaml",
                  "entities:\n  - components: {Guard: {boss: Chef}, Lmap: {}}\n  - name: Chief\n    postion:\n"}});
        }),
        R"(scenes/main.yaml:2:32: error: cannot follow the path 'Chef': there is no 'Chef' at the scene's root; did you mean 'Chief'?
    2 |   - components: {Guard: {boss: Chef}, Lmap: {}}
      |                                ^
scenes/main.yaml:2:39: error: unknown component type 'Lmap'; did you mean 'Lamp'?
    2 |   - components: {Guard: {boss: Chef}, Lmap: {}}
      |                                       ^
scenes/main.yaml:4:5: error: unknown key 'postion' in an entity; did you mean 'position'?
    4 |     postion:
      |     ^)");
}

TEST(Diagnostics, NameTheCauseInAnEntity) {
    const Files mistakes{
        {"components: {Guard: {rank: 256}}", "256 is out of range"},
        {"components: {Guard: {rank: 1.5}}", "1.5"},
        {"components: {Guard: {rank: [1]}}", "'rank' must be a number, not a list"},
        {"components: {Guard: {armed: maybe}}", "must be true or false, not 'maybe'"},
        {"components: {Guard: {mood: angry}}", "did you mean 'Angry'? Names are case-sensitive"},
        {"components: {Guard: {stats: {hpp: 1}}}", "unknown field 'hpp' in Stats; did you mean 'hp'?"},
        {"components: {Guard: {secret: 1}}", "is private"},
        {"components: {Guard: {lamp: .}}", "'.' has no Lamp"},
        {"components: {Guard: {boss: ./A}}\nchildren: [{name: A}, {name: A}]", "ambiguous"},
        {"components: {Lamp: {power: 2001}}", "from 0 to 2000"},
        {"components: {Lamp: {power: .nan}}", "NaN"},
        {"components: {Lamp: {power: 1, watts: 2}}", "under a former one"},
        {"components: {Lamp: {color: null}}", "YAML reads null as nothing"},
        {"components:\n  Lamp:\n    color: #f00", "# starts a comment"},
        {"components:\n  Lamp:\n    color: black", ":3:12: error: no lamp shines black"},
        {"components: {Ledger: {}}", "is a service"},
        {"components: [Lamp]", "'components' must be a map, not a list"},
        {"components: {Lamp: {power:5}}", "put a space after the colon"},
        {"class: {rank: 1}", "'class' needs a 'type'"},
        {"name: a/b", "cannot be a name"},
        {"name: a\nname: b", ":2:1: error: duplicate key 'name'; the first is on line 1"},
        {"position: [1, 2]", "must be [x, y, z]"},
        {"position: [1, .inf, 2]", "not finite"},
        {"position:\nname: a", ":1:1: error: 'position' must be [x, y, z], not nothing"},
        {"rotation: [0, 90, 0, 0]", "of length 1"},
        {"id: 3\nchildren: [{id: 3}]", "the id 3 is already taken"},
        {"prefab: lamp", "unknown prefab 'lamp'; did you mean 'parts/lamp'?"},
        {"prefab: nothing\nremove: [x]\ncomponents: {bulb: {power: 1}, Guard: {boss: ./A}}", "unknown prefab"},
        {"prefab: thing", "prefab cycle: thing -> thing"},
        {"prefab: parts/lamp\nremove: [blub]", "did you mean 'bulb'?"},
        {"prefab: parts/lamp\ncomponents: {blub: {}}", "did you mean 'bulb'?"},
        {"prefab: parts/lamp\nchildren: [{name: Twin}]", "2 inherited children"},
        {"prefab: parts/lamp\nchildren: [{name: Cap}, {name: Cap}]", "overridden twice"},
        {"prefab: parts/lamp\nchildren: [{name: Cap, prefab: parts/lamp}]", "prefab cannot change"},
    };
    const std::string lamp = "components: {bulb: {type: Lamp}}\nchildren: [{name: Twin}, {name: Twin}, {name: Cap}]";
    for (const auto& [text, part] : mistakes)
        ExpectOnly({{"prefabs/thing.yaml", text}, {"prefabs/parts/lamp.yaml", lamp}}, part);
}

TEST(Diagnostics, NameTheCauseInTheText) {
    const Files mistakes{
        {"components:\n\tLamp: {}", ":2:1: error: YAML does not allow a tab"},
        {"components:\n  Lamp:\n  \tpower: 1", ":3:3: error: YAML does not allow a tab"},
        {"children:\n  - name: A\n\t- name: B", ":3:1: error: YAML does not allow a tab"},
        {"children:\n  - name: A\n\tactive: no", ":3:1: error: YAML does not allow a tab"},
        {"components:\n  Lamp:\n    power: 1,5", "decimal comma"},
        {"components: {Lamp: {power: 1,5}}", "decimal comma"},
        {"position: [1,5, 0, 2]", "decimal comma"},
        {"rotation: [0, 0,1, 0]", "decimal comma"},
        {"components: {Guard: {shifts: [1,5, 2,5]}}", "warning: this is read as a number of its own"},
        {"name: \"Ada\nactive: no\n", ":1:7: error: this quote is never closed"},
        {"position: [1, 2, 3\nname: A\n", ":1:11: error: this '[' is not closed"},
        {"name: A\n  active: no\n", "check the indentation"},
        {"name:\u00A0A\nactive: no\n", "line 1 has a no-break space"},
        {"name: A\n---\nname: B\n", "a second YAML document"},
        {",", ":1:1: error: invalid YAML"},
        {"name: a: b", ":1:8: error: unexpected ':'"},
        {"children:\n    - name: A\n  - name: B", ":3:3: error: this does not line up"},
        {"name: A\nactive\ntags: []", ":2:1: error: this is no 'key: value'"},
        {"components: {Lamp: {color: red power: 2}}", ":1:20: error: this '{' is not closed, or a comma is missing"},
        {R"(name: "C:\path")", ":1:10: error: invalid YAML: invalid escape"},
        {R"(name: "\ud83d")", ":1:8: error: invalid YAML"},
        {"name: caf\xE9\n", ":1:10: error: the file is not UTF-8"},
        {"\xFF\xFEn\0a\0"s, "not UTF-8"},
        {"name: !thing A", "unknown YAML tag"},
        {"name: *nothing", "anchor"},
        {"children: &a [*a]", "inside the value that it stands for"},
    };
    for (const auto& [text, part] : mistakes) ExpectOnly({{"prefabs/thing.yaml", text}}, part);
}

TEST(Diagnostics, NameTheCauseInTheSettings) {
    const Files mistakes{
        {"tickrate: 5", "did you mean 'tick_rate'?"},
        {"tick_rate: 0", "out of range"},
        {"scene: mian", "unknown scene 'mian'; did you mean 'main'?"},
        {"input: {steer: {postive: [d]}}", "did you mean 'positive'?"},
        {"climate: {wnd: 1}", "did you mean 'wind'?"},
        {"bindings: {Lamp: Troch}", "1 | bindings: {Lamp: Troch}"},
    };
    for (const auto& [text, part] : mistakes) ExpectOnly({{"tickwork.yaml", text}, Scene("")}, part);
    ExpectOnly({{"prefabs/a.yaml", ""}, {"prefabs/a.yml", ""}}, "has the same id");
    EXPECT_ERROR(LoadProject("no such folder", TestTypes()), "cannot open the project 'no such folder'");
}

TEST(Diagnostics, APrefabsPathThatFailsInASceneIsReportedOnceWithTheInstance) {
    ExpectOnly({{"prefabs/guard.yaml", "components: {Guard: {boss: Chief}}"},
                Scene("{name: A, prefab: guard}, {prefab: guard}")},
               "for 'A', from scenes/main.yaml:1:12");
}

TEST(Limits, Nesting) {
    ExpectOnly({{"prefabs/a.yaml", Repeat("[", 300) + Repeat("]", 300)}}, "deeper than the limit of 256");
    ExpectOnly({{"prefabs/a.yaml", Repeat("[", 1'000'000)}}, "deeper than the limit of 256");
    Files chain{{"prefabs/p300.yaml", ""}};
    for (int i = 0; i < 300; ++i)
        chain.emplace_back(fmt::format("prefabs/p{}.yaml", i), fmt::format("prefab: p{}", i + 1));
    ExpectOnly(chain, "deeper than the limit of 256");
}

TEST(Limits, AliasesAndPrefabsThatMultiply) {
    std::string aliases = "- &a0 x\n";
    Files prefabs{{"prefabs/p0.yaml", ""}};
    for (int i = 1; i <= 12; ++i) {
        aliases += fmt::format("- &a{} [{}]\n", i, Repeat(fmt::format("*a{}, ", i - 1), 10));
        prefabs.emplace_back(fmt::format("prefabs/p{}.yaml", i),
                             "children:\n" + Repeat(fmt::format("- prefab: p{}\n", i - 1), 10));
    }
    ExpectOnly({{"prefabs/a.yaml", aliases}}, "aliases expand past the limit");
    ExpectOnly(prefabs, "expand past the limit of 4000000 entities");
}

TEST(Limits, FileSizeAndErrorCount) {
    const TempFolder folder;
    folder.Write("scenes/main.yaml", "");
    std::filesystem::resize_file(folder.path() / "scenes/main.yaml", 300 << 20);
    EXPECT_ERROR(LoadProject(folder.path(), TestTypes()), "scenes/main.yaml: error: the file is larger than the limit");

    const std::vector<Diagnostic> problems = ProblemsOf({Scene(Repeat("{nme: A},\n", 1500))});
    ASSERT_EQ(problems.size(), 1001U);
    EXPECT_EQ(problems.back().message, "only the first 1000 errors are shown");
}

}  // namespace
}  // namespace tickwork::test
