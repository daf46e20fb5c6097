#include "script/run/executable.h"

#include "base/fail.h"
#include "script/ir/optimize.h"
#include "script/native/code_cache.h"

namespace tickwork::script {

Executable::Executable(const Program& program, ir::Module module) : program_(program), module_(std::move(module)) {
    AddEntries();
}

Executable::~Executable() = default;

void Executable::Extend(const std::function<void(ir::Module& module)>& lower) {
    lower(module_);
    AddEntries();
}

void Executable::AddEntries() {
    std::vector<Entry> known = std::exchange(entries_, std::vector<Entry>(program_.functions.size()));
    for (const Function& function : program_.functions) {
        Entry& entry = entries_[function.id];
        entry.arity = {static_cast<std::uint32_t>(function.ArgumentScalars().size()),
                       static_cast<std::uint32_t>(function.ResultScalars().size())};
        if (function.id >= known.size()) continue;
        entry.routine = std::move(known[function.id].routine);
        entry.bytecode = std::move(known[function.id].bytecode);
        entry.published = entry.bytecode.get();
    }
}

const Routine& Executable::RoutineOf(const Function& function) const {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<const Routine>& routine = entries_[function.id].routine;
    if (routine == nullptr) {
        const ir::Body* body = module_.Find(function);
        if (body == nullptr) Fail("'{}' has no code to run", function.Declaration({}));
        routine = std::make_unique<Routine>(ir::Optimized(program_, module_, *body));
    }
    return *routine;
}

const Bytecode& Executable::BytecodeOf(const Function& function) const {
    const Routine& routine = RoutineOf(function);
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[function.id];
    if (entry.bytecode == nullptr) {
        entry.bytecode = std::make_unique<Bytecode>(Assemble(module_, routine));
        entry.published.store(entry.bytecode.get(), std::memory_order_release);
    }
    return *entry.bytecode;
}

native::CodeCache* Executable::native_code() const {
    std::call_once(native_made_, [this] { native_ = native::CodeCache::Create(*this); });
    return native_.get();
}

std::shared_ptr<const Executable> Link(const Program& program, ir::Module module) {
    return std::make_shared<Executable>(program, std::move(module));
}

}  // namespace tickwork::script
