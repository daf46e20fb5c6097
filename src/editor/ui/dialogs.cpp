// The questions that the window asks, one at a time.

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "base/fail.h"
#include "editor/ui/workbench.h"

namespace tickwork::editor {
namespace {

void ShowMouseHelp() {
    constexpr auto kUses = std::to_array<std::pair<const char*, const char*>>({
        {"Click", "Select; with Ctrl or Shift, add or take away"},
        {"Right button", "Look around, and fly with W A S D Q E; Shift is faster"},
        {"Alt and left button", "Orbit; with Shift, pan. The middle button does the same"},
        {"Wheel", "Nearer and farther"},
        {"Drag a handle", "Ctrl switches snapping over, and Escape takes it back"},
        {"Let go of a handle", "Joins an anchor that is near, unless Shift is held"},
        {"Drag a row", "Onto a row to reparent, or onto a field to refer to it"},
        {"A number", "Drag it, or click and type"},
    });
    for (const auto& [gesture, use] : kUses) {
        Label(gesture);
        ImGui::SameLine(Em(9.5F));
        Dimmed(use);
    }
    Hint("The menus show the keys.");
}

}  // namespace

void Workbench::Ask(Question question) {
    question_ = question;
    answer_.clear();
    if (question != Question::Overwrite) closes_after_saving_ = false;
}

void Workbench::Close() {
    editor_.EndStep();
    closed_ = editor_.Modified().empty();
    if (!closed_) Ask(Question::Close);
}

void Workbench::ShowQuestion() {
    if (question_ != Question::None && !ImGui::IsPopupOpen("question")) ImGui::OpenPopup("question");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.6F});
    ImGui::SetNextWindowSize({Em(question_ == Question::Help ? 34 : 28), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {Em(1.2F), Em(1)});
    const bool shown =
        ImGui::BeginPopupModal("question", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!shown) return;
    ShowQuestionBody();
    if (question_ == Question::None) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void Workbench::ShowQuestionBody() {
    const auto say = [&](const std::string& question, const std::string& more) {
        ImGui::PushFont(window_.bold_font());
        Label(question);
        ImGui::PopFont();
        Hint(more);
    };
    const auto ask_name = [&](const char* hint) {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-1);
        ImGui::InputTextWithHint("##name", hint, &answer_);
    };
    const auto discard = [this] {
        editor_.Abandon();
        closed_ = true;
    };
    const auto save_and_close = [this] {
        closes_after_saving_ = true;
        Save(false);
    };
    switch (question_) {
        case Question::None:
            return;
        case Question::Close:
            say("Save before closing?",
                fmt::format("There are unsaved edits in {}.", fmt::join(editor_.Modified(), " and ")));
            return ShowAnswers({{"Save", save_and_close}, {"Don't save", discard}, {"Cancel", {}}});
        case Question::Recover:
            say("Recover unsaved work?",
                fmt::format("The editor ended before {} was saved, and kept the edits.", editor_.file()));
            return ShowAnswers({{"Recover", [this] { editor_.Recover(); }},
                                {"Discard", [this] { editor_.DiscardRecovery(); }},
                                {"Quit", [this] { Close(); }}});
        case Question::Overwrite:
            say("Overwrite the changes on disk?", fmt::format("Something else has changed {} since it was opened.",
                                                              fmt::join(editor_.Conflicts(), " and ")));
            return ShowAnswers({{"Cancel", {}}, {"Overwrite", [this] { Save(true); }}});
        case Question::Revert:
            say("Drop the unsaved edits?",
                fmt::format("{} goes back to what is on disk. That cannot be undone.", editor_.file()));
            return ShowAnswers({{"Cancel", {}}, {"Revert", [this] { editor_.Revert(editor_.file()); }}});
        case Question::NewScene:
            say("New scene", "It is written to scenes/ when you save.");
            ask_name("cellar");
            return ShowAnswers(
                {{"Create", [this] { Open(FileOf(editor_.project(), "scenes", answer_)); }}, {"Cancel", {}}});
        case Question::MakePrefab:
            say("Make a prefab", "The selection is written to prefabs/ now, and an instance takes its place.");
            ask_name("props/lamp");
            return ShowAnswers({{"Make", [this] { Require(editor_.MakePrefab(answer_) != EntitySource(), "copied"); }},
                                {"Cancel", {}}});
        case Question::Help:
            say("The mouse", "");
            ShowMouseHelp();
            return ShowAnswers({{"Close", {}}});
    }
}

void Workbench::ShowAnswers(std::initializer_list<std::pair<const char*, std::function<void()>>> answers) {
    const auto pressed = [](ImGuiKey key) {
        return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
    };
    const float width = Em(6.5F);
    ImGui::Dummy({0, Em(0.3F)});
    const auto count = static_cast<float>(answers.size());
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - (count * width) -
                         ((count - 1) * ImGui::GetStyle().ItemSpacing.x));
    bool is_first = true;
    bool answered = pressed(ImGuiKey_Escape);
    for (const auto& [label, action] : answers) {
        if (!is_first) ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(is_first ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        if (ImGui::Button(label, {width, 0}) || (is_first && pressed(ImGuiKey_Enter))) {
            pending_ = action;
            answered = true;
        }
        ImGui::PopStyleColor();
        is_first = false;
    }
    if (!answered) return;
    closes_after_saving_ = closes_after_saving_ && pending_;
    question_ = Question::None;
}

}  // namespace tickwork::editor
