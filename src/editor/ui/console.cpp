#include "editor/ui/console.h"

#include <charconv>

#include <fmt/core.h>

#include "editor/ui/widgets.h"

namespace tickwork::editor {

void ConsolePanel::Print(std::string_view line) { Add({.text = std::string(line)}); }

void ConsolePanel::Report(const Diagnostic& diagnostic) {
    constexpr std::string_view kEntityNote = "in entity ";
    constexpr std::string_view kIdNote = " (id ";
    Line line{diagnostic.message, diagnostic.ToString(), diagnostic.severity};
    if (!diagnostic.place.file.empty())
        line.text = fmt::format("{}:{}: {}", diagnostic.place.file, diagnostic.place.line, line.text);
    for (const std::string& note : diagnostic.notes) {
        const std::size_t id = note.rfind(kIdNote);
        if (!note.starts_with(kEntityNote) || id == std::string::npos) continue;
        line.entity = note.substr(kEntityNote.size(), id - kEntityNote.size());
        std::from_chars(note.data() + id + kIdNote.size(), note.data() + note.size(), line.id);
    }
    Add(std::move(line));
}

void ConsolePanel::Add(Line line) {
    constexpr std::size_t kMostLines = 2000;
    std::ranges::replace(line.text, '\n', ' ');
    if (!lines_.empty() && lines_.back().text == line.text && lines_.back().details == line.details) {
        ++lines_.back().count;
        return;
    }
    if (!line.details.empty()) ++problems_;
    lines_.push_back(std::move(line));
    if (lines_.size() > kMostLines) lines_.pop_front();
}

/// The error may be of another world than the one shown, where ids differ; and a path may be shared or out of date.
void ConsolePanel::Select(Subject& subject, const Line& line) {
    subject.Attempt([&] {
        const Entity by_id = subject.world().FindById(line.id);
        const Entity entity =
            by_id.alive() && by_id.path() == line.entity ? by_id : subject.world().Find('/' + line.entity);
        if (entity.alive()) subject.Select({subject.IdOf(entity)});
    });
}

void ConsolePanel::Show(Subject& subject) {
    if (ImGui::Button("Clear")) *this = {};
    ImGui::SameLine();
    ImGui::Checkbox("Only problems", &only_problems_);
    ImGui::BeginChild("lines");
    std::vector<const Line*> shown;
    for (const Line& line : lines_) {
        if (!only_problems_ || !line.details.empty()) shown.push_back(&line);
    }
    if (shown.empty()) Hint("What scripts print, and every error and warning, appears here.");
    std::optional<Line> clicked;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(shown.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Line& line = *shown[static_cast<std::size_t>(i)];
            ImGui::PushID(i);
            if (ImGui::Selectable("##line") && line.id != 0) clicked = line;
            ImGui::PopID();
            Tip(line.details);
            ImGui::SameLine(Em(0.2F));
            if (line.id != 0) {
                Label(line.entity, kPrefabColor);
                ImGui::SameLine();
            }
            const ImU32 color = line.severity == Severity::Error ? kErrorColor : kWarningColor;
            Label(line.count > 1 ? fmt::format("{}  ({} times)", line.text, line.count) : line.text,
                  line.details.empty() ? 0 : color);
        }
    }
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    if (clicked) Select(subject, *clicked);
}

}  // namespace tickwork::editor
