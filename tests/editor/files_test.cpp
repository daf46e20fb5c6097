// Saving, recovery, and changes on disk.

#include <thread>

#include "desk.h"

namespace tickwork::test {
namespace {

/// Runs frames until the editor has looked at the disk.
template <class Condition>
bool UpdateUntil(Desk& desk, Condition holds) {
    for (int naps = 0; naps < 3000 && !holds(); ++naps) {
        desk->Update(0.01);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return holds();
}

TEST(Files, UndoGoesBackPastASave) {
    Desk desk("entities: [{name: A}] # a");
    desk["A"].Rename("B");
    desk->Save();
    EXPECT_EQ(desk.OnDisk(), "entities: [{name: B}] # a");
    EXPECT_TRUE(desk->Modified().empty());
    desk->Undo();
    EXPECT_EQ(desk->Modified(), std::vector<std::string>{"scenes/main.yaml"});
    desk->Save();
    EXPECT_EQ(desk.OnDisk(), "entities: [{name: A}] # a");
}

TEST(Files, AChangeOnDiskIsTakenUpWhenNothingIsUnsaved) {
    Desk desk("entities: [{name: A}]");
    desk.folder.Write("scenes/main.yaml", "entities: [{name: Other}]");
    EXPECT_TRUE(UpdateUntil(desk, [&] { return desk["Other"].alive(); }));
    EXPECT_TRUE(desk->Modified().empty());

    desk.folder.Write("scenes/main.yaml", "entities: [{name: ");
    EXPECT_TRUE(UpdateUntil(desk, [&] { return Contains(desk.reported, "not taken up"); }));
    desk["Other"].Rename("Mine");
    EXPECT_ERROR(desk->Save(), "something else has changed scenes/main.yaml");
}

TEST(Files, AChangeOnDiskIsNeverSilentlyOverwritten) {
    Desk desk("entities: [{name: A}]");
    desk["A"].Rename("Mine");
    desk.folder.Write("scenes/main.yaml", "entities: [{name: Theirs}]");
    EXPECT_TRUE(UpdateUntil(desk, [&] { return !desk->Conflicts().empty(); }));
    EXPECT_TRUE(desk["Mine"].alive());
    EXPECT_ERROR(desk->Save(), "nothing was saved");
    EXPECT_EQ(desk.OnDisk(), "entities: [{name: Theirs}]");
    desk->Revert("scenes/main.yaml");
    EXPECT_TRUE(desk->Modified().empty());

    desk["Theirs"].Rename("Ours");
    desk.folder.Write("scenes/main.yaml", "entities: []");
    desk->Save(true);
    EXPECT_EQ(desk.OnDisk(), "entities: [{name: Ours}]");
}

TEST(Files, AChangedScriptKeepsUnsavedEditsAndTheirUndo) {
    Desk desk("entities: [{name: A, components: {Door: }}]", {{"scripts/a.as", "class Door : Component { int a; }"}});
    desk["A"].Set("Door.a", 1);
    desk.folder.Write("scripts/a.as", "class Door : Component { int b = 5; int a; }");
    desk->Reload();
    EXPECT_EQ(desk["A"].Get("Door.b"), Value(5));
    EXPECT_EQ(Of("Door", desk["A"].entity()).Get("a"), Value(1));
    EXPECT_TRUE(desk->Undo());
    EXPECT_EQ(Of("Door", desk["A"].entity()).Get("a"), Value(0));
}

TEST(Files, UnsavedWorkIsKeptForRecovery) {
    Desk desk("entities: [{name: A}]");
    const std::filesystem::path recovery = desk.folder.path() / "scenes/.main.yaml.recovery";
    desk["A"].Rename("B");
    desk->Update(0.01);
    EXPECT_EQ(ReadFile(recovery), "entities: [{name: B}]");
    desk["B"].Rename("C");
    desk.Reopen();
    desk.Reopen();  // It stays until it is asked for.
    ASSERT_TRUE(desk->HasRecovery());
    EXPECT_TRUE(desk["A"].alive());
    desk->Recover();
    EXPECT_TRUE(desk["C"].alive());
    desk->Save();
    EXPECT_EQ(desk.OnDisk(), "entities: [{name: C}]");
    EXPECT_FALSE(std::filesystem::exists(recovery));

    desk["C"].Rename("D");
    desk.Reopen();
    desk->DiscardRecovery();
    EXPECT_FALSE(std::filesystem::exists(recovery));
    desk["C"].Rename("E");
    desk->Update(0.01);
    desk->Abandon();
    desk.Reopen();
    EXPECT_FALSE(desk->HasRecovery());
}

TEST(Files, UnsavedWorkOnAnotherFileIsMentionedAtTheStart) {
    const Desk desk("", {{"prefabs/.guard.yaml.recovery", "name: Old"}});
    EXPECT_TRUE(Contains(desk.reported, "unsaved work on prefabs/guard.yaml"));
}

TEST(Files, RecoveredWorkDoesNotSilentlyOverwriteANewerFile) {
    Desk desk("entities: [{name: A}]");
    desk.folder.Write("scenes/.main.yaml.recovery", "entities: [{name: Old}]");
    const std::filesystem::path scene = desk.folder.path() / "scenes/main.yaml";
    std::filesystem::last_write_time(scene, std::filesystem::last_write_time(scene) + std::chrono::hours(1));
    desk.Reopen();
    desk->Recover();
    EXPECT_ERROR(desk->Save(), "something else has changed scenes/main.yaml");
}

TEST(Files, ANewSceneIsPlayedBeforeItIsSavedAndNoPathLeavesTheProject) {
    Desk desk("");
    for (const char* name : {"../main.yaml", "scenes/../../a.yaml", "/scenes/a.yaml", "scripts/a.yaml", "scenes/a"})
        EXPECT_ERROR(desk->Open(name), "is no scene or prefab");
    desk->Open("scenes/deep/cellar.yaml");
    desk->Create("guard");
    desk->Play();
    EXPECT_TRUE(desk->game()->Find("Guard").alive());
    desk->Save();
    EXPECT_EQ(desk.OnDisk("scenes/deep/cellar.yaml"), "entities:\n  - prefab: guard\n");
}

}  // namespace
}  // namespace tickwork::test
