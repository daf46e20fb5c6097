#include "script/bind/backend.h"

#include "script/bind/calls.h"
#include "script/bind/codecs.h"
#include "script/bind/handles.h"
#include "script/bind/held.h"
#include "script/bind/scalars.h"
#include "script/bind/script_system.h"
#include "script/bind/tasks.h"
#include "script/state/defaults.h"
#include "tickwork/base/platform/compiler.h"

namespace tickwork::script {
namespace {

TICKWORK_COLD bool ReportFailure(Vm& vm, Self self) {
    detail::ReportError(self, vm.machine().TakeFailure());
    return false;
}

/// Reports what `action` throws as an error of the component, and then gives an empty result.
template <class Action>
auto Guarded(Self self, Action action) noexcept -> decltype(action()) {
    try {
        return action();
    } catch (...) {
        detail::ReportException(self);
        return decltype(action())();
    }
}

const Function& CallbackOf(Vm& vm, Offset object, Callback callback) {
    const ManagedClass& managed = *vm.bindings().classes_by_type[vm.heap().Load<std::uint32_t>(object)];
    return *managed.callbacks[detail::Index(callback)];
}

bool CallConverting(Offset object, Self self, Callback callback, detail::Arguments arguments) noexcept {
    return Guarded(self, [&] {
        Vm& vm = ScriptSystem::Of(self.runtime()).vm();
        const Function& method = CallbackOf(vm, object, callback);
        const auto& parameters = vm.bindings().callback_parameters[detail::Index(callback)];
        const bool succeeded = callback == Callback::Migrate
                                   ? CallMigrate(vm, method, object, *static_cast<const int*>(arguments[0]),
                                                 *static_cast<const Value*>(arguments[1]))
                                   : CallWithObjects(vm, method, object, parameters, arguments);
        return succeeded || ReportFailure(vm, self);
    });
}

template <Callback kCallback>
struct Dispatcher {
    using List = typename detail::CallbackTraits<kCallback>::List;
    static constexpr bool kTakesNothing = std::is_same_v<List, detail::Parameters<>>;
    static constexpr bool kTakesSeconds = std::is_same_v<List, detail::Parameters<float>>;

    /// For the callbacks of every frame, whose arguments need no converting.
    static bool CallPlain(Offset object, Self self, float dt) noexcept {
        Vm& vm = ScriptSystem::Of(self.runtime()).vm();
        std::array<Slot, 2> slots{kTakesSeconds ? ToSlot(dt) : object, object};
        return vm.Run(CallbackOf(vm, object, kCallback), object, slots) || ReportFailure(vm, self);
    }

    /// For RelayFor.
    static void CallCell(const detail::Page& page, std::uint32_t index, Self self, float dt) noexcept {
        CallPlain(reinterpret_cast<const Cell*>(page.cells)[index], self, dt);
    }

    static bool Thunk(void* cell, Self self, detail::Arguments arguments) noexcept {
        const Offset object = ObjectIn(cell);
        if constexpr (kTakesNothing || kTakesSeconds) {
            return CallPlain(object, self, kTakesSeconds ? *static_cast<const float*>(arguments[0]) : 0);
        } else {
            return CallConverting(object, self, kCallback, arguments);
        }
    }

    static void Install(const ManagedClass& managed, detail::ComponentType& type) {
        constexpr std::size_t kIndex = detail::Index(kCallback);
        if (managed.callbacks[kIndex] == nullptr) return;
        type.thunks[kIndex] = Thunk;
        if constexpr (kIndex < detail::kFrameCallbackCount)
            type.relays[kIndex] = detail::RelayFor<kCallback, Dispatcher>;
    }
};

class ScriptBackend final : public detail::Backend {
public:
    ScriptBackend(std::shared_ptr<const Bindings> bindings, const ManagedClass& managed)
        : bindings_(std::move(bindings)), class_(managed) {}

    bool Construct(Self self, void* cell) const override {
        Vm& vm = VmOf(self);
        const bool is_restoring = detail::IsRestoring(self.runtime());
        std::array<Slot, 1> object{};
        const bool is_made = !is_restoring && vm.Run(*class_.type->special.make, 0, object);
        if (!is_made && !is_restoring) ReportFailure(vm, self);
        if (!is_made) {
            const HostAccess access(vm);
            MakeBlank(vm, *class_.type, object.data());
        }
        SetOwner(vm, *new (cell) Cell(FromSlot<Offset>(object[0])), self.component());
        return is_made || is_restoring;
    }

    void Finalize(Self self, void* cell) const override {
        Vm& vm = VmOf(self);
        for (const DataType* type = class_.type; type != nullptr; type = type->base) {
            std::array<Slot, 1> receiver{ObjectIn(cell)};
            const Function* destructor = type->special.destructor;
            if (destructor != nullptr && !vm.Run(*destructor, ObjectIn(cell), receiver)) ReportFailure(vm, self);
        }
    }

    void Release(detail::Runtime& runtime, void* cell) const override {
        Vm& vm = ScriptSystem::Of(runtime).vm();
        SetOwner(vm, ObjectIn(cell), Component());
        vm.heap().Store(ObjectIn(cell) + kHeld, Offset{0});
    }

