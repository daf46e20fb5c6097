// Hashes that every build must give, on every processor.

#include <bit>
#include <limits>

#include <gtest/gtest.h>

#include "determinism/orrery.h"
#include "support/temp_folder.h"
#include "tickwork/script/script.h"

namespace tickwork::test {
namespace {

TEST(Golden, TheOrreryEndsWithTheSameBitsEverywhere) {
    for (const WorldOptions& options : {WorldOptions{}, WorldOptions{.threads = 2, .interpret_scripts = true}}) {
        const Hashes hashes = RunOrrery(options);
        EXPECT_EQ(hashes.errors, 0U);
        EXPECT_EQ(hashes.state, 0x316C'CD47'BA84'611FU);
        EXPECT_EQ(hashes.checksum, 0x0E4A'0E22'DA4B'BAA0U);
    }
}

TEST(Golden, AModuleThatAGameDoesNotUseIsInNoHash) {
    const TempFolder folder;
    folder.Write("scenes/main.yaml", "entities: [{name: Alone}]");
    Registry few;
    AddScripting(few);
    AddState(few);
    EXPECT_EQ(HashesOf(World(LoadProject(folder.path(), StandardTypes()))),
              HashesOf(World(LoadProject(folder.path(), few))));
}

TEST(Golden, WhichNanAFieldHoldsIsInNoHashAndNoSave) {
    const Project project = LoadOrrery();
    const auto with = [&](float number) {
        World world(project);
        for (const auto& [self, gauge] : world.View<Gauge>()) {
            gauge = {.zero = number,
                     .ratio = number,
                     .direction = {1, 2, number},
                     .readings = {{1, 2}, {3, number}},
                     .anything = quat(1, 0, number, 0)};
            self.transform().scale.y = number;
        }
        return std::pair(HashesOf(world), SaveToBytes(world));
    };
    const auto quiet = with(std::numeric_limits<float>::quiet_NaN());
    EXPECT_TRUE(with(std::bit_cast<float>(0xFFC0'0000U)) == quiet);
    EXPECT_TRUE(with(std::bit_cast<float>(0x7FC0'1234U)) == quiet);
    EXPECT_NE(with(std::numeric_limits<float>::infinity()).first.checksum, quiet.first.checksum);
}

TEST(Golden, AWholeNumberThatLooksLikeANanIsHashedAsItIs) {
    World world(LoadOrrery());
    const auto with = [&](std::uint32_t bits) {
        Of<Gauge>(world.Find("Sun"))->readings = {{static_cast<int>(bits), 0}};
        return Checksum(world);
    };
    EXPECT_NE(with(0xFFC0'0000U), with(0x7FC0'0000U));
}

}  // namespace
}  // namespace tickwork::test
