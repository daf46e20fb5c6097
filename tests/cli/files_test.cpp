// No command loses a file.

#include <map>

#include <sys/file.h>

#include "cli/fixture.h"

namespace tickwork::test {
namespace {

namespace fs = std::filesystem;

class Files : public Cli {
protected:
    Files() { WriteGame(R"(int gold = 0; void OnUpdate(float dt) override { Print("" + ++gold); })"); }

    [[nodiscard]] fs::path At(const std::string& name) const { return folder.path() / name; }
    /// `$0` is the command.
    [[nodiscard]] Outcome Shell(const std::string& line) const {
        return Process({"env", "XDG_DATA_HOME=" + At("data").string(), "sh", "-c", line, TICKWORK_COMMAND},
                       folder.path())
            .Wait();
    }
    [[nodiscard]] std::map<fs::path, std::string> Everything() const {
        std::map<fs::path, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
            if (entry.is_regular_file()) files[entry.path()] = ReadFile(entry.path());
        }
        return files;
    }
};

TEST_F(Files, NoOutputReplacesAnInputAnOutputOrTheProjectUnderAnySpelling) {
    ASSERT_EQ(Run({"run", ".", "--frames", "1", "--save", "a.save", "--record", "a.replay"}).status, 0);
    folder.Write("keys.yaml", "[]");
    folder.Write("tests/one.as", "[Test] void One() {}");
    folder.Write("elsewhere/linked.as", "");
    fs::create_symlink("../elsewhere/linked.as", At("scripts/linked.as"));
    fs::create_symlink("a.save", At("soft"));
    fs::create_symlink("new.out", At("dangling"));
    fs::create_hard_link(At("scenes/main.yaml"), At("hard"));
    fs::create_directory_symlink(".", At("here"));
    const auto before = Everything();
    for (const char* arguments :
         {"run . --load a.save --record ./scenes/../a.save", "run . --load a.save --trace soft",
          "run . --input keys.yaml --save here/keys.yaml", "run . --save new.out --record dangling",
          "run . --record new.out --trace here/new.out", "run . --trace hard", "run . --save tickwork.yaml",
          "run . --save scenes/other.yaml", "run . --record elsewhere/linked.as", "replay . a.replay --save a.replay",
          "check . --reference scripts/main.as", "check . --ir scripts/main.as",
          "check . --definitions --reference as.predefined", "test . --junit tests/one.as",
          "test . --replays . --junit One.replay"}) {
        const Outcome outcome = Shell(fmt::format("timeout 20 $0 {}", arguments));
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_TRUE(Contains(outcome.err, "; name another")) << arguments;
        EXPECT_TRUE(Everything() == before) << arguments;
    }
    EXPECT_EQ(Shell("$0 run . --frames 1 --load a.save --save soft --record /dev/null --trace /dev/null").out, "2\n");
    EXPECT_TRUE(Contains(Run({"inspect", "a.save"}).out, "gold: 2\n"));
}

TEST_F(Files, ASaveThatLostAFieldIsKeptBeforeItIsReplaced) {
    const auto game_with = [&](const std::string& members) {
        WriteGame(
            members +
            R"(void OnUpdate(float dt) override { if (world.frame == 0 && saves.Exists("auto")) saves.LoadFrom("auto"); else saves.SaveTo("auto"); })");
    };
    const std::string run = "$0 run . --set name=g --frames 4";
    const fs::path slot = At("data/tickwork/g/saves/auto.save");
    game_with("int gold = 500;");
    ASSERT_EQ(Shell(run).status, 0);
    const std::string original = ReadFile(slot);

    game_with("int coins;");
    EXPECT_TRUE(Contains(Shell(run).err, "it is kept as '" + slot.string() + ".bak'"));
    EXPECT_EQ(ReadFile(slot.string() + ".bak"), original);
    game_with("int gems;");
    EXPECT_TRUE(Contains(Shell(run).err, "auto.save.2.bak"));
    EXPECT_EQ(ReadFile(slot.string() + ".bak"), original);
    EXPECT_FALSE(Contains(Shell(run).err, "warning"));
    EXPECT_EQ(std::distance(fs::directory_iterator(slot.parent_path()), {}), 3);
}

TEST_F(Files, AFieldThatOnMigrateTookIsNotDropped) {
    ASSERT_EQ(Run({"run", ".", "--frames", "3", "--save", "a.save"}).status, 0);
    folder.Write("scripts/main.as", R"([Version(1)] class Game : Component { int coins;
        void OnMigrate(int version, const dictionary &in old) override { coins = 10 * int(old["gold"]); } })");
    EXPECT_FALSE(Contains(Run({"run", ".", "--frames", "1", "--load", "a.save", "--save", "a.save"}).err, "warning"));
    EXPECT_TRUE(Contains(Run({"inspect", "a.save"}).out, "coins: 30\n"));
    EXPECT_FALSE(fs::exists(At("a.save.bak")));
}

