#pragma once

// The editor's window. workbench.cpp lays it out and runs it, menus.cpp has its actions, and dialogs.cpp its questions.

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "editor/ui/browser.h"
#include "editor/ui/console.h"
#include "editor/ui/game_sound.h"
#include "editor/ui/hierarchy.h"
#include "editor/ui/inspector.h"
#include "editor/ui/viewport.h"
#include "view/input_mapper.h"
#include "view/speakers.h"

namespace tickwork::editor {

class Workbench {
public:
    /// What is printed and reported goes to the console panel as well. Throws Error if there is no display.
    Workbench(const Project& project, const WorldOptions& options);

    /// Returns false once the user has closed it.
    bool RunFrame();
    /// As Editor::OpenRecording, and shows it.
    void OpenRecording(const std::filesystem::path& file, const Registry& types);

    [[nodiscard]] Editor& editor() { return editor_; }
    [[nodiscard]] const view::Window& window() const { return window_; }

private:
    using Clock = std::chrono::steady_clock;

    enum class Menu : std::uint8_t { File, Edit, Entity, View, Game };
    enum class Question : std::uint8_t { None, Close, Recover, Overwrite, Revert, NewScene, MakePrefab, Help };
    /// When an action can be taken.
    enum class Needs : std::uint8_t { Nothing, Editing, Selection, Game };

    struct Action {
        Menu menu;
        const char* label;
        const char* keys;  ///< As `Ctrl+Shift+Z`, or "".
        Needs needs;
        std::function<void()> run;
        bool starts_group = false;
        const bool* checked = nullptr;
    };

    [[nodiscard]] Subject& subject() { return playing_ ? *playing_ : *editing_; }
    [[nodiscard]] bool shows_recording() const { return playing_ && editor_.timeline()->replay() != nullptr; }
    [[nodiscard]] WorldOptions Routed(WorldOptions options);
    void Report(const Diagnostic& diagnostic);
    void Say(std::string text, ImU32 color = 0);

    void TakeInput();
    void Advance();
    void ShowPanels();
    void ShowMiddle(float width);
    void ShowPlayers();
    void ShowToolbar();
    void ShowBottomTabs();
    void ShowStatus();
    void UpdateTitle();

    std::vector<Action> MakeActions();
    [[nodiscard]] bool CanTake(const Action& action);
    void HandleKey(const SDL_KeyboardEvent& key);
    void ShowMenuBar();
    void ShowMenu(Menu menu);
    void ShowContextMenu();
    void ShowVisualisers();
    void Copy();
    void Save(bool overwrite);
    void Open(const std::string& file);
    void TogglePlay();
    /// Turns the panels to the world of the editor's timeline.
    void ShowGame();
    /// Throws the Error that says a hook has vetoed, unless `allowed`.
    static void Require(bool allowed, std::string_view done);

    void Ask(Question question);
    void ShowQuestion();
    void ShowQuestionBody();
    /// A row of answers, of which Enter gives the first. Escape, or one with no action, only closes the dialog.
    void ShowAnswers(std::initializer_list<std::pair<const char*, std::function<void()>>> answers);
    void Close();

    Subject::Report host_report_;
    Subject::Report report_ = [this](const Diagnostic& diagnostic) { Report(diagnostic); };
    ConsolePanel console_;
    std::string status_;
    ImU32 status_color_ = 0;
    Clock::time_point status_time_;

    view::Window window_;
    view::Speakers speakers_{report_};
    view::InputMapper mapper_;
    Viewport viewport_{window_, report_};
    Editor editor_;
    std::unique_ptr<Subject> editing_ = SubjectFor(editor_, report_);
    std::unique_ptr<Subject> playing_;  ///< Null unless the game is being played.
    std::optional<GameSound> sound_;    ///< Likewise.

    Hierarchy hierarchy_;
    Hierarchy game_hierarchy_;
    Inspector inspector_;
    Browser browser_;
    std::vector<Action> actions_ = MakeActions();
    std::function<void()> pending_;  ///< What a menu or a button asked for, done before the next frame is drawn.

    // In multiples of the font's height.
    float left_width_ = 16.5F;
    float right_width_ = 22;
    float bottom_height_ = 15;
    float browser_height_ = 19;

    Question question_ = Question::None;
    std::string answer_;
    bool closes_after_saving_ = false;
    bool only_selected_calls_ = false;
    const char* wanted_tab_ = nullptr;
    bool closed_ = false;
    std::string title_;
    Clock::time_point last_frame_ = Clock::now();
    Clock::time_point last_event_ = last_frame_;
};

}  // namespace tickwork::editor
