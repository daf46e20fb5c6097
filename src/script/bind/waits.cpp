// Task, and the built-in functions that wait. Each of those is a native that fails, with a resumable twin for tasks.

#include "base/fail.h"
#include "script/bind/codecs.h"
#include "script/bind/declare.h"
#include "script/bind/scalars.h"
#include "tickwork/base/tween.h"

namespace tickwork::script {
namespace {

using detail::Awaited;

void FailOutsideTask(Machine& /*machine*/, const Function& function, Slot* /*slots*/) {
    Fail(
        "only a task can wait, so run the function that calls {} with Start, as in `Start(Callback(Intro))`. A "
        "constructor, and a function that the engine calls back, is no part of a task",
        function.name);
}

/// One call of a built-in wait's twin. Its frame has the caught error's message, and then the arguments that it keeps.
class WaitCall {
public:
    WaitCall(Machine& machine, const Function& twin, const Slot* slots)
        : vm_(Vm::Of(machine)),
          point_(*std::any_cast<const ResumePoint*>(twin.data)),
          arguments_(slots + 1),
          frame_(FromSlot<Offset>(slots[0])) {
        if (is_resumed()) machine.set_caught(Kept<std::string>(0));
    }

    [[nodiscard]] Vm& vm() const { return vm_; }
    [[nodiscard]] bool is_resumed() const { return frame_ != 0; }
    [[nodiscard]] Offset frame() const { return frame_; }

    /// Only at the start.
    template <class T>
    [[nodiscard]] T FirstArgument() const {
        return Codec<T>::Read(vm_.machine(), arguments_);
    }
    /// A local of the frame, in which the arguments count from 1.
    template <class T>
    [[nodiscard]] T Kept(std::size_t index) const {
        const Member& member = point_.locals[index].member;
        return Codec<T>::Read(vm_.machine(), Scalars(vm_.heap(), *member.type, frame_ + member.offset).data());
    }

    /// Makes the frame.
    void KeepArguments() {
        Machine& machine = vm_.machine();
        frame_ = NewBlank(machine, *point_.frame);
        vm_.heap().Store(frame_ + kFrameFunction, point_.function->id);
        std::array<Slot, Codec<std::string>::kSlots> caught{};
        if (!machine.caught().empty()) Codec<std::string>::Write(machine, caught.data(), machine.caught());
        const Slot* next = arguments_;
        for (const ResumePoint::Local& local : point_.locals) {
            const DataType& type = *local.member.type;
            const Slot* value = local.is_essential ? std::exchange(next, next + type.parts.size()) : caught.data();
            if (local.is_object && FromSlot<Offset>(*value) == 0) Fail("the function is null");
            vm_.heap().StoreValue(type, frame_ + local.member.offset, value);
        }
    }

    void SetWait(const detail::Wait& wait) const { detail::SetWait(vm_.runtime(), vm_.task.serial, wait); }
    /// Returns the frame.
    Offset Begin(const detail::Wait& wait) {
        if (frame_ == 0) KeepArguments();
        SetWait(wait);
        return frame_;
    }

