#include "debug/game.h"

#include <algorithm>

#include "base/fail.h"
#include "base/files.h"
#include "base/temp_folder.h"
#include "base/text.h"
#include "script/bind/testing.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/saves.h"

namespace tickwork::debug {
namespace {

/// A world that runs no callback when it goes.
struct Abandoning {
    void operator()(World* world) const {
        world->Abandon();
        delete world;
    }
};
using OwnedWorld = std::unique_ptr<World, Abandoning>;

class PlayedGame final : public Game {
public:
    /// `load` fills the world in place of the first scene, unless it is empty. `slots` may be null.
    PlayedGame(const Launcher& launcher, WorldOptions options, std::function<void(World&)> load,
               std::unique_ptr<TempFolder> slots)
        : launcher_(launcher), options_(std::move(options)), load_(std::move(load)), slots_(std::move(slots)) {}

    World& Start() override {
        options_.start = load_ ? Start::Nothing : Start::Scene;
        if (slots_) options_.save_folder = slots_->path();
        world_.reset(new World(launcher_.project(), options_));
        if (load_) load_(*world_);
        return *world_;
    }

    bool Advance() override {
        if (world_->HasQuit() || frames_++ == launcher_.launch().frames) return false;
        world_->RunFrame(UsualLength(*world_));
        return true;
    }

private:
    const Launcher& launcher_;
    WorldOptions options_;
    std::function<void(World&)> load_;
    std::unique_ptr<TempFolder> slots_;
    OwnedWorld world_;
    std::int64_t frames_ = 0;
};

class ReplayedGame final : public Game {
public:
    ReplayedGame(const Launcher& launcher, WorldOptions options)
        : launcher_(launcher), options_(std::move(options)), replay_(launcher.launch().replay) {}
    ~ReplayedGame() override {
        if (world_ != nullptr) world_->Abandon();
    }

    World& Start() override { return *(world_ = &replay_.Begin(launcher_.project(), options_)); }

    bool Advance() override {
        if (frames_++ != launcher_.launch().frames && replay_.Step()) return true;
        if (replay_.divergence()) options_.report(replay_.divergence()->ToDiagnostic());
        return false;
    }

private:
    const Launcher& launcher_;
    WorldOptions options_;
    Replay replay_;
    World* world_ = nullptr;
    std::int64_t frames_ = 0;
};

/// As `tickwork test` runs one: with the services, no scene and empty save slots.
class TestedGame final : public Game {
public:
    TestedGame(const Launcher& launcher, WorldOptions options) : launcher_(launcher), options_(std::move(options)) {}

    World& Start() override {
        options_.start = Start::Services;
        options_.save_folder = slots_.path();
        world_.reset(new World(launcher_.project(), options_));
        return *world_;
    }

    bool Advance() override {
        const auto run_frame = [this] { world_->RunFrame(UsualLength(*world_)); };
        if (const auto failure = script::RunTest(*world_, {launcher_.launch().test}, run_frame))
            options_.report(*failure);
        return false;
    }

private:
    const Launcher& launcher_;
    WorldOptions options_;
    TempFolder slots_;
    OwnedWorld world_;
};

Project LoadFor(const Launch& launch, const Registry& types) {
    const std::array sources{!launch.load.empty(), !launch.replay.empty(), !launch.test.empty()};
    if (std::ranges::count(sources, true) > 1) Fail("give only one of 'load', 'replay' and 'test'");
    if (launch.frames && *launch.frames < 0) Fail("'frames' must be 0 or more, not {}", *launch.frames);
    if (launch.frames && !launch.test.empty()) Fail("a test runs its own frames, so it takes no 'frames'");
    if (!launch.scene.empty() && !launch.replay.empty()) Fail("a recording has its own scene, so it takes no 'scene'");

    LoadOptions options = launch.replay.empty() ? LoadOptions() : Replay(launch.replay).load_options();
    options.with_tests |= !launch.test.empty();
    options.with_probes = true;
    if (!launch.scene.empty()) options.settings.emplace_back("scene", Value(launch.scene).ToString());
    Project project = LoadProject(launch.project, types, std::move(options));

    const std::string& scene = project.settings().scene;
    if (std::ranges::count(project.Scenes(), scene) == 0)
        Fail("'{}' has no scenes/{}.yaml; is it a project?", launch.project.string(), scene);
    const std::vector<script::TestFunction> tests = script::ListTests(project);
    if (!launch.test.empty() && std::ranges::count(tests, launch.test, &script::TestFunction::name) == 0) {
        Fail("there is no test '{}'{}", launch.test,
             Suggest(launch.test, tests, [](const auto& test) -> std::string_view { return test.name; }));
    }
    return project;
}

}  // namespace

Duration UsualLength(const World& world) { return FrameLength(world.frame(), 60); }

WorldOptions Launcher::TwinOptions() const {
    return {.start = Start::Nothing,
            .print = [](std::string_view /*printed_before*/) {},
            .report = [](const Diagnostic& /*reported_before*/) {},
            .interpret_scripts = true,
            .provided = launch_.provided};
}

Launcher::Launcher(const Registry& types, Launch launch)
    : launch_(std::move(launch)), project_(LoadFor(launch_, types)) {
    if (!launch_.load.empty()) {
        static_cast<void>(Inspect(launch_.load));  // It refuses a damaged file.
        save_ = ReadFile(launch_.load);
    }
    if (const std::filesystem::path slots = SaveFolderOf(project_); !slots.empty())
        slot_files_ = ListFiles(slots, "", {".save"});
}

std::unique_ptr<Game> Launcher::MakeGame(WorldOptions options) const {
    options.interpret_scripts = true;
    options.provided = launch_.provided;
    if (!launch_.test.empty()) return std::make_unique<TestedGame>(*this, std::move(options));
    if (!launch_.replay.empty()) return std::make_unique<ReplayedGame>(*this, std::move(options));
    std::function<void(World&)> load;
    if (!launch_.load.empty()) load = [this](World& world) { Load(world, launch_.load); };
    return std::make_unique<PlayedGame>(*this, std::move(options), std::move(load), nullptr);
}

std::unique_ptr<Game> Launcher::MakeTwin() const {
    if (!launch_.test.empty() || !launch_.replay.empty()) return MakeGame(TwinOptions());
    // Before the first frame a script can only ask which slots there are, or delete one.
    auto slots = std::make_unique<TempFolder>();
    for (const std::string& file : slot_files_) slots->Write(file, "");
    std::function<void(World&)> load;
    if (!launch_.load.empty()) load = [this](World& world) { LoadFromBytes(world, save_); };
    return std::make_unique<PlayedGame>(*this, TwinOptions(), std::move(load), std::move(slots));
}

}  // namespace tickwork::debug