    Value Get(Self self, void* cell, std::size_t index) const override { return GetOf(self, ObjectIn(cell), index); }

    void Set(Self self, void* cell, std::size_t index, const Value& value) const override {
        Guarded(self, [&] {
            const Member& field = *class_.fields[index];
            const HostAccess access(VmOf(self));
            ImportAt(VmOf(self), *field.type, ObjectIn(cell) + field.offset, value);
        });
    }

    Value Default(Self self, void* /*cell*/, std::size_t index) const override {
        return Guarded(self, [&] {
            const HostAccess access(VmOf(self));
            const DataType* type = class_.type;
            const Offset fresh = MakeDefaults(VmOf(self), {&type, 1}).front();
            return fresh == 0 ? Value() : GetOf(self, fresh, index);
        });
    }

    void Inject(Self self, void* cell, std::size_t index, Self service) const override {
        const Member& field = *class_.injections[index];
        std::array<Slot, 2> handle{};
        PointAt(VmOf(self), *field.type->element, service, handle.data());
        VmOf(self).heap().StoreValue(*field.type, ObjectIn(cell) + field.offset, handle.data());
    }

    void CallHeld(Self self, void* cell, std::uint64_t serial, const Message* message) const override {
        Vm& vm = VmOf(self);
        const Offset held = FindHeld(vm.heap(), ObjectIn(cell), serial);
        assert(held != 0 && "a load cancels the timers and subscriptions whose function it cannot find");
        Guarded(self, [&] {
            std::array<Slot, Codec<Message>::kSlots + 2> slots{};
            if (message != nullptr) {
                const HostAccess access(vm);
                Codec<Message>::Write(vm.machine(), slots.data(), *message);
            }
            const std::size_t count = message != nullptr ? Codec<Message>::kSlots : 0;
            if (!vm.Run(PrepareCall(vm.machine(), held, slots.data(), count), ObjectIn(cell), slots))
                ReportFailure(vm, self);
        });
    }

    bool ResumeTask(Self self, void* /*cell*/, std::uint64_t serial, const Message* message) const override {
        return Guarded(self, [&] { return script::ResumeTask(VmOf(self), self, serial, message); });
    }

    void CallRpc(Self self, void* cell, const Method& method, const Value::List& arguments) const override {
        Guarded(self, [&] {
            if (!CallWithValues(VmOf(self), *class_.type->FindMethods(method.name).at(0), ObjectIn(cell), arguments))
                ReportFailure(VmOf(self), self);
        });
    }

    void DropHeld(Self self, void* cell, std::uint64_t serial) const override {
        script::DropHeld(VmOf(self).heap(), ObjectIn(cell), serial);
    }

    Value Save(Self self, void* cell) const override {
        return ScriptSystem::Of(self.runtime()).saver().SaveComponent(ObjectIn(cell));
    }

    void Load(Self self, void* cell, const Value& fields, detail::Migration* migration) const override {
        ScriptSystem::Of(self.runtime()).loader().AddComponent(ObjectIn(cell), fields, migration);
    }

private:
    static Vm& VmOf(Self self) { return ScriptSystem::Of(self.runtime()).vm(); }

    [[nodiscard]] Value GetOf(Self self, Offset object, std::size_t index) const {
        return Guarded(self, [&] {
            Vm& vm = VmOf(self);
            const Member& field = *class_.fields[index];
            const HostAccess access(vm);
            return Export(vm, *field.type, Scalars(vm.heap(), *field.type, object + field.offset).data());
        });
    }

    std::shared_ptr<const Bindings> bindings_;  ///< Owns the class, and the types of its fields.
    const ManagedClass& class_;
};

}  // namespace

void AttachBackend(std::shared_ptr<const Bindings> bindings, const ManagedClass& managed, detail::ComponentType& type) {
    type.size = sizeof(Cell);
    type.alignment = alignof(Cell);
    type.backend = std::make_shared<ScriptBackend>(std::move(bindings), managed);
    [&]<std::size_t... I>(std::index_sequence<I...> /*indices*/) {
        (Dispatcher<static_cast<Callback>(I)>::Install(managed, type), ...);
    }(std::make_index_sequence<detail::kCallbackCount>());
}

Method::Invoke InvokerFor(const Function& function, const Method& method) {
    std::vector<const Type*> parameters;
    for (const Parameter& parameter : method.parameters) parameters.push_back(parameter.type);
    return [&function, parameters, result = method.result](void* cell, const void* context, detail::Arguments arguments,
                                                           void* returned) {
        if (result != nullptr) result->native.construct(returned);
        const Self self = *static_cast<const Self*>(context);
        Vm& vm = ScriptSystem::Of(self.runtime()).vm();
        const DataType& actual = vm.heap().TypeOf(ObjectIn(cell));
        const Function& body = &actual == function.owner ? function : *actual.Implementation(function);
        Guarded(self, [&] {
            if (!CallWithObjects(vm, body, ObjectIn(cell), parameters, arguments, result, returned))
                ReportFailure(vm, self);
        });
    };
}

}  // namespace tickwork::script
