#include "tickwork/state/state.h"

#include <algorithm>

#include "base/fail.h"
#include "base/temp_folder.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/content/load.h"
#include "tickwork/state/chunks.h"

namespace tickwork::bench {
namespace {

Step Saves(int count) {
    return [crowd = std::make_shared<Crowd>(ProjectOf(PartTypes(false)), "thing", count)] {
        static_cast<void>(SaveToBytes(crowd->world));
    };
}

Step Loads(int count) {
    const auto crowd = std::make_shared<Crowd>(ProjectOf(PartTypes(false)), "thing", count);
    return [crowd, bytes = SaveToBytes(crowd->world)] { LoadFromBytes(crowd->world, bytes); };
}

Step Reloads(int count) {
    const auto folder = std::make_shared<TempFolder>();
    folder->Write("scenes/main.yaml", "entities: []");
    folder->Write("prefabs/thing.yaml", "components: {A: , B: , C: , D: }");
    return [folder, crowd = std::make_shared<Crowd>(LoadProject(folder->path(), PartTypes(false)), "thing", count)] {
        Reload(crowd->world);
    };
}

Step SceneLoads(int count) {
    const auto folder = std::make_shared<TempFolder>();
    std::string scene = "entities:\n";
    for (int i = 0; i < count; ++i)
        scene += fmt::format("  - {{name: Thing{0}, prefab: thing, position: [{0}, 0, 0]}}\n", i);
    folder->Write("scenes/main.yaml", scene);
    folder->Write("prefabs/thing.yaml", "components: {A: , B: , C: , D: }");
    return [folder, types = PartTypes(false)] { const World world(LoadProject(folder->path(), types)); };
}

void AddScalingRows(const std::string& name, Step (*make)(int)) {
    constexpr int kFew = kEntities / 10;
    Compare(name + " time at 10x the entities", AtMost(12), {[make] { return make(kEntities); }},
            {[make] { return make(kFew); }});
    Measure(name + " memory at 10x the entities", AtMost(12), "x", [make] {
        return static_cast<double>(PeakHeapGrowth(make(kEntities))) / static_cast<double>(PeakHeapGrowth(make(kFew)));
    });
}

/// 100 by 100 cells of 100 entities.
class StreamedWorld {
public:
    static constexpr int kCells = 100;
    static constexpr int kPerCell = 100;
    static constexpr float kCellSize = 64;
    static constexpr float kRadius = 8 * kCellSize;
    /// A cell is kept until it is half a cell out of reach.
    static constexpr int kMostLoaded = 19 * 19 * kPerCell;

    StreamedWorld() {
        Registry types = PartTypes(false);
        AddState(types);
        std::string cell = "entities:\n";
        for (int i = 0; i < kPerCell; ++i)
            cell += fmt::format("  - {{prefab: thing, position: [{}, 0, {}]}}\n", i % 10 * 6, i / 10 * 6);
        project_ = ProjectOf(
            types,
            {{"tickwork.yaml", "chunks: {fallback: cell}"},
             {"scenes/cell.yaml", cell},
             {"scenes/main.yaml",
              fmt::format("entities: [{{name: Camera, components: {{ChunkLoader: {{radius: {}}}}}}}]", kRadius)}});
    }

    /// Flies a camera across at 120 m/s and part of the way back, to meet suspended cells. Returns each frame's time.
    std::vector<double> Cross() {
        World world(*project_);
        const Entity camera = world.Find("Camera");
        const auto frame = [&] { world.RunFrame(FrameLength(0, 60)); };
        camera.set_position({kRadius, 0, kCells * kCellSize / 2});
        for (int i = 0; i < 400; ++i) frame();
        const int out = Quick() ? 900 : static_cast<int>(((kCells * kCellSize) - (2 * kRadius)) / 2);
        std::vector<double> seconds;
        for (int i = 0; i < out + 300; ++i) {
            camera.Translate({i < out ? 2 : -2, 0, 0});
            seconds.push_back(SecondsFor(frame));
            if (i % 16 == 0) most_live = std::max(most_live, world.Count().entities);
        }
        return seconds;
    }

    std::size_t most_live = 0;

private:
    std::optional<Project> project_;
};

void AddStreamingRows() {
    Measure("streaming: worst frame / median", AtMost(4), "x", [] {
        // Every crossing does the same work in the same frame, so the best of several leaves out the machine's hiccups.
        StreamedWorld world;
        std::vector<double> best = world.Cross();
        for (int turn = 1; turn < (Quick() ? 2 : 4); ++turn)
            std::ranges::transform(best, world.Cross(), best.begin(), std::ranges::min);
        std::ranges::sort(best);
        return best.back() / best[best.size() / 2];
    });
    Measure("streaming: live entities / the loaded area's", AtMost(1), "x", [] {
        StreamedWorld world;
        world.Cross();
        return static_cast<double>(world.most_live) / StreamedWorld::kMostLoaded;
    });
}

}  // namespace

void AddStateRows() {
    AddScalingRows("save", Saves);
    AddScalingRows("load", Loads);
    AddScalingRows("reload", Reloads);
    if (!Quick()) AddScalingRows("scene load", SceneLoads);
    AddStreamingRows();
}

}  // namespace tickwork::bench
