#pragma once

// How values lie in the heap, which compiled code, the library and the collector all rely on.
//
// A block starts at a multiple of kBlockAlignment with a header of 32 bits, and has one of two shapes:
//   an object  has its DataType's id as the header, and that type's members;
//   a buffer   has kBufferFlag and the id of its items' type, then its capacity, and then the items.
// So a block describes itself. Whatever is not in use in one is zero.

#include <cstdint>

#include "script/model/scalar.h"

namespace tickwork::script {

inline constexpr std::uint32_t kBlockAlignment = 16;
/// The heap starts with this many zeros that are never written, so a null array reads as an empty one.
inline constexpr std::uint32_t kNullBytes = 16;
/// The object whose members are the global variables.
inline constexpr Offset kGlobals = kNullBytes;

inline constexpr std::uint32_t kHeaderBytes = 4;
inline constexpr std::uint32_t kBufferFlag = 1U << 31U;
inline constexpr std::uint32_t kBufferCapacity = 4;
inline constexpr std::uint32_t kBufferItems = 8;

/// A string is the first `length` bytes of a buffer of uint8, or null and 0. Bytes that a string covers never change,
/// so copies share the buffer, and the one that reaches its end may append in place.
struct String {
    Offset buffer = 0;
    std::uint32_t length = 0;
};
inline constexpr std::uint32_t kStringUsed = kBufferItems;  ///< The length of the longest string in the buffer.
inline constexpr std::uint32_t kStringText = kBufferItems + 4;

// An array is an object with these members. An item of a class, array or dictionary type is a Ref to its own block.
inline constexpr std::uint32_t kArrayLength = 4;
inline constexpr std::uint32_t kArrayBuffer = 8;
inline constexpr std::uint32_t kArrayLocks = 12;  ///< How many library calls that run scripts are using it.

/// A `dictionaryValue`, and an argument for a `?` parameter. DataType::is_boxed says where the value is: either `ref`
/// is a buffer of one item that never changes, or `ref` is the value's Ref and `bits` its other scalar, if it has
/// those.
struct Variant {
    std::uint32_t type = 0;  ///< A DataType's id, or 0 for nothing.
    Offset ref = 0;
    Slot bits = 0;  ///< A scalar of 32 bits has zeros above it.
};

// A function value is an object of a funcdef type. A call passes both receiver slots after the arguments.
inline constexpr std::uint32_t kFunctionId = 4;
inline constexpr std::uint32_t kFunctionObject = 8;     ///< A Ref: the receiver, if it is in the heap.
inline constexpr std::uint32_t kFunctionReceiver = 16;  ///< Two slots, with the receiver's scalars.

// The frame of a waiting function starts with these, and its locals follow.
inline constexpr std::uint32_t kFrameFunction = 4;  ///< The id of the resumable function.
inline constexpr std::uint32_t kFrameCallee = 8;    ///< The frame of the function that it waits for, if any.

// A component or service starts with the Component that it is, which is all zero before and after its life.
inline constexpr std::uint32_t kOwnerKey = 4;
inline constexpr std::uint32_t kOwnerEntity = 8;  ///< As an Entity: the slot in the low half, the generation above.
inline constexpr std::uint32_t kOwnerEnd = 16;

}  // namespace tickwork::script
