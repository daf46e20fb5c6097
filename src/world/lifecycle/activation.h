#pragma once

#include "world/runtime.h"

namespace tickwork::detail {

/// Calls OnActivate or OnDeactivate if the component has not yet heard what it now is, so they always alternate.
void SyncActivation(Runtime& runtime, Address address);

void SetEnabled(Runtime& runtime, Address address, bool enabled);
/// Lets a streamed component become active. It runs no callback.
void StopWaiting(Runtime& runtime, Address address);

/// Recomputes which of a subtree is active after its root was switched or moved. It runs no callback.
/// Returns whether anything changed.
bool RefreshActive(Runtime& runtime, Row root);
/// The callbacks that follow such a change: parents first when switching on, children first when switching off.
void AnnounceActive(Runtime& runtime, Row root);

/// Lets the systems end what must pair up, before a watched entity's OnDeactivate.
void CloseForSystems(Runtime& runtime, Row row);

}  // namespace tickwork::detail
