// A host's own types as fields: in files, scripts, snapshots and saves.

#include "support/host_types.h"

#include <set>

#include "base/fail.h"
#include "support/stage.h"
#include "tickwork/script/script.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

class HostTypes : public Staged {
protected:
    HostTypes() {
        AddScripting(types);
        AddState(types);
        types = WithFarm(types);
    }

    Entity BeginFarm(std::string_view fields = kFullFarm) {
        return Begin(fmt::format("- {{name: Home, components: {{Farm: {}}}}}", fields));
    }

    /// Runs statements, which have the full farm as `farm`, and returns what they printed.
    std::string Script(std::string_view statements, std::string_view members = "") {
        folder.Write("scripts/main.as", fmt::format("class Hand : Component {{ {} void OnStart() override {{ "
                                                    "Farm@ farm = Farm::Of(entity); {} }} }}",
                                                    members, statements));
        Begin(fmt::format("- {{name: Home, components: {{Farm: {}, Hand: }}}}", kFullFarm));
        return Run(1);
    }

    std::string LoadError(std::string_view fields) {
        return ErrorOf([&] { return BeginFarm(fields); });
    }

    Farm& farm() { return *Of<Farm>(world->Find("Home")); }
};

TEST_F(HostTypes, AFileSetsThem) {
    const Entity home = BeginFarm();
    EXPECT_EQ(farm().weights, (std::array{4.F, 5.F, 6.5F}));
    EXPECT_EQ(farm().grid[1][0], 3);
    EXPECT_EQ(farm().crops[0].label + farm().crops[1].label, "cornrye");
    EXPECT_EQ(farm().limit, 7);
    EXPECT_EQ(farm().spare.value_or(Crop()).yield, 9);
    EXPECT_EQ(farm().owner, home);
    EXPECT_EQ(farm().prices, (std::map<std::string, float>{{"beans", 3}, {"oats", 2.5}}));
    EXPECT_EQ(farm().by_number.at(10).yield + farm().by_number.at(-2).yield, 4);
    EXPECT_EQ(farm().partners.at(Season::Winter), Of<Farm>(home));
    EXPECT_EQ(farm().size, glm::vec2(1, 2));
    EXPECT_EQ(farm().cell, glm::ivec3(1, -2, 3));
    EXPECT_EQ(farm().pixels, glm::uvec2(640, 480));
    EXPECT_EQ(farm().matrix[3], glm::vec4(5, 6, 7, 1));
    EXPECT_EQ(farm().gate, (Transform{.position = {1, 2, 3}}));
    EXPECT_EQ(farm().wait, std::chrono::milliseconds(1500));
    EXPECT_EQ(farm().dice.state, 42U);
    EXPECT_EQ(farm().tree.name() + farm().hedge.at(0).name(), "oakelm");
}

TEST_F(HostTypes, AMistakeInAFileHasItsPlaceAndCause) {
    EXPECT_TRUE(
        Contains(LoadError("{size: [1, 2, 3]}"), "main.yaml:2:42: error: 'size' must have 2 items for vec2, not 3"));
    EXPECT_TRUE(Contains(LoadError("{size: [1,5, 2]}"), "not a decimal comma"));
    EXPECT_TRUE(Contains(LoadError("{size: [1, 51]}"), "51 is out of range"));
    EXPECT_TRUE(Contains(LoadError("{cell: [1, 2, 0.5]}"), "field 'cell'"));
    EXPECT_TRUE(Contains(LoadError("{grid: [[1, 2], [3]]}"), "must have 2 items for int[2], not 1"));
    EXPECT_TRUE(Contains(LoadError("{limit: 101}"), "101 is out of range"));
    EXPECT_TRUE(Contains(LoadError("{by_number: {ten: {}}}"), "'by_number' must be a number"));
    EXPECT_TRUE(Contains(LoadError("{by_number: {10: {}, 0xA: {}}}"), "duplicate key: 'by_number' has 10 already"));
    EXPECT_TRUE(Contains(LoadError("{partners: {Wintr: .}}"), "did you mean 'Winter'?"));
    EXPECT_TRUE(Contains(LoadError("{wait: 1e12}"), "out of range for a Duration"));
    EXPECT_TRUE(Contains(LoadError("{hedge: [oak, ash]}"),
                         R"(2:49: error: field 'hedge': "ash" is no Asset: there is no such asset)"));
}

