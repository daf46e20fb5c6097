#pragma once

// A body's velocity changes in every frame, and the rest of its entity seldom does. So where only numeric fields of C++
// components changed, just those are recorded. docs/formats.md has the bytes.

#include <functional>
#include <string>
#include <unordered_map>

#include "tickwork/reflect/value.h"
#include "world/entities/row.h"

namespace tickwork::detail {

class Packer;

/// Remembers the numeric fields of the entities that it has been asked about.
class AdjustmentFinder {
public:
    /// Packs the fields that differ from those it remembers. Returns false if it remembers none.
    bool Find(const Runtime& runtime, Row row, Packer& packer);
    /// For an entity that is recorded whole, and may have other components now.
    void Refresh(const Runtime& runtime, Row row);
    void Forget(std::int64_t id) { known_.erase(id); }
    void ForgetAll() { known_.clear(); }

private:
    std::unordered_map<std::int64_t, std::string> known_;  ///< By id, the bytes of its C++ objects. Never iterated.
};

/// Applies them to the entities of a document, which `find` gives by id. Throws Error if they are damaged.
void ApplyAdjustments(const Value::Bytes& adjustments, const std::function<Value&(std::int64_t id)>& find);

}  // namespace tickwork::detail
