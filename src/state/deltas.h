#pragma once

#include <map>

#include "tickwork/state/state.h"
#include "world/modules.h"

namespace tickwork::state {

/// The state that a recording holds at some frame, put together from a whole state and the deltas that follow it.
class RecordedState {
public:
    explicit RecordedState(const Value& whole) { Apply({whole}); }

    void Apply(detail::Delta delta);
    /// Where it differs from a world's document, whose systems have the `checksums` of a delta.
    [[nodiscard]] std::vector<Difference> CompareWith(const Value& document, const Value::Map& checksums) const;

private:
    struct Entry {
        Value entity;
        Value::List hooks;
        std::int64_t delta = 0;  ///< The number of the one that it came with.
    };

    /// With every link to an entity that has gone since it was recorded, or before, made the same dead link.
    [[nodiscard]] Value Current(Value value, std::int64_t recorded_in) const;
    /// Its entities in the order of `model`'s, since deltas do not hold the order.
    [[nodiscard]] Value Document(const Value& model) const;

    std::int64_t deltas_ = 0;
    Value::Map rest_;
    Value::Map checksums_;  ///< Of the systems that keep one, by name.
    Value::List service_hooks_;
    std::map<std::int64_t, Entry> entities_;
    std::map<std::int64_t, std::int64_t> removed_in_;  ///< By id, the last delta that removed it.
};

}  // namespace tickwork::state
