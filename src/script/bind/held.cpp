#include "script/bind/held.h"

#include <algorithm>
#include <ranges>

namespace tickwork::script {
namespace {

constexpr std::uint32_t kHeldBytes = sizeof(Held);

/// Where a serial is in an owner's array, or else where it belongs.
struct HeldSearch {
    HeldSearch(const Heap& heap, Offset owner, std::uint64_t serial)
        : array(heap.Load<Offset>(owner + kHeldFunctions)),
          length(heap.Load<std::uint32_t>(array + kArrayLength)),
          buffer(heap.Load<Offset>(array + kArrayBuffer)) {
        const auto serial_at = [&](std::uint32_t i) { return heap.Load<Held>(At(i)).serial; };
        const auto indices = std::views::iota(0U, length);
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(indices, serial, {}, serial_at) - indices.begin());
        found = index < length && serial_at(index) == serial;
    }

    [[nodiscard]] Offset At(std::uint32_t i) const { return buffer + kBufferItems + (i * kHeldBytes); }

    Offset array;
    std::uint32_t length;
    Offset buffer;
    std::uint32_t index = 0;
    bool found = false;
};

void MoveHeld(Heap& heap, Offset to, Offset from, std::uint32_t count) {
    const std::size_t bytes = std::size_t{count} * kHeldBytes;
    std::memmove(heap.Edit(to, bytes), heap.Read(from), bytes);
}

}  // namespace

Offset FindHeld(const Heap& heap, Offset owner, std::uint64_t serial) {
    const HeldSearch search(heap, owner, serial);
    return search.found ? heap.Load<Held>(search.At(search.index)).function : 0;
}

void Hold(Vm& vm, Offset owner, std::uint64_t serial, Offset function) {
    Heap& heap = vm.heap();
    const DataType& type = *vm.types().held;
    assert(type.element->size == kHeldBytes);
    if (heap.Load<Offset>(owner + kHeldFunctions) == 0) heap.Store(owner + kHeldFunctions, heap.NewObject(type));

    HeldSearch search(heap, owner, serial);
    if (!search.found) {
        if (search.length == heap.Load<std::uint32_t>(search.buffer + kBufferCapacity)) {
            const Offset larger = heap.NewBuffer(*type.element, (2 * search.length) + 1);
            MoveHeld(heap, larger + kBufferItems, search.At(0), search.length);
            heap.Store(search.array + kArrayBuffer, search.buffer = larger);
        }
        MoveHeld(heap, search.At(search.index + 1), search.At(search.index), search.length - search.index);
        heap.Store(search.array + kArrayLength, search.length + 1);
    }
    heap.Store(search.At(search.index), Held{serial, function});
}

void DropHeld(Heap& heap, Offset owner, std::uint64_t serial) {
    const HeldSearch search(heap, owner, serial);
    if (!search.found) return;
    const std::uint32_t last = search.length - 1;
    if (last == 0) return heap.Store(owner + kHeldFunctions, Offset{0});
    MoveHeld(heap, search.At(search.index), search.At(search.index + 1), last - search.index);
    heap.Store(search.At(last), Held());
    heap.Store(search.array + kArrayLength, last);
}

}  // namespace tickwork::script
