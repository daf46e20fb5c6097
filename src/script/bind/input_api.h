#pragma once

// `input`, and what `input.Player` returns.

#include "script/bind/codecs.h"

namespace tickwork::script {

/// It is described, so that scripts can keep it in a field.
struct InputOfPlayer {
    int player = 1;
};

template <>
struct Codec<InputOfPlayer> {
    static constexpr std::size_t kSlots = 1;
    static InputOfPlayer Read(Machine& /*machine*/, const Slot* slots) { return {FromSlot<int>(*slots)}; }
    static void Write(Machine& machine, Slot* slots, InputOfPlayer input) {
        Codec<int>::Write(machine, slots, input.player);
    }
};

void DescribeInput(Registry& types);
void DeclareInput(Api& api);

}  // namespace tickwork::script
