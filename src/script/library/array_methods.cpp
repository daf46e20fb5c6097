#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "base/fail.h"
#include "script/ir/values.h"
#include "script/library/binder.h"
#include "script/library/compare.h"
#include "script/library/library.h"

namespace tickwork::script {
namespace {

using ir::Register;

/// The arguments of a method whose last parameter is an item, perhaps after an index.
struct WithItem {
    WithItem(Machine& machine, const Function& function, Slot* slots)
        : index(function.parameters.size() == 2 ? std::optional(FromSlot<std::uint32_t>(*slots)) : std::nullopt),
          item(slots + (index ? 1 : 0)),
          array(machine, FromSlot<Offset>(item[function.owner->element->parts.size()])) {}

    std::optional<std::uint32_t> index;
    const Slot* item;
    Array array;
};

/// The caller has copied the item.
void InsertItem(Machine& machine, const Function& function, Slot* slots) {
    WithItem given(machine, function, slots);
    const std::uint32_t index = given.index.value_or(given.array.size());
    given.array.InsertBlank(index, 1);
    StoreCharged(machine, given.array.element(), given.array.At(index), given.item);
}

ir::Registers InsertLast(ir::Builder& builder, const DataType& item, std::span<const Register> arguments) {
    const Register array = arguments.back();
    const Register length = ir::LengthOf(builder, array);
    const ir::Label has_room = builder.NewLabel();
    const ir::Label grow = builder.NewLabel();
    const ir::Label store = builder.NewLabel();
    const Register capacity =
        builder.Load(Storage::I32, {ir::BufferOf(builder, array), kBufferCapacity, ir::Region::Fixed});
    builder.Branch(builder.Compute(Operation::LtUI32, length, capacity), has_room, grow);
    builder.Bind(has_room);
    const Register locks = builder.Load(Storage::I32, {array, kArrayLocks, ir::Region::Array});
    builder.Branch(builder.Compute(Operation::EqI32, locks, builder.Constant(Scalar::I32, 0)), store, grow);
    builder.Bind(grow);
    builder.Call(*builder.program().support.reserve, {&array, 1});
    builder.Bind(store);
    ir::StoreValue(builder, item, ir::ItemOf(ir::BufferOf(builder, array), item, length), arguments);
    builder.Store(Storage::I32, {array, kArrayLength, ir::Region::Array},
                  builder.Compute(Operation::AddI32, length, builder.Constant(Scalar::I32, 1)));
    builder.Charge(builder.Constant(Scalar::I32, item.size));
    return {};
}

/// It leaves to `remove_last` an array that is empty, is locked, or may be due to shrink.
ir::Registers RemoveLast(ir::Builder& builder, const DataType& item, Register array) {
    const auto number = [&](std::size_t value) { return builder.Constant(Scalar::I32, value); };
    const Register length = ir::LengthOf(builder, array);
    const Register last = builder.Compute(Operation::SubI32, length, number(1));
    const Register buffer = ir::BufferOf(builder, array);
    const Register capacity = builder.Load(Storage::I32, {buffer, kBufferCapacity, ir::Region::Fixed});
    const Register locks = builder.Load(Storage::I32, {array, kArrayLocks, ir::Region::Array});
    const Register is_snug =
        builder.Compute(Operation::LeUI32, builder.Compute(Operation::ShrUI32, capacity, number(2)), last);
    const Register is_small =
        builder.Compute(Operation::LeUI32, capacity, number(Array::kMostSpareBytes / std::max(item.size, 1U)));
    const ir::Label other = builder.NewLabel();
    const ir::Label end = builder.NewLabel();
    for (const Register holds :
         {builder.Compute(Operation::NeI32, length, number(0)), builder.Compute(Operation::EqI32, locks, number(0)),
          builder.Compute(Operation::OrI32, is_snug, is_small)}) {
        const ir::Label next = builder.NewLabel();
        builder.Branch(holds, next, other);
        builder.Bind(next);
    }
    ir::Registers zeros;
    for (const Part& part : item.parts) zeros.push_back(builder.Constant(ScalarOf(part.storage), 0));
    ir::StoreValue(builder, item, ir::ItemOf(buffer, item, last), zeros);
    builder.Store(Storage::I32, {array, kArrayLength, ir::Region::Array}, last);
    builder.Jump(end);
    builder.Bind(other);
    builder.Call(*builder.program().support.remove_last, {&array, 1});
    builder.Bind(end);
    return {};
}

void MakeSized(Machine& machine, const Function& function, Slot* slots) {
    Array array(machine, NewBlank(machine, *function.owner));
    const DataType& item = array.element();
    const auto length = FromSlot<std::uint32_t>(*slots);
    if (function.parameters.size() == 1) {
        array.Resize(length);
    } else {
        array.Insert(0, length, [&](std::size_t /*index*/, Slot* value) {
            std::copy_n(slots + 1, item.parts.size(), value);
            CopyValue(machine, item, value);
        });
    }
    *slots = array.object();
}

template <bool kByRef>
void Find(Machine& machine, const Function& function, Slot* slots) {
    const WithItem given(machine, function, slots);
    const Array& array = given.array;
    const DataType& item = array.element();
    const std::uint32_t start = std::min(given.index.value_or(0), array.size());
    const bool is_by_bits =
        item.size == 4 && (kByRef ? item.target().is_object() : item.is_primitive() && item.kind != TypeKind::Float);
    std::uint32_t index = start;
    if (is_by_bits) {
        const Offset first = array.At(0);
        const std::uint32_t length = array.size();
        while (index < length &&
               machine.heap().Load<std::uint32_t>(first + (4 * index)) != FromSlot<std::uint32_t>(*given.item))
            ++index;
    } else {
        const Array::Lock lock(array);
        std::vector<Slot> value(item.parts.size());
        for (; index < array.size(); ++index) {
            machine.heap().LoadValue(item, array.At(index), value.data());
            if (AreEqual(machine, item, value.data(), given.item)) break;
        }
    }
    array.SpendOn(index - start);
    *slots = ToSlot(index < array.size() ? static_cast<int>(index) : -1);
}

/// A stable sort of our own, because the standard ones may run off the end when `less` contradicts itself.
template <class Less>
std::vector<std::uint32_t> SortedOrder(const Array& array, std::uint32_t count, Less less) {
    std::vector<std::uint32_t> from(count);
    std::vector<std::uint32_t> to(count);
    std::iota(from.begin(), from.end(), 0);
    for (std::uint32_t width = 1; width < count; width *= 2, from.swap(to)) {
        array.SpendOn(count);
        for (std::uint32_t start = 0; start < count; start += 2 * width) {
            const std::uint32_t middle = std::min(start + width, count);
            const std::uint32_t end = std::min(middle + width, count);
            for (std::uint32_t i = start, left = start, right = middle; i < end; ++i) {
                const bool take_right = left == middle || (right < end && less(from[right], from[left]));
                to[i] = from[take_right ? right++ : left++];
            }
        }
    }
    return from;
}

/// `less` takes the scalars of two items.
template <class Less>
void Sort(const Array& array, std::uint32_t start, std::uint32_t count, Less less) {
    array.CheckIndex(start, true);
    array.CheckChange(0);
    count = std::min(count, array.size() - start);
    const DataType& item = array.element();
    const std::size_t stride = item.parts.size();
    Heap& heap = array.machine().heap();
    std::vector<Slot> items(count * stride);
    for (std::uint32_t i = 0; i < count; ++i) heap.LoadValue(item, array.At(start + i), items.data() + (i * stride));
    const Array::Lock lock(array);
    const std::vector<std::uint32_t> order = SortedOrder(array, count, [&](std::uint32_t a, std::uint32_t b) {
        return less(items.data() + (a * stride), items.data() + (b * stride));
    });
    for (std::uint32_t i = 0; i < count; ++i)
        heap.StoreValue(item, array.At(start + i), items.data() + (order[i] * stride));
}

template <bool kDescends>
void SortByValue(const Array& array, std::uint32_t start, std::uint32_t count) {
    const DataType& item = array.element();
    Sort(array, start, count, [&](const Slot* a, const Slot* b) {
        return IsLess(array.machine(), item, kDescends ? b : a, kDescends ? a : b);
    });
}

void SortByFunction(const Array& array, Offset less, std::uint32_t start, std::uint32_t count) {
    Machine& machine = array.machine();
    const std::size_t stride = array.element().parts.size();
    std::vector<Slot> slots((2 * stride) + 2);
    Sort(array, start, count, [&](const Slot* a, const Slot* b) {
        std::copy_n(b, stride, std::copy_n(a, stride, slots.begin()));
        machine.Call(PrepareCall(machine, less, slots.data(), 2 * stride), slots);
        return FromSlot<bool>(slots[0]);
    });
}

void Reverse(const Array& array) {
    array.CheckChange(0);
    array.SpendOn(array.size());
    const std::size_t stride = array.element().size;
    const std::size_t length = array.size();
    std::byte* items = array.machine().heap().Edit(array.At(0), length * stride);
    for (std::size_t i = 0; i < length / 2; ++i)
        std::swap_ranges(items + (i * stride), items + ((i + 1) * stride), items + ((length - 1 - i) * stride));
}

void DeclareChanges(Api& api, const DataType& array) {
    const DataType& item = *array.element;
    api.AddMethod(array, "void insertAt(uint index, T value)").native = InsertItem;
    Function& insert_last = api.AddMethod(array, "void insertLast(T value)");
    if (std::ranges::any_of(item.parts, &Part::is_string_length)) {
        insert_last.native = InsertItem;  // Which spends steps on the text.
    } else {
        insert_last.intrinsic = [&item](ir::Builder& builder, std::span<const Register> arguments) {
            return InsertLast(builder, item, arguments);
        };
    }
    api.AddMethod(array, "void removeLast()").intrinsic = [&item](ir::Builder& builder,
                                                                  std::span<const Register> arguments) {
        return RemoveLast(builder, item, arguments.front());
    };
    api.AddFuncdef("bool less(const T &in a, const T &in b)", &array);
    Binder(api, &array)
        .Method("void insertAt(uint index, const This &inout other)",
                [](Array self, std::uint32_t index, Array other) { self.InsertCopies(index, other, 0); })
        .Method("void removeAt(uint index)",
                [](Array self, std::uint32_t index) {
                    self.CheckIndex(index, false);
                    self.Remove(index, 1);
                })
        .Method("void removeRange(uint start, uint count)",
                [](Array self, std::uint32_t start, std::uint32_t count) { self.Remove(start, count); })
        .Method("void resize(uint length)", [](Array self, std::uint32_t length) { self.Resize(length); })
        .Method("void reserve(uint length)",
                [](Array /*self*/, std::uint32_t /*length*/) { /* A hint, which growing by doubling makes moot. */ })
        .Method("void reverse()", [](Array self) { Reverse(self); })
        .Method("void sortAsc(uint start = 0, uint count = uint(-1))",
                [](Array self, std::uint32_t start, std::uint32_t count) { SortByValue<false>(self, start, count); })
        .Method("void sortDesc(uint start = 0, uint count = uint(-1))",
                [](Array self, std::uint32_t start, std::uint32_t count) { SortByValue<true>(self, start, count); })
        .Method("void sort(const less &in order, uint start = 0, uint count = uint(-1))",
                [](Array self, Offset less, std::uint32_t start, std::uint32_t count) {
                    SortByFunction(self, less, start, count);
                });
}

}  // namespace

void DeclareArray(Api& api, const DataType& array) {
    api.AddConstructor(array, "(uint length) explicit").native = MakeSized;
    api.AddConstructor(array, "(uint length, const T &in value)").native = MakeSized;
    api.AddMethod(array, "uint length() const").intrinsic = [](ir::Builder& builder,
                                                               std::span<const Register> arguments) {
        return ir::Registers{ir::LengthOf(builder, arguments[0])};
    };
    api.AddMethod(array, "bool isEmpty() const").intrinsic = [](ir::Builder& builder,
                                                                std::span<const Register> arguments) {
        return ir::Registers{
            builder.Compute(Operation::EqI32, ir::LengthOf(builder, arguments[0]), builder.Constant(Scalar::I32, 0))};
    };
    DeclareChanges(api, array);
    Binder(api, &array).Method("bool opEquals(const This &in other) const", [](Array self, Array other) {
        return AreEqual(self, other);
    });
    // A handle to what is const will do for looking.
    const DataType& item = *array.element;
    for (const char* start : {"", "uint start, "}) {
        for (const bool by_ref : {false, true}) {
            Function& find = api.AddMethod(
                array, fmt::format("int find{}({}const T &in value) const", by_ref ? "ByRef" : "", start));
            find.native = by_ref ? Find<true> : Find<false>;
            if (item.kind == TypeKind::Handle) find.parameters.back().type = item.element->const_handle;
        }
    }
}

}  // namespace tickwork::script
