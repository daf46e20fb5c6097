#include "physics/checksum.h"

#include "physics/bodies.h"
#include "physics/state.h"

namespace tickwork::physics {
namespace {

/// Of a tape and the component that it is about, by the names that a save has for that.
Digest DigestOfOwned(const Component& owner, Tape& tape) {
    tape.Write(Entity(owner.owner_handle()).id());
    tape.Write(detail::HashOfKey(*owner.owner_handle().runtime, owner.key_symbol()));
    return DigestOfBytes(tape.written());
}

Digest HashBody(Simulation& simulation, Slot slot) {
    const Body& body = simulation.bodies[slot];
    if (body.jolt == nullptr) return DigestOf(slot, body.sequence);
    Tape& tape = simulation.tape;
    tape.Clear();
    SaveBody(simulation, body, tape);
    tape.Write(PackedBytes(body.sequence, body.rider.platform, body.rider.inherited));
    return DigestOfOwned(body.owner, tape);
}

/// Its index plays no part, since a load gives it another.
Digest HashJoint(Simulation& simulation, std::uint32_t index) {
    const JointId id = simulation.joint_ids[index];
    if (id == kNoJoint) return 0;
    const ActiveJoint& joint = simulation.joints.at(id);
    if (!joint.owner.alive()) return 0;
    simulation.tape.Clear();
    SaveJoint(id, joint, simulation.tape);
    return DigestOfOwned(joint.owner, simulation.tape);
}

Digest Rehash(Simulation& simulation, HashSum& sum, store::Marks& marks, std::size_t size,
              Digest (*hash)(Simulation&, std::uint32_t)) {
    for (std::size_t index = size; index < sum.items.size(); ++index) sum.total -= sum.items[index];
    sum.items.resize(size);
    marks.Take(store::Reader::Checksum, static_cast<std::uint32_t>(size), simulation.runs);
    store::ForEachIndex(simulation.runs, [&](std::uint32_t index) {
        sum.total -= sum.items[index];
        sum.total += sum.items[index] = hash(simulation, index);
    });
    return sum.total;
}

}  // namespace

Digest ChecksumOf(Simulation& simulation) {
    Flush(simulation);
    simulation.MarkAwakeBodies();
    const Digest bodies =
        Rehash(simulation, simulation.body_hashes, simulation.body_journal, simulation.bodies.size(), HashBody);
    const Digest joints =
        Rehash(simulation, simulation.joint_hashes, simulation.joint_journal, simulation.joint_ids.size(), HashJoint);
    Digest digest = DigestOf(bodies, joints, simulation.next_joint, simulation.contacts.checksum(),
                             simulation.touches.checksum(), DigestOfBytes(simulation.solver.SaveContacts()));
    for (const auto& [slot, stride] : simulation.strides)
        digest = DigestOf(digest, slot, stride.moved, stride.swept, stride.left, stride.velocity, stride.spin);
    return digest;
}

}  // namespace tickwork::physics
