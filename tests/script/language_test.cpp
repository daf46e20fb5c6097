// The language as a game meets it: its library, its limits, and what loading refuses.

#include "script/game.h"

namespace tickwork::test {
namespace {

TEST(Strings, JoinNumbersAndVectors) {
    EXPECT_EQ(
        Evaluate(R"(Print("" + 1 + " " + 0.1f + " " + 1.0 / 3 + " " + true + " " + uint64(7) + " " + vec3(1, 2.5, -3));
        Print(formatFloat(3.14159, "0", 7, 2) + formatInt(-42, "", 5) + formatUInt(255, "H") + formatInt(7, "l+", 4) + "|");
        uint used; Print(parseInt("-12x", 10, used) + " " + used + " " + parseFloat("+1.5e1") + " " + parseInt("no"));
        Print(join("a,b,,c".split(","), "-") + "hello".substr(1, 3) + "hello".findLast("l") + ("a" < "b"));)"),
        "1 0.1 0.333333 true 7 (1, 2.5, -3)\n0003.14  -42FF+7  |\n-12 3 15 0\na-b--cell3true\n");
}

TEST(Math, TakesAndGivesOrdinaryNumbers) {
    EXPECT_EQ(Evaluate(R"(float f = 0.5f; int i = -3; uint n = 4; f = clamp(f + 0.25, 0, 1); i = max(abs(i), 2);
        Print(f + " " + i + " " + min(f, 0.25) + " " + max(f, 2) + " " + min(n, 2) + " " + min(world.frame, 5) + " " + sin(PI / 2));
        vec3 v = quat::AngleAxis(90, vec3(0, 1, 0)) * vec3(0, 0, 2); v += 2 * vec3(0, 1, 0); vec3 zero; quat same;
        Print(round(v.x) + " " + v.y + " " + zero.Normalized() + " " + same + " " + vec3(3, 4, 0).Length());)"),
              "0.75 3 0.25 2 2 0 1\n2 2 (0, 0, 0) (0, 0, 0, 1) 5\n");
}

TEST(Arrays, InsertRemoveSortAndFind) {
    EXPECT_EQ(
        Evaluate(R"(array<int> a = {3, 1, 2}; a.insertLast(a[0]); a.insertAt(0, a); a.removeRange(1, 3); a.sortDesc();
        string text; for (uint i = 0; i < a.length(); i++) text += a[i];
        array<string> words = {"b", "a"}; words.sortAsc(); array<string> copy = words; copy.reverse();
        array<Score@> scores = {Score(2), null, Score(1)}; scores.sortAsc();
        array<vec3> points = {vec3(2, 0, 0), vec3(1, 0, 0)}; points.sort(function(p, q) { return p.x < q.x; });
        array<array<int8>> grid = {{1, 2}, {3}};
        Print(text + " " + a.find(2) + " " + words[0] + copy[0] + (words == copy) + scores[1].points + points[0].x + grid[0][1]);)",
                 "class Score { int points; Score(int p) { points = p; } int opCmp(const Score@ o) const { return "
                 "points - o.points; } }"),
        "33321 3 abfalse112\n");
}

TEST(Containers, KeepAnItemThatIsRemovedWhileItIsBeingAssigned) {
    EXPECT_EQ(
        Evaluate(
            "array<string> taken(1); taken[Pop()] = queue[0]; d[Forget()] = d['a']; Print(taken[0] + string(d['b']));",
            R"(array<string> queue = {"long enough to be on the heap, "};
                          dictionary d = {{"a", "and so is this one"}};
                          int Pop() { queue.removeLast(); return 0; }
                          string Forget() { d.deleteAll(); d["c"] = 5; return "b"; })"),
        "long enough to be on the heap, and so is this one\n");
}

TEST(Dictionaries, SortTheirKeysAndConvert) {
    EXPECT_EQ(
        Evaluate(R"(Box box; dictionary d = {{"z", 1}, {"a", "text"}, {"m", vec3(1, 2, 3)}, {"h", @box}, {"n", null}};
        d["f"] = 2.5; d.set("copy", box); @d["shared"] = box; box.size = 9; d["self"] = d; d.delete("n");
        int missing = 5; bool found = d.get("nope", missing); float f; d.get("f", f);
        Print(join(d.getKeys(), ",") + " " + int(d["z"]) + string(d["a"]) + vec3(d["m"]).y + f + found + missing);
        Print("" + cast<Box>(d["h"]).size + cast<Box>(d["copy"]).size + cast<Box>(d["shared"]).size + (cast<Box>(d["a"]) is null));)",
                 "class Box { int size = 1; }"),
        "a,copy,f,h,m,self,shared,z 1text22.5false0\n919true\n");
}

