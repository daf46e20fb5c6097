// A long run with constant spawning and script garbage.

#include <algorithm>
#include <chrono>

#include "harness.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/standard/standard.h"

namespace tickwork::bench {
namespace {

constexpr const char* kWastefulGame = R"(
class Link { Link@ next; string label; }

class Spark : Component {
    array<int> trail;
    dictionary notes;
    Link ring;
    float age = 0;

    void OnCreate() override {
        @ring.next = Link();
        @ring.next.next = ring;
        notes["born"] = "frame " + world.frame;
        CallLater(Callback(Fade), 0.5 + world.Random());
    }
    void OnUpdate(float dt) override { age += dt; }
    void Fade() { entity.Destroy(); }
}

class Fountain : Component {
    void OnUpdate(float dt) override {
        for (int i = 0; i < 5; i++) world.Spawn("spark");
        Link@ chain;
        for (int i = 0; i < 5; i++) {
            Link link;
            link.label = "a link of the chain of frame " + world.frame;
            @link.next = chain;
            @chain = link;
        }
    }
})";

/// The last system. From its turn at streaming to its turn between frames, the store compacts and scripts collect.
class Stopwatch final : public System {
public:
    explicit Stopwatch(World& /*world*/) {}

    void Run(Stage stage) override {
        if (stage == Stage::Streaming) start_ = std::chrono::steady_clock::now();
        if (stage == Stage::BetweenFrames)
            pause = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    double pause = 0;  ///< Seconds.

private:
    std::chrono::steady_clock::time_point start_;
};

struct Endurance {
    double growth = 0;       ///< The heap's peak in the last sixth of the run, over that in the second.
    double worst_pause = 0;  ///< In median frames.
};

/// Every run does the same work in the same frame, so the best of several leaves out the machine's hiccups.
Endurance Endure(std::size_t frames) {
    Registry types = PartTypes(false, StandardTypes());
    types.System<Stopwatch>("Stopwatch", "stopwatch");
    const Project project = ProjectOf(types, {{"scripts/main.as", kWastefulGame},
                                              {"prefabs/spark.yaml", "components: {Spark: , A: }"},
                                              {"scenes/main.yaml", "entities: [{components: {Fountain: }}]"}});
    std::vector<double> lengths(frames, INFINITY);
    std::vector<double> pauses(frames, INFINITY);
    std::array<std::size_t, 6> peaks{};
    for (int turn = 0; turn < 3; ++turn) {
        const std::size_t before = HeapBytesInUse();
        World world(project);
        for (std::size_t i = 0; i < frames; ++i) {
            lengths[i] = std::min(lengths[i], SecondsFor([&] { world.RunFrame(FrameLength(0, 60)); }));
            pauses[i] = std::min(pauses[i], world.System<Stopwatch>().pause);
            std::size_t& peak = peaks[i * peaks.size() / frames];
            if (turn == 0 && i % 7 == 0) peak = std::max(peak, HeapBytesInUse() - before);
        }
    }
    std::ranges::sort(lengths);
    return {static_cast<double>(peaks.back()) / static_cast<double>(peaks[1]),
            std::ranges::max(pauses) / lengths[frames / 2]};
}

}  // namespace

void AddEnduranceRows() {
    const std::string run = Quick() ? "a minute of garbage: " : "an hour of garbage: ";
    const auto result = [found = std::make_shared<std::optional<Endurance>>()] {
        if (!*found) *found = Endure(Quick() ? 3600 : 216'000);
        return **found;
    };
    Measure(run + "memory at the end / early on", AtMost(1.1), "x", [result] { return result().growth; });
    Measure(run + "worst pause / median frame", AtMost(2), "x", [result] { return result().worst_pause; });
}

}  // namespace tickwork::bench
