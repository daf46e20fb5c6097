// The script source that every game is compiled with, and the C++ that it stands on.

#include <algorithm>
#include <array>

#include "base/fail.h"
#include "script/api.h"
#include "script/binder.h"
#include "script/calls.h"
#include "script/dictionary.h"
#include "script/proxy.h"
#include "script/transfer.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

using detail::Role;

struct BaseMember {
    std::string_view declaration;
    std::string_view body;
    bool on_world_services = true;
    bool on_entity_services = true;
    std::string_view system;  ///< If it exists only with the system of that name.
};

/// The members of Component and the services, apart from callbacks. An accessor hides a game's field of its name.
constexpr auto kBaseMembers = std::to_array<BaseMember>({
    {"const Entity &get_entity() const property", "return __owner.Holder();", false},
    {"const string get_key() const property", "return __owner.Key();", false, false},
    {"bool get_alive() const property", "return __owner.Alive();", false, false},
    {"bool get_enabled() const property", "return __owner.Enabled();", false, false},
    {"void set_enabled(bool on) property", "__owner.Enable(on);", false, false},
    {"void Remove()", "__owner.Remove();", false, false},
    {"void SetEventMask(int bits)", "__owner.SetMask(bits);"},
    {"void ClearEventMask(int bits)", "__owner.ClearMask(bits);"},
    {"Timer CallLater(Callback@ callback, double seconds, bool repeat = false)",
     "return __owner.CallLater(callback, seconds, repeat);"},
    {"void Subscribe(const string &in topic, Listener@ listener)", "__owner.Subscribe(topic, listener);"},
    {"void Unsubscribe(const string &in topic)", "__owner.Unsubscribe(topic);"},
    {"StateMachine@ CreateStateMachine()", "return ::state_machines.Create(entity, key);", false, false,
     "StateMachines"},
});

std::string Define(std::string_view declaration, std::string_view body, bool with_body) {
    return with_body ? fmt::format("    {} {{ {} }}\n", declaration, body) : fmt::format("    {};\n", declaration);
}

/// What a hook does until it is overridden. The editor never calls this; a derived class may.
std::string BodyOf(const detail::EditorHookInfo& hook) {
    if (hook.result == "void") return "";
    if (hook.result == "bool") return fmt::format("return {};", hook.name != "OnEditorShouldShowBounds");
    return hook.result == "int" ? "return 0;" : fmt::format("return {}();", hook.result);
}

std::string BaseClass(const Registry& types, std::string_view name, Role role, bool with_bodies) {
    std::string text =
        fmt::format("abstract class {}{} {{\n", name, with_bodies ? fmt::format(" : {}", kCommonBase) : "");
    for (const BaseMember& member : kBaseMembers) {
        const auto is_its_system = [&](const auto& system) { return system->name == member.system; };
        if (!member.system.empty() && std::ranges::none_of(types.system_types(), is_its_system)) continue;
        if (role == Role::Component ||
            (role == Role::WorldService ? member.on_world_services : member.on_entity_services)) {
            text += Define(member.declaration, member.body, with_bodies);
        }
    }
    for (std::size_t i = 0; i < detail::kCallbackCount; ++i) {
        const auto callback = static_cast<Callback>(i);
        if (role == Role::Component || detail::ReachesServices(callback))
            text += Define(DeclarationOf(callback), "", with_bodies);
    }
    for (const detail::EditorHookInfo& hook : detail::kEditorHooks) {
        if (role == Role::Component) text += Define(DeclarationOf(hook), BodyOf(hook), with_bodies);
    }
    return text + "}\n";
}

