#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "script/model/limits.h"
#include "script/model/program.h"
#include "script/run/context.h"
#include "script/run/heap.h"

namespace tickwork::script {

class ProbeListener;
namespace native {
class CodeCache;
}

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
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] Heap& heap() { return heap_; }
    [[nodiscard]] Host* host() const { return host_; }
    /// The one that it really uses.
    [[nodiscard]] Backend backend() const { return native_ != nullptr ? Backend::Native : Backend::Interpreter; }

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
    [[nodiscard]] const std::string& caught() const { return caught_; }
    /// For a task, which goes on in another callback.
    void set_caught(std::string message) { caught_ = std::move(message); }
    /// How many Runs and Calls are under way.
    [[nodiscard]] std::size_t depth() const { return depth_; }
    /// How many of those a NestedRun has set aside.
    [[nodiscard]] std::size_t root_depth() const { return root_depth_; }
    /// Of the callback under way or the last one, with all that it set off.
    [[nodiscard]] std::int64_t steps_taken() const { return step_limit_ - steps_left(); }

    /// From a native: takes steps from the running callback's budget, and aborts if that is used up. Outside a callback
    /// it does nothing.
    void Spend(std::size_t steps) {
        if (depth_ == root_depth_) return;
        context_.fuel -= static_cast<std::int64_t>(steps);
        if (context_.fuel < 0) CheckBudget();
    }
    /// From a native that adds to what the scripts hold: counts the bytes, and spends a step on each kBytesPerStep.
    /// What is charged must follow from values alone, and never from capacities or sharing, which a load does not
    /// restore.
    void Charge(std::size_t bytes) {
        context_.headroom -= static_cast<std::int64_t>(bytes);
        if (context_.headroom < 0) PassMark();
        Spend(bytes / kBytesPerStep);
    }
    /// All bytes charged so far.
    [[nodiscard]] std::uint64_t charged() const {
        return charge_limit_ - static_cast<std::uint64_t>(context_.headroom);
    }
    /// The first Charge that leaves `charged` at or past the mark asks for Host::Checkpoint, once.
    void SetCheckpoint(std::uint64_t mark);

    /// Whether no native is waiting for a script, apart from those in a NestedRun, so that all Refs in use are known.
    [[nodiscard]] bool can_collect() const { return !is_native_waiting_ && depth_ <= root_depth_ + 1; }
    /// The Refs that running functions hold; some are null. They are the same in both back ends.
    [[nodiscard]] std::span<const Offset> roots() const;

    /// The innermost script component whose method is running, while a function that `reads_caller` runs; or null.
    /// Whoever starts a callback sets it. The machine finds any inner component from the frames, so a method needs no
    /// code for this.
    Offset caller = 0;

    /// While it exists, runs count as if no script were under way, which lets a test's script run frames.
    class NestedRun {
    public:
        explicit NestedRun(Machine& machine);
        NestedRun(const NestedRun&) = delete;
        NestedRun& operator=(const NestedRun&) = delete;
        ~NestedRun();

    private:
        Machine& machine_;
        bool is_native_waiting_;
        std::size_t root_depth_;
        std::int64_t step_limit_;
        std::int64_t steps_left_;
        std::string caught_;
    };

    /// Bounds the recursion of C++ through nested containers: past kMaxNesting it throws Error.
    class Nesting {
    public:
        explicit Nesting(Machine& machine);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --machine_.nesting_; }

    private:
        Machine& machine_;
    };

private:
    friend struct Traps;
    friend class Trial;

    /// An error on its way to a handler. It is also what Call and Abort throw, and is no std::exception, so that a
    /// native which handles its own errors lets it pass.
    struct Failure {
        struct Caller {
            const Function* function;
            Position position;
        };

        std::string message;
        bool can_be_caught = true;
        Position position;
        std::vector<Caller> calls;  ///< The innermost ones.
        std::size_t unshown_calls = 0;
    };

    bool RunInCallback(const Function& function, std::span<Slot> slots);
    /// Calls the function in a new frame above all others. `site` says whether it starts a callback.
    bool Enter(const Function& function, std::span<Slot> slots, const Site& site, Slot call_depth);
    void CallWithCaller(const Function& function, Slot* slots);

    [[nodiscard]] std::int64_t steps_left() const { return context_.fuel + reserve_; }
    /// Lets that many more steps be taken, within the chain's limit.
    void Allow(std::int64_t steps);
    /// Makes the next step trap.
    void Interrupt() { reserve_ += std::exchange(context_.fuel, 0); }
    void CheckBudget();
    [[nodiscard]] std::string OverBudget() const;
    void PassMark();

    /// Records an error with the call stack from Context::top down.
    void Raise(std::string message, bool can_be_caught = true);
    void RaiseStackOverflow();
    void TellOfError(ProbeListener& listener);

    Context context_;
    const Program& program_;
    const Executable& executable_;
    native::CodeCache* native_;  ///< Null in the interpreter.
    Host* host_;
    std::unique_ptr<Slot[]> stack_;

    std::int64_t step_budget_;
    std::int64_t step_limit_ = 0;     ///< Counted from the start of the chain of callbacks.
    std::int64_t reserve_ = 0;        ///< Steps that are held back from Context::fuel.
    std::uint64_t charge_limit_ = 0;  ///< What `charged` is when there is no headroom left.
    bool wants_checkpoint_ = false;
    std::optional<std::string> halted_;

    std::size_t depth_ = 0;
    std::size_t root_depth_ = 0;      ///< Where a run starts a new chain of callbacks.
    bool is_native_waiting_ = false;  ///< Below `root_depth_`, other than for a NestedRun.
    int nesting_ = 0;

    Failure failure_;
    std::string caught_;
    mutable std::vector<Offset> roots_;
    Heap heap_;
};

}  // namespace tickwork::script
