// The registers are used directly, since <cfenv> cannot tell whether denormals are flushed and takes far longer.

#include "tickwork/base/float_mode.h"

#include "tickwork/base/platform/compiler.h"

namespace tickwork {
namespace {

#if defined(__x86_64__)

// MXCSR, and above it the control word of the x87 unit, by which the C library rounds the numbers that it parses.
constexpr std::uint64_t kStandardMode = 0x037F'0000'1F80;
constexpr std::uint64_t kModeBits = 0x0F3F'0000'FFC0;  // Not the flags of the exceptions that have occurred.

std::uint64_t ReadFloatControl() {
    std::uint32_t sse = 0;
    std::uint16_t x87 = 0;
    asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
    return (std::uint64_t{x87} << 32U) | sse;
}

void WriteFloatControl(std::uint64_t control) {
    const auto sse = static_cast<std::uint32_t>(control);
    const auto x87 = static_cast<std::uint16_t>(control >> 32U);
    // The x87 unit would trap later on an exception that occurred while it was masked.
    constexpr std::uint16_t kAllMasked = 0x3F;
    if ((x87 & kAllMasked) != kAllMasked) asm volatile("fnclex");
    asm volatile("ldmxcsr %0; fldcw %1" : : "m"(sse), "m"(x87));
}

#elif defined(__aarch64__)

// FPCR. The flags are in another register.
constexpr std::uint64_t kStandardMode = 0;
constexpr std::uint64_t kModeBits = ~std::uint64_t{0};

std::uint64_t ReadFloatControl() {
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

void WriteFloatControl(std::uint64_t control) { asm volatile("msr fpcr, %0" : : "r"(control)); }

#else
#error "Tickwork knows the floating-point registers of x86-64 and ARM64 only"
#endif

bool IsStandardMode(std::uint64_t control) { return ((control ^ kStandardMode) & kModeBits) == 0; }

}  // namespace

// Never inlined, since a compiler feels free to move arithmetic across the instructions above.
TICKWORK_NOINLINE StandardFloatMode::StandardFloatMode() : former_(ReadFloatControl()) {
    if (!IsStandardMode(former_)) WriteFloatControl(kStandardMode);
}

TICKWORK_NOINLINE StandardFloatMode::~StandardFloatMode() {
    if (!IsStandardMode(former_)) WriteFloatControl(former_);
}

}  // namespace tickwork
