#include "script/state/globals.h"

#include <algorithm>

namespace tickwork::script {
namespace {

/// Whether `const` leaves something that a value of the type holds free to change.
bool ReachesHandles(const Bindings& bindings, const DataType& type) {
    if (type.target().is_data) return false;
    if (type.kind == TypeKind::Handle || type.kind == TypeKind::Dictionary || type.kind == TypeKind::Variant)
        return true;
    if (type.kind == TypeKind::Array) return ReachesHandles(bindings, *type.element);
    if (type.described != nullptr) return false;
    return bindings.Nests(type) ||
           std::ranges::any_of(type.members, [&](const Member& each) { return ReachesHandles(bindings, *each.type); });
}

}  // namespace

bool IsConstant(Vm& vm, const Member& global) {
    if (!global.is_const) return false;
    const Offset dictionary =
        global.type->kind == TypeKind::Dictionary ? vm.heap().Load<Offset>(kGlobals + global.offset) : 0;
    if (dictionary == 0) return !ReachesHandles(vm.bindings(), *global.type);
    // A constant dictionary is most often a table of numbers and text.
    return std::ranges::none_of(Dictionary(vm.machine(), dictionary).Entries(), [&](const Dictionary::Entry& entry) {
        return vm.program().types[entry.value.type].target().is_reference();
    });
}

std::vector<std::pair<std::string, const Member*>> GlobalsByName(const Program& program) {
    std::vector<std::pair<std::string, const Member*>> globals;
    for (const Member& global : program.core.globals->members) globals.emplace_back(global.QualifiedName(), &global);
    std::ranges::sort(globals, {}, [](const auto& global) -> const std::string& { return global.first; });
    return globals;
}

void InitializeGlobals(Vm& vm, bool traceless) {
    const detail::Scoped sealed(vm.sealed, true);
    const detail::Scoped silent(vm.traceless, traceless);
    const Machine::NestedRun own_budget(vm.machine());
    const std::size_t bytes = vm.program().core.globals->object_size - kHeaderBytes;
    std::memset(vm.heap().Edit(kGlobals + kHeaderBytes, bytes), 0, bytes);
    if (!vm.Run(*vm.program().initializer, 0, {})) throw Error({vm.machine().TakeFailure()});
}

}  // namespace tickwork::script
