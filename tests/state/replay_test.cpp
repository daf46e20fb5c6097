// Going through a recording, and playing its input against changed code.

#include "tickwork/state/replay.h"

#include <gtest/gtest.h>

#include "support/game.h"
#include "tickwork/state/saves.h"

namespace tickwork::test {
namespace {

/// Each frame adds `stride`. A jump saves, and a duck loads.
struct Pilgrim {
    int distance = 0;
    int stride = 1;
    int restores = 0;

    /// Stands for a patch that has it load a frame later.
    static inline bool hesitates = false;

    void OnUpdate(Self self, float /*dt*/) {
        World& world = self.world();
        world.Print(std::to_string(distance += stride));
        const Input input = world.input();
        if (input.Pressed("jump")) world.System<Saves>().SaveTo("camp");
        if (hesitates ? input.Released("duck") : input.Pressed("duck")) world.System<Saves>().LoadFrom("camp");
    }
    void OnRestored() { ++restores; }
};

class Replaying : public testing::Test {
protected:
    Replaying() {
        AddState(types_);
        types_.Component<Pilgrim>("Pilgrim")
            .Field("distance", &Pilgrim::distance)
            .Field("stride", &Pilgrim::stride)
            .Field("restores", &Pilgrim::restores);
        Pilgrim::hesitates = false;
        game.emplace(types_, Game::Files{MainScene("{name: A, components: {Pilgrim: }}"),
                                         {"tickwork.yaml", "input: {jump: [w], duck: [s]}"}});
    }

    /// Records ten frames, and returns the state's hash before each and after the last.
    std::vector<std::uint64_t> Record(const std::function<void(int frame)>& host, bool from_start = true) {
        World& world = **game;
        Recorder recorder(world, file(), {.from_start = from_start});
        std::vector<std::uint64_t> hashes{StateHash(world)};
        for (int frame = 0; frame < 10; ++frame) {
            host(frame);
            game->Run();
            hashes.push_back(StateHash(world));
        }
        return hashes;
    }

    void Tap(const char* action, int frame, int at) { (*game)->input().Set(action, frame == at ? 1 : 0); }

    void SetStride(int stride) {
        game->folder.Write("scenes/main.yaml",
                           fmt::format("entities: [{{name: A, components: {{Pilgrim: {{stride: {}}}}}}}]", stride));
    }

    World& Begin(const ReplayOptions& options = {}) {
        replay.emplace(file());
        return replay->Begin(LoadProject(game->folder.path(), types_, replay->load_options()),
                             {.print = [this](std::string_view line) { printed.append(line) += ' '; },
                              .report = [this](const Diagnostic& diagnostic) { reported += diagnostic.message; },
                              .save_folder = game->folder.path() / "slots"},
                             options);
    }

    [[nodiscard]] std::filesystem::path file() const { return game->folder.path() / "run.replay"; }

public:
    std::optional<Game> game;
    std::string printed;
    std::string reported;
    std::optional<Replay> replay;

private:
    Registry types_;
};

TEST_F(Replaying, SeekReachesEveryFrameFromEveryOtherAndPrintsEachOnce) {
    const std::vector<std::uint64_t> hashes = Record([&](int frame) {
        Tap("jump", frame, 1);
        Tap("duck", frame, 5);
    });
    const World& world = Begin();
    replay->KeepKeyframes(3);
    for (int from = 0; from <= 10; ++from) {
        for (int to = 0; to <= 10; ++to) {
            replay->Seek(from);
            replay->Seek(to);
            ASSERT_EQ(StateHash(world), hashes.at(to)) << from << " to " << to;
        }
    }
    EXPECT_EQ(printed, "1 2 3 4 5 6 3 4 5 6 ");
    EXPECT_EQ(replay->position(), 10);
    EXPECT_EQ(world.frame(), 6);
    EXPECT_EQ(replay->next_length(), Duration());
    EXPECT_ERROR(replay->Seek(11), "the recording has 10 frames");
}

TEST_F(Replaying, SeekingBackNeedsKeyframes) {
    Record([](int /*frame*/) {});
    Begin();
    replay->Seek(4);
    EXPECT_EQ(replay->next_length(), FrameLength(0, 60));
    EXPECT_ERROR(replay->Seek(3), "KeepKeyframes");
    Begin({.inputs_only = true});
    EXPECT_ERROR(replay->KeepKeyframes(1), "inputs only");
}

TEST_F(Replaying, InputsOnlyLoadsWhatTheChangedGameSavedAndLeavesTheSlotsAlone) {
    Record([&](int frame) {
        Tap("jump", frame, 1);
        Tap("duck", frame, 5);
    });
    const std::string slot = ReadFile(game->folder.path() / "slots/camp.save");
    SetStride(10);
    Pilgrim::hesitates = true;
    Begin({.inputs_only = true});
    replay->Seek(8);
    EXPECT_EQ(printed, "10 20 30 40 50 60 70 30 ");
    EXPECT_EQ(reported, "");
    EXPECT_EQ(ReadFile(game->folder.path() / "slots/camp.save"), slot);
}

TEST_F(Replaying, InputsOnlyGetsAnOlderSlotFromTheRecording) {
    Tap("jump", 0, 0);
    game->Run();
    Record([&](int frame) { Tap("duck", frame, 2); }, false);
    std::filesystem::remove_all(game->folder.path() / "slots");
    Pilgrim::hesitates = true;
    Begin({.inputs_only = true});
    replay->Seek(5);
    EXPECT_EQ(printed, "2 3 4 5 2 ");
}

TEST_F(Replaying, InputsOnlyPassesOverAHotReloadButNotOverAHostsChange) {
    Record([&](int frame) {
        if (frame == 2) Reload(**game);
        if (frame == 4) Of<Pilgrim>((*game)->Find("A"))->distance = 500;
    });
    SetStride(10);
    Begin({.inputs_only = true});
    replay->Seek(3);
    EXPECT_EQ(reported, "");
    replay->Seek(5);
    EXPECT_EQ(printed, "10 20 30 40 501 ");
    EXPECT_TRUE(Contains(reported, "changed the world between frames"));
}

}  // namespace
}  // namespace tickwork::test
