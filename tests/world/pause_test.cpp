#include <cmath>

#include "support/stage.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

/// Each kind is a type of its own, to be registered in another way.
template <int kKind>
struct Stopwatch {
    float seconds = 0;
    void OnUpdate(float dt) { seconds += dt; }
};

struct EggTimer {
    Timer timer;
    void OnCreate(Self self) { timer = self.CallLater(&EggTimer::Ring, 1); }
    void Ring(Self self) { self.world().Print(std::to_string(self.world().frame())); }
};

struct InheritedStopwatch : Stopwatch<1> {};

class Pause : public Staged {
protected:
    Pause() {
        types.Component<Stopwatch<0>>("Plain").Field("seconds", &Stopwatch<0>::seconds);
        types.Component<Stopwatch<1>>("Marked").Field("seconds", &Stopwatch<1>::seconds).RunsWhilePaused();
        types.Component<Stopwatch<2>>("Batched").Field("seconds", &Stopwatch<2>::seconds).Batched();
        types.Component<Stopwatch<3>>("MarkedBatched")
            .Field("seconds", &Stopwatch<3>::seconds)
            .Batched()
            .RunsWhilePaused();
        types.Component<InheritedStopwatch>("Derived").Base<Stopwatch<1>>();
        types.Component<EggTimer>("EggTimer")
            .Field("timer", &EggTimer::timer)
            .Method("Ring", &EggTimer::Ring)
            .RunsWhilePaused();
    }
};

TEST_F(Pause, MarkedTypesGoByUnscaledTimeHoweverTheyAreCalled) {
    const Entity entity = Begin("- components: {Plain: , Marked: , Batched: , MarkedBatched: , Derived: }");
    world->set_paused(true);
    Run(8, 8);
    world->set_paused(false);
    world->set_time_scale(0.5);
    Run(8, 8);
    for (const char* key : {"Plain", "Batched"}) EXPECT_EQ(Of(key, entity).Get("seconds").AsNumber(), 0.5) << key;
    for (const char* key : {"Marked", "MarkedBatched", "Derived"})
        EXPECT_EQ(Of(key, entity).Get("seconds").AsNumber(), 2) << key;
    EXPECT_EQ(world->time(), 0.5);
    EXPECT_EQ(world->unscaled_time(), 2);
    EXPECT_EQ(world->tick(), 30);
    EXPECT_EQ(world->frame(), 16);
}

TEST_F(Pause, AnUnscaledTimerIsRewoundAndCountsInTheChecksum) {
    const Entity entity = Begin("- components: {EggTimer: }");
    world->set_paused(true);
    static_cast<void>(Checksum(*world));
    Run(30);
    EXPECT_EQ(Of<EggTimer>(entity)->timer.remaining(), 0.5);
    EXPECT_EQ(Checksum(*world), Checksum(*world->Clone()));
    const WorldSnapshot half_way = world->Snapshot();
    EXPECT_EQ(Run(40), "59 ");
    world->set_paused(false);
    world->Restore(half_way);
    EXPECT_TRUE(world->paused());
    EXPECT_EQ(Run(40), "59 ");
}

TEST_F(Pause, ThePaceIsState) {
    Begin("- name: Nothing");
    const auto hashes = [&] { return std::pair(Checksum(*world), StateHash(*world)); };
    const auto usual = hashes();
    const auto differs = [&] { return hashes().first != usual.first && hashes().second != usual.second; };
    world->set_paused(true);
    EXPECT_TRUE(differs());
    world->set_paused(false);
    world->set_time_scale(2);
    EXPECT_TRUE(differs());
    world->set_time_scale(1);
    EXPECT_EQ(hashes(), usual);
}

TEST_F(Pause, AnImpossibleScaleIsRefused) {
    Begin("- name: Nothing");
    for (const double scale : {-1.0, 100.5, std::nan("")})
        EXPECT_ERROR(world->set_time_scale(scale), "time_scale must be from 0 to 100");
    EXPECT_EQ(world->time_scale(), 1);
}

}  // namespace
}  // namespace tickwork::test
