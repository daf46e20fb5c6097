#include "editor/anchors.h"

#include <algorithm>

#include "editor/commands.h"

namespace tickwork {
namespace editor {
namespace {

/// Anchors nearer than this, in metres, are joined already.
constexpr float kJoined = 0.002F;

AnchorSnap SnapOf(const PlacedAnchor& own, const PlacedAnchor& other, bool received) {
    return {own.anchor, own.index, other.anchor, other.index, other.entity, received};
}

}  // namespace

void AddAnchors(const Component& component, std::vector<PlacedAnchor>& anchors) {
    constexpr int kMostAnchors = 10'000;
    if (!component.alive() || std::ranges::count(Hooked(component.entity(), Hook::GetAnchorCount), component) == 0)
        return;
    const int count = std::min(Ask<int>(component, Hook::GetAnchorCount), kMostAnchors);
    for (int index = 0; index < count; ++index) {
        auto anchor = Ask<Anchor>(component, Hook::GetAnchor, index);
        if (!component.alive() || !IsFinite(anchor.position) || !std::isnormal(glm::length(anchor.rotation))) continue;
        const Transform local{anchor.position, glm::normalize(anchor.rotation)};
        anchors.push_back(
            {component.entity(), index, std::move(anchor), component.entity().world_transform().ToParent(local)});
    }
}

}  // namespace editor

bool Editor::SnapToAnchor(EntitySource source, float reach) {
    using editor::Hook;
    using editor::PlacedAnchor;
    const editor::ItemId id = editor::Session::Locate(source).second;
    std::vector<PlacedAnchor> own;
    std::vector<PlacedAnchor> others;
    for (const Component& component : editor::Hooked(world(), Hook::GetAnchor)) {
        const editor::ItemId item = component.alive() ? session_->preview->ItemOf(component.entity()) : editor::kNoItem;
        if (!session_->document().IsHidden(item))
            AddAnchors(component, session_->document().IsWithin(item, id) ? own : others);
    }

    std::vector<std::tuple<float, std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < own.size(); ++i) {
        for (std::size_t j = 0; j < others.size(); ++j) {
            const float distance = glm::distance(own[i].pose.position, others[j].pose.position);
            if (distance <= reach && own[i].anchor.kind == others[j].anchor.kind) pairs.emplace_back(distance, i, j);
        }
    }
    std::ranges::sort(pairs);
    for (const auto& pair : pairs) {
        const PlacedAnchor& coming = own[std::get<1>(pair)];
        const PlacedAnchor& staying = others[std::get<2>(pair)];
        const auto takes_it = [&](const PlacedAnchor& third) {
            return third.entity != staying.entity && third.anchor.kind == staying.anchor.kind &&
                   glm::distance(third.pose.position, staying.pose.position) < editor::kJoined;
        };
        const AnchorSnap given = editor::SnapOf(coming, staying, false);
        const AnchorSnap received = editor::SnapOf(staying, coming, true);
        if (std::ranges::any_of(others, takes_it) || !editor::Allows(coming.entity, Hook::CanSnap, given) ||
            !editor::Allows(staying.entity, Hook::CanSnap, received)) {
            continue;
        }
        // The two end up at one place, facing each other.
        const quat turn = staying.pose.rotation * quat(0, 0, 1, 0) * glm::conjugate(coming.pose.rotation);
        Transform pose = source.world_transform();
        pose.position = staying.pose.position + turn * (pose.position - coming.pose.position);
        pose.rotation = glm::normalize(turn * pose.rotation);
        Group("Snap", [&] {
            source.set_world_transform(pose);
            editor::Tell(coming.entity, Hook::Snapped, given);
            editor::Tell(staying.entity, Hook::Snapped, received);
        });
        return true;
    }
    return false;
}

}  // namespace tickwork
