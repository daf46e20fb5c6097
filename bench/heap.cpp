// Counts the heap by standing in front of glibc's allocator.

#include <algorithm>

#include <malloc.h>

#include "harness.h"

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,cppcoreguidelines-avoid-non-const-global-variables)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* memory, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* memory);
}

namespace {

// Only the thread that measures is counted, so the others pay nothing and nothing need be atomic.
thread_local std::size_t allocations = 0;
thread_local bool weighing = false;
thread_local std::ptrdiff_t growth = 0;
thread_local std::ptrdiff_t peak = 0;

void* Gained(void* memory) {
    ++allocations;
    if (weighing) peak = std::max(peak, growth += static_cast<std::ptrdiff_t>(malloc_usable_size(memory)));
    return memory;
}

void* Lost(void* memory) {
    if (weighing) growth -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    return memory;
}

}  // namespace

extern "C" {
void* malloc(std::size_t size) noexcept { return Gained(__libc_malloc(size)); }
void* calloc(std::size_t count, std::size_t size) noexcept { return Gained(__libc_calloc(count, size)); }
void* realloc(void* memory, std::size_t size) noexcept { return Gained(__libc_realloc(Lost(memory), size)); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return Gained(__libc_memalign(alignment, size));
}
void free(void* memory) noexcept { __libc_free(Lost(memory)); }
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,cppcoreguidelines-avoid-non-const-global-variables)

namespace tickwork::bench {

std::size_t HeapBytesInUse() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

std::size_t AllocationsSoFar() { return allocations; }

std::size_t PeakHeapGrowth(const Step& step) {
    growth = peak = 0;
    weighing = true;
    step();
    weighing = false;
    return static_cast<std::size_t>(peak);
}

}  // namespace tickwork::bench
