#include "physics/rewind.h"

#include <algorithm>

#include "base/fail.h"
#include "physics/bodies.h"
#include "physics/joints.h"
#include "physics/jolt_bodies.h"
#include "physics/records.h"

namespace tickwork::physics {
namespace {

using Bytes = std::span<const std::uint8_t>;
using RecordWriter = void (*)(const Simulation& simulation, std::uint32_t index, Tape& tape);

template <class Items>
std::uint32_t SizeOf(const Items& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// Valid until the next call.
Bytes CurrentRecord(Simulation& simulation, RecordWriter write, std::uint32_t index) {
    simulation.tape.Clear();
    write(simulation, index, simulation.tape);
    return simulation.tape.written();
}

// In a layer, a record is its size and its bytes. A body's form comes after them.
void AddRecord(store::Layer& layer, Bytes bytes) {
    const std::uint32_t size = SizeOf(bytes);
    layer.BeginRecord();
    layer.Add(&size, sizeof(size));
    layer.Add(bytes.data(), size);
}

Bytes RecordAt(const store::Layer& layer, std::uint32_t position) {
    const std::byte* record = layer.Record(position);
    std::uint32_t size = 0;
    std::memcpy(&size, record, sizeof(size));
    return {reinterpret_cast<const std::uint8_t*>(record + sizeof(size)), size};
}

std::shared_ptr<const BodyForm> FormAfter(const store::Layer& layer, Bytes record) {
    const auto* end = reinterpret_cast<const std::byte*>(record.data() + record.size());
    return std::static_pointer_cast<const BodyForm>(layer.TakeShared(end));
}

void CheckMarks(Simulation& simulation, store::Journal& journal, std::uint32_t size, RecordWriter write,
                std::string_view what) {
    const auto find = [&](store::Run run, const store::Layer& layer, std::uint32_t position) {
        for (std::uint32_t index = run.first; index < run.end; ++index) {
            if (!std::ranges::equal(CurrentRecord(simulation, write, index), RecordAt(layer, position++)))
                return std::optional(index);
        }
        return std::optional<std::uint32_t>();
    };
    if (const std::optional<std::uint32_t> index = journal.FindUnmarked(size, find))
        Fail("physics changed {} {} without a mark, which is a fault in Tickwork", what, *index);
}

void PrepareMarks(Simulation& simulation) {
    simulation.MarkAwakeBodies();
    if (!simulation.world.options().check_writes) return;
    CheckMarks(simulation, simulation.body_journal, SizeOf(simulation.bodies), WriteBodyRecord, "body");
    CheckMarks(simulation, simulation.joint_journal, SizeOf(simulation.joint_ids), WriteJointRecord, "joint");
}

/// What was asked of physics since the last Sync belongs to the future that is being undone.
void DropPendingWork(Simulation& simulation) {
    for (const Slot slot : simulation.queue)
        simulation.bodies[slot].queued = simulation.bodies[slot].teleported = false;
    simulation.queue.clear();
    simulation.arrivals.clear();
    simulation.breaks.clear();
    simulation.wakings.clear();
    simulation.moves.clear();
}

void CheckoutBodies(Simulation& simulation, const store::Version& version) {
    std::vector<Body>& bodies = simulation.bodies;
    simulation.body_journal.Compare(version, SizeOf(bodies));
    for (Slot slot = version.size; slot < bodies.size(); ++slot) DiscardBody(simulation, bodies[slot]);
    simulation.free_slots.erase(simulation.free_slots.lower_bound(version.size), simulation.free_slots.end());
    bodies.resize(version.size);

    std::vector<JPH::BodyID> created;
    simulation.jolt_states.clear();
    simulation.body_journal.ReadStale(version, [&](store::Run run, const store::Layer& layer, std::uint32_t position) {
        for (Slot slot = run.first; slot < run.end; ++slot) {
            const Bytes record = RecordAt(layer, position++);
            Tape tape(record);
            if (ReadBodyRecord(simulation, slot, FormAfter(layer, record), tape))
                created.push_back(bodies[slot].jolt->GetID());
            if (bodies[slot].jolt != nullptr) simulation.jolt_states.emplace_back(slot, tape.NextSection());
            assert(!tape.IsFailed());
        }
    });
    Insert(simulation, created);
    for (const auto& [slot, state] : simulation.jolt_states) RestoreJoltState(simulation, bodies[slot], state);
    simulation.body_journal.Adopt(version);
}

/// After the bodies, since discarding one marks the joints that it leaves without a constraint.
void CheckoutJoints(Simulation& simulation, const store::Version& version) {
    std::vector<JointId>& ids = simulation.joint_ids;
    simulation.joint_journal.Compare(version, SizeOf(ids));
    for (std::uint32_t index = version.size; index < ids.size(); ++index) {
        if (ids[index] != kNoJoint) UnregisterJoint(simulation, ids[index]);
    }
    std::set<std::uint32_t>& free = simulation.free_joint_indices;
    free.erase(free.lower_bound(version.size), free.end());
    ids.resize(version.size, kNoJoint);

    simulation.joint_journal.ReadStale(version, [&](store::Run run, const store::Layer& layer, std::uint32_t position) {
        for (std::uint32_t index = run.first; index < run.end; ++index) {
            Tape tape(RecordAt(layer, position++));
            ReadJointRecord(simulation, index, tape);
            assert(!tape.IsFailed());
        }
    });
    simulation.joint_journal.Adopt(version);
}

/// Bodies that were accessed before the restore stay so, since the host may still write to their fields.
void CheckoutLists(Simulation& simulation, const SimulationVersion& version) {
    const auto drop_unless = [&](std::vector<Slot>& slots, auto listed) {
        std::erase_if(slots,
                      [&](Slot slot) { return slot >= version.bodies.size || !(simulation.bodies[slot].*listed); });
    };
    drop_unless(simulation.disturbed, &Body::disturbed);
    Tidy(simulation, simulation.disturbed);
    drop_unless(simulation.accessed, &Body::accessed);
    for (const Slot slot : version.accessed) {
        if (simulation.bodies[slot].jolt != nullptr) simulation.NoteAccess(simulation.bodies[slot]);
    }

    std::erase_if(simulation.strides, [&](const auto& entry) {
        return !std::ranges::binary_search(version.strides, entry.first, {}, &std::pair<Slot, Stride>::first);
    });
    for (const auto& [slot, stride] : version.strides) simulation.strides[slot] = stride;
}

}  // namespace

void Commit(Simulation& simulation, SimulationVersion& into) {
    Flush(simulation);
    PrepareMarks(simulation);
    into.bodies = simulation.body_journal.Commit(SizeOf(simulation.bodies), [&](store::Run run, store::Layer& layer) {
        for (Slot slot = run.first; slot < run.end; ++slot) {
            AddRecord(layer, CurrentRecord(simulation, WriteBodyRecord, slot));
            layer.AddShared(simulation.bodies[slot].form);
        }
    });
    into.joints =
        simulation.joint_journal.Commit(SizeOf(simulation.joint_ids), [&](store::Run run, store::Layer& layer) {
            for (std::uint32_t index = run.first; index < run.end; ++index)
                AddRecord(layer, CurrentRecord(simulation, WriteJointRecord, index));
        });
    into.next_joint = simulation.next_joint;
    simulation.contacts.Commit(into.contacts);
    simulation.touches.Commit(into.touches);
    into.accessed = simulation.accessed;
    into.strides.assign(simulation.strides.begin(), simulation.strides.end());
    const Bytes solver = simulation.solver.SaveContacts();
    into.solver.assign(solver.begin(), solver.end());
}

void Checkout(Simulation& simulation, const SimulationVersion& version) {
    PrepareMarks(simulation);
    DropPendingWork(simulation);
    CheckoutBodies(simulation, version.bodies);
    CheckoutJoints(simulation, version.joints);
    CheckoutLists(simulation, version);
    simulation.next_joint = version.next_joint;
    simulation.contacts.Restore(version.contacts);
    simulation.touches.Restore(version.touches);
    [[maybe_unused]] const bool had_room = simulation.solver.RestoreContacts(version.solver);
    assert(had_room && "every solver of a project can grow to the same size");
}

}  // namespace tickwork::physics
