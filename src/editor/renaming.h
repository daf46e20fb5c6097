#pragma once

// Other files know a prefab's entities by name, in overrides and in paths. This works out what they must say when
// those names change.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/document.h"

namespace tickwork::editor {

/// The `name` in an item's description, which may have none, before and after.
struct Renaming {
    std::optional<std::string> from;
    std::optional<std::string> to;
};

using Renamings = std::map<ItemId, Renaming>;
/// By each path as it is written, what it becomes.
using Respellings = std::map<std::string, std::string>;

struct Mending {
    detail::UnsavedFiles texts;           ///< Of the other files that change.
    std::map<ItemId, Respellings> paths;  ///< Of the prefab's own, those that leave it and come back into an instance.
};

/// What a step's changes, just applied or just taken back, did to the names of items that are there on both sides.
Renamings RenamingsIn(const Document& document, std::span<const Change> changes);

/// Reads every scene and prefab of the project, from `unsaved` or else from disk, and changes nothing. Throws Error if
/// an override or a path cannot follow.
Mending PlanMending(const Document& prefab, const Renamings& renamings, detail::UnsavedFiles unsaved);

/// Rewrites the paths in an item's own description.
void RespellPaths(Document& document, ItemId id, const Respellings& paths);

}  // namespace tickwork::editor