    /// Calls a function that the frame has kept. `slots` has room for two more after the arguments.
    void CallKept(std::size_t index, std::span<Slot> slots) const {
        vm_.machine().Call(PrepareCall(vm_.machine(), Kept<Offset>(index), slots.data(), slots.size() - 2), slots);
    }

private:
    Vm& vm_;
    const ResumePoint& point_;
    const Slot* arguments_;
    Offset frame_;
};

// Each of these gives its frame while it waits, and null when it is over.

Duration DelayOf(double seconds) {
    if (!(seconds >= 0)) Fail("a wait must be 0 seconds or more, not {}", seconds);
    return RoundedDelay(seconds);
}

Offset WaitSeconds(WaitCall& call) {
    return call.is_resumed() ? 0 : call.Begin({Awaited::Time, 0, DelayOf(call.FirstArgument<double>())});
}

template <Awaited kUnit>
Offset WaitCount(WaitCall& call) {
    if (call.is_resumed()) return 0;
    const int count = call.FirstArgument<int>();
    if (count < 0) Fail("cannot wait for {} {}", count, kUnit == Awaited::Frames ? "frames" : "ticks");
    return call.Begin({kUnit, count});
}

Offset WaitUntil(WaitCall& call) {
    if (!call.is_resumed()) return call.Begin({Awaited::Poll});
    std::array<Slot, 2> slots{};
    call.CallKept(1, slots);
    if (!FromSlot<bool>(slots[0])) return call.frame();
    call.SetWait({});
    return 0;
}

Offset WaitFor(WaitCall& call) {
    if (call.is_resumed()) return 0;
    const auto other = call.FirstArgument<std::uint64_t>();
    if (!detail::IsTaskRunning(call.vm().runtime(), other)) return 0;
    if (other == call.vm().task.serial) Fail("a task cannot wait for itself");
    return call.Begin({Awaited::Task, static_cast<std::int64_t>(other)});
}

Offset WaitForMessage(WaitCall& call) {
    if (call.is_resumed()) return 0;
    if (!call.vm().task.has_entity) {
        Fail(
            "a service of the world gets no messages. Start a task on a component of the entity that does, and wait "
            "for that with WaitFor");
    }
    return call.Begin({Awaited::Message, call.FirstArgument<int>()});
}

template <class T>
Offset WaitTweening(WaitCall& call) {
    enum Local : std::uint8_t { From = 1, To, Seconds, Setter, Easing };
    const bool starts = !call.is_resumed();
    if (starts) call.KeepArguments();
    const Duration length = DelayOf(call.Kept<double>(Seconds));
    const Duration left =
        starts ? length : detail::WaitOf(call.vm().runtime(), call.vm().task.serial).value_or(detail::Wait()).time;
    const auto progress = left == Duration() ? 1 : static_cast<float>(1 - (ToSeconds(left) / ToSeconds(length)));
    if (left == Duration()) call.SetWait({});

    std::array<Slot, Codec<T>::kSlots + 2> slots{};
    const T value = Tween(call.Kept<T>(From), call.Kept<T>(To), progress, call.Kept<Ease>(Easing));
    Codec<T>::Write(call.vm().machine(), slots.data(), value);
    call.CallKept(Setter, slots);
    if (left == Duration()) return 0;
    return starts ? call.Begin({Awaited::Poll, 0, length}) : call.frame();
}

template <Offset (*kWait)(WaitCall&)>
void RunWait(Machine& machine, const Function& twin, Slot* slots) {
    WaitCall call(machine, twin, slots);
    Offset frame = 0;
    try {
        frame = kWait(call);
    } catch (...) {
        call.SetWait({});  // The task may catch the error, and then no longer polls.
        throw;
    }
    const std::size_t results = twin.result->parts.size();
    const Message* message = call.vm().task.message;
    std::fill_n(slots, results, 0);
    if (results > 0 && frame == 0) Codec<Message>::Write(machine, slots, message != nullptr ? *message : Message());
    slots[results] = frame;
}

enum class Keeps : std::uint8_t { Nothing, Arguments };

template <Offset (*kWait)(WaitCall&)>
void DeclareWait(Api& api, std::string_view declaration, Keeps keeps = Keeps::Nothing) {
    Program& program = api.program();
    Function& plain = api.AddFunction(declaration);
    plain.native = FailOutsideTask;
    Function& twin = program.AddResumable(plain);
    plain.resumable = &twin;
    twin.native = RunWait<kWait>;

    ResumePoint& point = program.AddResumePoint(twin);
    twin.data = static_cast<const ResumePoint*>(&point);
    program.AddLocal(point, "caught", *program.core.string, {});
    for (const Param& parameter : keeps == Keeps::Arguments ? plain.parameters : std::vector<Param>())
        program.AddLocal(point, parameter.name, parameter.type->target(), {.is_essential = true});
}

template <class T>
void DeclareTween(Api& api, std::string_view parameter, std::string_view setter) {
    api.AddFuncdef(fmt::format("void {}({} value)", setter, parameter));
    DeclareWait<WaitTweening<T>>(
        api,
        fmt::format("void Tween({0} from, {0} to, double seconds, {1}@ set, Ease ease = Ease::linear)", parameter,
                    setter),
        Keeps::Arguments);
}

}  // namespace

void DescribeEase(Registry& types) {
    using enum Ease;
    types.Enum<Ease>("Ease", {{"linear", Linear},
                              {"in_sine", InSine},
                              {"out_sine", OutSine},
                              {"in_out_sine", InOutSine},
                              {"in_quad", InQuad},
                              {"out_quad", OutQuad},
                              {"in_out_quad", InOutQuad},
                              {"in_cubic", InCubic},
                              {"out_cubic", OutCubic},
                              {"in_out_cubic", InOutCubic},
                              {"in_expo", InExpo},
                              {"out_expo", OutExpo},
                              {"in_out_expo", InOutExpo},
                              {"in_back", InBack},
                              {"out_back", OutBack},
                              {"in_out_back", InOutBack},
                              {"in_elastic", InElastic},
                              {"out_elastic", OutElastic},
                              {"in_out_elastic", InOutElastic},
                              {"in_bounce", InBounce},
                              {"out_bounce", OutBounce},
                              {"in_out_bounce", InOutBounce}});
}

void DeclareWaits(Api& api, const Bindings& bindings) {
    const DataType& task = *bindings.types.task;
    DeclareEquality(api, task);
    Binder(api, &task).Method("bool Cancel() const", [](std::uint64_t self, Vm& vm) {
        return detail::CancelTask(vm.runtime(), self);
    });
    Binder(api, &task, true).Method("bool get_running() const property", [](std::uint64_t self, Vm& vm) {
        return detail::IsTaskRunning(vm.runtime(), self);
    });

    api.AddFuncdef("bool Condition()");
    DeclareWait<WaitSeconds>(api, "void Wait(double seconds)");
    DeclareWait<WaitCount<Awaited::Frames>>(api, "void WaitFrames(int count)");
    DeclareWait<WaitCount<Awaited::Ticks>>(api, "void WaitTicks(int count)");
    DeclareWait<WaitUntil>(api, "void WaitUntil(Condition@ condition)", Keeps::Arguments);
    DeclareWait<WaitFor>(api, "void WaitFor(const Task &in task)");
    DeclareWait<WaitForMessage>(api, "Message WaitForMessage(int id)");

    DeclareTween<float>(api, "float", "FloatSetter");
    DeclareTween<vec3>(api, "const vec3 &in", "Vec3Setter");
    DeclareTween<quat>(api, "const quat &in", "QuatSetter");
    Binder(api, nullptr, true).Global("float Eased(Ease ease, float progress)", [](Ease ease, float progress) {
        return Eased(ease, progress);
    });
}

}  // namespace tickwork::script
