// Scripts in a whole world: checksums, the memory limit, suspended chunks, patches and recordings.

#include <set>

#include "script/game.h"
#include "support/temp_folder.h"
#include "tickwork/state/chunks.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork::test {
namespace {

/// Each frame does a few things at random to a graph of components, plain objects, parts of those and functions.
constexpr const char* kChurn = R"(
    class Node { Node@ next; array<int> numbers; array<int>@ alias; Pawn@ pawn; Entity entity; string text; float x; }
    class Tree { array<Tree> kids; int n; }
    array<Node@> pool(6); int ticks = 0; dictionary bag;
    int Roll(int sides) { return world.RandomInt(0, sides - 1); }
    Node@ AnyNode() { int i = Roll(6); if (pool[i] is null) @pool[i] = Node(); return pool[i]; }
    class Pawn : Component {
        Node own; Node@ node; Pawn@ rival; array<int>@ view; Tree tree; dictionary notes; Callback@ chore; Task job;
        void Hoard(array<int> &shared, Entity witness) {
            Node mine; @AnyNode().next = mine;
            foreach (Node@ each : pool) { WaitTicks(Roll(4)); shared.insertLast(1); mine.text += witness.alive; }
            mine.x = WaitForMessage(1000).id;
        }
        void Work() { own.x += 1; }
        void Act(Pawn@ other) {
            switch (Roll(28)) {
            case 0: @node = AnyNode(); break;
            case 1: @node = other.own; break;
            case 2: @node = null; @view = null; break;
            case 3: @rival = other; break;
            case 4: @view = other.own.numbers; break;
            case 5: if (view !is null) view.insertLast(Roll(9)); break;
            case 6: own.numbers.resize(Roll(2) * 300 + Roll(3)); break;
            case 7: if (node !is null) node.text += "x"; break;
            case 8: @AnyNode().next = node; break;
            case 9: @AnyNode().pawn = this; AnyNode().entity = entity; break;
            case 10: @pool[Roll(6)] = null; break;
            case 11: @pool[Roll(6)] = own; break;
            case 12: tree.kids.resize(Roll(3)); if (!tree.kids.isEmpty()) tree.kids[0].n++; break;
            case 13: notes["n" + Roll(3)] = own.numbers; break;
            case 14: @notes["node"] = AnyNode(); bag["e"] = other.entity; break;
            case 15: notes.deleteAll(); break;
            case 16: @chore = Callback(other.Work); break;
            case 17: { Node@ held = AnyNode(); CallLater(function() { held.x -= 1; Work(); }, 0.05 * Roll(4)); } break;
            case 18: entity.Destroy(); break;
            case 19: if (rival !is null) rival.own.text = "" + Roll(99); break;
            case 20: @AnyNode().alias = AnyNode().numbers; AnyNode().numbers.insertLast(1); break;
            case 21: ticks++; break;
            case 22: { array<int> litter(100000); } break;
            case 23: entity.Translate(vec3(1, 0, 0)); break;
            case 24: job = Start(function() { Hoard(other.own.numbers, other.entity); }); break;
            case 25: job = Start(function() { WaitFor(other.job); Work(); WaitUntil(function() { return ticks > 9; }); }); break;
            case 26: other.job.Cancel(); break;
            case 27: entity.Send(Message(1000)); break;
            }
        }
    }
    class Main : Component { void OnUpdate(float dt) override {
        array<Entity> pawns = world.FindAll("pawn");
        if (pawns.length() < 5) { world.Spawn("pawn"); return; }
        for (int i = 0; i < 2; i++) Pawn::Of(pawns[Roll(5)]).Act(Pawn::Of(pawns[Roll(5)]));
    } })";

Project ChurnProject(const std::string& script = kChurn) {
    return LoadWithState(script, {{"prefabs/pawn.yaml", "{name: pawn, components: {Pawn: }}"}});
}

