// The engine's life, and running functions in it.

#include "script/vm.h"

#include <limits>

#include "base/fail.h"
#include "script/api.h"
#include "script/collector.h"
#include "script/proxy.h"
#include "script/vm_state.h"
#include "world/modules.h"

namespace tickwork::script {
namespace {

constexpr std::size_t kShownCalls = 12;
/// What the engine raises in place of an error in a constructor or operator that it ran on a script's behalf.
constexpr std::string_view kNestedFailure = "An exception occurred in a nested call";

/// Turns what a bound function threw into a script exception, unless a script that it ran has raised one already.
void Translate(asIScriptContext* context, void* /*unused*/) {
    if (context->GetState() == asEXECUTION_EXCEPTION) return;
    try {
        throw;
    } catch (const std::bad_alloc&) {
        context->SetException("out of memory");
    } catch (const std::exception& error) {
        context->SetException(error.what());
    } catch (...) {
        context->SetException("C++ code threw an exception of an unknown type");
    }
}

std::string InOwnWords(std::string_view exception) {
    if (exception == "Null pointer access") return "a null handle was used";
    if (exception == "Divide by zero") return "division by zero";
    if (exception != "Stack overflow") return std::string(exception);
    return fmt::format("stack overflow: calls nest more than {} deep, or take more than {} MiB", kMaxCallDepth,
                       kMaxStackBytes >> 20U);
}

}  // namespace

Vm::Vm(const Program& program, const detail::ProjectData& project, World* world)
    : program_(program), project_(project), world_(world), state_(std::make_unique<State>()), footprint_(*this) {
    Revive();
    // Without it, the library's own locks would come and go with the first and last engine, unguarded.
    [[maybe_unused]] static const int prepared = asPrepareMultithread();
    engine_ = asCreateScriptEngine();
    try {
        Configure();
        BindApi(*this);
    } catch (...) {
        engine_->ShutDownAndRelease();
        throw;
    }
}

Vm::~Vm() {
    for (const auto& [serial, function] : state_->held) function->Release();
    state_->DropTemporaries();
    Collector(*this).BreakAll();
    for (asIScriptContext* context : contexts_) context->Release();
    for (const auto& [id, shape] : shapes_) {
        if (shape.info != nullptr) shape.info->Release();
    }
    engine_->ShutDownAndRelease();
    asThreadCleanup();
}

void Vm::Configure() {
    const std::initializer_list<std::pair<asEEngineProp, asPWORD>> properties{
        {asEP_BUILD_WITHOUT_LINE_CUES, 1},  // So that a step is a call or a turn of a loop, and lines cost nothing.
        {asEP_INIT_GLOBAL_VARS_AFTER_BUILD, 0},     {asEP_AUTO_GARBAGE_COLLECT, 0},
        {asEP_DISALLOW_EMPTY_LIST_ELEMENTS, 1},     {asEP_ALLOW_UNICODE_IDENTIFIERS, 1},
        {asEP_EXPAND_DEF_ARRAY_TO_TMPL, 1},         {asEP_MAX_STACK_SIZE, kMaxStackBytes},
        {asEP_INIT_CALL_STACK_SIZE, kMaxCallDepth},  // A stack that grew would make the limit depend on its history.
        {asEP_MAX_CALL_STACK_SIZE, kMaxCallDepth},  {asEP_MAX_NESTED_CALLS, 2 * kMaxNestedRuns},
    };
    for (const auto& [property, value] : properties) engine_->SetEngineProperty(property, value);
    engine_->SetMessageCallback(asFunctionPtr(Hear), this, asCALL_CDECL);
    engine_->SetTranslateAppExceptionCallback(asFunctionPtr(Translate), nullptr, asCALL_CDECL);
    // The engine runs some constructors in contexts of its own, which must count steps too.
    engine_->SetContextCallbacks([](asIScriptEngine*, void* vm) { return static_cast<Vm*>(vm)->NewContext(); },
                                 [](asIScriptEngine*, asIScriptContext* context, void*) { context->Release(); }, this);
}

asIScriptContext* Vm::NewContext() {
    asIScriptContext* context = engine_->CreateContext();
    context->SetLineCallback(asFunctionPtr(Step), this, asCALL_CDECL);
    context->SetExceptionCallback(asFunctionPtr(NoteCause), this, asCALL_CDECL);
    return context;
}

Entity Vm::CallingEntity() {
    asIScriptContext* context = depth_ > 0 ? contexts_[depth_ - 1] : nullptr;
    for (asUINT level = 0; context != nullptr && level < context->GetCallstackSize(); ++level) {
        const int id = context->GetThisTypeId(level);
        void* object = id > 0 && (id & asTYPEID_SCRIPTOBJECT) != 0 ? context->GetThisPointer(level) : nullptr;
        const std::optional<Component> owner = object != nullptr ? ComponentOf(ShapeOf(id), object) : std::nullopt;
        if (owner && owner->owner_handle().slot != 0) return Entity(owner->owner_handle());
    }
    return {};
}

bool Vm::AddContext() {
    if (contexts_.size() == kMaxNestedRuns) {
        failure_ = Trace(*contexts_.back(), fmt::format("callbacks nest more than {} deep", kMaxNestedRuns));
        return false;
    }
    contexts_.push_back(NewContext());
    return true;
}

void Vm::Step(asIScriptContext* context, void* vm) {
    Vm& self = *static_cast<Vm*>(vm);
    if (--self.steps_to_memory_check_ < 0) [[unlikely]] {
        self.CheckMemory(*context);
    }
    if (++self.steps_ > self.step_limit_) [[unlikely]] {
        self.AbortOverBudget(*context);
    }
}

void Vm::CheckMemory(asIScriptContext& context) {
    if (context.GetState() != asEXECUTION_ACTIVE) return;  // A run that has ended could not report it.
    steps_to_memory_check_ = kStepsPerMemoryCheck;
    // A world that is being filled is in no state to be weighed.
    if (world_ == nullptr || detail::IsRestoring(world_->runtime()) || !footprint_.IsPastLimit()) return;
    step_budget_ = step_limit_ = 0;
    detail::ForceQuit(*world_);
}

void Vm::Revive() {
    step_budget_ =
        std::min(project_.settings.script_step_budget, std::numeric_limits<std::int64_t>::max() / (2 * kChainBudgets));
}

void Vm::NoteCause(asIScriptContext* context, void* vm) {
    if (context->GetExceptionString() == kNestedFailure || context->WillExceptionBeCaught()) return;
    Vm& self = *static_cast<Vm*>(vm);
    const bool spent = self.steps_ > self.step_limit_;  // Whatever fails then is only a consequence.
    self.failure_ = self.Trace(*context, spent ? self.OverBudget() : InOwnWords(context->GetExceptionString()));
}

void Vm::AbortOverBudget(asIScriptContext& context) {
    if (context.GetState() != asEXECUTION_ACTIVE) return;  // The end of a run is a step too.
    failure_ = Trace(context, OverBudget());
    context.Abort();
}

void Vm::FailOverBudget() {
    asGetActiveContext()->SetException(OverBudget().c_str(), false);
    throw Error(OverBudget());
}

std::string Vm::OverBudget() const {
    if (step_budget_ == 0) {
        return fmt::format("scripts hold more than their memory limit of {} MiB (script_memory_limit), so the run ends",
                           project_.settings.script_memory_limit);
    }
    if (steps_ <= step_budget_ * kChainBudgets) {
        return fmt::format("the callback exceeded its step budget of {} (script_step_budget)", step_budget_);
    }
    return fmt::format("a chain of nested callbacks exceeded {} times the step budget of {} (script_step_budget)",
                       kChainBudgets, step_budget_);
}

Diagnostic Vm::Trace(asIScriptContext& context, std::string message) const {
    std::optional<Place> innermost;
    std::vector<std::string> calls;
    std::size_t unshown = 0;
    for (asUINT level = 0; level < context.GetCallstackSize(); ++level) {
        const asIScriptFunction* function = context.GetFunction(level);
        if (function == nullptr || function->GetFuncType() != asFUNC_SCRIPT) continue;
        const char* file = nullptr;
        int column = 0;
        const int line = context.GetLineNumber(level, &column, &file);
        if (file == nullptr || line <= 0 || !program_.outline.sources.contains(file)) continue;
        if (!innermost) innermost = program_.outline.Unshift({file, line, column});
        if (calls.size() == kShownCalls) {
            ++unshown;
        } else if (function->GetName() != nullptr && *function->GetName() != '\0') {
            const bool is_destructor = std::string_view(function->GetName()).starts_with("__destructor");
            const std::string name = is_destructor ? fmt::format("~{}()", function->GetObjectName())
                                                   : Tidy(function->GetDeclaration(true, true));
            calls.push_back(fmt::format("in {} at {}:{}", name, file, line));
        }
    }
    if (unshown > 0) calls.push_back(fmt::format("and {} more calls", unshown));
    Diagnostic diagnostic = program_.outline.At(innermost.value_or(Place{}), std::move(message));
    diagnostic.notes = std::move(calls);
    return diagnostic;
}

bool Vm::ResetGlobals() {
    if (depth_ == contexts_.size() && !AddContext()) return false;
    const NestedRun own_budget(*this);
    asIScriptContext& context = *contexts_[depth_++];
    const int result = module_->ResetGlobalVars(&context);
    --depth_;
    messages_.clear();
    if (result < 0) context.Unprepare();
    return result >= 0;
}

Vm::NestedRun::NestedRun(Vm& vm)
    : vm_(vm),
      root_depth_(std::exchange(vm.root_depth_, vm.depth_)),
      steps_(std::exchange(vm.steps_, 0)),
      step_limit_(std::exchange(vm.step_limit_, vm.step_budget_)) {}

Vm::NestedRun::~NestedRun() {
    vm_.root_depth_ = root_depth_;
    vm_.steps_ = steps_;
    vm_.step_limit_ = step_limit_;
}

Vm::Nesting::Nesting(Vm& vm) : vm_(vm) {
    if (vm.nesting_ == kMaxNesting) Fail("the value nests more than {} deep, or holds itself", kMaxNesting);
    ++vm.nesting_;
}

}  // namespace tickwork::script
