#pragma once

// Small things that several panels draw. Lengths follow the font's size, so they suit any screen and any host's style.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <glm/vec2.hpp>
#include <imgui.h>

namespace tickwork::editor {

inline constexpr ImU32 kErrorColor = IM_COL32(255, 130, 120, 255);
inline constexpr ImU32 kWarningColor = IM_COL32(240, 195, 100, 255);
inline constexpr ImU32 kPrefabColor = IM_COL32(140, 190, 255, 255);
inline constexpr ImU32 kPlayColor = IM_COL32(110, 205, 140, 255);

// What is dragged: an Id, a prefab's id, a type's name.
inline constexpr const char* kEntityPayload = "tickwork entity";
inline constexpr const char* kPrefabPayload = "tickwork prefab";
inline constexpr const char* kComponentPayload = "tickwork component";

enum class Icon : std::uint8_t {
    Play,
    Pause,
    Stop,
    Back,
    Forward,
    Closed,
    Open,
    Eye,
    ShutEye,
    Revert,
    Cross,
    Plus,
    Cube,
    Dot
};

inline glm::vec2 FromIm(ImVec2 point) { return {point.x, point.y}; }
inline ImVec2 ToIm(glm::vec2 point) { return {point.x, point.y}; }
inline float Em(float count) { return count * ImGui::GetFontSize(); }
/// For X, Y and Z.
ImU32 AxisColor(int axis);

void PaintIcon(Icon icon, glm::vec2 center, ImU32 color, ImDrawList& list = *ImGui::GetWindowDrawList());
/// `name` is also its tooltip. Unless `framed`, it is plain until it is hovered.
bool IconButton(Icon icon, const char* name, bool framed = true, ImU32 color = 0);
/// A button that stays lit while `on`.
bool Choice(const char* label, bool on, const char* tip);
/// As ImGui::BeginCombo, with a lighter arrow.
bool BeginDropDown(const char* id, const char* shown);

void Label(std::string_view text, ImU32 color = 0);
void Dimmed(std::string_view text);
/// What an empty panel says.
void Hint(std::string_view text);
/// For the last item, once the mouse has rested on it.
void Tip(std::string_view text);

/// Begins a table that fills the panel and scrolls under its headings. Each column has a name and a share of the width.
/// If it returns true, the caller must call ImGui::EndTable.
bool BeginList(std::initializer_list<std::pair<const char*, float>> columns);

/// Across the panel. Returns true on Enter.
bool SearchBox(const char* hint, std::string& text);
/// The same at the top of a popup, which opens with it empty and ready for typing.
bool PopupSearchBox(std::string& text);

/// Text that counts only once the user has finished typing it. One serves any number of boxes.
class TextBox {
public:
    /// Returns whether `text` has changed.
    bool Show(const char* id, std::string& text, const char* hint = "");

private:
    ImGuiID typing_in_ = 0;
    std::string typed_;
};

void OfferText(const char* kind, const std::string& text);
/// Inside a drop target: what was dropped, or "".
std::string AcceptText(const char* kind);

}  // namespace tickwork::editor
