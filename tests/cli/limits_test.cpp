// Each limit, passed by far, in a process that may use little memory and processor time.

#include "cli/fixture.h"
#include "state/container.h"

namespace tickwork::test {
namespace {

std::string Times(int count, const std::string& text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

class Capped : public Cli {
protected:
    void ExpectStopped(int status, const std::string& cause, const std::vector<std::string>& options = {}) const {
        std::vector<std::string> command{"prlimit", "--cpu=40"};
#ifndef TICKWORK_SANITIZED  // AddressSanitizer reserves terabytes.
        command.emplace_back("--data=600000000");
#endif
        command.insert(command.end(), {TICKWORK_COMMAND, "run", ".", "--frames", "100000"});
        command.insert(command.end(), options.begin(), options.end());
        const Outcome outcome = Process(command, folder.path()).Wait();
        EXPECT_EQ(outcome.status, status) << outcome.err;
        EXPECT_TRUE(Contains(outcome.err, cause));
    }

    void ExpectOutOfScriptMemory(const std::string& members) const {
        WriteGame(members);
        ExpectStopped(1, "memory limit of 32 MiB (script_memory_limit)", {"--set", "script_memory_limit=32"});
    }
};

TEST_F(Capped, AHugeFile) {
    folder.Write("scenes/main.yaml", "");
    std::filesystem::resize_file(folder.path() / "scenes/main.yaml", std::uintmax_t{8} << 30U);
    ExpectStopped(2, "256 MiB");
}

TEST_F(Capped, AHugeScript) {
    WriteGame("");
    std::filesystem::resize_file(folder.path() / "scripts/main.as", std::uintmax_t{8} << 30U);
    ExpectStopped(2, "256 MiB");
}

TEST_F(Capped, DeepNesting) {
    folder.Write("scenes/main.yaml", "entities: " + std::string(1'000'000, '['));
    ExpectStopped(2, "256");
}

TEST_F(Capped, AliasesThatMultiply) {
    std::string text = "entities:\n- &a0 {name: x}\n";
    for (int i = 1; i < 40; ++i) text += fmt::format("- &a{0} {{children: [*a{1}, *a{1}, *a{1}]}}\n", i, i - 1);
    folder.Write("scenes/main.yaml", text);
    ExpectStopped(2, "aliases");
}

TEST_F(Capped, PrefabsThatMultiply) {
    folder.Write("prefabs/p0.yaml", "name: x");
    for (int i = 1; i < 40; ++i)
        folder.Write(fmt::format("prefabs/p{}.yaml", i),
                     "children:\n" + Times(3, fmt::format("- prefab: p{}\n", i - 1)));
    folder.Write("scenes/main.yaml", "entities: [{prefab: p39}]");
    ExpectStopped(2, "entities");
}

TEST_F(Capped, MessagesThatNeverEnd) {
    WriteGame(R"(void OnStart() override { world.Quit(); entity.Send(Message(1000)); }
                 void OnMessage(const Message &in message) override { entity.Send(message); entity.Send(message); })");
    ExpectStopped(1, "a chain of callbacks was stopped");
}

TEST_F(Capped, TimersThatMultiply) {
    WriteGame(R"(void OnStart() override { Fire(); }
                 void Fire() { for (int i = 0; i < 1000; i++) CallLater(Callback(Fire), 0.1, true); }
                 void OnUpdate(float dt) override { if (world.frame == 7) world.Quit(); })");
    ExpectStopped(1, "too many timers");
}

TEST_F(Capped, ASaveThatClaimsToBeHuge) {
    WriteGame("");
    // A zstd frame header that promises 1 TiB.
    const std::string frame("\x28\xB5\x2F\xFD\xE0\0\0\0\0\0\x01\0\0", 13);
    folder.Write("huge.save", state::FileHeader(state::FileKind::Save) + state::Record(frame));
    ExpectStopped(2, "the limit is 1073741824", {"--load", "huge.save"});
}

TEST_F(Capped, AHoardOfStrings) {
    ExpectOutOfScriptMemory(R"(array<string> hoard;
        void OnUpdate(float dt) override { string text; text.resize(1000000); hoard.insertLast(text); })");
}

TEST_F(Capped, AHoardInALocalVariable) {
    ExpectOutOfScriptMemory(R"(void OnUpdate(float dt) override {
        dictionary hoard;
        for (int i = 0; true; i++) { Message message; message.text.resize(100000); hoard["" + i] = message; }
    })");
}

TEST_F(Capped, AHoardInComponents) {
    ExpectOutOfScriptMemory("string text; void OnStart() override { text.resize(1000000); Game::AddTo(entity); }");
}

TEST_F(Capped, AnEndlessChainOfObjects) {
    ExpectOutOfScriptMemory(R"(Link@ first;
        void OnUpdate(float dt) override { Link link; link.text.resize(500000); @link.next = first; @first = link; }
    } class Link { Link@ next; string text;)");
}

TEST_F(Cli, ScriptsMayMakeFarMoreThanTheyMayHold) {
    WriteGame(
        "array<string> kept(4); void OnUpdate(float dt) override { string text; text.resize(1000000); kept[world.frame "
        "% 4] = text; }");
    const Outcome outcome = Run({"run", ".", "--frames", "300", "--set", "script_memory_limit=8"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace tickwork::test
