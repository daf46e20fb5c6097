#pragma once

#include <map>
#include <memory>
#include <string>

#include "support/errors.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/world.h"

namespace tickwork::test {

using Files = std::map<std::string, std::string>;

Registry ScriptTypes();

/// Loads `script` as scripts/main.as. Unless `files` has a scene, there is one entity, Thing, with a `Main`.
Project LoadScript(const std::string& script, Files files = {}, const Registry& types = ScriptTypes());
/// The same with saves and chunks.
Project LoadWithState(const std::string& script, Files files = {});

/// A world that keeps what it prints and reports. With TICKWORK_TEST_INTERPRETER in the environment, it interprets.
class Game {
public:
    explicit Game(Project project, Start start = Start::Scene);
    explicit Game(const std::string& script, Files files = {}, const Registry& types = ScriptTypes())
        : Game(LoadScript(script, std::move(files), types)) {}

    /// Runs frames, then gives the lines printed and the errors reported since the last call.
    std::string Run(int frames = 1);
    World& world() { return *world_; }

private:
    std::string output_;
    std::unique_ptr<World> world_;
};

/// A new world that has come to the state of another through a save.
class Resumed : public Game {
public:
    Resumed(Game& game, const Project& project);
};

/// What the statements print, or the error that they raise, as the body of a callback.
std::string Evaluate(const std::string& statements, const std::string& declarations = "",
                     const Registry& types = ScriptTypes());

}  // namespace tickwork::test
