// Makes a script type of each type that the registry describes.

#include <algorithm>

#include "base/fail.h"
#include "script/api.h"
#include "script/calls.h"
#include "script/dictionary.h"
#include "script/members.h"
#include "script/proxy.h"
#include "script/transfer.h"
#include "tickwork/world/world.h"

namespace tickwork::script {
namespace {

using detail::ComponentType;
using detail::Role;

/// What a function that is bound once for each type knows of itself.
struct Subject {
    Vm* vm;
    const Type* type;
};

const Subject& SubjectOf(const asIScriptGeneric* call) { return *static_cast<Subject*>(call->GetAuxiliary()); }
const Type& TypeOf(const asIScriptGeneric* call) { return *SubjectOf(call).type; }
asSFuncPtr Generic(asGENFUNC_t function) { return asFunctionPtr(function); }

template <class T>
const T& Argument(asIScriptGeneric* call, asUINT index) {
    return generic::Argument<const T&>(*call, static_cast<char*>(call->GetAddressOfArg(index)));
}

void Destroy(const Type& type, void* object) {
    if (type.native.destroy != nullptr) type.native.destroy(object);
}

/// Precedes a boxed struct in memory, so that a script's pointer is a pointer to the struct.
struct alignas(std::max_align_t) Box {
    int references = 1;

