#pragma once

#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork::editor {

struct PlacedAnchor {
    Entity entity;
    int index = 0;
    Anchor anchor;
    Transform pose;  ///< In the world.
};

/// Asks a component that has OnEditorGetAnchor for all of its anchors.
void AddAnchors(const Component& component, std::vector<PlacedAnchor>& anchors);

}  // namespace tickwork::editor
