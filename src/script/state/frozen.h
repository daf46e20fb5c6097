#pragma once

// A Value that a C++ struct keeps to itself lies in the heap exactly as it was: a float stays a float, and a map keeps
// its order. It never changes there, so copies of the struct share it.

#include "script/bind/vm.h"

namespace tickwork::script {

inline bool IsFrozen(const Member& member) {
    return member.visibility == Visibility::Hidden && member.type->kind == TypeKind::Variant;
}
inline bool IsFrozen(const WorldTypes& types, const DataType& type) {
    return &type == types.frozen_list || &type == types.frozen_map;
}

Variant Freeze(Vm& vm, const Value& value);
/// Of a list or a map. Export takes any frozen value.
Value Thaw(Vm& vm, Variant frozen);

}  // namespace tickwork::script
