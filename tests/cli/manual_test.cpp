// Runs the examples in the manual. A block whose first line is a comment with a path is that file. In a `console`
// block, each line after a `$` is run and must print the lines that follow. `./PAGE` is the page's C++ program.

#include <sstream>

#include "base/text.h"
#include "cli/fixture.h"

namespace tickwork::test {
namespace {

class Manual : public Cli {
protected:
    /// Returns how many commands it ran.
    int Follow(const std::string& page) {
        const std::string text = ReadText(TICKWORK_SOURCE_DIR "/" + page);
        for (std::size_t open = text.find("\n```"); open != std::string::npos;) {
            const std::size_t begin = text.find('\n', open + 1) + 1;
            const std::size_t close = text.find("\n```", begin - 1);
            const std::string block = text.substr(begin, close + 1 - begin);
            const std::vector<std::string_view> words = Split(LineOf(block, 1), ' ');
            if (text.compare(open, 11, "\n```console") == 0) {
                RunTranscript(block);
            } else if (words.size() == 2 && (words[0] == "#" || words[0] == "//") &&
                       words[1].find('/') != std::string::npos) {
                folder.Write(words[1], block);
            }
            open = text.find("\n```", close + 1);
        }
        return commands_;
    }

private:
    void RunTranscript(const std::string& block) {
        constexpr std::string_view kPrompt = "$ ";
        for (std::size_t prompt = block.find(kPrompt); prompt != std::string::npos; ++commands_) {
            const std::size_t output = block.find('\n', prompt) + 1;
            const std::string line = block.substr(prompt + kPrompt.size(), output - 1 - prompt - kPrompt.size());
            const std::vector<std::string_view> words = Split(line, ' ');
            std::vector<std::string> arguments(words.begin(), words.end());
            arguments[0] =
                std::filesystem::path(TICKWORK_COMMAND)
                    .replace_filename(line.starts_with("./") ? "manual_" + arguments[0].substr(2) : arguments[0]);
            prompt = block.find(kPrompt, output);
            const Outcome outcome = Process(arguments, folder.path()).Wait();
            EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
            EXPECT_EQ(outcome.out, block.substr(output, prompt - output)) << line;
        }
    }

