// Selecting, picking and hiding, and the hooks through which components add to the interface.

#include <algorithm>
#include <limits>

#include "base/scoped.h"
#include "editor/session.h"
#include "view/bounds.h"

namespace tickwork {
namespace editor {
namespace {

/// Half the size of what can be clicked of an entity without bounds, in metres.
constexpr float kMarkerReach = 0.25F;

}  // namespace

std::optional<Bounds> BoundsOf(Entity entity) {
    if (!entity.alive()) return std::nullopt;
    std::optional<view::Box> all;
    for (const Component& component :
         entity.world().editing() ? Hooked(entity, Hook::GetBounds) : std::vector<Component>()) {
        const auto [min, max] = Ask<Bounds>(component, Hook::GetBounds);
        if (IsFinite(min) && IsFinite(max)) all = all ? all->With({min, max}) : view::Box{min, max};
    }
    if (!all && entity.alive()) all = view::LocalBounds(entity);
    return all ? std::optional(Bounds{all->min, all->max}) : std::nullopt;
}

std::pair<Entity, float> EntityAlong(const World& world, vec3 origin, vec3 direction,
                                     const std::function<bool(Entity)>& counts) {
    Entity nearest;
    float least = std::numeric_limits<float>::infinity();
    for (const Entity entity : world.Entities()) {
        const Bounds box = BoundsOf(entity).value_or(Bounds{vec3(-kMarkerReach), vec3(kMarkerReach)});
        if (!entity.alive()) continue;
        const Transform pose = entity.world_transform();
        const vec3 from = pose.ToLocal(origin);
        const vec3 along = Transform{vec3(0), pose.rotation, pose.scale}.ToLocal(direction);
        float enter = -least;
        float leave = least;
        for (int axis = 0; axis < 3; ++axis) {
            const float step = std::abs(along[axis]) > 1e-12F ? along[axis] : 1e-12F;
            const float a = (box.min[axis] - from[axis]) / step;
            const float b = (box.max[axis] - from[axis]) / step;
            enter = std::max(enter, std::min(a, b));
            leave = std::min(leave, std::max(a, b));
        }
        // A box around the eye would catch every click.
        if (enter < 0 || enter > leave || enter >= least || !counts(entity)) continue;
        least = enter;
        nearest = entity;
    }
    return {nearest, least};
}

ItemId Session::OwnerOf(Entity entity) const {
    constexpr int kMostOwners = 100;  // Two may name each other.
    for (int hops = 0; hops < kMostOwners && entity.alive(); ++hops) {
        Entity next;
        for (const Component& component : Hooked(entity, Hook::GetEditableOwner)) {
            if (!next.alive()) next = Ask<Entity>(component, Hook::GetEditableOwner);
        }
        // What a component spawned belongs to the entity above it.
        if (!next.alive() && entity.alive() && preview->ItemOf(entity) == kNoItem) next = entity.parent();
        if (!next.alive() || next == entity) break;
        entity = next;
    }
    return preview->ItemOf(entity);
}

}  // namespace editor

using editor::Hook;

void Editor::Select(std::span<const EntitySource> sources) {
    std::vector<editor::ItemId> ids;
    for (const EntitySource source : sources) {
        const editor::ItemId id = session_->ItemOf(source);
        if (session_->document()[id].selected || editor::Allows(session_->preview->EntityOf(id), Hook::CanSelect))
            ids.push_back(id);
    }
    session_->SetSelection(ids);
}

EntitySource Editor::Pick(vec3 origin, vec3 direction) const {
    const editor::Session& session = *session_;
    const auto hit = editor::EntityAlong(world(), origin, direction, [&](Entity entity) {
        const editor::ItemId owner = entity.active() ? session.OwnerOf(entity) : editor::kNoItem;
        return owner != editor::kNoItem && !session.document().IsHidden(owner) &&
               !session.document().IsHidden(session.preview->ItemOf(entity)) &&
               editor::Allows(session.preview->EntityOf(owner), Hook::CanSelect);
    });
    return session_->SourceOf(session.OwnerOf(hit.first));
}

void Editor::SetHidden(EntitySource source, bool hidden) {
    const editor::ItemId root = editor::Session::Locate(source).second;
    editor::Document& document = session_->document();
    if (document[root].hidden == hidden) return;
    session_->Edit(hidden ? "Hide" : "Show", [&] {
        document.Marks(root).hidden = false;
        std::vector<editor::ItemId> affected = document.Subtree(root);
        std::erase_if(affected, [&](editor::ItemId id) { return document.IsHidden(id); });
        document.Marks(root).hidden = hidden;
        for (const editor::ItemId id : affected) session_->preview->TellItem(id, Hook::MakeVisible, !hidden);
    });
}

std::optional<Bounds> Editor::BoundsOf(EntitySource source) const { return editor::BoundsOf(source.entity()); }

std::vector<std::string> Editor::ChoicesFor(EntitySource source, std::string_view field) const {
    const std::size_t dot = field.find('.');
    if (dot == std::string_view::npos) return {};
    for (const auto& [component, name] :
         editor::Concerned(source.entity(), Hook::GetChoices, field.substr(0, dot), field.substr(dot + 1))) {
        auto choices = editor::Ask<std::vector<std::string>>(component, Hook::GetChoices, name);
        if (!choices.empty()) return choices;
    }
    return {};
}

std::vector<EditorMenuItem> Editor::MenuOf(EntitySource source) const {
    std::vector<EditorMenuItem> items;
    for (const Component& component : editor::Hooked(source.entity(), Hook::GetMenuItems)) {
        int id = 0;
        for (std::string& label : editor::Ask<std::vector<std::string>>(component, Hook::GetMenuItems))
            items.push_back({std::move(label), component, id++});
    }
    return items;
}

void Editor::Choose(const EditorMenuItem& item) {
    if (!item.component.alive() ||
        std::ranges::count(editor::Hooked(item.component.entity(), Hook::Menu), item.component) == 0)
        return;
    session_->Edit(item.label, [&] { editor::Tell(item.component, Hook::Menu, item.id); });
}

bool Editor::KeyDown(std::string_view key) {
    bool allowed = true;
    session_->Edit(fmt::format("Key {}", key), [&] {
        for (const editor::ItemId id : std::vector(session_->file->selection))
            allowed = editor::Allows(session_->preview->EntityOf(id), Hook::KeyDown, std::string(key)) && allowed;
    });
    return allowed;
}

void Editor::SetVisualiser(std::string_view kind) {
    if (kind == visualiser()) return;
    session_->preview->visualiser = kind;
    const auto tell_all = [&] {
        for (const Component& component : editor::Hooked(world(), Hook::SetVisualiser))
            editor::Tell(component, Hook::SetVisualiser, visualiser());
    };
    if (!session_->timeline) return session_->Edit("Switch view", tell_all);
    const detail::Scoped ignoring_edits(session_->replaying, true);
    tell_all();
}

const std::string& Editor::visualiser() const { return session_->preview->visualiser; }

}  // namespace tickwork
