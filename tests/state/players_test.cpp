// Several players' input, and rolling back, as state.

#include <gmock/gmock.h>

#include "support/stage.h"
#include "tickwork/script/script.h"
#include "tickwork/state/replay.h"

namespace tickwork::test {
namespace {

using testing::HasSubstr;

class Players : public Staged {
protected:
    Players() {
        AddScripting(types);
        AddState(types);
        folder.Write("tickwork.yaml", "players: 3\ninput: {jump: [space]}");
        folder.Write("scripts/main.as", R"(
            class Probe : Component {
                void OnTick(float dt) override {
                    for (int player = 1; player <= input.players; player++)
                        if (input.Player(player).Pressed("jump")) Print(player + "@" + world.frame);
                }
            })");
    }

    /// The players take turns to tap.
    std::string Play(int frames) {
        std::string all;
        for (int i = 0; i < frames; ++i) {
            for (int player = 1; player <= 3; ++player)
                world->input().Player(player).Set("jump", world->frame() % 3 + 1 == player ? 1 : 0);
            all += Run(1);
        }
        return all;
    }
};

TEST_F(Players, HistoryAndRecordingsHoldEveryonesInput) {
    Begin("- components: {Probe: }");
    const std::filesystem::path file = folder.path() / "run.replay";
    {
        const Recorder recorder(*world, file, {.light = true});
        EXPECT_EQ(Play(300).substr(0, 16), "1@0 2@1 3@2 1@3 ");
    }
    EXPECT_LT(std::filesystem::file_size(file), 300U * 80);
    Replay replay(file);
    replay.Begin(world->project(), {.print = [](std::string_view /*line*/) {}});
    while (replay.Step()) continue;
    EXPECT_EQ(StateHash(replay.world()), StateHash(*world));

    History history(*world, 10);
    const std::string live = Play(6);
    history.Rewind(300);
    while (history.Step()) continue;
    EXPECT_EQ(printed, live);
}

TEST_F(Players, ASaveHoldsWhatIsHeldAndWhatIsWaiting) {
    Begin("- components: {Probe: }");
    const std::uint64_t idle = Checksum(*world);
    world->input().Player(2).Set("jump", 0.5F);
    Run(1);
    world->input().Player(3).Set("jump", 1);
    const std::string save = SaveToBytes(*world);
    EXPECT_NE(Checksum(*world), idle);

    Begin("- name: Empty");
    LoadFromBytes(*world, save);
    EXPECT_EQ(world->input().Player(2).Axis("jump"), 0.5F);
    EXPECT_FALSE(world->input().Down("jump"));
    EXPECT_EQ(Run(1), "3@1 ");
}

TEST_F(Players, OnesThatDoNotExistAreErrors) {
    Begin("- components: {Probe: }");
    for (const int player : {0, 4})
        EXPECT_THAT([&] { return world->input().Player(player); },
                    testing::ThrowsMessage<Error>(HasSubstr("there is no player")));
    folder.Write("tickwork.yaml", "input: {jump: [space]}\nsplit_keyboard: {jmup: [enter]}");
    EXPECT_THAT([this] { Load(""); }, testing::ThrowsMessage<Error>(HasSubstr("'jmup' is no action under 'input'")));
}

struct Stowaway {
    int shown = 0;
    int hidden = 0;  ///< Described nowhere.
    void OnUpdate(Self self, float /*dt*/) { shown = self.world().frame() < 5 ? 0 : ++hidden; }
};

TEST_F(Players, ARollbackCheckFindsStateThatEscapesAndChangesNothing) {
    types.Component<Stowaway>("Stowaway").Field("shown", &Stowaway::shown);
    Begin("- components: {Probe: }");
    {
        const RollbackCheck check(*world, 4);
        EXPECT_EQ(Play(3), "1@0 2@1 3@2 ");
        world->Entities().front().Translate({1, 0, 0});
        Play(20);
        EXPECT_FALSE(check.divergence());
    }
    Begin("- {name: Ship, components: {Stowaway: }}");
    const RollbackCheck check(*world, 4);
    Play(20);
    const Divergence found = check.divergence().value_or(Divergence());
    EXPECT_EQ(found.frame, 5);
    ASSERT_EQ(found.differences.size(), 1U);
    EXPECT_EQ(found.differences[0].where, "Ship (id 1) Stowaway.shown");
}

}  // namespace
}  // namespace tickwork::test