    static Box& Around(void* object) { return *(static_cast<Box*>(object) - 1); }
};

void DeclareEnum(Vm& vm, const Type& type) {
    const int id = vm.Registered(vm.engine().RegisterEnum(type.name.c_str()), type.name);
    vm.engine().GetTypeInfoById(id)->SetUserData(const_cast<Type*>(&type));
    for (const auto& [name, value] : type.enumerators) {
        vm.Registered(vm.engine().RegisterEnumValue(type.name.c_str(), name.c_str(), static_cast<int>(value)), name);
    }
}

void DeclareBoxed(Binder& binder, Subject* subject) {
    binder.Declare(0, asOBJ_REF, subject->type)
        .RawBehaviour(asBEHAVE_FACTORY, subject->type->name + "@ f()", Generic([](asIScriptGeneric* call) {
                          Box* box = new (::operator new(sizeof(Box) + TypeOf(call).size)) Box;
                          TypeOf(call).native.construct(box + 1);
                          call->SetReturnAddress(box + 1);
                      }),
                      subject)
        .Behaviour(asBEHAVE_ADDREF, "void f()", [](char& object) { ++Box::Around(&object).references; })
        .RawBehaviour(asBEHAVE_RELEASE, "void f()", Generic([](asIScriptGeneric* call) {
                          Box& box = Box::Around(call->GetObject());
                          if (--box.references > 0) return;
                          Destroy(TypeOf(call), call->GetObject());
                          ::operator delete(&box);
                      }),
                      subject);
}

void DeclareStruct(Vm& vm, const Type& type) {
    if (type.native.construct == nullptr || type.alignment > alignof(void*)) {
        Fail("scripts cannot be given {}: a struct needs a default constructor, and no more than a pointer's alignment",
             type.name);
    }
    Binder binder(vm, type.name);
    Subject* subject = vm.Keep(Subject{&vm, &type});
    const bool trivial = !IsBoxed(type) && type.native.destroy == nullptr && type.native.relocate == nullptr;
    if (IsBoxed(type)) {
        DeclareBoxed(binder, subject);
    } else {
        binder.Declare(type.size, asOBJ_VALUE | (trivial ? asOBJ_POD | asOBJ_APP_CLASS : asOBJ_APP_CLASS_CDAK), &type)
            .RawBehaviour(asBEHAVE_CONSTRUCT, "void f()",
                          Generic([](asIScriptGeneric* call) { TypeOf(call).native.construct(call->GetObject()); }),
                          subject);
        if (trivial) return;
        binder.RawBehaviour(asBEHAVE_DESTRUCT, "void f()",
                            Generic([](asIScriptGeneric* call) { Destroy(TypeOf(call), call->GetObject()); }), subject);
    }
    binder.RawMethod(fmt::format("{0} &opAssign(const {0} &in other)", type.name), Generic([](asIScriptGeneric* call) {
                         TypeOf(call).native.assign(call->GetObject(), &Argument<char>(call, 0));
                         call->SetReturnAddress(call->GetObject());
                     }),
                     subject);
}

void DeclareProxy(Vm& vm, const ComponentType& type) {
    Binder(vm, type.name)
        .Declare(0, asOBJ_REF, &type)
        .Behaviour(asBEHAVE_ADDREF, "void f()", [](Proxy& self) { self.AddRef(); })
        .Behaviour(asBEHAVE_RELEASE, "void f()", [](Proxy& self) { self.Release(); });
}

void BindCasts(Vm& vm, Binder& binder, const ComponentType& type) {
    for (const detail::Ancestor& ancestor : type.ancestors) {
        const std::string& base = vm.project().types.component_types()[ancestor.id]->name;
        const auto itself = [](Proxy& self) { return &self; };
        binder.Method(base + "@+ opImplCast()", itself).Method("const " + base + "@+ opImplCast() const", itself);
        Binder(vm, base).RawMethod(type.name + "@+ opCast()", Generic([](asIScriptGeneric* call) {
                                       auto* self = static_cast<Proxy*>(call->GetObject());
                                       call->SetReturnAddress(self->Is(TypeOf(call)) ? self : nullptr);
                                   }),
                                   vm.Keep(Subject{&vm, &type}));
    }
}

/// What a script's Component has too, unless the type has a member of that name.
void BindCommonMembers(Binder& binder, const ComponentType& type) {
    const auto add = [&](const std::string& name, const char* declaration, auto lambda) {
        const Field* field = type.FindField(name);
        const bool taken = (field != nullptr && field->access != Access::Private) ||
                           std::ranges::count(type.properties, name, &Property::name) > 0 ||
                           std::ranges::count(type.methods, name, &Method::name) > 0;
        if (!taken) binder.Method(declaration, lambda);
    };
    if (type.role == Role::WorldService) return;
    add("entity", "const Entity get_entity() const property",
        [](const Proxy& self) { return self.component().entity(); });
    add("alive", "bool get_alive() const property", [](const Proxy& self) { return self.component().alive(); });
    if (type.role == Role::EntityService) return;
    add("key", "const string get_key() const property", [](const Proxy& self) { return self.component().key(); });
    add("enabled", "bool get_enabled() const property", [](const Proxy& self) { return self.component().enabled(); });
    add("enabled", "void set_enabled(bool) property",
        [](const Proxy& self, bool on) { Component(self.component()).set_enabled(on); });
    add("Remove", "void Remove()", [](const Proxy& self) { Component(self.component()).Remove(); });
    add("SetEventMask", "void SetEventMask(int bits)",
        [](const Proxy& self, EntityEvent bits) { self.component().SetEventMask(bits); });
    add("ClearEventMask", "void ClearEventMask(int bits)",
        [](const Proxy& self, EntityEvent bits) { self.component().ClearEventMask(bits); });
}

const ComponentType& ComponentTypeOf(const asIScriptGeneric* call) {
    return static_cast<const ComponentType&>(TypeOf(call));
}

/// Null if `bindings` has put something there that is no T.
void ReturnProxy(asIScriptGeneric* call, const std::optional<Self>& self) {
    if (self && IsA(detail::TypeOf(*self), TypeOf(call)))
        call->SetReturnAddress(Proxy::For(*SubjectOf(call).vm, self->component()));
}

void Get(asIScriptGeneric* call) {
    ReturnProxy(call, detail::FindService(SubjectOf(call).vm->world().runtime(), ComponentTypeOf(call)));
}

void Of(asIScriptGeneric* call) {
    ReturnProxy(call, detail::First(Argument<Entity>(call, 0), ComponentTypeOf(call), Argument<std::string>(call, 1)));
}

void AllOf(asIScriptGeneric* call) {
    const Shape& array = *SubjectOf(call).vm->ShapeOf(call->GetReturnTypeId()).element;
    call->SetReturnAddress(NewArrayOf(array, detail::All(Argument<Entity>(call, 0), ComponentTypeOf(call))));
}

void AddTo(asIScriptGeneric* call) {
    const Dictionary* fields = call->GetArgCount() > 1 ? &Argument<Dictionary>(call, 1) : nullptr;
    const Value values = fields != nullptr ? Export(fields->shape(), fields) : Fields();
    ReturnProxy(call, detail::Add(Argument<Entity>(call, 0), ComponentTypeOf(call), values.As<Fields>()));
}

void BindClassFunctions(Vm& vm, const ComponentType& type) {
    Subject* subject = vm.Keep(Subject{&vm, &type});
    const auto add = [&](std::string_view declaration, asGENFUNC_t function) {
        Binder(vm).RawFunction(fmt::format(fmt::runtime(declaration), type.name), Generic(function), subject);
    };
    vm.engine().SetDefaultNamespace(type.name.c_str());
    if (type.role == Role::WorldService) {
        add("{}@ Get()", Get);
    } else {
        add(R"({}@ Of(const Entity &in entity, const string &in key = ""))", Of);
    }
    if (type.role == Role::Component) {
        add("array<{}@>@ AllOf(const Entity &in entity)", AllOf);
        add("{}@ AddTo(const Entity &in entity)", AddTo);
        add("{}@ AddTo(const Entity &in entity, const dictionary &in fields)", AddTo);
    }
    vm.engine().SetDefaultNamespace("");
}

void BindComponent(Vm& vm, const ComponentType& type) {
    Binder binder(vm, type.name);
    BindMembers(vm, type, Holder::Proxy);
    BindCommonMembers(binder, type);
    BindCasts(vm, binder, type);
    BindClassFunctions(vm, type);
}

void BindSystem(Vm& vm, const detail::SystemType& type) {
    if (type.fields.empty() && type.properties.empty() && type.methods.empty()) return;
    Binder(vm, type.name).Declare(0, asOBJ_REF | asOBJ_NOCOUNT);
    BindMembers(vm, type, Holder::System);
    vm.Registered(vm.engine().RegisterGlobalProperty((type.name + " " + type.global).c_str(), &vm), type.global);
}

}  // namespace

void BindDescribed(Vm& vm) {
    const Registry& types = vm.project().types;
    for (const auto& type : types.value_types()) {
        if (type->kind == Kind::Enum) DeclareEnum(vm, *type);
        if (type->kind == Kind::Struct) DeclareStruct(vm, *type);
    }
    for (const auto& type : types.component_types()) {
        if (!type->backend) DeclareProxy(vm, *type);
    }
    for (const auto& type : types.value_types()) {
        if (type->kind == Kind::Struct) BindMembers(vm, *type, Holder::Value);
    }
    for (const auto& type : types.component_types()) {
        if (!type->backend) BindComponent(vm, *type);
    }
    for (const auto& type : types.system_types()) BindSystem(vm, *type);
}

}  // namespace tickwork::script
