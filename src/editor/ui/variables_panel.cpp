#include "editor/ui/variables_panel.h"

#include <algorithm>

#include <fmt/core.h>

#include "editor/ui/widgets.h"
#include "editor/variables.h"
#include "reflect/encoding.h"
#include "tickwork/script/tasks.h"
#include "world/modules.h"

namespace tickwork::editor {
namespace {

std::string CountOf(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Whether it is a handle to a component or a service, which is a map but has no parts to unfold.
bool IsReference(const Value& value) {
    const auto* map = value.If<Value::Map>();
    if (map == nullptr) return false;
    if (map->size() == 1) return map->front().first == "service" && map->front().second.If<std::string>() != nullptr;
    return map->size() == 2 && map->front().first == "entity" && map->back().first == "key" &&
           map->front().second.If<detail::EntityHandle>() != nullptr && map->back().second.If<std::string>() != nullptr;
}

std::size_t PartsIn(const Value& value) {
    if (const auto* list = value.If<Value::List>()) return list->size();
    const auto* map = value.If<Value::Map>();
    return map != nullptr && !IsReference(value) ? map->size() : 0;
}

/// `component` is the type of one of its components, or "" for the entity itself.
void ShowEntity(Subject& subject, Entity entity, std::string_view component = "") {
    if (!entity.alive()) return Dimmed(entity == Entity() ? "none" : "dead");
    const std::string path = entity.name().empty() ? fmt::format("(id {})", entity.id()) : entity.path();
    Label(component.empty() ? path : fmt::format("{} of {}", component, path), kPrefabColor);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked()) subject.Select({subject.IdOf(entity)});
}

/// As values, the two have the same form.
void ShowTimerOrTask(Timer timer) {
    if (Task(timer).running()) return Label(fmt::format("task {}, running", Task(timer).id()));
    if (timer.pending()) return Label(fmt::format("due in {:.2f} s", timer.remaining()));
    Dimmed(timer.handle().serial == 0 ? "none" : "over");
}

void ShowValue(Subject& subject, const Value& value) {
    if (const auto* entity = value.If<detail::EntityHandle>()) return ShowEntity(subject, Entity(*entity));
    if (const auto* remark = value.If<Value::Bytes>()) return Dimmed(detail::ToText(*remark));
    if (const auto* items = value.If<Value::List>()) return Dimmed(CountOf(items->size(), "item"));
    if (const auto* timer = value.If<detail::TimerHandle>()) return ShowTimerOrTask(Timer(*timer));
    if (value.If<Value::Map>() == nullptr) return Label(value.ToString());
    if (!IsReference(value)) return Dimmed(CountOf(PartsIn(value), "value"));
    if (const Value* service = value.Find("service")) return Label("the service " + service->As<std::string>());
    const Entity owner(value["entity"].As<detail::EntityHandle>());
    if (!owner.alive()) return ShowEntity(subject, owner);
    const std::optional<Self> component = detail::FindByKey(owner, value["key"].As<std::string>());
    component ? ShowEntity(subject, owner, detail::TypeOf(*component).name) : Dimmed("dead");
}

/// Starts a row and leaves the cursor in its second column. If it returns true, the row is unfolded and the caller must
/// call ImGui::TreePop. A row keeps its state for as long as it keeps its `id`.
bool BeginTreeRow(const std::string& id, const std::string& label, bool unfolds, bool starts_open = false) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth;
    if (!unfolds) flags |= ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_NoTreePushOnOpen;
    if (starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): no other form takes a label that may hold `##`
    const bool open = ImGui::TreeNodeEx(id.c_str(), flags, "%s", label.c_str());
    ImGui::TableNextColumn();
    return open && unfolds;
}

void ShowLeftOut(std::size_t count) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    Dimmed(fmt::format("and {} more", count));
}

