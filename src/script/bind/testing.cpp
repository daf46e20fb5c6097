#include "script/bind/testing.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "script/bind/codecs.h"
#include "script/bind/declare.h"
#include "script/bind/handles.h"
#include "script/bind/input_api.h"
#include "script/bind/scalars.h"
#include "script/bind/script_system.h"

namespace tickwork::script {
namespace {

/// Ends the test, whatever `try` it is in.
[[noreturn]] void FailTest(Machine& machine, const std::string& what, const std::string& message = "") {
    machine.Abort(message.empty() ? what : fmt::format("{}: {}", message, what));
}

void RequireTest(Vm& vm, std::string_view function) {
    if (vm.run_frame == nullptr || vm.machine().depth() != 1)
        Fail("only a test itself can call {}, not a callback", function);
}

void RunTestFrame(Vm& vm) {
    const Machine::NestedRun nested_run(vm.machine());
    (*vm.run_frame)();
}

void RunFrames(Vm& vm, int count) {
    RequireTest(vm, "RunFrames");
    if (count < 0) Fail("cannot run {} frames", count);
    for (; count > 0 && !vm.world().HasQuit(); --count) RunTestFrame(vm);
}

bool Holds(Vm& vm, Offset condition) {
    const Machine::NestedRun own_budget(vm.machine());
    std::array<Slot, 2> slots{};
    if (!vm.Run(PrepareCall(vm.machine(), condition, slots.data(), 0), 0, slots))
        throw Error(vm.machine().TakeFailure().message);
    return FromSlot<bool>(slots[0]);
}

bool RunUntil(Vm& vm, Offset condition, double seconds) {
    RequireTest(vm, "RunUntil");
    if (condition == 0) Fail("the condition is null");
    const MemoryManager::Pin pin(vm.memory(), condition);
    const World& world = vm.world();
    const Duration limit = FromSeconds(seconds);
    // Frames are added up, and one in which a load turns the clock back counts as a tick.
    for (Duration waited{}; !Holds(vm, condition);) {
        if (world.HasQuit()) FailTest(vm.machine(), "the game quit before the condition held");
        if (waited >= limit) FailTest(vm.machine(), fmt::format("the condition did not hold within {:g} s", seconds));
        const Duration before = FromSeconds(world.time());
        RunTestFrame(vm);
        const Duration length = FromSeconds(world.time()) - before;
        waited += length > Duration::zero() ? length : FromSeconds(1.0 / world.project().settings().tick_rate);
    }
    return true;
}

/// One side of ExpectEqual, without the `dictionaryValue` or the handle that it came in.
class Operand {
public:
    Operand(Vm& vm, Variant value) : type_(&vm.program().types[value.type]), scalars_(*type_) {
        if (!type_->parts.empty()) Unbox(vm.machine(), value, scalars_.data());
        if (type_->kind == TypeKind::Variant) {
            *this = Operand(vm, Codec<Variant>::Read(vm.machine(), scalars_.data()));
        } else if (type_->target().is_reference()) {
            referent_ = ReferentOf(vm, type_->target(), scalars_.data());
            type_ = referent_.type != nullptr ? referent_.type : vm.program().core.null;
        }
    }

    [[nodiscard]] const DataType& type() const { return *type_; }
    [[nodiscard]] const Referent& referent() const { return referent_; }
    [[nodiscard]] Slot* scalars() { return scalars_.data(); }
    [[nodiscard]] bool is_null() const { return type_->kind == TypeKind::Void || type_->kind == TypeKind::Null; }
    [[nodiscard]] bool is_number() const { return type_->is_number() || type_->kind == TypeKind::Enum; }
    [[nodiscard]] bool is_single() const { return type_->kind == TypeKind::Float && type_->size == sizeof(float); }

