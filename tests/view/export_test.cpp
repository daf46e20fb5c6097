// `tickwork export`, and the game that comes of it.

#include "../cli/fixture.h"
#include "support/display.h"

namespace tickwork::test {
namespace {

class Export : public Cli {
protected:
    Export() {
        WriteGame(R"(
            void OnUpdate(float dt) override {
                Print("frame " + world.frame);
                array<int> none;
                if (world.frame == 2) none[0] = 1;
            })");
        folder.Write("tickwork.yaml", "name: Tiny Quest\nwindow: {size: [96, 64]}");
        folder.Write("tests/secret.as", "[Test] void Spoiler() {}");
        folder.Write("server.key", "a key that no player may have");
    }

    /// From a folder of its own.
    [[nodiscard]] Outcome Start(const std::string& program, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"XDG_DATA_HOME=" + elsewhere.path().string(), (out() / program).string()});
        return display.Start(arguments, elsewhere.path()).Wait();
    }

    [[nodiscard]] std::filesystem::path out() const { return elsewhere.path() / "my: games"; }

public:
    TempFolder elsewhere;
    Display display{"320x240"};
};

TEST_F(Export, TheGameRunsAnywhereIsOnlyAGameAndLeavesARecordingOfAnError) {
    ASSERT_EQ(Run({"export", ".", out()}).status, 0);
    const Outcome played = Start("Tiny Quest", {"--frames", "2", "--screenshot", "shot.png"});
    EXPECT_EQ(played.status, 0) << played.err;
    EXPECT_EQ(played.out, "frame 0\nframe 1\n");
    EXPECT_EQ(ReadFile(elsewhere.path() / "shot.png").substr(16, 8), std::string("\0\0\0\x60\0\0\0\x40", 8));
    EXPECT_TRUE(Contains(ReadText(out() / "notices/THIRD-PARTY.md"), "Jolt"));
    for (const char* refused : {"edit", "test", "--overlay"})
        EXPECT_EQ(Start("Tiny Quest", {refused}).status, 2) << refused;

    const Outcome failed = Start("Tiny Quest", {"--frames", "4"});
    EXPECT_EQ(failed.status, 1);
    constexpr std::string_view kPlea = "please send '";
    ASSERT_TRUE(Contains(failed.err, kPlea));
    const std::string rest = failed.err.substr(failed.err.find(kPlea) + kPlea.size());
    const std::filesystem::path recording = rest.substr(0, rest.find('\''));
    EXPECT_EQ(ListFiles(recording.parent_path(), "", {".replay"}).size(), 1U);
    const Outcome replayed = Run({"replay", ".", recording});
    EXPECT_EQ(replayed.out, failed.out);
    EXPECT_TRUE(Contains(replayed.err, "4 frames matched"));
    const std::string archive = out() / "game.pack";
    EXPECT_TRUE(Contains(Run({"replay", archive, recording}).err, "4 frames matched"));
    EXPECT_TRUE(Contains(Run({"run", archive, "--frames", "1", "--save", archive}).err, "is a file of the project"));
    EXPECT_TRUE(Contains(Run({"check", archive, "--definitions"}).err, "needs a project in a folder"));

#ifdef TICKWORK_NET
    elsewhere.Write("my: games/README", "mine");
    const Outcome again = Run({"export", ".", out(), "--server"});
    EXPECT_TRUE(Contains(again.err, "exported 3 files"));
    EXPECT_FALSE(std::filesystem::exists(out() / "Tiny Quest"));
    EXPECT_EQ(ReadText(out() / "README"), "mine");
    const Outcome served = Start("Tiny Quest-server", {"--port", "0", "--frames", "1"});
    EXPECT_EQ(served.out, "frame 0\n");
    EXPECT_TRUE(Contains(served.err, "listening on"));
#endif
}

TEST_F(Export, RefusesAFolderThatHoldsSomethingElseAndAGameThatDoesNotLoad) {
    elsewhere.Write("my: games/thesis.txt", "years of work");
    EXPECT_TRUE(Contains(Run({"export", ".", out()}).err, "is not empty"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(out()), {}), 1);
    EXPECT_TRUE(Contains(Run({"export", ".", "scripts/out"}).err, "inside the project's scripts/"));
    folder.Write("tickwork.yaml", "export: {include: [../secrets]}");
    EXPECT_TRUE(Contains(Run({"export", ".", "out"}).err, "no file or folder inside the project"));
    folder.Write("tickwork.yaml", "window: {icon: missing.png}");
    EXPECT_EQ(Run({"export", ".", "out"}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));
}

}  // namespace
}  // namespace tickwork::test