TEST(ScriptChecksum, IsTheSameHoweverAWorldCameToItsState) {
    const Project project = ChurnProject();
    Game game(project);
    Game follower(project, Start::Nothing);
    std::vector<std::pair<WorldSnapshot, std::uint64_t>> moments;
    for (std::size_t frame = 0; frame < 300; ++frame) {
        ASSERT_EQ(game.Run(), "");
        const std::uint64_t checksum = Checksum(game.world());
        ASSERT_EQ(Checksum(Resumed(game, project).world()), checksum) << frame;

        moments.emplace_back(game.world().Snapshot(), checksum);
        const auto& [snapshot, expected] = moments[frame * 7919 % 1009 % moments.size()];
        follower.world().Restore(snapshot);
        ASSERT_EQ(Checksum(follower.world()), expected) << frame;
    }
}

TEST(ScriptChecksum, TellsApartWhatASaveDoes) {
    const std::vector<std::string> changes{"",
                                           "a.n = 1;",
                                           "@b = a;",
                                           "@b = own;",
                                           "@b = null;",
                                           "own.n = 1;",
                                           "b.list.insertLast(0);",
                                           "text = \"x\";",
                                           "global = 1;",
                                           "bag[\"k\"] = 1;",
                                           "bag[\"k\"] = 1.0;",
                                           "bag[\"j\"] = 1;",
                                           "@call = Callback(One);",
                                           "@call = Callback(Two);",
                                           "@me = this;",
                                           "who = entity;",
                                           "real = -real;"};
    std::set<std::uint64_t> checksums;
    for (const std::string& change : changes) {
        Game game(LoadWithState(R"(class Box { int n; array<int> list; } int global;
            class Main : Component { Box own; Box@ a = Box(); Box@ b = Box(); string text; dictionary bag; float real;
                Callback@ call; Main@ me; Entity who; void One() {} void Two() {}
                void OnUpdate(float dt) override { if (world.frame == 1) { )" +
                                change + " } } }"));
        game.Run();
        static_cast<void>(Checksum(game.world()));
        game.Run();
        EXPECT_TRUE(checksums.insert(Checksum(game.world())).second) << change;
    }
}

TEST(ScriptChecksum, TakesAllNaNsAsOne) {
    std::set<std::pair<std::uint64_t, std::uint64_t>> results;
    for (const std::string sign : {"", "-"}) {
        Game game(LoadWithState(R"(class Main : Component { double wide; array<float> narrow; vec3 v; dictionary bag;
            void OnStart() override { wide = )" +
                                sign + R"(sqrt(wide - 1); narrow.insertLast(wide); v.y = wide; bag["x"] = wide; } })"));
        game.Run();
        results.emplace(Checksum(game.world()), StateHash(game.world()));
    }
    EXPECT_EQ(results.size(), 1);
}

TEST(ScriptRecordings, NameTheSharedValueThatDiffers) {
    const TempFolder folder;
    {
        Game game(ChurnProject());
        const Recorder recorder(game.world(), folder.path() / "run.replay", {.from_start = true});
        game.Run(300);
    }
    const auto differences_with = [&](const std::string& from, const std::string& to) {
        std::string script = kChurn;
        Replay replay(folder.path() / "run.replay");
        replay.Begin(ChurnProject(script.replace(script.find(from), from.size(), to)), {});
        while (replay.Step()) {
        }
        std::string text;
        for (const Difference& each :
             replay.divergence() ? replay.divergence()->differences : std::vector<Difference>())
            text += each.where + "\n";
        return text;
    };
    EXPECT_EQ(differences_with("ticks++", "++ticks"), "");
    EXPECT_EQ(differences_with("ticks++", "ticks += 2"), "systems.scripts.globals.ticks\n");
    EXPECT_TRUE(differences_with("vec3(1, 0, 0)", "vec3(2, 0, 0)").ends_with(") position\n"));
}

struct Gauge {
    bool is_odd = false;
    std::int16_t level = 0;
    std::uint64_t count = 0;
    double total = 0;
    vec3 drift{0};
    quat turn{1, 0, 0, 0};
    std::string label;
};

TEST(Recordings, FollowMovesAndNumericFieldsFromFrameToFrame) {
    const auto project_with = [](const std::string& slip) {
        Registry types = ScriptTypes();
        AddState(types);
        types.Component<Gauge>("Gauge")
            .Field("is_odd", &Gauge::is_odd)
            .Field("level", &Gauge::level)
            .Field("count", &Gauge::count)
            .Field("total", &Gauge::total)
            .Field("drift", &Gauge::drift)
            .Field("turn", &Gauge::turn)
            .Field("label", &Gauge::label);
        return LoadScript(R"(class Main : Component { void OnUpdate(float dt) override {
            Gauge@ g = Gauge::Of(entity);
            g.is_odd = !g.is_odd; g.level -= 3; g.count += 1; g.total += dt; g.drift.y += 2;
            g.turn = quat::FromEuler(g.drift); entity.Translate(g.drift); entity.rotation = g.turn;
            entity.scale = vec3(1, 1, world.frame % 2 + 1);
            if (world.frame == 4) g.label = "half way";
            if (world.frame == 9) { )" +
                              slip + " } } }",
                          {{"scenes/main.yaml", "entities: [{name: Thing, components: {Gauge: , Main: }}]"}}, types);
    };
    const TempFolder folder;
    {
        Game game(project_with(""));
        const Recorder recorder(game.world(), folder.path() / "run.replay", {.from_start = true});
        game.Run(12);
    }
    Replay replay(folder.path() / "run.replay");
    replay.Begin(project_with("g.level = 5;"), {});
    while (replay.Step()) {
    }
    ASSERT_TRUE(replay.divergence());
    ASSERT_EQ(replay.divergence()->differences.size(), 1);
    const auto& [where, recorded, replayed] = replay.divergence()->differences.front();
    EXPECT_EQ(where + " " + recorded + " " + replayed, "Thing (id 1) Gauge.level -30 5");
}

TEST(MemoryLimit, StrikesAtTheSameStepAfterALoad) {
    // Copies of the string share their bytes until they are loaded, and the arrays have room to spare until then.
    const Project project = LoadWithState(R"(
        class Main : Component { array<string> texts; array<array<int>> rows; string text = "0123456789"; int turns = 0;
            void OnStart() override { for (int i = 0; i < 7; i++) text += text; }
            void OnUpdate(float dt) override {
                for (int i = 0; i < 200; i++) {
                    turns++; texts.insertLast(text); rows.resize(turns); rows[turns - 1].resize(90); rows[turns - 1].resize(9);
                }
            } })",
                                          {{"tickwork.yaml", "script_memory_limit: 2"}});
    const auto run_out = [](Game& game) {
        std::string output;
        while (!game.world().HasQuit() && game.world().frame() < 100) output += game.Run();
        EXPECT_TRUE(Contains(output, "memory limit of 2 MiB"));
        return Of("Main", game.world().Find("Thing")).Get("turns").AsInteger();
    };
    Game straight(project);
    const std::int64_t turns = run_out(straight);
    EXPECT_GT(turns, 1400);
    EXPECT_LT(turns, 1700);
    for (const int frames : {1, 4, 7}) {
        Game game(project);
        game.Run(frames);
        Resumed resumed(game, project);
        EXPECT_EQ(run_out(resumed), turns) << frames;
    }
}

TEST(MemoryLimit, CountsAStringWhereverItIsHeld) {
    for (const std::string keep : {"texts.insertLast(text);", "values.resize(n); values[n - 1] = text;",
                                   "bag[\"k\" + n] = text;", "messages.resize(n); messages[n - 1].text = text;",
                                   "string copy = text; CallLater(function() { Print(copy); }, 100);"}) {
        Game game(R"(class Main : Component { string text; array<string> texts; array<dictionaryValue> values;
            dictionary bag; array<Message> messages; int n = 0;
            void OnUpdate(float dt) override { text.resize(100000); n++; )" +
                      keep + " } }",
                  {{"tickwork.yaml", "script_memory_limit: 1"}});
        EXPECT_EQ(game.Run(9), "") << keep;
        EXPECT_TRUE(Contains(game.Run(), "memory limit of 1 MiB")) << keep;
    }
}

TEST(MemoryLimit, CountsNoGarbage) {
    Game game(R"(class Main : Component { void OnUpdate(float dt) override {
        for (int i = 0; i < 40; i++) { array<int> litter(100000); litter[i] = i; } } })",
              {{"tickwork.yaml", "script_memory_limit: 1"}});
    EXPECT_EQ(game.Run(3), "");
    EXPECT_FALSE(game.world().HasQuit());
}

