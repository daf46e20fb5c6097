// What the world calls to make, reach and run a script's components.

#include <cstring>

#include "script/defaults.h"
#include "script/script_system.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

Cell& CellAt(void* cell) { return *static_cast<Cell*>(cell); }

[[gnu::cold, gnu::noinline]] bool ReportFailure(Vm& vm, Self self) {
    detail::ReportError(self, vm.TakeFailure());
    return false;
}

template <class Action>
void Guard(Self self, Action action) {
    try {
        action();
    } catch (...) {
        detail::ReportException(self);
    }
}

template <Callback kCallback>
bool Thunk(void* cell, Self self, detail::Arguments arguments) noexcept {
    using List = typename detail::CallbackTraits<kCallback>::List;
    const auto [object, type] = CellAt(cell);
    if constexpr (kCallback <= Callback::PreFrameLate) {
        // Script objects lie all over the heap, and a pass would wait for each in turn.
        constexpr std::uint32_t kAhead = 4;
        if (detail::CellsAfter(self.address()) >= kAhead) {
            const auto* later = reinterpret_cast<const char*>(static_cast<const Cell*>(cell)[kAhead].object);
            __builtin_prefetch(later);
            if (later != nullptr) __builtin_prefetch(later + 64);
        }
    }
    const Callable& callable = type->callbacks[detail::Index(kCallback)];
    Vm& vm = *type->vm;
    if constexpr (std::is_same_v<List, detail::Parameters<>>) {
        return vm.Run(*callable.function(), object) != nullptr || ReportFailure(vm, self);
    } else if constexpr (std::is_same_v<List, detail::Parameters<float>>) {
        const float dt = *static_cast<const float*>(arguments[0]);
        const auto pass = [dt](asIScriptContext& context) { context.SetArgFloat(0, dt); };
        return vm.Run(*callable.function(), object, pass) != nullptr || ReportFailure(vm, self);
    } else if constexpr (kCallback == Callback::Migrate) {
        return callable.Migrate(object, *static_cast<const int*>(arguments[0]),
                                *static_cast<const Value*>(arguments[1])) ||
               ReportFailure(vm, self);
    } else {
        return callable.Call(object, arguments) || ReportFailure(vm, self);
    }
}

class ScriptBackend final : public detail::Backend {
public:
    ScriptBackend(std::shared_ptr<const Program> program, std::size_t index)
        : program_(std::move(program)), index_(index) {}

    bool Construct(Self self, void* cell) const override {
        const Class& type = self.world().System<ScriptSystem>().ClassAt(index_);
        const bool restoring = detail::IsRestoring(self.runtime());
        asIScriptContext* done = restoring ? nullptr : type.vm->Run(*type.factory, nullptr);
        auto* object =
            static_cast<asIScriptObject*>(done != nullptr ? done->GetReturnAddress() : type.shape->NewBlank().pointer);
        if (done != nullptr) object->AddRef();
        new (cell) Cell{object, &type};
        SetOwner(CellAt(cell), self.component());
        return restoring || done != nullptr || ReportFailure(*type.vm, self);
    }

    void Finalize(Self self, void* cell) const override {
        const auto [object, type] = CellAt(cell);
        for (asIScriptFunction* destructor : type->destructors) {
            if (type->vm->Run(*destructor, object) == nullptr) ReportFailure(*type->vm, self);
        }
    }

    void Release(detail::Runtime& /*runtime*/, void* cell) const override {
        SetOwner(CellAt(cell), Component());  // After a rewind the same handle can stand for another object.
        CellAt(cell).object->Release();
    }

    Value Get(Self self, void* cell, std::size_t index) const override {
        const Member& field = *CellAt(cell).type->fields[index];
        Value value;
        Guard(self, [&] {
            const Vm::NestedRun own_budget(*field.shape->vm);
            value = Export(*field.shape, field.In(CellAt(cell).object));
        });
        return value;
    }

