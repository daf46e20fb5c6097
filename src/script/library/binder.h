#pragma once

// Makes natives of lambdas.

#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "script/check/api.h"
#include "script/library/values.h"
#include "tickwork/base/math.h"

namespace tickwork::script {

/// How a C++ type lies in slots: `kSlots`, and `Read` or `Write` or both. Other files add their own.
template <class T>
struct Codec;

template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
struct Codec<T> {
    static constexpr std::size_t kSlots = 1;
    static T Read(Machine& /*machine*/, const Slot* slots) { return FromSlot<T>(*slots); }
    static void Write(Machine& /*machine*/, Slot* slots, T value) { *slots = ToSlot(value); }
};

template <>
struct Codec<String> {
    static constexpr std::size_t kSlots = 2;
    static String Read(Machine& /*machine*/, const Slot* slots) {
        return {FromSlot<Offset>(slots[0]), FromSlot<std::uint32_t>(slots[1])};
    }
    static void Write(Machine& /*machine*/, Slot* slots, String text) {
        slots[0] = text.buffer;
        slots[1] = text.length;
    }
};

/// Only for a lambda that allocates nothing in the heap and runs no script while it uses the text.
template <>
struct Codec<std::string_view> {
    static constexpr std::size_t kSlots = 2;
    static std::string_view Read(Machine& machine, const Slot* slots) {
        return machine.heap().TextOf(Codec<String>::Read(machine, slots));
    }
};

template <>
struct Codec<std::string> {
    static constexpr std::size_t kSlots = 2;
    static std::string Read(Machine& machine, const Slot* slots) {
        const std::string_view text = Codec<std::string_view>::Read(machine, slots);
        machine.Spend(text.size() / kBytesPerStep);
        return std::string(text);
    }
    static void Write(Machine& machine, Slot* slots, const std::string& text) {
        Codec<String>::Write(machine, slots, NewString(machine, text));
    }
};

template <>
struct Codec<Variant> {
    static constexpr std::size_t kSlots = 3;
    static Variant Read(Machine& /*machine*/, const Slot* slots) {
        return {FromSlot<std::uint32_t>(slots[0]), FromSlot<Offset>(slots[1]), slots[2]};
    }
    static void Write(Machine& /*machine*/, Slot* slots, Variant value) {
        slots[0] = value.type;
        slots[1] = value.ref;
        slots[2] = value.bits;
    }
};

template <>
struct Codec<vec3> {
    static constexpr std::size_t kSlots = 3;
    static vec3 Read(Machine& /*machine*/, const Slot* slots) {
        // A vec3 is passed with x and y in one register. If they got there through memory, that would stall.
        static_assert(std::endian::native == std::endian::little);
        const Slot x_and_y = FromSlot<std::uint32_t>(slots[0]) | (slots[1] << 32U);
        vec3 vector(0, 0, FromSlot<float>(slots[2]));
        std::memcpy(static_cast<void*>(&vector), &x_and_y, sizeof(x_and_y));
        return vector;
    }
    static void Write(Machine& /*machine*/, Slot* slots, vec3 value) {
        for (int i = 0; i < 3; ++i) slots[i] = ToSlot(value[i]);
    }
};

/// In the order x, y, z, w.
template <>
struct Codec<quat> {
    static constexpr std::size_t kSlots = 4;
    static quat Read(Machine& machine, const Slot* slots) {
        return {FromSlot<float>(slots[3]), Codec<vec3>::Read(machine, slots)};
    }
    static void Write(Machine& machine, Slot* slots, quat value) {
        Codec<vec3>::Write(machine, slots, {value.x, value.y, value.z});
        slots[3] = ToSlot(value.w);
    }
};

template <class Container>
    requires std::is_same_v<Container, Array> || std::is_same_v<Container, Dictionary>
struct Codec<Container> {
    static constexpr std::size_t kSlots = 1;
    static Container Read(Machine& machine, const Slot* slots) { return {machine, FromSlot<Offset>(*slots)}; }
    static void Write(Machine& /*machine*/, Slot* slots, const Container& container) { *slots = container.object(); }
};

/// Several results: the returned value, the `&out` parameters, and a changed receiver.
template <class... Each>
struct Codec<std::tuple<Each...>> {
    static constexpr std::size_t kSlots = (Codec<Each>::kSlots + ...);
    static void Write(Machine& machine, Slot* slots, const std::tuple<Each...>& values) {
        std::apply(
            [&](const Each&... each) {
                (Codec<Each>::Write(machine, std::exchange(slots, slots + Codec<Each>::kSlots), each), ...);
            },
            values);
    }
};

/// A parameter that takes no slot.
template <>
struct Codec<Machine> {
    static constexpr std::size_t kSlots = 0;
    static Machine& Read(Machine& machine, const Slot* /*slots*/) { return machine; }
};

namespace binding {

template <class T>
using CodecOf = Codec<std::remove_cvref_t<T>>;

/// With `kReceiverFirst`, the lambda's first parameter is the receiver, whose slots come last.
template <bool kReceiverFirst, class Lambda, class Result, class... Args>
struct Adapter {
    static constexpr std::array<std::size_t, sizeof...(Args) + 1> kSizes{CodecOf<Args>::kSlots..., 0};
    static constexpr std::size_t kArgumentSlots = (CodecOf<Args>::kSlots + ... + 0);