TEST_F(Files, NewGamesOfOneNameHaveSlotsOfTheirOwn) {
    for (const std::string game : {"a/game", "b/game"}) {
        ASSERT_EQ(Run({"new", game}).status, 0);
        folder.Write(
            game + "/scripts/slots.as",
            R"(class Slots : Service { void OnStart() override { Print("" + saves.Exists("s")); saves.SaveTo("s"); } })");
        EXPECT_EQ(Shell(fmt::format("$0 run {0} --frames 1; $0 run {0} --frames 1", game)).out, "false\ntrue\n");
    }
}

TEST_F(Files, TheSaveIsWrittenHoweverTheRunIsCutShort) {
    for (const char* line :
         {"$0 run . --save a.save | head -1", "$0 run . --frames 5 --save a.save --record a.replay >&-",
          "$0 run . --save a.save --record /dev/full",
          "ulimit -f 8; $0 run . --save a.save --record a.replay >/dev/null"}) {
        fs::remove(At("a.save"));
        EXPECT_TRUE(Contains(Shell(line).err, "cannot write")) << line;
        EXPECT_EQ(Run({"run", ".", "--frames", "1", "--load", "a.save"}).status, 0) << line;
        if (fs::exists(At("a.replay"))) {
            EXPECT_EQ(Run({"replay", ".", "a.replay"}).status, 0) << line;
        }
    }
    Process process({"env", "--default-signal=HUP", TICKWORK_COMMAND, "run", ".", "--realtime", "--save", "b.save"},
                    folder.path());
    ASSERT_TRUE(Eventually([&] { return !process.out().empty(); }));
    process.Signal(SIGHUP);
    EXPECT_EQ(process.Wait().status, 0);
    EXPECT_TRUE(fs::exists(At("b.save")));
}

TEST_F(Files, SavingKeepsTheModeRespectsReadOnlyAndClearsUp) {
    const std::string longest(255, 'n');
    EXPECT_EQ(Run({"run", ".", "--frames", "1", "--save", longest}).status, 0);
    for (const char* name : {"a.save", ".a.save.123.tmp", ".a.save.456.tmp", ".a.save.mine.tmp"})
        folder.Write(name, "old");
    const int in_use = open(At(".a.save.456.tmp").c_str(), O_RDONLY | O_CLOEXEC);
    ASSERT_EQ(flock(in_use, LOCK_EX), 0);
    fs::permissions(At("a.save"), static_cast<fs::perms>(0640));
    EXPECT_EQ(Run({"run", ".", "--frames", "1", "--save", "a.save"}).status, 0);
    close(in_use);
    EXPECT_EQ(fs::status(At("a.save")).permissions(), static_cast<fs::perms>(0640));
    EXPECT_FALSE(fs::exists(At(".a.save.123.tmp")));
    EXPECT_TRUE(fs::exists(At(".a.save.456.tmp")));
    EXPECT_TRUE(fs::exists(At(".a.save.mine.tmp")));

    fs::permissions(At("a.save"), static_cast<fs::perms>(0444));
    const Outcome refused = Run({"run", ".", "--frames", "2", "--save", "a.save"});
    EXPECT_TRUE(Contains(refused.err, "it is read-only"));
    EXPECT_EQ(refused.out, "");
    EXPECT_ERROR(WriteFile(At("a.save"), "new"), "it is read-only");
}

}  // namespace
}  // namespace tickwork::test
