// Snapshots, restores, checksums and recordings. The rollback row is with those of physics.

#include <cstring>

#include "base/temp_folder.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/standard/standard.h"
#include "tickwork/state/replay.h"

namespace tickwork::bench {
namespace {

constexpr int kBusy = 100;
constexpr int kFramesPerStep = 20;

/// What every entity here has, busy or not.
struct Inventory {
    std::string owner = "a name too long to be stored inline";
    std::vector<int> items{1, 2, 3, 4};
    int coins = 0;
};

/// Moves its entity, and writes to a string and a vector of its own.
struct Scout {
    vec3 velocity{1, 0, 2};
    std::string order = "patrol the northern ridge, leg 0";
    std::vector<float> trail = std::vector<float>(8);
    int steps = 0;

    void OnUpdate(Self self, float dt) {
        self.transform().position += velocity * dt;
        order.back() = static_cast<char>('0' + (++steps % 10));
        trail[static_cast<std::size_t>(steps) % trail.size()] = self.transform().position.x;
    }
};

/// `busy` entities spread evenly among `idle` ones.
class Country {
public:
    Country(int busy, int idle) : world(MakeProject()) {
        for (int i = 0; i < busy; ++i) {
            world.Spawn("scout");
            for (int j = 0; j < idle / busy; ++j) world.Spawn("house");
        }
        for (int i = 0; i < 125; ++i) Frame();  // Until spare memory has gone back.
    }

    void Frame() { world.RunFrame(FrameLength(0, 60)); }

    World world;

private:
    static Project MakeProject() {
        Registry types = StandardTypes();
        types.Component<Inventory>("Inventory")
            .Field("owner", &Inventory::owner)
            .Field("items", &Inventory::items)
            .Field("coins", &Inventory::coins);
        types.Component<Scout>("Scout")
            .Field("velocity", &Scout::velocity)
            .Field("order", &Scout::order)
            .Field("trail", &Scout::trail)
            .Field("steps", &Scout::steps);
        return ProjectOf(types, {{"prefabs/house.yaml", "components: {Inventory: }"},
                                 {"prefabs/scout.yaml", "components: {Inventory: , Scout: }"}});
    }
};

/// The mean seconds of `work` over many frames, so that the rare costly turn counts. The frames are not timed.
double SecondsAfterFrames(Country& country, int frames, const Step& work) {
    double seconds = 0;
    for (int i = 0; i < frames; ++i) {
        country.Frame();
        seconds += SecondsFor(work);
    }
    return seconds / frames;
}

Timing SnapshotsAmong(int idle) {
    return [country = std::make_shared<Country>(kBusy, idle), ring = std::make_shared<SnapshotRing>()] {
        return SecondsAfterFrames(*country, 600, [&] { country->world.Snapshot(ring->Next()); });
    };
}

Timing RestoresAmong(int idle) {
    return [country = std::make_shared<Country>(kBusy, idle)] {
        country->Frame();
        const WorldSnapshot before = country->world.Snapshot();
        return SecondsAfterFrames(*country, 600, [&] { country->world.Restore(before); });
    };
}

Timing ChecksumsAmong(int idle) {
    return [country = std::make_shared<Country>(kBusy, idle)] {
        return SecondsAfterFrames(*country, 600, [&] { static_cast<void>(Checksum(country->world)); });
    };
}

Step RecordedFramesAmong(int idle) {
    struct Recorded {
        explicit Recorded(int idle) : country(kBusy, idle) {}

        TempFolder folder;
        Country country;
        Recorder recorder{country.world, folder.path() / "run.replay"};
    };
    return [recorded = std::make_shared<Recorded>(idle)] {
        for (int i = 0; i < kFramesPerStep; ++i) recorded->country.Frame();
    };
}

/// The peer copies as many bytes as the transforms and the fields hold, strings' and vectors' contents included, into
/// a ring like the snapshots'.
double AllChangedOverMemcpy() {
    const Scout scout;
    const std::size_t bytes = kEntities * (sizeof(Transform) + sizeof(scout.velocity) + sizeof(scout.steps) +
                                           scout.order.size() + (scout.trail.size() * sizeof(float)));
    Country country(kEntities, 0);
    SnapshotRing ring;
    std::vector<char> source(bytes);
    std::vector<std::vector<char>> copies(ring.snapshots.size(), source);
    return RatioOf([&] { return SecondsAfterFrames(country, 16, [&] { country.world.Snapshot(ring.Next()); }); },
                   [&] {
                       double seconds = 0;
                       for (std::size_t i = 0; i < 16; ++i) {
                           std::ranges::fill(source, static_cast<char>(i));
                           seconds +=
                               SecondsFor([&] { std::memcpy(copies[i % copies.size()].data(), source.data(), bytes); });
                       }
                       return seconds / 16;
                   });
}

double HistoryOverWorld() {
    const std::size_t empty = HeapBytesInUse();
    Country country(kBusy, kEntities);
    const std::size_t alone = HeapBytesInUse();
    const History history(country.world, 600);
    for (int i = 0; i < 1500; ++i) country.Frame();
    return static_cast<double>(HeapBytesInUse() - alone) / static_cast<double>(alone - empty);
}

double AllocationsInRollbacks() {
    Country country(kBusy, kEntities);
    SnapshotRing ring;
    const auto roll_back = [&](int times) {
        for (int i = 0; i < times; ++i) {
            for (int frame = 0; frame < 5; ++frame) {
                country.Frame();
                country.world.Snapshot(ring.Next());
            }
            country.world.Restore(ring.snapshots[(ring.count - 4) % ring.snapshots.size()]);
        }
    };
    roll_back(500);
    const std::size_t before = AllocationsSoFar();
    roll_back(500);
    return static_cast<double>(AllocationsSoFar() - before);
}

void AddIdleRow(const std::string& work, Timing (*among)(int)) {
    Measure(work + ": 100 busy among 100,000 idle / 1,000", AtMost(3), "x",
            [among] { return RatioOf(among(kEntities), among(1000)); });
}

}  // namespace

void AddRewindRows() {
    AddIdleRow("snapshot", SnapshotsAmong);
    AddIdleRow("restore", RestoresAmong);
    AddIdleRow("checksum", ChecksumsAmong);
    Compare("recorded frame: 100 busy among 100,000 idle / 1,000", AtMost(3),
            {[] { return RecordedFramesAmong(kEntities); }, kFramesPerStep},
            {[] { return RecordedFramesAmong(1000); }, kFramesPerStep});
    Measure("snapshot of 100,000 changed entities / memcpy", AtMost(2), "x", AllChangedOverMemcpy);
    Measure("memory of a 600-frame history / the world's own", AtMost(2), "x", HistoryOverWorld);
    Measure("allocations in steady snapshots and restores", AtMost(0), "", AllocationsInRollbacks);
}

}  // namespace tickwork::bench
