#include "store/layer.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>

namespace tickwork::store {

void LayerRef::Release() {
    if (layer_->references_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    auto* unused = const_cast<Layer*>(layer_);  // Nobody else can see it any more.
    std::exchange(unused->pool_, nullptr)->Recycle(unused);
}

void Layer::AddShared(std::shared_ptr<const void> object) {
    const auto number = static_cast<std::uint32_t>(shared_.size());
    shared_.push_back(std::move(object));
    Add(&number, sizeof(number));
}

const std::shared_ptr<const void>& Layer::TakeShared(const std::byte*& record) const {
    std::uint32_t number = 0;
    std::memcpy(&number, std::exchange(record, record + sizeof(number)), sizeof(number));
    return shared_[number];
}

void Layer::FailTooLarge() { throw std::length_error("a snapshot holds at most 3 GiB of one type of component"); }

Layer* LayerPool::Make(std::span<const Run> runs, std::uint32_t stride, const Layer* below) {
    const std::uint32_t count = CountOf(runs);
    std::unique_ptr<Layer> layer;
    {
        const std::scoped_lock lock(mutex_);
        const auto fits = std::ranges::find(std::views::reverse(spare_), SizeClass(count),
                                            [](const auto& spare) { return SizeClass(spare->count_); });
        if (fits.base() != spare_.begin()) {
            layer = std::move(*fits);
            spare_.erase(fits.base() - 1);
        }
    }
    if (!layer) layer = std::make_unique<Layer>();
    layer->count_ = count;
    layer->stride_ = stride;
    layer->runs_.assign(runs.begin(), runs.end());
    layer->positions_.resize(runs.size());
    for (std::uint32_t i = 0, position = 0; i < runs.size(); position += runs[i++].size())
        layer->positions_[i] = position;
    // All at once, where the size is known.
    layer->starts_.Resize(stride == 0 ? count : 0);
    layer->starts_.Resize(0);
    layer->bytes_.Resize(0);
    layer->Grow(std::size_t{count} * stride);
    layer->bytes_.Resize(0);
    layer->below_ = LayerRef(below);
    layer->depth_ = below == nullptr ? 1 : below->depth_ + 1;
    layer->pool_ = shared_from_this();
    return layer.release();
}

void LayerPool::Recycle(Layer* layer) {
    // A rollback lets go of a window of frames at once, and then needs as many layers again.
    constexpr std::size_t kMostSpares = 64;
    constexpr std::size_t kSpareBytes = 8U << 20U;  // Besides the latest.
    std::unique_ptr<Layer> owned(layer);
    layer->below_ = LayerRef();
    layer->shared_.clear();

    const std::scoped_lock lock(mutex_);
    std::size_t bytes = 0;
    for (const auto& spare : spare_) bytes += spare->bytes_.capacity();
    auto kept = spare_.begin();
    for (; bytes > kSpareBytes || std::cmp_greater_equal(spare_.end() - kept, kMostSpares); ++kept)
        bytes -= (*kept)->bytes_.capacity();
    spare_.erase(spare_.begin(), kept);
    spare_.push_back(std::move(owned));
}

}  // namespace tickwork::store
