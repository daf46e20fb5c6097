// A game that does everything at random is run straight through, and then again by way of snapshots, restores, clones
// and saves. Every state on the way must be the straight run's.

#include <map>
#include <set>

#include <gtest/gtest.h>

#include "support/game.h"
#include "tickwork/base/random.h"
#include "tickwork/physics/physics.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

struct Diary {
    std::string title = "a title too long to be stored inline";
    std::vector<std::string> pages;
    std::vector<Entity> friends;
    Ref<Diary> favourite;
    Timer alarm;

    void Write(Self self) {
        if (pages.size() > 3) pages.clear();
        pages.push_back(std::to_string(self.world().frame()));
    }
    void Hear(const Message& message) { title = message.text; }
};

struct Pacer {
    float walked = 0;

    void OnUpdate(Self self, float dt) {
        walked += dt;
        self.transform().position.x += dt;
    }
};

/// Does one thing in each step. All its choices come from the world's generator, so they are rewound too.
class Director {
public:
    explicit Director(World& world) : world_(world) {}

    void Step() {
        for (int i = 0; i < 3; ++i) (Roll(3) == 0 ? ChangeTheCast() : ChangeOne(Any()));
        world_.RunFrame(world_.Random() / 30);
    }

private:
    int Roll(int sides) { return world_.RandomInt(0, sides - 1); }

    Entity Any(std::string_view tag = "prop") {
        const std::vector<Entity> all = world_.FindByTag(tag);
        if (all.empty()) return Spawn(tag == "prop" ? "book" : "crate");
        return all[static_cast<std::size_t>(Roll(static_cast<int>(all.size())))];
    }

    Entity Spawn(const char* prefab) { return world_.Spawn(prefab, {.position = vec3{Roll(5), 1 + Roll(4), Roll(5)}}); }

    void ChangeTheCast() {
        switch (Roll(12)) {
            case 0:
                for (int i = 0; i < 120; ++i) world_.Spawn("dust");
                break;
            case 1:  // Enough holes to bring on compaction.
                for (const Entity dust : world_.FindAll("dust")) dust.Destroy();
                break;
            case 2:
                if (!world_.HasChunk("wing")) world_.StreamChunk("wing", 2);
                break;
            case 3:
                if (world_.HasChunk("wing")) Roll(3) == 0 ? world_.UnloadChunk("wing") : world_.SuspendChunk("wing");
                break;
            case 4:
                return Any("body").Destroy();
            case 5: {
                const Entity other = Any("body");
                AddTo<Joint>(Spawn("crate"), {{"kind", "point"}, {"other", other}, {"break_force", 40 + Roll(400)}});
                break;
            }
            case 6:
                return Of<RigidBody>(Any("body"))->AddImpulse({0, 3, 1});
            case 7:
                return Any("body").Teleport({Roll(5), 4, Roll(5)});
            default:
                Spawn(std::array{"book", "pacer", "crate"}[static_cast<std::size_t>(Roll(3))]);
        }
    }

    void ChangeOne(Entity prop) {
        const Entity other = Any();
        const Ref<Diary> diary = Of<Diary>(prop);
        switch (Roll(12)) {
            case 0:
                return prop.Destroy();
            case 1:
                return prop.SetParent(other.Precedes(prop) && other.parent() == Entity() &&
                                              other.chunk() == prop.chunk() && prop.Children().empty()
                                          ? other
                                          : Entity());
            case 2:
                return prop.SetActive(!prop.active());
            case 3:
                return prop.set_name("Prop" + std::to_string(Roll(4)));
            case 4:
                return Of<Pacer>(prop) ? Of<Pacer>(prop).Remove() : static_cast<void>(AddTo<Pacer>(prop));
            case 5:
                return diary->friends.push_back(other);
            case 6:
                diary->favourite = Of<Diary>(other);
                break;
            case 7:
                diary->alarm.Cancel();
                diary->alarm = diary.CallLater(&Diary::Write, 0.05, Roll(2) == 0);
                break;
            case 8:
                diary.Unsubscribe("news");
                return diary.Subscribe("news", &Diary::Hear);
            case 9:
                return world_.Publish("news", {.text = "the news of frame " + std::to_string(world_.frame())});
            case 10:
                return diary.set_enabled(!diary.enabled());
            default:
                prop.Translate({0, 1, 0});
        }
    }

    World& world_;
};

