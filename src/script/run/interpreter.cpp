// One function with a label for each Code. Each ends in its own indirect jump, which the processor predicts far better
// than the one jump of a switch. A script's calls do not recurse in C++.

#include "script/run/interpreter.h"

#include <cstring>
#include <limits>

#include "script/run/executable.h"
#include "script/run/machine.h"
#include "script/run/traps.h"
#include "tickwork/base/platform/compiler.h"

namespace tickwork::script {
namespace {

namespace operation {
#define TICKWORK_FUNCTION(name, Result, Operand, expression)      \
    TICKWORK_ALWAYS_INLINE Slot name(Slot left, Slot right) {     \
        const auto a = FromSlot<Operand>(left);                   \
        [[maybe_unused]] const auto b = FromSlot<Operand>(right); \
        return ToSlot(static_cast<Result>(expression));           \
    }
TICKWORK_OPERATIONS(TICKWORK_FUNCTION)
#undef TICKWORK_FUNCTION
}  // namespace operation

constexpr std::uint32_t Low(Slot slot) { return static_cast<std::uint32_t>(slot); }
constexpr std::int32_t Signed(Slot slot) { return static_cast<std::int32_t>(slot); }

template <class T>
TICKWORK_ALWAYS_INLINE Slot LoadFrom(const Heap::View& view, Offset at) {
    T value;
    std::memcpy(&value, view.bytes + at, sizeof(T));
    return ToSlot(value);
}

template <class T>
TICKWORK_ALWAYS_INLINE void StoreTo(const Heap::View& view, Offset at, Slot slot) {
    const auto value = FromSlot<T>(slot);
    std::memcpy(view.bytes + at, &value, sizeof(T));
    if (view.granule_marks == nullptr) return;
    view.granule_marks[at / kBlockAlignment] = 0xFF;
    view.group_marks[at / kMarkGroupBytes] = 0xFF;
}

bool IsZero(Scalar scalar, Slot slot) {
    const Slot bits = ir::IsFloat(scalar) ? slot << 1U : slot;  // Without the sign.
    return (ir::IsWide(scalar) ? bits : Low(bits)) == 0;
}

bool Overflows(Scalar scalar, Slot dividend, Slot divisor) {
    if (scalar == Scalar::I64) return divisor == ~Slot{0} && dividend == Slot{1} << 63U;
    return Signed(divisor) == -1 && Signed(dividend) == std::numeric_limits<std::int32_t>::min();
}

const Site& SiteOf(const Op* op) { return *frame::ToPointer<const Site>(op->k); }

/// The first Op of a function that is not ready or may not fit, or null after an error.
TICKWORK_NOINLINE const Op* EnterSlowly(Context& context, Slot* frame, const Function& function) {
    try {
        const Bytecode& bytecode = context.machine->program().executable->BytecodeOf(function);
        return Traps::Enter(context, frame, bytecode.extent) ? bytecode.ops.data() : nullptr;
    } catch (...) {
        Traps::FailWithException(context, frame);
        return nullptr;
    }
}

/// The first Op of a function that is ready and well within the limits, or null.
TICKWORK_ALWAYS_INLINE const Op* EnterQuickly(const Context& context, const Slot* frame, const Bytecode* bytecode) {
    const bool is_easy =
        bytecode != nullptr && frame[frame::kDepth] <= kSafeCallDepth && bytecode->extent <= context.stack_end - frame;
    return is_easy ? bytecode->ops.data() : nullptr;
}

/// Where execution stands.
struct Cursor {
    const Op* op;
    Slot* frame;
};

/// Finds the handler for an error at `at`, in its frame or in those below as far as `base`. The Op is null if none.
TICKWORK_NOINLINE Cursor Unwind(Context& context, Cursor at, const Slot* base) {
    const Executable& executable = *context.machine->program().executable;
    for (;;) {
        const Site& site = SiteOf(at.op);
        const Bytecode& bytecode = *executable.FindBytecode(site.body->function->id);
        const auto landing = bytecode.landings.find(&site);
        if (landing != bytecode.landings.end() && Traps::Catch(context))
            return {&bytecode.ops[landing->second], at.frame};
        if (at.frame == base) return {};
        at.op = frame::ToPointer<const Op>(at.frame[frame::kLink]);
        at.frame -= at.op->b;
    }
}

}  // namespace

TICKWORK_BEGIN_COMPUTED_GOTO

#define TICKWORK_GO(distance) \
    op += Signed(distance);   \
    TICKWORK_GOTO_ADDRESS(kLabels[static_cast<std::size_t>(op->code)]);
#define TICKWORK_DO(name, ...) \
    name: { __VA_ARGS__; }     \
    TICKWORK_GO(1)
#define TICKWORK_IF(name, condition) \
    name:                            \
    if ((condition) != 0) {          \
        TICKWORK_GO(op->a)           \
    }                                \
    TICKWORK_GO(op->c)
#define TICKWORK_CHECK(name, fails, trap, ...)                                  \
    TICKWORK_DO(                                                                \
        name, if (fails) [[unlikely]] {                                         \
            Traps::trap(context, slots, SiteOf(op) __VA_OPT__(, ) __VA_ARGS__); \
            goto failed;                                                        \
        })

#define TICKWORK_BINARY(name, ...)                                                \
    TICKWORK_DO(name, slots[op->a] = operation::name(slots[op->b], slots[op->c])) \
    TICKWORK_DO(name##K, slots[op->a] = operation::name(slots[op->b], op->k))
#define TICKWORK_UNARY(name, ...) TICKWORK_DO(name, slots[op->a] = operation::name(slots[op->b], 0))
#define TICKWORK_BRANCH(name)                                          \
    TICKWORK_IF(If##name, operation::name(slots[op->b], slots[op->k])) \
    TICKWORK_IF(If##name##K, operation::name(slots[op->b], op->k))     \
    TICKWORK_IF(IfK##name, operation::name(op->k, slots[op->b]))
#define TICKWORK_ACCESS_AT(name, Type, place)                                   \
    TICKWORK_DO(Load##name, slots[op->a] = LoadFrom<Type>(context.view, place)) \
    TICKWORK_DO(Store##name, StoreTo<Type>(context.view, place, slots[op->a]))
#define TICKWORK_ACCESS(name, Type)                                   \
    TICKWORK_ACCESS_AT(Global##name, Type, Low(op->k))                \
    TICKWORK_ACCESS_AT(Member##name, Type, Low(slots[op->b] + op->k)) \
    TICKWORK_ACCESS_AT(Item##name, Type, Low(slots[op->b] + (slots[op->c] * (op->k >> 32U)) + op->k))

bool Interpret(Context& context, Slot* frame, const Function& function) noexcept {
#define TICKWORK_CODE(name) TICKWORK_ADDRESS_OF_LABEL(name),
    static const void* const kLabels[] = {TICKWORK_CODES};  // NOLINT(readability-identifier-naming)
#undef TICKWORK_CODE

    const Program& program = context.machine->program();
    const Executable& executable = *program.executable;
    Slot* slots = frame;
    std::uint32_t callee = 0;
    const Op* op = EnterQuickly(context, frame, executable.FindBytecode(function.id));
    if (op == nullptr) op = EnterSlowly(context, frame, function);
    if (op == nullptr) return false;
    TICKWORK_GO(0)

    TICKWORK_BINARY_OPERATIONS(TICKWORK_BINARY)
    TICKWORK_UNARY_OPERATIONS(TICKWORK_UNARY)
    TICKWORK_COMPARISONS(TICKWORK_BRANCH)
    TICKWORK_WIDTHS(TICKWORK_ACCESS)

    TICKWORK_DO(Constant, slots[op->a] = op->k)
    TICKWORK_DO(Move, slots[op->a] = slots[op->b])
    TICKWORK_DO(MoveTwo, slots[op->a] = slots[op->b]; slots[op->c] = slots[op->k])
    TICKWORK_DO(Select, slots[op->a] = slots[Low(slots[op->b]) != 0 ? op->c : op->k])
    TICKWORK_DO(Lookup, slots[op->a] = frame::ToPointer<const ir::LookupTable>(op->k)->At(Low(slots[op->b])))
    TICKWORK_DO(Charge, context.headroom -= Low(slots[op->b]); if (context.headroom < 0) Traps::Charge(context))

    TICKWORK_CHECK(CheckNotNull32, Low(slots[op->b]) == 0, FailNull)
    TICKWORK_CHECK(CheckNotNull64, slots[op->b] == 0, FailNull)
    TICKWORK_CHECK(CheckIndex, Low(slots[op->b]) >= Low(slots[op->c]), FailIndex, Signed(slots[op->b]),
                   Low(slots[op->c]), Low(slots[op->a]))
    TICKWORK_CHECK(CheckStringIndex, Low(slots[op->b]) >= Low(slots[op->c]), FailStringIndex, Signed(slots[op->b]),
                   Low(slots[op->c]))
    TICKWORK_CHECK(CheckDivisor, IsZero(static_cast<Scalar>(op->a), slots[op->b]), FailDivision)
    TICKWORK_CHECK(CheckOverflow, Overflows(static_cast<Scalar>(op->a), slots[op->c], slots[op->b]), FailOverflow)

Step:
    if (--context.fuel < 0 && !Traps::Step(context, slots, SiteOf(op))) [[unlikely]] {
        goto failed;
    }
    TICKWORK_GO(op->a)

Jump:
    TICKWORK_GO(op->a)

CallById:
    callee = Low(slots[op->a]);
    goto call;

Call:
    callee = op->a;
call: {
    Slot* const next = slots + op->b;
    next[frame::kSite] = op->k;
    next[frame::kDepth] = slots[frame::kDepth] + op->c;
    next[frame::kLink] = frame::FromPointer(op);
    const Op* start = EnterQuickly(context, next, executable.FindBytecode(callee));
    if (start == nullptr) [[unlikely]] {
        const Function& called = program.functions[callee];
        if (called.native != nullptr && Traps::CallNative(context, next, called)) {
            TICKWORK_GO(1)
        }
        if (called.native == nullptr) start = EnterSlowly(context, next, called);
        if (start == nullptr) goto failed;
    }
    slots = next;
    op = start;
    TICKWORK_GO(0)
}

CallNative:
    (slots + op->b)[frame::kSite] = op->k;
    if (!Traps::CallNative(context, slots + op->b, *SiteOf(op).callee)) goto failed;
    TICKWORK_GO(1)

Return:
    if (slots == frame) return true;
    op = frame::ToPointer<const Op>(slots[frame::kLink]);
    slots -= op->b;
    TICKWORK_GO(1)

failed: {
    const Cursor handler = Unwind(context, {op, slots}, frame);
    if (handler.op == nullptr) return false;
    op = handler.op;
    slots = handler.frame;
    TICKWORK_GO(0)
}
}

TICKWORK_END_COMPUTED_GOTO

}  // namespace tickwork::script
