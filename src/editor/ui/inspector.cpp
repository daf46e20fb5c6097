#include "editor/ui/inspector.h"

#include <algorithm>

#include <fmt/core.h>

#include "editor/ui/outline.h"
#include "world/modules.h"

namespace tickwork::editor {
namespace {

bool BeginFields() {
    if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_SizingStretchProp)) return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 0.39F);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 0.61F);
    return true;
}

std::string TipFor(const Field& field) {
    std::string tip = fmt::format("{} {}", field.type->name, field.name);
    if (const auto& range = field.attributes.range) tip += fmt::format(", from {:g} to {:g}", range->low, range->high);
    return field.attributes.description.empty() ? tip : field.attributes.description + '\n' + tip;
}

/// The heading of a component. Returns whether it is unfolded.
bool Section(const std::string& title, std::string_view note, std::string_view tip) {
    ImGui::Spacing();
    const float left = ImGui::GetCursorPosX();
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_Button, 0.7F));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_Text, 0U);
    const bool open =
        ImGui::CollapsingHeader("##section", ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_AllowItemOverlap);
    ImGui::PopStyleColor(3);
    Tip(tip);
    PaintIcon(open ? Icon::Open : Icon::Closed, FromIm(ImGui::GetItemRectMin()) + (ImGui::GetFrameHeight() / 2),
              ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::SameLine(left + ImGui::GetFrameHeight());
    Label(title);
    if (note.empty()) return open;
    ImGui::SameLine();
    Dimmed(note);
    return open;
}

}  // namespace

std::map<std::string, std::vector<const Type*>> ComponentsByCategory(const Project& project, std::string_view search) {
    std::map<std::string, std::vector<const Type*>> categories;
    for (const auto& [name, type] : project.data().types_by_name) {
        const std::string& category = type->attributes.category;
        if (type->role != detail::Role::Component || project.data().links[type->id].built_as->abstract ||
            name != type->name)
            continue;
        if (Mentions(name, search) || Mentions(category, search))
            categories[category.empty() ? "Game" : category].push_back(type);
    }
    return categories;
}

void Inspector::Show(Subject& subject) {
    if (std::exchange(epoch_, subject.epoch()) != subject.epoch()) {
        shown_.clear();
        draft_.reset();
    }
    const std::vector<Id> former = shown_;
    if (!ImGui::GetIO().WantTextInput || !std::ranges::all_of(shown_, [&](Id id) { return subject.Exists(id); }))
        shown_ = subject.Selection();
    if (shown_ != former) draft_.reset();
    if (shown_.empty()) {
        Hint("Select an entity to see its components.");
    } else {
        const Id id = shown_.back();
        ShowHead(subject, id);
        ImGui::BeginChild("components");
        if (Section("Transform", "", "") && BeginFields()) {
            ShowField(subject, id, "position",
                      {"position", &table_.Of<vec3>(), 0, Access::Public, {"Metres, relative to the parent"}});
            ShowField(subject, id, "rotation",
                      {"rotation", &table_.Of<quat>(), 0, Access::Public, {"Degrees: about Y, then X, then Z"}});
            ShowField(subject, id, "scale", {"scale", &table_.Of<vec3>()});
            ShowField(subject, id, "tags", {"tags", &table_.Of<std::vector<std::string>>()});
            ImGui::EndTable();
        }
        for (const auto& [key, type] : subject.ComponentsOf(id)) ShowComponent(subject, id, key, *type);
        if (subject.editor() != nullptr) ShowAddButton(subject, id);
        ImGui::EndChild();
        if (subject.editor() != nullptr && ImGui::BeginDragDropTarget()) {
            if (const std::string type = AcceptText(kComponentPayload); !type.empty())
                ForSelected(subject, "Add " + type, "",
                            [&subject, type](Id each) { subject.SourceOf(each).AddComponent(type); });
            ImGui::EndDragDropTarget();
        }
    }
    if (pending_) subject.Attempt(std::exchange(pending_, {}));
    if (!ImGui::IsAnyItemActive() && std::exchange(dragging_, false) && subject.editor() != nullptr)
        subject.editor()->EndStep();
}

