#include "editor/ui/hierarchy.h"

#include <algorithm>

#include "editor/ui/widgets.h"

namespace tickwork::editor {
namespace {

float RowHeight() { return std::round(Em(1.4F)); }
float IndentOf(int depth) { return Em(0.9F) * static_cast<float>(depth); }

/// What is dragged with a row: the selection if the row is part of it, without those whose ancestors go too.
std::vector<Id> Dragged(const Subject& subject, Id id) {
    std::vector<Id> ids = subject.IsSelected(id) ? subject.Selection() : std::vector{id};
    std::erase_if(ids, [&](Id each) {
        Id above = subject.ParentOf(each);
        while (above != 0 && !subject.IsSelected(above)) above = subject.ParentOf(above);
        return above != 0 && subject.IsSelected(id);
    });
    return ids;
}

}  // namespace

void Hierarchy::Show(Subject& subject, const std::function<void()>& menu) {
    SearchBox("Search names and components", search_);
    ImGui::BeginChild("rows");
    outline_.Rows(subject, search_);
    FollowSelection(subject);
    const std::span<const Outline::Row> rows = outline_.Rows(subject, search_);
    if (rows.empty()) Hint(search_.empty() ? "There is no entity yet." : "Nothing matches.");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows.size()), RowHeight()); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            ShowRow(subject, rows[static_cast<std::size_t>(i)]);
    }
    // The room below the rows stands for the scene itself.
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (ImGui::InvisibleButton("below", {std::max(room.x, 1.F), std::max(room.y, RowHeight())})) subject.Select({});
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        subject.Select({});
        wants_menu_ = true;
    }
    AcceptDrop(subject, 0, 0);
    ImGui::PopStyleVar();

    if (pending_) subject.Attempt(std::exchange(pending_, {}));
    if (std::exchange(wants_menu_, false) && menu) ImGui::OpenPopup("menu");
    if (ImGui::BeginPopup("menu")) {
        menu();
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

/// Brings into view what was selected elsewhere.
void Hierarchy::FollowSelection(const Subject& subject) {
    const std::vector<Id> selection = subject.Selection();
    const Id latest = selection.empty() ? 0 : selection.back();
    if (std::exchange(latest_, latest) == latest || latest == 0) return;
    outline_.Reveal(subject, latest);
    outline_.Rows(subject, search_);
    const std::optional<std::size_t> index = outline_.IndexOf(latest);
    const float top = static_cast<float>(index.value_or(0)) * RowHeight();
    const float height = ImGui::GetWindowHeight();
    if (index && (top + RowHeight() < ImGui::GetScrollY() || top > ImGui::GetScrollY() + height - (RowHeight() / 2)))
        ImGui::SetScrollY(std::max(0.F, top - (height / 2)));
}

void Hierarchy::ShowRow(Subject& subject, Outline::Row row) {
    const Id id = row.id;
    ImGui::PushID(static_cast<int>(id));
    const bool clicked = ImGui::Selectable("", subject.Exists(id) && subject.IsSelected(id), 0, {0, RowHeight()});
    ImGui::PopID();
    if (!subject.Exists(id)) return;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 mouse = ImGui::GetMousePos();
    PaintRow(subject, row, ImGui::IsItemHovered());

    const bool on_arrow =
        mouse.x < min.x + IndentOf(row.depth) + Em(1.1F) && subject.HasChildren(id) && search_.empty();
    const bool on_eye = mouse.x > ImGui::GetItemRectMax().x - Em(1.5F) && subject.editor() != nullptr;
    if (clicked && on_arrow) {
        outline_.SetOpen(id, !outline_.IsOpen(id));
    } else if (clicked && on_eye) {
        pending_ = [&subject, id] { subject.editor()->SetHidden(subject.SourceOf(id), !subject.IsHidden(id)); };
    } else if (clicked) {
        Click(subject, id);
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        if (!subject.IsSelected(id)) subject.Select({id});
        wants_menu_ = true;
    }
    const bool on_top_edge = mouse.y < min.y + (RowHeight() / 4);
    AcceptDrop(subject, on_top_edge ? subject.ParentOf(id) : id, on_top_edge ? id : 0);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(kEntityPayload, &id, sizeof(id));
        Label(subject.NameOf(id));
        ImGui::EndDragDropSource();
    }
}

