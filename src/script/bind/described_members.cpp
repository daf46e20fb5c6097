// Scripts calling described C++. Arguments and results are copied between slots and C++ objects.

#include <algorithm>
#include <array>

#include "base/fail.h"
#include "script/bind/declare.h"
#include "script/bind/handles.h"
#include "script/bind/marshal.h"

namespace tickwork::script {
namespace {

using detail::Intent;

constexpr std::size_t kMostDescribedParameters = 16;

/// The C++ object that a member of a described type is called on. For a struct it is a copy.
class Receiver {
public:
    Receiver(Vm& vm, const DataType& type, const Slot* scalars, Intent intent) : vm_(vm), type_(type) {
        if (type.kind == TypeKind::Proxy) {
            const auto& wanted = static_cast<const detail::ComponentType&>(*type.described);
            self_ = detail::Require(ComponentOfProxy(vm, scalars));
            if (!detail::IsA(detail::TypeOf(*self_), wanted)) Fail("this handle does not point at a {}", wanted.name);
            object_ = detail::ObjectAs(*self_, wanted, intent);
        } else if (type.kind == TypeKind::Singleton) {
            object_ = detail::ObjectOf(vm.runtime(), static_cast<const detail::SystemType&>(*type.described));
        } else {
            original_ = type.kind == TypeKind::Class ? FromSlot<Offset>(*scalars) : 0;
            FromScript(vm, type, scalars, *type.described, object_ = copy_.Make(*type.described));
        }
    }

    [[nodiscard]] void* object() const { return object_; }
    [[nodiscard]] void* At(const Field& field) const { return static_cast<char*>(object_) + field.offset; }
    /// Null unless it is a component or service.
    [[nodiscard]] const Self* self() const { return self_ ? &*self_ : nullptr; }

    /// Hands a changed struct back to the script: into its object, or as the last of a function's results.
    void WriteBack(Slot* results) const {
        if (type_.kind == TypeKind::Class) FillObject(vm_, object_, original_);
        if (type_.kind == TypeKind::Struct) ToScript(vm_, *type_.described, object_, type_, results);
    }

private:
    Vm& vm_;
    const DataType& type_;
    void* object_ = nullptr;
    std::optional<Self> self_;
    Offset original_ = 0;
    NativeObject copy_;
};

void ForwardDescribedRpc(Self target, const Method& method, std::span<const void* const> arguments) {
    Value::List values;
    for (const Parameter& parameter : method.parameters)
        values.push_back(Read(*parameter.type, arguments[values.size()]));
    detail::ForwardRpc(target, method, values);
}

void CallDescribed(Machine& machine, const Function& function, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const Method& method = *std::any_cast<const Method*>(function.data);
    std::array<NativeObject, kMostDescribedParameters> objects;
    std::array<const void*, kMostDescribedParameters> arguments{};
    const Slot* next = slots;
    for (std::size_t i = 0; i < method.parameters.size(); ++i) {
        const Type& described = *method.parameters[i].type;
        const DataType& type = *function.parameters[i].type;
        void* object = objects[i].Make(described);
        FromScript(vm, type, std::exchange(next, next + type.parts.size()), described, object);
        arguments[i] = object;
    }

    const Receiver receiver(vm, *function.owner, next, function.is_const ? Intent::Read : Intent::Write);
    if (method.attributes.rpc != Rpc::None && receiver.self() != nullptr && !detail::RunsHere(vm.runtime(), method))
        return ForwardDescribedRpc(*receiver.self(), method, arguments);
    const auto invoke = [&](void* result) {
        method.invoke(receiver.object(), receiver.self(), arguments.data(), result);
    };
    if (method.result == nullptr) {
        invoke(nullptr);
    } else {
        NativeObject result;
        ToScript(vm, *method.result, result.Make(*method.result, invoke), *function.result, slots);
    }
    if (!function.is_const) receiver.WriteBack(slots + function.result->parts.size());
}

void GetDescribedField(Machine& machine, const Function& function, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const Field& field = *std::any_cast<const Field*>(function.data);
    ToScript(vm, *field.type, Receiver(vm, *function.owner, slots, Intent::Read).At(field), *function.result, slots);
}

void SetDescribedField(Machine& machine, const Function& function, Slot* slots) {
    Vm& vm = Vm::Of(machine);
    const Field& field = *std::any_cast<const Field*>(function.data);
    const DataType& type = *function.parameters[0].type;
    NativeObject given;
    void* object = given.Make(*field.type);
    FromScript(vm, type, slots, *field.type, object);

    // Convert holds it to its range, but would refuse the private fields of a whole struct.
    const Kind innermost = field.type->Innermost().kind;
    Value value = Read(*field.type, object);
    if (innermost != Kind::Struct && innermost != Kind::Enum) value = Convert(field, value);
    Write(*field.type, Receiver(vm, *function.owner, slots + type.parts.size(), Intent::Write).At(field), value);
}

bool IsPassedByValue(const DataType& type) { return type.is_primitive() || type.kind == TypeKind::Handle; }

std::string SpellParameter(const DataType& type, bool is_property) {
    if (IsPassedByValue(type)) return type.Spelling();
    return "const " + (type.kind == TypeKind::Variant && !is_property ? "?" : type.Spelling()) + " &in";
}

std::string SpellResult(const DataType& type) { return type.Spelling() + (type.is_object() ? "@" : ""); }

class MemberDeclarer {
public:
    MemberDeclarer(Api& api, const Bindings& bindings, const DataType& type)
        : api_(api), bindings_(bindings), type_(type) {}

