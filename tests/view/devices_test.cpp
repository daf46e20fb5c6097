// Input devices and sound, with made-up events and OpenAL's loopback device.

#include <cmath>

#include <SDL.h>
#include <sndfile.h>

#include "support/stage.h"
#include "tickwork/audio/audio.h"
#include "tickwork/script/script.h"
#include "tickwork/state/state.h"
#include "tickwork/view/view.h"
#include "view/input_mapper.h"
#include "view/speakers.h"

namespace tickwork::test {
namespace {

class Devices : public Staged {
protected:
    Devices() {
        folder.Write("tickwork.yaml", R"(input:
          jump: [space, mouse_left, pad_a]
          sneak: shift
          steer: {positive: [d, left_stick_x], negative: a}
          ahead: left_stick_up
          look: mouse_x
        )");
        AddScripting(types);
        AddState(types);
        AddView(types);
        Begin("- name: Empty");
    }
    void TearDown() override {
        mapper_.reset();
        SDL_Quit();
    }

    void Key(SDL_Scancode code, bool down, SDL_Keycode symbol = SDLK_UNKNOWN) {
        mapper_->Handle({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                 .state = static_cast<Uint8>(down),
                                 .keysym = {.scancode = code, .sym = symbol}}});
    }
    void Stick(Uint8 axis, Sint16 value) {
        mapper_->Handle({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = axis, .value = value}});
    }
    void Handle(const SDL_Event& event) { mapper_->Handle(event); }

    void Follow(const ScreenArea& picture) { mapper_->Follow(*world, picture); }

    Input Frame() {
        mapper_->Feed(*world);
        seen += Run(1);
        return world->input();
    }

public:
    std::string seen;  ///< What those frames printed.

private:
    std::optional<view::InputMapper> mapper_{std::in_place};
};

TEST_F(Devices, ATapBetweenTwoFramesIsAPress) {
    Key(SDL_SCANCODE_SPACE, true);
    Key(SDL_SCANCODE_SPACE, false);
    EXPECT_TRUE(Frame().Pressed("jump"));
    EXPECT_FALSE(Frame().Pressed("jump"));
}

TEST_F(Devices, AnActionHoldsWhileAnyOfItsControlsDoes) {
    Handle({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    Handle({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A, .state = SDL_PRESSED}});
    Handle({.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .state = SDL_RELEASED}});
    Key(SDL_SCANCODE_RSHIFT, true);
    Key(SDL_SCANCODE_A, true);
    const Input input = Frame();
    EXPECT_TRUE(input.Down("jump"));
    EXPECT_FALSE(input.Released("jump"));
    EXPECT_TRUE(input.Down("sneak"));
    EXPECT_EQ(input.Axis("steer"), -1);
    Key(SDL_SCANCODE_D, true);
    EXPECT_EQ(Frame().Axis("steer"), 0);
}

