#include "script/run/collector.h"

#include <algorithm>

namespace tickwork::script {

Tracer::Tracer(const Heap& heap) : heap_(heap), live_((heap.bytes_in_use() / kBytesPerWord) + 1) {
    const std::size_t image = heap.program().image.size();
    Keep(0, std::max<std::size_t>(image, kNullBytes));
    if (image > kGlobals) pending_.push_back(kGlobals);
}

std::span<const std::uint64_t> Tracer::Finish() {
    while (!pending_.empty()) {
        const Offset block = pending_.back();
        pending_.pop_back();
        Scan(block);
    }
    return live_;
}

void Tracer::Scan(Offset block) {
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

void Tracer::Keep(Offset block, std::size_t bytes) {
    const std::size_t end = (block + bytes + kBlockAlignment - 1) / kBlockAlignment;
    for (std::size_t granule = block / kBlockAlignment; granule < end; granule = (granule | 63U) + 1) {
        const std::size_t count = std::min(end - granule, 64 - (granule % 64));
        live_[granule / 64] |= (~std::uint64_t{0} >> (64 - count)) << (granule % 64);
    }
}

void CollectGarbage(Heap& heap, std::span<const Offset> roots) {
    Tracer tracer(heap);
    for (const Offset root : roots) tracer.Reach(root);
    heap.KeepOnly(tracer.Finish());
}

}  // namespace tickwork::script
