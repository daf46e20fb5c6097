#pragma once

// A packet's Layout is one function that serves for writing and for reading, with a BitWriter or a BitReader as its
// stream. It stands in the namespace of its packet, where OneOf finds it.

#include <bit>
#include <variant>

#include "base/fail.h"
#include "net/common/bits.h"

namespace tickwork::net {

template <class Stream, class Enum>
void Choice(Stream& stream, Enum& choice, Enum last) {
    auto number = static_cast<std::uint64_t>(choice);
    stream.Bits(number, static_cast<unsigned>(std::bit_width(static_cast<unsigned>(last))));
    RequireAtMost(number, static_cast<std::uint64_t>(last));
    if constexpr (Stream::kReads) choice = static_cast<Enum>(number);
}

/// Returns `condition` when writing, and what it was then when reading.
template <class Stream>
bool When(Stream& stream, bool condition) {
    stream.Flag(condition);
    return condition;
}

template <class Stream, class Empty>
    requires std::is_empty_v<Empty>
void Layout(Stream& /*stream*/, Empty& /*nothing*/) {}

template <class Stream, class... Kinds>
void OneOf(Stream& stream, std::variant<Kinds...>& variant) {
    std::uint64_t kind = variant.index();
    stream.Bits(kind, 8);
    if constexpr (Stream::kReads) {
        if (kind >= sizeof...(Kinds)) Fail("its kind, {}, is unknown", kind);
        std::uint64_t index = 0;
        ((index++ == kind ? static_cast<void>(variant.template emplace<Kinds>()) : void()), ...);
    }
    std::visit([&](auto& held) { Layout(stream, held); }, variant);
}

/// A writer changes nothing, though a Layout cannot say so.
template <class T>
T& Unchanged(const T& written) {
    return const_cast<T&>(written);
}

template <class Variant>
std::string EncodeOneOf(const Variant& packet) {
    BitWriter writer;
    OneOf(writer, Unchanged(packet));
    return writer.Take();
}

/// Throws Error for anything that EncodeOneOf could not have given.
template <class Variant>
Variant DecodeOneOf(std::string_view bytes) {
    BitReader reader(bytes);
    Variant packet;
    OneOf(reader, packet);
    reader.End();
    return packet;
}

}  // namespace tickwork::net
