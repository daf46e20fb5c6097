#pragma once

#include <span>

#include "store/journal.h"

namespace tickwork::store {

/// An array of plain values that can be rewound. It is read like a Column, and every way to write to it marks what it
/// hands out. A reference for writing holds until the table grows, is committed or is restored.
template <class T>
class Table {
public:
    [[nodiscard]] std::uint32_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const T* begin() const { return items_.begin(); }
    [[nodiscard]] const T* end() const { return items_.end(); }
    const T& operator[](std::uint32_t index) const { return items_[index]; }

    /// Several threads may edit different items at once.
    [[nodiscard]] T& Edit(std::uint32_t index) {
        journal_.Mark(index);
        return items_[index];
    }
    [[nodiscard]] std::span<T> Edit(Run run) {
        assert(run.first <= run.end && run.end <= size());
        journal_.Mark(run);
        return {items_.begin() + run.first, run.size()};
    }
    /// The items from `first` to the end.
    [[nodiscard]] std::span<T> EditFrom(std::uint32_t first) {
        assert(first <= size());
        journal_.MarkFrom(first);
        return {items_.begin() + first, items_.end()};
    }
    void Add(T item) { items_.Add(item); }
    /// New items are not initialised.
    void Resize(std::uint32_t size) {
        journal_.MarkFrom(size);
        items_.Resize(size);
    }
    /// Takes the other's items, and gives it the old ones.
    void Exchange(Column<T>& items) {
        journal_.MarkFrom(0);
        items_.swap(items);
    }
    void Trim() { items_.Trim(); }

    [[nodiscard]] const Version& Commit() {
        return journal_.Commit(size(), [this](Run run, Layer& layer) {
            Copy(layer.Grow(run.size() * sizeof(T)), &items_[run.first], run);
        });
    }
    /// For an owner that must look at the stale items before and after: Compare, and then Checkout.
    const Runs& Compare(const Version& target) { return journal_.Compare(target, size()); }
    void Checkout(const Version& target) {
        items_.Resize(target.size);
        journal_.ReadStale(target, [this](Run run, const Layer& layer, std::uint32_t position) {
            Copy(&items_[run.first], layer.Record(position), run);
        });
        journal_.Adopt(target);
    }
    void Restore(const Version& target) {
        if (empty() && target.size == 0) return;
        Compare(target);
        Checkout(target);
    }

    /// The first item that was changed without a mark since the last commit or restore.
    [[nodiscard]] std::optional<std::uint32_t> FindUnmarked() {
        return journal_.FindUnmarked(size(), [this](Run run, const Layer& layer, std::uint32_t position) {
            return FindDifferent(run, sizeof(T), &items_[run.first], layer.Record(position));
        });
    }
    /// What was written since the last call.
    void TakeMarks(Reader reader, Runs& written) { journal_.Take(reader, size(), written); }

    /// For a writer that marks for itself. Both parts hold until the table outgrows `capacity`, or a reader is served.
    struct Exposed {
        T* items;
        Marks::Bytes marks;
    };
    [[nodiscard]] Exposed Expose() { return {items_.begin(), journal_.Expose(capacity())}; }
    [[nodiscard]] std::uint32_t capacity() const { return items_.capacity(); }

private:
    /// Busy items mostly lie alone among idle ones, and a copy of a known size needs no call.
    static void Copy(void* to, const void* from, Run run) {
        run.size() == 1 ? std::memcpy(to, from, sizeof(T)) : std::memcpy(to, from, run.size() * sizeof(T));
    }

    Column<T> items_;
    Journal journal_{sizeof(T)};
};

}  // namespace tickwork::store