TEST(Properties, OfTheWorldChangeInPlace) {
    EXPECT_EQ(
        Evaluate(
            R"(entity.position += vec3(1, 2, 3); entity.position.y = 0; entity.local_position.x *= 4; entity.name += "!";
        SpawnOptions options; options.position.z++; Print(entity + " " + entity.position + options.position);)"),
        "Thing! (4, 0, 3)(0, 0, 1)\n");
}

TEST(Errors, ShowThePlaceTheStackAndTheComponent) {
    const std::string output = Evaluate("Inner();", "void Inner() {\n  array<int> none; none[2] = 1;\n}");
    EXPECT_TRUE(Contains(output, "scripts/main.as:5:20: error: index 2 is out of bounds for an array of 0"));
    EXPECT_TRUE(
        Contains(output, "in void Inner() at scripts/main.as:5\n  in void Main::OnStart() at scripts/main.as:2"));
    EXPECT_TRUE(Contains(output, "Thing"));
    EXPECT_EQ(Evaluate(R"(try { throw("mine"); } catch { Print(getExceptionInfo()); })"), "mine\n");
}

TEST(Limits, EndTheCallbackAndNothingElse) {
    const std::initializer_list<std::array<const char*, 3>> cases{
        {"while (true) { try { for (;;) {} } catch {} }", "", "step budget of 1000000"},
        {"Deep(0);", "int Deep(int n) { return Deep(n + 1) + 1; }", "stack overflow"},
        {R"(string s = "x"; while (true) s += s;)", "", "too long"},
        {"array<int> a(100000000);", "", "too many"},
        {"array<int> a; a.resize(uint(-1));", "", "too many"},
        {"string s; s.resize(1000000); array<string> a; while (true) { try { a.insertLast(s); } catch {} }", "",
         "step budget"},
        {R"(dictionary d; while (true) { dictionary outer; outer["d"] = d; d = outer; })", "", "nests more than"},
        {"array<Endless> a(1);", "class Endless { Endless() { while (true) {} } }", "step budget"},
        {"Nest n;", "class Nest { array<Nest> inner; Nest() { inner.resize(1); } }", "error"},
        {"list.resize(9); list.sort(function(a, b) { list.resize(0); return true; });", "array<int> list;",
         "cannot change"},
        {"CallLater(null, 1);", "", "null"},
        {"Odd one; array<Odd> a(3, one);",
         "class Odd { Odd@ other; Odd& opAssign(const Odd &in) { throw('no copy'); return this; } }", "no copy"},
        {"Odd one; dictionary d = {{'a', @one}}; d.set('b', one);",
         "class Odd { Odd@ other; Odd() {} Odd(const Odd &in) { throw('no copy'); } }", "no copy"},
        {"Odd one; array<Odd> a = {one, one}; array<Odd> b = a;",
         "int left = 3; class Odd { Odd@ other; Odd& opAssign(const Odd &in) { if (--left < 0) throw('no copy'); "
         "return this; } }",
         "no copy"},
        {"array<Odd@> a = {Odd(), Odd()}; a.sortAsc();",
         "class Odd { Odd@ other; int opCmp(Odd@ o) { while (true) {} return 0; } }", "step budget"},
        {"Big a, b; a.items.resize(100000); while (true) b = a;", "class Big { array<int> items; }", "step budget"},
        {"Tree a, b; Tree@ end = a; for (int i = 0; i < 500; i++) { end.kids.resize(1); @end = end.kids[0]; } b = a;",
         "class Tree { array<Tree> kids; }", "nests more than"},
        {"array<Bad> a(1);", "class Bad { Bad() { throw('the cause'); } }", "main.as:4:21: error: the cause"},
        {"Main other; Print(other.key);", "", "not in the world"},
        {"Early e;",
         "class Base { Base() { Use(); } void Use() {} } class Early : Base { array<int> a = {1}; void Use() { "
         "Print(a); } }",
         "a null handle was used"},
    };
    for (const auto& [statements, declarations, message] : cases) {
        EXPECT_TRUE(Contains(Evaluate(statements, declarations), message)) << statements;
    }
}

