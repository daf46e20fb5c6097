#pragma once

#include <functional>

#include "editor/ui/outline.h"

namespace tickwork::editor {

class Hierarchy {
public:
    /// `menu` fills the menu that a right click opens for the selection.
    void Show(Subject& subject, const std::function<void()>& menu = {});

private:
    void FollowSelection(const Subject& subject);
    void ShowRow(Subject& subject, Outline::Row row);
    void PaintRow(const Subject& subject, Outline::Row row, bool hovered) const;
    void Click(Subject& subject, Id id);
    void AcceptDrop(Subject& subject, Id parent, Id before);

    Outline outline_;
    std::string search_;
    Id latest_ = 0;  ///< The last of the selection, as of the last frame.
    Id anchor_ = 0;  ///< Where a range starts.
    bool wants_menu_ = false;
    std::function<void()> pending_;  ///< What changes the tree waits until the rows have been drawn.
};

}  // namespace tickwork::editor