TEST_F(Devices, SticksHaveADeadZoneAndTheMouseMovesForOneFrame) {
    Stick(SDL_CONTROLLER_AXIS_LEFTX, 2000);
    Stick(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    Handle({.motion = {.type = SDL_MOUSEMOTION, .xrel = -50}});
    const Input input = Frame();
    EXPECT_EQ(input.Axis("steer"), 0);
    EXPECT_EQ(input.Axis("ahead"), 1);
    EXPECT_EQ(input.Axis("look"), -0.5F);

    Stick(SDL_CONTROLLER_AXIS_LEFTX, -18'841);
    Stick(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    Frame();
    EXPECT_NEAR(input.Axis("steer"), -0.5, 1e-3);
    EXPECT_EQ(input.Axis("ahead"), 0);
    EXPECT_EQ(input.Axis("look"), 0);
}

TEST_F(Devices, ThePressThatAnswersListenRebindsTheActionAndDoesNothingElse) {
    const auto listen = [&] {
        world->System<Controls>().Listen("jump");
        Frame();
        Follow({{0, 0}, {160, 90}});
    };
    listen();
    Key(SDL_SCANCODE_ESCAPE, true);
    Frame();
    EXPECT_EQ(world->System<Controls>().Of("jump").size(), 3U);

    listen();
    Key(SDL_SCANCODE_D, true);
    EXPECT_FALSE(Frame().Down("steer"));
    EXPECT_EQ(world->System<Controls>().Of("jump"), (std::vector<std::string>{"d", "pad_a"}));
    Key(SDL_SCANCODE_SPACE, true);
    EXPECT_FALSE(Frame().Down("jump"));
    Key(SDL_SCANCODE_D, true);
    EXPECT_TRUE(Frame().Pressed("jump"));
}

TEST_F(Devices, EachGamepadIsAPlayerAndTheKeyboardCanBeSplit) {
    folder.Write("tickwork.yaml", R"(
        players: 3
        input: {jump: [space, enter, pad_a]}
        split_keyboard: {jump: [enter]}
    )");
    Begin("- name: Empty");
    const auto jumpers = [&] {
        const Input input = Frame();
        std::string who;
        for (int player = 1; player <= 3; ++player)
            who += input.Player(player).Down("jump") ? std::to_string(player) : "";
        return who;
    };
    Key(SDL_SCANCODE_RETURN, true);
    EXPECT_EQ(jumpers(), "2");
    Key(SDL_SCANCODE_RETURN, false);
    Key(SDL_SCANCODE_SPACE, true);
    EXPECT_EQ(jumpers(), "1");
    Key(SDL_SCANCODE_SPACE, false);

    std::vector<SDL_JoystickID> pads;
    for (int i = 0; i < 3; ++i) {
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        ASSERT_GE(device, 0) << SDL_GetError();
        Handle({.cdevice = {.type = SDL_CONTROLLERDEVICEADDED, .which = device}});
        pads.push_back(SDL_JoystickGetDeviceInstanceID(device));
    }
    const auto press = [&](SDL_JoystickID pad) {
        Handle({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN,
                            .which = pad,
                            .button = SDL_CONTROLLER_BUTTON_A,
                            .state = SDL_PRESSED}});
    };
    press(pads[2]);
    EXPECT_EQ(jumpers(), "3");
    press(pads[0]);
    EXPECT_EQ(jumpers(), "13");
}

TEST_F(Devices, WorkAMenuAtAnyAspectAndATextFieldKeepsItsKeys) {
    folder.Write("scripts/main.as", R"(class Menu : Component {
        string name;
        void OnUpdate(float dt) override {
            ui.Column(0, 0, 0.25, 0.1);
            name = ui.TextField("Name", name);
            if (ui.Button("Done")) Print(name);
            if (input.Pressed("steer")) Print("steer");
        }
    })");
    Begin("- components: {Menu: }");
    Frame();
    const ScreenArea wide{{0, 0}, {520, 180}};  // The menu's area starts at 100.
    const auto click = [&](int x) {
        Follow(wide);
        Handle({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = 9}});
        Handle({.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x, .y = 9}});
        Frame();
        return world->System<Ui>().typing();
    };
    EXPECT_FALSE(click(90));
    ASSERT_TRUE(click(170));

    Follow(wide);
    Key(SDL_SCANCODE_D, true);
    Key(SDL_SCANCODE_SPACE, true);
    Handle({.text = {.type = SDL_TEXTINPUT, .text = "d ääx"}});
    Key(SDL_SCANCODE_BACKSPACE, true, SDLK_BACKSPACE);
    Key(SDL_SCANCODE_RETURN, true, SDLK_RETURN);
    Stick(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    Frame();
    Handle({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A, .state = SDL_PRESSED}});
    Frame();
    EXPECT_EQ(seen, "d ää ");
}

class Sound : public Staged {
protected:
    Sound() {
        AddState(types);
        AddAudio(types);
    }

    /// In stereo, each channel a steady level for each second.
    void WriteLevels(const std::string& file, const std::vector<glm::vec2>& levels, int format = SF_FORMAT_WAV) const {
        constexpr int kRate = 8000;
        folder.Write(file, "");
        SF_INFO info{.samplerate = kRate, .channels = 2, .format = format | SF_FORMAT_PCM_16};
        SNDFILE* sound = sf_open((folder.path() / file).c_str(), SFM_WRITE, &info);
        ASSERT_NE(sound, nullptr);
        for (const glm::vec2 level : levels) sf_writef_float(sound, &std::vector(kRate, level).front().x, kRate);
        sf_close(sound);
    }

    /// Runs frames of 0.1 s and mixes as much, and gives the last sample on the left and on the right.
    glm::vec2 After(int frames) {
        std::vector<float> samples(2 * view::Speakers::kMixRate / 10);
        for (int i = 0; i < frames; ++i) {
            Run(1, 10);
            speakers.Play(*world, {});
            speakers.Mix(samples);
        }
        return {samples[samples.size() - 2], samples.back()};
    }

    testing::AssertionResult HearsAfter(int frames, float left, float right) {
        return Near(vec3(After(frames), 0), {left, right, 0}, 0.01F);
    }

    Audio& audio() { return world->System<Audio>(); }

    /// Two seconds of a tone, in stereo.
    void WriteTone(const std::string& file, int format) const {
        constexpr int kRate = 22'050;
        std::vector<float> samples;
        for (int i = 0; i < 2 * kRate; ++i) samples.insert(samples.end(), 2, std::sin(static_cast<float>(i) / 8) / 2);
        folder.Write(file, "");
        SF_INFO info{.samplerate = kRate, .channels = 2, .format = format};
        SNDFILE* sound = sf_open((folder.path() / file).c_str(), SFM_WRITE, &info);
        ASSERT_NE(sound, nullptr);
        sf_write_float(sound, samples.data(), std::ssize(samples));
        sf_close(sound);
    }

