#include <functional>

#include <gtest/gtest.h>

#include "support/game.h"
#include "tickwork/ai/forces.h"
#include "tickwork/nav/nav.h"
#include "tickwork/physics/physics.h"
#include "tickwork/standard/standard.h"
#include "tickwork/view/draw.h"

namespace tickwork::test {
namespace {

struct Errand {
    std::function<void()> run;
};

struct Runner {
    Errand* errand = nullptr;
    void OnUpdate(float /*dt*/) const { errand->run(); }
};

TEST(ParallelCallback, CannotUseASystemThatWasFetchedEarlier) {
    Errand errand;
    Registry types = StandardTypes();
    types.Provide("Errand", errand);
    types.Component<Runner>("Runner").Inject(&Runner::errand).Parallel();
    Game game(types, {MainScene("{components: {Runner: }}")}, {.threads = 2, .diagnostics = true});
    auto& draw = game->System<Draw>();
    auto& physics = game->System<Physics>();
    auto& navigation = game->System<Navigation>();
    const auto& forces = game->System<Forces>();
    const std::vector<std::function<void()>> illegal{
        [&] { draw.Line({0, 0, 0}, {1, 0, 0}, {1, 1, 1}); },
        [&] { static_cast<void>(physics.Raycast({0, 0, 0}, {1, 0, 0}, 5)); },
        [&] { physics.set_gravity({0, 1, 0}); },
        [&] { static_cast<void>(navigation.FindPath({0, 0, 0}, {1, 0, 0})); },
        [&] { static_cast<void>(navigation.NearestNode({0, 0, 0})); },
        [&] { static_cast<void>(forces.Sample({0, 0, 0})); }};
    for (const auto& run : illegal) {
        errand.run = run;
        game.Run();
    }
    ASSERT_EQ(game->errors().size(), 1U);
    EXPECT_TRUE(Contains(game.reported, "a batched callback may touch only its own data"));
    EXPECT_EQ(game->errors().front().count, illegal.size());
}

}  // namespace
}  // namespace tickwork::test
