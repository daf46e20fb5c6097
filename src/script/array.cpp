#include "script/array.h"

#include <algorithm>

#include "base/fail.h"
#include "script/vm_state.h"

namespace tickwork::script {

Held<Array> Array::Make(const Shape& shape) {
    Held<Array> array(new Array(shape));
    array->Track();
    return array;
}

void Array::FailAt(std::size_t index) const {
    Fail("index {} is out of bounds for an array of {}", static_cast<std::int32_t>(index), slots_.size());
}

void Array::Insert(std::size_t index, std::size_t count, const std::function<Slot(std::size_t)>& make) {
    if (index > size()) FailAt(index);
    CheckChange(size() + count);
    shape().vm->SpendOnBytes((size() - index + count) * sizeof(Slot));
    if (!element().in_place) shape().vm->Spend(count);
    const Busy busy(*this);
    std::vector<Slot> made;
    made.reserve(count);
    try {
        while (made.size() < count) made.push_back(make(made.size()));
    } catch (...) {
        for (const Slot slot : made) element().Release(slot);
        throw;
    }
    slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(index), made.begin(), made.end());
}

void Array::Append(const void* item) {
    CheckChange(size() + 1);
    const Busy busy(*this);
    slots_.push_back(element().Copy(item));
}

void Array::Remove(std::size_t index, std::size_t count) {
    if (index > size()) FailAt(index);
    CheckChange();
    count = std::min(count, size() - index);
    shape().vm->SpendOnBytes((size() - index) * sizeof(Slot));
    const bool in_use = shape().vm->depth() > 0 && (!element().in_place || element().form == Form::Handle);
    for (const Slot slot : slots().subspan(index, count)) {
        Variant item(element(), slot);
        if (in_use) shape().vm->state().removed_items.push_back(std::move(item));
    }
    const auto first = slots_.begin() + static_cast<std::ptrdiff_t>(index);
    slots_.erase(first, first + static_cast<std::ptrdiff_t>(count));
}

void Array::Resize(std::size_t size) {
    if (size <= slots_.size()) return Remove(size, slots_.size());
    Insert(slots_.size(), size - slots_.size(), [this](std::size_t /*index*/) { return element().New(); });
}

void Array::Assign(const Array& other) {
    if (&other == this) return;
    // `other` may be held by nothing but one of the items that are about to change.
    const_cast<Array&>(other).AddRef();
    const Held<Array> source(&const_cast<Array&>(other));
    const Busy reading(other);
    const std::size_t kept = std::min(size(), other.size());
    Remove(kept, size());
    Insert(kept, other.size() - kept, [&](std::size_t i) { return element().Copy(other.At(kept + i)); });
    shape().vm->Spend(element().in_place ? kept * sizeof(Slot) / kBytesPerStep : kept);
    const Busy writing(*this);
    for (std::size_t i = 0; i < kept; ++i) element().Assign(At(i), other.At(i));
}

void Array::Reverse() {
    CheckChange();
    shape().vm->SpendOnBytes(size() * sizeof(Slot));
    std::ranges::reverse(slots_);
}

void Array::Sort(std::size_t index, std::size_t count, const std::function<bool(void*, void*)>& less) {
    if (index > size()) FailAt(index);
    CheckChange();
    const Busy busy(*this);
    const std::span<Slot> part = slots().subspan(index, std::min(count, size() - index));
    // A merge sort of our own, because the standard ones may run off the end when `less` contradicts itself.
    std::vector<Slot> from(part.begin(), part.end());
    std::vector<Slot> to(part.size());
    for (std::size_t width = 1; width < part.size(); width *= 2, from.swap(to)) {
        shape().vm->SpendOnBytes(part.size_bytes());
        for (std::size_t start = 0; start < part.size(); start += 2 * width) {
            const std::size_t middle = std::min(start + width, part.size());
            const std::size_t end = std::min(middle + width, part.size());
            for (std::size_t i = start, left = start, right = middle; i < end; ++i) {
                const bool take_right =
                    left == middle || (right < end && less(element().In(from[right]), element().In(from[left])));
                to[i] = from[take_right ? right++ : left++];
            }
        }
    }
    std::ranges::copy(from, part.begin());
}

int Array::Find(std::size_t start, const std::function<bool(void*)>& matches) const {
    const Busy busy(*this);
    std::size_t index = start;
    while (index < size() && !matches(At(index))) ++index;
    shape().vm->SpendOnBytes((index - start) * sizeof(Slot));
    return index < size() ? static_cast<int>(index) : -1;
}

bool Array::Equals(const Array& other) const {
    const Busy busy(other);
    std::size_t index = 0;
    return size() == other.size() &&
           Find(0, [&](void* item) { return !AreEqual(element(), item, other.At(index++)); }) < 0;
}

void Array::Enumerate() const {
    for (const Slot slot : slots_) element().Enumerate(slot);
}

void Array::Clear() {
    for (const Slot slot : std::exchange(slots_, {})) element().Release(slot);
}

}  // namespace tickwork::script
