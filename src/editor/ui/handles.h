#pragma once

// The arrows, rings and boxes by which the selection is moved, turned and scaled.

#include <vector>

#include "editor/ui/picture.h"
#include "editor/ui/subject.h"

namespace tickwork::editor {

enum class Tool : std::uint8_t { Move, Rotate, Scale };

struct HandleSettings {
    Tool tool = Tool::Move;
    bool local = false;  ///< Along the entity's axes instead of the world's. Scaling always is.
    bool snap = false;   ///< Ctrl switches it over.
    float grid = 0.5F;   ///< Metres.
    float angle = 15;    ///< Degrees.
};

class Handles {
public:
    /// Draws them over the picture and follows the mouse. Returns whether they have a use for it.
    bool Show(Subject& subject, const Picture& picture, const HandleSettings& settings, bool hovered);
    /// Puts everything back as it was before the drag.
    void Cancel(Editor& editor);
    [[nodiscard]] bool dragging() const { return drag_.has_value(); }

private:
    /// An axis from 0 to 2; the plane across one, from 3 to 5; or the middle.
    using Part = int;
    static constexpr Part kMiddle = 6;
    static constexpr Part kNone = -1;

    /// A part's outline on the screen.
    struct Figure {
        Part part = kNone;
        std::vector<glm::vec2> points;
        bool filled = false;
    };

    struct Drag {
        Part part = kNone;
        Transform frame;
        glm::vec2 mouse{0};
        float length = 1;  ///< Of a handle, in metres.
        std::vector<std::pair<EntitySource, Transform>> poses;
        bool moved = false;
    };

    static std::vector<Figure> FiguresOf(const Picture& picture, const Transform& frame, float length, Tool tool);
    static void Paint(const Figure& figure, Tool tool, bool lit);
    void Follow(Subject& subject, const Picture& picture, const HandleSettings& settings);
    [[nodiscard]] vec3 Offset(const Picture& picture, float grid) const;
    [[nodiscard]] float Degrees(const Picture& picture, float step) const;
    [[nodiscard]] vec3 Factor(const Picture& picture, float step) const;

    std::optional<Drag> drag_;
};

}  // namespace tickwork::editor
