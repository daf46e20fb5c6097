#pragma once

// How the world's own types lie in slots, for the Binder.

#include "script/bind/vm.h"
#include "script/library/binder.h"

namespace tickwork::script {

template <>
struct Codec<Vm> {
    static constexpr std::size_t kSlots = 0;
    static Vm& Read(Machine& machine, const Slot* /*slots*/) { return Vm::Of(machine); }
};

/// The receiver `world`, for a method that may not be called while the world is sealed.
template <>
struct Codec<World> {
    static constexpr std::size_t kSlots = 1;
    static World& Read(Machine& machine, const Slot* /*slots*/) { return Vm::Of(machine).Open(); }
};

/// The receiver of any other method of a Singleton.
struct Singleton {
    Vm& vm;
};

template <>
struct Codec<Singleton> {
    static constexpr std::size_t kSlots = 1;
    static Singleton Read(Machine& machine, const Slot* /*slots*/) { return {Vm::Of(machine)}; }
};

template <>
struct Codec<Entity> {
    static constexpr std::size_t kSlots = 1;
    static Entity Read(Machine& machine, const Slot* slots) { return Vm::Of(machine).EntityOf(*slots); }
    static void Write(Machine& /*machine*/, Slot* slots, Entity entity) { *slots = Vm::BitsOf(entity.handle()); }
};

template <>
struct Codec<Timer> {
    static constexpr std::size_t kSlots = 1;
    static Timer Read(Machine& machine, const Slot* slots) { return Vm::Of(machine).TimerOf(*slots); }
    static void Write(Machine& /*machine*/, Slot* slots, Timer timer) { *slots = timer.handle().serial; }
};

/// In the order of its description.
template <>
struct Codec<Message> {
    static constexpr std::size_t kSlots = 9;
    static Message Read(Machine& machine, const Slot* slots) {
        return {FromSlot<int>(slots[0]),
                FromSlot<int>(slots[1]),
                Codec<Entity>::Read(machine, slots + 2),
                FromSlot<float>(slots[3]),
                Codec<vec3>::Read(machine, slots + 4),
                Codec<std::string>::Read(machine, slots + 7)};
    }
    static void Write(Machine& machine, Slot* slots, const Message& message) {
        Codec<std::tuple<int, int, Entity, float, vec3>>::Write(
            machine, slots, {message.id, message.value, message.sender, message.amount, message.position});
        Codec<std::string>::Write(machine, slots + 7, message.text);
    }
};

/// A new array.
template <class Item>
    requires std::is_same_v<Item, Entity> || std::is_same_v<Item, std::string>
struct Codec<std::vector<Item>> {
    static constexpr std::size_t kSlots = 1;
    static void Write(Machine& machine, Slot* slots, const std::vector<Item>& items) {
        const WorldTypes& types = Vm::Of(machine).types();
        const DataType& type = *(std::is_same_v<Item, Entity> ? types.entities : types.strings);
        Array array(machine, NewBlank(machine, type));
        array.InsertBlank(0, items.size());
        for (std::uint32_t i = 0; i < items.size(); ++i) {
            std::array<Slot, Codec<Item>::kSlots> item{};
            Codec<Item>::Write(machine, item.data(), items[i]);
            machine.heap().StoreValue(*type.element, array.At(i), item.data());
        }
        *slots = array.object();
    }
};

}  // namespace tickwork::script
