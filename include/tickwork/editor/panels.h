#pragma once

#include <memory>
#include <span>
#include <vector>

#include "tickwork/editor/timeline.h"

namespace tickwork {

/// The editor's views of a running world, for a host that has a Dear ImGui of its own. Each Show method fills the
/// current ImGui window. Call it between ImGui::Begin and End, and between frames of the world.
///
/// The class exists only where TICKWORK_EDITOR is defined, and the host must use the same Dear ImGui that Tickwork was
/// built with.
class Panels {
public:
    /// The world must outlive the panels.
    explicit Panels(World& world);
    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;
    ~Panels();

    /// Shows the tree of entities, in which the user selects some.
    void ShowHierarchy();
    /// Shows the fields of the selection. Changes go straight to the living entities, with no undo. A change that is
    /// refused goes to the world's `report`.
    void ShowInspector();
    /// Shows the controls that pause and rewind a timeline of this world, and the callbacks of its frames.
    void ShowTimeline(Timeline& timeline);
    // These show the services, the scripts' globals and the waiting tasks, as trees of values that cannot be changed.
    void ShowServices();
    void ShowGlobals();
    void ShowTasks();

    /// These read and replace the selection, which all the panels share.
    [[nodiscard]] std::vector<Entity> Selection() const;
    void Select(std::span<const Entity> entities);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace tickwork
