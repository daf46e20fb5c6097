#include "script/native/code_cache.h"

#include <algorithm>
#include <new>

#include "base/fail.h"
#include "script/native/convention.h"
#include "script/native/generator.h"
#include "script/run/executable.h"
#include "script/run/machine.h"
#include "script/run/traps.h"

namespace tickwork::script::native {
namespace {

/// Code that is being written. A mistake in it throws Error.
class Draft final : asmjit::ErrorHandler {
public:
    Draft() {
        holder.init(asmjit::Environment::host());
        holder.setErrorHandler(this);
        holder.attach(&code);
        code.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign | asmjit::EncodingOptions::kOptimizeForSize);
#ifndef NDEBUG
        code.addDiagnosticOptions(asmjit::DiagnosticOptions::kValidateAssembler);
#endif
    }

    asmjit::CodeHolder holder;
    x86::Assembler code;

private:
    void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
        Fail("native code could not be generated: {}", message);
    }
};

bool CallNativeById(Context& context, std::uint32_t id, Slot* frame) noexcept {
    return Traps::CallNative(context, frame, context.machine->program().functions[id]);
}

}  // namespace

class CodeCache::Pages {
public:
    /// The code refers to nothing outside itself by a relative address. Throws std::bad_alloc if the system refuses.
    Pages(const asmjit::CodeHolder& holder, std::size_t serial) {
        namespace memory = asmjit::VirtMem;
        // If all functions started at the top of a page, they would compete for the same few lines of the cache.
        constexpr std::size_t kLine = 64;
        constexpr std::size_t kStarts = 47;
        const std::size_t offset = kLine * (1 + (serial * 13 % kStarts));
        const asmjit::CodeBuffer& code = holder.textSection()->buffer();
        size_ = asmjit::Support::alignUp(offset + code.size(), memory::info().pageSize);
        if (memory::alloc(&pages_, size_, memory::MemoryFlags::kAccessRW) != asmjit::kErrorOk) throw std::bad_alloc();
        start_ = static_cast<std::uint8_t*>(pages_) + offset;
        std::copy_n(code.data(), code.size(), start_);
        if (memory::protect(pages_, size_, memory::MemoryFlags::kAccessRX) != asmjit::kErrorOk) {
            memory::release(pages_, size_);
            throw std::bad_alloc();
        }
    }
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;
    ~Pages() { asmjit::VirtMem::release(pages_, size_); }

    [[nodiscard]] std::uint8_t* start() const { return start_; }

private:
    void* pages_ = nullptr;
    std::size_t size_ = 0;
    std::uint8_t* start_ = nullptr;
};

std::unique_ptr<CodeCache> CodeCache::Create(const Executable& executable) {
    const asmjit::Environment host = asmjit::Environment::host();
    if (!host.isArchX64() || host.isPlatformWindows() || !asmjit::CpuInfo::host().features().x86().hasSSE4_1())
        return nullptr;
    try {
        return std::make_unique<CodeCache>(executable);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

CodeCache::CodeCache(const Executable& executable)
    : executable_(executable), entries_(executable.program().functions.size()) {
    MakeStubs();
}

CodeCache::~CodeCache() = default;

void CodeCache::MakeStubs() {
    Draft draft;
    x86::Assembler& code = draft.code;

    // From C++, with the arguments of `enter_`. The odd number of pushes aligns the stack.
    constexpr std::array<x86::Gp, 7> kPreserved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15, x86::rdi};
    for (const x86::Gp& each : kPreserved) code.push(each);
    code.mov(kContext, x86::rdi);
    code.mov(kFrame, x86::rdx);
    code.mov(kFuel, ContextField(offsetof(Context, fuel)));
    code.mov(kHeap, ContextField(offsetof(Context, view.bytes)));
    code.call(x86::rcx);
    code.mov(ContextField(offsetof(Context, fuel)), kFuel);
    for (std::size_t i = kPreserved.size(); i-- > 0;) code.pop(kPreserved.at(i));
    code.ret();

    // In place of a native that is called by its id.
    const std::size_t native_stub = code.offset();
    code.push(x86::rax);
    code.mov(x86::rdx, kFrame);
    CallTrap(code, CallNativeById);
    code.pop(x86::rcx);
    code.ret();

    // In place of a function that has no code yet. A null from Resolve is also the result of a failed call.
    const std::size_t resolver = code.offset();
    const asmjit::Label failed = code.newLabel();
    code.push(x86::rax);
    code.mov(x86::rdx, kFrame);
    code.mov(x86::rcx, reinterpret_cast<std::uintptr_t>(this));
    CallTrap(code, Resolve);
    code.pop(x86::rcx);
    code.test(x86::rax, x86::rax);
    code.jz(failed);
    code.jmp(x86::rax);
    code.bind(failed);
    code.ret();

    std::uint8_t* start = pages_.emplace_back(std::make_unique<Pages>(draft.holder, 0))->start();
    enter_ = reinterpret_cast<decltype(enter_)>(start);
    resolver_ = start + resolver;
    for (const Function& function : executable_.program().functions)
        entries_[function.id].store(function.native != nullptr ? start + native_stub : resolver_,
                                    std::memory_order_relaxed);
}

const void* CodeCache::Resolve(Context& context, std::uint32_t id, Slot* frame, CodeCache& cache) noexcept {
    try {
        const Executable& executable = cache.executable_;
        const Routine& routine = executable.RoutineOf(executable.program().functions[id]);
        const std::scoped_lock lock(cache.mutex_);
        std::atomic<const void*>& entry = cache.entries_[id];
        if (entry == cache.resolver_) {
            Draft draft;
            Generate(draft.code, executable.module(), routine, cache.entries_);
            entry = cache.pages_.emplace_back(std::make_unique<Pages>(draft.holder, cache.pages_.size()))->start();
        }
        return entry;
    } catch (...) {
        Traps::FailWithException(context, frame);
        return nullptr;
    }
}

}  // namespace tickwork::script::native
