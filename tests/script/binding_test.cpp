// What C++ describes, as scripts see it; and what scripts declare, as C++ sees it.

#include <algorithm>

#include "script/bind/testing.h"
#include "script/game.h"
#include "tickwork/script/script.h"
#include "world/modules.h"

namespace tickwork::test {
namespace {

enum class Gear : std::uint8_t { Low, High };

struct Tyre {
    float grip = 1;
    Gear best = Gear::High;
    std::string make = "plain";
};

struct Route {
    std::vector<vec3> points;
    bool found = false;
};

struct Part {
    int mass = 1;
};

struct Engine : Part {
    float power = 10;
    int serial = 77;
    Gear gear = Gear::Low;
    Tyre tyre;
    std::vector<Tyre> spares;
    Ref<Engine> twin;
    Value note;
};

struct Weather {
    double wind = 2;
};

struct Maps final : System {
    explicit Maps(World& /*world*/) {}
    int queries = 0;
};

Registry CarTypes() {
    Registry types = ScriptTypes();
    types.Enum<Gear>("Gear", {{"Low", Gear::Low}, {"High", Gear::High}});
    types.Struct<Tyre>("Tyre").Field("grip", &Tyre::grip).Field("best", &Tyre::best).Field("make", &Tyre::make);
    types.Struct<Route>("Route").Field("points", &Route::points).Field("found", &Route::found);
    types.Component<Part>("Part").Field("mass", &Part::mass);
    types.Component<Engine>("Engine")
        .Base<Part>()
        .Field("power", &Engine::power)
        .Range(0, 100)
        .Description("In kilowatts")
        .Field("serial", &Engine::serial, Access::ReadOnly)
        .Field("gear", &Engine::gear)
        .Field("tyre", &Engine::tyre)
        .Field("spares", &Engine::spares)
        .Field("twin", &Engine::twin)
        .Field("note", &Engine::note)
        .Property("doubled", [](const Engine& engine) { return engine.power * 2; })
        .Method("Describe",
                [](const Engine& /*engine*/, Self self, std::string_view prefix, Gear gear, const Value& extra) {
                    return std::string(prefix) + self.entity().name() + (gear == Gear::High ? " high " : " low ") +
                           extra.ToString();
                },
                {"prefix", "gear = Gear::High", "extra = 0"});
    types.Service<Weather>("Weather").Field("wind", &Weather::wind);
    types.System<Maps>("Maps", "maps").Field("queries", &Maps::queries).Method("Find", [](Maps& maps, vec3 to) {
        ++maps.queries;
        return Route{{vec3(0), to}, true};
    });
    return types;
}

TEST(Binding, ReachesFieldsPropertiesAndMethods) {
    EXPECT_EQ(Evaluate(R"(Engine@ e = Engine::AddTo(entity, {{"power", 20}, {"gear", Gear::High}});
        e.power += 1; e.mass = 3; Tyre t = e.tyre; t.make = "soft"; t.best = Gear::Low; e.tyre = t; e.spares = {t, Tyre()};
        Print(e.doubled + " " + e.serial + " " + (e.gear == Gear::High) + " " + e.tyre.make + e.spares[0].best + e.spares[1].best);
        Print(e.Describe("of ") + "," + e.Describe("", Gear::Low, vec3(1, 2, 3)));
        Print((e.twin is null) + " " + e.key); @e.twin = e; dictionaryValue note; note = "hi"; e.note = note; Print((e.twin is Engine::Of(entity)) + string(e.note));
        Part@ part = e; Print(part.mass + " " + (cast<Engine>(part) is e) + (cast<Engine>(Part::AddTo(entity)) is null) + Part::AllOf(entity).length());
        try { e.power = 101; } catch { Print(getExceptionInfo()); })",
                       "", CarTypes()),
              "42 77 true soft01\nof Thing high 0,Thing low [1, 2, 3]\ntrue r0\ntruehi\n3 truetrue2\n"
              "field 'power': 101 is out of range: it must be from 0 to 100\n");
}

TEST(Binding, RefusesWritesThatWouldBeLost) {
    for (const char* statement : {"Engine::Of(entity).serial = 1;", "Engine::Of(entity).tyre.grip = 1;",
                                  "Engine::Of(entity).spares.insertLast(Tyre());"}) {
        EXPECT_ERROR(Evaluate(statement, "", CarTypes()), "scripts/main.as:2:") << statement;
    }
}

TEST(Binding, GivesSystemsAndServicesAndOutlivesComponents) {
    Game game(R"(class Main : Component {
        [Inject] Weather@ weather; Engine@ engine; Route@ route;
        void OnStart() override { @engine = Engine::AddTo(entity); engine.Remove(); @route = maps.Find(vec3(0, 0, 5)); weather.wind = 4; }
        void OnUpdate(float dt) override {
            Print(route.points[1].z + " " + route.found + maps.queries + Weather::Get().wind + engine.alive);
            Print("" + engine.power);
        } })",
              {}, CarTypes());
    EXPECT_EQ(game.Run(), "5 true14false\n10\n");
    EXPECT_EQ(game.world().Service<Weather>().wind, 4);
    game.world().Restore(game.world().Snapshot());
    const std::string later = game.Run();
    EXPECT_TRUE(later.starts_with("5 true14false\n")) << later;
    EXPECT_TRUE(Contains(later, "has been destroyed"));
}

