#include <gtest/gtest.h>

#include "script/game.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

constexpr const char* kItemClass = "class Item : Data { int price; array<int> costs; dictionary notes; }\n";

Project LoadItems(const std::string& script, const std::string& rows = "wand: {price: 5, notes: {uses: [1, 2]}}") {
    return LoadWithState(kItemClass + script, {{"data/Item.yaml", rows}});
}

std::string OnStartDoes(const std::string& statements) {
    return "class Main : Component { void OnStart() override { " + statements + " } }";
}

TEST(ScriptData, NoScriptCanChangeMakeOrCopyARow) {
    for (const char* change : {R"(Item::Get("wand").price = 1;)", R"(Item@ item = Item::Get("wand"); item.price++;)",
                               R"(Item::All()[0].costs.insertLast(1);)", R"(Item::Get("wand").notes["a"] = 1;)"}) {
        EXPECT_ERROR(LoadItems(OnStartDoes(change)), "const") << change;
    }
    for (const char* making : {"Item item;", "Item();", R"(Item copy = Item::Get("wand");)", "array<Item> items;"})
        EXPECT_ERROR(LoadItems(OnStartDoes(making)), "'Item' is data") << making;

    Game game(LoadItems(OnStartDoes(R"(
        const dictionary@ notes = Item::Get("wand").notes;
        Print(cast<array<dictionaryValue>>(notes["uses"]) is null);
        array<int> copy = array<int>(notes["uses"]);
        copy[0] = 7;
        Print(notes);)")));
    EXPECT_EQ(game.Run(), "true\n{uses: [1, 2]}\n");
}

TEST(ScriptData, DefaultsCannotDependOnWhatDoesNotExistYet) {
    const std::string main = OnStartDoes("");
    EXPECT_ERROR(LoadItems(main + "int luck = 3; int Luck() { return luck; } class Loot : Data { int odds = Luck(); }"),
                 "the defaults of the data class Loot cannot use a global variable");
    EXPECT_ERROR(LoadItems(main + R"(class Loot : Data { const Item@ item = Item::Get("wand"); })"),
                 "cannot use other rows");
    EXPECT_ERROR(LoadItems(main + "class Loot : Data { Loot() {} }"), "a data class has no constructor");
}

TEST(ScriptData, AnUnknownIdIsAnErrorThatCreatesNothing) {
    Game game(LoadItems("class Bag : Component { const Item@ held; }" + OnStartDoes(R"(
        try { Item::Get("wnad"); } catch { Print(getExceptionInfo()); }
        try { Bag::AddTo(entity, {{"held", "axe"}}); } catch { Print(getExceptionInfo()); }
        Print(Bag::Of(entity));)")));
    const std::string printed = game.Run();
    EXPECT_TRUE(Contains(printed, "there is no Item 'wnad'; did you mean 'wand'?\n"));
    EXPECT_TRUE(Contains(printed, "there is no Item 'axe'\nnull\n"));
}

constexpr const char* kHolder = R"(class Main : Component {
    const Item@ held;
    void OnStart() override { @held = Item::Get("wand"); }
    void OnUpdate(float dt) override { Print(held is null ? -1 : held.price); }
})";

TEST(ScriptData, OnlyWhichRowIsMeantCountsAsState) {
    Game game(LoadItems(kHolder));
    Game patched(LoadItems(kHolder, "axe:\nwand: {price: 7}"));
    EXPECT_EQ(game.Run() + patched.Run(), "5\n7\n");
    EXPECT_EQ(StateHash(game.world()), StateHash(patched.world()));
    EXPECT_EQ(Checksum(game.world()), Checksum(patched.world()));

    const Component holder = Of("Main", patched.world().Find("Thing"));
    EXPECT_EQ(holder.Get("held").ToString(), Value("wand").ToString());
    holder.Set("held", "axe");
    EXPECT_NE(StateHash(game.world()), StateHash(patched.world()));
    EXPECT_NE(Checksum(game.world()), Checksum(patched.world()));
}

TEST(ScriptData, AHandleToARemovedRowIsDroppedWithAWarning) {
    Game game(LoadItems(kHolder));
    game.Run();
    const std::string output = Resumed(game, LoadItems(kHolder, "axe:")).Run();
    EXPECT_TRUE(Contains(output, "Main.held"));
    EXPECT_TRUE(Contains(output, "there is no Item 'wand'"));
    EXPECT_TRUE(output.ends_with("-1\n")) << output;
}

TEST(ScriptData, RowsOutlastCollectionsAndFitAnyWorldOfTheProject) {
    Game game(LoadItems(R"(class Main : Component {
        void OnUpdate(float dt) override {
            for (int i = 0; i < 40; i++) array<int> garbage(20000, -1);
            Print(Item::Get("wand").id + Item::Get("wand").notes);
        }
    })"));
    EXPECT_EQ(game.Run(2), "wand{uses: [1, 2]}\nwand{uses: [1, 2]}\n");
    Game other(game.world().project());
    other.world().Restore(game.world().Snapshot());
    EXPECT_EQ(other.Run(), "wand{uses: [1, 2]}\n");
}

TEST(ScriptData, AGamesOwnClassNamedDataKeepsItsMeaning) {
    Game game("class Data { int n = 1; } class More : Data {} class Row : ::Data { int n; }" +
                  OnStartDoes(R"(More more; more.n += Row::Get("a").n; Print(more.n);)"),
              {{"data/Row.yaml", "a: {n: 2}"}});
    EXPECT_EQ(game.Run(), "3\n");
}

struct Mineral : DataRow {
    int hardness = 1;
    DataRef<Mineral> beneath;
};

struct Seam {
    DataRef<Mineral> mineral;
    std::vector<DataRef<Mineral>> traces;
};

Registry MineralTypes() {
    Registry types = ScriptTypes();
    types.Data<Mineral>("Mineral")
        .Field("hardness", &Mineral::hardness)
        .Range(1, 10)
        .Field("beneath", &Mineral::beneath);
    types.Component<Seam>("Seam").Field("mineral", &Seam::mineral).Field("traces", &Seam::traces);
    return types;
}

TEST(NativeData, CppAndScriptsReadTheRowsOfAStruct) {
    Game game(
        OnStartDoes(R"(
                  Seam@ seam = Seam::Of(entity);
                  Print(Mineral::Get(seam.mineral).hardness + " " + Mineral::All()[1].id + " " + seam.traces);
                  seam.mineral = Mineral::Get("tin").beneath;)"),
        {{"data/Mineral.yaml", "tin: {hardness: 2, beneath: clay}\nclay:"},
         {"scenes/main.yaml", "entities: [{name: Hill, components: {Main: , Seam: {mineral: tin, traces: [clay]}}}]"}},
        MineralTypes());
    World& world = game.world();
    const Project& project = world.project();
    const Ref<Seam> seam = Of<Seam>(world.Find("Hill"));
    const WorldSnapshot before = world.Snapshot();
    EXPECT_EQ(game.Run(), "2 clay [clay]\n");
    EXPECT_EQ(&project.Row(seam->mineral), project.Rows<Mineral>().at(1));
    EXPECT_EQ(project.Row(seam->mineral).hardness, 1);
    EXPECT_FALSE(project.Row(seam->mineral).beneath);
    world.Restore(before);
    EXPECT_EQ(project.Row(seam->mineral).id, "tin");

    EXPECT_EQ(project.FindRow<Mineral>("gold"), nullptr);
    EXPECT_ERROR(project.Row<Mineral>("tni").id, "there is no Mineral 'tni'; did you mean 'tin'?");
    EXPECT_ERROR(Of("Seam", seam.entity()).Set("mineral", "gold"), "there is no Mineral 'gold'");
    EXPECT_EQ(project.RowIds("Mineral"), (std::vector<std::string>{"tin", "clay"}));
}

TEST(NativeData, AScriptCannotTakeTheNameOfItsFile) {
    EXPECT_ERROR(LoadScript("class Mineral : Data {}" + OnStartDoes(""), {}, MineralTypes()),
                 "the program has a data class named Mineral already");
}

}  // namespace
}  // namespace tickwork::test
