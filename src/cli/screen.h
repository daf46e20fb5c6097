#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cli/console.h"
#include "tickwork/world/world.h"

namespace tickwork::cli {

/// The player's window as a command sees it. A frame is TakeInput, World::RunFrame, Show.
class Screen {
public:
    virtual ~Screen() = default;

    /// Feeds keyboard, mouse and gamepad to `world.input()`. Returns false once the user has closed the window.
    virtual bool TakeInput(World& world) = 0;
    /// The same for a machine that has one of the players, whose actions go to `set`.
    virtual bool TakeInputAlone(const World& world, const std::function<void(const std::string&, float)>& set) = 0;
    /// From now on the world is shown as that player sees it, with the notice in the middle.
    virtual void Seat(int player, std::string notice) = 0;
    /// Draws the world and plays the sounds of its last frame. Waits for the display, and at least 1/250 s a call.
    virtual void Show(const World& world) = 0;
    /// In place of Show, for a frame that there is no time to draw: only plays its sounds.
    virtual void Skip(const World& world) = 0;
    /// Writes what was last shown as a PNG. Throws Error if it cannot.
    virtual void SaveScreenshot(const std::string& file) = 0;
};

struct ScreenOptions {
    std::string
        size;  ///< What `--size` was given, which also rules out the full screen. If nothing, the project decides.
    bool overlay = false;  ///< Whether it starts switched on.
    bool devices = true;   ///< Off, TakeInput leaves the actions alone.
};

/// Throws Error for a size that is none, if there is no display, or this build has no window.
std::unique_ptr<Screen> OpenScreen(const Project& project, Console& console, const ScreenOptions& options = {});

}  // namespace tickwork::cli
