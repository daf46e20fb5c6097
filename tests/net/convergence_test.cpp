#include "net/lan.h"

namespace tickwork::test {
namespace {

/// Does everything to the replicated state that a game can, at random, until it is told to stop.
constexpr std::string_view kChaos = R"(
    class Blob : Component {
        [Replicated] int hp;
        [Replicated] array<string> words;
        [Replicated] Entity rival;
        void OnTick(float dt) override { if (input.Down("go")) entity.Translate(vec3(input.Axis("go") * dt, 0, 0)); }
        [ClientRpc] void Poke(Entity other) {}
    }
    class Badge : Component { [Replicated] float size; }
    class Chaos : Service {
        bool running = true;
        void OnClientJoined(int client) override { Replicated::Of(world.Spawn("blob")).owner = client; }
        void OnTick(float dt) override {
            if (!net.is_server || !running) return;
            array<Entity>@ blobs = world.FindByComponent("Blob");
            if (blobs.length() < 12) { world.Spawn("blob"); return; }
            Entity a = blobs[world.RandomInt(0, blobs.length() - 1)];
            Entity b = blobs[world.RandomInt(0, blobs.length() - 1)];
            for (uint i = 0; i < blobs.length(); i += 3) blobs[i].Translate(vec3(0, 0, dt));
            switch (world.RandomInt(0, 12)) {
                case 0: a.Destroy(); break;
                case 1: { SpawnOptions under; under.parent = a; world.Spawn("blob", under); break; }
                case 2: { Entity above = b; while (above.alive && above != a) above = above.parent; if (!above.alive) a.SetParent(b); break; }
                case 3: a.SetParent(Entity()); break;
                case 4: a.SetActive(world.Random() < 0.7); break;
                case 5: if (Badge::Of(a) is null) Badge::AddTo(a).size = world.Random(); else Badge::Of(a).Remove(); break;
                case 6: Blob::Of(a).hp = world.RandomInt(0, 2); break;
                case 7: Blob::Of(a).words.insertLast("w" + world.tick); break;
                case 8: Blob::Of(a).rival = b; break;
                case 9: a.Teleport(vec3(world.Random() * 50, 0, 0)); break;
                case 10: a.Rotate(quat(0, 0.6, 0, 0.8)); break;
                case 11: Blob::Of(a).Poke(b); break;
                case 12: world.Persist(a); break;
            }
            if (world.tick % 170 == 0) world.LoadScene(world.scene == "main" ? "other" : "main");
        }
    }
    class Keeper : Component { [Inject] Chaos@ chaos; })";

class Convergence : public Lan, public testing::WithParamInterface<std::uint64_t> {};

TEST_P(Convergence, EveryClientEndsWithTheServersStateThroughLossJoinsDropsAndSceneChanges) {
    network = net::SimulatedNetwork(GetParam());
    network.weather = {.delay = 0.15, .jitter = 0.08, .loss = 0.2, .duplication = 0.1};
    Script(kChaos);
    folder.Write("tickwork.yaml", fmt::format("seed: {}\ninput: {{go: [w]}}\nnet: {{timeout: 4, bandwidth: {}}}",
                                              GetParam(), GetParam() % 2 == 0 ? 3000 : 100'000));
    folder.Write("prefabs/blob.yaml", "components: {Replicated: , Blob: }\nchildren: [{name: Skin}]");
    folder.Write("scenes/other.yaml", "entities: [{name: Cave, children: [{prefab: blob}]}]");
    Host("- {name: Field, components: {Keeper: }}\n- prefab: blob");
    for (int round = 0; round < 5; ++round) {
        Dial()->input().Set("go", 1);
        Step(110);
        if (round == 2) guests[0].client->Leave();
        if (round == 3) network.Cut(2);
    }
    world->Service("Chaos").Set("running", false);
    for (Guest& guest : guests) guest->input().Set("go", 0);
    Step(420);

    const auto expected = SharedState(*world);
    EXPECT_GE(expected.size(), 5);
    EXPECT_EQ(guests[1].client->state(), ClientState::Failed);
    for (std::size_t i = 2; i < guests.size(); ++i) {
        ASSERT_EQ(guests[i].client->state(), ClientState::Connected) << guests[i].client->reason();
        EXPECT_EQ(guests[i]->scene(), world->scene());
        EXPECT_EQ(guests[i]->Entities().size(), world->Entities().size());
        auto actual = SharedState(guests[i].client->world());
        EXPECT_EQ(actual.size(), expected.size());
        for (const auto& [id, state] : expected) EXPECT_EQ(actual[id], state) << "id " << id << " on guest " << i;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Convergence, testing::Range<std::uint64_t>(1, 4));

}  // namespace
}  // namespace tickwork::test