    void Set(Self self, void* cell, std::size_t index, const Value& value) const override {
        const Member& field = *CellAt(cell).type->fields[index];
        Guard(self, [&] {
            const Vm::NestedRun own_budget(*field.shape->vm);
            Import(*field.shape, field.In(CellAt(cell).object), value);
        });
    }

    Value Default(Self self, void* cell, std::size_t index) const override {
        const Class& type = *CellAt(cell).type;
        const Member* field = type.fields[index];
        const Traceless traceless(*type.vm);
        const Slot blank = type.shape->NewBlank();
        Cell trial{static_cast<asIScriptObject*>(blank.pointer), &type};
        CopyDefaults(*type.shape, trial.object, {&field, 1});
        Value value = Get(self, &trial, index);
        type.shape->Release(blank);
        return value;
    }

    void Inject(Self /*self*/, void* cell, std::size_t index, Self service) const override {
        const Member& field = *CellAt(cell).type->injections[index];
        PointAt(*field.shape, field.In(CellAt(cell).object), service);
    }

    void CallHeld(Self self, void* cell, std::uint64_t serial, const Message* message) const override {
        Vm& vm = *CellAt(cell).type->vm;
        const auto held = vm.state().held.find(serial);
        // A load drops a function that the scripts no longer have.
        if (held == vm.state().held.end() || held->second->GetParamCount() != (message != nullptr ? 1U : 0U)) return;
        const auto pass = [message](asIScriptContext& context) {
            if (message != nullptr) context.SetArgAddress(0, const_cast<Message*>(message));
        };
        if (vm.Run(*held->second, nullptr, pass) == nullptr) ReportFailure(vm, self);
    }

    void CallRpc(Self self, void* cell, const Method& method, const Value::List& arguments) const override {
        const auto [object, type] = CellAt(cell);
        asIScriptFunction* function = type->shape->info->GetMethodByName(method.name.c_str());
        if (function != nullptr && !Callable(*type->vm, *function, method).Call(object, arguments))
            ReportFailure(*type->vm, self);
    }

    void DropHeld(detail::Runtime& runtime, std::uint64_t serial) const override {
        auto& held = detail::WorldOf(runtime).System<ScriptSystem>().vm().state().held;
        if (const auto entry = held.extract(serial)) entry.mapped()->Release();
    }

    Value Save(Self /*self*/, void* cell) const override {
        const auto [object, type] = CellAt(cell);
        return type->system->saver().SaveComponent(*type->shape, object);
    }

    void Load(Self /*self*/, void* cell, const Value& fields, detail::Migration* migration) const override {
        const auto [object, type] = CellAt(cell);
        type->system->reader().AddComponent(*type->shape, object, fields, migration);
    }

private:
    static void SetOwner(const Cell& cell, const Component& owner) {
        std::memcpy(reinterpret_cast<char*>(cell.object) + cell.type->vm->state().owner_offset, &owner, sizeof(owner));
    }

    std::shared_ptr<const Program> program_;  ///< Owns the types of the class's fields.
    std::size_t index_;
};

}  // namespace

std::shared_ptr<const detail::Backend> MakeBackend(std::shared_ptr<const Program> program, std::size_t index) {
    return std::make_shared<ScriptBackend>(std::move(program), index);
}

detail::Thunk ThunkFor(Callback callback) {
    return [callback]<std::size_t... I>(std::index_sequence<I...> /*indices*/) {
        return std::array<detail::Thunk, sizeof...(I)>{Thunk<static_cast<Callback>(I)>...}.at(detail::Index(callback));
    }(std::make_index_sequence<detail::kCallbackCount>());
}

Method::Invoke InvokerFor(std::size_t class_index, std::size_t method_index, const Type* result) {
    return [=](void* cell, const void* context, detail::Arguments arguments, void* returned) {
        if (result != nullptr) result->native.construct(returned);
        // The cell's class may derive from the one whose description this came from.
        const Class& type = CellAt(cell).type->system->ClassAt(class_index);
        if (!type.methods[method_index].Call(CellAt(cell).object, arguments, returned)) {
            ReportFailure(*type.vm, *static_cast<const Self*>(context));
        }
    };
}

}  // namespace tickwork::script
