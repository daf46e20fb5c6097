#pragma once

#include <algorithm>
#include <any>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "script/caps.h"
#include "script/footprint.h"
#include "script/program.h"
#include "script/shape.h"

namespace tickwork {
class World;
}

namespace tickwork::script {

/// The hidden base of Component and the services, and the field in which it keeps the handle to itself.
inline constexpr const char* kCommonBase = "__Managed";
inline constexpr std::string_view kOwnerField = "__owner";
/// The name of the generated source, which no file can have.
inline constexpr std::string_view kPreludeFile = "<built-in>";

/// An AngelScript engine with the whole API bound, and the means to run its functions within the limits.
class Vm {
public:
    struct State;

    /// Without a world it can only compile.
    Vm(const Program& program, const detail::ProjectData& project, World* world);
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;
    ~Vm();

    /// Adds errors and warnings, and returns whether the scripts compiled. No global is initialised yet.
    bool Compile(std::vector<Diagnostic>& diagnostics);

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const detail::ProjectData& project() const { return project_; }
    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] asIScriptEngine& engine() const { return *engine_; }
    [[nodiscard]] asIScriptModule& module() const { return *module_; }
    /// What the bound functions keep between calls.
    [[nodiscard]] State& state() const { return *state_; }

    /// Only once the scripts are compiled.
    const Shape& ShapeOf(int id);
    /// By a declaration such as `array<int>`. Throws Error if there is no such type.
    const Shape& ShapeNamed(const std::string& declaration);
    const Shape& ShapeOf(const ClassDeclaration& declared);
    /// Throws Error, with the engine's reason, for a negative result of registering `what`.
    int Registered(int result, std::string_view what);
    /// Keeps `data` in place for as long as the engine exists.
    template <class T>
    T* Keep(T data) {
        return std::any_cast<T>(&kept_.emplace_back(std::move(data)));
    }

    /// Runs a function as one callback, with a step budget of its own. `pass(context)` sets the arguments and must
    /// not throw. Returns the context, which holds the result until the next run; or null, and then see TakeFailure.
    template <class Pass>
    asIScriptContext* Run(asIScriptFunction& function, void* object, Pass pass) {
        if (depth_ != root_depth_) [[unlikely]] {
            const NestedBudget budget(*this);
            return Continue(function, object, pass);
        }
        steps_ = 0;
        step_limit_ = step_budget_;
        return Continue(function, object, pass);
    }
    asIScriptContext* Run(asIScriptFunction& function, void* object) {
        return Run(function, object, [](asIScriptContext& /*context*/) {});
    }

    /// As Run, but as a part of the callback under way and on its budget.
    template <class Pass>
    asIScriptContext* Continue(asIScriptFunction& function, void* object, Pass pass) {
        if (depth_ == contexts_.size() && !AddContext()) [[unlikely]] {
            return nullptr;
        }
        asIScriptContext& context = *contexts_[depth_];
        context.Prepare(&function);
        if (object != nullptr) context.SetObject(object);
        pass(context);
        ++depth_;
        const int result = context.Execute();
        --depth_;
        if (result == asEXECUTION_FINISHED) [[likely]] {
            return &context;
        }
        context.Unprepare();
        return nullptr;
    }

    /// Why the last run failed, with its place and call stack.
    Diagnostic TakeFailure() { return std::move(failure_); }
    void SetFailure(Diagnostic failure) { failure_ = std::move(failure); }
    /// Runs the initialisers of all globals. Returns false on an error, and then see TakeFailure.
    bool ResetGlobals();

    /// Lets a test's script run frames: while it exists, callbacks count as if no script were under way.
    class NestedRun {
    public:
        explicit NestedRun(Vm& vm);
        NestedRun(const NestedRun&) = delete;
        NestedRun& operator=(const NestedRun&) = delete;
        ~NestedRun();

    private:
        Vm& vm_;
        std::size_t root_depth_;
        std::int64_t steps_;
        std::int64_t step_limit_;
    };

    /// Bounds the recursion of C++ code through nested containers.
    class Nesting {
    public:
        explicit Nesting(Vm& vm);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --vm_.nesting_; }

    private:
        Vm& vm_;
    };

    /// Lets scripts run again after they passed the memory limit, once a load has replaced what they held.
    void Revive();

    /// How many runs are under way.
    [[nodiscard]] std::size_t depth() const { return depth_; }
    /// The entity of the innermost component on the call stack of the run under way, or none.
    [[nodiscard]] Entity CallingEntity();
    /// Charges bulk work to the running callback's budget, and throws Error if that is used up.
    void Spend(std::size_t steps) {
        steps_ += static_cast<std::int64_t>(steps);
        steps_to_memory_check_ -= static_cast<std::int64_t>(steps);
        if (steps_ > step_limit_ && depth_ != root_depth_) FailOverBudget();
    }
    void SpendOnBytes(std::size_t bytes) { Spend(bytes / kBytesPerStep); }

private:
    class NestedBudget {
    public:
        explicit NestedBudget(Vm& vm) : vm_(vm), left_(vm.step_limit_ - vm.steps_) { vm.Allow(vm.step_budget_); }
        NestedBudget(const NestedBudget&) = delete;
        NestedBudget& operator=(const NestedBudget&) = delete;
        ~NestedBudget() { vm_.Allow(left_); }

    private:
        Vm& vm_;
        std::int64_t left_;
    };

    void Configure();
    void Allow(std::int64_t steps) { step_limit_ = std::min(steps_ + steps, step_budget_ * kChainBudgets); }
    asIScriptContext* NewContext();
    bool AddContext();
    static void Step(asIScriptContext* context, void* vm);
    static void NoteCause(asIScriptContext* context, void* vm);
    [[gnu::cold]] void CheckMemory(asIScriptContext& context);
    [[gnu::cold]] void AbortOverBudget(asIScriptContext& context);
    [[noreturn]] void FailOverBudget();
    [[nodiscard]] std::string OverBudget() const;

    [[nodiscard]] Diagnostic Trace(asIScriptContext& context, std::string message) const;
    static void Hear(const asSMessageInfo* message, void* vm);

    std::vector<asIScriptContext*> contexts_;  ///< One for each depth.
    std::size_t depth_ = 0;
    std::size_t root_depth_ = 0;  ///< Where a run starts a new chain of callbacks.
    std::int64_t steps_ = 0;      ///< Of the whole chain.
    std::int64_t step_limit_ = 0;
    std::int64_t step_budget_ = 0;  ///< 0 once scripts have passed the memory limit, which stops them all.
    std::int64_t steps_to_memory_check_ = kStepsPerMemoryCheck;
    int nesting_ = 0;
    Diagnostic failure_;

    const Program& program_;
    const detail::ProjectData& project_;
    World* world_;
    std::unique_ptr<State> state_;
    Footprint footprint_;
    std::deque<std::any> kept_;
    std::vector<Diagnostic> messages_;  ///< The engine's, not yet passed on.
    std::unordered_map<int, Shape> shapes_;
    std::map<std::string, const Shape*> shapes_by_name_;
    asIScriptEngine* engine_ = nullptr;
    asIScriptModule* module_ = nullptr;
};

/// A declaration without the game's namespace.
std::string Tidy(std::string text);

}  // namespace tickwork::script