    /// Runs a frame, and gives the peak on the left and on the right once any change has settled.
    glm::vec2 Hear(const Viewpoint& ears = {}) {
        Run(1);
        speakers.Play(*world, ears);
        std::vector<float> samples(8192);
        speakers.Mix(samples);
        speakers.Mix(samples);
        glm::vec2 peak(0);
        for (std::size_t i = 0; i < samples.size(); i += 2)
            peak = glm::max(peak, glm::abs(glm::vec2(samples[i], samples[i + 1])));
        return peak;
    }

    glm::vec2 HearAlone(std::string_view name, vec3 position, const Viewpoint& ears = {}) {
        speakers.StopAll();
        world->System<Audio>().Play(name, position);
        return Hear(ears);
    }

public:
    view::Speakers speakers{[this](const Diagnostic& warning) { reported += warning.ToString(); },
                            view::SoundOutput::Loopback};
};

TEST_F(Sound, ComesFromItsSideAndFadesWithDistance) {
    WriteTone("sounds/beep.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    Begin("- name: Empty");
    const glm::vec2 left = HearAlone("beep", {5, 0, 0});  // Facing +Z, +X is to the left.
    EXPECT_GT(left.x, 0.2F);
    EXPECT_GT(left.x, 4 * left.y);
    const glm::vec2 turned = HearAlone("beep", {5, 0, 0}, {.rotation = AngleAxis(180, {0, 1, 0})});
    EXPECT_GT(turned.y, 4 * turned.x);
    EXPECT_NEAR(HearAlone("beep", {32, 0, 0}).x, left.x / 4, 0.01);
}

TEST_F(Sound, MovesWithItsSource) {
    WriteTone("sounds/beep.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    const Entity siren = Begin("- {name: Siren, position: [5, 0, 0]}");
    world->System<Audio>().Play("beep", siren.position(), siren);
    const glm::vec2 before = Hear();
    siren.set_position({-5, 0, 0});
    const glm::vec2 after = Hear();
    EXPECT_GT(before.x, 4 * before.y);
    EXPECT_GT(after.y, 4 * after.x);
}

TEST_F(Sound, NeedsNoFileButWarnsOnceOfABadOne) {
    WriteTone("sounds/steps/soft.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS);
    WriteTone("sounds/bell.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    folder.Write("sounds/broken.wav", "not a sound");
    Begin("- name: Empty");
    EXPECT_LT(HearAlone("absent", {0, 0, 1}).x, 1e-3F);
    EXPECT_EQ(TakeErrors(), "");
    EXPECT_LT(HearAlone("broken", {0, 0, 1}).x, 1e-3F);
    EXPECT_TRUE(Contains(TakeErrors(), "sounds/broken.wav: warning: this sound cannot be played"));
    HearAlone("broken", {0, 0, 1});
    EXPECT_GT(HearAlone("steps/soft", {0, 0, 1}).x, 0.1F);
    EXPECT_GT(HearAlone("bell.flac", {0, 0, 1}).x, 0.1F);
}

std::vector<glm::vec2> Stairs() { return {{0.1, 0}, {0.2, 0}, {0.3, 0}, {0.4, 0}}; }

TEST_F(Sound, ASourceLoopsAtItsPitchAndVolumeAndStopsWithItsEntity) {
    WriteLevels("sounds/stairs.wav", Stairs());
    const Entity radio = Begin("- components: {SoundSource: {sound: stairs, spatial: false, loop: true, pitch: 2}}");
    EXPECT_TRUE(HearsAfter(2, 0.1F, 0));
    EXPECT_TRUE(HearsAfter(10, 0.3F, 0));
    radio.SetActive(false);
    EXPECT_TRUE(HearsAfter(10, 0, 0));
    radio.SetActive(true);
    EXPECT_TRUE(HearsAfter(5, 0.4F, 0));
    Of<SoundSource>(radio)->volume = 2;
    EXPECT_TRUE(HearsAfter(10, 0.4F, 0)) << "the second step, of the second turn";
    Of<SoundSource>(radio)->Play();
    EXPECT_TRUE(HearsAfter(2, 0.2F, 0));
    radio.Destroy();
    EXPECT_TRUE(HearsAfter(1, 0, 0));
}

TEST_F(Sound, ASpatialSourceFollowsItsEntityAndPlaysOnce) {
    WriteLevels("sounds/hum.wav", {{0.4, 0.4}});
    const Entity bee = Begin("- {position: [4, 0, 0], components: {SoundSource: {sound: hum, full_volume_within: 4}}}");
    const glm::vec2 near = After(2);
    EXPECT_GT(near.x, 0.1F + (4 * std::abs(near.y)));
    bee.set_position({-8, 0, 0});
    EXPECT_NEAR(After(2).y, near.x / 2, 0.01);
    EXPECT_TRUE(HearsAfter(8, 0, 0));
    speakers.StopAll();
    EXPECT_TRUE(HearsAfter(2, 0, 0));
}

TEST_F(Sound, SourcesAndMusicResumeAtTheirPlacesAfterALoad) {
    WriteLevels("sounds/stairs.wav", Stairs());
    WriteLevels("sounds/tune.flac", {{0, 0.4}, {0, 0.3}, {0, 0.2}}, SF_FORMAT_FLAC);
    Begin("- components: {SoundSource: {sound: stairs, spatial: false, loop: true}}");
    audio().PlayMusic("tune", 0);
    EXPECT_TRUE(HearsAfter(45, 0.1F, 0.3F)) << "both are in their second turn";
    const std::string save = SaveToBytes(*world);
    EXPECT_TRUE(HearsAfter(20, 0.3F, 0.4F));
    LoadFromBytes(*world, save);
    EXPECT_TRUE(HearsAfter(2, 0.1F, 0.3F));
    EXPECT_TRUE(HearsAfter(5, 0.2F, 0.2F));
}

TEST_F(Sound, MusicCrossFadesAtEqualPowerAndEnds) {
    WriteLevels("sounds/left.wav", {{0.5, 0}});
    WriteLevels("sounds/right.wav", std::vector(3, glm::vec2(0, 0.5)));
    Begin("- name: Empty");
    audio().PlayMusic("left", 0);
    EXPECT_TRUE(HearsAfter(3, 0.5F, 0));
    audio().PlayMusic("right", 2, false);
    EXPECT_TRUE(HearsAfter(10, 0.354F, 0.354F));
    EXPECT_TRUE(HearsAfter(15, 0, 0.5F));
    EXPECT_EQ(audio().tracks().size(), 1U);
    EXPECT_TRUE(HearsAfter(10, 0, 0));

    audio().PlayMusic("lefft");
    After(2);
    EXPECT_EQ(TakeErrors(),
              "warning: the sound 'lefft' cannot be played: there is no such file below sounds/; did you mean 'left'?");
}

TEST_F(Sound, MusicGoesOnAfterAHitchThatEmptiedItsQueue) {
    WriteLevels("sounds/stairs.wav", Stairs());
    Begin("- name: Empty");
    audio().PlayMusic("stairs", 0);
    After(1);
    std::vector<float> three_seconds(std::size_t{6} * view::Speakers::kMixRate);
    speakers.Mix(three_seconds);
    EXPECT_TRUE(HearsAfter(5, 0.3F, 0));
}

TEST_F(Sound, BusesScaleWhatIsPlaying) {
    folder.Write("tickwork.yaml", "audio: {buses: [{name: voices, volume: 0.5}]}");
    WriteLevels("sounds/left.wav", std::vector(2, glm::vec2(0.4, 0)));
    WriteLevels("sounds/right.wav", {{0, 0.4}});
    Begin("- name: Empty");
    audio().Play2D("left", 1, 1, "voices");
    audio().PlayMusic("right", 0);
    EXPECT_TRUE(HearsAfter(2, 0.2F, 0.4F));
    audio().SetVolume("music", 0.5F);
    audio().SetVolume("master", 0.5F);
    EXPECT_TRUE(HearsAfter(2, 0.1F, 0.1F));
}

TEST_F(Sound, TheGamesSoundsStandStillInAPauseAndMusicPlaysOn) {
    WriteLevels("sounds/stairs.wav", Stairs());
    WriteLevels("sounds/tune.wav", {{0, 0.4}, {0, 0.3}, {0, 0.2}, {0, 0.1}});
    const Entity radio = Begin("- components: {SoundSource: {sound: stairs, spatial: false}}");
    audio().Play2D("stairs", 1, 1, "effects");
    audio().PlayMusic("tune", 0);
    EXPECT_TRUE(HearsAfter(5, 0.2F, 0.4F));
    world->set_paused(true);
    EXPECT_TRUE(HearsAfter(20, 0, 0.2F));
    EXPECT_NEAR(Of<const SoundSource>(radio)->time, 0.5, 1e-9);
    world->set_paused(false);
    EXPECT_TRUE(HearsAfter(2, 0.2F, 0.2F));
    world->set_time_scale(2);
    EXPECT_TRUE(HearsAfter(9, 0.6F, 0.1F));
}

}  // namespace
}  // namespace tickwork::test
