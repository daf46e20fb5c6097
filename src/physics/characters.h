#pragma once

#include "physics/simulation.h"
#include "tickwork/base/platform/compiler.h"

namespace tickwork::physics {

/// With its feet at the origin.
Shaped CapsuleOf(const Character& character);

/// Gives a body the CharacterVirtual that moves it.
void MakeWalker(Simulation& simulation, Body& body);
void TuneWalker(Body& body);

/// One tick of one character, among the other bodies as they stand. Moves its entity and fills in its fields.
void StepCharacter(Simulation& simulation, Body& body);

/// Whether a character's contact is a touch, as opposed to one that is merely foreseen.
bool IsBump(const JPH::CharacterVirtual::Contact& contact);

/// Calls `visit(Slot)` for each character. A crowd does not fit in the caches, so it fetches those to come meanwhile.
template <class Visit>
void ForEachCharacter(const Simulation& simulation, Visit visit) {
    const auto fetch = []<class T>(const T* object) {
        constexpr std::size_t kLine = 64;
        for (std::size_t at = 0; object != nullptr && at < sizeof(T); at += kLine)
            platform::Prefetch(reinterpret_cast<const char*>(object) + at);
    };
    const std::vector<Slot>& slots = simulation.characters;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (i + 3 < slots.size()) {
            const Body& next = simulation.bodies[slots[i + 1]];
            fetch(&simulation.bodies[slots[i + 3]]);
            fetch(simulation.bodies[slots[i + 2]].walker.GetPtr());
            fetch(next.walker->GetActiveContacts().data());
            fetch(next.contacts.data());
            fetch(next.jolt);
        }
        visit(slots[i]);
    }
}

}  // namespace tickwork::physics
