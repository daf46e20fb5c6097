#pragma once

// How generated code uses the processor.
//
// Arguments and results are in the callee's frame, as in the interpreter, and the processor's stack holds little but
// return addresses. A call passes the function's id in esi, and gets back in al whether it succeeded. It preserves only
// the four registers below. Above an integer of 32 bits, a register holds zeros.

#include <array>
#include <cstddef>

#include <asmjit/x86.h>

#include "script/run/context.h"

namespace tickwork::script::native {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;  // NOLINT(readability-identifier-naming)
using asmjit::InstId;

inline constexpr x86::Gp kFrame = x86::rbx;
inline constexpr x86::Gp kContext = x86::rbp;
inline constexpr x86::Gp kFuel = x86::r14;  ///< Context::fuel, which is only up to date during a trap.
inline constexpr x86::Gp kHeap = x86::r15;  ///< Heap::View::bytes.

/// Where a value is: a general register by its number, then a vector register, and then a slot of the frame.
using Location = std::uint32_t;
inline constexpr Location kFirstVector = 16;
inline constexpr Location kFirstSlot = 32;

// What values may be kept in. An instruction may use rax, rcx and xmm15 as it likes.
inline constexpr std::array<Location, 9> kGeneralRegisters{6, 7, 8, 9, 10, 11, 2, 12, 13};
inline constexpr std::array<Location, 15> kVectorRegisters{16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30};
inline constexpr x86::Xmm kSpareVector = x86::xmm15;

/// Whether a function in C++ preserves it.
constexpr bool SurvivesTraps(Location location) { return location == 12 || location == 13; }

inline x86::Mem ContextField(std::size_t offset) { return x86::qword_ptr(kContext, static_cast<std::int32_t>(offset)); }
inline x86::Mem FrameSlot(std::int64_t slot, std::uint32_t size = sizeof(Slot)) {
    return x86::ptr(kFrame, static_cast<std::int32_t>(slot * std::int64_t{sizeof(Slot)}), size);
}

/// Calls a function in C++ with the Context as its first argument. The others are in place, and the stack is aligned.
template <class Trap>
void CallTrap(x86::Assembler& code, Trap* trap) {
    code.mov(ContextField(offsetof(Context, fuel)), kFuel);
    code.mov(x86::rdi, kContext);
    code.mov(x86::rax, reinterpret_cast<std::uintptr_t>(trap));
    code.call(x86::rax);
    code.mov(kFuel, ContextField(offsetof(Context, fuel)));
    code.mov(kHeap, ContextField(offsetof(Context, view.bytes)));
}

}  // namespace tickwork::script::native
