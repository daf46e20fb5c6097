#include "view/input_mapper.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <SDL.h>

#include "tickwork/view/controls.h"
#include "tickwork/view/ui.h"
#include "tickwork/world/world.h"
#include "view/utf8.h"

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

/// The key or button that an event presses, or the stick or trigger that it pushes most of the way.
std::optional<Binding> PressedBy(const SDL_Event& event) {
    constexpr float kFirmly = 0.6F;
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) return Binding{{Device::Key, event.key.keysym.scancode}};
    if (event.type == SDL_MOUSEBUTTONDOWN) return Binding{{Device::MouseButton, event.button.button}};
    if (event.type == SDL_CONTROLLERBUTTONDOWN) return Binding{{Device::PadButton, event.cbutton.button}};
    if (event.type != SDL_CONTROLLERAXISMOTION || std::abs(LevelOf(event.caxis)) < kFirmly) return std::nullopt;
    const int half = LevelOf(event.caxis) > 0 ? 1 : -1;
    return Binding{{Device::PadAxis, event.caxis.axis}, event.caxis.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT ? half : 0};
}

/// What a key does in a text field, or 0.
char32_t EditKeyOf(SDL_Keycode key) {
    constexpr auto kKeys = std::to_array<std::pair<SDL_Keycode, EditKey>>({{SDLK_HOME, kEditHome},
                                                                           {SDLK_END, kEditEnd},
                                                                           {SDLK_LEFT, kEditLeft},
                                                                           {SDLK_RIGHT, kEditRight},
                                                                           {SDLK_BACKSPACE, kEditBackspace},
                                                                           {SDLK_DELETE, kEditDelete},
                                                                           {SDLK_RETURN, kEditEnter},
                                                                           {SDLK_KP_ENTER, kEditEnter}});
    const auto* found = std::ranges::find(kKeys, key, [](const auto& each) { return each.first; });
    return found != kKeys.end() ? char32_t{found->second} : 0;
}

/// Hands on what the controls make of an action. For `ui` a stick is on or off, so that recordings stay small.
void SetFromControls(const ProjectSettings& settings, const std::string& action, float value, const ActionSink& sink) {
    const std::optional<UiAction> of_ui = FindUiAction(action, settings);
    if (!of_ui) return sink(action, value);
    if (IsBindable(*of_ui)) sink(action, value >= kUiThreshold ? 1 : 0);
}

ActionSink SinkFor(Input input) {
    return [input](const std::string& action, float value) { input.Set(action, value); };
}

}  // namespace

InputMapper::InputMapper() {
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    for (int device = 0; device < SDL_NumJoysticks(); ++device) OpenGamepad(device);
}

void InputMapper::Follow(const World& world, const ScreenArea& picture) {
    const auto& ui = world.System<Ui>();
    menu_area_ = picture.Anchored(ScreenAnchor::Center);
    shows_menu_ = ui.shown() && std::min(picture.size.x, picture.size.y) >= 1;
    typing_ = ui.typing();
    listening_ = answers_ && world.System<Controls>().listening();
    // A hot reload may have taken the actions away.
    if (HasUiActions(world.project().settings())) return;
    std::erase_if(presses_, [](const Change& change) { return change.action.has_value(); });
    clicking_ = false;
}

