// Tasks: their order, what they can do between waits, and how they end.

#include <set>

#include "script/game.h"
#include "support/temp_folder.h"
#include "tickwork/script/tasks.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

/// What the game prints. Beside it runs a world that is loaded from its own save before each frame, and one that runs
/// each frame twice from a snapshot; both must agree with it throughout.
std::string Trace(const std::string& script, int frames, Files files = {}) {
    const Project project = LoadWithState(script, std::move(files));
    Game straight(project);
    Game loaded(project);
    Game rewound(project);
    std::string all;
    for (int frame = 0; frame < frames; ++frame) {
        const std::string printed = straight.Run();
        LoadFromBytes(loaded.world(), SaveToBytes(loaded.world()));
        EXPECT_EQ(loaded.Run(), printed) << "frame " << frame;
        const WorldSnapshot before = rewound.world().Snapshot();
        rewound.Run();
        rewound.world().Restore(before);
        rewound.Run();
        for (Game* other : {&loaded, &rewound}) {
            EXPECT_EQ(Checksum(other->world()), Checksum(straight.world())) << "frame " << frame;
            EXPECT_EQ(StateHash(other->world()), StateHash(straight.world())) << "frame " << frame;
        }
        all += printed;
    }
    return all;
}

/// A `Main` that starts the statements as a task.
std::string InTask(const std::string& statements, const std::string& members = "", const std::string& rest = "") {
    return "class Main : Component { Task task; void OnStart() override { task = Start(Callback(Run)); }\nvoid Run() "
           "{" +
           statements + "}\n" + members + "}\n" + rest +
           "\nvoid Log(const string &in text) { Print(world.frame + \" \" + text); }";
}

TEST(TaskOrder, WaitStandsAmongTimersByWhenItBegan) {
    EXPECT_EQ(Trace(InTask(R"(Wait(0); CallLater(function() { Log("before"); }, 0.05);
                              Start(function() { Wait(0.05); Log("inner"); Wait(0); Log("next frame"); });
                              CallLater(function() { Log("between"); }, 0.05); Wait(0.05); Log("outer");)"),
                    6),
              "3 before\n3 inner\n3 between\n3 outer\n4 next frame\n");
}

TEST(TaskOrder, FramesAndConditionsComeAfterTimersAndBeforeOnUpdate) {
    EXPECT_EQ(
        Trace(InTask(
                  R"(Start(function() { WaitFrames(0); Log("zero"); WaitFrames(0); Log("zero again"); });
                              Start(function() { WaitUntil(function() { looks++; return open; }); Log("open " + looks); });
                              CallLater(function() { open = true; Log("timer"); }, 0.05);
                              WaitFrames(2); Log("two");)",
                  R"(bool open; int looks; void OnUpdate(float dt) override { if (world.frame == 2) Log("update"); })"),
              4),
        "0 zero\n1 zero again\n2 timer\n2 open 3\n2 two\n2 update\n");
}

TEST(TaskOrder, TicksComeRightAfterTheOwnersOnTickWhetherItHasOneOrNot) {
    const std::string script = R"(
        class Quiet : Component { void OnStart() override { Start(function() { WaitTicks(2); Print("quiet task"); }); } }
        class Loud : Component {
            void OnStart() override { Start(function() { WaitTicks(1); WaitTicks(1); Print(entity.name + " task"); }); }
            void OnTick(float dt) override { if (world.tick == 2) Print(entity.name + " tick"); } }
        class Clock : Service { void OnStart() override { Start(function() { WaitTicks(2); Print("service"); }); } })";
    const Files files{
        {"scenes/main.yaml",
         "entities: [{name: A, components: {Loud: }}, {components: {Quiet: }}, {name: B, components: {Loud: }}]"}};
    EXPECT_EQ(Trace(script, 4, files), "service\nA tick\nA task\nquiet task\nB tick\nB task\n");
}

TEST(TaskOrder, AnInactiveOwnerHasTimeAndFramesButNoTicksOrMessages) {
    EXPECT_EQ(Trace(InTask(R"(Start(function() { WaitTicks(1); Log("tick"); });
                              Start(function() { Log("message " + WaitForMessage(1000).value); });
                              enabled = false; entity.Send(Message(1000, 1)); Wait(0.02); WaitFrames(2); Log("on");
                              enabled = true; entity.Send(Message(1000, 2));)"),
                    5),
              "3 on\n3 message 2\n3 tick\n");
}

