#include "script/bind/calls.h"

#include "script/bind/marshal.h"
#include "script/bind/scalars.h"
#include "script/state/importer.h"

namespace tickwork::script {
namespace {

/// The slots of one call of a method, with the receiver in place.
class CallSlots {
public:
    CallSlots(const Function& method, Offset object) : method_(method), object_(object), scalars_(CountFor(method)) {}

    /// `fill(index, type, slots)` gives each argument. It is no part of a callback that may be under way.
    template <class Fill>
    void Pass(Vm& vm, Fill fill) {
        const HostAccess access(vm);
        Slot* next = scalars_.data();
        for (std::size_t i = 0; i < method_.parameters.size(); ++i) {
            const DataType& type = *method_.parameters[i].type;
            fill(i, type, std::exchange(next, next + type.parts.size()));
        }
        *next = object_;
    }

    bool Run(Vm& vm) { return vm.Run(method_, object_, scalars_.span()); }
    [[nodiscard]] Slot* data() { return scalars_.data(); }

private:
    static std::size_t CountFor(const Function& method) {
        std::size_t count = 1;
        for (const Param& parameter : method.parameters) count += parameter.type->parts.size();
        return std::max(count, method.result->parts.size());
    }

    const Function& method_;
    Offset object_;
    Scalars scalars_;
};

}  // namespace

bool CallWithObjects(Vm& vm, const Function& method, Offset object, std::span<const Type* const> parameters,
                     detail::Arguments arguments, const Type* result, void* returned) {
    CallSlots call(method, object);
    call.Pass(vm, [&](std::size_t i, const DataType& type, Slot* slots) {
        ToScript(vm, *parameters[i], arguments[i], type, slots);
    });
    if (!call.Run(vm)) return false;
    if (result != nullptr) {
        const HostAccess access(vm);
        FromScript(vm, *method.result, call.data(), *result, returned);
    }
    return true;
}

bool CallWithValues(Vm& vm, const Function& method, Offset object, const Value::List& arguments) {
    CallSlots call(method, object);
    call.Pass(vm, [&](std::size_t i, const DataType& type, Slot* slots) { TryImport(vm, type, arguments[i], slots); });
    return call.Run(vm);
}

bool CallMigrate(Vm& vm, const Function& method, Offset object, int version, const Value& old) {
    CallSlots call(method, object);
    call.Pass(vm, [&](std::size_t i, const DataType& type, Slot* slots) {
        TryImport(vm, type, i == 0 ? Value(version) : old, slots);
    });
    const auto dictionary = FromSlot<Offset>(call.data()[1]);
    const MemoryManager::Pin pin(vm.memory(), dictionary);  // So that no other can take its place and be watched.
    const detail::Scoped watched(vm.watched_dictionary, dictionary);
    const detail::Scoped fields(vm.migrated_fields, &old);
    return call.Run(vm);
}

}  // namespace tickwork::script
