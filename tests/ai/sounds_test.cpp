#include "tickwork/ai/sounds.h"

#include <map>

#include "ai/fixture.h"
#include "tickwork/base/random.h"

namespace tickwork::test {
namespace {

struct Ear {
    Message last;

    void OnMessage(Self self, const Message& message) {
        self.world().Print(self.entity().name());
        last = message;
    }
};

class Hearing : public AiTest {
protected:
    Hearing() {
        types.Component<Ear>("Ear");
        folder.Write("sounds/ai_reaction_sounds.yaml", "[{match: bang, radius: 10, priority: 4}]");
        folder.Write("prefabs/ear.yaml", "components: {SoundListener: {}, Ear: {}}");
    }

    /// Who heard it.
    std::string Bang(vec3 position, Entity source = {}) {
        world->System<Audio>().Play("bang", position, source);
        return std::exchange(printed, "");
    }
};

TEST_F(Hearing, TheMessageDescribesTheSoundAndSkipsItsSource) {
    const Entity a = Begin(R"(
- {name: A, prefab: ear}
- {name: B, prefab: ear, position: [5, 0, 0], components: {second: {type: SoundListener}}}
- {name: Picky, prefab: ear, components: {SoundListener: {min_priority: 5}}})");
    EXPECT_EQ(Bang({0, 0, 0}, a), "B ");
    const Message& heard = Of<Ear>(world->Find("B"))->last;
    EXPECT_EQ(heard.id, Msg::SoundHeard);
    EXPECT_EQ(heard.value, 4);
    EXPECT_EQ(heard.sender, a);
    EXPECT_EQ(heard.text, "bang");
    EXPECT_EQ(heard.amount, 0.5);
}

TEST_F(Hearing, WallsMuffleAndFloorsDoNot) {
    Begin(R"(
- {position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [40, 1, 40]}}}
- {position: [2, 1.5, 0], components: {RigidBody: {motion: static, size: [0.2, 3, 10]}}}
- {name: Open, prefab: ear, position: [-8, 0, 0], components: {SoundListener: {muffling: 0.5}}}
- {name: Near, prefab: ear, position: [4, 0, 0], components: {SoundListener: {muffling: 0.5}}}
- {name: Far, prefab: ear, position: [8, 0, 0], components: {SoundListener: {muffling: 0.5}}}
- {name: Keen, prefab: ear, position: [8, 0, 0]})");
    EXPECT_EQ(Bang({0, 0, 0}), "Open Near Keen ");
}

TEST_F(Hearing, TheIndexAgreesWithLookingAtEveryone) {
    const Entity cart = Begin("- name: Cart");
    RandomGenerator random{1};
    const auto somewhere = [&] {
        return vec3{random.Between(-30, 30), random.Between(-3, 3), random.Between(-30, 30)};
    };
    WorldSnapshot earlier = world->Snapshot();
    int heard = 0;
    for (int step = 0; step < 1500; ++step) {
        const std::vector<Entity> ears = world->FindByComponent("Ear");
        const Entity ear = ears.empty() ? Entity() : ears[random.Between(0, static_cast<int>(ears.size()) - 1)];
        switch (ears.size() < 30 ? 0 : random.Between(0, 9)) {
            case 0:
                world->Spawn("ear", {.name = std::to_string(step), .position = somewhere()});
                break;
            case 1:
                ear.Destroy();
                break;
            case 2:
                ear.SetActive(!ear.active());
                break;
            case 3:
                ear.SetParent(cart);
                break;
            case 4:
                cart.set_position(somewhere());
                break;
            case 5:
                Of<SoundListener>(ear)->set_radius(static_cast<float>(random.Between(0, 12)));
                break;
            case 6:
                Run(1);
                break;
            case 7:
                step % 5 == 0 ? world->Restore(earlier) : world->Snapshot(earlier);
                break;
            default:
                ear.set_position(somewhere());
        }
        const vec3 position = somewhere();
        std::string expected;
        for (const auto& [self, listener] : world->View<SoundListener>()) {
            if (!self.active() || glm::distance(self.entity().position(), position) > 10 + listener.radius) continue;
            expected += self.entity().name() + ' ';
            ++heard;
        }
        ASSERT_EQ(Bang(position), expected) << step;
    }
    EXPECT_GT(heard, 1000);
}

class Barks : public AiTest {
protected:
    Ref<BarkRandomizer> BeginBarks() {
        return Of<BarkRandomizer>(Begin(R"(
- components:
    BarkRandomizer:
      state: Calm
      states:
        - {name: Calm, sounds: [hum, sigh, cough], min_pause: 0.1, max_pause: 0.3}
        - {name: Angry, sounds: [roar], min_pause: 0.5, max_pause: 0.5})"));
    }

    /// By tick.
    std::map<std::int64_t, std::string> Listen(int frames) {
        std::map<std::int64_t, std::string> barks;
        for (int i = 0; i < frames; ++i) {
            Run(1);
            for (const SoundEvent& sound : world->System<Audio>().sounds()) barks[world->tick()] = sound.name;
        }
        return barks;
    }
};

TEST_F(Barks, KeepTheirPausesNeverRepeatAndRewind) {
    BeginBarks();
    Run(3);
    const WorldSnapshot waiting = world->Snapshot();
    const auto barks = Listen(1200);
    std::map<std::string, int> counts;
    std::pair<std::int64_t, std::string> last;
    for (const auto& [tick, name] : barks) {
        EXPECT_NE(name, last.second);
        EXPECT_GE(tick - last.first, 6);
        EXPECT_LE(tick - last.first, 18);
        last = {tick, name};
        ++counts[name];
    }
    for (const char* name : {"hum", "sigh", "cough"}) EXPECT_GT(counts[name], 20);
    world->Restore(waiting);
    EXPECT_EQ(Listen(1200), barks);
}

TEST_F(Barks, AChangeOfStateStartsANewPause) {
    const Ref<BarkRandomizer> barks = BeginBarks();
    Run(2);
    barks->SetState("Angry");
    EXPECT_EQ(Listen(70), (std::map<std::int64_t, std::string>{{32, "roar"}, {62, "roar"}}));
    barks->SetState("");
    EXPECT_TRUE(Listen(70).empty());
}

TEST_F(Barks, BadStatesAreRefused) {
    const Ref<BarkRandomizer> barks = BeginBarks();
    EXPECT_ERROR(barks->SetState("Clam"), "did you mean 'Calm'?");
    EXPECT_ERROR(barks->AddState("Calm", {}, 1, 2), "two bark states named 'Calm'");
    EXPECT_ERROR(Load("- components: {BarkRandomizer: {states: [{name: A, min_pause: 9}]}}"), "from 0 to max_pause");
    EXPECT_ERROR(Load("- components: {BarkRandomizer: {state: A}}"), "unknown bark state 'A'");
}

}  // namespace
}  // namespace tickwork::test
