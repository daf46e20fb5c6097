#include "base/fail.h"
#include "script/array.h"
#include "script/dictionary.h"
#include "script/proxy.h"
#include "script/transfer.h"

namespace tickwork::script {
namespace {

Value ReadEnum(const asITypeInfo& type, int number) {
    for (asUINT i = 0; i < type.GetEnumValueCount(); ++i) {
        int value = 0;
        const char* name = type.GetEnumValueByIndex(i, &value);
        if (value == number) return name;
    }
    return number;
}

}  // namespace

Value Exporter::Read(const Shape& shape, void* address) {
    if (address == nullptr) return {};
    switch (shape.form) {
        case Form::Native:
            return tickwork::Read(*shape.described, address);
        case Form::Enum:
            return ReadEnum(*shape.info, *static_cast<int*>(address));
        case Form::Array: {
            Value::List items(static_cast<Array*>(address)->size());
            for (std::size_t i = 0; i < items.size(); ++i) items[i] = ReadItem(shape, address, i);
            return items;
        }
        case Form::Dictionary: {
            Value::Map entries;
            for (const auto& [key, value] : static_cast<Dictionary*>(address)->entries()) {
                entries.emplace_back(key, ReadVariant(value));
            }
            return entries;
        }
        case Form::Variant:
            return ReadVariant(*static_cast<Variant*>(address));
        case Form::Object:
            return ReadObject(shape, address);
        case Form::Handle:
            return Refer(*shape.element, *static_cast<void**>(address));
        case Form::Proxy:
        case Form::Function:
            return Refer(shape, address);
        case Form::Other:
            break;
    }
    return {};
}

Value Exporter::Refer(const Shape& target, void* object) {
    if (object == nullptr) return target.form == Form::Proxy || target.IsManaged() ? Component().ToValue() : Value();
    const Shape& actual = target.Actual(object);
    const std::optional<Component> component = ComponentOf(actual, object);
    if (!component) return Follow(actual, object);
    const std::optional<Self> self = detail::Locate(*component);
    if (!self || detail::TypeOf(*self).role != detail::Role::WorldService) return component->ToValue();
    return Value::Map{{"service", detail::TypeOf(*self).name}};
}

Value Exporter::Follow(const Shape& actual, void* object) {
    if (actual.form == Form::Function) Fail("a function cannot be passed as a value");
    if (actual.IsManaged()) return Component().ToValue();
    if (++followed_ > kMaxItems) Fail("the value holds more than {} objects", kMaxItems);
    return Read(actual, object);
}

Value Exporter::ReadObject(const Shape& shape, void* object) {
    const Vm::Nesting nesting(*shape.vm);
    Value::Map fields;
    for (const Member& member : shape.members) {
        if (member.is_public) fields.emplace_back(member.name, Read(*member.shape, member.In(object)));
    }
    return fields;
}

Value Exporter::ReadItem(const Shape& array, void* object, std::size_t index) {
    array.vm->Spend(1);
    return Read(*array.element, static_cast<Array*>(object)->At(index));
}

Value Exporter::ReadVariant(const Variant& variant) {
    if (variant.shape() == nullptr) return {};
    const Vm::Nesting nesting(*variant.shape()->vm);
    variant.shape()->vm->Spend(1);
    return Read(*variant.shape(), variant.address());
}

Value Export(const Shape& shape, const void* address) { return Exporter().Read(shape, const_cast<void*>(address)); }

}  // namespace tickwork::script
