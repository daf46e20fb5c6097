#include "editor/ui/timeline_panel.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "editor/ui/widgets.h"
#include "tickwork/state/replay.h"

namespace tickwork::editor {
namespace {

float SecondsOf(const Timeline& timeline, std::int64_t frame) {
    const std::span<const TimelineCall> calls = timeline.CallsOf(frame);
    return calls.empty() ? 0 : calls.front().seconds;
}

std::string TimeText(double seconds) {
    return seconds >= 1e-4 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.3f} ms", seconds * 1e3);
}

/// A bar for each frame, as high as it was slow, and a line at the present one.
void ShowScrubber(Timeline& timeline, const Subject& subject) {
    const std::int64_t first = timeline.first_frame();
    const auto count = static_cast<float>(std::max<std::int64_t>(timeline.last_frame() - first, 1));
    const glm::vec2 corner = FromIm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(std::max(ImGui::GetContentRegionAvail().x, Em(2)), Em(2));
    ImGui::InvisibleButton("frames", ToIm(size));
    if (ImGui::IsItemActive()) {
        const float part = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.F, 1.F);
        const std::int64_t frame = std::min<std::int64_t>(first + std::lround(part * count), timeline.last_frame());
        timeline.set_paused(true);
        if (frame != timeline.frame()) subject.Attempt([&] { timeline.Rewind(frame); });
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ToIm(corner), ToIm(corner + size), ImGui::GetColorU32(ImGuiCol_FrameBg),
                       ImGui::GetStyle().FrameRounding);
    const int bars = static_cast<int>(std::clamp(size.x / Em(0.25F), 1.F, count));
    std::vector<float> heights;
    for (int bar = 0; bar < bars; ++bar)
        heights.push_back(SecondsOf(
            timeline, first + static_cast<std::int64_t>(count * static_cast<float>(bar) / static_cast<float>(bars))));
    const float highest = std::max(std::ranges::max(heights), 1e-6F);
    const float now = corner.x + (size.x * static_cast<float>(timeline.frame() - first) / count);
    const float width = size.x / static_cast<float>(bars);
    for (std::size_t bar = 0; bar < heights.size(); ++bar) {
        const float left = corner.x + (width * static_cast<float>(bar));
        const float height = std::max((size.y - Em(0.3F)) * std::sqrt(heights[bar] / highest), Em(0.15F));
        list.AddRectFilled({left, corner.y + size.y - height}, {left + std::max(1.F, width - 1), corner.y + size.y},
                           ImGui::GetColorU32(ImGuiCol_PlotHistogram, left < now ? 0.6F : 0.2F));
    }
    const float line = std::clamp(now, corner.x + 1, corner.x + size.x - 1);
    list.AddRectFilled({line - 1, corner.y}, {line + 1, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_Text));
}

void ShowCall(const TimelineCall& call, Subject& subject) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (ImGui::Selectable("##call", call.entity != 0 && subject.IsSelected(call.entity),
                          ImGuiSelectableFlags_SpanAllColumns))
        subject.Select({call.entity});
    ImGui::SameLine(0, Em(0.8F) * static_cast<float>(call.depth));
    call.type.empty() ? Dimmed(call.name) : Label(call.name);
    ImGui::TableNextColumn();
    Label(call.type);
    ImGui::TableNextColumn();
    if (call.entity != 0)
        Label(subject.Exists(call.entity) ? subject.EntityOf(call.entity).path() : fmt::format("(id {})", call.entity));
    ImGui::TableNextColumn();
    Dimmed(TimeText(call.seconds));
}

void ShowDivergence(const Divergence& divergence) {
    Label(fmt::format("The replay differs from the recording in frame {}, so it ends here.", divergence.frame),
          kErrorColor);
    if (divergence.differences.empty())
        return Hint("A light recording holds only checksums; a full one names the field.");
    if (!BeginList({{"Value", 3}, {"Recorded", 2}, {"Replayed", 2}})) return;
    for (const auto& [where, recorded, replayed] : divergence.differences) {
        ImGui::TableNextRow();
        for (const std::string& text : {where, recorded, replayed}) {
            ImGui::TableNextColumn();
            Label(text);
        }
    }
    ImGui::EndTable();
}

}  // namespace

