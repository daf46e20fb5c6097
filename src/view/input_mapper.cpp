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

Control MouseControl(MouseAxis axis) { return {Device::MouseMotion, static_cast<int>(axis)}; }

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
    const auto press = [&](Device device, int code, Uint8 state) {
        presses_.push_back({{device, code}, state == SDL_PRESSED ? 1.F : 0.F});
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
            return press(Device::PadButton, event.cbutton.button, event.cbutton.state);
        case SDL_MOUSEMOTION:
            levels_[MouseControl(MouseAxis::X)] += static_cast<float>(event.motion.xrel) / kMousePoints;
            levels_[MouseControl(MouseAxis::Y)] -= static_cast<float>(event.motion.yrel) / kMousePoints;
            return Point(event.motion);
        case SDL_MOUSEWHEEL:
            levels_[MouseControl(MouseAxis::Wheel)] += static_cast<float>(event.wheel.y);
            return;
        case SDL_CONTROLLERAXISMOTION:
            levels_[{Device::PadAxis, event.caxis.axis}] = LevelOf(event.caxis);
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

void InputMapper::Feed(World& world) {
    for (const auto& [control, value] : std::exchange(presses_, {})) {
        levels_[control] = value;
        SetActions(world);
    }
    SetActions(world);
    std::erase_if(levels_, [](const auto& level) { return level.first.device == Device::MouseMotion; });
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
    const auto set = [&](PointerAxis axis, float level) { levels_[{Device::Pointer, static_cast<int>(axis)}] = level; };
    set(PointerAxis::X, static_cast<float>(event.x) / size.x);
    set(PointerAxis::Y, static_cast<float>(event.y) / size.y);
    set(PointerAxis::Aspect, size.x / size.y);
}

void InputMapper::OpenGamepad(int device) {
    if (SDL_GameController* gamepad = SDL_GameControllerOpen(device))
        gamepads_[SDL_JoystickGetDeviceInstanceID(device)].reset(gamepad, SDL_GameControllerClose);
}

void InputMapper::SetActions(World& world) const {
    for (const auto& [action, keys] : world.project().settings().input)
        world.input().Set(action, Strongest(keys.positive) - Strongest(keys.negative));
}

float InputMapper::Strongest(const std::vector<std::string>& names) const {
    const auto level = [&](Control control) {
        const auto found = levels_.find(control);
        return found != levels_.end() ? found->second : 0;
    };
    float strongest = 0;
    for (const std::string& name : names) {
        const std::optional<Binding> binding = FindBinding(name);
        if (!binding) continue;
        const int left = binding->control.code - kEitherSide;
        float value = left < 0 ? level(binding->control)
                               : std::max(level({Device::Key, left}), level({Device::Key, left + kLeftToRight}));
        if (binding->half != 0) value = std::max(0.F, value * static_cast<float>(binding->half));
        if (std::abs(value) > std::abs(strongest)) strongest = value;
    }
    return strongest;
}

}  // namespace tickwork::view
