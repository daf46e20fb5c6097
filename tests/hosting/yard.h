#pragma once

#include <fmt/core.h>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/tickwork.h"

namespace tickwork::test {

struct Whirl {
    float angle = 1;
    void OnUpdate(float dt) { angle += angle * dt / 3; }
};

/// A project with a floor, a swinging joint, a walking character and a crate that falls asleep.
class YardTest : public testing::Test {
protected:
    [[nodiscard]] Project LoadYard() const {
        folder.Write("prefabs/crate.yaml", "components: {RigidBody: }");
        folder.Write("prefabs/ball.yaml", "components: {RigidBody: {shape: sphere}}");
        folder.Write("prefabs/post.yaml", "components: {RigidBody: {motion: static}}");
        folder.Write("prefabs/whirl.yaml", "components: {Whirl: }");
        folder.Write("scenes/main.yaml", R"(entities:
- {position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [400, 1, 400]}}}
- {position: [-9, 5, 0], components: {RigidBody: , Joint: {kind: point, anchor: [2, 0, 0]}}}
- {position: [-5, 1, -5], components: {Character: {wanted_velocity: [2, 0, 2]}}}
- {prefab: crate, position: [-3, 0.5, 4]}
)");
        Registry types = StandardTypes();
        types.Component<Whirl>("Whirl").Field("angle", &Whirl::angle).Parallel();
        return LoadProject(folder.path(), types);
    }

    /// In layers of ten by ten that lean on each other.
    static void SpawnPile(World& world, std::string_view prefab, int count) {
        for (int i = 0; i < count; ++i) {
            const vec3 cell(i % 10, i / 100, i / 10 % 10);
            world.Spawn(prefab, {.position = cell * vec3(1.3F, 1, 1.3F) + vec3(0.4F * cell.y, 0.5F, 0)});
        }
    }

    /// Returns the hash.
    static std::uint64_t RunFrames(World& world, int frames) {
        for (int i = 0; i < frames; ++i) world.RunFrame(FrameLength(0, 60));
        EXPECT_TRUE(world.errors().empty());
        return StateHash(world);
    }

    TempFolder folder;
};

}  // namespace tickwork::test