TEST_F(HostTypes, AnOverrideReplacesAContainerAndMergesAStruct) {
    folder.Write("prefabs/farm.yaml", fmt::format("components: {{Farm: {}}}", kFullFarm));
    Begin(
        "- {name: Home, prefab: farm, components: {Farm: {prices: {rye: 1}, limit: null, spare: {label: flax}, "
        "gate: {scale: [2, 2, 2]}, plot: {stock: {}}}}}");
    EXPECT_EQ(farm().prices, (std::map<std::string, float>{{"rye", 1}}));
    EXPECT_EQ(farm().limit, std::nullopt);
    EXPECT_EQ(farm().spare.value_or(Crop{0}).yield, 1);
    EXPECT_EQ(farm().gate, (Transform{.position = {1, 2, 3}, .scale = vec3(2)}));
    EXPECT_EQ(farm().plot.depth, 0.25F);
    EXPECT_TRUE(farm().plot.stock.empty());

    const Entity spawned = world->Spawn("farm", SpawnOptions().Set("Farm.by_number", Fields{{"007", Fields()}}));
    EXPECT_EQ(Of("Farm", spawned).Get("by_number").ToString(), R"({"7": {yield: 1, label: "corn"}})");
    EXPECT_ERROR(Of("Farm", spawned).Set("weights", Value::List{1}), "expected 3 items for float[3], not 1");
}

TEST_F(HostTypes, APatchedPrefabReachesContainersThatTheGameLeftAlone) {
    folder.Write("prefabs/farm.yaml", "components: {Farm: {prices: {rye: 1, oats: 2}, crops: [{yield: 2}, {}]}}");
    Begin("- {name: Home, prefab: farm}");
    folder.Write("prefabs/farm.yaml", "components: {Farm: {prices: {rye: 5}, crops: [{yield: 3}, {}]}}");
    Reload(*world);
    EXPECT_EQ(farm().prices, (std::map<std::string, float>{{"rye", 5}}));
    EXPECT_EQ(farm().crops[0].yield, 3);
}

