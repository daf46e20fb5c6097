// Waiting tasks under scripts that have changed, and in saves that are damaged.

#include "script/game.h"
#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork::test {
namespace {

std::string WithRun(const std::string& members) {
    return "class Item { int n = 4; } class Main : Component { void OnStart() override { Start(Callback(Run)); }" +
           members + "}";
}

/// What a game prints that has run for `frames` under one version of Main's members, and goes on under another.
std::string Patched(const std::string& before, const std::string& after, int frames = 1) {
    Game game(LoadWithState(WithRun(before)));
    game.Run(frames);
    return Resumed(game, LoadWithState(WithRun(after))).Run(30);
}

std::string Body(const std::string& statements) { return "void Run() {" + statements + "}"; }

TEST(PatchedTasks, GoOnInTheNewCode) {
    const std::string before = Body("Print('a'); Wait(0.1); Print('b'); Wait(0.2); Print('c');");
    for (const auto& [after, printed] : {
             std::pair("Print('A'); Wait(0.1); Print('B'); Wait(0.2); Print('C');", "B\nC\n"),
             {"Wait(0.1); Print('new'); Print('a'); Wait(0.1); Print('b'); Wait(0.2); Print('c');", "b\nc\n"},
             {"Print('a'); Wait(0.2); Print('b'); Wait(0.3); Print('c');", "b\nc\n"},
             {"Print('a');\n  Wait( 0.1 ); // soon\n Print('b');", "b\n"},
             {"for (int i = 0; i < 2; i++) { Print('a'); Wait(0.1); Print('b' + i); }", "b0\na\nb1\n"},
         }) {
        EXPECT_EQ(Patched(before, Body(after)), printed) << after;
    }
    EXPECT_EQ(Patched(Body("Wait(0.1); Print('a'); Wait(0.1); Print('b');"),
                      Body("Wait(0.1); Print('A'); Wait(0.1); Print('B');"), 8),
              "B\n");
}

TEST(PatchedTasks, KeepTheirLocalsByName) {
    EXPECT_EQ(Patched(Body("int a = 1; string b = 'two'; a++; array<int> c = {3}; Wait(0.1);"),
                      Body("array<int> c; int fresh = 7; Item item; quat q; string b; float a; array<int> none;"
                           "Wait(0.1); Print(a + b + c[0] + fresh + item.n + q.w + none.length());")),
              "2two37410\n");
    const std::string printed = Patched(Body("int gone = 1; string changed = 'x'; Wait(0.1);"),
                                        Body("vec3 changed; Wait(0.1); Print(changed);"));
    EXPECT_TRUE(Contains(printed, "dropped Run().gone"));
    EXPECT_TRUE(Contains(printed, "dropped Run().changed"));
    EXPECT_TRUE(printed.ends_with("\n(0, 0, 0)\n")) << printed;
}

TEST(PatchedTasks, GoOnThroughCallsAndLoops) {
    EXPECT_EQ(Patched(Body("foreach (int n : array<int> = {1, 2}) Print(10 * n + Ask(n));") +
                          "int Ask(int n) { Wait(0.1); return n; }",
                      "int Ask(int n, int more = 0) { Wait(0.1); return 2 * n; }" +
                          Body("Print('new'); foreach (int n : array<int> = {1, 2}) Print(10 * n + Ask(n));")),
              "12\n24\n");
}

TEST(PatchedTasks, EndWhereTheirWaitIsInDoubt) {
    const std::string say = "void Say() { Wait(0.1); Print('wrong'); }";
    for (const auto& [before, after] : std::initializer_list<std::pair<std::string, std::string>>{
             {Body("Wait(0.1); Print('a');"), Body("Print('wrong');")},
             {Body("Wait(0.1); Print('a');"), Body("WaitFrames(1); Print('wrong');")},
             {Body("Wait(0.1); Print('a');"), Body("Wait(0.1); Print('wrong'); Wait(0.1); Print('a');")},
             {Body("Wait(0.1); Print('a'); Wait(0.2); Print('b');"), Body("Print('a'); Wait(0.2); Print('b');")},
             {Body("Wait(0.1); Print('a'); Wait(0.1); Print('b');"), Body("Print('a'); Wait(0.1); Print('b');")},
             {Body("Print('a'); Wait(0.1); Print('b');"), Body("Print('c'); Wait(0.3); Print('wrong');")},
             {Body("Say();") + say, Body("Other();") + "void Other() { Wait(0.1); Print('wrong'); }" + say},
             {Body("Say();") + say, Body("Say();") + "void Say(int n) { Wait(0.1); Print('wrong'); } void Say() {}"},
             {Body("Print(Ask());") + "int Ask() { Wait(0.1); return 1; }",
              Body("Print(Ask() + Ask());") + "int Ask() { Wait(0.1); return 1; }"},
             {Body("WaitUntil(function() { return false; });"),
              Body("WaitUntil(function() { return true; }); Print('wrong');")},
         }) {
        const std::string printed = Patched(before, after);
        EXPECT_TRUE(Contains(printed, "dropped the task void Main::Run() of Main: it waited in")) << after;
        for (const char* line : {"wrong", "\na\n", "\nb\n"}) EXPECT_FALSE(Contains(printed, line)) << after;
    }
}

TEST(PatchedTasks, LetThoseThatWaitedForALostOneGoOn) {
    const std::string run = Body("WaitFor(Start(Callback(Other))); Print('on');");
    EXPECT_TRUE(Patched(run + "void Other() { Wait(9); }", run + "void Other() {}").ends_with("\non\n"));
}

TEST(DamagedTasks, AreRefusedOrEnded) {
    Game game(LoadWithState(WithRun(Body("array<int> a = {1}; foreach (int n : a) Print(n + Ask());") +
                                    "int Ask() { WaitUntil(function() { return world.frame > 1; }); return 1; }")));
    game.Run();
    const Value saved = detail::CaptureWorld(game.world(), detail::Annotations::Omitted);
    const auto for_each_number = [](Value& document, const auto& visit) {
        for (Value* part : {document.Find("hooks"), document.Find("systems")->Find("scripts")}) {
            ForEachLeaf(*part, [&](Value& leaf) {
                if (leaf.If<std::string>() == nullptr) visit(leaf);
            });
        }
    };
    std::size_t count = 0;
    std::size_t refused = 0;
    Value counted = saved;
    for_each_number(counted, [&](Value& /*leaf*/) { ++count; });
    for (std::size_t target = 0; target < count; ++target) {
        for (const Value& wrong : {Value(), Value(0), Value(1), Value(2), Value(-1), Value(detail::ObjectLink{0})}) {
            Value damaged = saved;
            std::size_t index = 0;
            for_each_number(damaged, [&](Value& leaf) { leaf = index++ == target ? wrong : leaf; });
            try {
                detail::ApplyWorld(game.world(), damaged);
                game.Run(3);
            } catch (const Error&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, count);
    detail::ApplyWorld(game.world(), saved);
    game.Run(0);
    EXPECT_EQ(game.Run(3), "2\n");
}

}  // namespace
}  // namespace tickwork::test
