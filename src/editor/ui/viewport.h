#pragma once

#include <functional>
#include <map>

#include "editor/ui/handles.h"
#include "editor/ui/markers.h"
#include "view/hud.h"
#include "view/renderer.h"
#include "view/window.h"

namespace tickwork::editor {

/// The picture of the scene or the game, with the editor's own eye, and what the mouse does in it.
class Viewport {
public:
    Viewport(const view::Window& window, const Subject::Report& report)
        : window_(window), renderer_(report), hud_(window, report) {}

    /// Fills the current window. `menu` is as for the hierarchy.
    void Show(Subject& subject, Editor& editor, const std::function<void()>& menu);
    /// Brings the selection into view, or without one everything.
    void Frame(const Subject& subject);
    /// Creates and selects an instance, or for "" an empty entity, on what is at a point of the screen or in the
    /// middle.
    void Place(Editor& editor, const std::string& prefab, std::optional<glm::vec2> point = {}) const;

    [[nodiscard]] const Viewpoint& viewpoint() const { return picture_.view; }
    [[nodiscard]] ScreenArea area() const { return {picture_.corner, picture_.size}; }
    [[nodiscard]] bool hovered() const { return hovered_; }
    /// Whether the keys move the eye just now.
    [[nodiscard]] bool flying() const { return flying_; }

    Handles handles;
    HandleSettings settings;
    bool shows_grid = true;
    bool through_camera = false;  ///< The game's, instead of the editor's eye.
    int player = 1;               ///< Whose view of a running game it shows, and whose the keyboard is.

private:
    struct Eye {
        vec3 pivot{0};
        float yaw = 200;  // degrees
        float pitch = 35;
        float distance = 14;

        [[nodiscard]] quat rotation() const { return FromEuler({pitch, yaw, 0}); }
        [[nodiscard]] vec3 position() const { return pivot - (rotation() * vec3(0, 0, distance)); }
    };

    void Steer();
    void Render(const Subject& subject, Editor& editor);
    void AddGrid();
    void PaintCompass() const;
    [[nodiscard]] Id UnderMouse(const Subject& subject, ItemId marker) const;

    const view::Window& window_;
    view::Renderer renderer_;
    view::Hud hud_;
    Markers markers_;
    Picture picture_;
    Eye eye_;
    std::string file_;
    std::map<std::string, Eye> eyes_;  ///< Where it was in the other files.
    Drawing overlay_;
    Drawing grid_;
    bool hovered_ = false;
    bool flying_ = false;
    bool flew_ = false;      ///< Since the right button went down, which then opens no menu.
    bool clicking_ = false;  ///< Whether the left button went down on the scene itself.
};

}  // namespace tickwork::editor