    static constexpr std::size_t StartOf(std::size_t index) {
        if (kReceiverFirst && index == 0) return kArgumentSlots - kSizes[0];
        std::size_t start = 0;
        for (std::size_t i = kReceiverFirst ? 1 : 0; i < index; ++i) start += kSizes[i];
        return start;
    }

    static void Call(Machine& machine, const Function& /*function*/, [[maybe_unused]] Slot* slots) {
        const auto invoke = [&]<std::size_t... I>(std::index_sequence<I...>) -> Result {
            // Braces, so that the arguments are read in one order with every compiler.
            return std::apply(Lambda{},
                              std::tuple<decltype(CodecOf<Args>::Read(machine, slots))...>{CodecOf<Args>::Read(
                                  machine, slots + std::integral_constant<std::size_t, StartOf(I)>())...});
        };
        if constexpr (std::is_void_v<Result>) {
            invoke(std::index_sequence_for<Args...>{});
        } else {
            CodecOf<Result>::Write(machine, slots, invoke(std::index_sequence_for<Args...>{}));
        }
    }
};

/// Throws Error unless the declaration has that many slots.
Function& Attach(Function& function, NativeFunction native, std::size_t argument_slots, std::size_t result_slots);

template <bool kReceiverFirst, class Lambda, class Result, class... Args>
Function& Attach(Function& function, Result (Lambda::* /*call*/)(Args...) const) {
    using Adapted = Adapter<kReceiverFirst, Lambda, Result, Args...>;
    if constexpr (std::is_void_v<Result>) {
        return Attach(function, Adapted::Call, Adapted::kArgumentSlots, 0);
    } else {
        return Attach(function, Adapted::Call, Adapted::kArgumentSlots, CodecOf<Result>::kSlots);
    }
}

}  // namespace binding

/// Declares functions, and the members of one type, with lambdas that capture nothing. A lambda's parameters mirror the
/// declaration's, after the receiver if there is one; one that takes no slot, such as `Machine&`, may stand anywhere
/// after that.
class Binder {
public:
    /// `is_leaf` is what all of its functions get as Function::is_leaf.
    explicit Binder(Api& api, const DataType* type = nullptr, bool is_leaf = false)
        : api_(api), type_(type), is_leaf_(is_leaf) {}

    template <class Lambda>
    Binder& Global(std::string_view declaration, Lambda /*lambda*/) {
        return Added(binding::Attach<false>(api_.AddFunction(declaration), &Lambda::operator()));
    }
    template <class Lambda>
    Binder& Method(std::string_view declaration, Lambda /*lambda*/) {
        return Added(binding::Attach<true>(api_.AddMethod(*type_, declaration), &Lambda::operator()));
    }
    template <class Lambda>
    Binder& Static(std::string_view declaration, Lambda /*lambda*/) {
        return Added(binding::Attach<false>(api_.AddStatic(*type_, declaration), &Lambda::operator()));
    }
    template <class Lambda>
    Binder& Constructor(std::string_view parameters, Lambda /*lambda*/) {
        return Added(binding::Attach<false>(api_.AddConstructor(*type_, parameters), &Lambda::operator()));
    }

    /// The function that was added last.
    [[nodiscard]] Function& last() const { return *last_; }

private:
    Binder& Added(Function& function) {
        function.is_leaf = is_leaf_;
        last_ = &function;
        return *this;
    }

    Api& api_;
    const DataType* type_;
    bool is_leaf_;
    Function* last_ = nullptr;
};

}  // namespace tickwork::script
