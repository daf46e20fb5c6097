// What the user can ask of the window: one list serves the menus and the keys.

#include <algorithm>

#include <SDL.h>
#include <fmt/format.h>

#include "base/fail.h"
#include "editor/ui/workbench.h"

namespace tickwork::editor {

std::vector<Workbench::Action> Workbench::MakeActions() {
    using enum Menu;
    HandleSettings& settings = viewport_.settings;
    const auto ask = [this](Question question) { return [this, question] { Ask(question); }; };
    const auto flip = [](bool& flag) { return [&flag] { flag = !flag; }; };
    const auto use = [&settings](Tool tool) { return [&settings, tool] { settings.tool = tool; }; };
    const auto remove = [this] { Require(editor_.DeleteSelection(), "deleted"); };
    const auto paste = [this] {
        const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
        editor_.Paste(text.get());
    };
    const auto hide = [this] {
        const bool hidden = !editing_->IsHidden(editing_->Selection().back());
        for (const EntitySource source : editor_.Selection()) editor_.SetHidden(source, hidden);
    };
    const auto snap = [this] {
        constexpr float kReach = 5;  // metres
        if (!editor_.SnapToAnchor(editor_.Selection().back(), kReach)) Say("No free anchor is within 5 m.");
    };
    const auto add_child = [this] {
        const EntitySource made = editor_.Create("", editor_.Selection().back());
        if (made.alive()) editor_.Select({&made, 1});
    };
    const auto step_back = [this] {
        editor_.timeline()->Rewind(std::max(editor_.timeline()->frame() - 1, editor_.timeline()->first_frame()));
    };
    // clang-format off
    return {
        {File, "New scene...", "Ctrl+N", Needs::Editing, ask(Question::NewScene)},
        {File, "Save", "Ctrl+S", Needs::Nothing, [this] { Save(false); }},
        {File, "Revert...", "", Needs::Editing, ask(Question::Revert)},
        {File, "Quit", "Ctrl+Q", Needs::Nothing, [this] { Close(); }, true},
        {Edit, "Undo", "Ctrl+Z", Needs::Editing, [this] { editor_.Undo(); }},
        {Edit, "Redo", "Ctrl+Shift+Z", Needs::Editing, [this] { editor_.Redo(); }},
        {Edit, "Cut", "Ctrl+X", Needs::Selection, [this, remove] { Copy(); remove(); }, true},
        {Edit, "Copy", "Ctrl+C", Needs::Selection, [this] { Copy(); }},
        {Edit, "Paste", "Ctrl+V", Needs::Editing, paste},
        {Edit, "Duplicate", "Ctrl+D", Needs::Selection, [this] { Require(editor_.Duplicate(), "copied"); }},
        {Edit, "Rename", "F2", Needs::Selection, [this] { inspector_.FocusName(); }},
        {Edit, "Delete", "Delete", Needs::Selection, remove},
        {Edit, "Select all", "Ctrl+A", Needs::Editing, [this] { editor_.Select(editor_.Roots()); }, true},
        {Entity, "Create empty", "Ctrl+E", Needs::Editing, [this] { viewport_.Place(editor_, ""); }},
        {Entity, "Create child", "Ctrl+Shift+E", Needs::Selection, add_child},
        {Entity, "Make prefab...", "", Needs::Selection, ask(Question::MakePrefab)},
        {Entity, "Let fall and settle", "End", Needs::Selection, [this] { editor_.SettleSelection(); }, true},
        {Entity, "Snap to an anchor", "J", Needs::Selection, snap},
        {Entity, "Hide or show", "H", Needs::Selection, hide},
        {View, "Frame the selection", "F", Needs::Nothing, [this] { viewport_.Frame(subject()); }},
        {View, "Through the game's camera", "F4", Needs::Nothing, flip(viewport_.through_camera), false, &viewport_.through_camera},
        {View, "Grid", "", Needs::Editing, flip(viewport_.shows_grid), false, &viewport_.shows_grid},
        {View, "Move", "W", Needs::Editing, use(Tool::Move), true},
        {View, "Rotate", "E", Needs::Editing, use(Tool::Rotate)},
        {View, "Scale", "R", Needs::Editing, use(Tool::Scale)},
        {View, "Local axes", "X", Needs::Editing, flip(settings.local), false, &settings.local},
        {View, "Snap to the grid", "G", Needs::Editing, flip(settings.snap), false, &settings.snap},
        {View, "Help", "F1", Needs::Nothing, ask(Question::Help), true},
        {Game, "Play or stop", "F5", Needs::Nothing, [this] { TogglePlay(); }},
        {Game, "Pause or go on", "F6", Needs::Game, [this] { editor_.timeline()->set_paused(!editor_.timeline()->paused()); }},
        {Game, "A frame back", "F7", Needs::Game, step_back},
        {Game, "A frame forward", "F8", Needs::Game, [this] { editor_.timeline()->Step(); }},
    };
    // clang-format on
}

bool Workbench::CanTake(const Action& action) {
    if (action.needs == Needs::Nothing) return true;
    if (action.needs == Needs::Game) return playing_ != nullptr;
    return !playing_ && (action.needs == Needs::Editing || !editor_.session().file->selection.empty());
}

void Workbench::HandleKey(const SDL_KeyboardEvent& key) {
    const SDL_Keycode code = key.keysym.sym;
    if (code == SDLK_ESCAPE && !playing_ && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        viewport_.handles.dragging() ? viewport_.handles.Cancel(editor_) : editor_.Select({});
    }
    if (viewport_.flying() || viewport_.handles.dragging() || (code >= SDLK_LCTRL && code <= SDLK_RGUI)) return;
    const auto held = [&](int modifier, const char* name) { return (key.keysym.mod & modifier) != 0 ? name : ""; };
    const std::string name = fmt::format("{}{}{}{}", held(KMOD_CTRL, "Ctrl+"), held(KMOD_ALT, "Alt+"),
                                         held(KMOD_SHIFT, "Shift+"), SDL_GetKeyName(code));
    // The letters of a running game are its own.
    if (playing_ && !editor_.timeline()->paused() && name.size() == 1) return;
    subject().Attempt([&] {
        if (!playing_ && !editor_.KeyDown(name)) return;
        const std::string_view keys = name == "Ctrl+Y" ? "Ctrl+Shift+Z" : std::string_view(name);
        const bool repeats = keys.ends_with("+Z") || keys == "F7" || keys == "F8";
        for (const Action& action : actions_) {
            if (keys == action.keys && !keys.empty() && CanTake(action) && (repeats || key.repeat == 0))
                return action.run();
        }
    });
}

void Workbench::ShowMenu(Menu menu) {
    for (const Action& action : actions_) {
        if (action.menu != menu) continue;
        std::string label = action.label;
        bool enabled = CanTake(action);
        if (label == "Undo" || label == "Redo") {
            const std::string step = label == "Undo" ? editor_.UndoLabel() : editor_.RedoLabel();
            enabled = enabled && !step.empty();
            if (!step.empty()) label += ": " + step;
        }
        if (action.starts_group) ImGui::Separator();
        if (ImGui::MenuItem(label.c_str(), action.keys, action.checked != nullptr && *action.checked, enabled))
            pending_ = action.run;
    }
}

void Workbench::ShowContextMenu() {
    const std::vector<EntitySource> selection = editor_.Selection();
    const std::vector<EditorMenuItem> items =
        selection.empty() ? std::vector<EditorMenuItem>() : editor_.MenuOf(selection.back());
    for (const EditorMenuItem& item : items) {
        ImGui::PushID(&item);
        if (ImGui::MenuItem(item.label.c_str())) pending_ = [this, item] { editor_.Choose(item); };
        ImGui::PopID();
    }
    if (!items.empty()) ImGui::Separator();
    ShowMenu(Menu::Entity);
    ImGui::Separator();
    ShowMenu(Menu::Edit);
}

void Workbench::ShowMenuBar() {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!shown) return;
    int index = 0;
    for (const char* name : {"File", "Edit", "Entity", "View", "Game"}) {
        const auto menu = static_cast<Menu>(index++);
        if (!ImGui::BeginMenu(name)) continue;
        ShowMenu(menu);
        ImGui::EndMenu();
    }
    // The files that are open, and which has the panels.
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), Em(left_width_ + 0.25F)));
    for (const auto& [name, open] : editor_.session().files) {
        const std::string label = fmt::format("{0}{1}###{0}", name, open.modified() ? " •" : "");
        const bool is_shown = name == editor_.file();
        ImGui::PushStyleColor(ImGuiCol_Button, is_shown ? ImGui::GetColorU32(ImGuiCol_TabActive) : 0U);
        ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(is_shown ? ImGuiCol_Text : ImGuiCol_TextDisabled));
        if (ImGui::Button(label.c_str()) && !is_shown) pending_ = [this, file = name] { Open(file); };
        ImGui::PopStyleColor(2);
    }
    ImGui::EndMainMenuBar();
}

