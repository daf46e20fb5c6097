// Script state through snapshots, and through saves that meet changed scripts or were damaged.

#include <thread>

#include "script/bind/script_system.h"
#include "script/game.h"
#include "tickwork/base/random.h"
#include "world/modules.h"

namespace tickwork::test {
namespace {

/// The script state of a world whose only script component is the first one on Thing.
struct Saved {
    Value fields;
    Value system;
    bool operator==(const Saved&) const = default;
};

Self MainOf(Game& game) { return detail::Require(game.world().Find("Thing").Components().at(0)); }

void LoadFields(Self self, const Value& fields) {
    detail::TypeOf(self).backend->Load(self, detail::ObjectOf(self), fields, nullptr);
}

Saved Save(Game& game) {
    const Self self = MainOf(game);
    Value fields = detail::TypeOf(self).backend->Save(self, detail::ObjectOf(self));
    return {std::move(fields), game.world().System<script::ScriptSystem>().Save({})};
}

/// Returns what was dropped, a line each.
std::string Load(Game& game, Saved saved) {
    for (Value* value : {&saved.fields, &saved.system}) {
        ForEachLeaf(*value, [&](Value& leaf) {
            auto* handle = leaf.If<detail::EntityHandle>();
            if (handle != nullptr && handle->runtime != nullptr) *handle = game.world().Find("Thing").handle();
        });
    }
    std::string dropped;
    LoadFields(MainOf(game), saved.fields);
    game.world().System<script::ScriptSystem>().Load(
        saved.system, {.dropped = [&](const std::string& path, const std::string& reason) {
            dropped += path + ": " + reason + "\n";
        }});
    return dropped;
}

constexpr const char* kTangle = R"(
    funcdef int Source();
    enum Mood { Calm, Angry }
    interface Named { string Name(); }
    class Node : Named { Node@ next; int n; Node(int first) { n = first; made++; Print("made"); } string Name() { return "node" + n; } int Bump() { return ++n; } }
    class Tree { array<Tree> kids; array<int> leaves; }
    class Score : Service { int total = 0; }
    int made = 0; array<int> history; Node@ ring; Main@ hero;
    int Ten() { return 10; }
    class Main : Component {
        private string log = "start";
        Mood mood; Named@ named; Tree tree; array<array<int>> grid(2); dictionary bag; SpawnOptions options; Timer timer;
        array<int>@ row; array<int>@ past; array<int>@ leaves; Source@ bump; Source@ ten; Source@ lambda; Score@ score;
        Main() { made += 100; Print("constructed"); }
        void OnStart() override {
            @ring = Node(1); @ring.next = Node(2); @ring.next.next = ring; @named = ring.next; @hero = this; mood = Angry;
            tree.kids.resize(1); tree.kids[0].kids.resize(1); @leaves = tree.kids[0].kids[0].leaves;
            @row = grid[1]; @past = history; @bump = Source(ring.Bump); @ten = Ten; @lambda = function() { return made; };
            bag = {{"node", @ring}, {"mood", Angry}, {"list", array<int> = {1}}, {"inner", dictionary = {{"x", 1.5}}}, {"me", entity}, {"ten", @ten}};
            @bag["self"] = bag; @score = Score::Get(); options.position = vec3(1, 2, 3); options.Set("a.b", 4);
            timer = CallLater(Callback(Ring), 2.0 / 60, true);
            Subscribe("news", function(message) { hero.Note("heard" + message.value); });
        }
        void Note(const string &in text) { log += " " + text; }
        void Ring() { Note("timer"); }
        void OnUpdate(float dt) override {
            row.insertLast(bump()); past.insertLast(1); leaves.insertLast(1); score.total++;
            cast<array<int>>(bag["list"]).insertLast(2);
            world.Publish("news", Message(1000, grid[1][grid[1].length() - 1]));
            Print(log + " " + named.Name() + ring.next.next.n + (cast<Node>(bag["node"]) is ring) + (hero is this) + history.length()
                + tree.kids[0].kids[0].leaves.length() + ten() + lambda() + Mood(bag["mood"]) + mood + Score::Get().total
                + cast<array<int>>(cast<dictionary>(bag["self"])["list"]).length() + double(cast<dictionary>(bag["inner"])["x"])
                + Entity(bag["me"]).name + cast<Source>(bag["ten"])() + options.position + timer.pending);
        }
    })";

TEST(Snapshots, BringBackEveryKindOfState) {
    Game game(kTangle);
    EXPECT_EQ(game.Run(), "constructed\nmade\nmade\nstart heard2 node22truetrue111010211121.5Thing10(1, 2, 3)true\n");
    const WorldSnapshot snapshot = game.world().Snapshot();
    const Saved saved = Save(game);
    const std::string future = game.Run(4);
    EXPECT_TRUE(Contains(future,
                         "start heard2 timer heard3 heard4 timer heard5 heard6 node26truetrue5510102115"
                         "61.5Thing10"));
    for (int i = 0; i < 2; ++i) {
        game.world().Restore(snapshot);
        EXPECT_EQ(Save(game), saved);
        EXPECT_EQ(game.Run(4), future);
    }
}

TEST(Snapshots, KeepARemovedComponentReadable) {
    Game game(R"(class Part : Component { int n = 1; }
        class Main : Component { Part@ a; Part@ b;
            void OnStart() override { @a = Part::AddTo(entity); @b = a; a.n = 5; a.Remove(); }
            void OnUpdate(float dt) override { Print(a.alive + " " + a.n + (a is b)); } })");
    game.Run();
    game.world().Restore(game.world().Snapshot());
    EXPECT_EQ(game.Run(), "false 5true\n");
}

TEST(Snapshots, KeepATimerOnABuiltInMethod) {
    Game game("class Main : Component { void OnStart() override { CallLater(Callback(world.Quit), 3.0 / 60); } }");
    game.Run(2);
    game.world().Restore(game.world().Snapshot());
    EXPECT_FALSE(game.world().HasQuit());
    EXPECT_EQ(game.Run(), "");
    EXPECT_TRUE(game.world().HasQuit());
}

TEST(Snapshots, TakeChainsOfAnyDepth) {
    Game game(R"(class Link { Link@ next; } class Tree { array<Tree> kids; }
        class Main : Component { Link@ head; Tree tree; dictionary nest;
            void OnStart() override {
                Tree@ branch = tree; dictionary@ inner = nest;
                for (int i = 0; i < 30000; i++) {
                    Link link; @link.next = head; @head = link;
                    branch.kids.resize(1); @branch = branch.kids[0];
                    inner["in"] = dictionary(); @inner = cast<dictionary>(inner["in"]);
                }
            }
            void OnUpdate(float dt) override {
                int n = 0;
                for (Link@ link = head; link !is null; @link = link.next) n++;
                for (Tree@ branch = tree; !branch.kids.isEmpty(); @branch = branch.kids[0]) n++;
                for (dictionary@ inner = nest; !inner.isEmpty(); @inner = cast<dictionary>(inner["in"])) n++;
                Print("" + n);
            } })");
    EXPECT_EQ(game.Run(), "90000\n");
    game.world().Restore(game.world().Snapshot());
    EXPECT_EQ(game.Run(), "90000\n");
}

TEST(Saves, FollowChangedScripts) {
    Game before(R"(class Item { int grams = 1500; string gone = "x"; }
        enum Mood { Calm, Angry, Bored }
        int score = 0; int lost = 1; array<int> made;
        class Main : Component { int hp = 0; int8 small = 0; Item@ held; array<Item> items(1); Mood mood; string kind; dictionary bag; Callback@ call;
            void OnStart() override { hp = 70; small = -3; @held = Item(); mood = Angry; kind = "elf"; score = 9; @bag["item"] = held; @call = Callback(Old); }
            void Old() {} })");
    before.Run();
    Game after(R"([RenamedFrom("Item"), Version(2)] class Thing { double kilos = 0; int fresh = 3;
            Thing() { made.insertLast(1); points += 100; world.Random(); Print("constructed"); }
            void OnMigrate(int version, const dictionary &in old) { kilos = int(old["grams"]) / 1000.0 + version; } }
        enum Mood { Bored, Calm, Angry }
        [RenamedFrom("score")] int points = 0; int added = 6; array<int> made;
        class Main : Component { [RenamedFrom("hp")] int health; double small; Thing@ held; array<Thing> items; Mood mood; int kind = 8; dictionary bag; Callback@ call;
            [RenamedFrom("Old")] void New() { Print("called"); }
            void OnUpdate(float dt) override {
                Print(health + " " + small + " " + held.kilos + " " + held.fresh + items[0].kilos + " " + (mood == Angry) + kind + points + added + made.length()
                      + (cast<Thing>(bag["item"]) is held));
                call();
            } })");
    EXPECT_EQ(Load(after, Save(before)),
              "lost: the scripts no longer have this global\nMain.kind: expected int, not \"elf\"\n"
              "Thing.gone: Thing no longer has this field\n");
    EXPECT_EQ(after.Run(), "70 -3 1.5 31.5 true8960true\ncalled\n");
    EXPECT_EQ(after.world().Random(), before.world().Random());
}

