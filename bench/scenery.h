#pragma once

// The world that the rows share: 100,000 entities of four small components, half of them replaced at random four
// times over. The peers are given the same components, the same work and the same replacements.

#include <array>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "tickwork/base/random.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork::bench {

inline constexpr int kEntities = 100'000;
inline constexpr float kDt = 1.0F / 60;

/// 24 bytes: a point that moves, and bounces at a wall.
template <int kKind>
struct Part {
    vec3 value{0};
    vec3 rate{1, 2, 3};

    void OnUpdate(float dt) {
        value += rate * dt;
        if (glm::dot(value, value) > 1e6F) rate = -rate;
    }
};

/// Calls `visit(Part<N>{})` for the four kinds.
template <class Visit>
void ForEachKind(Visit visit) {
    visit(Part<0>());
    visit(Part<1>());
    visit(Part<2>());
    visit(Part<3>());
}

// A mixed world has eight breeds of entity in random order. Each has four of eight kinds of part.
inline constexpr int kBreeds = 8;

inline int RandomBreed(RandomGenerator& random) { return static_cast<int>(random.Bits() % kBreeds); }

/// Calls `visit(Part<N>{}, N)` for the eight kinds.
template <class Visit>
void ForEachMixedKind(Visit visit) {
    [&]<int... kKind>(std::integer_sequence<int, kKind...> /*kinds*/) {
        (visit(Part<kKind>(), kKind), ...);
    }(std::make_integer_sequence<int, 8>());
}

template <class Visit>
void ForEachPartOf(int breed, Visit visit) {
    constexpr std::array<unsigned, kBreeds> kParts{0x0F, 0x33, 0x55, 0x96, 0xF0, 0xCC, 0xAA, 0x69};
    ForEachMixedKind([&](auto part, int kind) {
        if ((kParts[static_cast<std::size_t>(breed)] & (1U << static_cast<unsigned>(kind))) != 0) visit(part, kind);
    });
}

using Files = std::vector<std::pair<std::string, std::string>>;

Registry PartTypes(bool batched, Registry types = {});
/// With PartTypes it has the prefab `thing`, of four Parts.
Project ProjectOf(const Registry& types, const Files& files = {});

/// `count` different indices below `size`.
std::vector<std::size_t> Victims(RandomGenerator& random, std::size_t size, std::size_t count);

/// Fills `things` and churns them. `settle` ends a round of destruction.
template <class Thing, class Make, class Destroy, class Settle>
std::vector<Thing> Churned(int count, Make make, Destroy destroy, Settle settle) {
    std::vector<Thing> things;
    things.reserve(count);
    for (int i = 0; i < count; ++i) things.push_back(make());
    RandomGenerator random;
    for (int round = 0; round < 4; ++round) {
        const std::vector<std::size_t> victims = Victims(random, things.size(), things.size() / 2);
        for (const std::size_t victim : victims) destroy(things[victim]);
        settle();
        for (const std::size_t victim : victims) things[victim] = make();
    }
    settle();
    return things;
}

struct Crowd {
    explicit Crowd(const Project& project, const char* prefab = "thing", int count = kEntities,
                   WorldOptions options = {});

    void Frame() { world.RunFrame(FrameLength(0, 60)); }

    World world;
    std::vector<Entity> entities;
};

/// A rollback game's snapshots: the oldest of the last eight is replaced in each frame.
struct SnapshotRing {
    WorldSnapshot& Next() { return snapshots[++count % snapshots.size()]; }

    std::array<WorldSnapshot, 8> snapshots;
    std::size_t count = 0;
};

}  // namespace tickwork::bench
