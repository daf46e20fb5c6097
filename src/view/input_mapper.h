#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include "tickwork/base/drawing.h"
#include "view/controls.h"
#include "view/ui_actions.h"

namespace tickwork {
class World;
struct ProjectSettings;
}  // namespace tickwork

namespace tickwork::view {

/// Takes the value of one action.
using ActionSink = std::function<void(const std::string& action, float value)>;

/// Turns keyboard, mouse and gamepad events into the values of a project's input actions. It needs SDL running.
class InputMapper {
public:
    InputMapper();

    /// Before a frame's events: whether the world shows a menu, and where in the window its picture is.
    void Follow(const World& world, const ScreenArea& picture);
    void Handle(const SDL_Event& event);
    /// Before each frame: sets every action of every player, also in a world that is new or was rewound. No tap is too
    /// short. Keyboard and mouse are `desk_player`'s, apart from the keys of `split_keyboard`.
    void Feed(World& world, int desk_player = 1);
    /// The same for a machine with one player, who has all devices.
    void FeedAlone(const ProjectSettings& settings, const ActionSink& sink);
    /// Lets go of everything, as when the game loses the keyboard.
    void ReleaseAll();

private:
    /// A control, and for one of a gamepad the player who holds that; otherwise 0.
    using Source = std::pair<Control, int>;
    /// Whether a source counts.
    using Filter = std::function<bool(const Source&)>;

    struct Change {
        Source source;
        float value = 0;
        std::optional<UiAction> action;  ///< Which gets the value, in place of a source.
    };

    struct Gamepad {
        std::shared_ptr<SDL_GameController> device;
        int player = 1;  ///< The lowest number that was free when it was plugged in.
    };

    void Point(const SDL_MouseMotionEvent& event);
    /// Returns whether the event answers Controls::Listen, and so is for nothing else.
    bool HandleForRebinding(const SDL_Event& event);
    /// The mouse and typed text, for `ui`. Returns whether nothing else may have the event.
    bool HandleForMenu(const SDL_Event& event);
    void PointAtMenu(glm::vec2 place);
    void Type(char32_t letter);
    void OpenGamepad(int device);
    [[nodiscard]] int HolderOf(SDL_JoystickID gamepad) const;
    /// Calls `set_actions` after each press and release, and once more. The menu's mouse and text go to `sink`.
    void Drain(const std::function<void()>& set_actions, const ActionSink& sink);
    void SetActionsOf(int player, World& world, const ProjectSettings& settings, int desk_player) const;
    [[nodiscard]] float Strongest(const std::vector<std::string>& names, const Filter& counts) const;

    std::map<Source, float> levels_;
    std::vector<Change> presses_;  ///< And releases, since the last Feed.
    std::map<SDL_JoystickID, Gamepad> gamepads_;

    bool answers_ = false;  ///< Whether it feeds a world that it may change, and so can answer Controls::Listen.
    bool listening_ = false;
    std::optional<std::string> heard_;  ///< A control's name, or "" for Escape.

    ScreenArea menu_area_;
    bool shows_menu_ = false;
    bool typing_ = false;
    bool clicking_ = false;  ///< Whether the menu was told that the button is down.
};

}  // namespace tickwork::view