void Inspector::ShowHead(Subject& subject, Id id) {
    bool active = subject.Get(id, "active").As<bool>();
    if (ImGui::Checkbox("##active", &active)) Set(subject, "active", {}, active);
    Tip("Whether it is switched on");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    if (std::string name(subject.NameOf(id)); name_.Show("##name", name, "Name"))
        pending_ = [&subject, id, name] { subject.Rename(id, name); };

    if (shown_.size() > 1) Label(fmt::format("{} selected: changes go to all", shown_.size()), kWarningColor);
    // The prefab that it is an instance of, or else the one that brought it.
    EntitySource instance = subject.SourceOf(id);
    while (instance.alive() && instance.inherited() && instance.prefab().empty()) instance = instance.parent();
    const std::string prefab = instance.alive() ? instance.prefab() : subject.EntityOf(id).prefab();
    if (prefab.empty()) return;
    ImGui::AlignTextToFramePadding();
    Dimmed(instance == subject.SourceOf(id) ? "Prefab" : "Part of");
    ImGui::SameLine();
    Label(prefab, kPrefabColor);
    if (!open_prefab || !instance.alive()) return;
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize("Edit").x -
                    (2 * ImGui::GetStyle().FramePadding.x) - 1);
    if (ImGui::Button("Edit")) pending_ = [this, prefab] { open_prefab(prefab); };
    Tip("Open the prefab. What is changed there reaches every instance");
}

void Inspector::ShowComponent(Subject& subject, Id id, const std::string& key, const Type& type) {
    const bool editing = subject.editor() != nullptr;
    ImGui::PushID(key.c_str());
    const float right = ImGui::GetContentRegionMax().x;
    const bool open = Section(type.name, key != type.name ? key : "", type.attributes.description);
    ImGui::SameLine(right - (ImGui::GetFrameHeight() * (editing ? 2.F : 1.F)));
    bool enabled = subject.Get(id, key + ".enabled").As<bool>();
    ImGui::PushStyleColor(ImGuiCol_FrameBg, enabled ? 0U : ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (ImGui::Checkbox("##enabled", &enabled)) Set(subject, key + ".enabled", {}, enabled);
    ImGui::PopStyleColor();
    Tip("Enabled");
    if (editing) {
        ImGui::SameLine(0, 0);
        if (IconButton(Icon::Cross, "Remove this component", false))
            ForSelected(subject, "Remove " + key, key + '.',
                        [&subject, key](Id each) { subject.SourceOf(each).RemoveComponent(key); });
    }
    if (open && BeginFields()) {
        for (const Field& field : type.fields) {
            // In a running game a script's private fields are worth watching. Those of the engine's types are not.
            const bool is_watched = !editing && (field.access == Access::ReadOnly ||
                                                 static_cast<const detail::ComponentType&>(type).backend);
            if (IsShown(field) && (field.access == Access::Public || is_watched))
                ShowField(subject, id, key + '.' + field.name, field);
        }
        ImGui::EndTable();
    }
    ImGui::PopID();
}

void Inspector::ShowField(Subject& subject, Id id, const std::string& path, const Field& field) {
    const EntitySource source = subject.SourceOf(id);
    const bool overridden = source.alive() && source.IsOverridden(path);
    // A struct's members are fields in their own right, which can be overridden one by one.
    const bool has_parts = Unfolds(*field.type) && field.type->kind != Kind::Struct;
    ImGui::PushID(field.name.c_str());
    const bool open = FieldWidgets::BeginRow(Titled(field.name), TipFor(field), Unfolds(*field.type), overridden);
    if (!open && !ImGui::IsRectVisible({1, ImGui::GetFrameHeight()})) {
        ImGui::PopID();
        return;
    }
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    const float button = source.alive() || has_parts ? ImGui::GetFrameHeight() : 0;
    const Value before = subject.Get(id, path);
    const std::vector<std::string> choices =
        source.alive() ? subject.editor()->ChoicesFor(source, path) : std::vector<std::string>();
    const bool is_draft = draft_ && draft_->path == path;
    Value value = is_draft ? draft_->value : before;
    ImGui::BeginDisabled(field.access != Access::Public);
    ImGui::PushItemWidth(-button - 1);
    bool changed = widgets_.Head(subject, field, value, choices);
    ImGui::PopItemWidth();
    if (is_draft) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(right - ImGui::GetFrameHeight());
        if (IconButton(Icon::Revert, "Drop these changes", false, kErrorColor)) draft_.reset();
        Label("Not accepted yet", kErrorColor);
    } else if (overridden) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(right - button);
        if (IconButton(Icon::Revert, "Revert to the prefab's value, or the default", false))
            ForSelected(subject, "Revert " + field.name, path,
                        [&subject, path](Id each) { subject.SourceOf(each).Revert(path); });
    }
    if (open && has_parts)
        changed = widgets_.Parts(subject, field, value, LiveValue(subject.EntityOf(id), path), choices) || changed;
    for (const Field& member : field.type->fields) {
        if (open && member.access == Access::Public && IsShown(member))
            ShowField(subject, id, path + '.' + member.name, member);
    }
    ImGui::EndDisabled();
    if (open) ImGui::TreePop();
    ImGui::PopID();
    if (changed) Set(subject, path, before, value);
}

