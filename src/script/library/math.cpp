// Nothing here calls a C library function whose result differs between systems.

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "script/ir/builder.h"
#include "script/library/binder.h"
#include "script/library/library.h"

namespace tickwork::script {
namespace {

using ir::Register;
using Operands = std::span<const Register>;
constexpr double kPi = std::numbers::pi;

/// Whole numbers as they are, unless one of the arguments has a fraction.
ir::Registers Alike(ir::Builder& builder, Operands arguments) {
    const auto is_whole = [&](Register value) { return builder.ScalarOf(value) == Scalar::I64; };
    ir::Registers values(arguments.begin(), arguments.end());
    if (std::ranges::all_of(arguments, is_whole)) return values;
    for (Register& value : values) value = is_whole(value) ? builder.Compute(Operation::F64FromS64, value) : value;
    return values;
}

Register Less(ir::Builder& builder, Register a, Register b) {
    return builder.Compute(builder.ScalarOf(a) == Scalar::I64 ? Operation::LtSI64 : Operation::LtF64, a, b);
}

Register Least(ir::Builder& builder, Register a, Register b) { return builder.Select(Less(builder, b, a), b, a); }
Register Greatest(ir::Builder& builder, Register a, Register b) { return builder.Select(Less(builder, a, b), b, a); }

/// For every mix of whole and real arguments, or a call would settle on cutting off the fractions.
template <class Compute>
void DeclareMixed(Api& api, std::string_view name, std::initializer_list<std::string_view> parameters,
                  Compute compute) {
    for (unsigned fractions = 0; fractions < 1U << parameters.size(); ++fractions) {
        std::string list;
        unsigned bit = 1U << parameters.size();
        for (const std::string_view parameter : parameters)
            list += fmt::format("{}{} {}", list.empty() ? "" : ", ",
                                (fractions & (bit >>= 1U)) != 0 ? "double" : "int64", parameter);
        api.AddFunction(fmt::format("{} {}({})", fractions != 0 ? "double" : "int64", name, list)).intrinsic =
            [compute](ir::Builder& builder, Operands arguments) {
                return ir::Registers{compute(builder, Alike(builder, arguments))};
            };
    }
}

void DeclareComparing(Api& api) {
    DeclareMixed(api, "min", {"a", "b"}, [](ir::Builder& builder, Operands x) { return Least(builder, x[0], x[1]); });
    DeclareMixed(api, "max", {"a", "b"},
                 [](ir::Builder& builder, Operands x) { return Greatest(builder, x[0], x[1]); });
    DeclareMixed(api, "clamp", {"x", "low", "high"},
                 [](ir::Builder& builder, Operands x) { return Least(builder, Greatest(builder, x[0], x[1]), x[2]); });
    DeclareMixed(api, "abs", {"x"}, [](ir::Builder& builder, Operands x) {
        if (builder.ScalarOf(x[0]) == Scalar::F64) return builder.Compute(Operation::AbsF64, x[0]);
        const Register zero = builder.Constant(Scalar::I64, 0);
        return builder.Select(Less(builder, x[0], zero), builder.Compute(Operation::SubI64, zero, x[0]), x[0]);
    });
    DeclareMixed(api, "sign", {"x"}, [](ir::Builder& builder, Operands x) {
        const Scalar scalar = builder.ScalarOf(x[0]);
        const Register zero = builder.Constant(scalar, 0);
        const Register is_positive = Less(builder, zero, x[0]);
        const Register sign = builder.Compute(Operation::SubI32, is_positive, Less(builder, x[0], zero));
        return builder.Compute(scalar == Scalar::I64 ? Operation::ExtendS32 : Operation::F64FromS32, sign);
    });
}

void DeclareInstructions(Api& api) {
    using enum Operation;
    for (const auto& [name, operation] : {std::pair{"sqrt", SqrtF64}, {"floor", FloorF64}, {"ceil", CeilF64}}) {
        api.AddFunction(fmt::format("double {}(double x)", name)).intrinsic = [unary = operation](ir::Builder& builder,
                                                                                                  Operands x) {
            return ir::Registers{builder.Compute(unary, x[0])};
        };
    }
    for (const auto& [declaration, factor] :
         {std::pair{"double radians(double degrees)", kPi / 180}, {"double degrees(double radians)", 180 / kPi}}) {
        api.AddFunction(declaration).intrinsic = [bits = ToSlot(factor)](ir::Builder& builder, Operands x) {
            return ir::Registers{builder.Compute(MulF64, x[0], builder.Constant(Scalar::F64, bits))};
        };
    }
    api.AddFunction("double lerp(double a, double b, double t)").intrinsic = [](ir::Builder& builder, Operands x) {
        return ir::Registers{
            builder.Compute(AddF64, x[0], builder.Compute(MulF64, builder.Compute(SubF64, x[1], x[0]), x[2]))};
    };
}

}  // namespace

void DeclareMath(Api& api) {
    api.AddConstant(*api.program().core.float64, "PI", {ToSlot(kPi)});
    DeclareComparing(api);
    DeclareInstructions(api);
    Binder(api, nullptr, true)
        .Global("double sin(double radians)", [](double x) { return Sin(x); })
        .Global("double cos(double radians)", [](double x) { return Cos(x); })
        .Global("double tan(double radians)", [](double x) { return Tan(x); })
        .Global("double asin(double x)", [](double x) { return Asin(x); })
        .Global("double acos(double x)", [](double x) { return Acos(x); })
        .Global("double atan(double x)", [](double x) { return Atan(x); })
        .Global("double atan2(double y, double x)", [](double y, double x) { return Atan2(y, x); })
        .Global("double exp(double x)", [](double x) { return Exp(x); })
        .Global("double log(double x)", [](double x) { return Log(x); })
        .Global("double log10(double x)", [](double x) { return Log10(x); })
        .Global("double pow(double base, double exponent)", [](double x, double y) { return Pow(x, y); })
        .Global("double round(double x)", [](double x) { return std::round(x); })
        .Global("double fraction(double x)", [](double x) { return x - std::trunc(x); })
        .Global("bool isFinite(double x)", [](double x) { return std::isfinite(x); })
        .Global("double MoveTowards(double from, double target, double step)",
                [](double from, double target, double step) {
                    return std::abs(target - from) <= step ? target : from + (target < from ? -step : step);
                });
}

}  // namespace tickwork::script
