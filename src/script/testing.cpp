#include "script/testing.h"

#include <cmath>

#include "base/fail.h"
#include "script/api.h"
#include "script/array.h"
#include "script/script_system.h"
#include "script/vm_state.h"
#include "tickwork/world/world.h"

namespace tickwork::script {
namespace {

/// Ends the test, whatever `try` it is in.
void FailTest(const std::string& what, const std::string& message) {
    asGetActiveContext()->SetException((message.empty() ? what : fmt::format("{}: {}", message, what)).c_str(), false);
}

void RequireTest(Vm& vm, std::string_view function) {
    if (vm.state().run_frame == nullptr || vm.depth() != 1)
        Fail("only a test itself can call {}, not a callback", function);
}

void RunFrame(Vm& vm) {
    const Vm::NestedRun nested_run(vm);
    (*vm.state().run_frame)();
}

void RunFrames(Vm& vm, int count) {
    RequireTest(vm, "RunFrames");
    if (count < 0) Fail("cannot run {} frames", count);
    for (; count > 0 && !vm.world().HasQuit(); --count) RunFrame(vm);
}

bool RunUntil(Vm& vm, asIScriptFunction* condition, double seconds) {
    RequireTest(vm, "RunUntil");
    if (condition == nullptr) Fail("the condition is null");
    const World& world = vm.world();
    const Duration limit = FromSeconds(seconds);
    // Frames are added up, and one in which a load turns the clock back counts as a tick.
    for (Duration waited{}; true;) {
        {
            const Vm::NestedRun own_budget(vm);
            asIScriptContext* done = vm.Run(*condition, nullptr);
            if (done == nullptr) throw Error(vm.TakeFailure().message);
            if (done->GetReturnByte() != 0) return true;
        }
        if (world.HasQuit() || waited >= limit) break;
        const Duration before = FromSeconds(world.time());
        RunFrame(vm);
        const Duration length = FromSeconds(world.time()) - before;
        waited += length > Duration::zero() ? length : FromSeconds(1.0 / world.project().settings().tick_rate);
    }
    FailTest(world.HasQuit() ? "the game quit before the condition held"
                             : fmt::format("the condition did not hold within {:g} s", seconds),
             "");
    return false;
}

struct Unwrapped {
    const Shape* shape;
    void* address;
};

template <class T>
bool AreSameAs(Unwrapped a, Unwrapped b, int id) {
    const auto convert = [id](Unwrapped value) {
        T number{};
        Variant::Of(*value.shape, value.address).Get(value.shape->vm->ShapeOf(id), &number);
        return number;
    };
    return convert(a) == convert(b);
}

/// What a handle points at, which may be null; or the value itself.
Unwrapped Unwrap(Vm& vm, Any value) {
    const Shape& shape = vm.ShapeOf(value.type_id);
    if (shape.form == Form::Variant && static_cast<Variant*>(value.address)->shape() != nullptr) {
        const auto& variant = *static_cast<Variant*>(value.address);
        return Unwrap(vm, {variant.address(), variant.shape()->id});
    }
    if (shape.form == Form::Variant || shape.id == asTYPEID_VOID) return {&shape, nullptr};
    if (shape.form != Form::Handle) return {&shape, value.address};
    return {shape.element, *static_cast<void**>(value.address)};
}

bool AreSame(Vm& vm, Any actual, Any expected) {
    const auto [a, first] = Unwrap(vm, actual);
    const auto [b, second] = Unwrap(vm, expected);
    if (first == nullptr || second == nullptr || (a->counted && first == second)) return first == second;
    if ((a->IsNumber() || a->form == Form::Enum) && (b->IsNumber() || b->form == Form::Enum)) {
        if (a->id == asTYPEID_FLOAT || b->id == asTYPEID_FLOAT)
            return AreSameAs<float>({a, first}, {b, second}, asTYPEID_FLOAT);
        return AreSameAs<double>({a, first}, {b, second}, asTYPEID_DOUBLE) &&
               AreSameAs<std::int64_t>({a, first}, {b, second}, asTYPEID_INT64);
    }
    if (CanBeManaged(*a) || CanBeManaged(*b)) return false;
    return a == b && a->form == Form::Native ? AreEqual(*a, first, second) : Export(*a, first) == Export(*b, second);
}

std::string Show(Vm& vm, Any shown) {
    Value value = Export(vm.ShapeOf(shown.type_id), shown.address);
    ForEachLeaf(value, [](Value& leaf) {
        const auto* handle = leaf.If<detail::EntityHandle>();
        if (handle == nullptr) return;
        const Entity entity(*handle);
        leaf = entity.alive()       ? fmt::format("{} #{}", entity.path(), entity.id())
               : entity == Entity() ? "no entity"
                                    : "a dead entity";
    });
    return value.ToString();
}

void ExpectNear(const Value& actual, const Value& expected, double distance, double tolerance,
                const std::string& message) {
    if (distance <= tolerance) return;
    FailTest(fmt::format("expected {} within {:g}, but got {}", expected.ToString(), tolerance, actual.ToString()),
             message);
}

}  // namespace

void BindTesting(Vm& vm) {
    using std::string;
    vm.engine().RegisterFuncdef("bool Condition()");
    Binder(vm, "Input")
        .Method("void Set(const string &in action, float value)", [](Vm& in, const string& action, float value) {
            RequireTest(in, "input.Set");
            in.world().input().Set(action, value);
        });
    Binder(vm)
        .Function("void RunFrames(int count)", [](Vm& in, int count) { RunFrames(in, count); })
        .Function("bool RunUntil(Condition@+ condition, double seconds)",
                  [](Vm& in, asIScriptFunction* condition, double seconds) { return RunUntil(in, condition, seconds); })
        .Function(R"(void Expect(bool holds, const string &in message = ""))",
                  [](bool holds, const string& message) {
                      if (!holds) FailTest("expected true, but got false", message);
                  })
        .Function(R"(void ExpectEqual(const ? &in actual, const ? &in expected, const string &in message = ""))",
                  [](Vm& in, Any actual, Any expected, const string& message) {
                      if (AreSame(in, actual, expected)) return;
                      FailTest(fmt::format("expected {}, but got {}", Show(in, expected), Show(in, actual)), message);
                  })
        .Function(
            R"(void ExpectNear(double actual, double expected, double tolerance = 0.001, const string &in message = ""))",
            [](double actual, double expected, double tolerance, const string& message) {
                ExpectNear(actual, expected, std::abs(actual - expected), tolerance, message);
            })
        .Function(
            R"(void ExpectNear(const vec3 &in actual, const vec3 &in expected, double tolerance = 0.001, const string &in message = ""))",
            [](const vec3& actual, const vec3& expected, double tolerance, const string& message) {
                ExpectNear(actual, expected, glm::distance(actual, expected), tolerance, message);
            });
}

std::vector<TestFunction> ListTests(const Project& project) {
    const Program* program = ProgramOf(project.data());
    if (program == nullptr) return {};
    std::vector<TestFunction> tests;
    for (const Declaration& global : program->outline.globals) {
        if (global.test) tests.push_back({global.name, global.place});
    }
    return tests;
}

std::optional<Diagnostic> RunTest(World& world, const TestFunction& test, const std::function<void()>& run_frame) {
    if (ProgramOf(world.project().data()) == nullptr) Fail("there is no test {}", test.name);
    Vm& vm = world.System<ScriptSystem>().vm();
    asIScriptFunction* function = FindTest(vm, test.name);
    if (function == nullptr) Fail("there is no test {}", test.name);
    vm.state().run_frame = &run_frame;
    const bool passed = vm.Run(*function, nullptr) != nullptr;
    vm.state().run_frame = nullptr;
    return passed ? std::nullopt : std::optional(vm.TakeFailure());
}

asIScriptFunction* FindTest(Vm& vm, const std::string& name) {
    for (asUINT i = 0; i < vm.module().GetFunctionCount(); ++i) {
        asIScriptFunction* function = vm.module().GetFunctionByIndex(i);
        const bool fits = function->GetParamCount() == 0 && function->GetReturnTypeId() == asTYPEID_VOID;
        if (fits && Qualify(function->GetNamespace(), function->GetName()) == name) return function;
    }
    return nullptr;
}

}  // namespace tickwork::script
