#include "world/rewind/marking.h"

#include <algorithm>

namespace tickwork::detail {
namespace {

void MarkCalled(Runtime& runtime, std::size_t list_index) {
    const CallList& list = runtime.lists[list_index];
    Pools& pools = runtime.pools;
    const auto is_listed = [&](ClassId id) { return ((runtime.type_links[id].lists >> list_index) & 1U) != 0; };
    // A script marks what it writes, and never writes to its cell.
    const auto needs_marks = [&](Address address) { return !pools.TypeOf(address).backend; };
    std::size_t cells = 0;
    bool has_any_to_mark = false;
    for (ClassId id = 0; id < pools.by_type.size(); ++id) {
        const Pool& pool = pools.by_type[id];
        if (pool.size == 0 || !is_listed(id)) continue;
        cells += pool.size;
        has_any_to_mark = has_any_to_mark || needs_marks(pool.At(0));
    }
    if (!has_any_to_mark) return;

    // Where nearly all of them ran, it is quicker to copy the few others too than to tell them apart.
    if (list.entries.size() >= cells - (cells / 8)) {
        for (ClassId id = 0; id < pools.by_type.size(); ++id) {
            Pool& pool = pools.by_type[id];
            if (pool.size > 0 && is_listed(id) && needs_marks(pool.At(0))) pool.cells.MarkFrom(0);
        }
        return;
    }
    for (const Address address : list.entries) {
        if (needs_marks(address)) pools.MarkCell(address);
    }
    for (const CallList::Latecomer& latecomer : list.latecomers) pools.MarkCell(latecomer.address);
}

}  // namespace

void Borrow(Runtime& runtime, Address address) {
    Column<Address>& borrowed = runtime.borrowed;
    if (!borrowed.empty() && borrowed.end()[-1] == address) return;
    if (borrowed.size() > 2 * runtime.pools.total) {
        std::ranges::sort(borrowed);
        borrowed.Resize(static_cast<std::uint32_t>(std::ranges::unique(borrowed).begin() - borrowed.begin()));
    }
    borrowed.Add(address);
}

void EndBorrowing(Runtime& runtime) {
    for (const Address address : runtime.borrowed) runtime.pools.MarkCell(address);
    runtime.borrowed.Resize(0);
}

void SettleMarks(Runtime& runtime) {
    Pools& pools = runtime.pools;
    pools.journaled = true;
    for (std::size_t index = 0; index < kFrameCallbackCount; ++index) {
        if (std::exchange(runtime.lists[index].owes_marks, false)) MarkCalled(runtime, index);
    }
    for (const Address address : runtime.borrowed) pools.MarkCell(address);
    for (const auto& type : runtime.data().types.component_types()) {
        if (IsBoxed(*type)) pools.by_type[type->id].cells.MarkFrom(0);
    }
}

}  // namespace tickwork::detail
