// Makes a script type of each type that the registry describes.

#include <algorithm>

#include "base/fail.h"
#include "script/bind/declare.h"
#include "script/bind/held.h"
#include "script/bind/marshal.h"
#include "script/bind/scalars.h"
#include "script/library/library.h"

namespace tickwork::script {
namespace {

using detail::ComponentType;
using detail::KeyOf;

/// Whether scripts hold a struct as an object, which spares them copies of what it contains.
bool HoldsContainers(const Type& type) {
    return std::ranges::any_of(type.fields, [](const Field& field) {
        const Type& held = field.type->StandIn();
        return held.is_container() ? !held.is_tuple : HoldsContainers(held);
    });
}

void MakeStruct(Machine& machine, const Function& function, Slot* slots) {
    const DataType& type = *function.owner;
    NativeObject fresh;
    ToScript(Vm::Of(machine), *type.described, fresh.Make(*type.described), type, slots);
}

void AssignMembers(Machine& machine, const DataType& type, Offset to, Offset from) {
    const Machine::Nesting nesting(machine);
    Heap& heap = machine.heap();
    for (const Member& member : type.members) {
        const auto own = member.type->is_object() ? heap.Load<Offset>(to + member.offset) : 0;
        if (own != 0) {
            AssignObject(machine, *member.type, own, heap.Load<Offset>(from + member.offset));
            continue;
        }
        Scalars value(heap, *member.type, from + member.offset);
        if (member.visibility != Visibility::Hidden || member.type->is_object())
            CopyValue(machine, *member.type, value.data());
        if (member.type->kind == TypeKind::String) machine.Charge(FromSlot<std::uint32_t>(value.data()[1]));
        heap.StoreValue(*member.type, to + member.offset, value.data());
    }
}

void CopyStructObject(Machine& machine, const Function& function, Slot* slots) {
    const Offset copy = NewBlank(machine, *function.owner);
    AssignMembers(machine, *function.owner, copy, FromSlot<Offset>(slots[0]));
    slots[0] = copy;
}

void AssignStructObject(Machine& machine, const Function& function, Slot* slots) {
    AssignMembers(machine, *function.owner, FromSlot<Offset>(slots[1]), FromSlot<Offset>(slots[0]));
}

/// An array of a struct that no script can name.
const DataType* HiddenArray(Program& program, const char* name,
                            std::initializer_list<std::pair<const char*, const DataType*>> members) {
    DataType& item = program.AddType(TypeKind::Struct, {name});
    for (const auto& [member, type] : members) Program::AddMember(item, {{member}, type});
    return &program.ArrayOf(item);
}

class TypeDeclarer {
public:
    TypeDeclarer(Api& api, Bindings& bindings) : api_(api), program_(api.program()), bindings_(bindings) {}

    void DeclareProxy(const ComponentType& type) { Add(TypeKind::Proxy, type); }

    void LinkProxy(const ComponentType& type, const Registry& types) {
        DataType& proxy = program_.Edit(TypeOf(type));
        for (const detail::Ancestor& ancestor : type.ancestors)
            proxy.ancestors.push_back(&TypeOf(*types.component_types()[ancestor.id]));
        if (!proxy.ancestors.empty()) proxy.base = proxy.ancestors.front();
    }

    const DataType& DeclareSystem(const detail::SystemType& type) {
        const DataType& singleton = Add(TypeKind::Singleton, type);
        api_.AddSingleton(singleton, type.global);
        return singleton;
    }

