// Each editor hook, reached by the action that a user would take.

#include "desk.h"

namespace tickwork::test {
namespace {

/// `Thing` has the script as its entity class, E, and as a component, C.
Desk::Files Hooks(const std::string& members) {
    return {{"scripts/a.as",
             "class Hooks : Component { string who; int size; "
             "void Say(const string &in what) { Print(who + ' ' + what); }\n" +
                 members + "\n}"},
            {"prefabs/thing.yaml", "name: Thing\nclass: {type: Hooks, who: E}\ncomponents: {Hooks: {who: C}}"}};
}

constexpr const char* kThing = "entities: [{prefab: thing}, {name: Other}]";

TEST(Hooks, CreateIsCalledForWhatIsMadeOrComesBackButNotOnLoad) {
    Desk desk(kThing, Hooks(R"(
        void OnEditorInit() override { Say("init"); }
        void OnEditorCreate() override { Say("create"); }
        void OnEditorDelete() override { Say("delete"); }
        void OnEditorRename(const string &in old_name) override { Say(old_name + " to " + entity.name); })"));
    EXPECT_EQ(desk.Printed(), "E init, C init");
    desk["Thing"].Delete();
    EXPECT_EQ(desk.Printed(), "E delete, C delete");
    desk->Undo();
    EXPECT_EQ(desk.Printed(), "E init, C init, E create, C create");
    desk->Create("thing");
    EXPECT_EQ(desk.Printed(), "E init, C init, E create, C create");
    desk->Undo();
    EXPECT_EQ(desk.Printed(), "E delete, C delete");
    desk["Thing"].Rename("It");
    EXPECT_EQ(desk.Printed(), "E Thing to It, C Thing to It");
    desk["It"].AddComponent("Unit");
    EXPECT_EQ(desk.Printed(), "E init, C init");
}

TEST(Hooks, MovingHidingAndFramesReachDescendantsToo) {
    Desk desk("entities: [{name: Top, children: [{prefab: thing}]}]", Hooks(R"(
        void OnEditorSetTransform() override { Say("at " + entity.position.x); }
        void OnEditorMakeVisible(bool visible) override { Say("visible " + visible); }
        void OnEditorUpdate(float dt) override { Say("for " + dt + " " + world.editing); }
        void OnEditorSetVisualiser(const string &in kind) override { Say("mode " + kind); }
        void OnChildAdded(Entity child) override { Say("no event comes"); })"));
    desk.Printed();
    desk["Top"].Set("position", vec3(3, 0, 0));
    EXPECT_EQ(desk.Printed(), "E at 3, C at 3") << desk.reported;
    desk->SetHidden(desk["Top"], true);
    desk->SetHidden(desk["Top"], false);
    EXPECT_EQ(desk.Printed(), "E visible false, C visible false, E visible true, C visible true");
    desk->Create("", desk["Top/Thing"]);
    desk["Top/Thing"].Set("Hooks.enabled", false);
    desk->Update(0.5);
    EXPECT_EQ(desk.Printed(), "E for 0.5 true");
    desk->SetVisualiser("paths");
    EXPECT_EQ(desk.Printed(), "E mode paths, C mode paths");
}

TEST(Hooks, AnyFalseVetoes) {
    for (const std::string refuser : {"E", "C"}) {
        std::string members;
        for (const char* hook : {"CanDelete", "CanRename", "CanCopy"})
            members +=
                fmt::format("bool OnEditor{}() override {{ Say('asked'); return who != '{}'; }}\n", hook, refuser);
        Desk desk("entities: [{name: Top, children: [{prefab: thing}]}]", Hooks(members));
        desk.Select({"Top"});
        EXPECT_FALSE(desk->DeleteSelection());
        EXPECT_EQ(desk.Printed(), refuser == "E" ? "E asked" : "E asked, C asked");
        EXPECT_FALSE(desk["Top/Thing"].Rename("It"));
        EXPECT_EQ(desk->Copy(), "");
        EXPECT_FALSE(desk->Duplicate());
        EXPECT_TRUE(desk->Modified().empty());
    }
}

TEST(Hooks, AClickMeetsBoundsAndSelectsTheOwner) {
    Desk desk("entities: [{prefab: thing, position: [0, 0, 10]}, {name: Other, position: [9, 9, 9]}]", Hooks(R"(
        Bounds OnEditorGetBounds() override { Bounds box; box.min = vec3(-2, -2, -2); box.max = vec3(2, 2, 2); return box; }
        bool OnEditorCanSelect() override { return size != 1; }
        Entity OnEditorGetEditableOwner() override { return size == 2 ? world.Find("Other") : Entity(); })"));
    const auto click = [&](float x) { return desk->Pick({x, 0, 0}, {0, 0, 1}); };
    EXPECT_EQ(click(1.9F), desk["Thing"]);
    EXPECT_EQ(click(2.1F), EntitySource());
    desk["Thing"].Set("Hooks.size", 1);
    EXPECT_EQ(click(0), EntitySource());
    desk.Select({"Thing", "Other"});
    EXPECT_EQ(desk->Selection(), std::vector{desk["Other"]});
    desk["Thing"].Set("Hooks.size", 2);
    EXPECT_EQ(click(0), desk["Other"]);
    desk->SetHidden(desk["Thing"], true);
    EXPECT_EQ(click(0), EntitySource());
}

TEST(Hooks, EditsMadeInAHookJoinTheStepThatCausedIt) {
    Desk desk(kThing, Hooks(R"(
        void OnEditorFieldChanged(const string &in name) override {
            Say(name + " " + size);
            if (name != "size") return;
            EntitySource source = editor.SourceOf(entity);
            source.Set("scale", vec3(size, 1, 1));
            editor.Create("guard", source).Set("Unit.hp", int(source.Get("Hooks.size")));
        })"));
    desk["Thing"].Set("Hooks.size", 3);
    EXPECT_EQ(desk.Printed(), "E Hooks.size 0, C size 3");
    EXPECT_EQ(desk["Thing"].entity().scale().x, 3);
    EXPECT_EQ(Of<Unit>(desk["Thing/Guard"].entity())->hp, 3);
    const std::string edited = desk->Text();
    desk->Undo();
    EXPECT_EQ(desk.Printed(), "E Hooks.size 0, C size 0");
    EXPECT_EQ(desk->Text(), kThing);
    desk->Redo();
    EXPECT_EQ(desk->Text(), edited);
    EXPECT_EQ(desk.reported, "");
}

TEST(Hooks, HooksThatAnswerEachOtherForEverAreStopped) {
    Desk desk(kThing, Hooks(R"(void OnEditorFieldChanged(const string &in name) override {
        if (name == "size") editor.SourceOf(entity).Set("Hooks.size", size + 1); })"));
    EXPECT_ERROR(desk["Thing"].Set("Hooks.size", 1), "stopped after 100 rounds");
    EXPECT_EQ(desk->Text(), kThing);
    EXPECT_EQ(Of("Hooks", desk["Thing"].entity(), "Hooks").Get("size"), Value(0));
}

TEST(Hooks, ChoicesMenusAndKeys) {
    Desk desk(kThing, Hooks(R"(
        array<string> OnEditorGetChoices(const string &in field) override {
            if (field != "who") return array<string>();
            return {who + "1", who + "2"};
        }
        array<string> OnEditorGetMenuItems() override { return {"Grow " + who, "Shrink " + who}; }
        void OnEditorMenu(int id) override { editor.SourceOf(entity).Set(key + ".size", id == 0 ? 1 : -1); }
        bool OnEditorKeyDown(const string &in name) override { Say(name); return name != "Delete"; })"));
    EXPECT_EQ(desk->ChoicesFor(desk["Thing"], "Hooks.who"), (std::vector<std::string>{"C1", "C2"}));
    EXPECT_TRUE(desk->ChoicesFor(desk["Thing"], "Hooks.size").empty());
    const std::vector<EditorMenuItem> menu = desk->MenuOf(desk["Thing"]);
    ASSERT_EQ(menu.size(), 4U) << desk.reported;
    EXPECT_EQ(menu[0].label, "Grow E");
    desk->Choose(menu[3]);
    EXPECT_EQ(desk["Thing"].Get("Hooks.size"), Value(-1));
    EXPECT_EQ(desk->UndoLabel(), "Shrink C");
    EXPECT_TRUE(desk->KeyDown("K"));
    desk.Select({"Thing"});
    EXPECT_TRUE(desk->KeyDown("K"));
    EXPECT_FALSE(desk->KeyDown("Delete"));
    EXPECT_EQ(desk.Printed(), "E K, C K, E Delete");
}

TEST(Hooks, AnchorsJoinEndToEnd) {
    Desk desk(R"(entities:
      - {name: A, rotation: [0, 90, 0], components: {Hooks: {who: A}}}
      - {name: B, position: [3, 0, 1.5], components: {Hooks: {who: B}}}
      - {name: C, position: [2, 0, 2], components: {Hooks: {who: C}}})",
              Hooks(R"(
        int OnEditorGetAnchorCount() override { return 2; }
        Anchor OnEditorGetAnchor(int index) override {
            Anchor end;
            end.position = vec3(0, 0, index == 0 ? -1 : 1);
            if (index == 0) end.rotation = quat(0, 1, 0, 0);
            return end;
        }
        bool OnEditorCanSnap(const AnchorSnap &in snap) override { return size == 0; }
        void OnEditorSnapped(const AnchorSnap &in snap) override {
            Say(snap.own_index + " meets " + snap.other_entity.name + snap.other_index + " " + snap.received);
        })"));
    desk->SetHidden(desk["C"], true);
    EXPECT_FALSE(desk->SnapToAnchor(desk["B"], 1));
    desk["A"].Set("Hooks.size", 1);
    EXPECT_FALSE(desk->SnapToAnchor(desk["B"], 2.5));
    desk->Undo();
    EXPECT_TRUE(desk->SnapToAnchor(desk["B"], 2.5));
    EXPECT_EQ(desk.Printed(), "B 0 meets A1 false, A 1 meets B0 true");
    EXPECT_TRUE(Contains(desk->Text(), "{name: B, position: [2, 0, 0], rotation: [0, 90, 0],"));
    desk->SetHidden(desk["C"], false);
    EXPECT_TRUE(desk->SnapToAnchor(desk["C"], 2));  // The joint of A and B is as near, but taken.
    EXPECT_EQ(desk["C"].Get("position"), Value(vec3(4, 0, 0)));
}

#if defined(TICKWORK_PHYSICS) && defined(TICKWORK_MODEL)
TEST(Hooks, PlacementLetsTheSelectionFallAsOneStep) {
    const std::string scene = R"(entities:
      - {name: Floor, position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [20, 1, 20]}}}
      - {name: Shelf, position: [5, 1, 0], components: {RigidBody: }}
      - {prefab: thing, position: [0, 3, 0], components: {RigidBody: {motion: static}}}
      - {name: Plain, position: [5, 4, 0], components: {Model: {size: [0.5, 0.5, 0.5]}}}
      - {name: Lost, position: [50, 0, 0]})";
    Desk desk(scene, Hooks(R"(
        void OnEditorPlacementBegin() override { Say("begin"); }
        void OnEditorEnablePhysics(bool on) override { Say(on + " " + (entity.position.y < 1)); })"));
    desk.Select({"Thing", "Plain", "Lost"});
    desk->SettleSelection();
    EXPECT_EQ(desk.Printed(), "E begin, C begin, E true false, C true false, E false true, C false true");
    EXPECT_NEAR(desk["Thing"].entity().position().y, 0.5, 0.03);
    EXPECT_NEAR(desk["Plain"].entity().position().y, 1.75, 0.03);
    EXPECT_EQ(desk["Shelf"].entity().position().y, 1);
    EXPECT_TRUE(Contains(desk.reported, "Lost was left where it was"));
    desk->Undo();
    EXPECT_EQ(desk->Text(), scene);
}
#endif

TEST(Hooks, WhatAComponentSpawnsIsNotSavedAndGoesWithIt) {
    Desk desk(kThing, Hooks(R"(void OnEditorInit() override { if (who == "E") world.Spawn("guard"); })"));
    EXPECT_FALSE(SourceOf(desk->world().Find("Guard")).alive());
    EXPECT_EQ(desk->Text(), kThing);
    desk["Thing"].AddComponent("Unit");
    EXPECT_EQ(desk->world().FindAll("Guard").size(), 1U);
    desk["Thing"].Delete();
    EXPECT_EQ(desk->world().Entities().size(), 1U);
}

TEST(Hooks, AnErrorEndsThatHookAloneAndAMisspelledOneDoesNotLoad) {
    Desk desk(kThing, Hooks(R"(void OnEditorRename(const string &in old_name) override {
        Say("renamed"); editor.SourceOf(entity).Set("Hooks.szie", 1); })"));
    desk["Thing"].Rename("It");
    EXPECT_EQ(desk.Printed(), "E renamed, C renamed");
    EXPECT_TRUE(Contains(desk.reported, "did you mean 'size'"));
    EXPECT_TRUE(Contains(desk.reported, "in entity It"));
    EXPECT_ERROR(Desk(kThing, Hooks("void OnEditorUpdat(float dt) {}")).reported, "'void OnEditorUpdate(float dt)'");
    EXPECT_ERROR(Desk(kThing, Hooks("bool OnEditorCanCopy(int n) { return true; }")).reported,
                 "'bool OnEditorCanCopy()'");
    EXPECT_ERROR(Desk(kThing, Hooks("void _WB_OnInit() {}")).reported, "'void OnEditorInit()'");
}

struct Fence {
    int posts = 0;
    std::string wood;

    void OnEditorFieldChanged(Self self, const std::string& name) const {
        if (name == "posts") SourceOf(self.entity()).Set("scale", vec3(posts, 1, 1));
    }
    [[nodiscard]] bool OnEditorCanDelete() const { return posts == 0; }
    static std::vector<std::string> OnEditorGetChoices(std::string_view /*field*/) { return {"oak", "ash"}; }
    static void OnEditorRename(const std::string& old_name) { Fail("it was {}", old_name); }
};

TEST(Hooks, ACppComponentHasThemToo) {
    Registry types = DeskTypes();
    types.Component<Fence>("Fence").Field("posts", &Fence::posts).Field("wood", &Fence::wood);
    Desk desk("entities: [{name: A, components: {Fence: }}]", {}, types);
    desk["A"].Set("Fence.posts", 4);
    EXPECT_EQ(desk["A"].entity().scale().x, 4);
    EXPECT_FALSE(desk["A"].Delete());
    EXPECT_EQ(desk->ChoicesFor(desk["A"], "Fence.wood").at(1), "ash");
    desk["A"].Rename("B");
    EXPECT_TRUE(Contains(desk.reported, "it was A"));
}

}  // namespace
}  // namespace tickwork::test
