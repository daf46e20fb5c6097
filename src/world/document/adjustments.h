#pragma once

// A body's velocity changes in every frame, and the rest of its entity seldom does. So where only numeric fields of C++
// components changed, a delta has just those: for each an id, the component's place, the field's place and its value.

#include <functional>
#include <string>
#include <unordered_map>

#include "tickwork/reflect/value.h"
#include "world/entities/row.h"

namespace tickwork::detail {

/// Remembers the numeric fields of the entities that it has been asked about.
class AdjustmentFinder {
public:
    /// Adds the fields that differ since the last call for the entity. Returns false if this is the first.
    bool Find(const Runtime& runtime, Row row, Value::List& adjustments);
    /// Before anything else about the entity changes.
    void Forget(std::int64_t id) { known_.erase(id); }
    void ForgetAll() { known_.clear(); }

private:
    std::unordered_map<std::int64_t, std::string> known_;  ///< By id, the bytes of its C++ objects. Never iterated.
};

/// Applies them to the entities of a document, which `find` gives by id. Throws Error if they are damaged.
void ApplyAdjustments(const Value::List& adjustments, const std::function<Value&(std::int64_t id)>& find);

}  // namespace tickwork::detail
