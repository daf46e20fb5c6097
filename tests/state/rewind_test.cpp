// Snapshots, clones and checksums, as a host meets them.

#include <deque>
#include <thread>

#include <gtest/gtest.h>

#include "support/game.h"
#include "tickwork/state/replay.h"

namespace tickwork::test {
namespace {

struct Sprite {
    std::string image = "a file name too long to be inline.png";
    std::vector<int> frames;
    Entity target;
    std::shared_ptr<int> texture = std::make_shared<int>();  ///< The host's, and not described.
};

struct Gambler {
    double luck = 0;
    Entity rival;

    /// Stands for a patch that changes the game.
    static inline std::int64_t cheats_in_frame = -1;

    void OnUpdate(Self self, float /*dt*/) {
        World& world = self.world();
        luck += world.Random() + (world.frame() == cheats_in_frame ? 1 : 0);
        if (world.frame() == 3) world.Find("Tree").Destroy();
        if (world.frame() == 5) world.Spawn("bush");
    }
};

class Rewinding : public testing::Test {
protected:
    Rewinding() {
        AddState(types);
        types.Component<Sprite>("Sprite")
            .Field("image", &Sprite::image)
            .Field("frames", &Sprite::frames)
            .Field("target", &Sprite::target);
        types.Component<Gambler>("Gambler").Field("luck", &Gambler::luck).Field("rival", &Gambler::rival);
        Gambler::cheats_in_frame = -1;
    }

    Game& Begin(WorldOptions options = {}, int rocks = 0) {
        std::string scene =
            "{name: Hero, components: {Gambler: }}, {name: Tree, components: {Sprite: }, children: [{name: Leaf}]}, "
            "{name: Rock, components: {Sprite: {target: Tree}}}";
        for (int i = 0; i < rocks; ++i) scene += ", {prefab: bush}";
        return games.emplace_back(types, Game::Files{MainScene(scene), {"prefabs/bush.yaml", "components: {Sprite: }"}},
                                  std::move(options));
    }

    static std::string Listed(const std::vector<Difference>& differences) {
        std::string text;
        for (const auto& [where, first, second] : differences)
            text += fmt::format("{}: {} | {}\n", where, first, second);
        return text;
    }

