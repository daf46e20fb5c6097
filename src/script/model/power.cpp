#include "script/model/power.h"

#include "tickwork/base/math.h"

namespace tickwork::script {

std::optional<Slot> Power(const DataType& type, Slot base, Slot exponent) {
    if (type.kind == TypeKind::Float) return ToSlot(Pow(FromSlot<double>(base), FromSlot<double>(exponent)));
    const auto is_negative = [&](Slot number) { return type.is_signed && FromSlot<std::int64_t>(number) < 0; };
    const Slot magnitude = is_negative(base) ? 0 - base : base;
    const bool gives_negative = is_negative(base) && exponent % 2 == 1;
    if (magnitude == 1 || exponent == 0) return gives_negative ? base : 1;
    if (is_negative(exponent)) return magnitude == 0 ? std::nullopt : std::optional<Slot>(0);
    if (magnitude == 0) return 0;
    const Slot all = ~Slot{0} >> (64 - (8 * type.size));
    const Slot greatest = type.is_signed ? (all / 2) + (gives_negative ? 1 : 0) : all;
    Slot result = 1;
    for (; exponent > 0; --exponent) {
        if (result > greatest / magnitude) return std::nullopt;
        result *= magnitude;
    }
    return gives_negative ? 0 - result : result;
}

}  // namespace tickwork::script
