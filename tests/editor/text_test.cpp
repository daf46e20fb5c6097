// What an edit does to a file's text.

#include "desk.h"

namespace tickwork::test {
namespace {

constexpr const char* kCommented = R"(# The yard.

entities:
  # Towers

  # The tall one.
  - name:   'Tower'   # keep
    position: [4.0, 0,  2]   # metres
    components:
      Unit: {hp: 0x10}  # hex
      # Squad:

  - {name: Well, scale: 2}   # on one line

  # Last.
  - prefab: guard
)";

TEST(Text, AnUntouchedFileKeepsEveryByte) {
    const std::string odd = "\xEF\xBB\xBF%YAML 1.2\r\n---\r\nentities:\n-   ? name\r\n    : A\r\n...\r\n# no line end";
    for (const std::string& text : {std::string(kCommented), odd, std::string(), std::string("# nothing\n")}) {
        EXPECT_EQ(Desk(text)->Text(), text);
    }
}

TEST(Text, AChangedValueIsAllThatChanges) {
    Desk desk(kCommented);
    desk["Tower"].Set("Unit.hp", 7);
    desk["Well"].Rename("Pit: deep");
    EXPECT_EQ(desk->Text(), Replaced(Replaced(kCommented, "0x10", "7"), "Well", "\"Pit: deep\""));
}

TEST(Text, NewKeysGoWhereAPersonWouldPutThem) {
    Desk desk(kCommented);
    desk["Tower"].Set("rotation", vec3(0, 90, 0));
    desk["Tower"].Set("Unit.stats.level", 3);
    desk["Guard"].Rename("Sentry");
    desk["Sentry/Head/Hat"].Set("Unit.motto", "true");
    std::string expected = Replaced(kCommented, "# metres\n", "# metres\n    rotation: [0, 90, 0]\n");
    expected = Replaced(expected, "0x10", "0x10, stats: {level: 3}");
    EXPECT_EQ(desk->Text(), Replaced(expected, "prefab: guard", R"(name: Sentry
    prefab: guard
    children:
      - name: Head
        children:
          - name: Hat
            components:
              Unit: {motto: "true"})"));
    desk["Sentry/Head/Hat"].Revert("Unit.motto");
    EXPECT_EQ(desk->Text(), Replaced(expected, "prefab: guard", "name: Sentry\n    prefab: guard"));
}

TEST(Text, AnEntityTakesItsOwnCommentsAlongAndLeavesHeadings) {
    Desk desk(kCommented);
    desk["Tower"].SetParent(desk["Guard"]);
    EXPECT_EQ(desk->Text(), R"(# The yard.

entities:
  # Towers

  - {name: Well, scale: 2}   # on one line

  # Last.
  - prefab: guard
    children:
      # The tall one.
      - name:   'Tower'   # keep
        position: [4.0, 0,  2]   # metres
        components:
          Unit: {hp: 0x10}  # hex
          # Squad:
)");
    desk["Guard"].SetParent(desk["Well"]);
    EXPECT_TRUE(Contains(desk->Text(), "  - name: Well   # on one line\n    scale: 2\n    children:\n      # Last.\n"));
    EXPECT_TRUE(Contains(desk->Text(), "\n              # Squad:\n"));
}

TEST(Text, ANewEntityTakesAfterItsNeighbour) {
    Desk desk("entities:\n  - {name: A}\n\n  - name: B\n");
    desk.Select({"A", "B"});
    desk->Duplicate();
    EXPECT_EQ(desk->Text(), "entities:\n  - {name: A}\n  - {name: A 2}\n\n  - name: B\n\n  - name: B 2\n");
}

TEST(Text, ListsInBracketsKeepTheirComments) {
    Desk desk("entities: [\n  {name: A}, # first\n  # second\n  {name: B},\n  {name: C} # third\n]\n");
    desk["A"].Delete();
    desk->Create("guard");
    EXPECT_EQ(desk->Text(), "entities: [\n  # second\n  {name: B},\n  {name: C}, # third\n  {prefab: guard}\n]\n");
}

TEST(Text, LineEndsAndTheByteOrderMarkStay) {
    Desk desk(
        "\xEF\xBB\xBF"
        "entities:\r\n- name: A # a\r\n");
    desk->Create("guard");
    EXPECT_EQ(desk->Text(),
              "\xEF\xBB\xBF"
              "entities:\r\n- name: A # a\r\n- prefab: guard\r\n");
}

TEST(Text, AnAliasIsWrittenOutOnlyWhenItsAnchorChanges) {
    const std::string text = R"(entities:
  - &base {name: A, components: &parts {Unit: {hp: 1}}}
  - {name: B, components: *parts} # b
  - <<: *base
    name: C
)";
    Desk desk(text);
    desk["C"].Set("scale", vec3(2));
    EXPECT_EQ(desk->Text(), Replaced(text, "*base\n", "*base\n    scale: [2, 2, 2]\n"));
    desk["A"].Set("Unit.hp", 2);
    desk->Save();
    EXPECT_TRUE(Contains(desk.OnDisk(), "  - {name: B, components: {Unit: {hp: 1}}} # b\n"));
    desk.Reopen();
    EXPECT_EQ(desk["A"].Get("Unit.hp"), Value(2));
    EXPECT_EQ(desk["C"].Get("Unit.hp"), Value(1));
    EXPECT_EQ(desk.reported, "");
}

TEST(Text, AFormerNameIsChangedInPlace) {
    Desk desk("entities: [{name: A, class: Unit, components: {Unit: {health: 1}}}]");
    desk["A"].Set("Unit.hp", 2);
    desk["A"].Set("class.hp", 3);
    EXPECT_EQ(desk->Text(), "entities: [{name: A, class: {type: Unit, hp: 3}, components: {Unit: {health: 2}}}]");
}

TEST(Text, AnEmptyFileFillsAndEmptiesAgain) {
    Desk desk("# To do.\n");
    const EntitySource made = desk->Create("");
    EXPECT_EQ(desk->Text(), "# To do.\nentities:\n  - name: Entity\n");
    made.Delete();
    EXPECT_EQ(desk->Text(), "# To do.\n");
}

TEST(Text, AFormThatCannotBeKeptIsWrittenAfreshWithAWarning) {
    Desk desk("entities:\n- ? name\n  : A\n");
    desk["A"].Rename("B");
    desk->Save();
    EXPECT_EQ(desk.OnDisk(), "entities:\n  - name: B\n");
    EXPECT_TRUE(Contains(desk.reported, "written afresh"));
}

}  // namespace
}  // namespace tickwork::test
