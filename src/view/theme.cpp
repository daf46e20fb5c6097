#include "view/theme.h"

#include <initializer_list>

#include <imgui.h>

namespace tickwork::view {

void ApplyTheme(ImGuiStyle& style) {
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {8, 5};
    style.ItemInnerSpacing = {5, 4};
    style.IndentSpacing = 16;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 9;
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, unsigned rgb, float opacity = 1) {
        const ImColor color(static_cast<int>(rgb >> 16U), static_cast<int>((rgb >> 8U) & 0xFFU),
                            static_cast<int>(rgb & 0xFFU), static_cast<int>(opacity * 255));
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    constexpr unsigned kAccent = 0x5B9DF0;
    paint({ImGuiCol_Text}, 0xDDE1E8);
    paint({ImGuiCol_TextDisabled}, 0x858D9B);
    paint({ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed}, 0x181B20);
    paint({ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused}, 0x21252C);
    paint({ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg}, 0x282D35);
    paint({ImGuiCol_FrameBg}, 0x16191E);
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, 0x2F3640);
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong}, 0x353B46);
    paint({ImGuiCol_Button, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive}, 0x363D49);
    paint({ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab}, 0x454E5D);
    paint({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, 0x5A6577);
    paint({ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip}, 0, 0);
    paint({ImGuiCol_TableRowBgAlt}, 0xFFFFFF, 0.025F);
    paint({ImGuiCol_ModalWindowDimBg}, 0, 0.55F);
    paint({ImGuiCol_Header}, kAccent, 0.22F);
    paint({ImGuiCol_HeaderHovered, ImGuiCol_TextSelectedBg}, kAccent, 0.32F);
    paint({ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered,
           ImGuiCol_SliderGrab},
          kAccent, 0.55F);
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripActive,
           ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget, ImGuiCol_NavHighlight},
          kAccent);
}

}  // namespace tickwork::view
