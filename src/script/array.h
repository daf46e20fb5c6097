#pragma once

#include <functional>
#include <span>
#include <vector>

#include "script/container.h"

namespace tickwork::script {

/// `array<T>`. Unlike the stock one it appends in constant time, sorts in n log n, and has a limit.
class Array final : public Container {
public:
    static Held<Array> Make(const Shape& shape);
    /// Of a type that C++ and scripts lay out alike.
    template <class T>
    static Array* From(const Shape& shape, const std::vector<T>& items) {
        Held<Array> array = Make(shape);
        array->Insert(0, items.size(), [&](std::size_t i) { return shape.element->Copy(&items[i]); });
        return array.release();
    }
    ~Array() override { Array::Clear(); }

    [[nodiscard]] const Shape& element() const { return *shape().element; }
    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    [[nodiscard]] std::span<Slot> slots() { return slots_; }
    /// The address of an item. Throws Error if there is none.
    [[nodiscard]] void* At(std::size_t index) const {
        if (index >= slots_.size()) FailAt(index);
        return element().In(slots_[index]);
    }

    /// Inserts `make(0)` to `make(count - 1)`, or nothing if one throws.
    void Insert(std::size_t index, std::size_t count, const std::function<Slot(std::size_t)>& make);
    void Append(const void* item);
    void Remove(std::size_t index, std::size_t count);
    void Resize(std::size_t size);
    void Assign(const Array& other);
    void Reverse();
    /// Stable, and safe with any `less`, which takes the addresses of two items.
    void Sort(std::size_t index, std::size_t count, const std::function<bool(void*, void*)>& less);
    /// The first index from `start` whose item's address `matches`, or -1.
    int Find(std::size_t start, const std::function<bool(void*)>& matches) const;
    [[nodiscard]] bool Equals(const Array& other) const;

private:
    using Container::Container;
    [[noreturn]] void FailAt(std::size_t index) const;
    void Enumerate() const override;
    void Clear() override;

    std::vector<Slot> slots_;
};

// By value, or by a script class's opEquals or opCmp. Throws Error for what has no such meaning.
bool AreEqual(const Shape& shape, void* a, void* b);
bool IsLess(const Shape& shape, void* a, void* b);

}  // namespace tickwork::script
