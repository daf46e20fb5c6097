// What worlds of scripted entities cost to make, rewind and record. Their project is in projects/worlds.

#include "base/temp_folder.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/content/load.h"
#include "tickwork/standard/standard.h"
#include "tickwork/state/replay.h"

namespace tickwork::bench {
namespace {

constexpr const char* kWorlds = "bench/projects/worlds";
constexpr const char* kStealth = "examples/stealth";
constexpr int kRolledBackFrames = 8;

Project LoadWithScene(const char* folder, const std::string& scene) {
    return LoadProject(std::filesystem::path(TICKWORK_SOURCE_DIR) / folder, StandardTypes(),
                       {.settings = {{"scene", scene}}});
}

/// A world that has run for a while.
class Match {
public:
    Match(const char* folder, const std::string& scene, int frames = 60)
        : world(LoadWithScene(folder, scene), {.print = [](std::string_view /*line*/) {}}) {
        Frames(frames);
    }

    void Frames(int count) {
        for (int i = 0; i < count; ++i) world.RunFrame(FrameLength(0, 60));
    }

    /// The mean seconds of `work` over many frames, which are not timed.
    double SecondsBetweenFrames(const Step& work) {
        constexpr int kFrames = 300;
        double seconds = 0;
        for (int i = 0; i < kFrames; ++i) {
            Frames(1);
            seconds += SecondsFor(work);
        }
        return seconds / kFrames;
    }

