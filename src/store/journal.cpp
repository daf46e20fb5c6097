#include "store/journal.h"

namespace tickwork::store {
namespace {

/// Whether a top layer can stay under a new one of `count` items, and not be split into what has cooled and what has
/// not.
bool CanStay(const Layer& top, std::uint32_t count) {
    return SizeClass(top.count()) > SizeClass(count) + 1 &&
           (top.below() == nullptr || SizeClass(top.below()->count()) > SizeClass(top.count()));
}

std::uint32_t DepthOf(const Layer* layer) { return layer == nullptr ? 0 : layer->depth(); }

}  // namespace

std::optional<std::uint32_t> FindDifferent(Run run, std::size_t stride, const void* items, const std::byte* records) {
    const std::size_t size = run.size() * stride;
    if (std::memcmp(items, records, size) == 0) return std::nullopt;
    const std::byte* different = std::mismatch(records, records + size, static_cast<const std::byte*>(items)).first;
    return run.first + static_cast<std::uint32_t>(static_cast<std::size_t>(different - records) / stride);
}

const Layer* Journal::Plan(std::uint32_t size) {
    if (!pool_) pool_ = std::make_shared<LayerPool>();
    Take(Reader::Snapshots, size, changed_);
    cooled_.clear();
    const std::uint32_t count = CountOf(changed_);
    const Layer* below = base_.top.get();
    if (count == size) return nullptr;
    assert(below != nullptr && "what no version holds is marked");
    if (count == 0 || CanStay(*below, count)) return below;

    cooled_.assign(below->runs().begin(), below->runs().end());
    Subtract(cooled_, changed_, scratch_);
    Clip(cooled_, size);
    below = below->below();
    for (; !cooled_.empty() && below != nullptr && SizeClass(below->count()) <= SizeClass(CountOf(cooled_));
         below = below->below()) {
        Unite(cooled_, below->runs(), scratch_);
        Clip(cooled_, size);
    }
    return below;
}

const Runs& Journal::Compare(const Version& target, std::uint32_t size) {
    Peek(Reader::Snapshots, size, changed_);
    for (const Layer *own = base_.top.get(), *other = target.top.get(); own != other;) {
        const Layer*& higher = DepthOf(own) >= DepthOf(other) ? own : other;
        Unite(changed_, higher->runs(), scratch_);
        higher = higher->below();
    }
    Clip(changed_, std::min(size, target.size));
    Append(changed_, {std::min(size, target.size), std::max(size, target.size)});
    return changed_;
}

void Journal::Adopt(const Version& target) {
    MarkFrom(target.size);
    MarkForOthers(Reader::Snapshots, target.size, changed_);
    base_ = target;
}

}  // namespace tickwork::store
