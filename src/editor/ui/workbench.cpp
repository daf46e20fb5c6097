#include "editor/ui/workbench.h"

#include <algorithm>
#include <thread>

#include <SDL.h>
#include <fmt/format.h>

#include "editor/ui/timeline_panel.h"
#include "editor/ui/variables_panel.h"

namespace tickwork::editor {
namespace {

constexpr float kSplitterWidth = 0.25F;  // Of the font's height, as all lengths here.
constexpr float kLeastPanel = 6;

/// A gap between two panels that can be dragged. `sign` says whether `length` grows or shrinks as it goes right or
/// down.
void Splitter(const char* id, bool upright, float sign, float& length, float room) {
    const ImVec2 free = ImGui::GetContentRegionAvail();
    const float width = std::round(Em(kSplitterWidth));
    ImGui::InvisibleButton(id, upright ? ImVec2(width, std::max(free.y, 1.F)) : ImVec2(std::max(free.x, 1.F), width));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) length += sign * (upright ? moved.x : moved.y) / Em(1);
    length = std::clamp(length, kLeastPanel, std::max(kLeastPanel, room / Em(1)));
}

/// Panels touch each other, and have the style's own spacing inside.
void Panel(const char* id, ImVec2 size, const std::function<void()>& show, bool padded = true) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_WindowBg));
    ImGui::BeginChild(id, size, false,
                      (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0) | ImGuiWindowFlags_NoScrollbar |
                          ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    show();
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

void Column(const char* id, float width, const std::function<void()>& show) {
    ImGui::BeginChild(id, {width, 0}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    show();
    ImGui::EndChild();
    ImGui::SameLine(0, 0);
}

void Switch(const char* label, bool& on, const char* tip) {
    if (Choice(label, on, tip)) on = !on;
}

void RowSplitter(const char* id, float& height) {
    Splitter(id, false, -1, height, ImGui::GetWindowHeight() * 0.7F);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

}  // namespace

Workbench::Workbench(const Project& project, const WorldOptions& options)
    : host_report_(options.report), window_({"Tickwork", {1600, 900}}), editor_(project, {.world = Routed(options)}) {
    ImGui::GetIO().ConfigDragClickToInputText = true;
    inspector_.open_prefab = [this](const std::string& id) {
        pending_ = [this, id] { Open(FileOf(editor_.project(), "prefabs", id)); };
    };
    browser_.open = [this](const std::string& file) { pending_ = [this, file] { Open(file); }; };
    browser_.place = [this](const std::string& prefab) { viewport_.Place(editor_, prefab); };
    for (const Diagnostic& warning : project.warnings()) console_.Report(warning);
}

WorldOptions Workbench::Routed(WorldOptions options) {
    options.print = [this, print = options.print](std::string_view line) {
        console_.Print(line);
        if (print) print(line);
    };
    options.report = report_;
    return options;
}

void Workbench::Report(const Diagnostic& diagnostic) {
    console_.Report(diagnostic);
    if (diagnostic.message != status_ && host_report_) host_report_(diagnostic);
    Say(diagnostic.message, diagnostic.severity == Severity::Error ? kErrorColor : kWarningColor);
}

void Workbench::Say(std::string text, ImU32 color) {
    status_ = std::move(text);
    status_color_ = color;
    status_time_ = Clock::now();
}

bool Workbench::RunFrame() {
    if (pending_) subject().Attempt(std::exchange(pending_, {}));
    TakeInput();
    Advance();
    UpdateTitle();
    window_.BeginFrame();
    ShowMenuBar();
    ShowPanels();
    ShowQuestion();
    window_.EndFrame();

    // Left alone, it draws seldom, but wakes for the first event.
    constexpr std::chrono::milliseconds kShortestFrame{4};
    constexpr int kIdleMilliseconds = 100;
    const bool runs = playing_ && !editor_.timeline()->paused();
    if (!runs && !ImGui::IsAnyMouseDown() && Clock::now() > last_event_ + std::chrono::seconds(2))
        SDL_WaitEventTimeout(nullptr, kIdleMilliseconds);
    std::this_thread::sleep_until(last_frame_ + kShortestFrame);
    return !closed_;
}

void Workbench::TakeInput() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_played = playing_ && !shows_recording();
    if (is_played) mapper_.Follow(*editor_.game(), viewport_.area());
    const bool game_takes_text = is_played && editor_.game()->System<Ui>().typing() && !editor_.timeline()->paused();
    for (const SDL_Event& event : window_.PollEvents()) {
        last_event_ = Clock::now();
        if (event.type == SDL_QUIT) Close();
        const bool is_typing = io.WantTextInput || question_ != Question::None;
        if (event.type == SDL_KEYDOWN && !is_typing && !game_takes_text) HandleKey(event.key);
        const bool is_mouse =
            event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEWHEEL;
        const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT;
        const bool is_ours = is_mouse ? !viewport_.hovered() : is_key && (is_typing || viewport_.flying());
        if (!is_ours) mapper_.Handle(event);
    }
    if (!playing_ || shows_recording() || editor_.timeline()->paused()) mapper_.ReleaseAll();
}

void Workbench::Advance() {
    const Clock::time_point now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
    const bool runs = playing_ && !editor_.timeline()->paused();
    subject().Attempt([&] {
        // Both would change a recorded run.
        if (playing_ && !shows_recording()) {
            editor_.game()->set_diagnostics(!editor_.visualiser().empty());
            if (runs) mapper_.Feed(*editor_.game(), viewport_.player);
        }
        editor_.Update(seconds);
    });
    if (!runs) speakers_.StopAll();
    if (question_ == Question::None && !playing_ && editor_.HasRecovery()) Ask(Question::Recover);
}

void Workbench::UpdateTitle() {
    std::string title = fmt::format("{}{} - {} - Tickwork", editor_.file(), editor_.Modified().empty() ? "" : " *",
                                    editor_.project().settings().name);
    if (playing_)
        title += editor_.timeline()->paused() ? fmt::format(" (paused at frame {})", editor_.timeline()->frame())
                                              : " (playing)";
    if (std::exchange(title_, title) != title) window_.SetTitle(title);
}

void Workbench::ShowPanels() {
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(screen.WorkPos);
    ImGui::SetNextWindowSize(screen.WorkSize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("Panels", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);
    const auto heading = [&](const char* text) {
        ImGui::PushFont(window_.bold_font());
        Label(text);
        ImGui::PopFont();
    };
    const float gap = std::round(Em(kSplitterWidth));
    ImGui::BeginChild("columns", {0, -ImGui::GetFrameHeightWithSpacing()}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    Column("left", std::round(Em(left_width_)), [&] {
        Panel("hierarchy", {0, -std::round(Em(browser_height_))}, [&] {
            const char* game = shows_recording() ? "Recording" : "Running game";
            heading(playing_ ? game : "Hierarchy");
            playing_ ? game_hierarchy_.Show(*playing_) : hierarchy_.Show(*editing_, [this] { ShowContextMenu(); });
        });
        RowSplitter("rows", browser_height_);
        Panel("browser", {0, 0}, [&] {
            ImGui::BeginDisabled(playing_ != nullptr);
            browser_.Show(*editing_);
            ImGui::EndDisabled();
        });
    });
    Splitter("left edge", true, 1, left_width_, screen.WorkSize.x * 0.4F);
    ImGui::SameLine(0, 0);
    ShowMiddle(-std::round(Em(right_width_)) - gap);
    Splitter("right edge", true, -1, right_width_, screen.WorkSize.x * 0.45F);
    ImGui::SameLine(0, 0);
    Panel("inspector", {0, 0}, [&] {
        heading("Inspector");
        if (playing_) {
            ImGui::SameLine();
            Label(shows_recording() ? "a recording cannot be changed" : "changes last until you stop", kPlayColor);
        }
        inspector_.Show(subject());
    });
    ImGui::EndChild();
    ShowStatus();
    ImGui::End();
}

void Workbench::ShowMiddle(float width) {
    Column("middle", width, [&] {
        const float padding = ImGui::GetStyle().WindowPadding.y;
        Panel("toolbar", {0, ImGui::GetFrameHeight() + (2 * padding)}, [&] { ShowToolbar(); });
        Panel(
            "viewport", {0, -std::round(Em(bottom_height_))},
            [&] {
                viewport_.Show(subject(), editor_, [this] { ShowContextMenu(); });
                const glm::vec2 corner = FromIm(ImGui::GetWindowPos());
                if (playing_) {
                    ImGui::GetWindowDrawList()->AddRect(
                        ToIm(corner + 1.F), ToIm(corner + FromIm(ImGui::GetWindowSize()) - 1.F),
                        editor_.timeline()->paused() ? kWarningColor : kPlayColor, 0, 0, 2);
                }
            },
            false);
        RowSplitter("rows", bottom_height_);
        Panel("bottom", {0, 0}, [&] { ShowBottomTabs(); });
    });
}

void Workbench::ShowPlayers() {
    const int players = editor_.game()->project().settings().players;
    viewport_.player = std::min(viewport_.player, players);
    if (players == 1) return;
    ImGui::SameLine(0, Em(1));
    ImGui::SetNextItemWidth(Em(6));
    if (!ImGui::BeginCombo("##player", fmt::format("Player {}", viewport_.player).c_str())) return;
    for (int player = 1; player <= players; ++player) {
        if (ImGui::Selectable(fmt::format("Player {}", player).c_str(), player == viewport_.player))
            viewport_.player = player;
    }
    ImGui::EndCombo();
}

void Workbench::ShowToolbar() {
    HandleSettings& settings = viewport_.settings;
    const float near = Em(0.2F);
    if (IconButton(playing_ ? Icon::Stop : Icon::Play, playing_ ? "Stop, and go back to editing (F5)" : "Play (F5)",
                   true, playing_ ? kErrorColor : kPlayColor)) {
        pending_ = [this] { TogglePlay(); };
    }
    ImGui::SameLine(0, Em(1));
    if (playing_) {
        ShowTransport(*editor_.timeline(), *playing_);
        ShowPlayers();
    } else {
        if (Choice("Move", settings.tool == Tool::Move, "W")) settings.tool = Tool::Move;
        ImGui::SameLine(0, near);
        if (Choice("Rotate", settings.tool == Tool::Rotate, "E")) settings.tool = Tool::Rotate;
        ImGui::SameLine(0, near);
        if (Choice("Scale", settings.tool == Tool::Scale, "R")) settings.tool = Tool::Scale;
        ImGui::SameLine(0, Em(1));
        Switch("Local", settings.local, "Along the entity's axes instead of the world's (X)");
        ImGui::SameLine(0, near);
        Switch("Snap", settings.snap, "To the grid (G). Holding Ctrl switches it over");
        ImGui::SameLine(0, near);
        ImGui::SetNextItemWidth(Em(3.6F));
        if (settings.tool == Tool::Rotate) {
            ImGui::DragFloat("##angle", &settings.angle, 0.5F, 1, 180, "%.0f°", ImGuiSliderFlags_AlwaysClamp);
        } else {
            ImGui::DragFloat("##grid", &settings.grid, 0.01F, 0.01F, 100, "%.3g m", ImGuiSliderFlags_AlwaysClamp);
        }
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x - Em(13.4F)));
    Switch("Camera", viewport_.through_camera, "Look through the game's camera (F4)");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ShowVisualisers();
}

void Workbench::ShowBottomTabs() {
    if (!ImGui::BeginTabBar("tabs")) return;
    const std::string_view wanted = wanted_tab_ != nullptr ? std::exchange(wanted_tab_, nullptr) : "";
    const auto tab = [&](std::string_view name, int count, const std::function<void()>& show) {
        const std::string label =
            count > 0 ? fmt::format("{0} ({1})###{0}", name, count) : fmt::format("{0}###{0}", name);
        if (!ImGui::BeginTabItem(label.c_str(), nullptr, name == wanted ? ImGuiTabItemFlags_SetSelected : 0)) return;
        show();
        ImGui::EndTabItem();
    };
    tab("Console", console_.problems(), [&] { console_.Show(subject()); });
    tab("Timeline", 0, [&] {
        playing_
            ? ShowTimeline(*editor_.timeline(), *playing_, only_selected_calls_)
            : Hint("Play the game (F5), and you can drag back through its frames here and go on from any of them.");
    });
    tab("Profiler", 0,
        [&] { playing_ ? ShowProfiler(*editor_.timeline()) : Hint("Play the game (F5) to see where its time goes."); });
    if (playing_) {
        tab("Services", 0, [&] { ShowServices(*playing_); });
        tab("Globals", 0, [&] { ShowGlobals(*playing_); });
        tab("Tasks", 0, [&] { ShowTasks(*playing_); });
    }
    ImGui::EndTabBar();
}

void Workbench::ShowStatus() {
    constexpr std::chrono::seconds kShownFor{8};
    ImGui::SetCursorPosX(ImGui::GetStyle().WindowPadding.x);
    if (const std::vector<std::string> conflicts = editor_.Conflicts();
        !conflicts.empty() && Clock::now() > status_time_ + (kShownFor / 4)) {
        Label(fmt::format("{} has changed on disk. Save asks before overwriting it; File > Revert takes it up.",
                          fmt::join(conflicts, " and ")),
              kWarningColor);
    } else if (!status_.empty() && Clock::now() < status_time_ + kShownFor) {
        Label(status_, status_color_);
    } else {
        status_.clear();
        Dimmed(playing_ ? "F5 stop     F6 pause     F7 a frame back     F8 a frame forward     F4 camera"
                        : "Right button and WASD fly     Alt and left button orbit     Wheel zooms     F frames the "
                          "selection     F1 help");
    }
}

}  // namespace tickwork::editor