void Inspector::ShowAddButton(Subject& subject, Id id) {
    ImGui::Spacing();
    const EntitySource source = subject.SourceOf(id);
    if (source.IsOverridden("remove") && ImGui::Button("Bring back removed components", {-1, 0}))
        pending_ = [source] { source.Revert("remove"); };
    if (ImGui::Button("Add component", {-1, 0})) ImGui::OpenPopup("add");
    ImGui::SetNextWindowSize({Em(16), Em(22)});
    if (!ImGui::BeginPopup("add")) return;
    bool take_first = PopupSearchBox(search_);
    Dimmed("With Shift, as the entity class");
    for (const auto& [category, types] : ComponentsByCategory(subject.editor()->project(), search_)) {
        ImGui::Separator();
        Dimmed(category);
        for (const Type* type : types) {
            const bool chosen = ImGui::Selectable(type->name.c_str()) || std::exchange(take_first, false);
            Tip(type->attributes.description);
            if (!chosen) continue;
            ForSelected(subject, "Add " + type->name, "",
                        [&subject, type, key = ImGui::GetIO().KeyShift ? "class" : ""](Id each) {
                            subject.SourceOf(each).AddComponent(type->name, key);
                        });
            ImGui::CloseCurrentPopup();
        }
    }
    ImGui::EndPopup();
}

void Inspector::Set(Subject& subject, const std::string& path, const Value& before, const Value& value) {
    const std::string label = "Set " + path.substr(path.rfind('.') + 1);
    if (subject.editor() != nullptr && ImGui::IsAnyItemActive() && !std::exchange(dragging_, true))
        subject.editor()->BeginStep(label);
    ForSelected(subject, label, path, [this, &subject, path, before, value](Id each) {
        // Of a vector, the others take only the axis that was changed.
        Value own = subject.Get(each, path);
        const bool by_axis = own.If<vec3>() != nullptr && before.If<vec3>() != nullptr && value.If<vec3>() != nullptr;
        for (int axis = 0; by_axis && axis < 3; ++axis) {
            if (value.As<vec3>()[axis] != before.As<vec3>()[axis]) own.As<vec3>()[axis] = value.As<vec3>()[axis];
        }
        if (value.If<Value::List>() != nullptr) draft_ = Draft{path, value};
        subject.Set(each, path, by_axis ? own : value);
        if (draft_ && draft_->path == path) draft_.reset();
    });
}

void Inspector::ForSelected(Subject& subject, const std::string& label, const std::string& path,
                            std::function<void(Id)> change) {
    const std::size_t dot = path.find('.');
    const auto type_in = [&subject, key = path.substr(0, dot)](Id id) -> const Type* {
        const auto components = subject.ComponentsOf(id);
        const auto found = std::ranges::find(components, key, [](const auto& component) { return component.first; });
        return found == components.end() ? nullptr : found->second;
    };
    std::vector<Id> ids = shown_;
    std::erase_if(ids, [&](Id id) { return dot != std::string::npos && type_in(id) != type_in(shown_.back()); });
    pending_ = [&subject, label, ids, change = std::move(change)] {
        subject.Change(label, [&] { std::ranges::for_each(ids, change); });
    };
}

}  // namespace tickwork::editor
