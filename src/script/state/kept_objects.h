#pragma once

// A suspended chunk is a document, but an object that it shares with the rest of the world must stay one object. So
// that stays in the heap, *kept* for the chunk's part, and the document has only its number among the part's.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "script/bind/vm.h"
#include "script/run/collector.h"

namespace tickwork::script {

/// A part is known by the least id of its entities.
std::int64_t PartId(std::span<const Entity> entities);

/// What the rest of the world can reach, once the entities of a part have gone.
class SharedObjects {
public:
    SharedObjects(Vm& vm, std::span<const Entity> entities) : vm_(vm), entities_(entities.begin(), entities.end()) {}

    /// The first call looks through the whole heap, which a chunk whose scripts hold no object is spared.
    [[nodiscard]] bool Contains(Offset object);

private:
    Vm& vm_;
    std::vector<Entity> entities_;
    std::optional<Tracer> tracer_;
};

/// Keeps them after any that the part has already.
void Keep(Vm& vm, std::int64_t part, std::span<const Variant> handles);
/// Lets go of all that is kept for the part, and returns it. What a load has dropped since is nothing.
std::vector<Referent> TakeKept(Vm& vm, std::int64_t part);
/// Calls `visit(part, Variant)` on all that is kept, in order.
void ForEachKept(Vm& vm, const std::function<void(std::int64_t, Variant)>& visit);

}  // namespace tickwork::script
