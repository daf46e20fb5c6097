#include "script/state/defaults.h"

#include <unordered_set>

namespace tickwork::script {
namespace {

/// A copy of the blocks that the globals hold without a handle, which goes back when it is destroyed. No garbage may be
/// collected meanwhile.
class GlobalsBackup {
public:
    explicit GlobalsBackup(Vm& vm) : vm_(vm), heap_(vm.heap()) {
        for (pending_.push_back(kGlobals); !pending_.empty();) {
            const Offset object = pending_.back();
            pending_.pop_back();
            if (object != 0 && seen_.insert(object).second) CopyObject(object);
        }
    }
    GlobalsBackup(const GlobalsBackup&) = delete;
    GlobalsBackup& operator=(const GlobalsBackup&) = delete;

    ~GlobalsBackup() {
        for (const auto& [block, bytes] : copies_) {
            if (std::memcmp(heap_.Read(block), bytes.data(), bytes.size()) != 0)
                std::ranges::copy(bytes, heap_.Edit(block, bytes.size()));
        }
    }

private:
    void CopyBlock(Offset block) {
        if (block == 0) return;
        copies_.emplace_back(block, std::vector(heap_.Read(block), heap_.Read(block) + heap_.BytesOf(block)));
    }

    void CopyObject(Offset object) {
        CopyBlock(object);
        const DataType& type = heap_.TypeOf(object);
        if (type.kind == TypeKind::Array) {
            CopyBlock(heap_.Load<Offset>(object + kArrayBuffer));
            const Array array(vm_.machine(), object);
            for (std::uint32_t i = 0; i < array.size(); ++i) Reach(*type.element, array.At(i));
        } else if (type.kind == TypeKind::Dictionary) {
            for (const std::uint32_t ref : type.object_refs) CopyBlock(heap_.Load<Offset>(object + ref));
            for (const Dictionary::Entry& entry : Dictionary(vm_.machine(), object).Entries()) Reach(entry.value);
        } else {
            for (const Member& member : type.members) Reach(*member.type, object + member.offset);
        }
    }

    void Reach(const DataType& type, Offset at) {
        if (type.is_object()) pending_.push_back(heap_.Load<Offset>(at));
        if (type.kind == TypeKind::Variant) Reach(heap_.Load<Variant>(at));
    }

    void Reach(Variant value) {
        if (vm_.program().types[value.type].is_object()) pending_.push_back(value.ref);
    }

    Vm& vm_;
    Heap& heap_;
    std::vector<Offset> pending_;
    std::unordered_set<Offset> seen_;
    std::vector<std::pair<Offset, std::vector<std::byte>>> copies_;
};

}  // namespace

std::vector<Offset> MakeDefaults(Vm& vm, std::span<const DataType* const> classes) {
    const GlobalsBackup backup(vm);
    const detail::Scoped sealed(vm.sealed, true);
    const detail::Scoped traceless(vm.traceless, true);
    std::vector<Offset> objects;
    for (const DataType* type : classes) {
        std::array<Slot, 1> made{};
        if (type->special.make != nullptr && !vm.Run(*type->special.make, 0, made)) {
            detail::ReportError(vm.runtime(), vm.machine().TakeFailure());
            made = {};
        }
        objects.push_back(FromSlot<Offset>(made[0]));
    }
    return objects;
}

}  // namespace tickwork::script
