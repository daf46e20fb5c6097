#pragma once

// One body or joint as a snapshot holds it. A record needs nothing of the world to be read: it brings all that Jolt's
// half is made from, so it also restores a body whose fields had been given values that physics refused.

#include <span>
#include <tuple>

#include "physics/simulation.h"

namespace tickwork::physics {

/// Calls `visit` on each member of a History, in the order in which saves hold them.
template <class AnyHistory, class Visit>
void ForEachMember(AnyHistory& history, Visit visit) {
    std::apply([&](auto&... member) { (visit(member), ...); },
               std::tie(history.earlier, history.settled, history.moved_tick, history.awake_tick, history.disturbed,
                        history.driven, history.placed));
}

/// Writes Jolt's own state of the body and of its walker, as one section.
void SaveJoltState(const Simulation& simulation, const Body& body, Tape& tape);
void RestoreJoltState(Simulation& simulation, Body& body, std::span<const std::uint8_t> section);

/// Of any slot, free or not. The body's form goes beside it.
void WriteBodyRecord(const Simulation& simulation, Slot slot, Tape& tape);
/// Returns whether it made a Jolt body, which Insert must then add. It leaves a body's Jolt state unread, as the tape's
/// last section, for RestoreJoltState after that.
bool ReadBodyRecord(Simulation& simulation, Slot slot, std::shared_ptr<const BodyForm> form, Tape& tape);
/// Frees a slot without waking or telling anything. The joints on its body lose their constraints.
void DiscardBody(Simulation& simulation, Body& body);

/// Of any index, free or not.
void WriteJointRecord(const Simulation& simulation, std::uint32_t index, Tape& tape);
/// The bodies must have been restored.
void ReadJointRecord(Simulation& simulation, std::uint32_t index, Tape& tape);

}  // namespace tickwork::physics