TEST(Saves, GiveOnMigrateTheOldFields) {
    Game before(
        R"(class Stats { int hp = 4; } class Main : Component { array<int> list = {1, 2}; Stats stats; Stats@ shared = Stats(); })");
    Game after(
        R"(class Stats { int hp; } class Main : Component { void OnMigrate(int version, const dictionary &in old) override {
        array<int> list; Stats stats; old.get("list", list); old.get("stats", stats);
        Print(version + " " + list[1] + stats.hp + cast<Stats>(old["shared"]).hp); } })");
    const Saved saved = Save(before);
    Load(after, saved);
    Notify<Callback::Migrate>(after.world().Find("Thing"), Audience::Active, 1, saved.fields);
    EXPECT_EQ(after.Run(0), "1 244\n");
}

void ListNodes(Value& value, std::vector<Value*>& nodes) {
    nodes.push_back(&value);
    if (auto* list = value.If<Value::List>()) {
        for (Value& item : *list) ListNodes(item, nodes);
    } else if (auto* map = value.If<Value::Map>()) {
        for (auto& entry : *map) ListNodes(entry.second, nodes);
    }
}

TEST(Saves, AreRefusedOrRunWhenAnyPartIsSwappedForAnother) {
    Game game(kTangle);
    game.Run();
    const WorldSnapshot snapshot = game.world().Snapshot();
    const Saved whole = Save(game);
    RandomGenerator random;
    int refused = 0;
    constexpr int kRounds = 600;
    for (int round = 0; round < kRounds; ++round) {
        Saved damaged = whole;
        std::vector<Value*> nodes;
        ListNodes(damaged.fields, nodes);
        ListNodes(damaged.system, nodes);
        const auto any = [&] {
            return nodes[static_cast<std::size_t>(random.Between(0, static_cast<int>(nodes.size()) - 1))];
        };
        const Value other = round % 3 == 0 ? Value(detail::ObjectLink{random.Between(-1, 20)}) : *any();
        *any() = other;
        try {
            Load(game, damaged);
            game.Run(2);
            Save(game);
        } catch (const Error&) {
            ++refused;
        }
        game.world().Restore(snapshot);
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, kRounds);
    EXPECT_EQ(Save(game), whole);
}

