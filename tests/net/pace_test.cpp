#include "net/lan.h"

namespace tickwork::test {
namespace {

class SharedPace : public Lan {
protected:
    SharedPace() {
        folder.Write("tickwork.yaml", "net: {timeout: 1}");
        Script(R"([RunsWhilePaused] class Referee : Component {
            [Replicated] int pauses;
            bool asks;
            void OnUpdate(float dt) override { if (asks) Toggle(); asks = false; }
            [ServerRpc] void Toggle() { world.paused = !world.paused; if (world.paused) CallLater(Callback(Count), 0.5); }
            void Count() { pauses++; }
        })");
        Host("- {name: Referee, components: {Replicated: {owner: 1}, Referee: }}");
    }

    static Component RefereeOf(const Guest& guest) { return Of("Referee", guest->Find("Referee")); }
};

TEST_F(SharedPace, ClientsPauseWithTheServerAndStayConnected) {
    Guest& first = Join();
    RefereeOf(first).Set("asks", true);
    Step(10);
    ASSERT_TRUE(world->paused());
    EXPECT_TRUE(first->paused());
    const std::int64_t tick = first->tick();

    Guest& late = Join();
    Step(150);
    for (const Guest* guest : {&first, &late}) {
        ASSERT_EQ(guest->client->state(), ClientState::Connected) << guest->client->reason();
        EXPECT_TRUE((*guest)->paused());
        EXPECT_EQ(RefereeOf(*guest).Get("pauses").AsInteger(), 1);
    }
    EXPECT_EQ(first->tick(), tick);

    RefereeOf(first).Set("asks", true);
    Step(10);
    EXPECT_FALSE(late->paused());
    EXPECT_GT(first->tick(), tick);
}

TEST_F(SharedPace, ClientsFollowTheScaleAndCannotSetTheirOwn) {
    Guest& guest = Join();
    world->set_time_scale(0.001);
    Step(150);
    ASSERT_EQ(guest.client->state(), ClientState::Connected) << guest.client->reason();
    EXPECT_EQ(guest->time_scale(), 0.001);
    EXPECT_ERROR(guest->set_paused(true), "a client cannot set world.paused");
    EXPECT_ERROR(guest->set_time_scale(1), "a client cannot set world.time_scale");
}

}  // namespace
}  // namespace tickwork::test
