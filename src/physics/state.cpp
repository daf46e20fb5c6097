#include "physics/state.h"

#include <algorithm>
#include <span>

#include "base/fail.h"
#include "physics/bodies.h"
#include "physics/joints.h"
#include "physics/jolt_bodies.h"
#include "physics/platforms.h"
#include "physics/records.h"

namespace tickwork::physics {
namespace {

/// Jolt's own bytes mean nothing to another version.
constexpr std::int64_t kJoltVersion = (JPH_VERSION_MAJOR * 10'000) + (JPH_VERSION_MINOR * 100) + JPH_VERSION_PATCH;

Digest DigestOfFields(const BodyProperties& properties) {
    return DigestOf(properties.form, properties.tuning, properties.pose, properties.velocity,
                    properties.angular_velocity, properties.awake);
}

/// Of what all bodies depend on. If it has changed, none may sleep on.
Digest DigestOfRules(const Simulation& simulation) {
    Digest digest = DigestOf(FromJolt(simulation.solver.system.GetGravity()));
    for (const LayerMask row : simulation.layers.table()) digest = DigestOf(digest, row);
    return digest;
}

/// Whether the component is still there and of that type, after whatever a migration did.
template <class T>
bool Survives(const Component& owner) {
    return IsOn(owner) && owner.As<T>() != nullptr;
}

bool Survives(const Component& owner, Source source) {
    if (source == Source::Character) return Survives<Character>(owner);
    return source == Source::Trigger ? Survives<Trigger>(owner) : Survives<RigidBody>(owner);
}

class StateReader {
public:
    StateReader(Simulation& simulation, const Value& state)
        : simulation_(simulation),
          tape_(state["bytes"].As<Value::Bytes>()),
          same_jolt_(state["jolt"].AsInteger() == kJoltVersion) {}

    void Load(const Value& state) {
        intact_ = tape_.Next<Digest>() == DigestOfRules(simulation_) && same_jolt_;
        LoadSlots();
        for (const Value& owner : state["bodies"].As<Value::List>()) LoadBody(Component::FromValue(owner));
        Insert(simulation_, ids_);
        DropLinksToTheLost();
        LoadJoints(state["joints"].As<Value::List>());
        // After the joints, which wake their bodies as they are made.
        for (const auto& [slot, bytes] : exact_) RestoreJoltState(simulation_, simulation_.bodies[slot], bytes);
        const std::span<const std::uint8_t> contacts = tape_.NextSection();
        if (tape_.IsFailed()) Fail("the saved physics is damaged: it ends early");
        if (same_jolt_) intact_ = simulation_.solver.RestoreContacts(contacts) && intact_;
        simulation_.contacts.Load(state["contacts"].As<Value::List>());
        simulation_.touches.Load(state["touches"].As<Value::List>());
        if (const Value* platforms = state.Find("platforms")) LoadPlatforms(simulation_, *platforms);
        if (!intact_) WakeEverything();
    }

private:
    void LoadSlots() {
        const auto most = static_cast<std::size_t>(simulation_.world.project().Settings<PhysicsSettings>().max_bodies);
        const std::span<const std::uint8_t> sequences = tape_.NextSection();
        simulation_.bodies.resize(std::min(sequences.size(), most));
        for (Slot slot = 0; slot < simulation_.bodies.size(); ++slot) {
            simulation_.bodies[slot].sequence = sequences[slot];
            simulation_.free_slots.insert(simulation_.free_slots.end(), slot);
        }
    }

    void LoadBody(const Component& owner) {
        const auto slot = tape_.Next<Slot>();
        const auto source = tape_.Next<Source>();
        const auto fields = tape_.Next<Digest>();
        History history;
        ForEachMember(history, [&](auto& member) { tape_.Read(member); });
        std::vector<Slot> contacts;
        tape_.ReadList(contacts);
        std::vector<Slot> overlaps;
        tape_.ReadList(overlaps);
        const std::span<const std::uint8_t> jolt = tape_.NextSection();

        const bool exact = Recreate(slot, owner, source, fields);
        intact_ = intact_ && exact;
        if (slot >= simulation_.bodies.size() || simulation_.bodies[slot].owner != owner) return;
        Body& body = simulation_.bodies[slot];
        if (body.jolt == nullptr) return;
        Watch(body.entity);
        ids_.push_back(body.jolt->GetID());
        body.contacts = std::move(contacts);
        body.overlaps = std::move(overlaps);
        const bool disturbed = std::exchange(history.disturbed, false);
        if (exact) {
            static_cast<History&>(body) = history;
            exact_.emplace_back(slot, jolt);
        }
        if (disturbed || !exact) simulation_.Disturb(body);
    }

    /// Returns whether the body is as it was saved, and so gets its old id back.
    bool Recreate(Slot slot, const Component& owner, Source source, Digest fields) {
        if (!simulation_.free_slots.contains(slot) || !Survives(owner, source)) return false;
        try {
            const BodyProperties now = Observe(simulation_, owner, source);
            const bool exact = same_jolt_ && DigestOfFields(now) == fields;
            if (exact) --simulation_.bodies[slot].sequence;
            Create(simulation_, slot, owner, source, now);
            return exact;
        } catch (const Error&) {
            return false;  // Adopt tries again, and that reports it.
        }
    }

    void DropLinksToTheLost() {
        const auto lost = [&](Slot slot) {
            return slot >= simulation_.bodies.size() || simulation_.bodies[slot].jolt == nullptr;
        };
        for (Body& body : simulation_.bodies) {
            std::erase_if(body.contacts, lost);
            std::erase_if(body.overlaps, lost);
        }
    }

    void LoadJoints(const Value::List& owners) {
        struct Saved {
            JointId id;
            Digest digest;
            std::span<const std::uint8_t> jolt;
        };
        std::vector<Saved> saved;
        simulation_.next_joint = tape_.Next<JointId>();
        for (const Value& value : owners) {
            const Saved joint{tape_.Next<JointId>(), tape_.Next<Digest>(), tape_.NextSection()};
            const Component owner = Component::FromValue(value);
            if (Survives<Joint>(owner) && joint.id != kNoJoint && !simulation_.joints.contains(joint.id)) {
                AddJoint(simulation_, owner, joint.id);
                saved.push_back(joint);
            } else {
                intact_ = intact_ && joint.jolt.empty();
            }
        }
        SyncJoints(simulation_);
        for (const Saved& joint : saved) {
            const ActiveJoint& active = simulation_.joints.at(joint.id);
            const bool exact = same_jolt_ && DigestOf(active.form, active.tuning) == joint.digest;
            intact_ = intact_ && exact;
            Tape tape(joint.jolt);
            if (exact && active.constraint != nullptr) active.constraint->RestoreState(tape);
        }
    }

    void WakeEverything() {
        for (Body& body : simulation_.bodies) {
            if (body.jolt == nullptr) continue;
            simulation_.Disturb(body);
            Wake(simulation_, body);
        }
    }

    Simulation& simulation_;
    Tape tape_;
    bool same_jolt_;
    bool intact_ = true;
    std::vector<JPH::BodyID> ids_;
    std::vector<std::pair<Slot, std::span<const std::uint8_t>>> exact_;
};

template <class T>
void AdoptBodies(World& world, Source source) {
    for (const auto& [self, fields] : world.View<const T>()) {
        if (!self.active()) continue;
        Watch(self.entity());
        Simulation::Of(world).arrivals.emplace_back(self.component(), source);  // Sync skips those that it has.
    }
}

}  // namespace

void SaveBody(const Simulation& simulation, const Body& body, Tape& tape) {
    tape.Write(simulation.SlotOf(body));
    tape.Write(body.source);
    tape.Write(DigestOfFields(body.seen));
    ForEachMember(body, [&](const auto& member) { tape.Write(member); });
    tape.WriteList(body.contacts);
    tape.WriteList(body.overlaps);
    SaveJoltState(simulation, body, tape);
}

void SaveJoint(JointId id, const ActiveJoint& joint, Tape& tape) {
    tape.Write(id);
    tape.Write(DigestOf(joint.form, joint.tuning));
    tape.WriteSection([&] {
        if (joint.constraint != nullptr) joint.constraint->SaveState(tape);
    });
}

Value Save(Simulation& simulation) {
    Flush(simulation);
    Tape tape;
    tape.Write(DigestOfRules(simulation));
    tape.WriteSection([&] {
        for (const Body& body : simulation.bodies) tape.Write(body.sequence);
    });
    Value::List bodies;
    for (const Body& body : simulation.bodies) {
        if (body.jolt == nullptr) continue;
        bodies.push_back(body.owner.ToValue());
        SaveBody(simulation, body, tape);
    }
    Value::List joints;
    tape.Write(simulation.next_joint);
    for (const auto& entry : simulation.joints) {
        const ActiveJoint& active = entry.second;
        if (!active.owner.alive()) continue;
        joints.push_back(active.owner.ToValue());
        SaveJoint(entry.first, active, tape);
    }
    const std::span<const std::uint8_t> contacts = simulation.solver.SaveContacts();
    tape.WriteSection([&] { tape.WriteBytes(contacts.data(), contacts.size()); });

    Fields state{{"jolt", kJoltVersion},
                 {"bodies", std::move(bodies)},
                 {"joints", std::move(joints)},
                 {"contacts", simulation.contacts.Save()},
                 {"touches", simulation.touches.Save()},
                 {"checksum", DigestOfBytes(tape.written())}};
    state.emplace_back("bytes", Value::Bytes(tape.written().begin(), tape.written().end()));
    if (Value platforms = SavePlatforms(simulation); !platforms.is_null())
        state.emplace_back("platforms", std::move(platforms));
    return state;
}

void Load(Simulation& simulation, const Value& state) {
    if (state["checksum"] != Value(DigestOfBytes(state["bytes"].As<Value::Bytes>())))
        Fail("the saved physics is damaged: its checksum is wrong");
    const vec3 gravity = FromJolt(simulation.solver.system.GetGravity());
    StateReader(simulation, state).Load(state);
    simulation.solver.SetGravity(gravity);  // The settings outrank what Jolt saved.
}

void Adopt(World& world) {
    AdoptBodies<RigidBody>(world, Source::RigidBody);
    AdoptBodies<Character>(world, Source::Character);
    AdoptBodies<Trigger>(world, Source::Trigger);
    for (const auto& [self, joint] : world.View<const Joint>()) {
        if (!self.active()) continue;
        Simulation& simulation = Simulation::Of(world);
        const Component owner = self.component();
        const auto is_it = [&](JointId id) { return simulation.joints.at(id).owner == owner; };
        if (std::ranges::none_of(simulation.NodeOf(self.entity()).joints, is_it))
            AddJoint(simulation, owner, simulation.next_joint++);
    }
}

}  // namespace tickwork::physics
