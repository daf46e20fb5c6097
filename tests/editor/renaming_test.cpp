// What a renaming in a prefab does to the other files.

#include "desk.h"

namespace tickwork::test {
namespace {

constexpr const char* kPost = R"(entities:
  - prefab: guard  # by the gate
    children:
      - {name: Head, scale: 2, children: [{name: Hat, components: {Unit: {hp: 7}}}]}
  - name: Watcher
    components: {Unit: {motto: Guard/Head, target: "Guard/Head", route: [./Head, Guard/Head/../Head/Hat]}}
    children: [{name: Head}]
)";

/// A prefab that inherits from the guard, one that is spawned, and a scene with CRLF that reaches the guard through the
/// first.
Desk::Files Users() {
    return {
        {"prefabs/captain.yaml", "prefab: guard\nchildren: [{name: Head, position: [0, 3, 0]}]\n"},
        {"prefabs/arrow.yaml", "components: {Unit: {target: Guard/Head}}\n"},
        {"scenes/keep.yaml", "entities:\r\n- {name: Boss, prefab: captain, children: [{name: Head, active: no}]}\r\n"},
        {"scenes/empty.yaml", "entities: [{name: Head}]\n"}};
}

void RenameInGuard(Desk& desk, std::string_view path, std::string_view name) {
    desk->Open("prefabs/guard.yaml");
    desk[path].Rename(name);
}

TEST(Renaming, APrefabsChildIsFollowedInEveryFileAsOneStep) {
    Desk desk(kPost, Users());
    RenameInGuard(desk, "Guard/Head", "Skull");
    EXPECT_EQ(desk->Modified().size(), 5);
    EXPECT_TRUE(desk->Undo());
    EXPECT_TRUE(desk->Modified().empty());
    EXPECT_TRUE(desk->Redo());
    desk->Save();
    EXPECT_EQ(desk.OnDisk(),
              Replaced(Replaced(Replaced(kPost, "name: Head, s", "name: Skull, s"), "\"Guard/Head", "\"Guard/Skull"),
                       "Guard/Head/../Head/Hat", "Guard/Skull/../Skull/Hat"));
    EXPECT_EQ(desk.OnDisk("prefabs/arrow.yaml"), "components: {Unit: {target: Guard/Skull}}\n");
    EXPECT_EQ(desk.OnDisk("scenes/keep.yaml"), Replaced(Users()[2].second, "Head", "Skull"));
    desk->Open("scenes/keep.yaml");
    EXPECT_EQ(desk["Boss"].Children().size(), 1);
    EXPECT_EQ(desk["Boss/Skull"].Get("position"), Value(vec3(0, 3, 0)));

    desk->Open("prefabs/guard.yaml");
    EXPECT_TRUE(desk->Undo());
    desk->Save();
    EXPECT_EQ(desk.OnDisk(), kPost);
    for (const auto& [name, text] : Users()) EXPECT_EQ(desk.OnDisk(name), text);
    EXPECT_EQ(desk.reported, "");
}

TEST(Renaming, UndoKeepsWhatWasEditedInOtherFilesMeanwhile) {
    Desk desk(kPost);
    RenameInGuard(desk, "Guard/Head/Hat", "Helmet");
    desk->Open("scenes/main.yaml");
    EXPECT_EQ(desk["Guard/Head/Helmet"].Get("Unit.hp"), Value(7));
    desk["Guard/Head/Helmet"].Set("Unit.hp", 8);
    desk->Open("prefabs/guard.yaml");
    desk->Undo();
    desk->Save();
    EXPECT_EQ(desk.OnDisk(), Replaced(kPost, "hp: 7", "hp: 8"));
}

TEST(Renaming, InstancesThatHaveTheRootsNameAreFollowedToo) {
    Desk desk(kPost);
    desk->Open("prefabs/guard.yaml");
    desk->Group("Rename both", [&] {
        desk["Guard/Head"].Rename("Top");
        desk["Guard"].Rename("Sentry");
    });
    desk->Open("scenes/main.yaml");
    EXPECT_EQ(desk["Watcher"].Get("Unit.target"), Value(desk["Sentry/Top"].entity().handle()));
    EXPECT_EQ(desk["Sentry/Top/Hat"].Get("Unit.hp"), Value(7));
}

TEST(Renaming, APathThatLeavesThePrefabAndComesBackFollows) {
    Desk desk("entities: [{prefab: twin}]",
              {{"prefabs/twin.yaml", "components: {Unit: {target: twin/A}}\nchildren: [{name: A}]\n"}});
    desk->Open("prefabs/twin.yaml");
    const std::string before = desk->Text();
    desk["twin/A"].Rename("B");
    EXPECT_EQ(desk->Text(), "components: {Unit: {target: twin/B}}\nchildren: [{name: B}]\n");
    desk->Undo();
    EXPECT_EQ(desk->Text(), before);
}

TEST(Renaming, ACopysNewNameIsNoRenaming) {
    Desk desk(kPost);
    desk->Open("prefabs/guard.yaml");
    desk.Select({"Guard/Head"});
    desk->Duplicate();
    EXPECT_EQ(desk->Modified(), std::vector<std::string>{"prefabs/guard.yaml"});
}

TEST(Renaming, OneThatAnotherFileCannotFollowIsRefused) {
    Desk desk("entities: [{prefab: guard, children: [{name: Spear}]}]");
    EXPECT_ERROR(RenameInGuard(desk, "Guard/Head", "Spear"), "in scenes/main.yaml, Guard would have two children");
    EXPECT_TRUE(desk["Guard/Head"].alive());
    EXPECT_TRUE(desk->Modified().empty());

    RenameInGuard(desk, "Guard/Head", "Skull");
    desk->Open("scenes/main.yaml");
    desk["Guard/Spear"].Rename("Head");
    desk->Open("prefabs/guard.yaml");
    EXPECT_ERROR(desk->Undo(), "two children named 'Head'");
    EXPECT_TRUE(desk["Guard/Skull"].alive());
    EXPECT_EQ(desk->UndoLabel(), "Rename");
}

TEST(Renaming, RevertingThePrefabTakesTheOtherFilesBack) {
    Desk desk(kPost, Users());
    RenameInGuard(desk, "Guard/Head", "Skull");
    RenameInGuard(desk, "Guard/Skull", "Top");
    desk->Revert("prefabs/guard.yaml");
    EXPECT_TRUE(desk->Modified().empty());
}

TEST(Renaming, FilesThatLoadOnlyTogetherAreRecoveredTogether) {
    Desk desk("entities: [{prefab: guard}, {components: {Unit: {target: Guard/Head}}}]");
    RenameInGuard(desk, "Guard/Head", "Skull");
    desk.Reopen();
    desk->Recover();
    desk->Save();
    EXPECT_TRUE(Contains(desk.OnDisk(), "target: Guard/Skull"));
    EXPECT_TRUE(Contains(desk.OnDisk("prefabs/guard.yaml"), "name: Skull"));
}

}  // namespace
}  // namespace tickwork::test