void ShowTransport(Timeline& timeline, const Subject& subject) {
    const std::int64_t frame = timeline.frame();
    const float gap = Em(0.2F);
    if (IconButton(Icon::Back, "A frame back") && frame > timeline.first_frame())
        subject.Attempt([&] { timeline.Rewind(frame - 1); });
    ImGui::SameLine(0, gap);
    if (IconButton(timeline.paused() ? Icon::Play : Icon::Pause, "Pause, or go on from this frame"))
        timeline.set_paused(!timeline.paused());
    ImGui::SameLine(0, gap);
    if (IconButton(Icon::Forward, "A frame forward")) subject.Attempt([&] { timeline.Step(); });
}

void ShowTimeline(Timeline& timeline, Subject& subject, bool& only_selected) {
    ShowScrubber(timeline, subject);
    ShowTransport(timeline, subject);
    const World& world = timeline.world();
    ImGui::SameLine();
    Label(fmt::format("Frame {}", timeline.frame()));
    ImGui::SameLine();
    Dimmed(fmt::format("of {}   tick {}   {:.2f} s", timeline.last_frame(), world.tick(), world.time()));
    ImGui::SameLine(std::max(ImGui::GetContentRegionMax().x - Em(7.5F), Em(22)));
    ImGui::Checkbox("Only selected", &only_selected);
    if (const Replay* replay = timeline.replay()) {
        if (const std::optional<Divergence>& divergence = replay->divergence()) return ShowDivergence(*divergence);
    }

    const std::span<const TimelineCall> all = timeline.CallsOf(timeline.frame() - 1);
    std::vector<const TimelineCall*> calls;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool is_empty_phase = all[i].type.empty() && (i + 1 == all.size() || all[i + 1].depth <= all[i].depth);
        if (only_selected ? all[i].entity != 0 && subject.IsSelected(all[i].entity) : !is_empty_phase)
            calls.push_back(&all[i]);
    }
    if (!BeginList({{"What ran, in order", 3}, {"Component", 2}, {"Entity", 3}, {"Time", 1.2F}})) return;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(calls.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            ShowCall(*calls[static_cast<std::size_t>(i)], subject);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

void ShowProfiler(const Timeline& timeline) {
    constexpr std::int64_t kFrames = 30;
    struct Cost {
        double seconds = 0;
        double calls = 0;
    };
    std::map<std::pair<std::string_view, std::string_view>, Cost> costs;
    const std::int64_t end = timeline.frame();
    const std::int64_t begin = std::max(end - kFrames, timeline.first_frame());
    double total = 0;
    double frames = 0;  // A jump through a recording leaves out the calls of those that it passes.
    for (std::int64_t frame = begin; frame < end; ++frame) {
        frames += timeline.CallsOf(frame).empty() ? 0 : 1;
        std::vector<Cost*> open;  // What each is inside, whose own time it is not.
        for (const TimelineCall& call : timeline.CallsOf(frame)) {
            open.resize(static_cast<std::size_t>(call.depth));
            (open.empty() ? total : open.back()->seconds) += open.empty() ? call.seconds : -call.seconds;
            Cost& cost = *open.emplace_back(&costs[{call.type, call.name}]);
            cost.seconds += call.seconds;
            ++cost.calls;
        }
    }
    if (total <= 0) return Hint("No frame has run yet.");
    Label(TimeText(total / frames) + " a frame");
    ImGui::SameLine();
    Dimmed(fmt::format("over the last {}, without drawing; {} entities", frames, timeline.world().Count().entities));
    std::vector<std::pair<std::pair<std::string_view, std::string_view>, Cost>> ranked(costs.begin(), costs.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second.seconds; });
    if (!BeginList(
            {{"Callback or phase", 2}, {"Component", 2}, {"Calls a frame", 1.3F}, {"Own time", 1.3F}, {"Share", 2.5F}}))
        return;
    for (const auto& [what, cost] : ranked) {
        ImGui::TableNextRow();
        for (const std::string& text : {std::string(what.second), std::string(what.first),
                                        fmt::format("{:.4g}", cost.calls / frames), TimeText(cost.seconds / frames)}) {
            ImGui::TableNextColumn();
            Label(text);
        }
        ImGui::TableNextColumn();
        ImGui::ProgressBar(static_cast<float>(cost.seconds / total), {-1, Em(1)}, "");
    }
    ImGui::EndTable();
}

}  // namespace tickwork::editor