    /// Declares an enum or a struct on first use, since a struct must be whole before it is part of another.
    const DataType& TypeOf(const Type& type) {
        if (const auto known = bindings_.script_types.find(&type); known != bindings_.script_types.end())
            return *known->second;
        const DataType& declared = Declare(type);
        bindings_.script_types[&type] = &declared;
        return declared;
    }

private:
    const DataType& Declare(const Type& type) {
        const CoreTypes& core = program_.core;
        switch (type.kind) {
            case Kind::Enum:
                return DeclareEnum(type);
            case Kind::Struct:
                return DeclareStruct(type);
            case Kind::Array:
                return type.is_tuple ? DeclareVector(type) : program_.ArrayOf(TypeOf(*type.element));
            case Kind::Optional:
                return *core.variant;
            case Kind::Map:
                return *core.dictionary;
            case Kind::Adapted:
                return TypeOf(*type.element);
            case Kind::Reference:
                return *TypeOf(*type.element).handle;
            case Kind::Time:
                return *core.float64;
            case Kind::String:
                return *core.string;
            default:
                assert((type.kind == Kind::Int || type.kind == Kind::UInt) && "as `long long` is beside int64_t");
                return api_.TypeNamed(type.name);
        }
    }

    const DataType& DeclareVector(const Type& type) {
        DataType& declared = DeclareTuple(api_, type.name, TypeOf(*type.element), type.fixed_length);
        declared.described = &type;
        return declared;
    }

    DataType& Add(TypeKind kind, const Type& type) {
        DataType& added = api_.AddType(kind, type.name);
        added.described = &type;
        added.attributes = type.attributes;
        bindings_.script_types[&type] = &added;
        return added;
    }

    const DataType& DeclareEnum(const Type& type) {
        DataType& declared = Add(TypeKind::Enum, type);
        for (const auto& [name, value] : type.enumerators)
            declared.enumerators.push_back({name, static_cast<std::int32_t>(value)});
        return declared;
    }

    const DataType& DeclareStruct(const Type& type) {
        if (type.native.construct == nullptr || type.alignment > alignof(std::max_align_t)) {
            Fail("scripts cannot be given {}: a struct needs a default constructor, and no extended alignment",
                 type.name);
        }
        DataType& declared = Add(HoldsContainers(type) ? TypeKind::Class : TypeKind::Struct, type);
        declared.is_final = true;
        for (const Field& field : type.fields) {
            const bool is_hidden =
                field.access == Access::Private || std::ranges::count(type.properties, field.name, &Property::name) > 0;
            Program::AddMember(declared, {{.name = field.name, .attributes = field.attributes},
                                          &TypeOf(*field.type),
                                          &declared,
                                          0,
                                          is_hidden ? Visibility::Hidden : Visibility::Public,
                                          field.access == Access::ReadOnly});
        }
        const bool is_plain = type.native.destroy == nullptr && type.native.relocate == nullptr;
        while (type.fields.empty() && is_plain && declared.size < type.size)
            Program::AddMember(declared, {{"<word>"}, program_.core.uint64, &declared, 0, Visibility::Hidden});
        Function& make = api_.AddConstructor(declared, "()");
        make.native = MakeStruct;
        make.is_leaf = true;
        if (declared.kind == TypeKind::Class) AddCopying(declared);
        return declared;
    }

    void AddCopying(DataType& type) {
        Function& copy = api_.AddConstructor(type, "(const This &in other)");
        copy.native = CopyStructObject;
        type.special.copy = &copy;
        type.special.assign = &program_.AddFunction(
            {{"opAssign"}, 0, FunctionKind::Method, &type, copy.parameters, program_.core.void_type});
        program_.Edit(*type.special.assign).native = AssignStructObject;
    }

