#include "script/state/weight.h"

#include <vector>

#include "script/library/values.h"

namespace tickwork::script {
namespace {

class Scales {
public:
    explicit Scales(Machine& machine)
        : machine_(machine), heap_(machine.heap()), seen_(heap_.bytes_in_use() / kBlockAlignment) {}

    /// A buffer that only a running function holds has no length to go by, and weighs nothing.
    void AddRoot(Offset block) {
        if (block != 0 && !IsBuffer(block)) Reach(block);
    }

    std::uint64_t Finish() {
        AddObject(kGlobals);
        while (!pending_.empty()) {
            const Offset object = pending_.back();
            pending_.pop_back();
            AddObject(object);
        }
        return bytes_;
    }

private:
    [[nodiscard]] bool IsBuffer(Offset block) const { return (heap_.Load<std::uint32_t>(block) & kBufferFlag) != 0; }

    void Reach(Offset object) {
        if (object < machine_.program().image.size() || seen_[object / kBlockAlignment]) return;
        seen_[object / kBlockAlignment] = true;
        pending_.push_back(object);
    }

    void AddObject(Offset object) {
        const DataType& type = heap_.TypeOf(object);
        bytes_ += type.object_size;
        if (type.kind == TypeKind::Array) {
            const auto length = heap_.Load<std::uint32_t>(object + kArrayLength);
            bytes_ += std::uint64_t{length} * type.element->size;
            AddContents(*type.element, heap_.Load<Offset>(object + kArrayBuffer) + kBufferItems, length);
        } else if (type.kind == TypeKind::Dictionary) {
            const Dictionary dictionary(machine_, object);
            bytes_ += std::uint64_t{dictionary.size()} * Dictionary::kEntryBytes;
            if (dictionary.buffer() != 0) AddBuffer(dictionary.buffer());
        } else if (type.kind == TypeKind::Funcdef) {
            Reach(heap_.Load<Offset>(object + kFunctionObject));
        } else {
            for (const Member& member : type.members) AddContents(*member.type, object + member.offset, 1);
        }
    }

    /// A dictionary's entries, whose gaps are zeros, or a box.
    void AddBuffer(Offset buffer) {
        const DataType& item = machine_.program().types[heap_.Load<std::uint32_t>(buffer) & ~kBufferFlag];
        AddContents(item, buffer + kBufferItems, heap_.Load<std::uint32_t>(buffer + kBufferCapacity));
    }

    /// What `count` neighbouring values lead to.
    void AddContents(const DataType& type, Offset first, std::uint32_t count) {
        for (std::size_t i = 0; i < type.parts.size(); ++i) {
            const Part& part = type.parts[i];
            const bool is_text = i + 1 < type.parts.size() && type.parts[i + 1].is_string_length;
            if (is_text || (part.storage != Storage::Ref && !part.is_string_length)) continue;
            for (std::uint32_t k = 0; k < count; ++k) {
                const Offset at = first + (k * type.size) + part.offset;
                part.is_string_length ? AddText(at) : AddRef(at);
            }
        }
    }

    void AddText(Offset length) { bytes_ += heap_.Load<std::uint32_t>(length); }

    /// Any but a string's own.
    void AddRef(Offset at) {
        const auto block = heap_.Load<Offset>(at);
        if (block == 0) return;
        if (!IsBuffer(block)) return Reach(block);
        // Only a `dictionaryValue` has such a Ref to a buffer.
        const Offset variant = at - offsetof(Variant, ref);
        const bool is_string = heap_.Load<std::uint32_t>(variant) == machine_.program().core.string->id;
        is_string ? AddText(variant + offsetof(Variant, bits)) : AddBuffer(block);
    }

    Machine& machine_;
    const Heap& heap_;
    std::vector<bool> seen_;  ///< By granule.
    std::vector<Offset> pending_;
    std::uint64_t bytes_ = 0;
};

}  // namespace

std::uint64_t Weigh(Machine& machine, std::span<const Offset> roots) {
    Scales scales(machine);
    for (const Offset root : roots) scales.AddRoot(root);
    return scales.Finish();
}

}  // namespace tickwork::script