TEST(Limits, GiveEachCallbackItsOwnBudgetAndCapTheChain) {
    const auto sending = [](int count) {
        return Game(R"(class Main : Component {
            void OnStart() override { for (int i = 0; i < )" +
                    std::to_string(count) + R"(; i++) entity.Send(Message(1000)); Print("done"); }
            void OnMessage(const Message &in m) override { for (int i = 0; i < 600000; i++) {} } })")
            .Run();
    };
    EXPECT_EQ(sending(5), "done\n");
    EXPECT_TRUE(Contains(sending(50), "a chain of nested callbacks exceeded"));
}

TEST(Loading, NamesEachMistakeAndItsPlace) {
    const std::initializer_list<std::array<const char*, 2>> cases{
        {"class Main : Component { void OnUpdat(float dt) {} }",
         "main.as:1:31: error: 'void OnUpdat(float dt)' is never called; the callback is 'void OnUpdate(float dt)'"},
        {"class Main : Component { void _process(float dt) {} }", "the callback is 'void OnUpdate(float dt)'"},
        {"class Main : Component { void OnTick(double dt) override {} }", "the callback is 'void OnTick(float dt)'"},
        {"class Main : Component {} class S : Service { void OnMessage(const Message &in m) {} }", "only components"},
        {"class Main : Component { ~Main() { nope(); } }", "main.as:1:36: error: No matching symbol 'nope'"},
        {"class Main : Component {}\nclass Plain { ~Plain() {} }",
         "main.as:2:15: error: only a component or service can have a destructor"},
        {"class Main : Component { [Rnage(0, 1)] int a; }", "did you mean 'Range'"},
        {"class Main : Component { [Range(2, 1)] int a; }", "[Range(low, high)]"},
        {"class Main : Component { bool alive; }", "cannot have a field named 'alive'"},
        {"class Main : Component { Main(int n) {} }", "needs a constructor without parameters"},
        {"class S : Service {} class Main : Component { [Inject] S s; }", "write 'S@ s'"},
        {"class Main : Component {\n void F() { ", "main.as:2:11: error: this '{' is never closed"},
        {"void F(dictionary@ d) { @d['f'] = function(a) {}; }", "type of this anonymous function"},
        {"void F() { dictionary d; d.set('f', function() {}); }", "type of this anonymous function"},
        {"dictionary d = {{'f', function() {}}};", "type of this anonymous function"},
        {"void F() { SpawnOptions o; o.Set('f', (function() {})); }", "type of this anonymous function"},
        {"dictionary@ G() { return null; } void F() { G().set('f', function() {}); }",
         "type of this anonymous function"},
        {"void F() { Spawn('x'); }", "did you mean 'world.Spawn'?"},
        {"class Main : Component { void F() { position.y = 0; } }", "did you mean 'entity.position'?"},
        {"void F() { dictionary d; d.set('w', world); }", "cannot be stored"},
        {"void F() { print('x'); }", "did you mean 'Print'?"},
        {"void F(Entity e) { vec3 p = e.Position; }", "did you mean 'position'?"},
        {"void F(Entity e) { e.active = false; }", "entity.SetActive(on)"},
        {"class Main : Component { void F() { CallLater(F, 1); } }", "`Callback(F)`"},
        {"void F() { Print(\u201Cx\u201D); }", "curly quote"},
        {"\xFF\xFEv", "not UTF-8"},
        {"class Main : Component { void OnTriggerEnter(Entity e) {} }", "the callback is 'void OnTouch(Entity other)'"},
        {"#include \"other.as\"", "no preprocessor"},
        {"class Main : Component {} [Test] void T() {}", "under tests/"},
    };
    for (const auto& [script, message] : cases) EXPECT_ERROR(LoadScript(script), message) << script;
}

TEST(Loading, WarnsOfACopyOfAService) {
    const Project project = LoadScript("class Main : Component {} class S : Service {} void F() { S s = S::Get(); }");
    ASSERT_EQ(project.warnings().size(), 1U);
    EXPECT_TRUE(Contains(project.warnings()[0].message, "write `S@`"));
}