TEST_F(HostTypes, AChangeToAnyOfThemIsHashedRewoundSavedAndReplayed) {
    const std::vector<void (*)(Farm&)> changes{
        [](Farm& f) { f.weights[2] = 0; },
        [](Farm& f) { f.grid[1][1] = 0; },
        [](Farm& f) { f.crops[1].label = "a label that is too long to lie inside its string"; },
        [](Farm& f) { f.limit.reset(); },
        [](Farm& f) { f.spare = Crop{9, "flax"}; },
        [](Farm& f) { f.owner = Entity(); },
        [](Farm& f) { f.owner.reset(); },
        [](Farm& f) { f.prices["oats"] = 0; },
        [](Farm& f) { f.by_number[3]; },
        [](Farm& f) { f.partners[Season::Winter] = {}; },
        [](Farm& f) { f.size.y = 0; },
        [](Farm& f) { f.matrix[3][2] = 0; },
        [](Farm& f) { f.gate.scale.z = 0; },
        [](Farm& f) { f.wait += Duration(1); },
        [](Farm& f) { f.wait = Duration::max() - Duration(1); },
        [](Farm& f) { f.wait = Duration::max(); },
        [](Farm& f) { f.wait = Duration::min(); },
        [](Farm& f) { f.dice.Bits(); },
        [](Farm& f) { f.tree = {}; },
        [](Farm& f) { f.hedge[1] = {}; },
        [](Farm& f) { f.plot.stock.clear(); }};
    BeginFarm();
    const WorldSnapshot start = world->Snapshot();
    const std::uint64_t at_start = StateHash(*world);
    std::set<std::uint64_t> checksums{Checksum(*world)};
    for (const auto change : changes) {
        SCOPED_TRACE(checksums.size());
        change(farm());
        const std::uint64_t changed = StateHash(*world);
        const Duration wait = farm().wait;
        const std::string save = SaveToBytes(*world);
        EXPECT_TRUE(checksums.insert(Checksum(*world)).second);
        EXPECT_EQ(StateHash(World(world->Snapshot())), changed);
        world->Restore(start);
        EXPECT_EQ(StateHash(*world), at_start);
        LoadFromBytes(*world, save);
        EXPECT_EQ(StateHash(*world), changed);
        EXPECT_EQ(farm().wait, wait);
        world->Restore(start);
    }

    const std::filesystem::path file = folder.path() / "farm.replay";
    {
        const Recorder recorder(*world, file);
        for (const auto change : changes) {
            change(farm());
            Run(1);
        }
    }
    Replay replay(file);
    const World& again = replay.Begin(world->project());
    while (replay.Step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(StateHash(again), StateHash(*world));
}

TEST_F(HostTypes, AllNansInThemAreOne) {
    BeginFarm();
    const auto hashes_with = [&](float nan) {
        farm().weights[1] = farm().prices["oats"] = farm().matrix[2][1] = farm().plot.depth.emplace() = nan;
        return std::pair(Checksum(*world), StateHash(*world));
    };
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(hashes_with(kNan), hashes_with(-kNan));
}

TEST_F(HostTypes, ScriptsReadThem) {
    EXPECT_EQ(
        Script(R"(Print(farm.weights); Print(farm.grid[1][0]); Print(farm.crops[1].label);
        Print(int(farm.limit) + 1); Print(Crop(farm.spare).yield); Print(Entity(farm.owner).name);
        Print(farm.prices); Print(Crop(farm.by_number["10"]).yield); Print(cast<Farm>(farm.partners["Winter"]) is farm);
        Print(farm.size); Print(farm.cell); Print(farm.pixels.x); Print(farm.matrix * vec4(1, 1, 1, 1));
        Print(farm.gate.ToParent(vec3::One)); Print(farm.wait); Print(farm.tree); Print(farm.hedge);)"),
        "[4, 5, 6.5] 3 rye 8 9 Home {beans: 3, oats: 2.5} 3 true (1, 2) (1, -2, 3) 640 (7, 8, 9, 1) (2, 3, 4) 1.5 "
        "oak [elm, oak] ");
}

TEST_F(HostTypes, ScriptsWriteThem) {
    EXPECT_EQ(Script(R"(farm.weights = {7, 8, 9}; farm.grid = {{0, 20}, {0, 0}}; farm.limit = null; farm.owner = null;
        Crop crop; crop.yield = 5; farm.spare = crop; farm.by_number = {{"3", crop}};
        farm.prices = {{"rye", 4}}; dictionary prices = farm.prices; prices["hay"] = 0.5; farm.prices = prices;
        farm.size = vec2(1, 2) * 2; farm.size.x += 1; farm.cell += ivec3(1, 1, 1);
        farm.matrix = farm.matrix * farm.matrix.Inverse(); farm.matrix.w.x = 3;
        Transform gate = farm.gate; gate.position.y = 0; farm.gate = gate;
        Plot plot = farm.plot; plot.depth = 2; farm.plot = plot;
        farm.wait = 0.25; farm.tree = "elm"; Print(farm.limit is null);)"),
              "true ");
    EXPECT_EQ(farm().weights, (std::array{7.F, 8.F, 9.F}));
    EXPECT_EQ(farm().grid[0][1], 20);
    EXPECT_FALSE(farm().limit || farm().owner);
    EXPECT_EQ(farm().spare.value_or(Crop()).yield, 5);
    EXPECT_EQ(farm().prices, (std::map<std::string, float>{{"hay", 0.5}, {"rye", 4}}));
    EXPECT_EQ(farm().by_number.at(3).yield, 5);
    EXPECT_EQ(farm().size, glm::vec2(3, 4));
    EXPECT_EQ(farm().cell, glm::ivec3(2, -1, 4));
    EXPECT_EQ(farm().matrix[3], glm::vec4(3, 0, 0, 1));
    EXPECT_EQ(farm().gate.position, vec3(1, 0, 3));
    EXPECT_EQ(farm().wait, std::chrono::milliseconds(250));
    EXPECT_EQ(farm().tree.name(), "elm");
    EXPECT_EQ(farm().plot.depth, 2);
}

TEST_F(HostTypes, WhatDoesNotFitIsAScriptErrorAndChangesNothing) {
    for (const auto& [statement, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"farm.weights = {1, 2};", "expected 3 items for float[3], not 2"},
             {"farm.limit = \"many\";", "expected int, not \"many\""},
             {"farm.limit = 101;", "101 is out of range"},
             {"farm.size = vec2(1, 51);", "51 is out of range"},
             {"farm.by_number = {{\"ten\", 1}};", "at [ten]: expected int"},
             {"farm.wait = 1e12;", "out of range for a Duration"},
             {"farm.tree = \"ash\";", "\"ash\" is no Asset"}}) {
        Script("");
        const Value before = Read(Of("Farm", world->Find("Home")).type(), &farm());
        Script(statement);
        EXPECT_TRUE(Contains(TakeErrors(), cause));
        for (const char* field : {"weights", "limit", "size", "by_number", "wait", "tree"})
            EXPECT_EQ(Of("Farm", world->Find("Home")).Get(field), before[field]);
    }
}

