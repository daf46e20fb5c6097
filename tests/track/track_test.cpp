#include "tickwork/track/track.h"

#include <functional>

#include <gtest/gtest.h>

#include "support/temp_folder.h"
#include "tickwork/base/random.h"
#include "tickwork/content/load.h"
#include "tickwork/world/world.h"
#include "track/geometry.h"

namespace tickwork::test {
namespace {

/// Hears every crossing, last.
struct Marshal {
    std::string log;
    std::vector<LineCrossing> crossings;
    std::function<void(const LineCrossing&)> react;

    void OnTriggerLine(const LineCrossing& crossing) {
        log += fmt::format("{}{}{}@{:.2f} ", crossing.entity.name(), crossing.forward ? '>' : '<', crossing.line.name(),
                           crossing.time);
        crossings.push_back(crossing);
        if (react) react(crossing);
    }
};

struct Witness {
    Marshal* marshal = nullptr;
    void OnTriggerLine(Self self, const LineCrossing& /*crossing*/) const {
        marshal->log += self.entity().name() + ' ';
    }
};

/// A world that ticks once a second.
class Track : public testing::Test {
protected:
    Project Load() {
        const TempFolder folder;
        folder.Write("tickwork.yaml", "{tick_rate: 1, max_frame_time: 1}");
        folder.Write("prefabs/car.yaml", "components: {LineTracker: {}}");
        folder.Write("prefabs/line.yaml", "components: {TriggerLine: {width: 10, height: 4}}");
        Registry types;
        AddTriggerLines(types);
        types.Provide("Marshal", marshal);
        types.Component<Witness>("Witness").Inject(&Witness::marshal);
        return LoadProject(folder.path(), types);
    }

    Entity Car(const char* name, vec3 position) { return world.Spawn("car", {.name = name, .position = position}); }
    Entity Line(const char* name, vec3 position) { return world.Spawn("line", {.name = name, .position = position}); }

    /// What was heard.
    std::string Tick() {
        world.RunFrame(1.0);
        EXPECT_TRUE(world.errors().empty());
        return std::exchange(marshal.log, "");
    }