std::string FunctionsOf(const std::string& type, Role role, std::size_t index, bool with_bodies) {
    const auto define = [&](const std::string& result, std::string_view signature, std::string_view call) {
        return Define(fmt::format("{} {}", result, signature),
                      fmt::format("{} found; {}{}, @found); return found;", result, call, index), with_bodies);
    };
    const std::string handle = type + "@";
    if (role == Role::WorldService) return define(handle, "Get()", "__Get(");
    std::string text =
        define(handle, R"(Of(const ::Entity &in entity, const ::string &in key = ""))", "__First(entity, key, ");
    if (role == Role::EntityService) return text;
    return text + define("::array<" + handle + ">@", "AllOf(const ::Entity &in entity)", "__All(entity, ") +
           define(handle, "AddTo(const ::Entity &in entity)", "__Add(entity, null, ") +
           define(handle, "AddTo(const ::Entity &in entity, const ::dictionary &in fields)", "__Add(entity, fields, ");
}

/// The bytes of a Component, which a script object does not align.
struct Owner {
    std::array<char, sizeof(Component)> bytes;

    [[nodiscard]] Component Peek() const { return generic::Load<Component>(bytes.data()); }
    [[nodiscard]] Component Get() const {
        const Component owner = Peek();
        if (owner == Component()) {
            Fail(
                "this component is not in the world: it has been removed, is still being constructed, or was not made "
                "by a prefab or AddTo");
        }
        return owner;
    }
    /// The Entity that a Component starts with. It needs no look-up, since the release of a component clears these
    /// bytes.
    [[nodiscard]] const void* Holder() const {
        static_assert(std::is_standard_layout_v<Component>);
        static_cast<void>(Get());
        return bytes.data();
    }
};

asIScriptFunction& Required(asIScriptFunction* function) {
    if (function == nullptr) Fail("the function is null");
    return *function;
}

/// Scripts can call the functions behind `T::Of` too, so these trust nothing.
const detail::ComponentType& TypeAt(Vm& vm, asUINT index) {
    const auto& types = vm.program().types;
    if (index >= types.size() || types[index] == nullptr) Fail("there is no such class");
    return *types[index];
}

void Give(Vm& vm, Any found, const std::optional<Self>& self) {
    const Shape& handle = vm.ShapeOf(found.type_id);
    if (self && handle.form == Form::Handle) PointAt(handle, found.address, *self);
}

/// `bool Forward(name, arguments...)`, with which an RPC's body begins. It returns true if the body is not to run.
void Forward(asIScriptGeneric* call) {
    Vm& vm = *static_cast<Vm*>(call->GetAuxiliary());
    const Self self = detail::Require(static_cast<const Owner*>(call->GetObject())->Get());
    const std::vector<Method>& methods = detail::TypeOf(self).methods;
    const auto method =
        std::ranges::find(methods, *static_cast<const std::string*>(call->GetArgAddress(0)), &Method::name);
    const auto count = static_cast<asUINT>(call->GetArgCount());
    if (method == methods.end() || method->parameters.size() != count - 1) Fail("there is no such RPC");
    const bool runs_here = detail::RunsHere(self.runtime(), *method);
    call->SetReturnByte(runs_here ? 0 : 1);
    if (runs_here) return;
    Value::List arguments;
    for (asUINT i = 1; i < count; ++i)
        arguments.push_back(Export(vm.ShapeOf(call->GetArgTypeId(i)), call->GetArgAddress(i)));
    detail::ForwardRpc(self, *method, arguments);
}

void BindClassFunctions(Binder global) {
    global
        .Function("void __Get(uint, ? &out)",
                  [](Vm& vm, asUINT index, Any found) {
                      Give(vm, found, detail::FindService(vm.world().runtime(), TypeAt(vm, index)));
                  })
        .Function("void __First(const Entity &in, const string &in, uint, ? &out)",
                  [](Vm& vm, const Entity& entity, const std::string& key, asUINT index, Any found) {
                      Give(vm, found, detail::First(entity, TypeAt(vm, index), key));
                  })
        .Function("void __Add(const Entity &in, const dictionary@+, uint, ? &out)",
                  [](Vm& vm, const Entity& entity, const Dictionary* fields, asUINT index, Any found) {
                      const Value values = fields != nullptr ? Export(fields->shape(), fields) : Fields();
                      Give(vm, found, detail::Add(entity, TypeAt(vm, index), values.As<Fields>()));
                  })
        .Function("void __All(const Entity &in, uint, ? &out)",
                  [](Vm& vm, const Entity& entity, asUINT index, Any found) {
                      const Shape* array = vm.ShapeOf(found.type_id).element;
                      if (array == nullptr || array->form != Form::Array || array->element->form != Form::Handle ||
                          vm.ShapeOf(found.type_id).form != Form::Handle)
                          return;
                      *static_cast<void**>(found.address) = NewArrayOf(*array, detail::All(entity, TypeAt(vm, index)));
                  });
}

}  // namespace

