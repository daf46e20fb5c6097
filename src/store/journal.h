#pragma once

// The history of one array.
//
// A version is a stack of layers. The top one holds just what was written since the version before, and the next commit
// replaces it, so items that are written all the time are copied once a version and never pile up. Items that have
// cooled sink into the layers below, which merge as in a log-structured merge tree: each is of a greater size class
// than the one above it, so a stack is at most 33 deep and an item is copied again O(log n) times.
//
// Versions share the layers that they have in common, and only the others can make them differ. So a commit and a
// checkout both cost what changed, and a version that is dropped frees what only it held.

#include <algorithm>
#include <optional>

#include "store/layer.h"
#include "store/marks.h"

namespace tickwork::store {

/// An array as it was. It never changes, is cheap to copy, and fits any array of the same kind, on any thread.
struct Version {
    LayerRef top;
    std::uint32_t size = 0;
};

/// For Journal::FindUnmarked: the first item of a run whose bytes differ from its record's.
std::optional<std::uint32_t> FindDifferent(Run run, std::size_t stride, const void* items, const std::byte* records);

/// The owner keeps the items wherever it likes, marks those that it writes, and converts them to and from records.
/// `write(Run, Layer&)` adds the records of a run, and `read(Run, const Layer&, position)` is given where they start.
class Journal : public Marks {
public:
    /// `stride` is the size of a record, or 0 if that varies.
    explicit Journal(std::uint32_t stride = 0) : stride_(stride) {}

    /// The array as it is, with `size` items.
    template <class Write>
    const Version& Commit(std::uint32_t size, Write write) {
        if (size == 0 && base_.size == 0) return base_;
        Version next = {LayerRef(Plan(size)), size};
        for (const Runs* runs : {&cooled_, &changed_}) {
            if (runs->empty()) continue;
            Layer* layer = pool_->Make(*runs, stride_, next.top.get());
            next.top = LayerRef(layer);
            for (const Run run : *runs) write(run, *layer);
        }
        return base_ = std::move(next);
    }

    /// The first half of a checkout: finds the items in which the array may differ from `target`, those that only one
    /// of the two has included.
    const Runs& Compare(const Version& target, std::uint32_t size);
    /// What Compare found.
    [[nodiscard]] const Runs& stale() const { return changed_; }
    /// Visits the target's records of those items, in no fixed order.
    template <class Read>
    void ReadStale(const Version& target, Read read) {
        cooled_.assign(changed_.begin(), changed_.end());
        ReadRuns(target, cooled_, read);
    }
    /// The second half, once the owner has made the array what `target` is.
    void Adopt(const Version& target);

    /// The first item that differs from the last version although it was not marked. `find(Run, const Layer&,
    /// position)` gives the first of a run that differs from its record, if any does.
    template <class Find>
    std::optional<std::uint32_t> FindUnmarked(std::uint32_t size, Find find) {
        Peek(Reader::Snapshots, size, changed_);
        cooled_.clear();
        Append(cooled_, {0, size});
        Subtract(cooled_, changed_, scratch_);
        std::optional<std::uint32_t> found;
        ReadRuns(base_, cooled_, [&](Run run, const Layer& layer, std::uint32_t position) {
            if (!found) found = find(run, layer, position);
        });
        return found;
    }

private:
    /// Decides on the new layers, `cooled_` and above it `changed_`, and returns the one that they will rest on.
    const Layer* Plan(std::uint32_t size);

    /// It uses up `wanted`.
    template <class Read>
    void ReadRuns(const Version& version, Runs& wanted, Read read) {
        Clip(wanted, version.size);
        for (const Layer* layer = version.top.get(); !wanted.empty(); layer = layer->below()) {
            assert(layer != nullptr && "the layers of a version cover all of it");
            const Runs& held = layer->runs();
            auto next = held.begin();
            scratch_.clear();
            for (Run run : wanted) {
                const auto is_before = [&](Run each) { return each.end <= run.first; };
                if (next != held.end() && is_before(*next) && ++next != held.end() && is_before(*next))
                    next = std::partition_point(next, held.end(), is_before);
                for (auto each = next; each != held.end() && each->first < run.end; ++each) {
                    const Run found{std::max(run.first, each->first), std::min(run.end, each->end)};
                    Append(scratch_, {run.first, found.first});
                    read(found, *layer,
                         layer->positions()[static_cast<std::size_t>(each - held.begin())] + found.first - each->first);
                    run.first = found.end;
                }
                Append(scratch_, run);
            }
            wanted.assign(scratch_.begin(), scratch_.end());
        }
    }

    std::uint32_t stride_;
    Version base_;  ///< The array is this but for what is marked.
    std::shared_ptr<LayerPool> pool_;
    Runs changed_;
    Runs cooled_;
    Runs scratch_;
};

}  // namespace tickwork::store