class SuspendedSharing : public testing::Test {
protected:
    const Project project = LoadWithState(R"(
        class Team { int score = 0; }
        array<int>@ loot;
        class Door : Component { Team@ team; Team@ own = Team(); array<int> items = {1}; }
        class Main : Component { void OnMessage(const Message &in message) override {
            array<Entity> doors = world.FindAll("Door");
            Door@ a = Door::Of(doors[0]); Door@ b = Door::Of(doors[1]);
            if (message.value == 0) { @a.team = Team(); @b.team = a.team; @loot = a.items; return; }
            loot.insertLast(2);
            Print((a.team is b.team) + " " + (a.own is b.own) + " " + (a.items.length() + b.items.length()));
        } })",
                                          {{"scenes/one.yaml", "entities: [{name: Door, components: {Door: }}]"},
                                           {"scenes/two.yaml", "entities: [{name: Door, components: {Door: }}]"}});
    Game game{project};

    SuspendedSharing() {
        for (const char* chunk : {"one", "two"}) game.world().LoadChunk(chunk);
        game.world().Find("Thing").Send({});
        for (const char* chunk : {"one", "two"}) game.world().SuspendChunk(chunk);
        game.Run(2);
    }
};

TEST_F(SuspendedSharing, OutlastsASaveAndBothChunks) {
    Resumed resumed(game, project);
    EXPECT_EQ(Checksum(resumed.world()), Checksum(game.world()));
    for (Game* each : std::array<Game*, 2>{&game, &resumed}) {
        for (const char* chunk : {"two", "one"}) each->world().LoadChunk(chunk);
        each->world().Find("Thing").Send({.value = 1});
        EXPECT_EQ(each->Run(), "true false 3\n");
    }
    EXPECT_EQ(StateHash(resumed.world()), StateHash(game.world()));
}

