// Scripts calling described C++: directly where both lay a type out alike, and otherwise by way of a Value.

#include "script/members.h"

#include <algorithm>
#include <array>
#include <forward_list>

#include "base/fail.h"
#include "script/binder.h"
#include "script/calls.h"
#include "script/proxy.h"
#include "script/transfer.h"
#include "tickwork/world/world.h"

namespace tickwork::script {
namespace {

constexpr std::size_t kMaxParameters = 16;

bool IsScalar(const Type& type) { return type.kind <= Kind::Float || type.kind == Kind::Enum; }

std::string Spell(const Type& type) {
    if (type.kind == Kind::Array) return "array<" + Spell(*type.element) + ">";
    return type.kind == Kind::Any ? "dictionaryValue" : type.name;
}

/// A property's is const, so that changing the copy by mistake does not compile.
std::string SpellResult(const Type* type, bool is_property) {
    if (type == nullptr) return "void";
    if (IsScalar(*type) || type->kind == Kind::Reference) return Spell(*type);
    return (is_property ? "const " : "") + Spell(*type) + (type->kind == Kind::Array || IsBoxed(*type) ? "@" : "");
}

std::string SpellParameter(const Type& type, bool is_property) {
    if (IsScalar(type)) return type.name;
    if (type.kind == Kind::Reference) return type.name + "+";
    return "const " + (type.kind == Kind::Any && !is_property ? "?" : Spell(type)) + " &in";
}

/// Room for a C++ object of a described type.
class Temporary {
public:
    explicit Temporary(const Type& type) : type_(type), memory_((type.size / sizeof(std::max_align_t)) + 1) {}
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary() {
        if (made_ && type_.native.destroy != nullptr) type_.native.destroy(memory_.data());
    }

    template <class Construct>
    void* Make(Construct construct) {
        construct(static_cast<void*>(memory_.data()));
        made_ = true;
        return memory_.data();
    }

private:
    const Type& type_;
    std::vector<std::max_align_t> memory_;
    bool made_ = false;
};

/// What a bound function knows of itself.
struct Binding {
    Vm* vm;
    const Type* owner;
    Holder holder;
    const Field* field;
    const Method* method;
};

struct Target {
    void* object;
    std::optional<Self> self;
};

Target TargetOf(asIScriptGeneric& call, const Binding& binding) {
    if (binding.holder == Holder::Value) return {call.GetObject()};
    if (binding.holder == Holder::System) {
        return {
            detail::ObjectOf(binding.vm->world().runtime(), static_cast<const detail::SystemType&>(*binding.owner))};
    }
    const auto& type = static_cast<const detail::ComponentType&>(*binding.owner);
    const Self self = detail::Require(static_cast<Proxy*>(call.GetObject())->component());
    if (!IsA(detail::TypeOf(self), type)) Fail("this handle does not point at a {}", type.name);
    return {detail::ObjectAs(self, type), self};
}

const void* AddressOfArgument(asIScriptGeneric& call, asUINT index, const Type& type) {
    void* slot = call.GetAddressOfArg(index);
    if (IsScalar(type) || type.kind == Kind::Reference) return slot;
    const void* object = generic::Load<void*>(static_cast<char*>(slot));
    if (object == nullptr) generic::FailOnUnmade();
    return object;
}

Value ReadArgument(asIScriptGeneric& call, Vm& vm, asUINT index, const Type& type) {
    const void* address = AddressOfArgument(call, index, type);
    return IsDirect(type) ? Read(type, address) : Export(vm.ShapeOf(call.GetArgTypeId(index)), address);
}

void Return(asIScriptGeneric& call, Vm& vm, const Type& type, const void* object) {
    void* location = call.GetAddressOfReturnLocation();
    if (IsDirect(type)) {
        type.native.construct(location);
        return type.native.assign(location, object);
    }
    const Shape& shape = vm.ShapeOf(call.GetReturnTypeId());
    if (shape.form != Form::Variant) return Import(shape, location, Read(type, object));
    Variant result;
    Import(shape, &result, Read(type, object));
    new (location) Variant(std::move(result));
}

void CallMethod(asIScriptGeneric* call) {
    const Binding& binding = *static_cast<Binding*>(call->GetAuxiliary());
    const Method& method = *binding.method;
    std::array<const void*, kMaxParameters> arguments{};
    std::forward_list<Temporary> converted;
    for (asUINT i = 0; i < method.parameters.size(); ++i) {
        const Type& type = *method.parameters[i].type;
        if (IsDirect(type)) {
            arguments[i] = AddressOfArgument(*call, i, type);
        } else {
            void* object = converted.emplace_front(type).Make(type.native.construct);
            Write(type, object, ReadArgument(*call, *binding.vm, i, type));
            arguments[i] = object;
        }
    }
    const Target target = TargetOf(*call, binding);
    if (method.attributes.rpc != Rpc::None && target.self && !detail::RunsHere(target.self->runtime(), method)) {
        Value::List values;
        for (const Parameter& parameter : method.parameters)
            values.push_back(Read(*parameter.type, arguments[values.size()]));
        return detail::ForwardRpc(*target.self, method, values);
    }
    const auto invoke = [&](void* result) {
        method.invoke(target.object, target.self ? &*target.self : nullptr, arguments.data(), result);
    };
    if (method.result == nullptr) return invoke(nullptr);
    if (IsDirect(*method.result)) return invoke(call->GetAddressOfReturnLocation());
    Temporary result(*method.result);
    Return(*call, *binding.vm, *method.result, result.Make(invoke));
}

void* FieldIn(asIScriptGeneric& call, const Binding& binding) {
    return static_cast<char*>(TargetOf(call, binding).object) + binding.field->offset;
}

void GetField(asIScriptGeneric* call) {
    const Binding& binding = *static_cast<Binding*>(call->GetAuxiliary());
    Return(*call, *binding.vm, *binding.field->type, FieldIn(*call, binding));
}

void SetField(asIScriptGeneric* call) {
    const Binding& binding = *static_cast<Binding*>(call->GetAuxiliary());
    const Field& field = *binding.field;
    const Value value = ReadArgument(*call, *binding.vm, 0, *field.type);
    // Convert holds it to its range, but would refuse the private fields of a whole struct.
    const Type* innermost = field.type;
    while (innermost->kind == Kind::Array) innermost = innermost->element;
    const bool checked = innermost->kind != Kind::Struct && innermost->kind != Kind::Enum;
    Write(*field.type, FieldIn(*call, binding), checked ? Convert(field, value) : value);
}

class MemberBinder {
public:
    MemberBinder(Vm& vm, const Type& type, Holder holder)
        : vm_(vm), type_(type), holder_(holder), binder_(vm, type.name) {}

