#pragma once

struct ImGuiStyle;

namespace tickwork::view {

/// Dark slate with one blue accent, at a scale of 1.
void ApplyTheme(ImGuiStyle& style);

}  // namespace tickwork::view