    Api& api_;
    Program& program_;
    Bindings& bindings_;
};

}  // namespace

void DescribeValueTypes(Registry& types) {
    const auto offer = [&types]<class T>(std::type_identity<T> /*type*/, std::string_view name) {
        if (!types.HasTypeNamed(name)) types.Of<T>();
    };
    offer(std::type_identity<glm::vec2>(), "vec2");
    offer(std::type_identity<glm::vec4>(), "vec4");
    offer(std::type_identity<glm::ivec2>(), "ivec2");
    offer(std::type_identity<glm::ivec3>(), "ivec3");
    offer(std::type_identity<glm::ivec4>(), "ivec4");
    if (types.Find(KeyOf<glm::vec4>()) != nullptr) offer(std::type_identity<glm::mat4>(), "mat4");
    offer(std::type_identity<Transform>(), "Transform");
    offer(std::type_identity<RandomGenerator>(), "RandomGenerator");
}

void DeclareHandleTypes(Api& api, Bindings& bindings, const Registry& types) {
    Program& program = api.program();
    const CoreTypes& core = program.core;
    const auto pair = [&](detail::TypeKey key, const DataType* type) {
        bindings.script_types[program.Edit(*type).described = types.Find(key)] = type;
        return type;
    };
    const auto handle = [&](const char* name) {
        DataType& type = api.AddType(TypeKind::Struct, name);
        Program::AddMember(type, {{"bits"}, core.uint64, &type, 0, Visibility::Hidden});
        return &type;
    };
    for (const auto& [key, type] :
         std::initializer_list<std::pair<detail::TypeKey, const DataType*>>{{KeyOf<bool>(), core.boolean},
                                                                            {KeyOf<std::int8_t>(), core.int8},
                                                                            {KeyOf<std::int16_t>(), core.int16},
                                                                            {KeyOf<std::int32_t>(), core.int32},
                                                                            {KeyOf<std::int64_t>(), core.int64},
                                                                            {KeyOf<std::uint8_t>(), core.uint8},
                                                                            {KeyOf<std::uint16_t>(), core.uint16},
                                                                            {KeyOf<std::uint32_t>(), core.uint32},
                                                                            {KeyOf<std::uint64_t>(), core.uint64},
                                                                            {KeyOf<float>(), core.float32},
                                                                            {KeyOf<double>(), core.float64},
                                                                            {KeyOf<std::string>(), core.string},
                                                                            {KeyOf<Value>(), core.variant}}) {
        pair(key, type);
    }

    WorldTypes& world = bindings.types;
    world.vec3 = pair(KeyOf<vec3>(), &api.TypeNamed("vec3"));
    world.quat = pair(KeyOf<quat>(), &api.TypeNamed("quat"));
    world.entity = pair(KeyOf<Entity>(), handle("Entity"));
    world.timer = pair(KeyOf<Timer>(), handle("Timer"));
    world.task = handle("Task");
    program.Edit(*world.task).described = world.timer->described;
    world.callback = &api.AddFuncdef("void Callback()");
    world.entities = &program.ArrayOf(*world.entity);
    world.strings = &program.ArrayOf(*core.string);
    world.variants = &program.ArrayOf(*core.variant);
    world.held = &DeclareHeld(program);
    world.kept = HiddenArray(program, "<kept>", {{"part", core.int64}, {"object", core.variant}});
    world.frozen_list = HiddenArray(program, "<item>", {{"value", core.variant}});
    world.frozen_map = HiddenArray(program, "<entry>", {{"key", core.string}, {"value", core.variant}});
}

void DeclareDescribedTypes(Api& api, Bindings& bindings, const Registry& types) {
    std::vector<const ComponentType*> components;
    for (const auto& type : types.component_types()) {
        if (!type->backend) components.push_back(type.get());
    }

    // All types come before any method, whose declaration may name any of them.
    TypeDeclarer declarer(api, bindings);
    for (const ComponentType* type : components) declarer.DeclareProxy(*type);
    for (const ComponentType* type : components) declarer.LinkProxy(*type, types);
    std::vector<const DataType*> with_members;
    for (const auto& type : types.value_types()) {
        const DataType& declared = declarer.TypeOf(*type);
        if (type->kind == Kind::Struct) with_members.push_back(&declared);
    }
    if (const Type* generator = types.Find(KeyOf<RandomGenerator>()))
        api.program().Edit(declarer.TypeOf(*generator)).is_put_back = generator->kind == Kind::Struct;
    for (const auto& type : types.system_types()) {
        if (!type->fields.empty() || !type->properties.empty() || !type->methods.empty())
            with_members.push_back(&declarer.DeclareSystem(*type));
    }

    for (const DataType* type : with_members) DeclareMembers(api, bindings, *type);
    for (const ComponentType* type : components) {
        const DataType& proxy = declarer.TypeOf(*type);
        DeclareMembers(api, bindings, proxy);
        DeclareComponentMembers(api, proxy);
        DeclareFinders(api, proxy, type->role);
    }
}

}  // namespace tickwork::script
