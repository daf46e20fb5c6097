#pragma once

#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "store/column.h"
#include "store/runs.h"

namespace tickwork::store {

class Layer;
class LayerPool;

/// Shares a layer, and through it all those below. The count is atomic, so copies may live on any thread.
class LayerRef {
public:
    LayerRef() = default;
    explicit LayerRef(const Layer* layer);
    LayerRef(const LayerRef& other) : LayerRef(other.layer_) {}
    LayerRef(LayerRef&& other) noexcept : layer_(std::exchange(other.layer_, nullptr)) {}
    LayerRef& operator=(const LayerRef& other) {
        if (this != &other && layer_ != other.layer_) *this = LayerRef(other);
        return *this;
    }
    LayerRef& operator=(LayerRef&& other) noexcept {
        std::swap(layer_, other.layer_);
        return *this;
    }
    ~LayerRef() {
        if (layer_ != nullptr) Release();
    }

    [[nodiscard]] const Layer* get() const { return layer_; }

private:
    void Release();

    const Layer* layer_ = nullptr;
};

/// Copies of some items of an array, which hide the same items in the layers below. Each copy is a *record*, of a fixed
/// size or of any size. Once written, a layer never changes.
class Layer {
public:
    // Writing, which adds one record for each item of `runs`, in order.
    /// For records of any size, before each.
    void BeginRecord() { starts_.Add(bytes_.size()); }
    /// Room for that many more bytes. It holds until the next call.
    std::byte* Grow(std::size_t size) {
        const std::uint32_t offset = bytes_.size();
        if (size > kMostBytes - offset) FailTooLarge();
        bytes_.Resize(offset + static_cast<std::uint32_t>(size));
        return bytes_.begin() + offset;
    }
    void Add(const void* bytes, std::size_t size) {
        if (size > 0) std::memcpy(Grow(size), bytes, size);
    }
    /// Keeps an object that bytes cannot stand for, and adds its number to the record.
    void AddShared(std::shared_ptr<const void> object);

    // Reading.
    /// By its place in the layer. Those of a fixed size follow one another.
    [[nodiscard]] const std::byte* Record(std::uint32_t position) const {
        assert(position < count_);
        return bytes_.begin() + (stride_ != 0 ? std::size_t{position} * stride_ : starts_[position]);
    }
    /// Takes what AddShared added from the front of `record`.
    [[nodiscard]] const std::shared_ptr<const void>& TakeShared(const std::byte*& record) const;

    [[nodiscard]] const Runs& runs() const { return runs_; }
    /// Of the first record of each run.
    [[nodiscard]] const std::vector<std::uint32_t>& positions() const { return positions_; }
    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] const Layer* below() const { return below_.get(); }
    /// This layer and those below it.
    [[nodiscard]] std::uint32_t depth() const { return depth_; }

private:
    friend class LayerPool;
    friend class LayerRef;

    static constexpr std::uint32_t kMostBytes = 3U << 30U;
    [[noreturn]] static void FailTooLarge();

    mutable std::atomic<std::uint32_t> references_ = 0;
    std::shared_ptr<LayerPool> pool_;  ///< Where it goes when the last reference does.
    LayerRef below_;
    std::uint32_t depth_ = 0;
    std::uint32_t count_ = 0;
    std::uint32_t stride_ = 0;  ///< Bytes of a record, or 0 if they vary.
    Runs runs_;
    std::vector<std::uint32_t> positions_;
    Column<std::uint32_t> starts_;
    Column<std::byte> bytes_;
    std::vector<std::shared_ptr<const void>> shared_;
};

inline LayerRef::LayerRef(const Layer* layer) : layer_(layer) {
    if (layer_ != nullptr) layer_->references_.fetch_add(1, std::memory_order_relaxed);
}

/// Keeps a few of the layers that have gone out of use, so that a steady stream of snapshots allocates nothing.
class LayerPool : public std::enable_shared_from_this<LayerPool> {
public:
    /// An unwritten layer, to be given to a LayerRef at once.
    Layer* Make(std::span<const Run> runs, std::uint32_t stride, const Layer* below);
    /// From any thread.
    void Recycle(Layer* layer);

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Layer>> spare_;  ///< The latest last.
};

/// Layers whose counts differ by less than a factor of two are mostly of one class.
inline int SizeClass(std::uint32_t count) { return static_cast<int>(std::bit_width(count)); }

}  // namespace tickwork::store