TEST_F(SuspendedSharing, EndsWhenTheChunksAreUnloaded) {
    const auto keeps_any = [&] {
        const Value document = detail::CaptureWorld(game.world(), detail::Annotations::Omitted);
        return document["systems"]["scripts"].Find("kept") != nullptr;
    };
    EXPECT_TRUE(keeps_any());
    for (const char* chunk : {"one", "two"}) game.world().UnloadChunk(chunk);
    game.Run();
    EXPECT_FALSE(keeps_any());
}

TEST(SavedClosures, KeepTheirCapturesOrAreDroppedWithTheirTimer) {
    const auto script = [](const std::string& first) {
        return R"(class Main : Component { Timer timer; void OnStart() override { int gift = 7; string who = "Ada";
            timer = CallLater(function() { )" +
               first + R"( }, 0.1);
            CallLater(function() { Print(who + " gets " + gift + " " + timer.pending); }, 0.05); } })";
    };
    Game game(LoadWithState(script("Print(\"old\" + gift);")));
    game.Run();
    EXPECT_EQ(Resumed(game, game.world().project()).Run(10), "Ada gets 7 true\nold7\n");

    const std::string patched = Resumed(game, LoadWithState(script("Print(\"new\" + gift);"))).Run(10);
    EXPECT_TRUE(Contains(patched, "dropped a timer of Main: its function was dropped"));
    EXPECT_TRUE(patched.ends_with("\nAda gets 7 false\n")) << patched;
}

