#include "script/bind/marshal.h"

#include "base/fail.h"
#include "reflect/typed_values.h"
#include "script/bind/codecs.h"
#include "script/bind/handles.h"
#include "script/bind/scalars.h"
#include "script/model/conversion.h"
#include "script/state/exporter.h"
#include "script/state/frozen.h"
#include "script/state/importer.h"

namespace tickwork::script {
namespace {

static_assert(std::endian::native == std::endian::little, "a narrow integer is the first bytes of its slot");

Slot ReadInteger(const Type& type, const void* object) {
    Slot bits = 0;
    std::memcpy(&bits, object, type.size);
    const auto unused = static_cast<unsigned>(64 - (8 * type.size));
    return type.kind == Kind::Int ? static_cast<Slot>(static_cast<std::int64_t>(bits << unused) >> unused) : bits;
}

template <class T>
void Encode(Vm& vm, const void* object, Slot* value) {
    Codec<T>::Write(vm.machine(), value, *static_cast<const T*>(object));
}

/// What C++ keeps is saved and hashed as it is, so it gets only the one NaN.
template <class T>
void DecodeFractions(Vm& vm, const Slot* value, void* object) {
    *static_cast<T*>(object) = Canonical(Codec<T>::Read(vm.machine(), value));
}

template <class T>
void Decode(Vm& vm, const Slot* value, void* object) {
    *static_cast<T*>(object) = Codec<T>::Read(vm.machine(), value);
}

void FieldToScript(Vm& vm, const Field& field, const void* owner, const Member& member, Slot* value) {
    const void* object = static_cast<const char*>(owner) + field.offset;
    if (!IsFrozen(member)) return ToScript(vm, *field.type, object, *member.type, value);
    Codec<Variant>::Write(vm.machine(), value, Freeze(vm, Read(*field.type, object)));
}

/// By way of a C++ object, so that it arrives with its own type and not as lists and maps.
void ValueToScript(Vm& vm, const Type& described, const Value& contents, const DataType& type, Slot* value) {
    NativeObject made;
    void* object = made.Make(described);
    Write(described, object, contents);
    ToScript(vm, described, object, type, value);
}

/// As an entry of a dictionary would hold it.
Variant VariantOf(Vm& vm, const Type& described, const Value& contents) {
    const CoreTypes& core = vm.program().core;
    const DataType& type = *vm.bindings().script_types.at(&described);
    Scalars value(type);
    ValueToScript(vm, described, contents, type, value.data());
    if (type.kind == TypeKind::Variant) return Codec<Variant>::Read(vm.machine(), value.data());
    if (!type.is_number() || &type == core.uint64) return Box(vm.machine(), type, value.data());
    const DataType& wide = *(type.kind == TypeKind::Float ? core.float64 : core.int64);
    return {wide.id, 0, ConvertPrimitive(type, wide, *value.data())};
}

Offset MapToScript(Vm& vm, const Type& described, const void* object) {
    const Machine::Nesting nesting(vm.machine());
    Dictionary dictionary(vm.machine(), NewBlank(vm.machine(), *vm.program().core.dictionary));
    const Value entries = Read(described, object);
    for (const auto& [key, entry] : entries.As<Value::Map>()) {
        const Variant held = VariantOf(vm, *described.element, entry);
        dictionary.Set(NewString(vm.machine(), key), held);
    }
    return dictionary.object();
}

void TupleToScript(Vm& vm, const Type& described, const void* object, const DataType& type, Slot* value) {
    const DataType& part = *type.members.front().type;
    for (std::size_t i = 0; i < described.fixed_length; ++i) {
        ToScript(vm, *described.element, described.native.item(const_cast<void*>(object), i), part,
                 value + (i * part.parts.size()));
    }
}

Offset ArrayToScript(Vm& vm, const Type& described, const void* object, const DataType& type) {
    const Machine::Nesting nesting(vm.machine());
    Array array(vm.machine(), NewBlank(vm.machine(), type));
    array.InsertBlank(0, described.native.length(object));
    Scalars item(*type.element);
    for (std::uint32_t i = 0; i < array.size(); ++i) {
        ToScript(vm, *described.element, described.native.item(const_cast<void*>(object), i), *type.element,
                 item.data());
        vm.heap().StoreValue(*type.element, array.At(i), item.data());
    }
    return array.object();
}

void StructToScript(Vm& vm, const void* object, const DataType& type, Slot* value) {
    if (IsOpaque(type)) {
        std::fill_n(value, type.parts.size(), 0);
        if (!type.parts.empty()) std::memcpy(value, object, type.described->size);
        return;
    }
    if (type.kind == TypeKind::Class) {
        *value = NewBlank(vm.machine(), type);
        return FillObject(vm, object, FromSlot<Offset>(*value));
    }
    for (std::size_t i = 0; i < type.members.size(); ++i) {
        FieldToScript(vm, type.described->fields[i], object, type.members[i], value);
        value += type.members[i].type->parts.size();
    }
}

void ArrayFromScript(Vm& vm, Offset source, const Type& described, void* object) {
    if (source == 0) Fail("a null handle was used");
    const Machine::Nesting nesting(vm.machine());
    const Array array(vm.machine(), source);
    vm.machine().Spend(array.size());
    if (described.fixed_length == 0) {
        described.native.resize(object, array.size());
    } else if (array.size() != described.fixed_length) {
        Fail("expected {} items for {}, not {}", described.fixed_length, described.name, array.size());
    }
    for (std::uint32_t i = 0; i < array.size(); ++i) {
        FromScript(vm, array.element(), Scalars(vm.heap(), array.element(), array.At(i)).data(), *described.element,
                   described.native.item(object, i));
    }
}

void StructFromScript(Vm& vm, const DataType& type, const Slot* value, void* object) {
    if (IsOpaque(type)) {
        if (!type.parts.empty()) std::memcpy(object, value, type.described->size);
        return;
    }
    if (type.kind == TypeKind::Class && FromSlot<Offset>(*value) == 0) Fail("a null handle was used");
    for (std::size_t i = 0; i < type.members.size(); ++i) {
        const Member& member = type.members[i];
        const Field& field = type.described->fields[i];
        void* target = static_cast<char*>(object) + field.offset;
        if (type.kind == TypeKind::Class) {
            Scalars held(vm.heap(), *member.type, FromSlot<Offset>(*value) + member.offset);
            FromScript(vm, *member.type, held.data(), *field.type, target);
        } else {
            FromScript(vm, *member.type, std::exchange(value, value + member.type->parts.size()), *field.type, target);
        }
    }
}

}  // namespace

void FillObject(Vm& vm, const void* object, Offset target) {
    const DataType& type = vm.heap().TypeOf(target);
    for (std::size_t i = 0; i < type.members.size(); ++i) {
        const Member& member = type.members[i];
        Scalars value(*member.type);
        FieldToScript(vm, type.described->fields[i], object, member, value.data());
        vm.heap().StoreValue(*member.type, target + member.offset, value.data());
    }
}

void ToScript(Vm& vm, const Type& described, const void* object, const DataType& type, Slot* value) {
    switch (described.kind) {
        case Kind::Bool:
        case Kind::Int:
        case Kind::UInt:
        case Kind::Float:
            *value = ReadInteger(described, object);
            return;
        case Kind::Enum:
            *value = ReadInteger(*described.element, object);
            return;
        case Kind::String:
            return Encode<std::string>(vm, object, value);
        case Kind::Vec3:
            return Encode<vec3>(vm, object, value);
        case Kind::Quat:
            return Encode<quat>(vm, object, value);
        case Kind::Entity:
            return Encode<Entity>(vm, object, value);
        case Kind::Timer:
            return Encode<Timer>(vm, object, value);
        case Kind::Reference:
            return WriteProxy(*static_cast<const Component*>(object), value);
        case Kind::Struct:
            return StructToScript(vm, object, type.target(), value);
        case Kind::Array:
            if (described.is_tuple) return TupleToScript(vm, described, object, type, value);
            *value = ArrayToScript(vm, described, object, type.target());
            return;
        case Kind::Optional: {
            const Value held = Read(described, object);
            return Codec<Variant>::Write(vm.machine(), value,
                                         held.is_null() ? Variant() : VariantOf(vm, *described.element, held));
        }
        case Kind::Map:
            *value = MapToScript(vm, described, object);
            return;
        case Kind::Adapted:
            return ValueToScript(vm, *described.element, Read(described, object), type, value);
        case Kind::Time:
            *value = ToSlot(ToSeconds(*static_cast<const Duration*>(object)));
            return;
        case Kind::Any:
        case Kind::Opaque:
            assert(described.kind == Kind::Any && "only scripts have opaque fields");
            return Import(vm, type, *static_cast<const Value*>(object), value);
    }
}

void FromScript(Vm& vm, const DataType& type, const Slot* value, const Type& described, void* object) {
    switch (described.kind) {
        case Kind::Bool:
        case Kind::Int:
        case Kind::UInt:
            std::memcpy(object, value, described.size);
            return;
        case Kind::Enum: {
            const std::int64_t number = FromSlot<std::int32_t>(*value);
            std::memcpy(object, &number, described.size);
            return;
        }
        case Kind::Float:
            return described.size == sizeof(float) ? DecodeFractions<float>(vm, value, object)
                                                   : DecodeFractions<double>(vm, value, object);
        case Kind::String:
            return Decode<std::string>(vm, value, object);
        case Kind::Vec3:
            return DecodeFractions<vec3>(vm, value, object);
        case Kind::Quat:
            return DecodeFractions<quat>(vm, value, object);
        case Kind::Entity:
            return Decode<Entity>(vm, value, object);
        case Kind::Timer:
            return Decode<Timer>(vm, value, object);
        case Kind::Reference:
            *static_cast<Component*>(object) = ComponentOfProxy(vm, value);
            return;
        case Kind::Struct:
            return StructFromScript(vm, type.target(), value, object);
        case Kind::Array:
            if (!described.is_tuple) return ArrayFromScript(vm, FromSlot<Offset>(*value), described, object);
            [[fallthrough]];
        case Kind::Optional:
        case Kind::Map:
        case Kind::Adapted:
        case Kind::Time:
            return Write(described, object, detail::Conform(described, Export(vm, type, value)));
        case Kind::Any:
        case Kind::Opaque:
            *static_cast<Value*>(object) = Export(vm, Codec<Variant>::Read(vm.machine(), value));
            return;
    }
}

}  // namespace tickwork::script
