#include "view/visibility.h"

#include <algorithm>

#include "world/modules.h"

namespace tickwork::view {

Visibility::Visibility(World& world) : world_(world) {
    for (const auto& type : world.project().data().types.component_types()) {
        if (type->role == detail::Role::Component && type->thunks[detail::Index(Callback::Visible)] != nullptr)
            listening_types_.push_back(type->id);
    }
}

void Visibility::Run(Stage stage) {
    if (stage != Stage::Visibility || listening_types_.empty()) return;
    frustums_.clear();
    ForEachActive<const Camera>(
        world_, [&](Self /*self*/, const Camera& camera) { frustums_.emplace_back(camera.viewpoint()); });
    if (frustums_.empty()) return;

    // What is seen is settled before the first callback can move anything.
    detail::ListRunning(world_, listening_types_, rows_);
    std::erase_if(rows_, [&](detail::Row row) { return !IsSeen(row); });
    for (const detail::Row row : rows_) detail::TellRunning(detail::EntityAt(world_, row), Callback::Visible);
}

bool Visibility::IsSeen(detail::Row row) const {
    try {
        const Entity entity = detail::EntityAt(world_, row);
        return std::ranges::any_of(frustums_, [&](const Frustum& frustum) { return frustum.Meets(entity); });
    } catch (const Error&) {
        detail::ReportException(world_);
        return false;
    }
}

}  // namespace tickwork::view
