#pragma once

// What the files that write and read a document have in common.

#include "world/runtime.h"

namespace tickwork::detail {

/// A flag that a document names only when it differs from the usual.
template <class Bits>
struct NamedFlag {
    const char* name;
    Bits bit;
    bool usual;
};

inline constexpr std::array<NamedFlag<std::uint16_t>, 4> kEntityFlags{{{"active", EntityRecord::kOn, true},
                                                                       {"announced", EntityRecord::kAnnounced, true},
                                                                       {"persistent", EntityRecord::kPersistent, false},
                                                                       {"dormant", EntityRecord::kDormant, false}}};

inline constexpr std::array<NamedFlag<std::uint64_t>, 6> kComponentFlags{{{"enabled", Header::kEnabled, true},
                                                                          {"created", Header::kCreated, true},
                                                                          {"ready", Header::kReady, true},
                                                                          {"activated", Header::kOpen, true},
                                                                          {"started", Header::kStarted, true},
                                                                          {"waiting", Header::kWaiting, false}}};

/// The name under which a system's state is kept.
inline const std::string& SavedName(const SystemType& type) { return type.global.empty() ? type.name : type.global; }

/// Whole subtrees, given in entity order, with their timers and subscriptions and without annotations.
Value CapturePart(Runtime& runtime, const std::vector<Row>& rows);
/// Adds what CapturePart gave. Returns the new rows, which have had OnRestored and are still inactive.
std::vector<Row> ApplyPart(Runtime& runtime, Value document);

}  // namespace tickwork::detail