void Workbench::ShowVisualisers() {
    static constexpr auto kKinds = std::to_array<std::pair<std::string_view, const char*>>({{"", "No overlay"},
                                                                                            {"colliders", "Colliders"},
                                                                                            {"triggers", "Triggers"},
                                                                                            {"lines", "Trigger lines"},
                                                                                            {"paths", "Paths"},
                                                                                            {"hearing", "Hearing"},
                                                                                            {"sight", "Sight"},
                                                                                            {"forces", "Force fields"},
                                                                                            {"states", "States"},
                                                                                            {"all", "Everything"}});
    const auto* current = std::ranges::find(kKinds, editor_.visualiser(), [](const auto& kind) { return kind.first; });
    if (!BeginDropDown("##overlay", current != kKinds.end() ? current->second : editor_.visualiser().c_str())) return;
    for (const auto& kind : kKinds) {
        if (ImGui::Selectable(kind.second, &kind == current))
            pending_ = [this, &kind] { editor_.SetVisualiser(kind.first); };
    }
    ImGui::EndCombo();
}

void Workbench::Require(bool allowed, std::string_view done) {
    if (!allowed) Fail("a component does not let the selection be {}", done);
}

void Workbench::Copy() {
    const std::string text = editor_.Copy();
    Require(!text.empty(), "copied");
    SDL_SetClipboardText(text.c_str());
}

