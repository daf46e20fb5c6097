#pragma once

#include <cstdint>

#include "script/ir/passes.h"
#include "script/model/limits.h"
#include "script/run/context.h"

namespace tickwork::script {

/// Above this depth a frame's inlined functions might pass kMaxCallDepth, so every step traps and has a look.
inline constexpr std::uint32_t kSafeCallDepth = kMaxCallDepth - ir::kMaxInlineDepth - 1;

/// What both back ends leave to the runtime. None throws, since native code has no unwind tables. One that returns
/// false, and each Fail, has recorded an error, and the code must then go to its handler or return false itself.
struct Traps {
    /// For a function that starts deeper than kSafeCallDepth, or whose `extent` in slots may not fit.
    static bool Enter(Context& context, Slot* frame, std::uint32_t extent) noexcept;
    /// The fuel has run out. The frame's roots must be in their slots.
    static bool Step(Context& context, Slot* frame, const Site& site) noexcept;
    /// The headroom has run out.
    static void Charge(Context& context) noexcept;
    /// `frame` is the native's own, with its Site set.
    static bool CallNative(Context& context, Slot* frame, const Function& function) noexcept;
    /// The same for a call that C++ makes, which brings its own slots.
    static bool CallNativeOn(Context& context, Slot* frame, const Function& function, Slot* slots) noexcept;
    /// Whether a handler may stop the error, which it then has.
    static bool Catch(Context& context) noexcept;

    static void FailNull(Context& context, Slot* frame, const Site& site) noexcept;
    static void FailIndex(Context& context, Slot* frame, const Site& site, std::int32_t index, std::uint32_t length,
                          Offset array) noexcept;
    static void FailStringIndex(Context& context, Slot* frame, const Site& site, std::int32_t index,
                                std::uint32_t length) noexcept;
    static void FailDivision(Context& context, Slot* frame, const Site& site) noexcept;
    static void FailOverflow(Context& context, Slot* frame, const Site& site) noexcept;
    /// From a `catch` in C++, for the call whose frame this is.
    static void FailWithException(Context& context, Slot* frame) noexcept;
};

}  // namespace tickwork::script
