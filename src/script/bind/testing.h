#pragma once

// The `[Test]` functions of a project that was loaded with its tests.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/base/error.h"

namespace tickwork {
class Project;
class World;
}  // namespace tickwork

namespace tickwork::script {

struct TestFunction {
    std::string name;  ///< With its namespace, if it has one.
    Place place;
};

/// By file, then by line.
std::vector<TestFunction> ListTests(const Project& project);

/// Runs a test to its end or to its first failure, which it returns. Errors in the game's own callbacks are in
/// `world.errors()`, as always. `run_frame` runs one frame of `world`; it must not reload the scripts.
std::optional<Diagnostic> RunTest(World& world, const TestFunction& test, const std::function<void()>& run_frame);

}  // namespace tickwork::script
