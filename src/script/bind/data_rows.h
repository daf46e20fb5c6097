#pragma once

// The objects that a world's scripts have for the rows of their data classes.
//
// They are in the heap, so compiled code reads a row as it does any object. They are made before anything else and
// never change, so each lies at the same place in every world of a project, and a snapshot fits them all. Saves and
// checksums know a handle to one by the row's id, and never look inside.

#include <string_view>
#include <vector>

#include "script/run/heap.h"
#include "world/modules.h"

namespace tickwork::script {

class Vm;

/// Where a row has its `id`.
inline constexpr std::uint32_t kRowId = kHeaderBytes;

class DataRows {
public:
    /// In a heap that nothing has used yet. Throws Error if a class's defaults fail.
    void Make(Vm& vm);

    [[nodiscard]] Offset ObjectOf(const detail::TableRow& row) const { return objects_[row.number]; }
    /// With nulls for the rows of C++.
    [[nodiscard]] const std::vector<Offset>& objects() const { return objects_; }

private:
    std::vector<Offset> objects_;  ///< By a row's number.
};

/// Of one of the scripts' data classes.
[[nodiscard]] const detail::DataTable& TableOf(const Vm& vm, const DataType& type);

[[nodiscard]] inline std::string_view IdOfRow(const Heap& heap, Offset row) {
    return heap.TextOf(heap.Load<String>(row + kRowId));
}

}  // namespace tickwork::script
