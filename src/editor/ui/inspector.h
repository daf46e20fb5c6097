#pragma once

#include <functional>
#include <map>

#include "editor/ui/fields.h"

namespace tickwork::editor {

/// Shows the last of the selection. A change goes to each of the selection that has the field.
class Inspector {
public:
    void Show(Subject& subject);
    void FocusName() { focus_name_ = true; }

    /// Called with a prefab's id when the user asks to edit it.
    std::function<void(const std::string& prefab)> open_prefab;

private:
    /// An array that was refused. It stays on show, since a new item may take several changes to make sense.
    struct Draft {
        std::string path;
        Value value;
    };

    void ShowHead(Subject& subject, Id id);
    void ShowComponent(Subject& subject, Id id, const std::string& key, const Type& type);
    void ShowField(Subject& subject, Id id, const std::string& path, const Field& field);
    void ShowAddButton(Subject& subject, Id id);
    void Set(Subject& subject, const std::string& path, const Value& before, const Value& value);
    /// Does something to each of the selection that has the component of `path`, once the frame's widgets are drawn.
    void ForSelected(Subject& subject, const std::string& label, const std::string& path,
                     std::function<void(Id)> change);

    std::optional<Draft> draft_;
    std::uint64_t epoch_ = 0;
    FieldWidgets widgets_;
    TextBox name_;
    std::string search_;
    bool focus_name_ = false;
    bool dragging_ = false;
    std::vector<Id> shown_;  ///< The selection, held while a widget is in use so that a click elsewhere can end that.
    std::function<void()> pending_;
    TypeTable table_;
};

/// The components that an entity can be given, by category and then by name.
std::map<std::string, std::vector<const Type*>> ComponentsByCategory(const Project& project, std::string_view search);

}  // namespace tickwork::editor
