#include "editor/ui/widgets.h"

#include <array>
#include <initializer_list>
#include <utility>

#include <glm/common.hpp>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace tickwork::editor {

ImU32 AxisColor(int axis) {
    constexpr std::array kColors{IM_COL32(235, 95, 95, 255), IM_COL32(125, 205, 90, 255), IM_COL32(85, 150, 245, 255)};
    return kColors.at(static_cast<std::size_t>(axis));
}

void PaintIcon(Icon icon, glm::vec2 center, ImU32 color, ImDrawList& list) {
    const float unit = Em(1) / 16;
    center = glm::round(center);
    const auto at = [&](float x, float y) { return ToIm(center + (glm::vec2(x, y) * unit)); };
    const auto stroke = [&](std::initializer_list<glm::vec2> points) {
        for (const glm::vec2 point : points) list.PathLineTo(at(point.x, point.y));
        list.PathStroke(color, 0, 1.4F * unit);
    };
    const auto bar = [&](float left, float right) { list.AddRectFilled(at(left, -5), at(right, 5), color, unit); };
    switch (icon) {
        case Icon::Play:
            return list.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), color);
        case Icon::Pause:
            bar(-4, -1);
            return bar(1, 4);
        case Icon::Stop:
            return bar(-5, 5);
        case Icon::Back:
            bar(-5, -3);
            return list.AddTriangleFilled(at(5, -5), at(5, 5), at(-3, 0), color);
        case Icon::Forward:
            bar(3, 5);
            return list.AddTriangleFilled(at(-5, -5), at(3, 0), at(-5, 5), color);
        case Icon::Closed:
            return stroke({{-2, -4}, {2, 0}, {-2, 4}});
        case Icon::Open:
            return stroke({{-4, -2}, {0, 2}, {4, -2}});
        case Icon::Eye:
            list.AddCircleFilled(at(0, 0), 2 * unit, color);
            stroke({{-6, 0}, {-3, -3}, {0, -4}, {3, -3}, {6, 0}});
            [[fallthrough]];
        case Icon::ShutEye:
            return stroke({{-6, 0}, {-3, 3}, {0, 4}, {3, 3}, {6, 0}});
        case Icon::Revert:
            stroke({{-1, -5}, {-4, -2}, {-1, 1}});
            return stroke({{-4, -2}, {2, -2}, {4, 0}, {4, 2}, {2, 4}, {-2, 4}});
        case Icon::Cross:
            stroke({{-3.5, -3.5}, {3.5, 3.5}});
            return stroke({{-3.5, 3.5}, {3.5, -3.5}});
        case Icon::Plus:
            stroke({{-4.5, 0}, {4.5, 0}});
            return stroke({{0, -4.5}, {0, 4.5}});
        case Icon::Cube:
            stroke({{0, 0}, {0, 5.5}, {-4.8, 2.7}, {-4.8, -2.7}, {0, -5.5}, {4.8, -2.7}, {4.8, 2.7}, {0, 5.5}});
            return stroke({{-4.8, -2.7}, {0, 0}, {4.8, -2.7}});
        case Icon::Dot:
            return list.AddCircle(at(0, 0), 3 * unit, color, 0, 1.4F * unit);
    }
}

bool IconButton(Icon icon, const char* name, bool framed, ImU32 color) {
    const float side = ImGui::GetFrameHeight();
    if (!framed) ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushID(name);
    const bool pressed = ImGui::Button("", {framed ? side * 1.35F : side, side});
    ImGui::PopID();
    if (!framed) ImGui::PopStyleColor();
    const ImGuiCol plain = framed || ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled;
    PaintIcon(icon, (FromIm(ImGui::GetItemRectMin()) + FromIm(ImGui::GetItemRectMax())) / 2.F,
              color != 0 ? ImGui::GetColorU32(color) : ImGui::GetColorU32(plain));
    Tip(name);
    return pressed;
}

bool Choice(const char* label, bool on, const char* tip) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? ImGui::GetColorU32(ImGuiCol_ButtonActive) : 0U);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    Tip(tip);
    return pressed;
}

bool BeginDropDown(const char* id, const char* shown) {
    const float side = ImGui::GetFrameHeight();
    const glm::vec2 arrow =
        FromIm(ImGui::GetCursorScreenPos()) + glm::vec2(ImGui::CalcItemWidth() - (side / 2), side / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool open = ImGui::BeginCombo(id, shown, ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
    PaintIcon(Icon::Open, arrow, ImGui::GetColorU32(ImGuiCol_TextDisabled), list);
    return open;
}

void Label(std::string_view text, ImU32 color) {
    if (color != 0) ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : std::to_address(text.end()));
    if (color != 0) ImGui::PopStyleColor();
}

void Dimmed(std::string_view text) { Label(text, ImGui::GetColorU32(ImGuiCol_TextDisabled)); }

void Hint(std::string_view text) {
    ImGui::Spacing();
    ImGui::PushTextWrapPos(0);
    Dimmed(text);
    ImGui::PopTextWrapPos();
}

void Tip(std::string_view text) {
    constexpr float kRest = 0.45F;  // seconds
    const bool is_early = ImGui::GetHoveredID() != 0 && ImGui::GetCurrentContext()->HoveredIdTimer < kRest;
    if (text.empty() || !ImGui::IsItemHovered() || is_early || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(Em(24));
    Label(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool BeginList(std::initializer_list<std::pair<const char*, float>> columns) {
    constexpr ImGuiTableFlags kListFlags =
        ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp;
    if (!ImGui::BeginTable("list", static_cast<int>(columns.size()), kListFlags)) return false;
    for (const auto& [name, share] : columns) ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthStretch, share);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    return true;
}

bool SearchBox(const char* hint, std::string& text) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", hint, &text, ImGuiInputTextFlags_AutoSelectAll);
    return ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter));
}

bool PopupSearchBox(std::string& text) {
    if (ImGui::IsWindowAppearing()) {
        text.clear();
        ImGui::SetKeyboardFocusHere();
    }
    return SearchBox("Search", text);
}

bool TextBox::Show(const char* id, std::string& text, const char* hint) {
    const ImGuiID own = ImGui::GetID(id);
    std::string shown = own == typing_in_ ? typed_ : text;
    if (ImGui::InputTextWithHint(id, hint, &shown, ImGuiInputTextFlags_AutoSelectAll)) {
        typing_in_ = own;
        typed_ = shown;
    }
    if (own != typing_in_ || ImGui::IsItemActive()) return false;
    typing_in_ = 0;
    return std::exchange(text, typed_) != typed_;
}

void OfferText(const char* kind, const std::string& text) {
    if (!ImGui::BeginDragDropSource()) return;
    ImGui::SetDragDropPayload(kind, text.c_str(), text.size() + 1);
    Label(text);
    ImGui::EndDragDropSource();
}

std::string AcceptText(const char* kind) {
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(kind);
    return payload != nullptr ? static_cast<const char*>(payload->Data) : "";
}

}  // namespace tickwork::editor
