#include "editor/ui/browser.h"

#include "editor/session.h"
#include "editor/ui/inspector.h"
#include "editor/ui/outline.h"

namespace tickwork::editor {
namespace {

/// Returns whether it was double-clicked.
bool Entry(Icon icon, const std::string& id, std::string_view label, ImU32 color, bool selected = false) {
    const glm::vec2 start = FromIm(ImGui::GetCursorScreenPos());
    const bool clicked = ImGui::Selectable(("##" + id).c_str(), selected, ImGuiSelectableFlags_AllowDoubleClick);
    PaintIcon(icon, start + glm::vec2(Em(0.6F), Em(0.5F)), ImGui::GetColorU32(color));
    ImGui::GetWindowDrawList()->AddText(ToIm(start + glm::vec2(Em(1.4F), 0)), ImGui::GetColorU32(ImGuiCol_Text),
                                        std::string(label).c_str());
    return clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

}  // namespace

void Browser::Show(Subject& subject) {
    const Editor& editor = *subject.editor();
    if (!ImGui::BeginTabBar("browser")) return;
    const auto tab = [](const char* name, const std::function<void()>& show) {
        if (!ImGui::BeginTabItem(name)) return;
        show();
        ImGui::EndTabItem();
    };
    tab("Prefabs", [&] { ShowPrefabs(editor.project()); });
    tab("Components", [&] { ShowComponents(subject); });
    tab("Scenes", [&] { ShowScenes(editor); });
    ImGui::EndTabBar();
    if (pending_) subject.Attempt(std::exchange(pending_, {}));
}

void Browser::ShowPrefabs(const Project& project) {
    bool take_first = SearchBox("Search; Enter places the first", search_);
    std::map<std::string, std::vector<std::string>> folders;
    for (std::string& id : project.Prefabs()) {
        if (Mentions(id, search_)) folders[std::filesystem::path(id).parent_path()].push_back(std::move(id));
    }
    ImGui::BeginChild("prefabs");
    if (folders.empty())
        Hint(search_.empty() ? "To make a prefab, select entities and choose Entity > Make prefab."
                             : "Nothing matches.");
    for (const auto& [folder, ids] : folders) {
        if (!folder.empty()) Dimmed(folder);
        for (const std::string& id : ids) {
            bool places =
                Entry(Icon::Cube, id, id.substr(id.rfind('/') + 1), kPrefabColor) || std::exchange(take_first, false);
            Tip("Drag it into the scene, or double-click. Right-click to edit it");
            OfferText(kPrefabPayload, id);
            if (ImGui::BeginPopupContextItem()) {
                places = ImGui::MenuItem("Place");
                if (ImGui::MenuItem("Edit")) pending_ = [this, file = FileOf(project, "prefabs", id)] { open(file); };
                ImGui::EndPopup();
            }
            if (places) pending_ = [this, id] { place(id); };
        }
    }
    ImGui::EndChild();
}

void Browser::ShowComponents(Subject& subject) {
    SearchBox("Search", search_);
    ImGui::BeginChild("components");
    for (const auto& [category, types] : ComponentsByCategory(subject.editor()->project(), search_)) {
        Dimmed(category);
        for (const Type* type : types) {
            if (Entry(Icon::Dot, type->name, type->name, ImGui::GetColorU32(ImGuiCol_TextDisabled))) {
                pending_ = [&subject, type] {
                    subject.Change("Add " + type->name, [&] {
                        for (const EntitySource source : subject.editor()->Selection()) source.AddComponent(type->name);
                    });
                };
            }
            Tip(type->attributes.description + (type->attributes.description.empty() ? "" : "\n") +
                "Drag it onto the inspector, or double-click, to add it to the selection");
            OfferText(kComponentPayload, type->name);
        }
    }
    ImGui::EndChild();
}

void Browser::ShowScenes(const Editor& editor) {
    SearchBox("Search", search_);
    ImGui::BeginChild("scenes");
    for (const std::string& id : editor.project().Scenes()) {
        const bool is_open = editor.file().starts_with("scenes/") && IdOfFile(editor.file()) == id;
        if (Mentions(id, search_) && Entry(Icon::Dot, id, id, ImGui::GetColorU32(ImGuiCol_TextDisabled), is_open))
            pending_ = [this, file = FileOf(editor.project(), "scenes", id)] { open(file); };
    }
    ImGui::EndChild();
}

}  // namespace tickwork::editor
