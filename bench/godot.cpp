// Whole processes: the `tickwork` command beside Godot's server, each making 100,000 scripted entities and running
// them.

#include <fmt/core.h>

#include "harness.h"
#include "rows.h"
#include "scenery.h"
#include "support/process.h"

namespace tickwork::bench {
namespace {

constexpr int kProcessFrames = 300;

struct Workload {
    const char* name;
    const char* ours;
    const char* theirs;
};

constexpr std::array kWorkloads{
    Workload{"t += dt", "float t = 0; void OnUpdate(float dt) override { t += dt; }",
             "var t := 0.0\nfunc _process(dt: float):\n\tt += dt\n"},
    Workload{
        "vector arithmetic",
        "float t = 0; vec3 p; vec3 v = vec3(1, 2, 3); void OnUpdate(float dt) override { p = p + v * dt; t += dt; }",
        "var t := 0.0\nvar p := Vector3()\nvar v := Vector3(1, 2, 3)\n"
        "func _process(dt: float):\n\tp = p + v * dt\n\tt += dt\n"},
};

/// Both programs print the age of their last entity, in frames.
Step Runs(std::vector<std::string> command, const Files& files) {
    const auto folder = std::make_shared<TempFolder>();
    for (const auto& [name, text] : files) folder->Write(name, text);
    return [folder, command = std::move(command)] {
        const test::Outcome outcome = test::Process(command, folder->path()).Wait();
        if (outcome.out.find(fmt::format("aged {}\n", kProcessFrames)) == std::string::npos)
            Fail("{} did not do the work:\n{}{}", command.front(), outcome.out, outcome.err);
    };
}

Step OurProcess(const Workload& work) {
    const std::string script = fmt::format(R"(
class Thing : Component {{ {} }}
class Main : Component {{
    Thing@ last;
    void OnInit() override {{ for (int i = 0; i < {}; i++) @last = Thing::Of(world.Spawn("thing")); }}
    void OnDestroy() override {{ Print("aged " + round(last.t * 60)); }}
}})",
                                           work.ours, kEntities);
    return Runs({TICKWORK_COMMAND, "run", ".", "--frames", std::to_string(kProcessFrames)},
                {{"scripts/main.as", script},
                 {"prefabs/thing.yaml", "components: {Thing: }"},
                 {"scenes/main.yaml", "entities: [{components: {Main: }}]"}});
}

/// It kills itself at the end, since an orderly exit would charge Godot for freeing its nodes in quadratic time.
Step GodotProcess(const Workload& work) {
    const std::string script = fmt::format(R"(extends SceneTree
var last: Node
var frames := 0
func _initialize():
	var thing = load("res://thing.gd")
	for _i in range({}):
		last = thing.new()
		root.add_child(last)
func _idle(_dt):
	frames += 1
	if frames > {}:
		print("aged ", round(last.t * 60))
		OS.kill(OS.get_process_id())
)",
                                           kEntities, kProcessFrames);
    return Runs({"godot3-server", "--path", ".", "--fixed-fps", "60", "--script", "main.gd"},
                {{"project.godot", "config_version=4\n"},
                 {"main.gd", script},
                 {"thing.gd", std::string("extends Node\n") + work.theirs}});
}

}  // namespace

void AddGodotRows() {
    for (const Workload& work : kWorkloads) {
        constexpr double kCalls = double{kEntities} * kProcessFrames;
        Compare(fmt::format("whole process, {}, faster than Godot", work.name), AtLeast(2),
                {[&work] { return OurProcess(work); }, kCalls}, {[&work] { return GodotProcess(work); }, kCalls});
    }
}

}  // namespace tickwork::bench
