#pragma once

#include <vector>

#include "editor/session.h"
#include "editor/ui/picture.h"
#include "tickwork/base/drawing.h"

namespace tickwork::editor {

/// Shows what has no model: a dot for such an entity, the bounds that hooks ask for, and anchors. It finds them by
/// looking at so many entities a frame, so a large scene costs no more than a small one.
class Markers {
public:
    void Sweep(Session& session, vec3 eye);
    void AddLines(Session& session, Drawing& drawing) const;
    /// Returns the one under the mouse.
    ItemId Paint(Session& session, const Picture& picture, bool hovered) const;

private:
    struct Found {
        std::vector<ItemId> dots;
        std::vector<ItemId> outlined;
    };

    Found shown_;
    Found gathered_;
    ItemId next_ = 1;
    std::uint32_t document_ = 0;
};

}  // namespace tickwork::editor
