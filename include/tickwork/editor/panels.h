#pragma once

#include <memory>
#include <span>
#include <vector>

#include "tickwork/editor/timeline.h"

namespace tickwork {

/// The editor's views of a running world, for a host that has a Dear ImGui of its own.
/// Each fills the current ImGui window, between frames of the world. They exist where TICKWORK_EDITOR is defined, and
/// the host must use the Dear ImGui that Tickwork was built with.
class Panels {
public:
    /// The world must outlive them.
    explicit Panels(World& world);
    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;
    ~Panels();

    void ShowHierarchy();
    /// Changes go straight to the living entities, with no undo. One that is refused goes to the world's `report`.
    void ShowInspector();
    void ShowTimeline(Timeline& timeline);
    // Trees of values, which cannot be changed there.
    void ShowServices();
    void ShowGlobals();
    void ShowTasks();

    [[nodiscard]] std::vector<Entity> Selection() const;
    void Select(std::span<const Entity> entities);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace tickwork
