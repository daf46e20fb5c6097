#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include "view/controls.h"

namespace tickwork {
class World;
}

namespace tickwork::view {

/// Turns keyboard, mouse and gamepad events into the values of a project's input actions. It needs SDL running.
class InputMapper {
public:
    InputMapper();

    void Handle(const SDL_Event& event);
    /// Before each frame: sets every action, also of a world that is new or was rewound. No tap is too short.
    void Feed(World& world);
    /// Lets go of everything, as when the game loses the keyboard.
    void ReleaseAll();

private:
    struct Change {
        Control control;
        float value = 0;
    };

    void Point(const SDL_MouseMotionEvent& event);
    void OpenGamepad(int device);
    void SetActions(World& world) const;
    [[nodiscard]] float Strongest(const std::vector<std::string>& names) const;

    std::map<Control, float> levels_;
    std::vector<Change> presses_;  ///< And releases, since the last Feed.
    std::map<SDL_JoystickID, std::shared_ptr<SDL_GameController>> gamepads_;
};

}  // namespace tickwork::view
