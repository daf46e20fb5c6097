#pragma once

#include <string>
#include <string_view>

#include "world/runtime.h"

namespace tickwork::detail {

std::string PathOf(const Runtime& runtime, Row row);

/// The entity at `path` below `from`, or from the roots if that is none. Throws Error if there are several.
Row FollowPath(const Runtime& runtime, Row from, std::string_view path);
/// The same for the path of a LinkPlan that leads out of a prefab, whose root is under `parent`.
Row FollowOutside(const Runtime& runtime, Row parent, std::string_view path);

Transform WorldTransform(const Runtime& runtime, Row row);

/// Tells the systems of the watched entities that move with `root`.
void ReportMove(Runtime& runtime, Row root);

/// Links a root under `parent`, or leaves it a root. It runs no callback.
void Adopt(Runtime& runtime, Row child, Row parent);

/// SetParent without its checks.
void Reparent(Runtime& runtime, Row child, Row parent);

/// Files an entity under a changed copy of its label.
template <class Change>
void Relabel(Runtime& runtime, Row row, Change change) {
    Label label = runtime.LabelOf(row);
    change(label);
    runtime.catalog.Unfile(runtime.entities, row);
    runtime.catalog.File(runtime.entities, row, MakeLabel(std::move(label)));
}

/// Throws Error unless `height` more levels fit below `parent`.
void RequireLevels(const Runtime& runtime, Row parent, std::size_t height);

}  // namespace tickwork::detail
