#include <nlohmann/json.hpp>

#include "cli/fixture.h"

namespace tickwork::test {
namespace {

using Json = nlohmann::json;

Json ReadJson(const TempFolder& folder, const std::string& name) { return Json::parse(ReadFile(folder.path() / name)); }

TEST_F(Cli, NewMakesAProjectThatRunsAndNeverOverwrites) {
    EXPECT_EQ(Run({"new", "my game"}).status, 0);
    const Outcome run = Run({"run", "my game"});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, "1. Hare in 2.50 s\n2. Tortoise in 5.00 s\n");
    EXPECT_TRUE(Contains(ReadFile(folder.path() / "my game/as.predefined"), "TriggerLine"));

    folder.Write("my game/tickwork.yaml", "name: Mine");
    EXPECT_EQ(Run({"new", "my game"}).status, 2);
    EXPECT_TRUE(Contains(Run({"check", "my game"}).err, "Mine is fine: 1 scene, 1 prefab"));
}

TEST_F(Cli, NewWritesLaunchConfigurationsThatTheExtensionDescribes) {
    ASSERT_EQ(Run({"new", "game"}).status, 0);
    const Json manifest = Json::parse(ReadFile(TICKWORK_SOURCE_DIR "/editors/vscode/package.json"));
    EXPECT_EQ(Run({"--version"}).out, "tickwork " + manifest.at("version").get<std::string>() + "\n");
    const Json& debugger = manifest.at("contributes").at("debuggers").at(0);
    const Json& attributes = debugger.at("configurationAttributes").at("launch").at("properties");
    const Json configurations = ReadJson(folder, "game/.vscode/launch.json").at("configurations");
    ASSERT_EQ(configurations.size(), 4U);
    for (Json configuration : configurations) {
        EXPECT_EQ(configuration.at("type"), debugger.at("type"));
        EXPECT_EQ(configuration.at("project"), "${workspaceFolder}");
        for (const char* key : {"name", "type", "request"}) configuration.erase(key);
        for (const auto& item : configuration.items()) EXPECT_TRUE(attributes.contains(item.key())) << item.key();
    }
}

TEST_F(Cli, DefinitionsDescribeTheProjectsOwnTypes) {
    WriteGame(R"([Range(1, 9), Description("How many")] int lives = 3; private int secret;)");
    folder.Write("prefabs/things/crate.yaml", "");
    const Outcome check = Run({"check", ".", "--definitions"});
    ASSERT_EQ(check.status, 0) << check.err;
    EXPECT_EQ(check.out, "");

    Json definitions = ReadJson(folder, "schemas/scene.schema.json")["definitions"];
    Json& fields = definitions["component.Game"]["properties"];
    EXPECT_EQ(fields["lives"],
              Json::parse(R"({"type": "integer", "minimum": 1, "maximum": 9, "description": "How many"})"));
    EXPECT_FALSE(fields.contains("secret"));
    EXPECT_EQ(definitions["entity"]["properties"]["prefab"]["enum"][0], "things/crate");
    EXPECT_EQ(ReadJson(folder, "schemas/prefab.schema.json")["definitions"]["entity"], definitions["entity"]);
    EXPECT_EQ(ReadJson(folder, "schemas/settings.schema.json")["properties"]["scene"]["enum"][0], "main");
}

TEST_F(Cli, BadUsageExitsWith2AndNamesTheCause) {
    WriteGame(R"(void OnCreate() override { Print("ran"); world.Quit(); })");
    folder.Write("keys.yaml", "- {frame: 1, action: jmup, value: 1}\n- {frame: 2, action: jump}");
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{}, "--help"},
        {{"rnu", "."}, "did you mean 'run'?"},
        {{"run"}, "DIR is required"},
        {{"run", "nowhere"}, "cannot open the project 'nowhere'"},
        {{"check", "scripts"}, "is it a project?"},
        {{"run", ".", "--frame", "1"}, "did you mean '--frames'?"},
        {{"run", ".", "--frames", "-1"}, "--frames must be 0 or more"},
        {{"run", ".", "--frames", "many"}, "--frames"},
        {{"run", ".", "--fps", "0"}, "--fps"},
        {{"run", ".", "--threads", "0"}, "--threads"},
        {{"run", ".", "--seed", "-1"}, "out of range"},
        {{"run", ".", "--scene", "mian"}, "did you mean 'main'?"},
        {{"run", ".", "--set", "tick_rate"}, "SETTING=VALUE"},
        {{"run", "--set", "tickrate=5", "."}, "did you mean 'tick_rate'?"},
        {{"run", ".", "--input", "none.yaml"}, "cannot read 'none.yaml'"},
        {{"run", ".", "--input", "keys.yaml"}, "keys.yaml:1:22: error: 'jmup' is no action"},
        {{"run", ".", "--input", "keys.yaml"}, "keys.yaml:2:3: error: a change of input needs"},
        {{"run", ".", "--trace", "nowhere/trace.json"}, "--trace: cannot write"},
    };
    for (const auto& [arguments, part] : mistakes) {
        const Outcome outcome = Run(arguments);
        EXPECT_EQ(outcome.status, 2) << part;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(Contains(outcome.err, part));
    }
}