TEST(TaskOrder, AMessageComesAfterOnMessageAndOnlyToThoseThatWaitedBefore) {
    EXPECT_EQ(Trace(InTask(R"(while (true) { Message m = WaitForMessage(1000); Log("task " + m.value + m.text); })", R"(
        void OnMessage(const Message &in m) override { Log("callback " + m.value); }
        void OnUpdate(float dt) override {
            Message m(1000 + int(world.frame) % 2, int(world.frame)); m.text = "!"; entity.Send(m); })"),
                    3),
              "0 callback 0\n0 task 0!\n1 callback 1\n2 callback 2\n2 task 2!\n");
}

TEST(TaskOrder, WaitForGoesOnAsSoonAsTheOtherEnds) {
    EXPECT_EQ(Trace(InTask(R"(WaitFor(Task()); WaitFor(Start(function() { Log("at once"); }));
                              Task slow = Start(function() { WaitFrames(1); Log("slow"); });
                              Start(function() { WaitFrames(1); Log("bystander"); });
                              Start(function() { WaitFor(slow); Log("first " + slow.running); });
                              WaitFor(slow); Log("second");
                              Task doomed = Start(function() { Wait(9); Log("never"); });
                              CallLater(function() { Log("cancel " + doomed.Cancel() + " " + doomed.Cancel()); }, 0.01);
                              WaitFor(doomed); Log("cancelled");)"),
                    4),
              "0 at once\n1 slow\n1 first false\n1 second\n1 bystander\n2 cancel true false\n2 cancelled\n");
}

TEST(TaskOrder, ALongChainOfWaitersTakesNoStack) {
    Game game(InTask(R"(Task last = Start(function() { WaitFrames(1); });
                        for (int i = 0; i < 5000; i++) last = Start(function() { WaitFor(last); count++; });
                        WaitFor(last); Log("" + count);)",
                     "int count;"));
    EXPECT_EQ(game.Run(2), "1 5000\n");
}

/// Each prints the same whether `Pause` waits or not.
TEST(TaskCode, MeansWhatItWouldWithoutItsWaits) {
    const std::string helpers = R"(
        int Ask(int n) { Pause(); Print("ask " + n); return n; }
        string Name(const string &in text) { Pause(); return text + "."; }
        int Fib(int n) { if (n < 2) { Pause(); return n; } return Fib(n - 1) + Fib(n - 2); }
        void Split(int n, int &out low, string &out high) { low = n % 10; Pause(); high = "" + n / 10; }
        void Grow(array<int> &items) { Pause(); items.insertLast(7); }
        int shared; int &Shared() { Pause(); return shared; }
        funcdef int Source(int n); int Plain(int n) { return -n; }
        interface Shape { int Size(); }
        class Dot : Shape { int Size() { return 1; } }
        class Line : Dot { int Size() override { Pause(); return Dot::Size() + 1; } }
        class Box { int n; int slow { get { Pause(); return n; } set { Pause(); n = value; } }
                    Box opAdd(const Box &in other) const { Pause(); Box sum; sum.n = n + other.n; return sum; } }
        Box@ Made(int n) { Box box; box.n = n; Pause(); return box; })";
    for (const char* statements : {
             "Print(Ask(1) + Ask(2) * Ask(3)); Print(max(Ask(4), Ask(5))); Print(Fib(4));",
             "int n = 1; Print(n + Ask(n = 5)); n += Ask(2); Print(n); Print(Ask(0) == 1 || Ask(2) == 2 ? Name('a') : "
             "'b');",
             "for (int i = Ask(0); i < Ask(2); i += Ask(1)) { int j = 0; do { if (Ask(j) == 1) continue; Print(i + ',' "
             "+ j); } while (++j < Ask(2)); }",
             "dictionary d = {{'a', Ask(1)}, {Name('b'), 2}}; d.set(Name('c'), 3); d[Name('e')] = 4; foreach (auto v, "
             "auto k : d) Print(Name(k) + int(v));",
             "array<int> a = {Ask(1), 2, Ask(3)}; a[Ask(0)] += Ask(5); Grow(a); foreach (int n : a) { Pause(); "
             "Print(n); }",
             "array<Box> boxes = {Made(1), Made(2)}; Print((Made(3) + Made(4)).n); boxes[1].slow += Ask(5); "
             "Print(boxes[1].slow); Print(Made(1) is Made(1));",
             "int low; string high; Split(42, low, high); Print(high + low); Shared() = Ask(3); Shared() += Ask(1); "
             "Print(shared);",
             "array<Shape@> shapes = {Dot(), Line()}; foreach (Shape@ shape : shapes) Print(shape.Size()); Dot@ dot = "
             "Line(); Print(dot.Size());",
             "int gift = 3; array<Source@> all = {Ask, Plain, function(n) { Pause(); return n + gift; }}; foreach "
             "(Source@ each : all) Print(each(2));",
             "try { Pause(); try { Print(1 / Ask(0)); } catch { Pause(); throw('again: ' + getExceptionInfo()); } } "
             "catch { Pause(); Print(getExceptionInfo()); }",
             "switch (Ask(1)) { case 1: Pause(); Print('one'); case 2: { int n = Ask(7); Print(n); break; } default: "
             "Print('no'); }",
             "int n = 1; { string n = 'in'; vec3 v(1, 2, Ask(3)); quat q; Entity me = entity; Pause(); Print(n + v + q "
             "+ me); } Pause(); Print(n);",
         }) {
        const std::string expected = Game(InTask(statements, "", helpers + "void Pause() {}")).Run();
        ASSERT_FALSE(expected.empty() || Contains(expected, "error")) << expected;
        const std::string script = InTask(statements + std::string("Print(world.frame > 0);"), "",
                                          helpers + "void Pause() { WaitFrames(1); }");
        EXPECT_EQ(Trace(script, 18), expected + "true\n") << statements;
    }
}

