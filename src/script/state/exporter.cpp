#include "script/state/exporter.h"

#include <algorithm>

#include "base/fail.h"
#include "script/bind/codecs.h"
#include "script/bind/handles.h"
#include "script/bind/scalars.h"
#include "script/state/frozen.h"
#include "script/state/importer.h"

namespace tickwork::script {

Value Exporter::Read(const DataType& type, const Slot* value) {
    Machine& machine = vm_.machine();
    switch (type.kind) {
        case TypeKind::Bool:
            return FromSlot<bool>(*value);
        case TypeKind::Integer:
        case TypeKind::Float:
        case TypeKind::Enum:
            return ReadNumber(type, *value);
        case TypeKind::String:
            return Codec<std::string>::Read(machine, value);
        case TypeKind::Struct:
            return ReadStruct(type, value);
        case TypeKind::Variant:
        case TypeKind::Any:
            return ReadVariant(Codec<Variant>::Read(machine, value));
        case TypeKind::Class:
        case TypeKind::Array:
        case TypeKind::Dictionary:
            return FromSlot<Offset>(*value) == 0 ? Value() : ReadContainer(type, FromSlot<Offset>(*value));
        case TypeKind::Handle:
        case TypeKind::Interface:
        case TypeKind::Funcdef:
        case TypeKind::Proxy:
        case TypeKind::Singleton: {
            const DataType& target = type.target();
            const Referent referent = ReferentOf(vm_, target, value);
            if (target.is_data && !target.is_built_in())
                return referent.type != nullptr ? IdOfRow(heap_, referent.object()) : "";
            if (referent.type != nullptr) return Refer(referent);
            const bool is_reference = target.kind == TypeKind::Proxy || (target.is_managed && !target.is_built_in());
            return is_reference ? Component().ToValue() : Value();
        }
        default:
            return {};
    }
}

Value Exporter::ReadAt(const DataType& type, Offset at) { return Read(type, Scalars(heap_, type, at).data()); }

Value Exporter::ReadNumber(const DataType& type, Slot number) {
    const bool is_wide = type.size == sizeof(Slot);
    if (type.kind == TypeKind::Float)
        return is_wide ? Value(Canonical(FromSlot<double>(number))) : Value(Canonical(FromSlot<float>(number)));
    if (!type.is_signed) return is_wide ? number : FromSlot<std::uint32_t>(number);
    const std::int64_t whole = is_wide ? FromSlot<std::int64_t>(number) : FromSlot<std::int32_t>(number);
    const auto named = std::ranges::find(type.enumerators, whole, &Enumerator::value);
    return named == type.enumerators.end() ? Value(whole) : Value(named->name);
}

Value Exporter::ReadStruct(const DataType& type, const Slot* value) {
    const WorldTypes& types = vm_.types();
    Machine& machine = vm_.machine();
    if (&type == types.vec3) return Canonical(Codec<vec3>::Read(machine, value));
    if (&type == types.quat) return Canonical(Codec<quat>::Read(machine, value));
    if (&type == types.entity) return vm_.EntityOf(*value);
    if (&type == types.timer || &type == types.task) return vm_.TimerOf(*value).handle();
    if (type.is_tuple) {
        Value::List parts;
        for (const Member& member : type.members)
            parts.push_back(Read(*member.type, std::exchange(value, value + member.type->parts.size())));
        return parts;
    }
    Value::Map fields;
    if (IsOpaque(type)) return fields;
    fields.reserve(type.members.size());
    for (const Member& member : type.members) {
        fields.emplace_back(member.name, IsFrozen(member) ? Export(vm_, Codec<Variant>::Read(machine, value))
                                                          : Read(*member.type, value));
        value += member.type->parts.size();
    }
    return fields;
}

Value Exporter::ReadContainer(const DataType& type, Offset object) {
    if (type.kind == TypeKind::Class) return ReadObject(object);
    if (type.kind == TypeKind::Array) {
        const Array array(vm_.machine(), object);
        Value::List items(array.size());
        for (std::uint32_t i = 0; i < items.size(); ++i) items[i] = ReadItem(array, i);
        return items;
    }
    Value::Map entries;
    for (const auto& [key, value] : Dictionary(vm_.machine(), object).Entries())
        entries.emplace_back(heap_.TextOf(key), ReadVariant(value));
    return entries;
}

Value Exporter::Refer(const Referent& referent) {
    if (referent.type->is_data)
        return Value::Map{{std::string(kDataKey), SavedName(*referent.type)},
                          {"id", IdOfRow(heap_, referent.object())}};
    const std::optional<Component> component = ComponentOf(vm_, referent);
    if (!component) return Follow(referent);
    const std::optional<Self> self = detail::Locate(*component);
    if (!self || detail::TypeOf(*self).role != detail::Role::WorldService) return component->ToValue();
    return Value::Map{{"service", detail::TypeOf(*self).name}};
}

Value Exporter::Follow(const Referent& referent) {
    const DataType& type = *referent.type;
    if (type.kind == TypeKind::Funcdef) Fail("a function cannot be passed as a value");
    if (type.kind == TypeKind::Singleton) return {};
    if (type.is_managed) return Component().ToValue();
    if (++followed_ > kMaxItems) Fail("the value holds more than {} objects", kMaxItems);
    return ReadContainer(type, referent.object());
}

Value Exporter::ReadObject(Offset object) {
    const Machine::Nesting nesting(vm_.machine());
    const DataType& type = heap_.TypeOf(object);
    Value::Map fields;
    for (const Member& member : type.members) {
        if (member.visibility == Visibility::Public || type.described != nullptr)
            fields.emplace_back(member.name, ReadAt(*member.type, object + member.offset));
    }
    return fields;
}

Value Exporter::ReadItem(const Array& array, std::uint32_t index) {
    vm_.machine().Spend(1);
    return ReadAt(array.element(), array.At(index));
}

Value Exporter::ReadVariant(Variant variant) {
    const DataType& type = vm_.program().types[variant.type];
    if (type.kind == TypeKind::Void) return {};
    if (IsFrozen(vm_.types(), type)) return Thaw(vm_, variant);
    const Machine::Nesting nesting(vm_.machine());
    vm_.machine().Spend(1);
    Scalars value(type);
    Unbox(vm_.machine(), variant, value.data());
    // A component that was passed without `@` is still that component.
    return Read(type.is_managed ? *type.handle : type, value.data());
}

Value Export(Vm& vm, const DataType& type, const Slot* value) { return Exporter(vm).Read(type, value); }
Value Export(Vm& vm, Variant value) { return Exporter(vm).ReadVariant(value); }

}  // namespace tickwork::script