    /// An enum as its number.
    [[nodiscard]] Value Number(Vm& vm) {
        return Export(vm, type_->kind == TypeKind::Enum ? *vm.program().core.int32 : *type_, scalars());
    }

private:
    const DataType* type_;
    Scalars scalars_;
    Referent referent_;
};

/// A `float` has only its own precision to be equal in.
bool AreSameNumber(Vm& vm, Operand& a, Operand& b) {
    const Value x = a.Number(vm);
    const Value y = b.Number(vm);
    if (a.is_single() || b.is_single()) return static_cast<float>(x.AsNumber()) == static_cast<float>(y.AsNumber());
    if (a.type().kind == TypeKind::Float || b.type().kind == TypeKind::Float) return x.AsNumber() == y.AsNumber();
    return x.ToString() == y.ToString();
}

bool AreSame(Vm& vm, Variant actual, Variant expected) {
    Operand a(vm, actual);
    Operand b(vm, expected);
    if (a.is_null() || b.is_null()) return a.is_null() && b.is_null();
    if (a.is_number() && b.is_number()) return AreSameNumber(vm, a, b);
    if (a.type().is_reference() && a.type().kind == b.type().kind && a.referent().scalars == b.referent().scalars)
        return a.type().kind != TypeKind::Singleton || &a.type() == &b.type();
    if (CanBeManaged(a.type()) || CanBeManaged(b.type())) return false;
    if (a.type().is_tuple && &a.type() == &b.type()) return AreEqual(vm.machine(), a.type(), a.scalars(), b.scalars());
    return Export(vm, actual) == Export(vm, expected);
}

std::string Show(Vm& vm, Variant shown) {
    Value value = Export(vm, shown);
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

template <class T>
void ExpectNear(Machine& machine, T actual, T expected, double tolerance, const std::string& message) {
    if (glm::distance(actual, expected) <= tolerance) return;
    FailTest(machine,
             fmt::format("expected {} within {:g}, but got {}", Value(Canonical(expected)).ToString(), tolerance,
                         Value(Canonical(actual)).ToString()),
             message);
}

std::vector<const Function*> TestsOf(const Project& project) {
    std::vector<const Function*> tests;
    const Bindings* bindings = Bindings::Of(project.data());
    if (bindings == nullptr) return tests;
    for (const Function& function : bindings->program.functions) {
        if (function.is_test) tests.push_back(&function);
    }
    std::ranges::sort(tests, {}, &Function::position);
    return tests;
}

}  // namespace

void DeclareTesting(Api& api) {
    using std::string;
    Binder(api, &api.TypeNamed("Input"))
        .Method("void Set(const string &in action, float value)",
                [](Singleton self, const string& action, float value) {
                    RequireTest(self.vm, "input.Set");
                    self.vm.world().input().Set(action, value);
                });
    Binder(api, &api.TypeNamed("InputOfPlayer"))
        .Method("void Set(const string &in action, float value) const",
                [](InputOfPlayer self, Vm& vm, const string& action, float value) {
                    RequireTest(vm, "input.Player(n).Set");
                    vm.world().input().Player(self.player).Set(action, value);
                });
    Binder(api)
        .Global("void RunFrames(int count)", [](Vm& vm, int count) { RunFrames(vm, count); })
        .Global("bool RunUntil(Condition@ condition, double seconds)",
                [](Vm& vm, Offset condition, double seconds) { return RunUntil(vm, condition, seconds); })
        .Global(R"(void Expect(bool holds, const string &in message = ""))",
                [](Machine& machine, bool holds, const string& message) {
                    if (!holds) FailTest(machine, "expected true, but got false", message);
                })
        .Global(R"(void ExpectEqual(const ? &in actual, const ? &in expected, const string &in message = ""))",
                [](Vm& vm, Variant actual, Variant expected, const string& message) {
                    if (AreSame(vm, actual, expected)) return;
                    FailTest(vm.machine(), fmt::format("expected {}, but got {}", Show(vm, expected), Show(vm, actual)),
                             message);
                })
        .Global(
            "void ExpectNear(double actual, double expected, double tolerance = 0.001, "
            R"(const string &in message = ""))",
            [](Machine& machine, double actual, double expected, double tolerance, const string& message) {
                ExpectNear(machine, actual, expected, tolerance, message);
            })
        .Global(
            "void ExpectNear(const vec3 &in actual, const vec3 &in expected, double tolerance = 0.001, "
            R"(const string &in message = ""))",
            [](Machine& machine, vec3 actual, vec3 expected, double tolerance, const string& message) {
                ExpectNear(machine, actual, expected, tolerance, message);
            });
}

std::vector<TestFunction> ListTests(const Project& project) {
    std::vector<TestFunction> tests;
    for (const Function* test : TestsOf(project))
        tests.push_back({test->QualifiedName(), Bindings::Of(project.data())->program.sources.PlaceOf(test->position)});
    return tests;
}

std::optional<Diagnostic> RunTest(World& world, const TestFunction& test, const std::function<void()>& run_frame) {
    const std::vector<const Function*> tests = TestsOf(world.project());
    const auto function = std::ranges::find(tests, test.name, &Function::QualifiedName);
    if (function == tests.end()) Fail("there is no test {}", test.name);
    Vm& vm = ScriptSystem::Of(world.runtime()).vm();
    const detail::Scoped testing(vm.run_frame, &run_frame);
    return vm.Run(**function, 0, {}) ? std::nullopt : std::optional(vm.machine().TakeFailure());
}

}  // namespace tickwork::script