TEST(Saves, LeaveNothingBehindWhenTheyFailEarly) {
    Game game(kTangle);
    game.Run();
    const WorldSnapshot snapshot = game.world().Snapshot();
    const Saved whole = Save(game);
    LoadFields(MainOf(game), Fields{{"row", detail::ObjectLink{999}}});
    game.world().Restore(snapshot);
    EXPECT_EQ(Save(game), whole);
}

TEST(Garbage, IsCollectedAsFastAsItIsMade) {
    Game game(R"(class Node { Node@ other; array<Node@> more; dictionary bag; }
        class Main : Component { void OnUpdate(float dt) override {
            for (int i = 0; i < 20; i++) { Node a, b; @a.other = b; b.more.insertLast(a); @a.bag["b"] = b; }
            Link@ chain; for (int i = 0; i < 200; i++) { Link link; @link.next = chain; @chain = link; } } }
        class Link { Link@ next; })");
    const auto heap_after = [&](int frames) {
        game.Run(frames);
        return game.world().System<script::ScriptSystem>().vm().heap().bytes_in_use();
    };
    const std::size_t early = heap_after(400);
    EXPECT_LT(early, 2U << 20U);
    EXPECT_LE(heap_after(1200), early + (early / 8));
}

TEST(Worlds, RunOnSeveralThreadsAtOnce) {
    const Project project = LoadScript(kTangle);
    std::array<std::string, 2> outputs;
    {
        const std::jthread first([&] { outputs[0] = Game(project).Run(30); });
        const std::jthread second([&] { outputs[1] = Game(project).Run(30); });
    }
    EXPECT_EQ(outputs[0], outputs[1]);
    EXPECT_TRUE(Contains(outputs[0], "heard31"));
}

}  // namespace
}  // namespace tickwork::test
