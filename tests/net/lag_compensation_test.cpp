// Rays that a server casts for a client.

#include "net/lan.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

// Each target passes at 6 m/s and is 0.2 m wide, so a ray that is a tick off can miss it.
constexpr std::string_view kRange = R"(
    class Passer : Component {
        void OnTick(float dt) override { if (net.is_server) entity.Translate(vec3(6 * dt, 0, 0)); }
    }
    class Gun : Component {
        void OnTick(float dt) override { if (input.Pressed("fire")) Shoot(input.Axis("aim")); }
        void OnMessage(const Message &in message) override { Ask(message.amount); }
        [ServerRpc] void Ask(float x) { Shoot(x); }
        void Shoot(float x) {
            string hits = "hit";
            foreach (Hit hit : net.RaycastAll(Replicated::Of(entity).owner, vec3(x, 1, 0), vec3(0, 0, 1), 50))
                hits += ":" + hit.entity.name;
            Print(hits);
        }
    })";

class LagCompensated : public Lan {
protected:
    Guest& HostRange(double reach = 1) {
        network.weather.delay = 0.1;
        folder.Write("tickwork.yaml",
                     fmt::format("input: {{fire: [f], aim: [a]}}\nnet: {{lag_compensation: {}}}", reach));
        Script(kRange);
        Host(R"(
- {name: Gun, components: {Replicated: {owner: 1}, Gun: }}
- name: Runner
  position: [0, 0, 10]
  components: {Replicated: , Character: {radius: 0.1, gravity_scale: 0}, Passer: }
  children:
    - {name: Shield, position: [0, 1, -2], components: {RigidBody: {motion: kinematic, size: [0.2, 1, 0.2]}}}
- {name: Wall, position: [0, 0, 20], components: {RigidBody: {motion: static, size: [200, 9, 1]}}})");
        Guest& guest = Join();
        Step(60);
        return guest;
    }

    /// At the runner as the client shows it.
    void Fire(Guest& guest) {
        guest->input().Set("aim", guest->Find("Runner").position().x);
        guest->input().Set("fire", 1);
        Step();
        guest->input().Set("fire", 0);
    }

    Hit RayAt(float x, const QueryFilter& filter = {}, int client = 1) {
        return ServerNet().Raycast(client, {x, 1, 0}, {0, 0, 1}, 50, filter);
    }

    /// Metres by which client 1's rays find the runner behind where it is.
    float Lag() {
        const Entity runner = world->Find("Runner");
        const Hit hit = ServerNet().Raycast(1, {-50, 1, 10}, {1, 0, 0}, 200);
        EXPECT_EQ(hit.entity, runner);
        return runner.position().x - (hit.position.x + 0.1F);
    }
};

TEST_F(LagCompensated, AShotHitsWhatTheClientSaw) {
    Guest& guest = HostRange();
    network.weather = {.delay = 0.1, .jitter = 0.02, .loss = 0.05};
    std::string expected;
    for (int shot = 0; shot < 5; ++shot) {
        Fire(guest);
        Step(7);
        guest->Find("Gun").Send({.id = 1000, .amount = guest->Find("Runner").position().x});
        expected += "hit:Shield:Runner:Wall ";
    }
    Step(30);
    EXPECT_EQ(guest.Printed(), expected);
    EXPECT_EQ(Printed(), expected + expected);
}

TEST_F(LagCompensated, OnlyThatClientsRaysAreMovedAndFiltersHold) {
    HostRange();
    const float now = world->Find("Runner").position().x;
    const float seen = now - Lag();
    EXPECT_GT(now - seen, 1.5);
    EXPECT_EQ(RayAt(now).entity.name(), "Wall");
    const Hit shield = RayAt(seen);
    EXPECT_TRUE(Near(shield.position, {seen, 1, 7.9F}, 0.001F));
    EXPECT_TRUE(Near(shield.normal, {0, 0, -1}));
    EXPECT_EQ(RayAt(seen, {.ignore = shield.entity}).entity.name(), "Runner");
    EXPECT_EQ(RayAt(seen, {.only_static = true}).entity.name(), "Wall");
    for (const int other : {0, 2}) EXPECT_EQ(RayAt(now, {}, other).entity, shield.entity);

    Of<Replicated>(world->Find("Runner"))->owner = 1;
    EXPECT_NEAR(Lag(), 0, 0.01);
}

TEST_F(LagCompensated, ARayReachesNoFartherBackThanTheSettingOrATeleport) {
    HostRange(0.1);
    EXPECT_NEAR(Lag(), 0.6, 0.01);
    world->Find("Runner").Teleport({-20, 0, 10});
    Step(3);
    EXPECT_NEAR(Lag(), 0.2, 0.01);
}

TEST_F(LagCompensated, WithoutTheSettingItKeepsNothingAndWarnsOnce) {
    Guest& guest = HostRange(0);
    Fire(guest);
    Step(20);
    EXPECT_EQ(Printed(), "hit:Wall ");
    EXPECT_TRUE(Contains(TakeErrors(), "net.lag_compensation is 0"));
    EXPECT_NEAR(Lag(), 0, 0.01);
    Save(*world, folder.path() / "plain.save");
    EXPECT_FALSE(Contains(Inspect(folder.path() / "plain.save"), "sights"));
}

TEST_F(LagCompensated, ReplaysSavesAndRestoresGiveTheSameHits) {
    Guest& guest = HostRange();
    const std::filesystem::path file = folder.path() / "run.replay";
    {
        const Recorder recorder(*world, file, {.light = true, .host_edits = false});
        const Verifier verifier(*world);
        Fire(guest);
        guest->Find("Gun").Send({.id = 1000, .amount = guest->Find("Runner").position().x});
        Step(15);
        EXPECT_FALSE(verifier.divergence());
    }
    std::string replayed;
    Replay replay(file);
    replay.Begin(world->project(), {.print = [&](std::string_view line) { (replayed += line) += ' '; }});
    while (replay.Step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(replayed, "hit:Shield:Runner:Wall hit:Shield:Runner:Wall ");

    const float lag = Lag();
    const WorldSnapshot snapshot = world->Snapshot();
    const std::string saved = SaveToBytes(*world);
    Step(40);
    world->Restore(snapshot);
    EXPECT_EQ(Lag(), lag);
    Step(40);
    LoadFromBytes(*world, saved);
    EXPECT_EQ(Lag(), lag);
}

}  // namespace
}  // namespace tickwork::test