void ShowVariable(Subject& subject, const std::string& name, std::string_view type, const Value& value,
                  bool starts_open = false) {
    const std::size_t parts = PartsIn(value);
    const bool open = BeginTreeRow(name, name, parts > 0, starts_open);
    ShowValue(subject, value);
    ImGui::TableNextColumn();
    Dimmed(type);
    if (!open) return;
    for (std::size_t i = 0; i < std::min(parts, kMostItemsRead); ++i) {
        if (const auto* items = value.If<Value::List>()) {
            ShowVariable(subject, std::to_string(i), "", (*items)[i]);
        } else {
            const auto& [key, part] = value.As<Value::Map>()[i];
            ShowVariable(subject, key, "", part);
        }
    }
    if (parts > kMostItemsRead) ShowLeftOut(parts - kMostItemsRead);
    ImGui::TreePop();
}

void ShowTaskCall(Subject& subject, const WaitingTask::Call& call, std::size_t depth) {
    const bool open = BeginTreeRow(std::to_string(depth), call.function, !call.locals.empty(), true);
    Dimmed(fmt::format("{}:{}", call.place.file, call.place.line));
    if (!open) return;
    for (const auto& [name, value] : call.locals) ShowVariable(subject, name, "", value);
    ImGui::TreePop();
}

void ShowTask(Subject& subject, const WaitingTask& task) {
    const std::string id = std::to_string(task.task.id());
    const std::string label = task.calls.empty() ? id : fmt::format("{}   {}", id, task.calls.back().function);
    const bool open = BeginTreeRow(id, label, !task.calls.empty());
    Label(task.waits_for);
    ImGui::TableNextColumn();
    const Entity entity = task.owner.entity();
    entity == Entity() ? Label(task.owner.type().name) : ShowEntity(subject, entity, task.owner.type().name);
    if (!open) return;
    for (std::size_t depth = 0; depth < std::min(task.calls.size(), kMostItemsRead); ++depth)
        ShowTaskCall(subject, task.calls[depth], depth);
    if (task.calls.size() > kMostItemsRead) ShowLeftOut(task.calls.size() - kMostItemsRead);
    ImGui::TreePop();
}

}  // namespace

void ShowServices(Subject& subject) {
    const std::vector<Variable> shared = ServicesOf(subject.world());
    const std::vector<Id> selection = subject.Selection();
    const Entity selected = selection.empty() ? Entity() : subject.EntityOf(selection.back());
    const std::vector<Variable> own = selected.alive() ? ServicesOf(selected) : std::vector<Variable>();
    if (shared.empty() && own.empty()) return Hint("The world has no service. Select an entity to see its own.");
    if (!BeginList({{"Service", 3}, {"Value", 5}, {"Written in", 2}})) return;
    for (const auto& [name, language, fields] : shared) ShowVariable(subject, name, language, fields, true);
    for (const auto& [name, language, fields] : own)
        ShowVariable(subject, fmt::format("{} of {}", name, selected.path()), language, fields, true);
    ImGui::EndTable();
}

void ShowGlobals(Subject& subject) {
    const std::vector<Variable> globals = GlobalsOf(subject.world());
    if (globals.empty()) return Hint("The scripts have no global variable.");
    if (!BeginList({{"Global", 3}, {"Value", 5}, {"Type", 2}})) return;
    for (const auto& [name, type, value] : globals) ShowVariable(subject, name, type, value);
    ImGui::EndTable();
}

void ShowTasks(Subject& subject) {
    std::vector<WaitingTask> tasks = WaitingTasks(subject.world());
    if (tasks.empty()) return Hint("No task is waiting.");
    std::ranges::stable_partition(
        tasks, [&](const WaitingTask& task) { return subject.IsSelected(subject.IdOf(task.owner.entity())); });
    if (!BeginList({{"Task", 4}, {"Waits for", 3}, {"Owner", 3}})) return;
    for (std::size_t i = 0; i < std::min(tasks.size(), kMostItemsRead); ++i) ShowTask(subject, tasks[i]);
    if (tasks.size() > kMostItemsRead) ShowLeftOut(tasks.size() - kMostItemsRead);
    ImGui::EndTable();
}

}  // namespace tickwork::editor
