#include "tickwork/state/chunks.h"
#include "tickwork/state/replay.h"
#include "world/probe.h"

namespace tickwork::test {
namespace {

class Streaming : public ProbeTest {
protected:
    Streaming() { AddState(types); }

    Game& Cave() {
        const std::string cave = P("A", "components: {Probe: {other: B}}, children: [" + P("Kid") + "]") +
                                 P("B", "id: 3, components: {Probe: {other: A}}");
        Game& game = Begin(P("Ear"), {{"scenes/cave.yaml", "entities: [" + cave + "]"}});
        for (const auto topic : {ChunkTopic::kStarted, ChunkTopic::kComplete, ChunkTopic::kCancelled}) {
            Of<Probe>(game->Find("Ear")).Subscribe(topic, &Probe::Hear);
        }
        return game;
    }
};

TEST_F(Streaming, AChunkArrivesInStepsWithinItsBudget) {
    Game& game = Cave();
    const Verifier verifier(*game);
    game.Run();
    director.verbose = "Create Init Activate Start Hear";
    director.cues["A Create"] = [](Self self) { EXPECT_EQ(Of<Probe>(self.entity())->other, self.world().Find("B")); };
    game->StreamChunk("cave", 2);
    EXPECT_EQ(game.Run(3), "Ear Hear cave");
    EXPECT_EQ(game->Find("A"), Entity());
    EXPECT_EQ(game.Run(), "A Create, Kid Create");
    EXPECT_EQ(game.Run(), "B Create, A Init");
    EXPECT_EQ(game.Run(), "Kid Init, B Init");
    EXPECT_EQ(game.Run(), "A Activate, Kid Activate");
    EXPECT_EQ(game.Run(), "A Start, Kid Start, B Activate");
    EXPECT_EQ(game.Run(), "B Start, Ear Hear cave");
    EXPECT_EQ(game->Find("A/Kid").id(), 4);
    EXPECT_ERROR(game->StreamChunk("cave"), "already loaded");
    EXPECT_ERROR(game->StreamChunk("cav"), "did you mean 'cave'?");
    EXPECT_FALSE(verifier.divergence());
}

TEST_F(Streaming, CancellingAtAnyPointLeavesNothing) {
    for (int frames = 0; frames < 18; ++frames) {
        Game& game = Cave();
        const Census before = game->Count();
        int open = 0;
        for (const std::string name : {"A", "Kid", "B"}) {
            director.cues[name + " Create"] = [&](Self /*self*/) { ++open; };
            director.cues[name + " Destroy"] = [&](Self /*self*/) { --open; };
        }
        int announced = 0;
        const Subscription created = game->OnEntityCreated([&](Entity /*entity*/) { ++announced; });
        const Subscription destroyed = game->OnEntityDestroyed([&](Entity /*entity*/) { --announced; });
        game->StreamChunk("cave", 1);
        game.Run(frames);
        game->UnloadChunk("cave");
        game.Run(20);
        EXPECT_EQ(game->Count(), before) << frames;
        EXPECT_EQ(std::pair(open, announced), std::pair(0, 0)) << frames;
        director.cues.clear();
    }
}

TEST_F(Streaming, ASuspendedChunkComesBackAsItWasEvenFromASave) {
    Game& game = Cave();
    game->LoadChunk("cave");
    game.Run();
    const Entity old_b = game->Find("B");
    Of<Probe>(old_b)->number = 42;
    Of<Probe>(old_b).CallLater(&Probe::Ring, 3.0 / 60);
    director.verbose = "Create Start Activate Deactivate Destroy Restored Ring";
    game->SuspendChunk("cave");
    EXPECT_EQ(game.Run(10), "Kid Deactivate, A Deactivate, B Deactivate");
    EXPECT_EQ(game->Count().entities, 1);
    EXPECT_ERROR(game->Spawn("probe", {.id = 3}), "suspended chunk");

    LoadFromBytes(*game, SaveToBytes(*game));
    game.Printed();
    game->LoadChunk("cave");
    EXPECT_EQ(game.Printed(), "A Restored, Kid Restored, B Restored, A Activate, Kid Activate, B Activate");
    const Entity b = game->FindById(3);
    EXPECT_FALSE(old_b.alive());
    EXPECT_EQ(Of<Probe>(b)->number, 42);
    EXPECT_EQ(Of<Probe>(Of<Probe>(b)->other)->other, b);
    EXPECT_EQ(game.Run(), "");
    EXPECT_EQ(game.Run(), "B Ring");

    game->SuspendChunk("cave");
    game.Run();
    game->UnloadChunk("cave");
    game->LoadChunk("cave");
    EXPECT_EQ(Of<Probe>(game->FindById(3))->number, 0);
}

TEST_F(Streaming, TheGridFollowsItsLoaderAndKeepsWanderers) {
    Game& game = Begin("{name: Camera, position: [5, 0, 5], components: {ChunkLoader: {radius: 1}}}," +
                           P("Sheep", "components: {ChunkTracker: }"),
                       {{"tickwork.yaml", "chunks: {size: 10, fallback: grass}"},
                        {"scenes/grass.yaml", "entities: [" + P("Tuft", "position: [1, 0, 1]") + "]"},
                        {"scenes/chunks/-3_0.yaml", "entities: [" + P("Castle") + "]"}});
    const Verifier verifier(*game);
    const auto names_at = [&](float x) {
        game->Find("Camera").set_position({x, 0, 5});
        game.Run(4);
        std::string names;
        for (const Entity entity : game->Entities()) names += entity.name() + '@' + entity.chunk() + ' ';
        return names;
    };
    EXPECT_EQ(names_at(5), "Camera@ Sheep@chunks/0_0 Tuft@chunks/0_0 ");
    game->Find("Sheep").set_position({-25, 0, 5});
    EXPECT_EQ(names_at(12), "Camera@ Tuft@chunks/0_0 Tuft@chunks/1_0 ");
    EXPECT_EQ(game->FindAll("Tuft").back().position(), vec3(11, 0, 1));
    EXPECT_EQ(names_at(-25), "Camera@ Castle@chunks/-3_0 Sheep@chunks/-3_0 ");
    EXPECT_EQ(names_at(5), "Camera@ Tuft@chunks/0_0 ");
    EXPECT_EQ(game->Find("Tuft").id(), 3);
    EXPECT_FALSE(verifier.divergence());
    EXPECT_EQ(game.reported, "");
}

}  // namespace
}  // namespace tickwork::test
