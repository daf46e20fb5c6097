#include <gtest/gtest.h>

#include "net/common/bits.h"
#include "net/replication/packets.h"
#include "support/errors.h"
#include "tickwork/base/random.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace tickwork::net {
namespace {

std::vector<Packet> OneOfEach() {
    const Transform pose{{1, 2, 3}, AngleAxis(30, {0, 1, 0}), {2, 2, 2}};
    const Description description{.id = 7,
                                  .name = "A",
                                  .tags = {"t"},
                                  .parent = {3, "", {{"Hand", 1}}},
                                  .pose = pose,
                                  .members = {{1, 0x8000'0002, true}},
                                  .parts = {{0, 1, Sharing::Cue, 4, "xy"}}};
    const std::vector<Entry> entries{{2, Entry::Form::Coarse, 3, {{-900, 0, 5}, {1, -8192, 3}}},
                                     {9, Entry::Form::Resting, 0, {}, pose, {{1, 0, "z"}}}};
    return {Hello(),
            Farewell{"bye", true},
            Offer{"key", true},
            Request{{{"cell", ""}, ~0ULL}, {"ann", "0123456789abcdef"}},
            Welcome{3, 2},
            SceneChange{"main", {1, 5}},
            ChunkChange{"hall", true},
            PaceChange{true, 0.25},
            Descriptions{{1, 2, 3}, {description}},
            Removals{{4, 5, 90}},
            Update{1, {2, 3, 4}, 5, entries},
            Report{1, {1, 2, 7}, {9, {{{0.5F, true, false}}, {{0.5F}}, {{0.5F}}}}, 700},
            RemoteCall{5, {1, 2}, 3, "args"},
            SightedCall{700, {5, {1, 2}, 3, "args"}}};
}

TEST(Wire, NumbersOfEveryWidthComeBack) {
    BitWriter writer;
    for (unsigned shift = 0; shift < 64; ++shift) writer.Number(~std::uint64_t{0} >> shift, UINT64_MAX);
    writer.Number(0);
    const std::string bytes = writer.Take();
    BitReader reader(bytes);
    for (unsigned shift = 0; shift <= 64; ++shift) {
        std::uint64_t number = 1;
        reader.Number(number, UINT64_MAX);
        EXPECT_EQ(number, shift == 64 ? 0 : ~std::uint64_t{0} >> shift);
    }
    reader.End();
}

TEST(Wire, ACoarsePoseIsWithinAMillimetreAndATenthOfADegree) {
    RandomGenerator random;
    const auto any = [&](double size) {
        return vec3(random.Fraction() - 0.5, random.Fraction() - 0.5, random.Fraction() - 0.5) *
               static_cast<float>(size);
    };
    for (int i = 0; i < 1000; ++i) {
        const Transform pose{any(2000), FromEuler(any(720))};
        const Transform back = Refine(Coarsen(pose, 0));
        EXPECT_LT(glm::distance(back.position, pose.position), 0.0018);
        EXPECT_LT(glm::distance(back.rotation * vec3(0, 0, 1), pose.rotation * vec3(0, 0, 1)), glm::radians(0.1));
    }
}

TEST(Wire, EveryPacketComesBackAndNoPartOrExtensionOfItIsOne) {
    ASSERT_EQ(OneOfEach().size(), std::variant_size_v<Packet>);
    for (const Packet& packet : OneOfEach()) {
        const std::string bytes = Encode(packet);
        EXPECT_EQ(DecodePacket(bytes).index(), packet.index());
        EXPECT_EQ(Encode(DecodePacket(bytes)), bytes);
        for (std::size_t length = 0; length < bytes.size(); ++length)
            EXPECT_THROW(DecodePacket(bytes.substr(0, length)), Error);
        EXPECT_THROW(DecodePacket(bytes + 'x'), Error);
    }
}

// The target aborts on a failure.
TEST(Wire, TheFuzzTargetPassesEveryPacketWithAnyOneBitFlipped) {
    for (const Packet& packet : OneOfEach()) {
        const std::string bytes = Encode(packet);
        for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
            std::vector<std::uint8_t> changed(bytes.begin(), bytes.end());
            changed[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
            EXPECT_EQ(LLVMFuzzerTestOneInput(changed.data(), changed.size()), 0);
        }
    }
}

// Another version must be able to say that it is one, and old recordings hold arrivals.
TEST(Wire, WhatMustNeverChangeHasNot) {
    using namespace std::string_literals;
    EXPECT_EQ(Encode(Hello{1}), "\0TKWK\x02"s);
    EXPECT_EQ(Encode(Farewell{"no", true}), "\x01\x0Dno"s);
    EXPECT_EQ(Encode(Arrival{1, Left()}), "\x0A\0"s);
    EXPECT_EQ(Encode(Arrival{1, Inputs{1, {{{1, true, false}}}}}), "\x12\x90j\x01\0\0\x7F\0"s);
    EXPECT_EQ(Encode(Arrival{1, RemoteCall{5, {1, 2}, 3, "a"}}), "\x1A \x89\xD0\x05\x61"s);
    EXPECT_EQ(Encode(Arrival{1, Asked{{"a", "b"}}}), "\x32\x10\x61\x02\x62"s);
    EXPECT_EQ(Encode(Arrival{1, JoinedAs{{"a", "b"}}}), "\x3A\x10\x61\x02\x62"s);
    EXPECT_EQ(Encode(Arrival{1, Lost()}), "\x42\0"s);
}

}  // namespace
}  // namespace tickwork::net