    std::string Drive(Entity car, vec3 to) {
        car.set_position(to);
        return Tick();
    }

public:
    Marshal marshal;
    World world{Load(), {.start = Start::Services}};
};

TEST_F(Track, TheTrackedEntityHearsThenTheLineThenServices) {
    AddTo<Witness>(Line("L", {0, 0, 1}));
    const Entity car = Car("a", {0, 0, 0});
    AddTo<Witness>(car);
    AddTo<LineTracker>(car);
    EXPECT_EQ(Drive(car, {0, 0, 4}), "a L a>L@0.25 ");
}

TEST_F(Track, CrossingsComeByTimeThenInEntityOrder) {
    Line("Far", {0, 0, 8});
    Line("Near", {0, 0, 2});
    const Entity a = Car("a", {0, 0, 0});
    const Entity b = Car("b", {1, 0, 10});
    a.set_position({0, 0, 10});
    EXPECT_EQ(Drive(b, {1, 0, 0}), "a>Near@0.20 b<Far@0.20 a>Far@0.80 b<Near@0.80 ");
}

TEST_F(Track, EndingATickOnTheLineCountsOnceEitherWay) {
    Line("L", {0, 0, 1});
    const Entity car = Car("a", {0, 0, 0});
    std::string heard;
    for (const int z : {1, 1, 2, 1, 0}) heard += Drive(car, {0, 0, z});
    EXPECT_EQ(heard, "a>L@1.00 a<L@4.00 ");
}

TEST_F(Track, TheRectangleFollowsItsParentItsScaleAndItsFields) {
    const Entity mount = Car("mount", {0, 0, 0});
    const Entity line = world.Spawn("line", {.name = "L", .parent = mount});
    const Entity car = Car("a", {999, 0, 8});
    mount.set_rotation(FromEuler({0, 90, 0}));
    mount.set_position({1000, 0, 0});
    EXPECT_EQ(Tick(), "");
    EXPECT_EQ(Drive(car, {1001, 0, 8}), "");
    line.set_scale({2, 1, 1});
    EXPECT_EQ(Drive(car, {999, 0, 8}), "a<L@2.50 ");
    EXPECT_EQ(Drive(car, {999, 300, 8}), "");
    Of<TriggerLine>(line)->height = 1000;
    EXPECT_EQ(Drive(car, {1001, 300, 8}), "a>L@4.50 ");
}

TEST_F(Track, OvertakingAMovingLineCountsOnceAndStandingStillNever) {
    const Entity line = Line("L", {0, 0, 8});
    const Entity car = Car("a", {0, 0, 0});
    Car("parked", {0, 0, 8.5});
    line.set_position({0, 0, 9});
    EXPECT_EQ(Drive(car, {0, 0, 10}), "a>L@0.89 ");
    line.set_position({0, 0, 11});
    EXPECT_EQ(Drive(car, {0, 0, 20}), "");
}

TEST_F(Track, NeitherATeleportNorTimeSwitchedOffIsSwept) {
    const Entity line = Line("L", {0, 0, 5});
    const Entity truck = Car("truck", {0, 0, 0});
    const Entity car = world.Spawn("car", {.name = "a", .parent = truck});
    truck.Teleport({0, 0, 10});
    EXPECT_EQ(Tick(), "");
    car.SetActive(false);
    car.set_position({0, 0, 0});
    car.SetActive(true);
    EXPECT_EQ(Tick(), "");
    line.SetActive(false);
    EXPECT_EQ(Drive(car, {0, 0, 10}), "");
    line.SetActive(true);
    EXPECT_EQ(Drive(car, {0, 0, 0}), "a<L@3.50 ");
}

TEST_F(Track, AHandlerMayDestroySwitchOffOrMoveLines) {
    const Entity first = Line("First", {0, 0, 1});
    const Entity doomed = Line("Doomed", {0, 0, 2});
    const Entity off = Line("Off", {0, 0, 3});
    const Entity car = Car("a", {0, 0, 0});
    marshal.react = [&](const LineCrossing& /*crossing*/) {
        doomed.Destroy();
        Of<TriggerLine>(off).set_enabled(false);
        first.Translate({0, 0, 4});
    };
    EXPECT_EQ(Drive(car, {0, 0, 4}), "a>First@0.25 ");
    EXPECT_EQ(Drive(car, {0, 0, 8}), "a>First@1.25 ");
}

TEST_F(Track, ASnapshotBetweenTicksKeepsThePathsAndTheLines) {
    const Entity moved = Line("Moved", {500, 0, 2});
    const Entity gone = Line("Gone", {0, 0, 1});
    const Entity car = Car("a", {0, 0, 0});
    moved.set_position({0, 0, 2});
    car.set_position({0, 0, 4});
    world.RunFrame(0.5);
    const WorldSnapshot snapshot = world.Snapshot();
    EXPECT_EQ(Tick(), "a>Gone@0.25 a>Moved@0.50 ");
    gone.Destroy();
    Line("Later", {0, 0, 3});
    Tick();
    world.Restore(snapshot);
    EXPECT_EQ(Tick(), "a>Gone@0.25 a>Moved@0.50 ");
}

TEST_F(Track, ARestoreThatOnlyMovesALineIsFollowed) {
    const Entity line = Line("Line", {500, 0, 2});
    Car("a", {0, 0, 0}).set_position({0, 0, 4});
    const WorldSnapshot far = world.Snapshot();
    line.set_position({0, 0, 2});
    const WorldSnapshot near = world.Snapshot();
    world.Restore(far);
    world.Restore(near);
    EXPECT_EQ(Tick(), "a>Line@0.50 ");
    world.Restore(far);
    EXPECT_EQ(Tick(), "");
}

TEST_F(Track, TheIndexFindsWhatTestingEveryLineFinds) {
    RandomGenerator random{1};
    const auto near = [&](int reach) {
        return vec3{random.Between(-reach, reach), random.Between(-reach, reach), random.Between(-reach, reach)};
    };
    std::vector<Entity> lines;
    for (int i = 0; i < 400; ++i) {
        lines.push_back(Line("L", near(100)));
        lines.back().set_rotation(FromEuler(near(180)));
        lines.back().set_scale(vec3(static_cast<float>(1 << random.Between(0, 5)) / 2));
    }
    const Entity car = Car("a", {0, 0, 0});
    Tick();
    std::size_t expected = 0;
    for (int step = 0; step < 200; ++step) {
        lines[static_cast<std::size_t>(step)].Teleport(near(100));
        const track::Segment path{car.position(), step % 10 == 0 ? near(100) : car.position() + near(8)};
        for (const Entity line : lines) {
            const track::Rectangle rectangle{line.world_transform(), 10, 4};
            if (FindPassage(path, rectangle, rectangle)) ++expected;
        }
        Drive(car, path.to);
        ASSERT_EQ(marshal.crossings.size(), expected) << "step " << step;
    }
    EXPECT_GT(expected, 100U);
}

}  // namespace
}  // namespace tickwork::test
