#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "script/ir/module.h"
#include "script/run/bytecode.h"
#include "script/run/routine.h"

namespace tickwork::script {

namespace native {
class CodeCache;
}

/// A program's code, which all of its machines share, on any threads. A function is optimised and translated when it
/// is first called, so a project pays only for what it runs.
class Executable {
public:
    /// How many slots a function takes and gives.
    struct Arity {
        std::uint32_t arguments = 0;
        std::uint32_t results = 0;
    };

    Executable(const Program& program, ir::Module module);
    Executable(const Executable&) = delete;
    Executable& operator=(const Executable&) = delete;
    ~Executable();

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const ir::Module& module() const { return module_; }
    [[nodiscard]] Arity ArityOf(const Function& function) const { return entries_[function.id].arity; }

    /// Throws Error if the function has no code.
    [[nodiscard]] const Routine& RoutineOf(const Function& function) const;
    [[nodiscard]] const Bytecode& BytecodeOf(const Function& function) const;
    /// Null until BytecodeOf has made it.
    [[nodiscard]] const Bytecode* FindBytecode(std::uint32_t id) const {
        return entries_[id].published.load(std::memory_order_acquire);
    }
    /// Null if the processor is not x86-64, or the system forbids generated code.
    [[nodiscard]] native::CodeCache* native_code() const;

    /// For a debugger, while no other thread runs the program: takes in the functions that were added to it since,
    /// whose code `lower` writes.
    void Extend(const std::function<void(ir::Module& module)>& lower);

private:
    struct Entry {
        std::atomic<const Bytecode*> published;
        Arity arity;
        std::unique_ptr<const Routine> routine;
        std::unique_ptr<const Bytecode> bytecode;
    };

    void AddEntries();

    const Program& program_;
    ir::Module module_;

    mutable std::mutex mutex_;  ///< For what is made on first use.
    mutable std::vector<Entry> entries_;
    mutable std::once_flag native_made_;
    mutable std::unique_ptr<native::CodeCache> native_;
};

/// The last stage of compiling. The program must have all of its functions, and outlive the result.
[[nodiscard]] std::shared_ptr<const Executable> Link(const Program& program, ir::Module module);

}  // namespace tickwork::script
