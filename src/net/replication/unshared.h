#pragma once

// Warnings of a [Replicated] field on an entity without a Replicated, which no client would ever hear of.

#include <vector>

#include "net/replication/access.h"

namespace tickwork::net {

/// For the entities that files describe.
void LintUnshared(const detail::ProjectData& project, const std::vector<detail::ComponentPlan>& components,
                  const detail::Rejection& warn);

/// For the components that are created as the game runs. It warns once of each type.
class UnsharedWatch {
public:
    explicit UnsharedWatch(World& world);

    void BeginFrame();
    /// Looks at what was created since the last look.
    void EndFrame();

private:
    struct Suspect {
        const ComponentType* type = nullptr;
        std::uint32_t seen = 0;  ///< Cells of its pool.
    };

    World& world_;
    std::vector<Suspect> suspects_;
};

}  // namespace tickwork::net
