#pragma once

// Naming an entity to another machine. A replicated one has the same id there. Any other is found by its path from its
// nearest replicated ancestor or from the scene's root, since both machines made it from the same file.

#include <cstdint>
#include <string>
#include <vector>

#include "net/common/limits.h"
#include "tickwork/world/entity.h"

namespace tickwork::net {

/// With neither an anchor nor steps it is none.
struct Locator {
    struct Step {
        std::string name;
        std::uint32_t nth = 0;  ///< Among the siblings of that name which are not replicated.
    };

    std::int64_t anchor = 0;
    std::string chunk;  ///< Of the first step, if there is no anchor.
    std::vector<Step> steps;
};

template <class Stream>
void Layout(Stream& stream, Locator& locator) {
    stream.Number(locator.anchor, INT64_MAX);
    stream.Text(locator.chunk, kLongestName);
    stream.List(locator.steps, 256, [&](Locator::Step& step) {
        stream.Text(step.name, kLongestName);
        stream.Number(step.nth);
    });
}

/// On a client whether it is a replica, and otherwise whether it has a Replicated. It must be readable.
bool IsShared(Entity entity);
/// The entity or its nearest ancestor that is shared, or none.
Entity AnchorOf(Entity entity);

Locator LocatorOf(Entity entity);
/// A living entity, or none.
Entity Resolve(World& world, const Locator& locator);
/// One step down from `parent`, or from the roots of a chunk if that is none.
Entity StepDown(World& world, Entity parent, const std::string& chunk, const Locator::Step& step);

}  // namespace tickwork::net
