#pragma once

// A project that is all arithmetic, and a host that drives it. Nothing here computes outside a callback.

#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/content/load.h"
#include "tickwork/standard/standard.h"
#include "tickwork/state/state.h"

namespace tickwork::test {

/// Does what a compiler would fuse into multiply-adds, and fades through the denormals.
struct Drift {
    vec3 velocity{0.3F, 0.7F, -0.1F};
    float glow = 1e-30F;
    float flicker = 0.3F;

    void OnTick(Self self, float dt) {
        velocity += glm::cross(velocity, self.transform().position + 0.1F) * dt;
        self.transform().position += velocity * dt;
        glow *= 0.6F;
        flicker = 1 - (1.9F * flicker * flicker);  // It is chaotic, so no wrong bit is ever rounded away.
    }
};

/// Keeps what differs between processors unless something is done about it.
struct Gauge {
    struct Reading {
        int count = 0;
        float ratio = 0;
    };

    float zero = 0;
    double ratio = 0;
    vec3 direction{0};
    std::vector<Reading> readings;
    Value anything;
    int letter = 0;

    void OnStart() {
        ratio = zero / zero;  // NOLINT(misc-redundant-expression): a NaN, whose sign is the processor's choice
        direction = glm::normalize(vec3(zero));
        readings.assign(2, {1, direction.x});
        anything = direction;
        letter = std::string("é").front();  // NOLINT(bugprone-signed-char-misuse)
    }
};

inline Project LoadOrrery() {
    Registry types = StandardTypes();
    types.Component<Drift>("Drift")
        .Field("velocity", &Drift::velocity)
        .Field("glow", &Drift::glow)
        .Field("flicker", &Drift::flicker)
        .Parallel();
    types.Struct<Gauge::Reading>("Reading")
        .Field("count", &Gauge::Reading::count)
        .Field("ratio", &Gauge::Reading::ratio);
    types.Component<Gauge>("Gauge")
        .Field("zero", &Gauge::zero)
        .Field("ratio", &Gauge::ratio)
        .Field("direction", &Gauge::direction)
        .Field("readings", &Gauge::readings)
        .Field("anything", &Gauge::anything)
        .Field("letter", &Gauge::letter);
    return LoadProject(TICKWORK_SOURCE_DIR "/tests/determinism/orrery", types);
}

struct Hashes {
    std::uint64_t state = 0;
    std::uint64_t checksum = 0;
    std::size_t errors = 0;

    bool operator==(const Hashes&) const = default;
};

inline Hashes HashesOf(const World& world) { return {StateHash(world), Checksum(world), world.errors().size()}; }

/// Goes through each kind of call that a host makes.
inline Hashes RunOrrery(const WorldOptions& options) {
    constexpr int kMotes = 1100;  // More than a page, so that threads share them.
    const Project project = LoadOrrery();
    World world(project, options);
    const Entity planet = world.Find("Planet");
    const Entity moon = world.Spawn("moon", {.position = vec3(0.1F, 5.3F, 0.9F), .parent = planet});
    for (int i = 0; i < kMotes; ++i) world.Spawn("mote");
    world.set_time_scale(1.1);
    for (int frame = 0; frame < 20; ++frame) {
        world.input().Set("lever", frame % 2 == 0 ? 1e-40F : 0);
        moon.Translate({0.1F, 0.2F, 0.3F});
        moon.Rotate({0.9F, 0.1F, 0.2F, 0.3F});
        planet.parent().Send({});
        world.RunFrame(1.0 / 70);
    }
    moon.SetParent(planet.parent());
    moon.Teleport(planet.forward());
    moon.set_local_rotation({0.1F, 0.7F, 0.2F, 0.3F});
    world.Find("mote").Components().front().Set("glow", world.time());

    World loaded(project, {.start = Start::Nothing});
    LoadFromBytes(loaded, SaveToBytes(world));
    Reload(loaded);
    World restored(loaded.Snapshot(), options);
    for (int frame = 0; frame < 40; ++frame) restored.RunFrame(FrameLength(frame, 59.94));
    return HashesOf(restored);
}

}  // namespace tickwork::test
