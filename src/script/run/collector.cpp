#include "script/run/collector.h"

#include <algorithm>
#include <vector>

namespace tickwork::script {
namespace {

/// Finds the granules of all that can be reached. It keeps a list of blocks to look into, since a chain of handles can
/// be longer than any stack.
class Tracer {
public:
    explicit Tracer(const Heap& heap) : heap_(heap), live_((heap.bytes_in_use() / kBlockAlignment / 64) + 1) {
        const std::size_t image = heap.program().image.size();
        Keep(0, std::max<std::size_t>(image, kNullBytes));
        if (image > kGlobals) pending_.push_back(kGlobals);
    }

    void Reach(Offset block) {
        const std::size_t granule = block / kBlockAlignment;
        assert(block % kBlockAlignment == 0 && block < heap_.bytes_in_use());
        std::uint64_t& word = live_[granule / 64];
        const std::uint64_t bit = std::uint64_t{1} << (granule % 64);
        if ((word & bit) != 0) return;
        word |= bit;
        pending_.push_back(block);
    }

    std::span<const std::uint64_t> Finish() {
        while (!pending_.empty()) {
            const Offset block = pending_.back();
            pending_.pop_back();
            Scan(block);
        }
        return live_;
    }

private:
    void Scan(Offset block) {
        const auto header = heap_.Load<std::uint32_t>(block);
        const DataType& type = heap_.program().types[header & ~kBufferFlag];
        if ((header & kBufferFlag) == 0) {
            Keep(block, type.object_size);
            for (const std::uint32_t ref : type.object_refs) Reach(heap_.Load<Offset>(block + ref));
            return;
        }
        const std::uint32_t bytes = heap_.Load<std::uint32_t>(block + kBufferCapacity) * type.size;
        Keep(block, kBufferItems + bytes);
        for (const Part& part : type.parts) {
            if (part.storage != Storage::Ref) continue;
            for (std::uint32_t at = part.offset; at < bytes; at += type.size)
                Reach(heap_.Load<Offset>(block + kBufferItems + at));
        }
    }

    void Keep(Offset block, std::size_t bytes) {
        const std::size_t end = (block + bytes + kBlockAlignment - 1) / kBlockAlignment;
        for (std::size_t granule = block / kBlockAlignment; granule < end; granule = (granule | 63U) + 1) {
            const std::size_t count = std::min(end - granule, 64 - (granule % 64));
            live_[granule / 64] |= (~std::uint64_t{0} >> (64 - count)) << (granule % 64);
        }
    }

    const Heap& heap_;
    std::vector<std::uint64_t> live_;  ///< A bit for each granule.
    std::vector<Offset> pending_;
};

}  // namespace

void CollectGarbage(Heap& heap, std::span<const Offset> roots) {
    Tracer tracer(heap);
    for (const Offset root : roots) tracer.Reach(root);
    heap.KeepOnly(tracer.Finish());
}

}  // namespace tickwork::script
