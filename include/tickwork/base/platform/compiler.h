#pragma once

// What Tickwork needs of a compiler beyond standard C++, as GCC and Clang spell it. Nothing here is for users.

#define TICKWORK_ALWAYS_INLINE [[gnu::always_inline]] inline
#define TICKWORK_NOINLINE [[gnu::noinline]]
/// For a function that runs only after something has gone wrong, so that it stays out of its callers' way.
#define TICKWORK_COLD [[gnu::cold, gnu::noinline]]
/// Inlines all that the function calls.
#define TICKWORK_FLATTEN [[gnu::flatten]]

// Labels as values, for threaded code. A function that uses them stands between BEGIN and END.
#define TICKWORK_BEGIN_COMPUTED_GOTO _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpedantic\"")
#define TICKWORK_END_COMPUTED_GOTO _Pragma("GCC diagnostic pop")
#define TICKWORK_ADDRESS_OF_LABEL(label) &&label
#define TICKWORK_GOTO_ADDRESS(address) goto* address

namespace tickwork::platform {

__extension__ using Int128 = __int128;

/// Whether the file that is being compiled is optimised, so that a call in tail position becomes a jump.
#ifdef __OPTIMIZE__
constexpr bool kMakesTailCalls = true;
#else
constexpr bool kMakesTailCalls = false;
#endif

/// Starts to bring memory into the cache. The address need not be valid.
TICKWORK_ALWAYS_INLINE void Prefetch(const void* address) { __builtin_prefetch(address); }

/// Emits nothing, but keeps the compiler from merging the code around it with equal code that has another tag.
template <unsigned kTag>
TICKWORK_ALWAYS_INLINE void KeepDistinct() {
    asm volatile("" : : "i"(kTag));
}

}  // namespace tickwork::platform
