#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "script/model/limits.h"
#include "script/model/program.h"
#include "script/run/heap.h"

namespace tickwork::script {

enum class Backend : std::uint8_t { Native, Interpreter };

/// What a machine's owner does for it.
class Host {
public:
    /// Machine::charged has passed the mark that SetCheckpoint gave. It is called at the next step, and may collect
    /// garbage if Machine::can_collect, or call Machine::Halt.
    virtual void Checkpoint() = 0;

protected:
    ~Host() = default;
};

/// Runs a program's functions on one world's heap, within the limits.
class Machine {
public:
    /// `Native` falls back on the interpreter where there is no native code. `host` may be null.
    Machine(const Program& program, Backend backend, std::int64_t step_budget, Host* host);

    [[nodiscard]] const Program& program() const;
    [[nodiscard]] Heap& heap();
    [[nodiscard]] Host* host() const;

    /// Runs a function as one callback, with a step budget of its own. `slots` holds its arguments, gets its results,
    /// and has room for both. The arguments are no roots. After false, see TakeFailure.
    bool Run(const Function& function, std::span<Slot> slots);
    /// The same from a native, as a part of the callback under way and on its budget. If the function fails, it throws
    /// what must be left to pass through the native, which then fails with that cause and the whole call stack. Outside
    /// any callback it is a Run that throws Error.
    void Call(const Function& function, std::span<Slot> slots);
    /// Why the last run failed, with its place and call stack.
    Diagnostic TakeFailure();
    /// From a native: an error that no `catch` stops.
    [[noreturn]] void Abort(std::string message);
    /// Ends the runs under way with that error, which no `catch` stops, and fails all later ones so, until Revive.
    void Halt(std::string message);
    void Revive();
    /// The message of the error that a `catch` last stopped in this callback, or "".
    [[nodiscard]] const std::string& caught() const;
    /// How many Runs and Calls are under way.
    [[nodiscard]] std::size_t depth() const;

    /// From a native: takes steps from the running callback's budget, and aborts if that is used up. Outside a callback
    /// it does nothing.
    void Spend(std::size_t steps);
    /// From a native that adds to what the scripts hold: counts the bytes, and spends a step on each kBytesPerStep.
    /// What is charged must follow from values alone, and never from capacities or sharing, which a load does not
    /// restore.
    void Charge(std::size_t bytes);
    /// All bytes charged so far.
    [[nodiscard]] std::uint64_t charged() const;
    /// The first Charge that leaves `charged` at or past the mark asks for Host::Checkpoint, once.
    void SetCheckpoint(std::uint64_t mark);

    /// Whether no native is waiting for a script, apart from those in a NestedRun, so that all Refs in use are known.
    [[nodiscard]] bool can_collect() const;
    /// The Refs that running functions hold; some are null. They are the same in both back ends.
    [[nodiscard]] std::span<const Offset> roots() const;

    /// The innermost script component whose method is running, while a function that `reads_caller` runs; or null.
    /// Whoever starts a callback sets it, and compiled code does from there on.
    Offset caller = 0;

    /// While it exists, runs count as if no script were under way, which lets a test's script run frames.
    class NestedRun {
    public:
        explicit NestedRun(Machine& machine);
        NestedRun(const NestedRun&) = delete;
        NestedRun& operator=(const NestedRun&) = delete;
        ~NestedRun();
    };

    /// Bounds the recursion of C++ through nested containers: past kMaxNesting it throws Error.
    class Nesting {
    public:
        explicit Nesting(Machine& machine);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting();
    };
};

}  // namespace tickwork::script
