#include "desk.h"

namespace tickwork::test {
namespace {

constexpr const char* kCamp = R"(entities:
  - name: Tower
    position: [10, 0, 0]
    rotation: [0, 90, 0]
    children: [{name: Bell, components: {Unit: {target: ..}}}]
  - {name: Watch, components: {Unit: {target: Tower/Bell, route: [Tower, Guard/Head]}, Squad: {leader: Guard}}}
  - prefab: guard
)";

std::string TargetOf(EntitySource source) {
    const Entity target = Of<Unit>(source.entity())->target;
    return target.alive() ? target.path() : "none";
}

TEST(Commands, AValueComesFromTheFileThePrefabOrTheType) {
    Desk desk(kCamp);
    const EntitySource guard = desk["Guard"];
    const Entity entity = guard.entity();
    EXPECT_EQ(guard.Get("Unit.hp"), Value(50));
    EXPECT_EQ(guard.Get("Unit.stats.speed"), Value(2.F));
    guard.Set("Unit.hp", 50);
    EXPECT_FALSE(guard.IsOverridden("Unit.hp"));
    EXPECT_EQ(desk->UndoLabel(), "");

    guard.Set("Unit.hp", 7);
    guard.Set("Unit.stats.speed", 9);
    EXPECT_TRUE(guard.IsOverridden("Unit.hp"));
    EXPECT_EQ(Of<Unit>(entity)->hp, 7);
    guard.Revert("Unit.hp");
    guard.Revert("Unit.stats.speed");
    EXPECT_EQ(Of<Unit>(entity)->hp, 50);
    EXPECT_EQ(Of<Unit>(entity)->stats.speed, 2);
    EXPECT_EQ(desk->Text(), kCamp);
}

TEST(Commands, WhatTheLoaderWouldRefuseChangesNothing) {
    Desk desk(kCamp);
    EXPECT_ERROR(desk["Guard"].Set("Unit.hp", 5000), "Guard: field 'hp': 5000 is out of range");
    EXPECT_ERROR(desk["Guard"].Set("Unit.hpp", 1), "did you mean 'hp'");
    EXPECT_ERROR(desk["Guard"].Set("Unit.target", "Nowhere"), "cannot follow the path 'Nowhere'");
    EXPECT_ERROR(desk["Guard"].AddComponent("Unti"), "did you mean 'Unit'");
    EXPECT_ERROR(desk["Guard"].RemoveComponent("Unit"), "Watch: it needs a Unit on 'Guard'");
    EXPECT_ERROR(desk["Guard"].Rename("a/b"), "cannot be an entity's name");
    EXPECT_ERROR(desk["Guard"].Rename("Tower"), "needs a name that no sibling has");
    EXPECT_ERROR(desk["Guard/Head"].Delete(), "comes from the prefab 'guard'");
    EXPECT_ERROR(desk["Tower"].SetParent(desk["Tower/Bell"]), "cycle");
    EXPECT_ERROR(desk->Create("gaurd"), "did you mean 'guard'");
    EXPECT_ERROR(desk->Paste("hello"), "nothing to paste");
    EXPECT_ERROR(desk->Paste("entities: [{nmae: A}]"), "did you mean 'name'");
    EXPECT_ERROR(desk->Group("Two",
                             [&] {
                                 desk["Tower"].Set("id", 5);
                                 desk["Guard"].Set("id", 5);
                             }),
                 "the id 5 is already taken by 'Tower'");
    EXPECT_ERROR(desk->Group("Clash", [&] { desk->Create("", desk["Guard/Head"]).Rename("Hat"); }),
                 "the prefab brings");
    EXPECT_EQ(desk->Text(), kCamp);
    EXPECT_FALSE(desk->Undo());
    EXPECT_EQ(desk->world().Entities().size(), 6U);
}

TEST(Commands, ReferencesFollowRenamingsAndMoves) {
    Desk desk(kCamp);
    desk["Tower"].Rename("Keep");
    EXPECT_TRUE(Contains(desk->Text(), "{target: Keep/Bell, route: [Keep, Guard/Head]}"));
    desk["Keep/Bell"].SetParent(desk["Guard/Head"]);
    EXPECT_EQ(desk["Guard/Head/Bell"].Get("position"), Value(vec3(10, -2, 0)));
    EXPECT_EQ(desk["Guard/Head/Bell"].entity().position(), vec3(10, 0, 0));
    desk->Save();
    desk.Reopen();
    EXPECT_EQ(TargetOf(desk["Watch"]), "Guard/Head/Bell");
    EXPECT_EQ(TargetOf(desk["Guard/Head/Bell"]), "Keep");
}

TEST(Commands, APrefabsReferenceIsMendedByAnOverride) {
    Desk desk("entities: [{name: Tower}, {prefab: fan}]",
              {{"prefabs/fan.yaml", "components: {Unit: {target: Tower}}"}});
    desk["Tower"].Rename("Keep");
    EXPECT_EQ(desk->Text(), "entities: [{name: Keep}, {prefab: fan, components: {Unit: {target: Keep}}}]");
    EXPECT_EQ(TargetOf(desk->Create("fan")), "none");
    EXPECT_TRUE(Contains(desk.reported, "there is no 'Tower' here"));
}

TEST(Commands, DeletingEmptiesReferencesAndUndoRestoresThem) {
    Desk desk(kCamp);
    const EntitySource tower = desk["Tower"];
    desk.Select({"Tower", "Tower/Bell"});
    EXPECT_TRUE(desk->DeleteSelection());
    EXPECT_FALSE(tower.alive());
    EXPECT_ERROR(tower.name(), "has been deleted");
    EXPECT_EQ(TargetOf(desk["Watch"]), "none");
    desk->Undo();
    EXPECT_EQ(tower.name(), "Tower");
    EXPECT_EQ(TargetOf(desk["Watch"]), "Tower/Bell");
    EXPECT_EQ(desk->Selection().size(), 2U);
}

TEST(Commands, AnEntityThatIsBuiltAnewKeepsItsChildrenAndWhatRefersToIt) {
    Desk desk(kCamp);
    const Entity bell = desk["Tower/Bell"].entity();
    EXPECT_EQ(desk["Tower"].AddComponent("Unit"), "Unit");
    EXPECT_EQ(desk["Tower"].AddComponent("Unit"), "Unit2");
    EXPECT_EQ(bell.parent(), desk["Tower"].entity());
    EXPECT_EQ(Of<Unit>(bell)->target, desk["Tower"].entity());
    desk["Guard/Head/Hat"].RemoveComponent("Unit");
    EXPECT_TRUE(Contains(desk->Text(), "remove: [Unit]"));
    desk["Guard/Head/Hat"].Revert("remove");
    EXPECT_EQ(desk["Guard/Head/Hat"].Keys(), std::vector<std::string>{"Unit"});
}

TEST(Commands, CopiesReferToEachOtherAndToWhatWasNotCopied) {
    Desk desk(kCamp);
    desk.Select({"Watch", "Tower"});
    desk->Paste(desk->Copy(), desk["Guard"]);
    EXPECT_EQ(TargetOf(desk["Guard/Watch"]), "Guard/Tower/Bell");
    EXPECT_EQ(Of<Squad>(desk["Guard/Watch"].entity())->leader.entity(), desk["Guard"].entity());
    desk.Select({"Watch", "Tower"});
    EXPECT_TRUE(desk->Duplicate());
    EXPECT_EQ(TargetOf(desk["Watch 2"]), "Tower 2/Bell");
    EXPECT_EQ(desk->Roots()[1].name(), "Tower 2");
    EXPECT_EQ(desk->Selection().front().name(), "Watch 2");
    EXPECT_EQ(desk->Create("guard").name(), "Guard 2");
    EXPECT_EQ(desk->Create("guard").name(), "Guard 3");
}

TEST(Commands, ADragIsOneStepAndCanBeCancelled) {
    Desk desk(kCamp);
    for (const bool cancelled : {true, false}) {
        desk->BeginStep("Drag");
        for (const float x : {1.F, 2.F, 3.00001F}) {
            desk["Guard"].set_world_transform({.position = {x, 0, 0}});
            desk->Update(0.01);
        }
        cancelled ? desk->CancelStep() : desk->EndStep();
        EXPECT_EQ(desk->Text(), kCamp + std::string(cancelled ? "" : "    position: [3, 0, 0]\n"));
    }
    EXPECT_EQ(desk->UndoLabel(), "Drag");
    desk->Undo();
    EXPECT_EQ(desk->Text(), kCamp);
    desk->Redo();
    EXPECT_EQ(desk["Guard"].entity().position().x, 3);
}

TEST(Commands, APrefabIsMadeFromTheSelection) {
    Desk desk(kCamp);
    desk.Select({"Tower"});
    EXPECT_ERROR(desk->MakePrefab("guard"), "there is a prefabs/guard.yaml already");
    EXPECT_ERROR(desk->MakePrefab("../out"), "is no scene or prefab");
    EXPECT_EQ(desk->MakePrefab("props/tower").prefab(), "props/tower");
    EXPECT_EQ(desk.OnDisk("prefabs/props/tower.yaml"),
              "children:\n  - name: Bell\n    components:\n      Unit: {target: ..}\n");
    EXPECT_TRUE(desk["Tower/Bell"].inherited());
    EXPECT_EQ(TargetOf(desk["Watch"]), "Tower/Bell");

    desk.Select({"Tower", "Guard"});
    EXPECT_EQ(desk->MakePrefab("post").Get("position"), Value(vec3(5, 0, 0)));
    EXPECT_EQ(TargetOf(desk["Watch"]), "post/Tower/Bell");
    EXPECT_EQ(desk["post/Tower"].entity().position(), vec3(10, 0, 0));
    while (desk->Undo()) {
    }
    EXPECT_EQ(desk->Text(), kCamp);
}

TEST(Commands, AnEditedPrefabReachesItsInstancesBeforeItIsSaved) {
    Desk desk(kCamp);
    desk["Guard"].Set("Unit.motto", "Halt");
    desk->Open("prefabs/guard.yaml");
    EXPECT_ERROR(desk["Guard"].Delete(), "the root of a prefab");
    EXPECT_ERROR(desk->Create("guard"), "cannot hold itself");
    desk["Guard"].Set("Unit.hp", 60);
    desk->Open("scenes/main.yaml");
    EXPECT_EQ(Of<Unit>(desk["Guard"].entity())->hp, 60);
    EXPECT_EQ(desk->Modified().size(), 2U);
    EXPECT_TRUE(desk->Undo());

    desk->Open("prefabs/guard.yaml");
    desk["Guard/Head"].Delete();
    EXPECT_ERROR(desk->Save(), "cannot follow the path 'Guard/Head'");
    EXPECT_EQ(desk.OnDisk("prefabs/guard.yaml"), kGuardPrefab);
    desk->Undo();
    EXPECT_EQ(desk->Create("").path(), "Guard/Entity");
    desk->Save();
    desk->Open("scenes/main.yaml");
    EXPECT_TRUE(desk["Guard/Entity"].inherited());
}

TEST(Commands, EveryStandardComponentCanBeAddedOrSaysWhatItNeeds) {
    Desk desk("");
    const Registry types = StandardTypes();
    for (const auto& type : types.component_types()) {
        if (type->role != detail::Role::Component || type->abstract) continue;
        const EntitySource source = desk->Create("");
        const std::string error = ErrorOf([&] { return source.AddComponent(type->name); });
        EXPECT_TRUE(error == "(no error)" || Contains(error, "needs a")) << type->name;
    }
    desk->Update(0.01);
    desk->Save();
    EXPECT_NO_THROW(static_cast<void>(desk.Load()));
    EXPECT_EQ(desk.reported, "");
}

}  // namespace
}  // namespace tickwork::test
