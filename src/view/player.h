#pragma once

#include <chrono>

#include "view/hud.h"
#include "view/input_mapper.h"
#include "view/renderer.h"
#include "view/speakers.h"
#include "view/window.h"

namespace tickwork::view {

struct PlayerOptions {
    WindowOptions window;
    bool overlay = false;  ///< Whether it starts switched on.
    bool devices = true;   ///< Off, TakeInput leaves the actions alone.
    std::function<void(const Diagnostic&)> report;
    bool debug_keys = true;  ///< Whether F1 switches the overlay and Escape ends the game.
};

/// A game in a window: its picture, sound and input, and the keys for the overlay, the full screen and leaving.
class Player {
public:
    explicit Player(const PlayerOptions& options);

    /// Returns false once the user has closed the window.
    bool TakeInput(World& world);
    /// The same for a machine that has one of the players, whose actions go to `sink`.
    bool TakeInputAlone(const World& world, const ActionSink& sink);
    /// Once after each frame.
    void PlaySounds(const World& world);
    /// As that player sees it, with a `notice` in the middle.
    void Show(const World& world, int player = 1, std::string_view notice = "");

    [[nodiscard]] const Window& window() const { return window_; }

private:
    using Clock = std::chrono::steady_clock;

    void TakeEvents(const World& world);
    /// Frees the mouse for a menu, and has the system make text only for a text field.
    void FollowMenu(const World& world);
    void HandleKey(SDL_Scancode key, const World& world);
    void ShowOverlayPanel(const World& world);
    void ShowLatestError(const World& world);

    Window window_;
    Renderer renderer_;
    Hud hud_;
    Speakers speakers_;
    InputMapper mapper_;
    bool devices_;
    bool debug_keys_;
    bool closed_ = false;
    Viewpoint last_viewpoint_;

    bool shows_overlay_;
    OverlayKinds kinds_;
    Drawing overlay_;

    std::size_t errors_seen_ = 0;
    Clock::time_point error_time_;
};

}  // namespace tickwork::view