void Hierarchy::PaintRow(const Subject& subject, Outline::Row row, bool hovered) const {
    const Entity entity = subject.EntityOf(row.id);
    const EntitySource source = subject.SourceOf(row.id);
    const bool hidden = subject.IsHidden(row.id);
    const bool is_instance = entity.alive() && !entity.prefab().empty();
    const bool from_prefab = source.alive() && source.inherited();
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    ImU32 color = is_instance ? kPrefabColor : ImGui::GetColorU32(ImGuiCol_Text);
    if (from_prefab) color = IM_COL32(150, 170, 200, 255);
    if (hidden || !entity.alive() || !entity.active()) color = ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.7F);

    const glm::vec2 start = FromIm(ImGui::GetItemRectMin()) + glm::vec2(IndentOf(row.depth), RowHeight() / 2);
    const float right = ImGui::GetItemRectMax().x;
    if (subject.HasChildren(row.id) && search_.empty())
        PaintIcon(outline_.IsOpen(row.id) ? Icon::Open : Icon::Closed, start + glm::vec2(Em(0.55F), 0), dim);
    PaintIcon(is_instance ? Icon::Cube : Icon::Dot, start + glm::vec2(Em(1.55F), 0), is_instance ? color : dim);
    const std::string name(subject.NameOf(row.id));
    const ImVec4 clip{start.x, start.y - Em(1), right - Em(1.5F), start.y + Em(1)};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, ToIm(start + glm::vec2(Em(2.25F), -Em(0.5F))),
                                        name.empty() ? dim : color, name.empty() ? "(no name)" : name.c_str(), nullptr,
                                        0, &clip);
    if (source.alive() && (hovered || hidden))
        PaintIcon(hidden ? Icon::ShutEye : Icon::Eye, {right - Em(0.8F), start.y}, dim);
}

void Hierarchy::Click(Subject& subject, Id id) {
    const std::optional<std::size_t> from = ImGui::GetIO().KeyShift ? outline_.IndexOf(anchor_) : std::nullopt;
    pending_ = [this, &subject, id, from] {
        if (from) {
            const std::size_t to = outline_.IndexOf(id).value_or(*from);
            std::vector<Id> range;
            for (const Outline::Row row :
                 outline_.Rows(subject, search_)
                     .subspan(std::min(*from, to), std::max(*from, to) - std::min(*from, to) + 1))
                range.push_back(row.id);
            subject.Select(range);
            latest_ = range.back();
            return;
        }
        anchor_ = id;
        ImGui::GetIO().KeyCtrl ? subject.Toggle(id) : subject.Select({id});
    };
}

void Hierarchy::AcceptDrop(Subject& subject, Id parent, Id before) {
    if (!ImGui::BeginDragDropTarget()) return;
    const ImGuiPayload* entity = ImGui::AcceptDragDropPayload(
        kEntityPayload, before != 0 ? ImGuiDragDropFlags_AcceptPeekOnly : ImGuiDragDropFlags_None);
    if (entity != nullptr && before != 0) {
        const ImVec2 min = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddLine(min, {ImGui::GetItemRectMax().x, min.y},
                                            ImGui::GetColorU32(ImGuiCol_DragDropTarget), 2);
    }
    if (entity != nullptr && entity->IsDelivery()) {
        const Id dragged = *static_cast<const Id*>(entity->Data);
        pending_ = [this, &subject, dragged, parent, before] {
            if (!subject.Exists(dragged) || dragged == parent) return;
            subject.Change("Reparent", [&] {
                for (const Id id : Dragged(subject, dragged)) subject.SetParent(id, parent, before);
            });
            outline_.Reveal(subject, dragged);
        };
    }
    if (const std::string prefab = subject.editor() != nullptr ? AcceptText(kPrefabPayload) : ""; !prefab.empty()) {
        pending_ = [&subject, prefab, parent] {
            const EntitySource made = subject.editor()->Create(prefab, subject.SourceOf(parent));
            if (made.alive()) subject.editor()->Select({&made, 1});
        };
    }
    ImGui::EndDragDropTarget();
}

}  // namespace tickwork::editor
