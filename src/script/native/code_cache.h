#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "script/run/context.h"

namespace tickwork::script::native {

/// A program's x86-64 code, for any number of threads. Each function is generated when it is first called, into pages
/// of its own that are then made executable and are never writable again.
class CodeCache {
public:
    /// Null if this processor or this system cannot run such code.
    static std::unique_ptr<CodeCache> Create(const Executable& executable);

    explicit CodeCache(const Executable& executable);
    CodeCache(const CodeCache&) = delete;
    CodeCache& operator=(const CodeCache&) = delete;
    ~CodeCache();

    /// Runs a function in a frame that has its header and arguments. False means that it failed: see Traps.
    bool Run(Context& context, Slot* frame, const Function& function) const {
        return enter_(&context, function.id, frame, entries_[function.id].load(std::memory_order_acquire));
    }

private:
    class Pages;

    void MakeStubs();
    /// Returns the function's code, or null after an error in its frame.
    static const void* Resolve(Context& context, std::uint32_t id, Slot* frame, CodeCache& cache) noexcept;

    const Executable& executable_;
    /// Where a call of each function goes: to its code, to the stub that generates that, or to the stub for natives.
    std::vector<std::atomic<const void*>> entries_;
    bool (*enter_)(Context* context, std::uint32_t id, Slot* frame, const void* code) = nullptr;
    const void* resolver_ = nullptr;

    std::mutex mutex_;  ///< For generating.
    std::vector<std::unique_ptr<Pages>> pages_;
};

}  // namespace tickwork::script::native
