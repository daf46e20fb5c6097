#pragma once

#include "tickwork/view/view.h"

struct ImDrawList;

namespace tickwork::view {

class Window;

/// Lays a drawing's panels, texts and labels over a picture that was rendered from `viewpoint`, and that has its top
/// left at `corner`. Lengths are ImGui's.
void PaintHud(const Drawing& drawing, Viewpoint viewpoint, const Window& window, ImDrawList& list, glm::vec2 corner,
              glm::vec2 size);

}  // namespace tickwork::view