TEST_F(HostTypes, AScriptThatDrawsFromAFieldsGeneratorAdvancesIt) {
    RandomGenerator dice{42};
    const int first = dice.Between(1, 1000);
    EXPECT_EQ(Script("Print(farm.dice.Between(1, 1000)); Print(farm.dice.Between(1, 1000));"),
              fmt::format("{} {} ", first, dice.Between(1, 1000)));
    EXPECT_EQ(farm().dice.state, dice.state);
    EXPECT_ERROR(Script("fixed.Fraction();", "RandomGenerator fixed { get { return RandomGenerator(); } }"), "fixed");
}

TEST_F(HostTypes, AScriptKeepsThemAsItsOwnState) {
    Script(R"(plot = farm.plot; kept["size"] = farm.size; sizes.insertLast(farm.size); place = farm.matrix;)",
           R"(Plot plot; dictionary kept; array<vec2> sizes; mat4 place; RandomGenerator dice;
           void OnUpdate(float dt) override {
               plot.depth = double(plot.depth) + dice.Fraction(); plot.stock["seed"] += 1; plot.cell.x++;
               Farm::Of(entity).plot = plot;
               Print(vec2(kept["size"]) + sizes[0]); Print(place.w.z); Print(plot.cell);
           })");
    const std::string save = SaveToBytes(*world);
    ExpectRewinds(3, [&] { return StateHash(*world); });
    const std::uint64_t later = StateHash(*world);
    LoadFromBytes(*world, save);
    EXPECT_EQ(Run(1), "(2, 4) 7 (10, 9) ");
    Run(2);
    EXPECT_EQ(StateHash(*world), later);
    EXPECT_EQ(farm().plot.stock.at("seed"), 8);
}

TEST_F(HostTypes, AFileSetsAScriptsVectorsAndScriptsComputeAsGlmDoes) {
    folder.Write("scripts/main.as", R"(class Sprite : Component {
        vec2 size; vec4 tint; ivec2 cell; mat4 place; Transform pivot; float length; vec4 unit;
        void OnStart() override { length = tint.Length(); unit = -tint / 3; Print(size.Dot(size)); Print(2 * cell - cell * cell); Print(place == mat4()); }
    })");
    const Entity sprite = Begin(
        "- components: {Sprite: {size: [3, 4], tint: [0.1, 0.7, 1.3, 9.9], cell: [1, 5], "
        "pivot: {rotation: [0, 90, 0]}}}");
    EXPECT_EQ(Run(1), "25 (1, -15) true ");
    const glm::vec4 tint(0.1F, 0.7F, 1.3F, 9.9F);
    EXPECT_EQ(Of("Sprite", sprite).Get("length"), Value(glm::length(tint)));
    EXPECT_EQ(Of("Sprite", sprite).Get("unit").As<Value::List>().at(1), Value(-tint.y / 3));
    EXPECT_EQ(Of("Sprite", sprite).Get("pivot")["rotation"], Value(FromEuler({0, 90, 0})));
}

