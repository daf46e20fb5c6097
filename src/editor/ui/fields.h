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

    /// What stands in a field's own row: its widget, or for what unfolds a summary. Returns whether the user changed
    /// `value`.
    bool Head(const Subject& subject, const Field& field, Value& value, const std::vector<std::string>& choices = {});
    /// The rows below a field that is unfolded. `fallback` has the members that `value` leaves out.
    bool Parts(const Subject& subject, const Field& field, Value& value, const Value& fallback,
               const std::vector<std::string>& choices = {});

private:
    bool Row(const Subject& subject, const Field& field, Value& value, const Value& fallback,
             const std::vector<std::string>& choices, bool* removed);
    bool Leaf(const Subject& subject, const Field& field, Value& value, const std::vector<std::string>& choices);
    bool OptionalHead(const Subject& subject, const Field& field, Value& value,
                      const std::vector<std::string>& choices);
    bool Items(const Subject& subject, const Field& field, Value::List& items, const Value& fallback,
               const std::vector<std::string>& choices);
    bool Entries(const Subject& subject, const Field& field, Value::Map& entries,
                 const std::vector<std::string>& choices);
    bool Members(const Subject& subject, const Type& type, Value& value, const Value& fallback);
    bool Rotation(Value& value);
    std::optional<Entity> EntityList(const Subject& subject, const Type& type, Entity current);
    bool EntityPicker(const Subject& subject, const Type& type, Value& value);

    TextBox text_;
    std::string search_;
    // Angles as they are being dragged, which a quaternion would fold back at a right angle.
    ImGuiID turning_ = 0;
    vec3 degrees_{0};
};

/// What a new item of that type starts as.
Value Blank(const Type& type);
/// `Max speed` for `max_speed`.
std::string Titled(std::string_view name);
/// Whether a designer can see or set anything in it.
bool IsShown(const Field& field);
/// Whether it has rows of its own below its first.
bool Unfolds(const Type& type);

}  // namespace tickwork::editor
