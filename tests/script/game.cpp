#include "script/game.h"

#include <cstdlib>

#include "support/temp_folder.h"
#include "tickwork/content/load.h"
#include "tickwork/script/script.h"
#include "tickwork/state/state.h"

namespace tickwork::test {

Registry ScriptTypes() {
    Registry types;
    AddScripting(types);
    return types;
}

Project LoadScript(const std::string& script, Files files, const Registry& types) {
    files.emplace("tickwork.yaml", "script_step_budget: 1000000");
    files.emplace("scenes/main.yaml", "entities: [{name: Thing, components: {Main: {}}}]");
    files.emplace("scripts/main.as", script);
    const TempFolder folder;
    for (const auto& [name, text] : files) folder.Write(name, text);
    return LoadProject(folder.path(), types, {.with_tests = files.contains("tests/main.as")});
}

Project LoadWithState(const std::string& script, Files files) {
    Registry types = ScriptTypes();
    AddState(types);
    return LoadScript(script, std::move(files), types);
}

Game::Game(Project project, Start start) {
    WorldOptions options{.start = start, .check_writes = true};
    options.interpret_scripts = std::getenv("TICKWORK_TEST_INTERPRETER") != nullptr;
    options.print = [this](std::string_view line) { output_.append(line).append("\n"); };
    options.report = [this](const Diagnostic& diagnostic) { output_ += diagnostic.ToString() + "\n"; };
    world_ = std::make_unique<World>(std::move(project), std::move(options));
}

std::string Game::Run(int frames) {
    for (int i = 0; i < frames; ++i) world_->RunFrame(1.0 / 60);
    return std::exchange(output_, "");
}

Resumed::Resumed(Game& game, const Project& project) : Game(project, Start::Nothing) {
    LoadFromBytes(world(), SaveToBytes(game.world()));
}

std::string Evaluate(const std::string& statements, const std::string& declarations, const Registry& types) {
    return Game("class Main : Component { void OnStart() override {\n" + statements + "\n} }\n" + declarations, {},
                types)
        .Run();
}

}  // namespace tickwork::test
