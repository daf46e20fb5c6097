#pragma once

// Creation, in the steps of the lifecycle. A scene, a chunk and a Spawn run them at once; streaming spreads them out.

#include <functional>
#include <span>

#include "world/runtime.h"

namespace tickwork::detail {

/// Where a plan goes, and what it takes from outside itself.
struct Placement {
    Row parent = kNoRow;
    std::string_view chunk;
    // For a prefab's root.
    std::string_view name;
    std::int64_t id = 0;
    std::optional<Transform> local;
    bool silent = false;
    std::vector<Entity> outside;  ///< By link, for those that lead out of the plan.
};

/// Creation steps 1 to 5. Returns the first row. Throws Error, having created nothing, if an id is taken or a C++
/// constructor throws.
Row CreateBatch(Runtime& runtime, const Plan& plan, const Placement& placement);

/// Builds the world's services and takes them through OnCreate and OnInit.
void CreateServices(Runtime& runtime);

void RequireFreeId(const Runtime& runtime, std::int64_t id);

/// Adds a row for a planned entity and constructs its components. The world must be frozen.
Row BuildEntity(Runtime& runtime, const EntityPlan& planned, const Placement& placement, Row parent, bool dormant);

/// Constructs a component on an existing entity, `before` another or else where AddTo would put it. Returns the entity
/// services that had to be built for it, and then itself. The world must be frozen.
std::vector<Address> BuildComponent(Runtime& runtime, Row row, const ComponentPlan& planned,
                                    std::optional<Address> before);

/// A planned value with entities in place of its links.
Value ResolveLinks(const Type& type, Value value, const LinkResolver& resolve);
void FillComponent(Runtime& runtime, Address address, const ComponentPlan& planned, const LinkResolver& resolve);

/// AddTo without its checks, for a component whose key is settled and whose fields hold no links.
Address AddPlanned(Runtime& runtime, Row row, ComponentPlan planned);

/// Creation steps 2, 3 and 4 for one component.
void RunCreate(Runtime& runtime, Address address);
void RunInit(Runtime& runtime, Address address);
void RunFirstActivate(Runtime& runtime, Address address);
/// Step 5 for one entity, unless it has had it or is gone.
void Announce(Runtime& runtime, Row row);

/// Throws Error if the world is full, or if this is a destruction step that has created too much.
void CountCreation(Runtime& runtime, std::size_t entities, std::string_view what);

}  // namespace tickwork::detail