TEST_F(HostTypes, ScriptsAndHostsKeepTheirOwnUsesOfTheseNames) {
    struct Point {
        double u = 1;
    };
    types = Registry();
    AddScripting(types);
    types.Struct<Point>("vec4").Field("u", &Point::u);
    types.Struct<glm::vec2>("Size").Field("width", &glm::vec2::x);
    folder.Write("scripts/main.as", R"(
        class ivec2 { string text = "own"; }
        int ivec3(int n) { return n + 1; }
        class Hand : Component {
            int RandomGenerator = 4;
            int Transform(int n) { return 2 * n; }
            void OnStart() override { Print(vec4().u + Size().width); Print(ivec2().text); Print(Transform(ivec3(RandomGenerator))); }
        })");
    Begin("- components: {Hand: }");
    EXPECT_EQ(Run(1), "1 own 10 ");
}

TEST_F(HostTypes, ASaveOutlastsAnArrayThatGrewOrShrankAndAKeyThatIsGone) {
    Registry table = types;
    std::string dropped;
    const auto migrated = [&](const Type& type, const Value& saved) {
        const auto note = [&](const std::string& path, const std::string& /*reason*/) { dropped += path + ' '; };
        return Migrate(type, saved, "f", note).value_or("nothing").ToString();
    };
    EXPECT_EQ(migrated(table.Of<std::array<int, 3>>(), Value::List{1, 2}), "[1, 2]");
    EXPECT_EQ(migrated(table.Of<std::optional<int>>(), 5), "5");
    EXPECT_EQ(dropped, "");
    EXPECT_EQ(migrated(table.Of<std::array<int, 1>>(), Value::List{1, 2, 3}), "[1]");
    EXPECT_EQ(migrated(table.Of<std::map<Season, int>>(), Fields{{"Spring", 1}, {"Winter", 2}}), "{Winter: 2}");
    EXPECT_EQ(migrated(table.Of<AssetHandle>(), "ash"), "\"nothing\"");
    EXPECT_EQ(dropped, "f[1] f[Spring] f ");
}

TEST_F(HostTypes, AnUnsupportedTypeIsAnErrorThatNamesItsMember) {
    struct Barn {
        std::set<int> stalls;
        std::map<float, int> by_weight;
        std::optional<Value> anything;
    };
    auto barn = types.Component<Barn>("Barn");
    EXPECT_ERROR(barn.Field("stalls", &Barn::stalls), "Barn.stalls: std::set<int");
    EXPECT_ERROR(barn.Field("by_weight", &Barn::by_weight), "Barn.by_weight: the key of a map must be");
    EXPECT_ERROR(barn.Field("anything", &Barn::anything), "Barn.anything: Value can be empty by itself");
    EXPECT_ERROR(barn.Method("Fill", [](Barn& /*barn*/, const char* /*with*/) {}), "Barn.Fill: char const*");
}

TEST_F(HostTypes, AMethodIsALambdaThatCapturesAndTakesThem) {
    struct Mill {};
    std::string ground;
    types.Component<Mill>("Mill").Method(
        "Grind", [&ground, factor = 2.F](Mill& /*mill*/, Self self, AssetHandle tree, std::optional<glm::vec2> size) {
            ground += self.entity().name() + tree.name();
            return size ? std::optional(*size * factor) : std::nullopt;
        });
    EXPECT_EQ(Script(R"(Mill@ mill = Mill::AddTo(entity);
        Print(vec2(mill.Grind("oak", vec2(1, 2)))); Print(mill.Grind("elm", null) is null);)"),
              "(2, 4) true ");
    EXPECT_EQ(ground, "HomeoakHomeelm");
}

}  // namespace
}  // namespace tickwork::test
