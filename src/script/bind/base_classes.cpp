// Component, Service and EntityService, and the members that C++ components share with them.

#include <algorithm>

#include "base/fail.h"
#include "script/bind/callbacks.h"
#include "script/bind/codecs.h"
#include "script/bind/declare.h"
#include "script/bind/handles.h"
#include "script/bind/held.h"
#include "script/bind/marshal.h"
#include "script/bind/tasks.h"
#include "script/ir/builder.h"

namespace tickwork::script {
namespace {

using detail::Role;

[[noreturn]] void FailOutsideWorld() {
    Fail(
        "this component is not in the world: it has been removed, is still being constructed, or was not made by a "
        "prefab or AddTo");
}

/// The receiver of a method of a script's component or service.
struct ScriptReceiver {
    static constexpr std::size_t kSlots = 1;

    [[nodiscard]] Component Peek() const { return OwnerOf(vm, FromSlot<Offset>(scalars[0])); }
    [[nodiscard]] Component Get() const {
        const Component owner = Peek();
        if (owner == Component()) FailOutsideWorld();
        return owner;
    }

    Vm& vm;
    const Slot* scalars;
};

/// And of a C++ one.
struct ProxyReceiver {
    static constexpr std::size_t kSlots = 2;

    [[nodiscard]] Component Peek() const { return ComponentOfProxy(vm, scalars); }
    [[nodiscard]] Component Get() const { return Peek(); }