    int commands_ = 0;
};

TEST_F(Manual, TheReadmeRuns) { EXPECT_EQ(Follow("README.md"), 2); }

TEST_F(Manual, TheFirstGameRuns) { EXPECT_GT(Follow("docs/first-game.md"), 4); }

TEST_F(Manual, TheLanguagePageRuns) { EXPECT_EQ(Follow("docs/language.md"), 4); }

TEST_F(Manual, TheTaskRuns) { EXPECT_EQ(Follow("docs/tasks.md"), 2); }

TEST_F(Manual, TheFortRuns) { EXPECT_EQ(Follow("docs/projects.md"), 1); }

TEST_F(Manual, TheLeverOpensTheDoor) { EXPECT_EQ(Follow("docs/scripting.md"), 1); }

TEST_F(Manual, TheDiceRollOnAfterALoad) { EXPECT_EQ(Follow("docs/saves.md"), 3); }

TEST_F(Manual, TheInputFileIsPlayed) { EXPECT_EQ(Follow("docs/command-line.md"), 1); }

TEST_F(Manual, TheCaveComesBack) { EXPECT_EQ(Follow("docs/streaming.md"), 1); }

TEST_F(Manual, TheSprintIsTimed) { EXPECT_EQ(Follow("docs/trigger-lines.md"), 1); }

TEST_F(Manual, TheShopRuns) { EXPECT_EQ(Follow("docs/data.md"), 1); }

TEST_F(Manual, TheLifecyclePageRuns) { EXPECT_EQ(Follow("docs/lifecycle.md"), 2); }

TEST_F(Manual, TheMenuIsClickedThrough) { EXPECT_EQ(Follow("docs/menus.md"), 1); }

TEST_F(Manual, TheDiverPassesALimit) { EXPECT_EQ(Follow("docs/limits.md"), 1); }

TEST_F(Manual, TheSaveIsAsShown) { EXPECT_EQ(Follow("docs/formats.md"), 2); }

TEST_F(Manual, TheHostSpinsItsFan) { EXPECT_EQ(Follow("docs/embedding.md"), 1); }

TEST_F(Manual, TheSpriteHasTheHostsTypes) { EXPECT_EQ(Follow("docs/field-types.md"), 1); }

TEST_F(Manual, TheProjectInMemoryGreets) { EXPECT_EQ(Follow("docs/file-sources.md"), 1); }

TEST_F(Manual, TheIntermediateFormIsAsShown) {
    Follow("docs/compiler.md");
    folder.Write("sum/scenes/main.yaml", "entities: []");
    ASSERT_EQ(Run({"check", "sum", "--ir", "sum.ir"}).status, 0);
    const std::string written = ReadText(folder.path() / "sum.ir");
    ASSERT_TRUE(written.starts_with("int Total("));
    EXPECT_TRUE(
        Contains(ReadText(TICKWORK_SOURCE_DIR "/docs/compiler.md"), written.substr(0, written.size() - 1) + "```"));
}

TEST_F(Manual, TheEditorsHookRuns) { EXPECT_EQ(Follow("docs/editor.md"), 1); }

#ifdef TICKWORK_EVERY_MODULE
TEST_F(Manual, TheMultiplayerGameRuns) { EXPECT_EQ(Follow("docs/multiplayer.md"), 1); }

TEST_F(Manual, TheDuelRuns) { EXPECT_EQ(Follow("docs/rollback.md"), 1); }

TEST_F(Manual, TheCampRuns) { EXPECT_EQ(Follow("docs/sound.md"), 1); }

TEST_F(Manual, TheRecipesRun) { EXPECT_EQ(Follow("docs/recipes.md"), 1); }

TEST_F(Manual, TheBallBounces) { EXPECT_EQ(Follow("docs/physics.md"), 1); }

TEST_F(Manual, TheGuardChangesState) { EXPECT_EQ(Follow("docs/state-machines.md"), 1); }

TEST_F(Manual, TheServantArrives) { EXPECT_EQ(Follow("docs/navigation.md"), 1); }

TEST_F(Manual, TheThiefIsNoticed) { EXPECT_EQ(Follow("docs/senses.md"), 1); }

TEST_F(Manual, ThePostIsMeasured) { EXPECT_EQ(Follow("docs/models.md"), 1); }

TEST_F(Manual, TheBoxHops) { EXPECT_EQ(Follow("docs/player.md"), 1); }

TEST_F(Manual, TheServersDoorRuns) { EXPECT_EQ(Follow("docs/servers.md"), 1); }

TEST_F(Manual, TheReferenceIsCurrent) {
    ASSERT_EQ(Run({"check", TICKWORK_SOURCE_DIR "/tests/cli/empty", "--reference", "reference.md"}).status, 0);
    EXPECT_TRUE(ReadText(folder.path() / "reference.md") == ReadText(TICKWORK_SOURCE_DIR "/docs/reference.md"))
        << "./dev reference writes it again";
}

TEST_F(Manual, TheReferenceExplainsEveryMember) {
    std::istringstream reference(ReadText(TICKWORK_SOURCE_DIR "/docs/reference.md"));
    for (std::string line; std::getline(reference, line);) EXPECT_FALSE(line.ends_with("|  |")) << line;
}
#endif

TEST_F(Cli, AReferenceHasTheProjectsOwnComponents) {
    WriteGame(
        R"([Range(0, 10), Description("Metres | feet.")] float reach = 3; private int secret; void Poke(int times) {})");
    ASSERT_EQ(Run({"check", ".", "--reference", "reference.md"}).status, 0);
    const std::string reference = ReadText(folder.path() / "reference.md");
    EXPECT_TRUE(
        Contains(reference, "| `float reach` |  | Metres \\| feet. From 0 to 10 |\n| `void Poke(int times)` |"));
    EXPECT_TRUE(Contains(reference, "| `int tick_rate` | `60` | Ticks per second. From 1 to 100000 |"));
    EXPECT_FALSE(Contains(reference, "secret"));
}

}  // namespace
}  // namespace tickwork::test
