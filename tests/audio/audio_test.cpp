#include "tickwork/audio/audio.h"

#include <cmath>

#include "support/stage.h"

namespace tickwork::test {
namespace {

struct Bell {
    static void OnCreate(Self self) { self.world().System<Audio>().Play("made", vec3(0)); }
    static void OnUpdate(Self self, float /*dt*/) {
        if (self.world().frame() == 0) self.world().System<Audio>().Play("big_bell_2", {1, 2, 3}, self.entity());
    }
};

class Sounds : public Staged {
protected:
    Sounds() {
        AddAudio(types);
        types.Component<Bell>("Bell");
    }

    Project WithReactions(std::string_view text) {
        folder.Write("sounds/ai_reaction_sounds.yaml", text);
        return Load("- name: A");
    }
};

TEST_F(Sounds, TheHostGetsEachOnceWithTheFirstMatchingReach) {
    WithReactions("[{match: [gong, bell], radius: 5, priority: 2}, {match: big, radius: 9}]");
    const Entity bell = Begin("- components: {Bell: {}}");
    const std::vector<SoundEvent>& sounds = world->System<Audio>().sounds();
    Run(1);
    ASSERT_EQ(sounds.size(), 2);
    EXPECT_EQ(sounds[0].name, "made");
    EXPECT_FALSE(sounds[0].reach);
    EXPECT_EQ(sounds[1].source, bell);
    EXPECT_EQ(sounds[1].position, vec3(1, 2, 3));
    EXPECT_EQ(sounds[1].reach.value().radius, 5);
    EXPECT_EQ(sounds[1].reach.value().priority, 2);
    Run(1);
    EXPECT_TRUE(sounds.empty());
}

TEST_F(Sounds, ARestoreDropsThoseOfTheUndoneFrames) {
    Begin("- components: {Bell: {}}");
    const WorldSnapshot start = world->Snapshot();
    Run(1);
    world->Restore(start);
    EXPECT_TRUE(world->System<Audio>().sounds().empty());
}

TEST_F(Sounds, BadInputIsRefused) {
    EXPECT_ERROR(WithReactions("- {match: a, radius: 1}\n- {match: b, raduis: 1}"), "ai_reaction_sounds.yaml:2:14:");
    EXPECT_ERROR(WithReactions("- {match: a, radius: -1}"), "out of range");
    EXPECT_ERROR(WithReactions("- {radius: 1}"), "needs a 'match'");
    EXPECT_ERROR(WithReactions("- {match: a}"), "needs a 'radius'");
    EXPECT_ERROR(WithReactions("match: a"), "a list");
    WithReactions("");
    Begin("- name: A");
    EXPECT_ERROR(world->System<Audio>().Play("", vec3(0)), "needs a name");
    EXPECT_ERROR(world->System<Audio>().Play("a", vec3(NAN)), "must be finite");
}

TEST_F(Sounds, MusicVolumesAndSourcesAreRewound) {
    const Entity radio = Begin("- components: {SoundSource: {sound: hum, pitch: 2}}");
    auto& audio = world->System<Audio>();
    const WorldSnapshot silent = world->Snapshot();
    audio.PlayMusic("calm", 0);
    audio.SetVolume("music", 0.5F);
    Run(30);
    audio.PlayMusic("chase", 2);
    ExpectRewinds(30, [&] { return Checksum(*world); });
    ASSERT_EQ(audio.tracks().size(), 2U);
    EXPECT_NEAR(audio.tracks()[0].time, 1, 1e-9);
    EXPECT_NEAR(audio.tracks()[0].level, 0.75, 1e-9);
    EXPECT_NEAR(Of<const SoundSource>(radio)->time, 2, 1e-9);

    audio.PlayMusic("calm", 1);
    Run(30);
    ASSERT_EQ(audio.tracks().size(), 1U);
    EXPECT_NEAR(audio.tracks()[0].time, 1.5, 1e-9) << "a piece that was fading out comes back where it is";
    audio.StopMusic();
    EXPECT_EQ(audio.music(), "");

    world->Restore(silent);
    EXPECT_TRUE(audio.tracks().empty());
    EXPECT_EQ(audio.Volume("music"), 1);
}

TEST_F(Sounds, WrongBusesAndNumbersAreRefused) {
    EXPECT_TRUE(Contains(ErrorOf([&] { Load("- components: {SoundSource: {bus: musik}}"); }), "did you mean 'music'"));
    Begin("- name: A");
    auto& audio = world->System<Audio>();
    EXPECT_TRUE(Contains(ErrorOf([&] { audio.SetVolume("sfx", 1); }), "there is no bus 'sfx'"));
    EXPECT_TRUE(Contains(ErrorOf([&] { audio.SetVolume("ui", NAN); }), "a volume must be from 0 to 4"));
    EXPECT_TRUE(Contains(ErrorOf([&] { audio.Play2D("tick", 1, 0); }), "a pitch must be from"));
    EXPECT_TRUE(Contains(ErrorOf([&] { audio.PlayMusic("tune", -1); }), "a fade must last from 0"));
    folder.Write("tickwork.yaml", "audio: {buses: [{name: a}, {name: a}]}");
    EXPECT_TRUE(Contains(ErrorOf([&] { Load("- name: A"); }), "`audio.buses` has 'a' twice"));
}

}  // namespace
}  // namespace tickwork::test
