#include "reflect/encoding.h"
#include "state/container.h"
#include "state/save_file.h"
#include "support/game.h"
#include "tickwork/base/random.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/saves.h"

namespace tickwork::test {
namespace {

struct Ledger {
    int total = 0;
};

struct Walker {
    Ledger* ledger = nullptr;
    int steps = 0;
    float pace = 1;
    Entity pet;
    Timer rest;
    int unsaved = 0;
    bool leaks = false;
    std::shared_ptr<int> resource;

    void OnCreate(Self self) {
        rest = self.CallLater(&Walker::Rest, 0.05, true);
        OnRestored();
    }
    void OnRestored() { resource = std::make_shared<int>(1); }
    void OnUpdate(Self self, float /*dt*/) {
        steps += *resource + (self.world().input().Pressed("hop") ? 10 : 0) + (leaks ? unsaved++ : 0);
        self.entity().Translate({pace * static_cast<float>(self.world().Random()), 0, 0});
    }
    void Rest() const { ++ledger->total; }
};

/// What Walker became in a patch.
struct Hiker {
    double strides = 0;
    float speed = 0;
    int badges = 7;

    void OnMigrate(int version, const Value& old) {
        speed = old["pace"].As<float>() * 10 + static_cast<float>(version);
    }
};

Registry WalkerTypes() {
    Registry types;
    AddState(types);
    types.Service<Ledger>("Ledger").Field("total", &Ledger::total);
    // clang-format off
    types.Component<Walker>("Walker").Inject(&Walker::ledger).Field("steps", &Walker::steps).Field("pace", &Walker::pace)
        .Field("pet", &Walker::pet).Field("rest", &Walker::rest).Field("leaks", &Walker::leaks).Method("Rest", &Walker::Rest);
    // clang-format on
    return types;
}

class State : public testing::Test {
protected:
    [[nodiscard]] Ref<Walker> Hero() { return Of<Walker>(game->Find("Hero")); }
    [[nodiscard]] std::filesystem::path Path(const char* name) const { return game.folder.path() / name; }

