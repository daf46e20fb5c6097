#include "tickwork/editor/panels.h"

#include "editor/ui/hierarchy.h"
#include "editor/ui/inspector.h"
#include "editor/ui/timeline_panel.h"
#include "editor/ui/variables_panel.h"

namespace tickwork {

struct Panels::Parts {
    std::unique_ptr<editor::Subject> subject;
    editor::Hierarchy hierarchy;
    editor::Inspector inspector;
    bool only_selected = false;
};

Panels::Panels(World& world) : parts_(std::make_unique<Parts>()) {
    parts_->subject = editor::SubjectFor(world, world.options().report);
}

Panels::~Panels() = default;

void Panels::ShowHierarchy() { parts_->hierarchy.Show(*parts_->subject); }
void Panels::ShowInspector() { parts_->inspector.Show(*parts_->subject); }
void Panels::ShowTimeline(Timeline& timeline) {
    editor::ShowTimeline(timeline, *parts_->subject, parts_->only_selected);
}

void Panels::ShowServices() { editor::ShowServices(*parts_->subject); }
void Panels::ShowGlobals() { editor::ShowGlobals(*parts_->subject); }
void Panels::ShowTasks() { editor::ShowTasks(*parts_->subject); }

std::vector<Entity> Panels::Selection() const {
    std::vector<Entity> entities;
    for (const editor::Id id : parts_->subject->Selection()) entities.push_back(parts_->subject->EntityOf(id));
    return entities;
}

void Panels::Select(std::span<const Entity> entities) {
    std::vector<editor::Id> ids;
    for (const Entity entity : entities) ids.push_back(parts_->subject->IdOf(entity));
    parts_->subject->Select(ids);
}

}  // namespace tickwork