    World world;
    SnapshotRing ring;
};

Timing ScriptSnapshotsOf(const std::string& scene) {
    return [match = std::make_shared<Match>(kWorlds, scene)] {
        return match->SecondsBetweenFrames([&] { match->world.Snapshot(match->ring.Next()); });
    };
}

Timing ScriptRestoresOf(const std::string& scene) {
    return [match = std::make_shared<Match>(kWorlds, scene)] {
        const WorldSnapshot before = match->world.Snapshot();
        return match->SecondsBetweenFrames([&] { match->world.Restore(before); });
    };
}

Timing ScriptFramesOf(const std::string& scene, bool is_recorded) {
    struct Recorded {
        TempFolder folder;
        Match match;
        std::optional<Recorder> recorder;
    };
    constexpr int kFrames = 30;  // Each crate hops once in that time.
    const std::shared_ptr<Recorded> run(new Recorded{{}, {kWorlds, scene}});
    // As `--record` does it, where no host changes the world between frames.
    const RecordOptions options{.host_edits = false};
    if (is_recorded) run->recorder.emplace(run->match.world, run->folder.path() / "run.replay", options);
    return [run] { return SecondsFor([&] { run->match.Frames(kFrames); }) / kFrames; };
}

/// The peer runs the very same frames, in a world that never takes a snapshot.
double RollbackOverFrames(const char* folder, const std::string& scene, int frames) {
    constexpr int kRollbacks = 10;
    Match rolled(folder, scene, frames);
    Match straight(folder, scene, frames);
    const auto roll_back = [&] {
        double seconds = 0;
        for (int i = 0; i < kRollbacks; ++i) {
            const WorldSnapshot before = rolled.world.Snapshot();
            const auto advance = [&] {
                for (int frame = 0; frame < kRolledBackFrames; ++frame) {
                    rolled.Frames(1);
                    rolled.world.Snapshot(rolled.ring.Next());
                }
            };
            advance();
            seconds += SecondsFor([&] {
                rolled.world.Restore(before);
                advance();
            });
        }
        return seconds / kRollbacks;
    };
    return RatioOf(roll_back,
                   [&] { return SecondsFor([&] { straight.Frames(kRollbacks * kRolledBackFrames); }) / kRollbacks; });
}

double MicrosecondsForNewWorld() {
    constexpr int kWorldsMade = 200;
    const Project project = LoadWithScene(kStealth, "demo");
    double best = INFINITY;
    for (int i = 0; i < kWorldsMade; ++i)
        best = std::min(best, SecondsFor([&] { const World world(project, {.start = Start::Services}); }));
    return best * 1e6;
}

Step LoadsOfClasses(int count) {
    std::string script;
    for (int i = 0; i < count; ++i) {
        script += fmt::format(
            "class Part{0} : Component {{\n"
            "    int hits = {0};\n"
            "    array<string> log;\n"
            "    void OnUpdate(float dt) override {{ entity.Translate(vec3(dt, 0, 0)); Note(); }}\n"
            "    void Note() {{\n"
            "        Part{1}@ other = Part{1}::Of(entity);\n"
            "        if (other !is null) log.insertLast(entity.name + other.hits++);\n"
            "    }}\n"
            "}}\n",
            i, i / 2);
    }
    const auto folder = std::make_shared<TempFolder>();
    folder->Write("scenes/main.yaml", "entities: []");
    folder->Write("scripts/parts.as", script);
    return [folder, types = StandardTypes()] { const World world(LoadProject(folder->path(), types)); };
}

/// 100 entities that move in each frame, and that many others whose tasks sleep in each of the ways that there are.
Timing FramesAmongSleepers(int count) {
    const TempFolder folder;
    folder.Write("prefabs/mover.yaml", "components: {Mover: }");
    folder.Write("prefabs/sleeper.yaml", "components: {Sleeper: }");
    folder.Write("scenes/main.yaml", fmt::format("entities: [{{components: {{Crowd: {{count: {}}}}}}}]", count));
    folder.Write("scripts/crowd.as", R"(
        class Crowd : Component {
            int count;
            void OnStart() override {
                for (int i = 0; i < 100; i++) world.Spawn("mover");
                for (int i = 0; i < count; i++) world.Spawn("sleeper");
            }
        }
        class Mover : Component {
            void OnStart() override { Start(function() { while (true) { entity.Translate(vec3::One); WaitFrames(1); } }); }
        }
        class Sleeper : Component {
            void OnStart() override { Start(Callback(Sleep)); }
            void Sleep() {
                WaitTicks(1);
                switch (entity.id % 5) {
                case 0: Wait(1000000);
                case 1: WaitFrames(1000000000);
                case 2: WaitTicks(1000000000);
                case 3: WaitFor(Start(function() { Wait(1000000); }));
                case 4: WaitForMessage(Msg::Game);
                }
            }
        })");
    constexpr int kFrames = 300;
    return [match = std::make_shared<Match>(folder.path().c_str(), "main")] {
        return SecondsFor([&] { match->Frames(kFrames); }) / kFrames;
    };
}

void AddQuietRow(const std::string& work, Timing (*of)(const std::string& scene)) {
    Measure(work + ": 100 busy scripts among 100,000 idle / 1,000", AtMost(3), "x",
            [of] { return RatioOf(of("quiet"), of("small")); });
}

}  // namespace

void AddScriptWorldRows() {
    AddQuietRow("snapshot", ScriptSnapshotsOf);
    AddQuietRow("restore", ScriptRestoresOf);
    AddQuietRow("recorded frame", [](const std::string& scene) { return ScriptFramesOf(scene, true); });
    Measure("restore and 8 scripted frames with snapshots / those frames: skirmish", AtMost(2), "x",
            [] { return RollbackOverFrames(kWorlds, "skirmish", 60); });
    Measure("restore and 8 scripted frames with snapshots / those frames: stealth", AtMost(2), "x",
            [] { return RollbackOverFrames(kStealth, "demo", 600); });
    Measure("a recorded frame of scripts / unrecorded: skirmish", AtMost(2), "x",
            [] { return RatioOf(ScriptFramesOf("skirmish", true), ScriptFramesOf("skirmish", false)); });
    Measure("a frame of 100 busy tasks among 100,000 that sleep / among 1,000", AtMost(2), "x",
            [] { return RatioOf(FramesAmongSleepers(100'000), FramesAmongSleepers(1000)); });
    Measure("a new world with scripts, before its scene", AtMost(300), "us", MicrosecondsForNewWorld);
    Compare("loading 2,000 script classes / 200", AtMost(12), {[] { return LoadsOfClasses(2000); }},
            {[] { return LoadsOfClasses(200); }});
}

}  // namespace tickwork::bench