void InputMapper::Handle(const SDL_Event& event) {
    if (HandleForRebinding(event) || HandleForMenu(event)) return;
    const auto press = [&](Device device, int code, Uint8 state, int holder = 0) {
        presses_.push_back({{{device, code}, holder}, state == SDL_PRESSED ? 1.F : 0.F});
    };
    switch (event.type) {
        case SDL_KEYDOWN:
            if (event.key.repeat != 0) return;  // Its press may have gone to a text field.
            [[fallthrough]];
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
    auto& controls = world.System<Controls>();
    if (const std::optional<std::string> name = std::exchange(heard_, std::nullopt))
        name->empty() ? controls.Cancel() : controls.Hear(*name);
    answers_ = true;
    const ProjectSettings settings = controls.SettingsInForce();
    if (settings.players == 1) return FeedAlone(settings, SinkFor(world.input()));
    const auto set_actions = [&] {
        for (int player = 1; player <= settings.players; ++player) SetActionsOf(player, world, settings, desk_player);
    };
    Drain(set_actions, SinkFor(world.input().Player(std::clamp(desk_player, 1, settings.players))));
}

void InputMapper::FeedAlone(const ProjectSettings& settings, const ActionSink& sink) {
    const Filter all = [](const Source& /*source*/) { return true; };
    const auto set_actions = [&] {
        for (const auto& [action, keys] : settings.input)
            SetFromControls(settings, action, Strongest(keys.positive, all) - Strongest(keys.negative, all), sink);
    };
    Drain(set_actions, sink);
}

void InputMapper::Drain(const std::function<void()>& set_actions, const ActionSink& sink) {
    for (const auto& [source, value, action] : std::exchange(presses_, {})) {
        if (action) {
            sink(NameOf(*action), value);
        } else {
            levels_[source] = value;
            set_actions();
        }
    }
    set_actions();
    std::erase_if(levels_, [](const auto& level) {
        return level.second == 0 || level.first.first.device == Device::MouseMotion;
    });
}

void InputMapper::ReleaseAll() {
    levels_.clear();
    presses_.clear();
    if (clicking_) presses_.push_back({.action = UiAction::Click});
}

bool InputMapper::HandleForRebinding(const SDL_Event& event) {
    const std::optional<Binding> pressed = listening_ ? PressedBy(event) : std::nullopt;
    if (!pressed || NameOf(*pressed).empty()) return false;
    heard_ = pressed->control == Control{Device::Key, SDL_SCANCODE_ESCAPE} ? "" : NameOf(*pressed);
    listening_ = false;
    return true;
}

bool InputMapper::HandleForMenu(const SDL_Event& event) {
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if (is_button && event.button.button == SDL_BUTTON_LEFT && (shows_menu_ || clicking_)) {
        clicking_ = event.type == SDL_MOUSEBUTTONDOWN;
        PointAtMenu({event.button.x, event.button.y});
        // A save that was made during a click brings the button back as held.
        presses_.push_back({.action = UiAction::Click});
        if (clicking_) presses_.push_back({.value = 1, .action = UiAction::Click});
    } else if (event.type == SDL_MOUSEMOTION) {
        PointAtMenu({event.motion.x, event.motion.y});
    } else if (event.type == SDL_TEXTINPUT && typing_) {
        for (const char32_t letter : FromUtf8(std::data(event.text.text))) Type(letter);
    } else if (event.type == SDL_KEYDOWN && typing_) {
        const SDL_Keycode key = event.key.keysym.sym;
        const char32_t edit = EditKeyOf(key);
        // The Enter that began the typing may still be held.
        if (edit != 0 && (edit != kEditEnter || event.key.repeat == 0)) Type(edit);
        return key != SDLK_ESCAPE && key != SDLK_TAB && key != SDLK_UP && key != SDLK_DOWN;
    }
    return false;
}

void InputMapper::PointAtMenu(glm::vec2 place) {
    if (!shows_menu_) return;
    // Of moves with nothing between them, only the last counts.
    if (!presses_.empty() && presses_.back().action == UiAction::PointerY) presses_.resize(presses_.size() - 2);
    const glm::vec2 point = menu_area_.PointOf(place);
    presses_.push_back({.value = point.x, .action = UiAction::PointerX});
    presses_.push_back({.value = point.y, .action = UiAction::PointerY});
}

void InputMapper::Type(char32_t letter) {
    presses_.push_back({.value = static_cast<float>(letter), .action = UiAction::Text});
    presses_.push_back({.value = 0, .action = UiAction::Text});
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

void InputMapper::SetActionsOf(int player, World& world, const ProjectSettings& settings, int desk_player) const {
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
        SetFromControls(settings, action, positive - negative, SinkFor(world.input().Player(player)));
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
