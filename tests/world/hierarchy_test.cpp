#include "world/probe.h"

namespace tickwork::test {
namespace {

using Hierarchy = ProbeTest;

TEST_F(Hierarchy, ChildrenStayInEntityOrderAndAreFoundByNameHoweverTheyCame) {
    Game& game = Begin("{name: A}, {name: B}");
    const std::array parents{game->Find("A"), game->Find("B")};
    std::vector<Entity> all;
    for (int i = 0; i < 300; ++i) all.push_back(game->Spawn("probe", {.name = "N" + std::to_string(i)}));
    for (int i = 0; i < 900; ++i) all[game->RandomInt(0, 299)].SetParent(parents[game->RandomInt(0, 9) / 9]);
    for (const Entity parent : parents) {
        std::vector<Entity> expected;
        for (const Entity entity : all) {
            if (entity.parent() == parent) expected.push_back(entity);
            EXPECT_EQ(parent.Child(entity.name()), entity.parent() == parent ? entity : Entity());
        }
        EXPECT_EQ(parent.Children(), expected);
    }
}

TEST_F(Hierarchy, EntitiesNestAThousandDeepAndNoDeeper) {
    Game& game = Begin("{name: Root}, {name: Pair, children: [{name: Left, children: [{name: Leaf}]}, {name: Right}]}");
    std::vector chain{game->Find("Root")};
    while (chain.size() < 1000) chain.push_back(game->Spawn("probe", {.parent = chain.back()}));
    EXPECT_ERROR(game->Spawn("probe", {.parent = chain.back()}), "entities nest at most 1000 deep");
    EXPECT_ERROR(game->Find("Pair").SetParent(chain[997]), "entities nest at most 1000 deep");
    game->Find("Pair").SetParent(chain[996]);
    EXPECT_EQ(game->Find("Pair").parent(), chain[996]);
}

}  // namespace
}  // namespace tickwork::test
