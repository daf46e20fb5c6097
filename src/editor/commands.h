#pragma once

// The parts that commands are made of. All but DeleteItems are for use inside Session::Edit.

#include "editor/session.h"

namespace tickwork::editor {

void SetField(Session& session, ItemId id, std::string_view field, const Value& value);
void SetWorldPose(Session& session, ItemId id, const Transform& pose);
/// It leaves the paths for the caller to mend.
void SetName(Document& document, ItemId id, std::string_view name);
/// Keeps the world pose.
void Reparent(Session& session, ItemId id, ItemId parent, ItemId before);
/// Returns false if a hook vetoes.
bool DeleteItems(Session& session, const std::vector<ItemId>& roots);

/// Throws Error for a child that a prefab brings. `done` is what cannot be done to it.
void RequireOwn(const Document& document, ItemId id, std::string_view done);

}  // namespace tickwork::editor