    Vm& vm;
    const Slot* scalars;
};

}  // namespace

template <class Owner>
    requires std::is_same_v<Owner, ScriptReceiver> || std::is_same_v<Owner, ProxyReceiver>
struct Codec<Owner> {
    static constexpr std::size_t kSlots = Owner::kSlots;
    static Owner Read(Machine& machine, const Slot* slots) { return {Vm::Of(machine), slots}; }
};

namespace {

/// Calls `add(name, declaration, lambda, is_leaf)` for each member that only components have.
template <class Owner, class Add>
void ListComponentMembers(Add add) {
    add("key", "const string get_key() const property", [](Owner self) { return self.Get().key(); }, true);
    add("enabled", "bool get_enabled() const property", [](Owner self) { return self.Get().enabled(); }, true);
    add(
        "enabled", "void set_enabled(bool on) property", [](Owner self, bool on) { self.Get().set_enabled(on); },
        false);
    add("Remove", "void Remove()", [](Owner self) { self.Peek().Remove(); }, false);
}

template <class Owner, class Add>
void ListMaskMembers(Add add) {
    add(
        "SetEventMask", "void SetEventMask(int bits)",
        [](Owner self, EntityEvent bits) { self.Get().SetEventMask(bits); }, true);
    add(
        "ClearEventMask", "void ClearEventMask(int bits)",
        [](Owner self, EntityEvent bits) { self.Get().ClearEventMask(bits); }, true);
}

/// `entity` is read in nearly every callback, so it is a load and a test.
void DeclareEntityGetter(Api& api, const DataType& base, const Function& fail) {
    Function& getter = api.AddMethod(base, "Entity get_entity() const final property");
    getter.intrinsic = [&fail](ir::Builder& builder, std::span<const ir::Register> receiver) {
        const ir::Register entity = builder.Load(Storage::I64, {receiver[0], kOwnerEntity});
        const ir::Label outside = builder.NewLabel();
        const ir::Label inside = builder.NewLabel();
        builder.Branch(builder.Compute(Operation::NeI64, entity, builder.Constant(Scalar::I64, 0)), inside, outside);
        builder.Bind(outside);
        builder.Call(fail, {});
        builder.Bind(inside);
        return ir::Registers{entity};
    };
}

/// Readies the owner for a timer or subscription, while failing still leaves nothing behind.
Self PrepareToHold(const ScriptReceiver& self, Offset function) {
    if (function == 0) Fail("the function is null");
    const Self owner = detail::Require(self.Get());
    self.vm.machine().Charge(self.vm.types().held->object_size);
    return owner;
}

/// The serial is 0 if the owner is no longer alive.
void HoldUnder(const ScriptReceiver& self, std::uint64_t serial, Offset function) {
    if (serial != 0) Hold(self.vm, FromSlot<Offset>(self.scalars[0]), serial, function);
}

void DeclareScheduling(Binder& base) {
    base.Method("Timer CallLater(Callback@ callback, double seconds, bool repeat = false)",
                [](ScriptReceiver self, Offset callback, double seconds, bool repeat) {
                    const Timer timer = detail::StartHeldTimer(PrepareToHold(self, callback), seconds, repeat);
                    HoldUnder(self, timer.handle().serial, callback);
                    return timer;
                })
        .Method("void Subscribe(const string &in topic, Listener@ listener)",
                [](ScriptReceiver self, const std::string& topic, Offset listener) {
                    HoldUnder(self, detail::SubscribeHeld(PrepareToHold(self, listener), topic), listener);
                })
        .Method("void Unsubscribe(const string &in topic)",
                [](ScriptReceiver self, const std::string& topic) { self.Get().Unsubscribe(topic); })
        .Method("Task Start(Callback@ callback)",
                [](ScriptReceiver self, Offset function) {
                    if (function == 0) Fail("the function is null");
                    return StartTask(self.vm, detail::Require(self.Get()), function);
                })
        .last()
        .yields_to_game = true;  // Many a game has a state or a function of that name.
}

/// `state_machines.Create(entity, key)`, which is the function's data.
void CreateStateMachine(Machine& machine, const Function& function, Slot* slots) {
    const Function& create = *std::any_cast<const Function*>(function.data);
    const Component owner = Codec<ScriptReceiver>::Read(machine, slots).Get();
    std::array<Slot, 4> call{};
    Codec<std::tuple<Entity, std::string, int>>::Write(machine, call.data(), {owner.entity(), owner.key(), 1});
    create.native(machine, create, call.data());
    std::copy_n(call.begin(), function.result->parts.size(), slots);
}

void DeclareStateMachineFactory(Api& api, const DataType& component, const Registry& types) {
    const auto is_its_system = [](const auto& system) { return system->name == "StateMachines"; };
    if (std::ranges::none_of(types.system_types(), is_its_system)) return;
    Function& factory = api.AddMethod(component, "StateMachine@ CreateStateMachine()");
    factory.native = CreateStateMachine;
    factory.data = api.TypeNamed("StateMachines").FindMethods("Create").at(0);
}

/// What a callback or a hook does until it is overridden. The runtime never calls this; a derived class may.
void DoNothing(Machine& machine, const Function& function, Slot* slots) {
    if (function.result->kind == TypeKind::Bool) {
        *slots = ToSlot(function.name != "OnEditorShouldShowBounds");
    } else if (function.result->kind != TypeKind::Void) {
        MakeValue(machine, *function.result, slots);
    }
}

void DeclareCallbacks(Api& api, const DataType& base, Role role) {
    for (std::size_t i = 0; i < detail::kCallbackCount; ++i) {
        const auto callback = static_cast<Callback>(i);
        if (role == Role::Component || detail::ReachesServices(callback))
            api.AddMethod(base, DeclarationOf(callback)).native = DoNothing;
    }
    if (role != Role::Component) return;
    for (const detail::EditorHookInfo& hook : detail::kEditorHooks)
        api.AddMethod(base, DeclarationOf(hook)).native = DoNothing;
}

const DataType& DeclareBaseClass(Api& api, const WorldTypes& types, std::string_view name, Role role,
                                 const Function& fail) {
    const CoreTypes& core = api.program().core;
    DataType& base = api.AddType(TypeKind::Class, name);
    base.is_abstract = base.is_managed = true;
    for (const auto& [member, type] :
         {std::pair("<key>", core.uint32), {"<entity>", core.uint64}, {"<held>", types.held->handle}}) {
        Program::AddMember(base, {{member}, type, &base, 0, Visibility::Hidden});
    }
    assert(base.members[0].offset == kOwnerKey && base.members[1].offset == kOwnerEntity &&
           base.members[2].offset == kHeld);

    Binder binder(api, &base);
    const auto add = [&](std::string_view /*name*/, std::string_view declaration, auto lambda, bool is_leaf) {
        binder.Method(declaration, lambda).last().is_leaf = is_leaf;
    };
    if (role != Role::WorldService) DeclareEntityGetter(api, base, fail);
    if (role == Role::Component) {
        add("alive", "bool get_alive() const property", [](ScriptReceiver self) { return self.Peek().alive(); }, true);
        ListComponentMembers<ScriptReceiver>(add);
    }
    ListMaskMembers<ScriptReceiver>(add);
    DeclareScheduling(binder);
    DeclareCallbacks(api, base, role);
    return base;
}

}  // namespace

void DeclareBaseClasses(Api& api, Bindings& bindings, const Registry& types) {
    Program& program = api.program();
    WorldTypes& world = bindings.types;
    world.listener = &api.AddFuncdef("void Listener(const Message &in message)");

    Function& fail = program.AddFunction({.result = program.core.void_type, .is_generated = true});
    fail.native = [](Machine& /*machine*/, const Function& /*function*/, Slot* /*slots*/) { FailOutsideWorld(); };
    fail.is_leaf = true;
    for (const auto& [name, role] : {std::pair("Component", Role::Component),
                                     {"Service", Role::WorldService},
                                     {"EntityService", Role::EntityService}}) {
        world.bases.at(static_cast<std::size_t>(role)) = &DeclareBaseClass(api, world, name, role, fail);
    }
    DeclareStateMachineFactory(api, *world.bases.at(static_cast<std::size_t>(Role::Component)), types);
}

void DeclareComponentMembers(Api& api, const DataType& proxy) {
    const auto& type = static_cast<const detail::ComponentType&>(*proxy.described);
    Binder binder(api, &proxy);
    const auto add = [&](const std::string& name, std::string_view declaration, auto lambda, bool is_leaf) {
        const Field* field = type.FindField(name);
        const bool is_taken = (field != nullptr && field->access != Access::Private) ||
                              std::ranges::count(type.properties, name, &Property::name) > 0 ||
                              std::ranges::count(type.methods, name, &Method::name) > 0;
        if (!is_taken) binder.Method(declaration, lambda).last().is_leaf = is_leaf;
    };
    if (type.role == Role::WorldService) return;
    add("entity", "Entity get_entity() const property", [](ProxyReceiver self) { return self.Get().entity(); }, true);
    add("alive", "bool get_alive() const property", [](ProxyReceiver self) { return self.Get().alive(); }, true);
    if (type.role == Role::EntityService) return;
    ListComponentMembers<ProxyReceiver>(add);
    ListMaskMembers<ProxyReceiver>(add);
}

}  // namespace tickwork::script
