#include "script/bind/data_rows.h"

#include <unordered_set>

#include "script/state/importer.h"

namespace tickwork::script {
namespace {

/// `const` does not reach the objects in a dictionary, which could be read out as plain handles and changed. This
/// has a dictionary hold them by const handles instead.
class RowSealer {
public:
    explicit RowSealer(Vm& vm) : machine_(vm.machine()), heap_(vm.heap()) {}

    void Seal(Offset row) {
        for (pending_.push_back(row); !pending_.empty();) {
            const Offset object = pending_.back();
            pending_.pop_back();
            if (object != 0 && seen_.insert(object).second) SealObject(object);
        }
    }

private:
    void SealObject(Offset object) {
        const DataType& type = heap_.TypeOf(object);
        if (type.kind == TypeKind::Array) {
            const Array array(machine_, object);
            for (std::uint32_t i = 0; i < array.size(); ++i) SealAt(*type.element, array.At(i));
        } else if (type.kind == TypeKind::Dictionary) {
            Dictionary dictionary(machine_, object);
            for (const auto& [key, value] : dictionary.Entries()) dictionary.Set(key, Sealed(value));
        } else {
            for (const Member& member : type.members) SealAt(*member.type, object + member.offset);
        }
    }

    void SealAt(const DataType& type, Offset at) {
        if (type.is_object()) pending_.push_back(heap_.Load<Offset>(at));
        if (type.kind == TypeKind::Variant) heap_.Store(at, Sealed(heap_.Load<Variant>(at)));
    }

    Variant Sealed(Variant value) {
        const DataType& held = heap_.program().types[value.type].target();
        if (!held.is_object()) return value;
        pending_.push_back(value.ref);
        return {held.const_handle->id, value.ref};
    }

    Machine& machine_;
    Heap& heap_;
    std::vector<Offset> pending_;
    std::unordered_set<Offset> seen_;
};

Offset MakeRow(Vm& vm, const DataType& type, std::string_view id) {
    const HostAccess access(vm);
    std::array<Slot, 1> made{};
    if (!vm.Run(*type.special.make, 0, made)) throw Error({vm.machine().TakeFailure()});
    const auto object = FromSlot<Offset>(made[0]);
    const String text = NewString(vm.machine(), id);
    vm.heap().Store(object + kRowId, text);
    return object;
}

}  // namespace

void DataRows::Make(Vm& vm) {
    const detail::Scoped sealed(vm.sealed, true);
    const detail::Scoped traceless(vm.traceless, true);
    const MemoryManager::Pause in_one_piece(vm.memory());
    // All are made before any is filled, since a row can refer to any other.
    for (const DataType* type : vm.bindings().data_classes) {
        for (const detail::TableRow& row : TableOf(vm, *type).own) {
            const Offset object = MakeRow(vm, *type, row.id);
            objects_.resize(std::max(objects_.size(), row.number + 1));
            objects_[row.number] = object;
        }
    }
    RowSealer sealer(vm);
    for (const DataType* type : vm.bindings().data_classes) {
        for (const detail::TableRow& row : TableOf(vm, *type).own) {
            const HostAccess access(vm);
            for (const auto& [name, value] : row.fields.As<Fields>()) {
                const Member& field = *type->FindMember(name);
                ImportAt(vm, *field.type, ObjectOf(row) + field.offset, value);
            }
            sealer.Seal(ObjectOf(row));
        }
    }
}

const detail::DataTable& TableOf(const Vm& vm, const DataType& type) {
    return vm.world().project().data().tables.at(type.QualifiedName());
}

}  // namespace tickwork::script
