#include <array>
#include <locale>
#include <random>

#include "base/fail.h"
#include "base/files.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/definitions.h"
#include "tickwork/content/load.h"

namespace tickwork::cli {
namespace {

namespace fs = std::filesystem;

struct StarterFile {
    std::string_view name;
    std::string_view text;
};

constexpr std::array kStarterFiles{
    StarterFile{"tickwork.yaml", R"(# yaml-language-server: $schema=schemas/settings.schema.json
save_id: SAVE_ID  # Names the folder of this game's save slots.
scene: main
tick_rate: 60
input:
  sprint: [space]
)"},
    StarterFile{"prefabs/runner.yaml", R"(# yaml-language-server: $schema=../schemas/prefab.schema.json
components:
  Runner: {speed: 4}
  LineTracker:
  Model: {shape: sphere, color: [0.3, 0.7, 0.4]}
)"},
    StarterFile{"scenes/main.yaml", R"(# yaml-language-server: $schema=../schemas/scene.schema.json
entities:
  - name: Tortoise
    prefab: runner
    position: [-1, 0, 0]
  - name: Hare
    prefab: runner
    position: [1, 0, 0]
    components:
      Runner: {speed: 8}
      Model: {color: [0.95, 0.6, 0.2]}
  - name: Finish
    position: [0, 0, 20]
    components:
      TriggerLine: {width: 6, height: 4}
      Judge: {runners: 2}
  - name: Lane
    position: [0, -0.6, 10]
    components:
      Model: {size: [6, 0.2, 20], color: [0.75, 0.72, 0.66]}
  - name: Eye
    position: [9, 7, 26]
    rotation: [24, -145, 0]
    components:
      Camera: {field_of_view: 45}
)"},
    StarterFile{"scripts/main.as", R"([Description("Runs straight ahead")]
class Runner : Component {
    [Range(0, 50)] float speed = 1;  // metres per second

    void OnTick(float dt) override {
        float pace = input.Down("sprint") ? 2 * speed : speed;
        entity.Translate(entity.forward * pace * dt);
    }
}

[Description("Calls out each finisher, and ends the game after the last")]
class Judge : Component {
    int runners = 1;
    private int finished = 0;

    void OnTriggerLine(const LineCrossing &in crossing) override {
        finished++;
        Print(finished + ". " + crossing.entity.name + " in " + formatFloat(crossing.time, "", 0, 2) + " s");
        if (finished == runners) world.Quit();
    }
}
)"},
    StarterFile{"tests/runner.as", R"([Test]
void SprintingDoublesThePace() {
    world.LoadScene("main");
    Entity tortoise = world.Find("Tortoise");

    RunFrames(60);
    ExpectNear(tortoise.position.z, 4, 0.01);

    input.Set("sprint", 1);
    RunFrames(60);
    ExpectNear(tortoise.position.z, 12, 0.01);
}
)"},
    StarterFile{".vscode/launch.json", R"({
  "version": "0.2.0",
  "configurations": [
    {"name": "Play", "type": "tickwork", "request": "launch", "project": "${workspaceFolder}", "window": true},
    {"name": "Run without a window", "type": "tickwork", "request": "launch", "project": "${workspaceFolder}"},
    {"name": "Test", "type": "tickwork", "request": "launch", "project": "${workspaceFolder}", "test": "${input:test}"},
    {"name": "Replay", "type": "tickwork", "request": "launch", "project": "${workspaceFolder}", "replay": "${workspaceFolder}/${input:replay}"}
  ],
  "inputs": [
    {"id": "test", "type": "promptString", "description": "The name of a [Test] function", "default": "SprintingDoublesThePace"},
    {"id": "replay", "type": "promptString", "description": "A recording, from the project's folder", "default": "test-replays/"}
  ]
}
)"},
    StarterFile{".gitignore", "/test-replays/\n"},
};

/// The folder's name, as far as it is plain, and enough chance to tell it from every other game of that name.
std::string NewSaveId(const fs::path& folder) {
    constexpr std::size_t kLongestName = 40;
    std::string name = fs::canonical(folder).filename().string().substr(0, kLongestName);
    std::erase_if(name, [](char letter) { return !std::isalnum(letter, std::locale::classic()); });
    std::random_device random;
    return fmt::format("{}-{:08x}{:08x}", name.empty() ? "game" : name, random(), random());
}

std::string FilledIn(std::string_view text, const fs::path& folder) {
    constexpr std::string_view kSaveId = "SAVE_ID";
    std::string kept(text);
    if (const std::size_t at = kept.find(kSaveId); at != std::string::npos)
        kept.replace(at, kSaveId.size(), NewSaveId(folder));
#ifndef TICKWORK_MODEL
    for (std::size_t at = 0; (at = kept.find(" Model: ")) != std::string::npos;) {
        const std::size_t start = kept.rfind('\n', at);
        kept.erase(start, kept.find('\n', at) - start);
    }
#endif
    return kept;
}

/// Hidden files, such as a fresh repository's, do not count.
bool HoldsAnything(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!entry.path().filename().string().starts_with('.')) return true;
    }
    return false;
}

class NewCommand final : public Command {
public:
    Usage Describe() override {
        return {"new", "Make a small working project", {{"DIR", &folder_, "A new or empty folder"}}};
    }

    Status Run(const Registry& types) override {
        const fs::path folder = folder_;
        std::error_code error;
        fs::create_directories(folder, error);
        if (error) Fail("cannot make the folder '{}': {}", folder_, error.message());
        if (HoldsAnything(folder)) Fail("'{}' is not empty; name a new or empty folder", folder_);

        for (const auto& [name, text] : kStarterFiles) {
            fs::create_directories((folder / name).parent_path());
            if (!fs::exists(folder / name)) WriteFile(folder / name, FilledIn(text, folder));
        }
        const Project project = LoadProject(folder, types, {.with_tests = true});
        WriteDefinitions(project, MakeDefinitions(project));
        const bool needs_quotes = folder_.find(' ') != std::string::npos;
        Console().Print(fmt::format("Made {0}. Try: tickwork run {1}{0}{1}", folder_, needs_quotes ? "\"" : ""));
        return Status::Fine;
    }

private:
    std::string folder_;
};

}  // namespace

std::unique_ptr<Command> MakeNewCommand() { return std::make_unique<NewCommand>(); }

}  // namespace tickwork::cli