    Game game{WalkerTypes(),
              {{"tickwork.yaml", "input: {hop: [space]}"},
               {"prefabs/walker.yaml", "components: {Walker: {pace: 2}}"},
               MainScene("{name: Hero, prefab: walker, components: {Walker: {pet: Dog}}},"
                         "{name: Dog, prefab: walker, tags: [pet], components: {Walker: {pace: 5}}}")}};
};

TEST_F(State, ALoadKeepsTheHandlesOfWhatItHolds) {
    game.Run(5);
    const Ref<Walker> hero = Hero();
    const Ledger* ledger = &game->Service<Ledger>();
    const std::string save = SaveToBytes(*game);
    game.Run(5);
    const std::uint64_t future = StateHash(*game);
    const Entity stranger = game->Spawn("walker");

    LoadFromBytes(*game, save);
    EXPECT_EQ(hero->steps, 5);
    EXPECT_EQ(hero->pet, game->FindByTag("pet").at(0));
    EXPECT_TRUE(hero->rest.pending());
    EXPECT_EQ(hero->ledger, ledger);
    EXPECT_NE(StateHash(*game), future);
    game.Run(5);
    EXPECT_EQ(StateHash(*game), future);
    EXPECT_EQ(game->Spawn("walker").id(), 3);
    EXPECT_FALSE(stranger.alive());
}

TEST_F(State, ADeadHandleStaysDeadWhenItsIdIsTakenAgain) {
    game->Find("Dog").Destroy();
    game.Run();
    game->Spawn("walker", {.id = 2});
    LoadFromBytes(*game, SaveToBytes(*game));
    EXPECT_FALSE(Hero()->pet.alive());
    EXPECT_NE(Hero()->pet, Entity());
}

TEST_F(State, ASaveOutlivesAPatch) {
    game.Run(3);
    Registry types;
    // clang-format off
    types.Component<Hiker>("Hiker").RenamedFrom("Walker").Version(2).Field("strides", &Hiker::strides).RenamedFrom("steps")
        .Field("speed", &Hiker::speed).Field("badges", &Hiker::badges);
    // clang-format on
    Game patched(types, {MainScene(""), {"tickwork.yaml", "tick_rate: 120"}}, {.start = Start::Nothing});
    LoadFromBytes(*patched, SaveToBytes(*game));

    const Hiker& hiker = *Of<Hiker>(patched->Find("Hero"));
    EXPECT_EQ(std::tuple(hiker.strides, hiker.speed, hiker.badges), std::tuple(3.0, 20.0F, 7));
    EXPECT_EQ(patched->tick(), 6);
    for (const char* dropped : {"warning: dropped Hiker.pet (2 times)", "dropped Ledger", "dropped Hiker.Rest"})
        EXPECT_TRUE(Contains(patched.reported, dropped));
    EXPECT_FALSE(Contains(patched.reported, "Hiker.pace"));  // OnMigrate took it.
    EXPECT_TRUE(patched->errors().empty());
}

TEST_F(State, ASlotThatWasAskedForAfterTheLastFrameIsWritten) {
    game.Run(2);
    game->System<Saves>().SaveTo("last");
    game->End();
    EXPECT_ERROR(game->System<Saves>().SaveTo("late"), "cannot save to slot 'late' while the run ends");
    World later(game->project());
    Load(later, Path("slots/last.save"));
    EXPECT_EQ(Of<Walker>(later.Find("Hero"))->steps, 2);
}

TEST_F(State, ASlotNamesTheCauseOfItsFailure) {
    game.folder.Write("slots", "a file where the folder should be");
    game->System<Saves>().SaveTo("one");
    game.Run();
    EXPECT_TRUE(Contains(game.reported, "cannot make the folder"));
    EXPECT_EQ(game->System<Saves>().Slots().size(), 1U) << "as in its replay";
}

TEST_F(State, ABadFileIsRefusedAndLeavesTheWorld) {
    const std::string save = SaveToBytes(*game);
    game.Run(2);
    const std::uint64_t before = StateHash(*game);
    for (std::size_t size = 1; size < save.size(); ++size)
        EXPECT_ERROR(LoadFromBytes(*game, save.substr(0, size)), "truncated");
    for (std::size_t i = 0; i < save.size(); ++i) {
        std::string damaged = save;
        damaged[i] ^= 0x10;
        EXPECT_THROW(LoadFromBytes(*game, damaged), Error) << i;
    }
    std::string newer = save;
    newer[12] = state::kFormatVersion + 1;
    game.folder.Write("newer.save", newer);
    EXPECT_ERROR(Load(*game, Path("newer.save")),
                 "newer.save: error: cannot load this save: a newer Tickwork wrote it");
    EXPECT_ERROR(LoadFromBytes(*game, "name: not a save"), "not a Tickwork save");
    EXPECT_EQ(StateHash(*game), before);
}

TEST_F(State, AnImpossibleStateWithAGoodChecksumIsRefusedOrRuns) {
    game->Find("Dog").SetParent(game->Find("Hero"));
    game.Run(2);
    game->Spawn("walker").Destroy();
    const WorldSnapshot start = game->Snapshot();
    const std::uint64_t before = StateHash(*game);
    const std::string encoded = detail::Encode(state::UnpackSave(SaveToBytes(*game)));
    RandomGenerator random;
    int refused = 0;
    for (int trial = 0; trial < 600; ++trial) {
        std::string mutated = encoded;
        mutated[random.Bits() % mutated.size()] = static_cast<char>(random.Between(0, trial % 2 == 0 ? 15 : 255));
        try {
            LoadFromBytes(*game, state::FileHeader(state::FileKind::Save) + state::Record(state::Compress(mutated)));
        } catch (const Error&) {
            ++refused;
            ASSERT_EQ(StateHash(*game), before);
        }
        game.Run(2);
        game->Restore(start);
    }
    EXPECT_GT(refused, 100);
}

TEST_F(State, DiffAndInspectNameFieldsByEntity) {
    Save(*game, Path("a.save"));
    Hero()->steps = 4;
    game->Spawn("walker", {.name = "Cat"});
    Save(*game, Path("b.save"));
    const std::vector<Difference> differences = Diff(Path("a.save"), Path("b.save"));
    ASSERT_GE(differences.size(), 2);
    EXPECT_EQ(differences[0].where + ' ' + differences[0].first + ' ' + differences[0].second,
              "Hero (id 1) Walker.steps 0 4");
    EXPECT_EQ(differences[1].where, "Cat (id 3)");
    EXPECT_TRUE(Diff(Path("a.save"), Path("a.save")).empty());
    EXPECT_TRUE(Contains(Inspect(Path("b.save")), "\n  - id: 1\n    name: \"Hero\"\n"));
    EXPECT_TRUE(Contains(Inspect(Path("b.save")), "\n          pet: {entity: 2}\n"));
}

TEST_F(State, SlotsAreSavedAndLoadedAtTheFrameEnd) {
    auto& saves = game->System<Saves>();
    EXPECT_ERROR(saves.SaveTo("../escape"), "cannot name a save slot");
    EXPECT_ERROR(saves.LoadFrom("one"), "no save in slot 'one'");
    saves.SaveTo("one");
    game->Quit();
    EXPECT_FALSE(saves.Exists("one"));
    game.Run(3);

    World later(game->project(), {.save_folder = saves.folder()});
    EXPECT_EQ(later.System<Saves>().Slots(), std::vector<std::string>{"one"});
    later.System<Saves>().LoadFrom("one");
    later.RunFrame(0.2);
    EXPECT_EQ(later.frame(), 1);
    EXPECT_EQ(later.time(), 1.0 / 60);
    EXPECT_FALSE(later.HasQuit());
    saves.LoadFrom("one");
    saves.Delete("one");
    EXPECT_TRUE(std::filesystem::is_empty(saves.folder()));
    game.Run();
    EXPECT_EQ(game.reported, "");
}

TEST_F(State, AReplayFollowsInputHostEditsRestoresAndSlots) {
    for (const bool light : {false, true}) {
        std::uint64_t end = 0;
        {
            const Recorder recorder(*game, Path("run.replay"), {.light = light});
            const WorldSnapshot snapshot = game->Snapshot();
            game->input().Set("hop", 1);
            game.Run(2);
            game->Restore(snapshot);
            game->Spawn("walker");
            game->System<Saves>().SaveTo("quick");
            game.Run(3);
            game->System<Saves>().LoadFrom("quick");
            game->input().Set("hop", light ? 0 : 1);
            game.Run(2);
            end = StateHash(*game);
        }
        game->System<Saves>().Delete("quick");
        Replay replay(Path("run.replay"));
        const World& world = replay.Begin(game->project(), {.save_folder = Path("slots")});
        while (replay.Step()) continue;
        EXPECT_FALSE(replay.divergence());
        EXPECT_EQ(replay.frame_count(), 7);
        EXPECT_EQ(StateHash(world), end);
        EXPECT_TRUE(std::filesystem::is_empty(Path("slots")));
    }
}

TEST_F(State, ARecordingIsUsableUpToItsLastWholeFrame) {
    const Recorder recorder(*game, Path("run.replay"), {.host_edits = false, .from_start = true});
    game.Run(4);
    const std::string bytes = ReadFile(Path("run.replay"));
    game.folder.Write("cut.replay", bytes.substr(0, bytes.size() - 5));
    Replay replay(Path("cut.replay"));
    EXPECT_TRUE(replay.cut_short());
    const World& world = replay.Begin(game->project());
    while (replay.Step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(world.frame(), 3);
}

TEST_F(State, HistoryRewindsAndStepsAgain) {
    History history(*game, 4);
    std::vector<std::uint64_t> hashes;
    for (int frame = 0; frame < 10; ++frame) {
        game->input().Set("hop", static_cast<float>(frame % 2));
        game->RunFrame(0.01 * frame);
        hashes.push_back(StateHash(*game));
    }
    EXPECT_ERROR(history.Rewind(5), "holds 6 to 10");
    history.Rewind(6);
    history.Rewind(10);
    EXPECT_EQ(StateHash(*game), hashes[9]);
    history.Rewind(6);
    while (history.Step()) EXPECT_EQ(StateHash(*game), hashes.at(game->frame() - 1));
    EXPECT_EQ(game->frame(), 10);

    history.Rewind(7);
    game.Run();
    EXPECT_EQ(std::pair(history.first_frame(), history.last_frame()), std::pair(6L, 8L));
}

TEST_F(State, TheVerifierNamesTheFieldThatAnUnsavedMemberSpoils) {
    const Verifier verifier(*game);
    game.Run(5);
    EXPECT_FALSE(verifier.divergence());
    Hero()->leaks = true;
    game.Run(5);
    ASSERT_TRUE(verifier.divergence());
    EXPECT_EQ(verifier.divergence()->frame, 6);
    EXPECT_EQ(verifier.divergence()->differences.at(0).where, "Hero (id 1) Walker.steps");
}

TEST_F(State, AChangedPrefabReachesTheFieldsThatStillHoldItsValue) {
    game.Run(2);
    const Ref<Walker> hero = Hero();
    const WorldSnapshot before = game->Snapshot();
    ProjectWatcher watcher(game->project(), std::chrono::milliseconds(0));
    EXPECT_FALSE(watcher.Changed());

    game.folder.Write("prefabs/walker.yaml", "components: {Walker: {pase: 3}}");
    EXPECT_TRUE(watcher.Changed());
    EXPECT_FALSE(watcher.Changed());
    EXPECT_ERROR(Reload(*game), "did you mean 'pace'?");
    game.folder.Write("prefabs/walker.yaml", "components: {Walker: {pace: 3, steps: 50, leaks: true}}");
    Reload(*game);
    EXPECT_EQ(std::tuple(hero->pace, hero->steps, hero->leaks), std::tuple(3.0F, 2, true));
    EXPECT_EQ(Of<Walker>(hero->pet)->pace, 5);
    EXPECT_TRUE(hero->rest.pending());

    game->Restore(before);
    EXPECT_EQ(Of<Walker>(game->Spawn("walker"))->pace, 2);
    EXPECT_EQ(hero->pace, 2);
}

}  // namespace
}  // namespace tickwork::test
