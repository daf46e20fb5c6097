#pragma once

#include <span>

#include "world/runtime.h"

namespace tickwork::detail {

/// Ends the life of a subtree at once and queues its last callbacks.
void DestroyEntity(Runtime& runtime, Row root);
void RemoveComponent(Runtime& runtime, Address address);
/// Destroys those of `rows`, which are in entity order, that have no ancestor among them.
void DestroyRoots(Runtime& runtime, const std::vector<Row>& rows);
void DestroyEverything(Runtime& runtime);

/// The destruction step: the last callbacks of all that is queued or joins the queue, then destructors and release.
void RunDestruction(Runtime& runtime);

/// Takes a subtree out of the world at once, with no callback and no script destructor.
void Evict(Runtime& runtime, Row root);

/// OnDestroy and the destructors of the world's services, dependents first.
void DestroyServices(Runtime& runtime);

}  // namespace tickwork::detail