TEST(SavedClosures, AreFoundByTheirPlaceInASaveOfVersionOne) {
    const Project project = LoadWithState(R"(
        Callback@ first = function() { Print("global"); };
        class Item {}
        namespace Shop { void Offer(const string &in name, Item@ item) { @first = function() { Print("offer"); }; } }
        class Main : Component {
            void OnStart() override {
                @first = function() { Print("zero"); };
                @first = function() { Print("one"); @first = function() { Print("inner"); }; };
            }
            void OnRestored() override { first(); }
        })");
    Game game(project);
    for (const auto& [name, printed] : {std::pair("Game::$first$0", "global\n"),
                                        {"Game::Shop::$void Offer(const string&in, Game::Item@)$0", "offer\n"},
                                        {"Game::$void Main::OnStart()$0", "zero\n"},
                                        {"Game::$void Main::OnStart()$1", "one\n"},
                                        {"Game::$void $void Main::OnStart()$1()$0", "inner\n"}}) {
        Value document = detail::CaptureWorld(game.world(), detail::Annotations::Omitted);
        *document.Find("systems")->Find("scripts")->Find("objects")->As<Value::List>().at(0).Find("function") = name;
        detail::ApplyWorld(game.world(), document);
        EXPECT_EQ(game.Run(0), printed) << name;
    }
}

TEST(WorldHelpers, SpawnDrawAndPrint) {
    Game game(R"(enum Mood { Calm, Angry }
        class Main : Component { void OnStart() override {
            Entity box = world.Spawn("box", vec3(1, 2, 3), quat::FromEuler(vec3(0, 180, 0)));
            Print(box.position + " " + round(box.forward.z) + " " + world.Spawn("box", vec3(4, 5, 6)).position);
            bool is_within = true;
            for (int i = 0; i < 100; i++) { double n = world.Random(-2, 3); is_within = is_within && n >= -2 && n < 3; }
            Print(is_within); Print(7); Print(Angry); Print(box); Print("on " + entity + ", " + Entity()); Print(this);
            try { world.Random(1, 0); } catch { Print(getExceptionInfo()); }
        } })",
              {{"prefabs/box.yaml", "name: Box"}});
    EXPECT_EQ(game.Run(),
              "(1, 2, 3) -1 (4, 5, 6)\ntrue\n7\nAngry\nBox\non Thing, no entity\nMain of Thing\n"
              "there is no random number from 1 to 0\n");
}

TEST(DictionaryFields, AreSetFromFiles) {
    const std::string script = R"(class Main : Component { dictionary prices = {{"old", 1}};
        void OnStart() override { array<int> sizes; prices.get("sizes", sizes);
            Print(join(prices.getKeys(), ",") + " " + double(prices["axe"]) + string(prices["name"]) + sizes[1]); } })";
    const auto with = [](const std::string& value) {
        return Files{{"scenes/main.yaml", "entities: [{components: {Main: {prices: " + value + "}}}]"}};
    };
    EXPECT_EQ(Game(script, with("{axe: 2.5, name: shop, sizes: [3, 4]}")).Run(), "axe,name,sizes 2.5shop4\n");
    EXPECT_ERROR(LoadScript(script, with("[1, 2]")), "scenes/main.yaml:1:");
}

TEST(GlobalCallbacks, AreRefusedUnlessSomethingCallsThem) {
    EXPECT_ERROR(Evaluate("", "void OnUpdate(float dt) {}"), "must be a method of a component");
    EXPECT_EQ(Evaluate("Start(1);", "void Start(int n) { Print(n); }"), "1\n");
}

}  // namespace
}  // namespace tickwork::test
