#include "script/run/heap.h"

#include <algorithm>
#include <bit>
#include <new>

namespace tickwork::script {
namespace {

constexpr std::uint32_t kMostGranules = (1U << 28U) - 1;  // So that an Offset reaches the end.
constexpr std::uint32_t kSmallGranules = 8;
/// A little garbage is not worth a look at the roots, and this much still fits in a processor's cache.
constexpr std::size_t kLeastBytesBetweenCollections = std::size_t{1} << 20U;

/// The first granule from `from` on whose bit is `wanted`, or else `end`.
std::uint32_t FindBit(std::span<const std::uint64_t> bits, std::uint32_t from, std::uint32_t end, bool wanted) {
    for (; from < end; from = (from | 63U) + 1) {
        const std::uint64_t word = (wanted ? bits[from / 64] : ~bits[from / 64]) >> (from % 64);
        if (word != 0) return std::min(from + static_cast<std::uint32_t>(std::countr_zero(word)), end);
    }
    return end;
}

template <class T>
Slot Widen(const std::byte* at) {
    T value;
    std::memcpy(&value, at, sizeof(T));
    return ToSlot(value);
}

}  // namespace

Heap::Heap(const Program& program, View& view) : program_(program), view_(view) {
    const std::size_t bytes = std::max<std::size_t>(program.image.size(), kNullBytes);
    granules_.Resize(static_cast<std::uint32_t>((bytes + kBlockAlignment - 1) / kBlockAlignment));
    std::ranges::fill(granules_.EditFrom(0), Granule{});
    UpdateView();
    std::ranges::copy(program.image, view_.bytes);
}

inline Offset Heap::Allocate(std::size_t bytes) {
    if (bytes > std::size_t{kMostGranules} * kBlockAlignment) throw std::bad_alloc();
    const auto count = static_cast<std::uint32_t>((bytes + kBlockAlignment - 1) / kBlockAlignment);
    store::Run& hole = count <= kSmallGranules ? free_.small : free_.large;
    const std::uint32_t first =
        count <= hole.size() ? std::exchange(hole.first, hole.first + count) : AllocateElsewhere(count);
    free_.allocated += count;

    const Offset block = first * kBlockAlignment;
    std::byte* memory = Edit(block, std::size_t{count} * kBlockAlignment);
    if (count <= 2) {
        // Most blocks are this small, and a fill of a known size needs no call.
        std::memset(memory, 0, kBlockAlignment);
        std::memset(memory + (std::size_t{count - 1} * kBlockAlignment), 0, kBlockAlignment);
    } else {
        std::memset(memory, 0, std::size_t{count} * kBlockAlignment);
    }
    return block;
}

std::uint32_t Heap::AllocateElsewhere(std::uint32_t count) {
    store::Run& untouched = free_.untouched;
    const auto take = [count](store::Run& hole) { return std::exchange(hole.first, hole.first + count); };
    if (untouched.size() > 0 && (*free_.holes)[untouched.first].size() >= count) {
        if (count > kSmallGranules) return take(free_.large = (*free_.holes)[untouched.first++]);
        do {
            free_.small = (*free_.holes)[--untouched.end];
        } while (free_.small.size() < count);
        return take(free_.small);
    }
    if (store::Run& other = count <= kSmallGranules ? free_.large : free_.small; other.size() >= count)
        return take(other);

    const std::uint32_t first = granules_.size();
    if (count > kMostGranules - first) throw std::bad_alloc();
    const bool moves = first + count > granules_.capacity();
    granules_.Resize(first + count);
    if (moves) UpdateView();
    return first;
}

Offset Heap::NewObject(const DataType& type) {
    assert(type.is_object());
    const Offset object = Allocate(type.object_size);
    std::memcpy(view_.bytes + object, &type.id, sizeof(type.id));
    return object;
}

Offset Heap::NewBuffer(const DataType& item, std::uint32_t capacity) {
    const Offset buffer = Allocate(kBufferItems + (std::size_t{capacity} * item.size));
    const std::array<std::uint32_t, 2> header{kBufferFlag | item.id, capacity};
    std::memcpy(view_.bytes + buffer, header.data(), sizeof(header));
    return buffer;
}

void Heap::Mark(Offset at, std::size_t size) {
    constexpr std::size_t kGroup = store::Marks::kGroupSize;
    const std::size_t first = at / kBlockAlignment;
    const std::size_t last = (at + size - 1) / kBlockAlignment;
    for (const std::size_t granule : {first, last})
        view_.granule_marks[granule] = view_.group_marks[granule / kGroup] = 0xFF;
    if (last - first < 2) return;
    std::fill(view_.granule_marks + first, view_.granule_marks + last, 0xFF);
    std::fill(view_.group_marks + (first / kGroup), view_.group_marks + (last / kGroup), 0xFF);
}

void Heap::LoadValue(const DataType& type, Offset at, Slot* slots) const {
    for (const Part& part : type.parts) {
        const std::byte* from = Read(at + part.offset);
        switch (part.storage) {
            case Storage::I8:
                *slots++ = Widen<std::int8_t>(from);
                break;
            case Storage::U8:
                *slots++ = Widen<std::uint8_t>(from);
                break;
            case Storage::I16:
                *slots++ = Widen<std::int16_t>(from);
                break;
            case Storage::U16:
                *slots++ = Widen<std::uint16_t>(from);
                break;
            default:
                *slots++ = SizeOf(part.storage) == sizeof(Slot) ? Widen<Slot>(from) : Widen<std::uint32_t>(from);
        }
    }
}

void Heap::StoreValue(const DataType& type, Offset at, const Slot* slots) {
    std::byte* value = Edit(at, type.size);
    for (const Part& part : type.parts) {
        const auto put = [&]<class T>(T scalar) { std::memcpy(value + part.offset, &scalar, sizeof(T)); };
        const Slot slot = *slots++;
        switch (SizeOf(part.storage)) {
            case 1:
                put(FromSlot<std::uint8_t>(slot));
                break;
            case 2:
                put(FromSlot<std::uint16_t>(slot));
                break;
            case 4:
                put(FromSlot<std::uint32_t>(slot));
                break;
            default:
                put(slot);
        }
    }
}

std::size_t Heap::BytesOf(Offset block) const {
    const auto header = Load<std::uint32_t>(block);
    const DataType& type = program_.types[header & ~kBufferFlag];
    if ((header & kBufferFlag) == 0) return type.object_size;
    return kBufferItems + (std::size_t{Load<std::uint32_t>(block + kBufferCapacity)} * type.size);
}

bool Heap::IsFree(Offset at) const {
    const auto holds = [granule = at / kBlockAlignment](store::Run hole) {
        return granule >= hole.first && granule < hole.end;
    };
    if (at >= bytes_in_use() || holds(free_.small) || holds(free_.large)) return true;
    return free_.holes != nullptr &&
           std::ranges::any_of(std::span(*free_.holes).subspan(free_.untouched.first, free_.untouched.size()), holds);
}

std::size_t Heap::bytes_until_collection() const {
    const std::size_t allowance =
        std::max(std::size_t{free_.survivors} * kBlockAlignment, kLeastBytesBetweenCollections);
    return allowance - std::min<std::size_t>(allowance, free_.allocated * kBlockAlignment);
}

void Heap::KeepOnly(std::span<const std::uint64_t> live) {
    const std::uint32_t end = granules_.size();
    assert(live.size() * 64 >= end && (live[0] & 1U) != 0);
    auto holes = std::make_shared<store::Runs>();
    for (std::uint32_t first = FindBit(live, 0, end, false); first < end;) {
        holes->push_back({first, FindBit(live, first, end, true)});
        first = FindBit(live, holes->back().end, end, false);
    }
    const std::uint32_t survivors = end - store::CountOf(*holes);

    // A hole at the end stays one, unless it is more than would be used before the next collection.
    const auto spare = static_cast<std::uint32_t>(survivors + (2 * kLeastBytesBetweenCollections / kBlockAlignment));
    if (!holes->empty() && holes->back().end == end && holes->back().size() > 2 * std::size_t{spare}) {
        holes->back().end = holes->back().first + spare;
        granules_.Resize(holes->back().end);
        granules_.Trim();
        UpdateView();
    }
    std::ranges::stable_sort(*holes, std::greater(), &store::Run::size);
    const store::Run untouched{0, static_cast<std::uint32_t>(holes->size())};
    free_ = {.holes = std::move(holes), .untouched = untouched, .survivors = survivors};
}

void Heap::Commit(Version& into) {
    into.granules = granules_.Commit();
    into.free = free_;
    UpdateView();
}

void Heap::Restore(const Version& version) {
    granules_.Restore(version.granules);
    free_ = version.free;
    UpdateView();
}

void Heap::TakeWritten(store::Runs& written) {
    granules_.TakeMarks(store::Reader::Checksum, written);
    UpdateView();
}

std::optional<Offset> Heap::FindUnmarked() {
    const std::optional<std::uint32_t> granule = granules_.FindUnmarked();
    return granule ? std::optional(*granule * kBlockAlignment) : std::nullopt;
}

void Heap::UpdateView() {
    const auto [granules, marks] = granules_.Expose();
    view_ = {reinterpret_cast<std::byte*>(granules), marks.items, marks.groups};
}

}  // namespace tickwork::script