TEST(Loading, RefusesWhatWouldOverflowTheCompiler) {
    const auto repeated = [](std::string_view text, int times) {
        std::string all;
        while (times-- > 0) all += text;
        return all;
    };
    for (const char* link : {"a = ", "if (a == 1) {} else ", "a + ", "array<"}) {
        EXPECT_ERROR(Evaluate("int a = 0; " + repeated(link, 50'000) + "a;"), "too long") << link;
    }
    EXPECT_EQ(
        Evaluate("int a = 0; array<int> b = {" + repeated("1, ", 9000) + "1}; " +
                 repeated("if (a == 1) a = 2; else ", 500) + "a = 7;" + repeated("a = ", 1900) + "a; Print('' + a);"),
        "7\n");
}

TEST(Loading, AcceptsWhatOnlyLooksWrong) {
    EXPECT_EQ(Game(R"(// class Fake { ~Fake() [
        class Message { string text = "[~]{"; }
        class vec3 { int own = 1; }
        mixin class Counting { [Range(0, 5)] int count = 2; }
        class Main : Component, Counting {
            int[] list = {1, 2}, other(3);
            int twice { get { return count * 2; } }
            void OnStart() override { Update(); }
            void OnMessage(const ::Message &in message) override { Print("heard " + message.id); }
            void OnHit() {}
            void Update() { Message m; vec3 v; Print(m.text + v.own + twice + other.length() + int(~list[0])); entity.Send(::Message(Msg::Game)); }
        })")
                  .Run(),
              "[~]{143-2\nheard 1000\n");
}

TEST(Components, AreFoundByBaseInterfaceAndKey) {
    Game game(R"(interface Hurt { void Hit(); }
        enum Mood { Calm, Angry }
        class Stats { int hp = 1; array<string> tags; }
        namespace Foes { class Guard : Main, Hurt { void Hit() { Print("hit " + key); } ~Guard() { Print("~Guard"); } } }
        class Main : Component {
            Mood mood; Stats stats; Main@ friend; private int secret = 4;
            ~Main() { Print("~Main " + secret); }
            void OnCreate() override { Print(key + " " + mood + stats.hp + stats.tags.length() + (friend is null ? "" : friend.entity.name)); }
            void OnStart() override {
                if (entity.name != "A" || key != "Main") return;
                Stats strong; strong.hp = 8;
                Foes::Guard@ guard = Foes::Guard::AddTo(entity, {{"mood", Angry}, {"stats", strong}, {"friend", @this}});
                Hurt::Of(entity).Hit();
                Print(Main::AllOf(entity).length() + " " + (Main::Of(entity, "r0") is guard) + (Main::Of(entity, "x") is null));
                try { Main::AddTo(entity, {{"secret", 1}}); } catch { Print(getExceptionInfo()); }
                guard.Remove();
                @friend = guard;
            }
            void OnUpdate(float dt) override { if (world.frame == 1 && friend !is null) { Print(friend.alive + " " + friend.stats.hp); friend.enabled = true; } }
        })",
              {{"scenes/main.yaml",
                "entities: [{name: A, components: {Main: {mood: Angry, stats: {tags: [x]}, friend: B}}}, {name: B, "
                "components: {Main: {}}}]"}});
    EXPECT_EQ(game.Run(),
              "Main 111B\nMain 010\nr0 180A\nhit r0\n2 truetrue\nfield 'secret': it is private\n~Guard\n~Main 4\n");
    const std::string later = game.Run();
    EXPECT_TRUE(later.starts_with("false 8\n")) << later;
    EXPECT_TRUE(Contains(later, "has been removed"));
}

TEST(Services, AreInjectedBoundAndKeptPerEntity) {
    EXPECT_EQ(Game(R"(interface Clock { int Now(); }
        class FakeClock : Service, Clock { int Now() { return 7; } void OnUpdate(float dt) override { Print("service"); } }
        class Bag : EntityService { [Inject] Clock@ clock; int items = 0; }
        class Main : Component {
            [Inject] Bag@ bag;
            void OnUpdate(float dt) override { Print(bag.entity.name + (++bag.items) + bag.clock.Now() + (Bag::Of(entity) is bag) + (Clock::Get() is bag.clock)); }
        })",
                   {{"tickwork.yaml", "bindings: {Clock: FakeClock}"},
                    {"scenes/main.yaml",
                     "entities: [{name: A, components: {a: {type: Main}, b: {type: Main}}}, {name: B, components: "
                     "{Main: {}}}]"}})
                  .Run(),
              "service\nA17truetrue\nA27truetrue\nB17truetrue\n");
}

TEST(Globals, StartAfreshInEachWorldAndCannotSpawn) {
    const Project project =
        LoadScript("int count = 5; class Main : Component { void OnUpdate(float dt) { Print('' + count++); } }");
    Game first(project);
    Game second(project);
    EXPECT_EQ(first.Run(2), "5\n6\n");
    EXPECT_EQ(second.Run(), "5\n");
    EXPECT_ERROR(Game("class Main : Component {}\nEntity e = world.Spawn('x');").Run(), "main.as:2:");
}

}  // namespace
}  // namespace tickwork::test
