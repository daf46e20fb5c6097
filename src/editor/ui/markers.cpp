#include "editor/ui/markers.h"

#include <algorithm>

#include "editor/anchors.h"
#include "editor/ui/widgets.h"

namespace tickwork::editor {
namespace {

constexpr ItemId kSweptAFrame = 1000;
constexpr std::size_t kMostMarkers = 300;
constexpr float kFarthestMarker = 150;  // metres
constexpr vec3 kSelectedColor{1, 0.7F, 0.25F};

/// Its entity, unless that is not to be seen.
Entity Shown(const Session& session, ItemId id) {
    const Entity entity = session.preview->EntityOf(id);
    return entity.alive() && entity.active() && !session.document().IsHidden(id) ? entity : Entity();
}

void OutlineEntity(Entity entity, bool selected, Drawing& drawing) {
    const std::vector<Component> asked = Hooked(entity, Hook::ShouldShowBounds);
    const bool shows =
        asked.empty() ? selected && !Hooked(entity, Hook::GetBounds).empty() : Allows(entity, Hook::ShouldShowBounds);
    const std::optional<Bounds> bounds = shows ? BoundsOf(entity) : std::nullopt;
    if (bounds && entity.alive()) {
        const Transform pose = entity.world_transform();
        drawing.Box(pose.ToParent((bounds->min + bounds->max) / 2.F), (bounds->max - bounds->min) * pose.scale,
                    selected ? kSelectedColor : vec3(0.5F, 0.8F, 1), pose.rotation);
    }
    std::vector<PlacedAnchor> anchors;
    for (const Component& component : Hooked(entity, Hook::GetAnchor)) AddAnchors(component, anchors);
    for (const PlacedAnchor& anchor : anchors)
        drawing.Arrow(anchor.pose.position, anchor.pose.position + (anchor.pose.rotation * vec3(0, 0, 0.5F)),
                      {0.4F, 1, 0.8F});
}

}  // namespace

void Markers::Sweep(Session& session, vec3 eye) {
    const Document& document = session.document();
    if (document_ != session.file->serial) *this = {};
    document_ = session.file->serial;
    for (const ItemId end = std::min(next_ + kSweptAFrame, document.size()); next_ < end; ++next_) {
        const Entity entity = Shown(session, next_);
        if (entity == Entity() || glm::distance(entity.position(), eye) > kFarthestMarker) continue;
        bool has_model = false;
        bool has_outline = false;
        for (const detail::ComponentPlan& component : document[next_].resolved->components) {
            has_model = has_model || component.type->name == "Model";
            for (const Hook hook : {Hook::ShouldShowBounds, Hook::GetAnchor})
                has_outline = has_outline || component.type->editor_hooks.at(static_cast<std::size_t>(hook));
        }
        const bool is_group = document[next_].first_child != kNoItem && document[next_].resolved->components.empty();
        if (!has_model && !is_group && gathered_.dots.size() < kMostMarkers) gathered_.dots.push_back(next_);
        if (has_outline && gathered_.outlined.size() < kMostMarkers) gathered_.outlined.push_back(next_);
    }
    if (next_ < document.size()) return;
    shown_ = std::exchange(gathered_, {});
    next_ = 1;
}

void Markers::AddLines(Session& session, Drawing& drawing) const {
    for (const ItemId id : shown_.outlined) {
        if (!session.document()[id].selected) OutlineEntity(Shown(session, id), false, drawing);
    }
    const std::vector<ItemId> selection = session.file->selection;
    for (const ItemId id : std::span(selection).last(std::min(selection.size(), kMostMarkers)))
        OutlineEntity(Shown(session, id), true, drawing);
}

ItemId Markers::Paint(Session& session, const Picture& picture, bool hovered) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ItemId under_mouse = kNoItem;
    for (const ItemId id : shown_.dots) {
        const Entity entity = Shown(session, id);
        const std::optional<glm::vec2> point = entity != Entity() ? picture.Project(entity.position()) : std::nullopt;
        if (!point) continue;
        const bool lit =
            hovered && under_mouse == kNoItem && glm::distance(*point, FromIm(ImGui::GetMousePos())) < Em(0.45F);
        if (lit) under_mouse = id;
        const bool selected = session.document()[id].selected;
        list.AddCircleFilled(ToIm(*point), Em(lit ? 0.45F : 0.34F), IM_COL32(20, 24, 30, 170), 4);
        list.AddCircleFilled(ToIm(*point), Em(lit ? 0.34F : 0.24F),
                             selected ? kWarningColor : IM_COL32(215, 228, 245, 220), 4);
        if (!lit) continue;
        const glm::vec2 corner = *point + glm::vec2(Em(0.7F), -Em(0.5F));
        list.AddText(ToIm(corner + 1.F), IM_COL32_BLACK, entity.name().c_str());
        list.AddText(ToIm(corner), IM_COL32_WHITE, entity.name().c_str());
    }
    return under_mouse;
}

}  // namespace tickwork::editor
