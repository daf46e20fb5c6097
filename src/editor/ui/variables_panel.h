#pragma once

// What a running game holds outside its entities' components, as trees. A click on an entity selects it.

#include "editor/ui/subject.h"

namespace tickwork::editor {

/// The world's services, and those of the selected entity.
void ShowServices(Subject& subject);
void ShowGlobals(Subject& subject);
/// Those that wait, each with its calls and their locals. The tasks of the selection come first.
void ShowTasks(Subject& subject);

}  // namespace tickwork::editor