TEST(TaskCode, KeepsAnObjectThatItSharesOneObject) {
    EXPECT_EQ(Trace(InTask("array<int> mine; @seen = mine; Fill(items, mine); Log(items + ' ' + seen);", R"(
        array<int> items; array<int>@ seen;
        void Fill(array<int> &a, array<int> &b) { WaitFrames(1); a.insertLast(1); b.insertLast(2); })"),
                    3),
              "1 [1] [2]\n");
}

TEST(TaskCode, KeepsItsLocalsThroughCollections) {
    Game game(InTask(R"(array<string> kept = {"a" + world.frame};
                        for (int i = 0; i < 30; i++) { array<int> litter(200000); kept[0] += Next(); } Log(kept[0]);)",
                     "string Next() { string text = '' + world.frame % 2; WaitFrames(1); return text; }"));
    EXPECT_EQ(game.Run(31), "30 a0010101010101010101010101010101\n");
}

TEST(TaskCode, LeavesTheGameItsOwnNames) {
    EXPECT_EQ(Game(R"(enum Phase { Start, Wait } enum Ease { Mine }
        class Task : Component { int Tween; } class Timed : Component { float Start = 2; }
        class Clock : Component { void Start() { Print("method"); } void OnInit() override { Start(); } }
        class Main : Component { Phase phase = Start; Ease ease;
            void OnStart() override { Clock::AddTo(entity); Print(Timed::AddTo(entity).Start + Task::AddTo(entity).Tween);
                Start(function() { Wait(0); phase = Wait; Print(phase); }); } })")
                  .Run(),
              "method\n2\nWait\n");
}

TEST(TaskEnd, ComesWithItsOwnerOrAtTheWaitAfterItsCancel) {
    EXPECT_EQ(Trace(InTask("WaitFrames(1); task.Cancel(); Log('on ' + task.running); WaitFrames(1); Log('never');"), 4),
              "1 on false\n");
    EXPECT_EQ(Trace(InTask("WaitFrames(1); entity.Destroy(); Log('' + task); WaitFrames(0); Log('never');",
                           "void OnDestroy() override { Log('' + Start(function() { Log('late'); Wait(0); "
                           "Log('never'); }).running); }"),
                    4),
              "1 no task\n1 late\n1 false\n");
}

