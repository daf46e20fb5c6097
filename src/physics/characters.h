#pragma once

#include "physics/simulation.h"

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

}  // namespace tickwork::physics
