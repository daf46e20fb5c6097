// Generated scripts as tasks, with a wait at the start of each function. They must show what they show without.

#include <regex>

#include "script/game.h"
#include "script/oracle/generator.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

std::string AsTask(std::uint32_t seed, const std::string& pause) {
    // Only a function's body starts with a brace on a line of its own, so constructors are left out.
    static const std::regex function_start(R"(\)( override)?\n\{)");
    return std::regex_replace(GenerateScript(seed), function_start, "$& Pause();") + R"(
        void ShowInt(int64 n) { Pause(); Print(n); }
        void ShowUint(uint64 n) { Pause(); Print(n); }
        void ShowReal(double n) { Pause(); Print(n); }
        void ShowText(const string &in text) { Pause(); Print(text); }
        void Pause() { )" +
           pause + R"( }
        class Main : Component { void OnStart() override { Start(function() {
            foreach (Callback@ test : array<Callback@> = {Test0, Test1, Test2, Test3})
                try { test(); } catch { Print(getExceptionInfo()); }
            world.Quit();
        }); } })";
}

TEST(Tasks, ShowWhatGeneratedScriptsShowWithoutWaits) {
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        const std::string expected = Game(AsTask(seed, "")).Run();
        Game game(LoadWithState(AsTask(seed, "WaitFrames(1);")));
        std::string shown;
        while (!game.world().HasQuit()) {
            shown += game.Run(7);
            LoadFromBytes(game.world(), SaveToBytes(game.world()));
        }
        ASSERT_EQ(shown, expected) << "seed " << seed;
        ASSERT_GT(game.world().frame(), std::ranges::count(expected, '\n') - 4) << "seed " << seed;
    }
}

}  // namespace
}  // namespace tickwork::test