TEST(Binding, LetsCppCallAScriptsMethodsAndReachItsFields) {
    Game game(R"(class Base : Component { bool Ask(int id, const string &in text, Entity who) { return false; } }
        class Main : Base { array<int> seen;
            bool Ask(int id, const string &in text, Entity who) override { seen.insertLast(id); Print(text + who.name); return 6 / id == 2; }
            void Hidden(array<int> list) {} })");
    const Entity thing = game.world().Find("Thing");
    const Component main = Of("Main", thing);
    const Self self = detail::Require(main);
    const std::vector<Method>& methods = main.type().methods;
    ASSERT_EQ(methods.size(), 1);
    const auto ask = [&](int id) {
        const std::string text = "asked by ";
        const std::array<const void*, 3> arguments{&id, &text, &thing};
        bool result = true;
        methods[0].invoke(detail::ObjectOf(self), &self, arguments.data(), &result);
        return result;
    };
    EXPECT_TRUE(ask(3));
    EXPECT_FALSE(ask(0));
    EXPECT_TRUE(Contains(game.Run(0), "asked by Thing\nasked by Thing\nscripts/main.as:3:"));
    EXPECT_EQ(main.Get("seen").ToString(), "[3, 0]");
}

TEST(Definitions, ListBuiltInDescribedAndGeneratedNames) {
    const std::string text = ScriptDefinitions(LoadScript("class Main : Component {}", {}, CarTypes()));
    for (const char* part :
         {"class array<T> {\n    array();\n    array(uint length);", "    vec3(float x, float y, float z);",
          "    // In kilowatts\n    float get_power() const property;", "enum Gear {", "Maps maps;",
          "namespace Engine {", "namespace Main {", "abstract class Component {", "    void OnUpdate(float dt);",
          "void RunFrames(int count);"}) {
        EXPECT_TRUE(Contains(text, part));
    }
    EXPECT_EQ(text.find("__"), std::string::npos);
}

TEST(GameplayTests, RunFramesAndShowBothValues) {
    const Project project = LoadScript(
        R"(class Main : Component { int jumps = 0;
            void OnUpdate(float dt) override { for (int i = 0; i < 600000; i++) {} if (input.Pressed("jump")) jumps++; } })",
        {{"tickwork.yaml", "{script_step_budget: 1000000, input: {jump: [space]}}"}, {"tests/main.as", R"(
        [Test] void Passes() {
            input.Set("jump", 1); RunFrames(20); ExpectEqual(Main::Of(world.Find("Thing")).jumps, 1);
            RunUntil(function() { return world.frame == 23; }, 1); ExpectEqual(world.frame, 23);
            ExpectEqual(0.1f, 0.1); ExpectEqual("a", "a"); ExpectNear(vec3(1, 0, 0), vec3(1.01, 0, 0), 0.1); Expect(true);
            ExpectEqual(Main::Of(world.Find("Thing")), Main::Of(world.Find("Thing"))); ExpectEqual(array<int> = {1}, array<int> = {1});
        }
        [Test] void Differs() { try { ExpectEqual(1 + 1, 3, "sum"); } catch {} }
        namespace Slow { [Test] void Waits() { RunUntil(function() { return false; }, 0.05); } }
        [Test] void Far() { ExpectNear(1, 1.5, 0.25); }
        [Test] void Other() { ExpectEqual(world.Find("Thing"), Entity()); })"}});
    std::vector<std::string> results;
    for (const script::TestFunction& test : script::ListTests(project)) {
        Game game(project);
        const auto failure = script::RunTest(game.world(), test, [&] { game.world().RunFrame(1.0 / 60); });
        results.push_back(test.name +
                          (failure ? " " + std::to_string(failure->place.line) + " " + failure->message : "") +
                          game.Run(0));
    }
    EXPECT_EQ(results, (std::vector<std::string>{"Passes", "Differs 8 sum: expected 3, but got 2",
                                                 "Slow::Waits 9 the condition did not hold within 0.05 s",
                                                 "Far 10 expected 1.5 within 0.25, but got 1",
                                                 "Other 11 expected \"no entity\", but got \"Thing #1\""}));
}

}  // namespace
}  // namespace tickwork::test