TEST(TaskEnd, ByAnErrorLeavesTheOthersAndShowsTheCallStack) {
    Game game(
        InTask(R"(Start(function() { throw("early"); }); Task bad = Start(Callback(Bad)); WaitFor(bad); Log("on");)",
               "void Bad() { Worse(0); }\nvoid Worse(int n) { Wait(0); Print(1 / n); }"));
    const std::string printed = game.Run(2);
    EXPECT_TRUE(Contains(printed, "error: early"));
    EXPECT_TRUE(
        Contains(printed, "in void Main::Worse(int) at scripts/main.as:4\n  in void Main::Bad() at scripts/main.as:3"));
    EXPECT_TRUE(printed.ends_with("\n0 on\n")) << printed;
}

TEST(TaskEnd, ByMisuseSaysWhy) {
    for (const auto& [statements, message] : {
             std::pair("Wait(-1);", "0 seconds or more"),
             {"WaitTicks(-1);", "cannot wait for -1 ticks"},
             {"WaitUntil(null);", "the function is null"},
             {"Start(null);", "the function is null"},
             {"Wait(0); WaitFor(task);", "cannot wait for itself"},
             {"entity.Send(Message(1000));", "with Start"},
             {"Slow slow;", "with Start"},
             {"array<int> a = {2, 1}; a.sort(function(x, y) { Wait(1); return true; });", "with Start"},
             {"WaitUntil(function() { Wait(1); return true; });", "with Start"},
             {"Deep();", "stack overflow"},
             {"Wait(0); while (true) {}", "step budget"},
             {"Tween(0, 1, 1, function(x) {}, Ease(99));", "no Ease numbered 99"},
         }) {
        const std::string members =
            "void OnMessage(const Message &in m) override { Wait(1); } void Deep() { Deep(); Wait(1); }";
        Game game(InTask(statements, members, "class Slow { Slow() { Wait(1); } }"));
        EXPECT_TRUE(Contains(game.Run(2), message)) << statements;
        EXPECT_EQ(game.world().Count().timers, 0) << statements;
    }
    EXPECT_TRUE(Contains(Game("class Main : Component {} class Boss : Service { void OnStart() override { "
                              "Start(function() { WaitForMessage(1); }); } }")
                             .Run(),
                         "gets no messages"));
}

TEST(TaskEnd, IsNotBroughtByAnErrorInAConditionThatItCatches) {
    EXPECT_EQ(
        Trace(InTask("try { WaitUntil(function() { throw('no'); return true; }); } catch { Log(getExceptionInfo()); }"
                     "WaitFrames(2); Log('on');"),
              4),
        "0 no\n2 on\n");
}

TEST(Tweens, SetTheirValueInEachFrameAndEndExactly) {
    EXPECT_EQ(Trace(InTask(R"(WaitFrames(1);
        Tween(0, 8, 4.0 / 60, function(x) { Log("" + x); }, Ease::in_quad);
        Tween(vec3(), vec3(2, 0, 0.1), 2.0 / 60, function(p) { entity.position = p; Log("" + p); });
        Tween(quat(), quat::AngleAxis(90, vec3::Up), 0, QuatSetter(Turn));)",
                           R"(void Turn(quat q) { Log("" + round(q.ToEuler().y)); })"),
                    9),
              "1 0\n2 0.5\n3 2\n4 4.5\n5 8\n5 (0, 0, 0)\n6 (1, 0, 0.05)\n7 (2, 0, 0.1)\n7 90\n");
}

class SuspendedTasks : public testing::Test {
protected:
    /// Main takes the actor's chunk away in frame 1, and runs `later` in frame 11.
    static std::string Away(const std::string& waiting, const std::string& later) {
        return Trace(InTask(R"(world.LoadChunk("stage"); Task act = Actor::Of(world.Find("Actor")).act;
                Start(function() { WaitFor(act); Log("over"); });
                WaitFrames(1); world.SuspendChunk("stage"); WaitFrames(10); Log("" + act.running);)" +
                                later,
                            "",
                            "class Actor : Component { Task act; void OnInit() override { act = Start(function() {" +
                                waiting + " Log('done'); }); } }"),
                     18, {{"scenes/stage.yaml", "entities: [{name: Actor, components: {Actor: }}]"}});
    }
};