    Registry types;
    std::deque<Game> games;
};

TEST_F(Rewinding, ARestoreKeepsUndescribedMembersAndTheObjectsThemselves) {
    Game& game = Begin();
    const Ref<Sprite> tree = Of<Sprite>(game->Find("Tree"));
    const Ref<Sprite> rock = Of<Sprite>(game->Find("Rock"));
    const std::array textures{tree->texture, rock->texture};
    const WorldSnapshot before = game->Snapshot();
    tree->frames = {1, 2, 3};
    game.Run(2);
    game->Restore(before);
    EXPECT_TRUE(tree->frames.empty());
    EXPECT_EQ(tree->texture, textures[0]);
    EXPECT_EQ(rock->texture, textures[1]);
    EXPECT_EQ(game.reported, "");
}

TEST_F(Rewinding, AHostHearsWhatARestoreOrALoadAddedRemovedAndMoved) {
    for (const bool by_load : {false, true}) {
        Game& game = Begin();
        const Entity tree = game->Find("Tree");
        const Entity rock = game->Find("Rock");
        const WorldSnapshot before = game->Snapshot();
        const std::string save = SaveToBytes(*game);
        tree.Translate({1, 0, 0});
        rock.Destroy();
        const Entity bush = game->Spawn("bush");
        game.Run();

        EntityChanges heard;
        const Subscription listening = game->OnRestored([&](const EntityChanges& changes) { heard = changes; });
        by_load ? LoadFromBytes(*game, save) : game->Restore(before);
        EXPECT_EQ(heard.added, std::vector{game->Find("Rock")});
        EXPECT_EQ(heard.removed, std::vector{bush});
        EXPECT_EQ(heard.moved, (std::vector{tree, tree.Child("Leaf")}));
    }
}

TEST_F(Rewinding, ClonesOnOtherThreadsRunAsTheOriginalDoes) {
    Game& game = Begin();
    game.Run(2);
    const WorldSnapshot fork = game->Snapshot();
    std::array<std::uint64_t, 3> hashes{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(hashes.size());
        for (std::uint64_t& hash : hashes) {
            threads.emplace_back([&hash, &fork] {
                World world(fork);
                for (int turn = 0; turn < 20; ++turn) {
                    world.Restore(fork);
                    for (int i = 0; i < 6; ++i) world.RunFrame(FrameLength(0, 60));
                }
                hash = StateHash(world);
            });
        }
        game.Run(6);
    }
    for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, StateHash(*game));
}

TEST_F(Rewinding, ACloneGoesItsOwnWayAndDiffSaysWhere) {
    Game& game = Begin();
    const std::unique_ptr<World> clone = game->Clone();
    EXPECT_EQ(Of<Sprite>(clone->Find("Rock"))->target, clone->Find("Tree"));
    EXPECT_EQ(Listed(Diff(*game, *clone)), "");
    Of<Gambler>(clone->Find("Hero"))->luck = 7;
    EXPECT_EQ(Listed(Diff(*game, *clone)), "Hero (id 1) Gambler.luck: 0 | 7\n");
    EXPECT_EQ(Listed(Diff(clone->Snapshot(), game->Snapshot())), "Hero (id 1) Gambler.luck: 7 | 0\n");
}

TEST_F(Rewinding, ASnapshotOfAnotherProjectIsRefused) {
    Game& game = Begin();
    const std::uint64_t hash = StateHash(*game);
    EXPECT_ERROR(game->Restore(Begin()->Snapshot()), "another project");
    EXPECT_ERROR(game->Restore(WorldSnapshot()), "this snapshot is empty");
    EXPECT_EQ(StateHash(*game), hash);
}

TEST_F(Rewinding, AWorldsOwnSeedIsUsedAndRecorded) {
    Game& game = Begin({.seed = 99});
    EXPECT_NE(World(game->project()).Random(), game->Clone()->Random());
    {
        const Recorder recorder(*game, game.folder.path() / "run", {.from_start = true});
        game.Run(8);
    }
    Replay replay(game.folder.path() / "run");
    const World& again = replay.Begin(LoadProject(game.folder.path(), types, replay.load_options()));
    while (replay.Step()) {
    }
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(StateHash(again), StateHash(*game));
}

TEST_F(Rewinding, AWriteThroughAKeptPointerIsFound) {
    Game& game = Begin();
    Sprite* kept = &*Of<Sprite>(game->Find("Rock"));
    game.Run(2);
    ASSERT_EQ(game.reported, "");
    kept->image = "another.png";
    game.Run();
    EXPECT_NE(game.reported.find("Sprite was changed without the world's knowledge"), std::string::npos);
    EXPECT_NE(game.reported.find("Rock"), std::string::npos);
}

TEST_F(Rewinding, TheChecksumFollowsEverySavedValue) {
    Game& game = Begin();
    const WorldSnapshot start = game->Snapshot();
    const std::uint64_t checksum = Checksum(*game);
    const Entity rock = game->Find("Rock");
    const std::vector<std::function<void()>> changes{[&] { Of<Sprite>(rock)->image += '!'; },
                                                     [&] { Of<Sprite>(rock)->frames.push_back(0); },
                                                     [&] { Of<Sprite>(rock)->target = rock; },
                                                     [&] { Of<Sprite>(rock).set_enabled(false); },
                                                     [&] { rock.set_name("Stone"); },
                                                     [&] { rock.AddTag("hard"); },
                                                     [&] { rock.set_scale(vec3(2)); },
                                                     [&] { rock.SetActive(false); },
                                                     [&] { rock.SetParent(game->Find("Hero")); },
                                                     [&] { rock.Destroy(); },
                                                     [&] { game->Persist(rock); },
                                                     [&] { game->Random(); }};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        changes[i]();
        EXPECT_NE(Checksum(*game), checksum) << i;
        game->Restore(start);
        EXPECT_EQ(Checksum(*game), checksum) << i;
    }
}

TEST_F(Rewinding, ARecordingHoldsOnlyChangesAndStillNamesTheField) {
    const auto record = [](Game& game) {
        game.Run();  // In which every component starts.
        const Recorder recorder(*game, game.folder.path() / "run");
        const auto start = std::filesystem::file_size(game.folder.path() / "run");
        game.Run(12);
        return std::filesystem::file_size(game.folder.path() / "run") - start;
    };
    Game& game = Begin({}, 2000);
    EXPECT_LT(record(game), record(Begin()) + 100);

    // By then Rock, which has not been recorded again, refers to a dead entity.
    Gambler::cheats_in_frame = 9;
    Replay replay(game.folder.path() / "run");
    replay.Begin(game->project());
    while (replay.Step()) {
    }
    const Divergence divergence = replay.divergence().value_or(Divergence());
    EXPECT_EQ(divergence.frame, 9);
    ASSERT_EQ(divergence.differences.size(), 1U) << Listed(divergence.differences);
    EXPECT_EQ(divergence.differences[0].where, "Hero (id 1) Gambler.luck");
}

}  // namespace
}  // namespace tickwork::test
