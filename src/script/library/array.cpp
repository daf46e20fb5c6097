#include <algorithm>

#include "base/fail.h"
#include "script/library/values.h"

namespace tickwork::script {
namespace {

/// Whether copying one's bytes copies all of it, and adds nothing to what the scripts hold but those.
bool IsPlain(const DataType& item) {
    return !item.is_reference() && item.kind != TypeKind::Variant &&
           std::ranges::none_of(item.parts, &Part::is_string_length);
}

}  // namespace

Array::Lock::Lock(const Array& array) : heap_(array.machine_.heap()), count_(array.object_ + kArrayLocks) {
    heap_.Store(count_, heap_.Load<std::uint32_t>(count_) + 1);
}

Array::Lock::~Lock() { heap_.Store(count_, heap_.Load<std::uint32_t>(count_) - 1); }

Offset Array::At(std::uint32_t index) const { return buffer() + kBufferItems + (index * element().size); }

void Array::CheckIndex(std::uint32_t index, bool may_be_end) const {
    if (index < size() || (may_be_end && index == size())) return;
    Fail("index {} is out of bounds for an array of {}", static_cast<std::int32_t>(index), size());
}

void Array::CheckChange(std::size_t length) const {
    if (machine_.heap().Load<std::uint32_t>(object_ + kArrayLocks) > 0)
        Fail("the array cannot change while its items are being copied or compared");
    if (length > kMaxItems) Fail("{} items are too many: the limit for one array is {}", length, kMaxItems);
}

void Array::SpendOn(std::size_t count) const {
    machine_.Spend(count * std::min<std::size_t>(element().size, sizeof(Slot)) / kBytesPerStep);
}

void Array::Reserve(std::size_t length) {
    constexpr std::size_t kLeastCapacity = 4;
    CheckChange(length);
    if (length > capacity())
        Reallocate(std::min(std::max({length, std::size_t{capacity()} * 2, kLeastCapacity}), kMaxItems));
}

void Array::Reallocate(std::size_t new_capacity) {
    Heap& heap = machine_.heap();
    const Offset fresh = heap.NewBuffer(element(), static_cast<std::uint32_t>(new_capacity));
    const std::size_t bytes = std::size_t{size()} * element().size;
    std::memcpy(heap.Edit(fresh + kBufferItems, bytes), heap.Read(At(0)), bytes);
    heap.Store(object_ + kArrayBuffer, fresh);
}

void Array::InsertBlank(std::uint32_t index, std::size_t count) {
    CheckIndex(index, true);
    const std::uint32_t before = size();
    CheckChange(before + count);
    if (count == 0) return;
    const std::size_t added = count * element().size;
    machine_.Charge(added);
    SpendOn(before - index);
    Reserve(before + count);
    Heap& heap = machine_.heap();
    if (const std::size_t moved = std::size_t{before - index} * element().size; moved > 0) {
        std::byte* start = heap.Edit(At(index), added + moved);
        std::memmove(start + added, start, moved);
        std::memset(start, 0, added);
    }
    heap.Store(object_ + kArrayLength, static_cast<std::uint32_t>(before + count));
}

void Array::Insert(std::uint32_t index, std::size_t count, const std::function<void(std::size_t, Slot*)>& make) {
    CheckIndex(index, true);
    CheckChange(size() + count);
    const DataType& item = element();
    const std::size_t stride = item.parts.size();
    machine_.Spend(IsPlain(item) ? 0 : count / (item.is_reference() ? 1 : sizeof(Slot)));
    // All are made first, so that a script which runs meanwhile sees no blank item, and one that fails changes nothing.
    std::vector<Slot> items(count * stride);
    {
        const Lock lock(*this);
        for (std::size_t i = 0; i < count; ++i) make(i, items.data() + (i * stride));
    }
    InsertBlank(index, count);
    for (std::uint32_t i = 0; i < count; ++i) StoreCharged(machine_, item, At(index + i), items.data() + (i * stride));
}

void Array::Remove(std::uint32_t index, std::uint32_t count) {
    CheckIndex(index, true);
    CheckChange(0);
    const std::uint32_t before = size();
    count = std::min(count, before - index);
    if (count == 0) return;
    SpendOn(before - index);
    const std::size_t stride = element().size;
    const std::size_t moved = (before - index - count) * stride;
    std::byte* start = machine_.heap().Edit(At(index), moved + (count * stride));
    std::memmove(start, start + (count * stride), moved);
    std::memset(start + moved, 0, count * stride);
    machine_.heap().Store(object_ + kArrayLength, before - count);
    if (size() < capacity() / 4 && capacity() * stride > kMostSpareBytes) Reallocate(std::size_t{size()} * 2);
}

void Array::Resize(std::size_t length) {
    const std::uint32_t before = size();
    if (length <= before) return Remove(static_cast<std::uint32_t>(length), before);
    const DataType& item = element();
    if (!item.is_reference() && item.special.make == nullptr) return InsertBlank(before, length - before);
    Insert(before, length - before, [&](std::size_t /*index*/, Slot* value) { MakeValue(machine_, item, value); });
}

void Array::InsertCopies(std::uint32_t index, const Array& other, std::uint32_t first) {
    const DataType& item = element();
    Insert(index, other.size() - first, [&](std::size_t i, Slot* value) {
        const Lock lock(other);
        machine_.heap().LoadValue(item, other.At(first + static_cast<std::uint32_t>(i)), value);
        CopyValue(machine_, item, value);
    });
}

void Array::Assign(const Array& other) {
    const DataType& item = element();
    Heap& heap = machine_.heap();
    // Objects that are kept are assigned to, so handles to them stay good.
    const std::uint32_t kept = IsPlain(item) || item.is_reference() ? std::min(size(), other.size()) : 0;
    Remove(kept, size());
    if (IsPlain(item)) {
        InsertBlank(kept, other.size() - kept);
        SpendOn(kept);
        const std::size_t bytes = std::size_t{size()} * item.size;
        std::memcpy(heap.Edit(At(0), bytes), heap.Read(other.At(0)), bytes);
        return;
    }
    InsertCopies(kept, other, kept);
    const Lock writing(*this);
    const Lock reading(other);
    machine_.Spend(kept);
    for (std::uint32_t i = 0; i < kept; ++i)
        AssignObject(machine_, item, heap.Load<Offset>(At(i)), heap.Load<Offset>(other.At(i)));
}

}  // namespace tickwork::script
