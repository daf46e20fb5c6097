#include "view/input_mapper.h"

#include <algorithm>
#include <cmath>

#include <SDL.h>

#include "tickwork/world/world.h"

namespace tickwork::view {
namespace {

constexpr float kMousePoints = 100;  // that make a value of 1
constexpr float kDeadZone = 0.15F;
constexpr int kLeftToRight = SDL_SCANCODE_RCTRL - SDL_SCANCODE_LCTRL;

std::pair<Control, int> MouseControl(MouseAxis axis) { return {{Device::MouseMotion, static_cast<int>(axis)}, 0}; }

/// A key such as `shift` stands for two.
bool Covers(Control named, Control control) {
    const int left = named.code - kEitherSide;
    if (left < 0) return named == control;
    return control == Control{Device::Key, left} || control == Control{Device::Key, left + kLeftToRight};
}

bool IsSplitOff(Control control, const ProjectSettings& settings) {
    const auto names_it = [control](const std::string& name) {
        const std::optional<Binding> binding = FindBinding(name);
        return binding && Covers(binding->control, control);
    };
    return std::ranges::any_of(settings.split_keyboard, [&](const auto& action) {
        return std::ranges::any_of(action.second.positive, names_it) ||
               std::ranges::any_of(action.second.negative, names_it);
    });
}

float Stronger(float a, float b) { return std::abs(b) > std::abs(a) ? b : a; }

/// From -1 to 1, with up positive.
float LevelOf(const SDL_ControllerAxisEvent& event) {
    const float raw = static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX;
    const float level = std::clamp((std::abs(raw) - kDeadZone) / (1 - kDeadZone), 0.F, 1.F);
    const bool is_y = event.axis == SDL_CONTROLLER_AXIS_LEFTY || event.axis == SDL_CONTROLLER_AXIS_RIGHTY;
    return (raw < 0) != is_y ? 0 - level : level;
}

}  // namespace

InputMapper::InputMapper() {
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    for (int device = 0; device < SDL_NumJoysticks(); ++device) OpenGamepad(device);
}

void InputMapper::Handle(const SDL_Event& event) {
    const auto press = [&](Device device, int code, Uint8 state, int holder = 0) {
        presses_.push_back({{{device, code}, holder}, state == SDL_PRESSED ? 1.F : 0.F});
    };
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            return press(Device::Key, event.key.keysym.scancode, event.key.state);
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            return press(Device::MouseButton, event.button.button, event.button.state);
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            return press(Device::PadButton, event.cbutton.button, event.cbutton.state, HolderOf(event.cbutton.which));
        case SDL_MOUSEMOTION:
            levels_[MouseControl(MouseAxis::X)] += static_cast<float>(event.motion.xrel) / kMousePoints;
            levels_[MouseControl(MouseAxis::Y)] -= static_cast<float>(event.motion.yrel) / kMousePoints;
            return Point(event.motion);
        case SDL_MOUSEWHEEL:
            levels_[MouseControl(MouseAxis::Wheel)] += static_cast<float>(event.wheel.y);
            return;
        case SDL_CONTROLLERAXISMOTION:
            levels_[{{Device::PadAxis, event.caxis.axis}, HolderOf(event.caxis.which)}] = LevelOf(event.caxis);
            return;
        case SDL_CONTROLLERDEVICEADDED:
            return OpenGamepad(event.cdevice.which);
        case SDL_CONTROLLERDEVICEREMOVED:
            gamepads_.erase(event.cdevice.which);
            return;  // SDL has centred it.
        default:
            return;
    }
}

void InputMapper::Feed(World& world, int desk_player) {
    const ProjectSettings& settings = world.project().settings();
    if (settings.players == 1)
        return FeedAlone(settings,
                         [&world](const std::string& action, float value) { world.input().Set(action, value); });
    Drain([&] {
        for (int player = 1; player <= settings.players; ++player) SetActionsOf(player, world, desk_player);
    });
}

void InputMapper::FeedAlone(const ProjectSettings& settings, const ActionSink& sink) {
    const Filter all = [](const Source& /*source*/) { return true; };
    Drain([&] {
        for (const auto& [action, keys] : settings.input)
            sink(action, Strongest(keys.positive, all) - Strongest(keys.negative, all));
    });
}

void InputMapper::Drain(const std::function<void()>& set_actions) {
    for (const auto& [source, value] : std::exchange(presses_, {})) {
        levels_[source] = value;
        set_actions();
    }
    set_actions();
    std::erase_if(levels_, [](const auto& level) {
        return level.second == 0 || level.first.first.device == Device::MouseMotion;
    });
}

void InputMapper::ReleaseAll() {
    levels_.clear();
    presses_.clear();
}

void InputMapper::Point(const SDL_MouseMotionEvent& event) {
    glm::ivec2 points(0);
    SDL_GetWindowSize(SDL_GetWindowFromID(event.windowID), &points.x, &points.y);
    if (points.x <= 0 || points.y <= 0) return;
    const glm::vec2 size(points);
    const auto set = [&](PointerAxis axis, float level) {
        levels_[{{Device::Pointer, static_cast<int>(axis)}, 0}] = level;
    };
    set(PointerAxis::X, static_cast<float>(event.x) / size.x);
    set(PointerAxis::Y, static_cast<float>(event.y) / size.y);
    set(PointerAxis::Aspect, size.x / size.y);
}

void InputMapper::OpenGamepad(int device) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    SDL_GameController* gamepad = gamepads_.contains(id) ? nullptr : SDL_GameControllerOpen(device);
    if (gamepad == nullptr) return;
    int player = 1;
    while (std::ranges::count(gamepads_, player, [](const auto& each) { return each.second.player; }) > 0) ++player;
    gamepads_[id] = {{gamepad, SDL_GameControllerClose}, player};
}

int InputMapper::HolderOf(SDL_JoystickID gamepad) const {
    const auto found = gamepads_.find(gamepad);
    return found != gamepads_.end() ? found->second.player : 1;
}

void InputMapper::SetActionsOf(int player, World& world, int desk_player) const {
    const ProjectSettings& settings = world.project().settings();
    const Filter own = [&](const Source& source) {
        const auto& [control, holder] = source;
        return holder != 0 ? holder == player : player == desk_player && !IsSplitOff(control, settings);
    };
    const Filter desk = [](const Source& source) { return source.second == 0; };
    for (const auto& [action, keys] : settings.input) {
        float positive = Strongest(keys.positive, own);
        float negative = Strongest(keys.negative, own);
        if (const auto split = settings.split_keyboard.find(action);
            player == 2 && split != settings.split_keyboard.end()) {
            positive = Stronger(positive, Strongest(split->second.positive, desk));
            negative = Stronger(negative, Strongest(split->second.negative, desk));
        }
        world.input().Player(player).Set(action, positive - negative);
    }
}

float InputMapper::Strongest(const std::vector<std::string>& names, const Filter& counts) const {
    float strongest = 0;
    for (const std::string& name : names) {
        const std::optional<Binding> binding = FindBinding(name);
        if (!binding) continue;
        for (const auto& [source, level] : levels_) {
            if (!Covers(binding->control, source.first) || !counts(source)) continue;
            strongest = Stronger(strongest,
                                 binding->half == 0 ? level : std::max(0.F, level * static_cast<float>(binding->half)));
        }
    }
    return strongest;
}

}  // namespace tickwork::view