    void Bind(const Field& field) {
        const bool writable = field.access == Access::Public;
        if (holder_ == Holder::Value && IsDirect(*field.type)) {
            binder_.Field(fmt::format("{}{} {}", writable ? "" : "const ", field.type->name, field.name), field.offset);
            return;
        }
        Add(Getter(field.name, field.type), GetField, &field, nullptr);
        if (writable) Add(Setter(field.name, *field.type), SetField, &field, nullptr);
    }

    void Bind(const Property& property) {
        Add(Getter(property.name, property.getter.result), CallMethod, nullptr, &property.getter);
        if (property.setter)
            Add(Setter(property.name, *property.setter->parameters.at(0).type), CallMethod, nullptr, &*property.setter);
    }

    void Bind(const Method& method) {
        if (method.parameters.size() > kMaxParameters)
            Fail("{}::{} has more than {} parameters", type_.name, method.name, kMaxParameters);
        std::string parameters;
        for (const Parameter& parameter : method.parameters) {
            parameters += fmt::format("{}{} {}", parameters.empty() ? "" : ", ", SpellParameter(*parameter.type, false),
                                      parameter.name);
        }
        Add(fmt::format("{} {}({}){}", SpellResult(method.result, false), method.name, parameters,
                        method.is_const ? " const" : ""),
            CallMethod, nullptr, &method);
    }

private:
    static std::string Getter(const std::string& name, const Type* type) {
        return fmt::format("{} get_{}() const property", SpellResult(type, true), name);
    }
    static std::string Setter(const std::string& name, const Type& type) {
        return fmt::format("void set_{}({}) property", name, SpellParameter(type, true));
    }
    void Add(const std::string& declaration, asGENFUNC_t function, const Field* field, const Method* method) {
        binder_.RawMethod(declaration, asFunctionPtr(function),
                          vm_.Keep(Binding{&vm_, &type_, holder_, field, method}));
    }

    Vm& vm_;
    const Type& type_;
    Holder holder_;
    Binder binder_;
};

}  // namespace

void BindMembers(Vm& vm, const Type& type, Holder holder) {
    MemberBinder binder(vm, type, holder);
    for (const Field& field : type.fields) {
        const bool hidden = std::ranges::count(type.properties, field.name, &Property::name) > 0;
        if (field.access != Access::Private && !hidden) binder.Bind(field);
    }
    for (const Property& property : type.properties) binder.Bind(property);
    for (const Method& method : type.methods) binder.Bind(method);
}

}  // namespace tickwork::script
