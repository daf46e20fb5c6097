#include "script/library/compare.h"

#include <algorithm>

#include "base/fail.h"
#include "script/library/binder.h"
#include "script/library/variant.h"

namespace tickwork::script {
namespace {

/// For a primitive or a string.
template <class Compare>
bool CompareOrdered(Machine& machine, const DataType& type, const Slot* a, const Slot* b, Compare compare) {
    const auto as = [&]<class T>(T /*type*/) {
        return compare(Codec<T>::Read(machine, a), Codec<T>::Read(machine, b));
    };
    if (type.kind == TypeKind::String) {
        machine.Spend(std::min(FromSlot<std::uint32_t>(a[1]), FromSlot<std::uint32_t>(b[1])) / kBytesPerStep);
        return as(std::string_view());
    }
    if (type.kind == TypeKind::Float) return type.size == 8 ? as(0.0) : as(0.0F);
    if (type.size == 8) return type.is_signed ? as(std::int64_t{}) : as(std::uint64_t{});
    return type.is_signed ? as(std::int32_t{}) : as(std::uint32_t{});
}

std::int32_t Ask(Machine& machine, const Function& method, Offset a, Offset b) {
    std::array<Slot, 2> slots{b, a};
    machine.Call(method, slots);
    return FromSlot<std::int32_t>(slots[0]);
}

bool VariantsEqual(Machine& machine, Variant a, Variant b) {
    if (IsNull(machine, a) || IsNull(machine, b)) return IsNull(machine, a) && IsNull(machine, b);
    const DataType& type = machine.program().types[a.type];
    const DataType& other = machine.program().types[b.type];
    const DataType& number = *machine.program().core.float64;
    if (&type != &other && type.is_number() && other.is_number())
        return VariantsEqual(machine, Read(machine, a, number), Read(machine, b, number));
    if (&type.target() != &other.target()) return false;
    std::vector<Slot> scalars(2 * type.parts.size());
    Unbox(machine, a, scalars.data());
    Unbox(machine, b, scalars.data() + type.parts.size());
    return AreEqual(machine, type.is_reference() ? *type.handle : type, scalars.data(),
                    scalars.data() + type.parts.size());
}

/// Nothing if the type does not say.
std::optional<bool> ObjectsEqual(Machine& machine, const DataType& type, Offset a, Offset b) {
    const Machine::Nesting nesting(machine);
    machine.Spend(1);
    if (type.kind == TypeKind::Array) return AreEqual(Array(machine, a), Array(machine, b));
    if (type.kind == TypeKind::Dictionary) {
        return std::ranges::equal(Dictionary(machine, a).Entries(), Dictionary(machine, b).Entries(),
                                  [&](const auto& x, const auto& y) {
                                      return machine.heap().TextOf(x.key) == machine.heap().TextOf(y.key) &&
                                             VariantsEqual(machine, x.value, y.value);
                                  });
    }
    if (type.special.equals != nullptr) return Ask(machine, *type.special.equals, a, b) != 0;
    if (type.special.compare != nullptr) return Ask(machine, *type.special.compare, a, b) == 0;
    if (type.kind != TypeKind::Class || !type.is_built_in() || type.is_managed) return std::nullopt;
    return std::ranges::all_of(type.members, [&](const Member& member) {
        const std::size_t count = member.type->parts.size();
        std::vector<Slot> scalars(2 * count);
        machine.heap().LoadValue(*member.type, a + member.offset, scalars.data());
        machine.heap().LoadValue(*member.type, b + member.offset, scalars.data() + count);
        return AreEqual(machine, *member.type, scalars.data(), scalars.data() + count);
    });
}

}  // namespace

bool AreEqual(Machine& machine, const DataType& type, const Slot* a, const Slot* b) {
    if (type.is_primitive() || type.kind == TypeKind::String)
        return CompareOrdered(machine, type, a, b, std::equal_to<>());
    if (type.kind == TypeKind::Variant)
        return VariantsEqual(machine, Codec<Variant>::Read(machine, a), Codec<Variant>::Read(machine, b));
    if (type.kind == TypeKind::Struct) {
        return std::ranges::all_of(type.members, [&](const Member& member) {
            const std::size_t count = member.type->parts.size();
            return AreEqual(machine, *member.type, std::exchange(a, a + count), std::exchange(b, b + count));
        });
    }
    if (type.target().kind == TypeKind::Proxy)
        return a[0] == b[0] && FromSlot<std::uint32_t>(a[1]) == FromSlot<std::uint32_t>(b[1]);
    const auto x = FromSlot<Offset>(*a);
    const auto y = FromSlot<Offset>(*b);
    if (x == 0 || y == 0 || !type.target().is_object()) return x == y;
    if (type.kind == TypeKind::Handle) return x == y || ObjectsEqual(machine, *type.element, x, y).value_or(false);
    const std::optional<bool> equal = ObjectsEqual(machine, type, x, y);
    if (!equal) Fail("{} has neither opEquals nor opCmp", type.Spelling());
    return *equal;
}

bool AreEqual(const Array& a, const Array& b) {
    if (a.size() != b.size()) return false;
    Machine& machine = a.machine();
    const DataType& item = a.element();
    const Array::Lock first(a);
    const Array::Lock second(b);
    a.SpendOn(a.size());
    std::vector<Slot> x(item.parts.size());
    std::vector<Slot> y(item.parts.size());
    for (std::uint32_t i = 0; i < a.size(); ++i) {
        machine.heap().LoadValue(item, a.At(i), x.data());
        machine.heap().LoadValue(item, b.At(i), y.data());
        if (!AreEqual(machine, item, x.data(), y.data())) return false;
    }
    return true;
}

bool IsLess(Machine& machine, const DataType& type, const Slot* a, const Slot* b) {
    if (type.is_primitive() || type.kind == TypeKind::String) return CompareOrdered(machine, type, a, b, std::less<>());
    const DataType& target = type.target();
    if (target.is_object() && (FromSlot<Offset>(*a) == 0 || FromSlot<Offset>(*b) == 0))
        return FromSlot<Offset>(*b) != 0;
    if (target.special.compare == nullptr) Fail("{} has no opCmp; give `sort` a function", target.Spelling());
    return Ask(machine, *target.special.compare, FromSlot<Offset>(*a), FromSlot<Offset>(*b)) < 0;
}

}  // namespace tickwork::script
