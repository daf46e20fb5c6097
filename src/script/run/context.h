#pragma once

// What running code shares with its Machine, in either back end.

#include <cstdint>

#include "script/run/heap.h"

namespace tickwork::script {

class Machine;
struct Site;

/// What one of Heap::View::group_marks stands for.
inline constexpr std::uint32_t kMarkGroupBytes = store::Marks::kGroupSize * kBlockAlignment;

struct Context {
    Heap::View view;
    /// A step takes one, and traps if that leaves less than none. To get a trap early, the machine holds some back.
    std::int64_t fuel = 0;
    /// Bytes that can be charged. Taking more traps.
    std::int64_t headroom = 0;
    /// The frame of the native or the trap that is running. Null outside any run, and stale while script code runs.
    Slot* top = nullptr;
    const Slot* stack_end = nullptr;
    Machine* machine = nullptr;
};

/// A frame is a row of slots on the machine's stack, which grows upward. A function finds its arguments in the first
/// ones and leaves its results there. Right below is a header that the caller writes.
namespace frame {

inline constexpr std::uint32_t kHeaderSlots = 3;
/// The Site of the call.
inline constexpr int kSite = -1;
/// How many script functions of this callback are waiting. The frame of a native or a trap goes without.
inline constexpr int kDepth = -2;
/// Where the interpreter goes on afterwards; or, if C++ made the call, what Context::top was.
inline constexpr int kLink = -3;

inline Slot FromPointer(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

template <class T>
T* ToPointer(Slot slot) {
    return reinterpret_cast<T*>(static_cast<std::uintptr_t>(slot));
}

inline const Site& SiteOf(const Slot* frame) { return *ToPointer<const Site>(frame[kSite]); }

}  // namespace frame
}  // namespace tickwork::script