TEST_F(Cli, AnInputHoldsUntilItsNextChange) {
    WriteGame(R"(void OnUpdate(float dt) override { Print("" + input.Axis("jump")); })");
    folder.Write("keys.yaml", "- {frame: 3, action: jump, value: false}\n- {frame: 1, action: jump, value: 0.5}");
    EXPECT_EQ(Run({"run", ".", "--frames", "4", "--input", "keys.yaml"}).out, "0\n0.5\n0.5\n0\n");
}

TEST_F(Cli, TheSeedDecidesTheRandomNumbers) {
    WriteGame(R"(void OnCreate() override { Print("" + world.Random()); world.Quit(); })");
    const std::string first = Run({"run", ".", "--seed", "1"}).out;
    EXPECT_EQ(first, Run({"run", ".", "--set", "seed=1"}).out);
    EXPECT_NE(first, Run({"run", ".", "--seed", "2"}).out);
}

TEST_F(Cli, TheSummaryCountsRepeatedErrors) {
    WriteGame("array<int> none; void OnUpdate(float dt) override { none[0] = 1; }");
    const Outcome outcome = Run({"run", ".", "--frames", "50"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(Contains(outcome.err, "1 distinct error:\n  50 times: "));
}

TEST_F(Cli, ATraceNamesPhasesEntitiesAndComponents) {
    WriteGame("void OnUpdate(float dt) override {} void OnDestroy() override {}");
    const Outcome outcome = Run({"run", ".", "--frames", "3", "--trace", "trace.json"});
    EXPECT_TRUE(Contains(outcome.err, "costliest component types:"));
    EXPECT_TRUE(Contains(outcome.err, "Game (4 calls)"));
    int frames = 0;
    int updates = 0;
    const Json trace = ReadJson(folder, "trace.json");
    for (const Json& event : trace.at("traceEvents")) {
        if (event.at("name") == "Frame") ++frames;
        if (event.at("name") != "Game.OnUpdate") continue;
        ++updates;
        EXPECT_EQ(event.at("args").at("entity"), R"(A "b" \ c)");
    }
    EXPECT_EQ(frames, 3);
    EXPECT_EQ(updates, 3);
}

TEST_F(Cli, CtrlCEndsARunCleanly) {
    WriteGame(R"(void OnStart() override { Print("start"); } void OnDestroy() override { Print("end"); })");
    Process process({TICKWORK_COMMAND, "run", ".", "--realtime"}, folder.path());
    ASSERT_TRUE(Eventually([&] { return !process.out().empty(); }));
    process.Signal(SIGINT);
    const Outcome outcome = process.Wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "start\nend\n");
}

TEST_F(Cli, TheRaceExampleEndsTheSameAtAnyFrameRate) {
#ifndef TICKWORK_RACE_LOADS
    GTEST_SKIP() << "the race needs multiplayer and audio";
#endif
    const std::string race = TICKWORK_SOURCE_DIR "/examples/race";
    const Outcome outcome = Run({"run", race, "--frames", "20000"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(Contains(outcome.out, "Pos  Car      Time      Gap      Best lap  Knocks\n1 "));
    EXPECT_TRUE(Contains(outcome.out, "\n4 "));
    EXPECT_EQ(Run({"run", race, "--frames", "20000", "--fps", "25"}).out, outcome.out);
}

TEST_F(Cli, TheEmbedExampleHitsItsTarget) {
    const Outcome outcome = Process({TICKWORK_EMBED}, TICKWORK_SOURCE_DIR "/examples/embed").Wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(Contains(outcome.out, "hit the Tower\n"));
}

}  // namespace
}  // namespace tickwork::test
