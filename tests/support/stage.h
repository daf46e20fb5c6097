#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/content/load.h"
#include "tickwork/world/world.h"

namespace tickwork::test {

inline testing::AssertionResult Near(vec3 actual, vec3 expected, float tolerance = 1e-4F) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << Value(actual).ToString() << " is not " << Value(expected).ToString();
}

/// A project in a temporary folder and a world that runs it. An error that the test does not take fails it.
class Staged : public testing::Test {
public:
    TempFolder folder;
    Registry types;
    std::string printed;  ///< Each line followed by a space.
    std::string reported;
    std::optional<World> world;

protected:
    void TearDown() override { EXPECT_EQ(reported, ""); }

    /// `entities` are the items of the scene's list.
    Project Load(std::string_view entities) {
        folder.Write("scenes/main.yaml", "entities:\n" + std::string(entities));
        return LoadProject(folder.path(), types);
    }

    /// Returns the first entity.
    Entity Begin(std::string_view entities) {
        world.emplace(Load(entities),
                      WorldOptions{.print = [this](std::string_view line) { (printed += line) += ' '; },
                                   .report = [this](const Diagnostic& error) { reported += error.ToString(); },
                                   .save_folder = folder.path() / ".saves",
                                   .cache_folder = folder.path() / ".cache",
                                   .check_writes = true});
        return world->Entities().front();
    }

    /// Returns what was printed since the last call.
    std::string Run(int frames, double fps = 60) {
        for (int i = 0; i < frames; ++i) world->RunFrame(FrameLength(world->frame(), fps));
        return std::exchange(printed, "");
    }

    std::string TakeErrors() { return std::exchange(reported, ""); }

    /// Expects the next frames to print the same, and to end with the same `observe()`, when they are run again.
    template <class Observe>
    void ExpectRewinds(int frames, Observe observe) {
        printed.clear();
        const WorldSnapshot before = world->Snapshot();
        const std::string first = Run(frames);
        const Value seen = observe();
        world->Restore(before);
        EXPECT_EQ(Run(frames), first);
        EXPECT_EQ(Value(observe()).ToString(), seen.ToString());
    }
};

}  // namespace tickwork::test
