#include "script/defaults.h"

#include <algorithm>
#include <ranges>

#include "script/vm_state.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

Value ContentsOf(const Global& global) { return Saver(*global.shape->vm).Read(*global.shape, global.address); }

/// Reports instead of throwing, because the load is whole without this.
template <class Action>
void Attempt(Vm& vm, Action action) {
    try {
        const Vm::NestedRun own_budget(vm);
        action();
    } catch (const Error& error) {
        detail::ReportError(vm.world().runtime(), error.diagnostics().front());
    }
}

}  // namespace

Traceless::Traceless(Vm& vm) : vm_(vm) {
    vm.state().sealed = vm.state().traceless = true;
    // Copying an object can run constructors, so the simple values are taken first and put back last.
    std::vector<Global> globals = GlobalsOf(vm);
    std::ranges::stable_partition(globals, [](const Global& global) { return !global.shape->counted; });
    for (const Global& global : globals) {
        const Shape& shape = *global.shape;
        if (global.is_constant || shape.form == Form::Other ||
            (shape.form == Form::Object && DefaultFactory(shape) == nullptr))
            continue;
        Attempt(vm,
                [&] { backups_.push_back({global, ContentsOf(global), Variant(shape, shape.Copy(global.address))}); });
    }
}

Traceless::~Traceless() {
    for (const Backup& backup : std::views::reverse(backups_)) {
        if (!backup.global.shape->in_place && ContentsOf(backup.global) == backup.contents) continue;
        Attempt(vm_, [&] { backup.global.shape->Assign(backup.global.address, backup.copy.address()); });
    }
    vm_.state().sealed = vm_.state().traceless = false;
}

void CopyDefaults(const Shape& shape, void* object, std::span<const Member* const> members) {
    Vm& vm = *shape.vm;
    asIScriptFunction* factory = DefaultFactory(shape);
    if (factory == nullptr) return;
    asIScriptContext* done = vm.Run(*factory, nullptr);
    if (done == nullptr) return detail::ReportError(vm.world().runtime(), vm.TakeFailure());
    const Variant fresh = Variant::Sharing(shape, done->GetReturnAddress());
    for (const Member* member : members) {
        if (member->indirect) {
            const auto pointer = [&](void* owner) -> void*& {
                return *reinterpret_cast<void**>(static_cast<char*>(owner) + member->offset);
            };
            std::swap(pointer(object), pointer(fresh.address()));
        } else {
            member->shape->Assign(member->In(object), member->In(fresh.address()));
        }
    }
}

void InitializeGlobals(Vm& vm, bool traceless) {
    Vm::State& state = vm.state();
    state.sealed = true;
    state.traceless = traceless;
    state.globals_ready = vm.ResetGlobals();
    state.sealed = state.traceless = false;
    if (!state.globals_ready) throw Error({vm.TakeFailure()});
}

asIScriptFunction* DefaultFactory(const Shape& shape) {
    for (asUINT i = 0; i < shape.info->GetFactoryCount(); ++i) {
        if (shape.info->GetFactoryByIndex(i)->GetParamCount() == 0) return shape.info->GetFactoryByIndex(i);
    }
    return nullptr;
}

}  // namespace tickwork::script