Registry DirectorsTypes() {
    Registry types;
    AddState(types);
    AddPhysics(types);
    types.Component<Diary>("Diary")
        .Field("title", &Diary::title)
        .Field("pages", &Diary::pages)
        .Field("friends", &Diary::friends)
        .Field("favourite", &Diary::favourite)
        .Field("alarm", &Diary::alarm)
        .Method("Write", &Diary::Write)
        .Method("Hear", &Diary::Hear, {"message"});
    types.Component<Pacer>("Pacer").Field("walked", &Pacer::walked);
    return types;
}

Game::Files DirectorsFiles() {
    return {MainScene("{position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [60, 1, 60]}}}"),
            {"prefabs/book.yaml", "{tags: [prop], components: {Diary: }}"},
            {"prefabs/pacer.yaml", "{tags: [prop], components: {Pacer: , Diary: }}"},
            {"prefabs/crate.yaml", "{tags: [body], components: {RigidBody: }}"},
            {"prefabs/dust.yaml", "components: {Pacer: }"},
            {"scenes/wing.yaml",
             "entities: [{prefab: book}, {prefab: pacer}, {prefab: crate, position: [9, 2, 9]}, {prefab: book}]"}};
}

/// What a host would keep of a world, from the news of restores alone.
class HostsCopy {
public:
    explicit HostsCopy(World& world) : world_(world) {}

    void ExpectItFollows(const std::function<void()>& restore) {
        std::map<std::uint32_t, vec3> kept = Positions();
        const Subscription listening = world_.OnRestored([&](const EntityChanges& changes) {
            for (const Entity entity : changes.removed) EXPECT_EQ(kept.erase(entity.handle().generation), 1U);
            for (const Entity entity : changes.added)
                EXPECT_TRUE(kept.emplace(entity.handle().generation, entity.position()).second);
            for (const Entity entity : changes.moved) kept.at(entity.handle().generation) = entity.position();
        });
        restore();
        EXPECT_TRUE(kept == Positions());
    }

private:
    [[nodiscard]] std::map<std::uint32_t, vec3> Positions() const {
        std::map<std::uint32_t, vec3> positions;
        for (const Entity entity : world_.Entities()) positions.emplace(entity.handle().generation, entity.position());
        return positions;
    }

    World& world_;
};

class RewindProperty : public testing::TestWithParam<std::uint64_t> {};

TEST_P(RewindProperty, EveryWayToAFrameGivesTheStraightRunsState) {
    constexpr std::size_t kFrames = 70;
    Game straight(DirectorsTypes(), DirectorsFiles(), {.seed = GetParam()});
    std::vector<std::pair<std::uint64_t, std::uint64_t>> expected;
    std::set<std::uint64_t> checksums;
    for (; expected.size() <= kFrames; Director(*straight).Step()) {
        expected.emplace_back(StateHash(*straight), Checksum(*straight));
        ASSERT_TRUE(checksums.insert(expected.back().second).second);
    }

    std::array worlds{std::make_unique<World>(straight->project(), straight->options()),
                      std::make_unique<World>(straight->project(), straight->options())};
    std::array<WorldSnapshot, 6> snapshots;
    snapshots.fill(worlds[0]->Snapshot());
    RandomGenerator random{GetParam()};
    const auto any = [&](auto& items) -> auto& { return items[random.Bits() % items.size()]; };
    for (int move = 0; move < 200; ++move) {
        std::unique_ptr<World>& world = any(worlds);
        const std::uint64_t choice = random.Bits() % 20;
        if (choice < 5) {
            world->Snapshot(any(snapshots));
        } else if (choice < 8 || std::cmp_equal(world->frame(), kFrames)) {
            HostsCopy(*world).ExpectItFollows([&] { world->Restore(any(snapshots)); });
        } else if (choice == 8) {
            world = any(worlds)->Clone();
        } else if (choice == 9) {
            HostsCopy(*world).ExpectItFollows([&] { LoadFromBytes(*world, SaveToBytes(*any(worlds))); });
        } else {
            for (auto steps = 1 + (random.Bits() % 6); steps > 0 && std::cmp_less(world->frame(), kFrames); --steps)
                Director(*world).Step();
        }
        const auto [hash, checksum] = expected[static_cast<std::size_t>(world->frame())];
        ASSERT_EQ(StateHash(*world), hash) << "move " << move << ", choice " << choice;
        if (random.Bits() % 2 == 0) {
            ASSERT_EQ(Checksum(*world), checksum) << "move " << move << ", choice " << choice;
        }
    }
    EXPECT_EQ(straight.reported, "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, RewindProperty, testing::Range<std::uint64_t>(1, 6));

}  // namespace
}  // namespace tickwork::test