TEST_F(SuspendedTasks, StandStill) {
    const std::string back = "world.LoadChunk('stage');";
    EXPECT_EQ(Away("Wait(5.0 / 60);", back), "11 true\n14 done\n14 over\n");
    EXPECT_EQ(Away("Tween(0, 1, 5.0 / 60, function(x) {});", back), "11 true\n14 done\n14 over\n");
    EXPECT_EQ(Away("WaitFrames(4);", back), "11 true\n14 done\n14 over\n");
    EXPECT_EQ(Away("WaitTicks(5);", back), "11 true\n13 done\n13 over\n");
}

TEST_F(SuspendedTasks, CanBeCancelledOrUnloaded) {
    EXPECT_EQ(Away("WaitFrames(4);", "act.Cancel(); world.LoadChunk('stage');"), "11 true\n12 over\n");
    EXPECT_EQ(Away("WaitFrames(4);", "world.UnloadChunk('stage');"), "11 true\n12 over\n");
}

TEST(TasksFromCpp, AreStartedListedAndCancelled) {
    Game game(R"(class Main : Component { void Walk() { int laps = 2; Callback@ again = Callback(Walk); Rest(1.5); }
                 void Rest(float seconds) { Wait(seconds); } void Rest() {}
                 void Stroll() { int pause = 3; Start(function() { Rest(pause); }); } int Count() { return 1; } })");
    const Component main = game.world().Find("Thing").Components().at(0);
    EXPECT_FALSE(StartTask(main, "Rest").running());
    EXPECT_ERROR(StartTask(main, "Count"), "no method 'void Count()'");
    const Task task = StartTask(main, "Walk");

    const std::vector<WaitingTask> waiting = WaitingTasks(game.world());
    ASSERT_EQ(waiting.size(), 1);
    EXPECT_EQ(waiting[0].task, task);
    EXPECT_EQ(waiting[0].owner, main);
    EXPECT_EQ(waiting[0].waits_for, "1.5 s");
    ASSERT_EQ(waiting[0].calls.size(), 2);
    EXPECT_EQ(waiting[0].calls[0].function, "void Main::Rest(float)");
    EXPECT_EQ(waiting[0].calls[0].place.line, 2);
    EXPECT_EQ(Value(waiting[0].calls[1].locals), Value(Fields{{"laps", 2}, {"again", "(Callback)"}}));

    EXPECT_TRUE(task.Cancel());
    EXPECT_FALSE(task.running());
    EXPECT_TRUE(WaitingTasks(game.world()).empty());
    StartTask(main, "Stroll");
    EXPECT_EQ(Value(WaitingTasks(game.world()).at(0).calls.back().locals), Value(Fields{{"pause", 3}}));
}

TEST(TaskReplay, NamesTheLocalThatDiffers) {
    const auto script = [](const std::string& gain) {
        return InTask("int gold; while (true) { WaitFrames(2); gold += Gain(); }",
                      "int Gain() { return " + gain + "; }");
    };
    const TempFolder folder;
    Game game(LoadWithState(script("1")));
    {
        const Recorder recorder(game.world(), folder.path() / "run.replay");
        game.Run(8);
    }
    const auto replayed = [&](const std::string& gain) {
        Replay replay(folder.path() / "run.replay");
        replay.Begin(LoadWithState(script(gain)));
        while (replay.Step()) continue;
        return replay.divergence();
    };
    EXPECT_FALSE(replayed("1"));
    const std::optional<Divergence> divergence = replayed("world.frame < 4 ? 1 : 2");
    ASSERT_TRUE(divergence);
    EXPECT_EQ(divergence->frame, 4);
    EXPECT_TRUE(Contains(divergence->ToDiagnostic().ToString(), "locals.gold"));
}

TEST(TaskChecksum, SeesLocalsAndPlaces) {
    std::set<std::uint64_t> checksums;
    for (const int value : {0, 1, 2}) {
        Game game(InTask("int n = WaitForMessage(1000).value; if (n == 2) { n = 0; Wait(9); } else Wait(9);"));
        game.Run();
        game.world().Find("Thing").Send({.id = 1000, .value = value});
        checksums.insert(Checksum(game.world()));
    }
    EXPECT_EQ(checksums.size(), 3);
}

}  // namespace
}  // namespace tickwork::test
