#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "content/planner.h"

namespace tickwork::content {

/// Where a path leads, or why it leads nowhere.
struct Destination {
    detail::LinkPlan link;
    std::string problem;
    std::uint32_t last = detail::EntityPlan::kRoot;  ///< On a problem, the last entity that was found,
    std::string_view missing;                        ///< and the name that it has no child of.
};

/// Follows paths among the entities of one plan.
class PathIndex {
public:
    PathIndex(const std::vector<detail::EntityPlan>& entities, PlanKind kind);

    [[nodiscard]] Destination Follow(std::string_view path, std::uint32_t from) const;
    /// The child with a name near the missing one, as the end of a message.
    [[nodiscard]] std::string SuggestFor(const Destination& failed) const;

private:
    struct Child {
        std::uint32_t parent = 0;
        std::string_view name;
        std::uint32_t index = 0;
    };

    const std::vector<detail::EntityPlan>& entities_;
    PlanKind kind_;
    std::vector<Child> children_;  ///< Sorted by parent, then name.
};

/// Names from the root down, joined by `/`.
std::string PathOf(const std::vector<detail::EntityPlan>& entities, std::uint32_t index);

}  // namespace tickwork::content
