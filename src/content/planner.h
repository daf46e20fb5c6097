#pragma once

#include <span>

#include "content/draft.h"
#include "content/values.h"
#include "world/modules.h"

namespace tickwork::content {

enum class PlanKind : std::uint8_t { Prefab, Scene };

/// Writes drafts out as a plan, follows their references, and runs the components' own checks. The plan is not
/// finished, and is of no use if anything was reported. With `lints` it also passes on the modules' warnings.
detail::Plan MakePlan(const Project& project, const Drafts& roots, PlanKind kind, bool lints,
                      std::span<const PathReference> references, Problems& problems);

}  // namespace tickwork::content
