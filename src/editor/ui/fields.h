#pragma once

// A widget for any value, chosen from its description alone.

#include <string>
#include <vector>

#include "editor/ui/subject.h"
#include "editor/ui/widgets.h"

namespace tickwork::editor {

/// Draws rows of a table of two columns, a name and a widget.
class FieldWidgets {
public:
    /// Starts a row, and leaves the cursor in its second column. With `unfolds`, returns whether it is unfolded, and
    /// then the caller must call ImGui::TreePop.
    static bool BeginRow(const std::string& label, std::string_view tip, bool unfolds, bool marked = false);

    /// The widget of a field that is no struct or array. Returns whether the user changed `value`.
    bool Leaf(const Subject& subject, const Field& field, Value& value, const std::vector<std::string>& choices = {});
    /// The count of an array, with a button that adds an item.
    static bool ArrayHead(const Field& field, Value& value);
    /// The rows below an unfolded array or struct. `fallback` has the members that `value` leaves out.
    bool Parts(const Subject& subject, const Field& field, Value& value, const Value& fallback,
               const std::vector<std::string>& choices = {});

private:
    bool Row(const Subject& subject, const Field& field, Value& value, const Value& fallback,
             const std::vector<std::string>& choices, bool* removed);
    bool Rotation(Value& value);
    std::optional<Entity> EntityList(const Subject& subject, const Type& type, Entity current);
    bool EntityPicker(const Subject& subject, const Type& type, Value& value);

    TextBox text_;
    std::string search_;
    // Angles as they are being dragged, which a quaternion would fold back at a right angle.
    ImGuiID turning_ = 0;
    vec3 degrees_{0};
};

/// `Max speed` for `max_speed`.
std::string Titled(std::string_view name);
/// Whether a designer can see or set anything in it.
bool IsShown(const Field& field);

}  // namespace tickwork::editor
