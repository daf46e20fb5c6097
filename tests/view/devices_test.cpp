// Input devices and sound, with made-up events and OpenAL's loopback device.

#include <cmath>

#include <SDL.h>
#include <sndfile.h>

#include "support/stage.h"
#include "tickwork/audio/audio.h"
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
        Begin("- name: Empty");
    }
    void TearDown() override {
        mapper_.reset();
        SDL_Quit();
    }

    void Key(SDL_Scancode code, bool down) {
        mapper_->Handle({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                 .state = static_cast<Uint8>(down),
                                 .keysym = {.scancode = code}}});
    }
    void Stick(Uint8 axis, Sint16 value) {
        mapper_->Handle({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = axis, .value = value}});
    }
    void Handle(const SDL_Event& event) { mapper_->Handle(event); }

    Input Frame() {
        mapper_->Feed(*world);
        Run(1);
        return world->input();
    }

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

class Sound : public Staged {
protected:
    Sound() { AddAudio(types); }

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

}  // namespace
}  // namespace tickwork::test