std::string BaseClasses(const Registry& types, bool with_bodies) {
    return (with_bodies ? fmt::format("abstract class {} {{ protected __Owner {}; }}\n", kCommonBase, kOwnerField)
                        : "") +
           BaseClass(types, "Component", Role::Component, with_bodies) +
           BaseClass(types, "Service", Role::WorldService, with_bodies) +
           BaseClass(types, "EntityService", Role::EntityService, with_bodies);
}

std::string ClassFunctions(const Outline& outline, bool with_bodies) {
    std::string text;
    for (std::size_t i = 0; i < outline.classes.size(); ++i) {
        const ClassDeclaration& declared = outline.classes[i];
        if (!declared.role) continue;
        const std::string name = with_bodies ? fmt::format("{}::{}", kGameNamespace, declared.name) : declared.name;
        text += fmt::format("namespace {} {{\n{}}}\n", name, FunctionsOf(name, *declared.role, i, with_bodies));
    }
    return text;
}

void BindOwner(Vm& vm) {
    vm.engine().RegisterFuncdef("void Callback()");
    vm.engine().RegisterFuncdef("void Listener(const Message &in message)");
    Binder(vm, "__Owner")
        .Declare(sizeof(Owner), asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS)
        .Constructor("", [] { return Owner{}; })
        // A copy of a component is not that component.
        .Method("__Owner &opAssign(const __Owner &in)", [](Owner& self) -> Owner& { return self; })
        .Method("const Entity &Holder() const", [](const Owner& self) { return self.Holder(); })
        .Method("string Key() const", [](const Owner& self) { return self.Get().key(); })
        .Method("bool Alive() const", [](const Owner& self) { return self.Peek().alive(); })
        .Method("bool Enabled() const", [](const Owner& self) { return self.Get().enabled(); })
        .Method("void Enable(bool)", [](const Owner& self, bool on) { self.Get().set_enabled(on); })
        .Method("void Remove()", [](const Owner& self) { self.Peek().Remove(); })
        .Method("void SetMask(int)", [](const Owner& self, EntityEvent bits) { self.Get().SetEventMask(bits); })
        .Method("void ClearMask(int)", [](const Owner& self, EntityEvent bits) { self.Get().ClearEventMask(bits); })
        .Method("void Unsubscribe(const string &in)",
                [](const Owner& self, const std::string& topic) { self.Get().Unsubscribe(topic); })
        .Method("void Subscribe(const string &in, Listener@+)",
                [](const Owner& self, Vm& in, const std::string& topic, asIScriptFunction* listener) {
                    asIScriptFunction& function = Required(listener);
                    Hold(in, detail::SubscribeHeld(detail::Require(self.Get()), topic), function);
                })
        .Method("Timer CallLater(Callback@+, double, bool)",
                [](const Owner& self, Vm& in, asIScriptFunction* callback, double seconds, bool repeat) {
                    asIScriptFunction& function = Required(callback);
                    const Timer timer = detail::StartHeldTimer(detail::Require(self.Get()), seconds, repeat);
                    Hold(in, timer.handle().serial, function);
                    return timer;
                });
    std::string parameters = "const string &in";
    for (std::size_t i = 0; i <= kMaxRpcParameters; ++i, parameters += ", const ? &in")
        Binder(vm, "__Owner")
            .RawMethod("bool Forward(" + parameters + ") const", asFunctionPtr<asGENFUNC_t>(Forward), &vm);
    BindClassFunctions(Binder(vm));
}

}  // namespace tickwork::script