void Workbench::Save(bool overwrite) {
    const std::vector<std::string> files = editor_.Modified();
    const bool closes = std::exchange(closes_after_saving_, false);
    try {
        editor_.Save(overwrite);
    } catch (const Error&) {
        if (overwrite || editor_.Conflicts().empty()) throw;
        closes_after_saving_ = closes;
        return Ask(Question::Overwrite);
    }
    Say(files.empty() ? "There is nothing to save." : fmt::format("Saved {}.", fmt::join(files, " and ")));
    closed_ = closes;
}

void Workbench::Open(const std::string& file) {
    if (playing_) TogglePlay();
    editor_.Open(file);
    if (file.starts_with("prefabs/") && editor_.Selection().empty()) editor_.Select(editor_.Roots());
}

void Workbench::TogglePlay() {
    viewport_.through_camera = false;
    if (playing_) {
        sound_.reset();
        playing_.reset();
        return editor_.Stop();
    }
    wanted_tab_ = "Console";
    editor_.Play();
    ShowGame();
}

void Workbench::OpenRecording(const std::filesystem::path& file, const Registry& types) {
    if (playing_) TogglePlay();
    editor_.OpenRecording(file, types);
    ShowGame();
}

void Workbench::ShowGame() {
    viewport_.through_camera = true;
    wanted_tab_ = "Timeline";
    playing_ = SubjectFor(*editor_.timeline(), report_);
    sound_.emplace(*editor_.timeline(), speakers_, viewport_);
    game_hierarchy_ = {};
    last_frame_ = Clock::now();  // Loading is no part of the first frame.
    // What was selected stays so, where its path tells which it is.
    std::vector<Id> selection;
    for (const EntitySource source : editor_.Selection()) {
        const std::vector<tickwork::Entity> namesakes = editor_.game()->FindAll(source.name());
        const auto same = std::ranges::find(namesakes, source.path(), &tickwork::Entity::path);
        if (same != namesakes.end()) selection.push_back(same->id());
    }
    playing_->Select(selection);
}

}  // namespace tickwork::editor