    void Declare(const Field& field) {
        const bool is_writable = field.access == Access::Public;
        Add(Getter(field.name, *field.type, is_writable), GetDescribedField, &field).is_leaf = true;
        if (is_writable) Add(Setter(field.name, *field.type), SetDescribedField, &field).is_leaf = true;
    }

    void Declare(const Property& property) {
        Add(Getter(property.name, *property.getter.result, property.setter.has_value()), CallDescribed,
            &property.getter)
            .attributes = property.attributes;
        if (!property.setter) return;
        Add(Setter(property.name, *property.setter->parameters.at(0).type), CallDescribed, &*property.setter)
            .attributes = property.attributes;
    }

    void Declare(const Method& method) {
        if (method.parameters.size() > kMostDescribedParameters)
            Fail("{}::{} has more than {} parameters", type_.name, method.name, kMostDescribedParameters);
        std::string parameters;
        for (const Parameter& parameter : method.parameters) {
            parameters += fmt::format("{}{} {}", parameters.empty() ? "" : ", ",
                                      SpellParameter(TypeOf(*parameter.type), false), parameter.name);
        }
        Add(fmt::format("{} {}({}){}", method.result == nullptr ? "void" : SpellResult(TypeOf(*method.result)),
                        method.name, parameters, method.is_const ? " const" : ""),
            CallDescribed, &method);
    }

private:
    [[nodiscard]] const DataType& TypeOf(const Type& described) const { return *bindings_.script_types.at(&described); }

    /// A copy is const, so that changing it by mistake does not compile. A vector that can be set is written back.
    [[nodiscard]] std::string Getter(const std::string& name, const Type& described, bool has_setter) const {
        const DataType& type = TypeOf(described);
        const bool is_written_back = has_setter && (type.is_tuple || type.is_put_back);
        return fmt::format("{}{} get_{}() const property", IsPassedByValue(type) || is_written_back ? "" : "const ",
                           SpellResult(type), name);
    }

    [[nodiscard]] std::string Setter(const std::string& name, const Type& described) const {
        return fmt::format("void set_{}({} value) property", name, SpellParameter(TypeOf(described), true));
    }

    template <class Described>
    Function& Add(const std::string& declaration, NativeFunction native, const Described* described) {
        Function& function = api_.AddMethod(type_, declaration);
        function.native = native;
        function.data = described;
        function.attributes.description = described->attributes.description;
        return function;
    }

    Api& api_;
    const Bindings& bindings_;
    const DataType& type_;
};

}  // namespace

void DeclareMembers(Api& api, const Bindings& bindings, const DataType& type) {
    const Type& described = *type.described;
    MemberDeclarer declarer(api, bindings, type);
    // A struct's fields are its members.
    if (type.kind == TypeKind::Proxy || type.kind == TypeKind::Singleton) {
        for (const Field& field : described.fields) {
            const bool is_hidden = std::ranges::count(described.properties, field.name, &Property::name) > 0;
            if (field.access != Access::Private && !is_hidden) declarer.Declare(field);
        }
    }
    for (const Property& property : described.properties) declarer.Declare(property);
    for (const Method& method : described.methods) declarer.Declare(method);
}

}  // namespace tickwork::script
