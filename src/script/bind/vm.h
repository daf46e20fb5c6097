#pragma once

#include <array>
#include <functional>
#include <vector>

#include "script/bind/bindings.h"
#include "script/bind/data_rows.h"
#include "script/bind/memory.h"
#include "script/library/values.h"

namespace tickwork::script {

/// What a handle points at, under its own type: an object, a Proxy or a Singleton. Without a type it is nothing.
struct Referent {
    const DataType* type = nullptr;
    std::array<Slot, 2> scalars{};

    /// Null unless it is in the heap.
    [[nodiscard]] Offset object() const {
        return type != nullptr && type->is_object() ? FromSlot<Offset>(scalars[0]) : 0;
    }
};

/// One world's machine, with all that the bound functions need besides their arguments.
class Vm final : public LibraryHost {
public:
    Vm(const Bindings& bindings, World& world);
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;
    virtual ~Vm() = default;

    /// From a native.
    static Vm& Of(const Machine& machine) { return static_cast<Vm&>(*machine.host()); }

    [[nodiscard]] const Bindings& bindings() const { return bindings_; }
    [[nodiscard]] const Program& program() const { return bindings_.program; }
    [[nodiscard]] const WorldTypes& types() const { return bindings_.types; }
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] detail::Runtime& runtime() const { return runtime_; }
    [[nodiscard]] Machine& machine() { return machine_; }
    [[nodiscard]] Heap& heap() { return machine_.heap(); }
    [[nodiscard]] MemoryManager& memory() { return memory_; }

    /// The world, for anything but reading its clock. Throws Error while it is sealed.
    [[nodiscard]] World& Open() const;

    /// Runs a function as one callback of the component or service `owner`, as Machine::Run does.
    bool Run(const Function& function, Offset owner, std::span<Slot> slots) {
        const Offset outer = std::exchange(machine_.caller, owner);
        const bool succeeded = machine_.Run(function, slots);
        machine_.caller = outer;
        return succeeded;
    }

    // An Entity in scripts has no pointer to its world, so that a heap means the same in any.
    [[nodiscard]] Entity EntityOf(Slot bits) const {
        return Entity({bits == 0 ? nullptr : &runtime_, static_cast<std::uint32_t>(bits),
                       static_cast<std::uint32_t>(bits >> 32U)});
    }
    static Slot BitsOf(const detail::EntityHandle& entity) { return entity.slot | (Slot{entity.generation} << 32U); }
    [[nodiscard]] Timer TimerOf(Slot serial) const { return Timer({serial == 0 ? nullptr : &runtime_, serial}); }

    struct RunningTask {
        std::uint64_t serial = 0;  ///< 0 outside any, and for a task whose owner was gone before it started.
        bool has_entity = false;
        const Message* message = nullptr;  ///< What it was resumed with, if anything.
    };
    /// The innermost. It stays while a callback that the task has set off runs.
    RunningTask task;
    /// Set while scripts only give values, for globals or as defaults, and must leave the world alone.
    bool sealed = false;
    /// Set while nobody may learn that scripts ran: Print is silent, and no random number is drawn.
    bool traceless = false;
    /// Set while a test runs.
    const std::function<void()>* run_frame = nullptr;
    /// What the ObjectLinks of the last load stand for, until the frame ends. OnMigrate's argument has such links.
    std::vector<Referent> loaded;
    /// While OnMigrate runs, the saved fields that `watched_dictionary` stands for.
    const Value* migrated_fields = nullptr;
    /// The array of kept_objects.h, or null.
    Offset kept = 0;
    DataRows rows;

private:
    void Checkpoint() override { memory_.Checkpoint(); }
    void NoteLookup(std::string_view key) override;
    bool Reshape(Variant value, const DataType& wanted, Slot* result) override;
    bool ProxyIsA(const Slot* proxy, const DataType& wanted) override;
    std::optional<std::string> TextOf(const DataType& type, const Slot* value) override;

    const Bindings& bindings_;
    World& world_;
    detail::Runtime& runtime_;
    Machine machine_;
    MemoryManager memory_;
};

/// For C++ that reads or makes script values on the world's behalf: what scripts it runs are on a budget of their own,
/// and nothing that it holds is collected.
class HostAccess {
public:
    explicit HostAccess(Vm& vm) : own_budget_(vm.machine()), pause_(vm.memory()) {}

private:
    Machine::NestedRun own_budget_;
    MemoryManager::Pause pause_;
};

}  // namespace tickwork::script
