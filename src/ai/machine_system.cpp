#include "ai/machine_system.h"

#include <algorithm>

#include "ai/parts.h"
#include "base/fail.h"
#include "base/hash.h"
#include "state/rehearsal.h"
#include "tickwork/base/drawing.h"
#include "world/modules.h"

namespace tickwork {
namespace ai {
namespace {

enum class Likeness : std::uint8_t { Prefab, Scene, Component };

/// Creates what `owner` came from, or else adds a component of its class to what is there.
void Recreate(const Component& owner, Likeness likeness, World& scratch) {
    Entity example = owner.entity();
    if (likeness == Likeness::Prefab) {
        while (example != Entity() && example.prefab().empty()) example = example.parent();
        if (example != Entity()) scratch.Spawn(example.prefab());
    } else if (likeness == Likeness::Scene) {
        const bool is_of_a_chunk = std::ranges::count(scratch.project().Scenes(), example.chunk()) > 0;
        scratch.LoadChunk(is_of_a_chunk ? example.chunk() : example.world().scene());
    } else if (const std::vector<Entity> hosts = scratch.Entities(); !hosts.empty()) {
        detail::Add(hosts.front(), detail::TypeOf(detail::Require(owner)), {});
    }
}

bool HaveSameStates(const StateTable& a, const StateTable& b) {
    return std::ranges::equal(a.entries(), b.entries(), std::equal_to<StateName>());
}

bool AreSavedAlike(const StateTable& a, const StateTable& b) {
    return a.complete == b.complete && HaveSameStates(a, b);
}

WorldOptions ScratchOptions(const World& original) {
    return {.start = Start::Services,
            .print = [](std::string_view) {},
            .report = [](const Diagnostic&) {},
            .provided = original.options().provided};
}

Component Keyed(Entity entity, std::string_view key) {
    for (const Component& component : entity.Components()) {
        if (component.key() == key) return component;
    }
    return {};
}

}  // namespace

std::int64_t TickTime(const World& world, int ticks_ago) {
    constexpr std::int64_t kSecond = Duration::period::den;
    const std::int64_t rate = world.project().settings().tick_rate;
    const std::int64_t tick = world.tick() - ticks_ago;
    return (tick / rate * kSecond) + (tick % rate * kSecond / rate);
}

void MachineSystem::Describe(Registry& types) {
    using Countdown = StateMachine::Countdown;
    // clang-format off
    types.Struct<Countdown>("StateTimer")
        .Field("id", &Countdown::id).Field("of_sub_state", &Countdown::of_sub_state).Field("due", &Countdown::due);
    types.Component<StateMachine>("StateMachine").Category("AI")
        .Description("The machine of the component that calls CreateStateMachine()")
        .Field("first_state", &StateMachine::first_state).Description("By name; empty for the first added")
        .Field("state_name", &StateMachine::state_, Access::ReadOnly)
        .Field("sub_state_name", &StateMachine::sub_state_, Access::ReadOnly)
        .Field("previous_state_name", &StateMachine::previous_state_, Access::Private)
        .Field("previous_sub_state_name", &StateMachine::previous_sub_state_, Access::Private)
        .Field("next_state_name", &StateMachine::next_state_, Access::Private)
        .Field("next_sub_state_name", &StateMachine::next_sub_state_, Access::Private)
        .Field("sub_state_requested", &StateMachine::sub_state_requested_, Access::Private)
        .Field("owner_key", &StateMachine::owner_key_, Access::Private)
        .Field("begun", &StateMachine::begun_, Access::Private)
        .Field("added", &StateMachine::added_, Access::Private)
        .Field("entered_at", &StateMachine::entered_at_, Access::Private)
        .Field("timers", &StateMachine::timers_, Access::Private)
        .Property("state", &StateMachine::state).Description("Its id, or -1 before the first step")
        .Property("previous_state", &StateMachine::previous_state)
        .Property("sub_state", &StateMachine::sub_state).Description("Its id, or -1 for none")
        .Property("previous_sub_state", &StateMachine::previous_sub_state)
        .Property("time_in_state", &StateMachine::time_in_state).Description("Seconds of tick time")
        .Property("message", &StateMachine::message).Description("The one being handled")
        .Method("AddState", &StateMachine::AddState, {"name", "id"}).Description("Before its first step only")
        .Method("AddSubState", &StateMachine::AddSubState, {"name", "id"}).Description("Before its first step only")
        .Method("ChangeState", &StateMachine::ChangeState, {"id"}).Description("A request, for the next step")
        .Method("ChangeSubState", &StateMachine::ChangeSubState, {"id"}).Description("A request; -1 is none")
        .Method("StartTimer", &StateMachine::StartTimer, {"id", "seconds"})
            .Description("For the present state or sub state; starting it again restarts it")
        .Method("StopTimer", &StateMachine::StopTimer, {"id"}).Description("Stops that timer");
    types.System<MachineSystem>("StateMachines", "state_machines")
        .Method("Create", [](MachineSystem& /*system*/, Entity entity, const std::string& key) {
            return Create(Keyed(entity, key));
        }, {"entity", "key"}).Description("What CreateStateMachine() calls");
    // clang-format on
}

Ref<StateMachine> MachineSystem::Create(const Component& owner) {
    const Entity entity = owner.entity();
    if (detail::TypeOf(detail::Require(owner)).role != detail::Role::Component) {
        Fail("{} is a service; only a component can have a state machine", owner.type().name);
    }
    if (MachineOf(owner) != nullptr)
        Fail("{} has a state machine already; a component can create only one", owner.type().name);
    const std::vector<Ref<StateMachine>> machines = AllOf<StateMachine>(entity);
    const auto spare = std::ranges::find_if(machines, [](const auto& machine) { return machine->owner_key_.empty(); });
    const Ref<StateMachine> machine = spare != machines.end() ? *spare : AddTo<StateMachine>(entity);
    machine->owner_key_ = owner.key();
    tickwork::Follow(owner);
    return machine;
}

void MachineSystem::Run(Stage stage) {
    if (stage != Stage::Animation) return;
    const std::int64_t tick_length = TickTime(world_) - TickTime(world_, 1);
    for (const auto& [self, machine] : world_.View<StateMachine>()) {
        if (!std::exchange(machine.stepped_, false)) machine.Postpone(tick_length);
        if (!machine.owner_key_.empty() && !machine.owner().alive()) self.Remove();
    }
}

void MachineSystem::Follow(Self self, Callback callback, detail::Arguments arguments) {
    const Component owner = self.component();
    StateMachine* machine = machines_.Of(self, [&](const StateMachine& each) { return each.owner() == owner; });
    if (machine == nullptr) return;
    if (callback == Callback::Tick) {
        machine->Step(self, *static_cast<const float*>(arguments[0]));
    } else {
        machine->Hear(self, *static_cast<const Message*>(arguments[0]));
    }
}

void MachineSystem::ImposeState(const Component& machine, const std::string& state, const std::string& sub_state) {
    StateMachine& imposed = *machine.As<StateMachine>();
    if (imposed.owner().alive()) imposed.Impose(detail::Require(imposed.owner()), state, sub_state);
}

void MachineSystem::DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const {
    constexpr vec3 kOverhead{0, 2.2F, 0};
    if (!kinds.states) return;
    ForEachShown<StateMachine>(world_, [&](Entity entity, const StateMachine& machine) {
        if (machine.state_.empty()) return;
        drawing.Label(machine.state_ + (machine.sub_state_.empty() ? "" : " / ") + machine.sub_state_,
                      entity.position() + kOverhead);
    });
}

Value MachineSystem::Save(const StateScope& scope) {
    if (!scope.whole_world) {
        const auto has_machine = [](Entity entity) { return static_cast<bool>(Of<StateMachine>(entity)); };
        if (std::ranges::none_of(scope.entities, has_machine)) return {};
        return Fields{{"suspended_at", TickTime(world_)}};
    }
    Value::Map classes;
    for (const auto& [name, table] : tables_) {
        Value::List states;
        for (const StateName& state : table.entries()) {
            states.emplace_back(
                Fields{{"name", state.name}, {"id", state.id}, {"sub", state.level == Level::SubState}});
        }
        if (!states.empty())
            classes.emplace_back(name, Fields{{"complete", table.complete}, {"states", std::move(states)}});
    }
    return classes.empty() ? Value() : Value(std::move(classes));
}

void MachineSystem::ResumeChunk(const Value& state, std::span<const Entity> entities) const {
    const std::int64_t now = TickTime(world_);
    const std::int64_t pause =
        state.is_null() ? 0 : now - std::min(now, std::max<std::int64_t>(state["suspended_at"].AsInteger(), 0));
    for (const Entity entity : entities) {
        for (const Ref<StateMachine>& machine : AllOf<StateMachine>(entity)) {
            machine->Postpone(pause);
            if (machine->owner().alive()) tickwork::Follow(machine->owner());
        }
    }
}

void MachineSystem::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return ResumeChunk(state, scope.entities);
    for (const auto& [self, machine] : world_.View<const StateMachine>()) {
        if (machine.owner().alive()) tickwork::Follow(machine.owner());
    }
    const Tables before = std::exchange(tables_, {});
    if (state.is_null()) return;
    for (const auto& [name, saved] : state.As<Value::Map>()) {
        const Type* type = world_.project().data().FindType(name);
        if (type == nullptr) continue;  // Its components have been dropped, and that was said.
        StateTable table(*type);
        table.origin = StateTable::Origin::Save;
        table.complete = saved["complete"].As<bool>();
        for (const Value& entry : saved["states"].As<Value::List>()) {
            table.Append({entry["sub"].As<bool>() ? Level::SubState : Level::State, entry["name"].As<std::string>(),
                          static_cast<int>(entry["id"].AsInteger())});
        }
        // A load may bring back what this world has compared already.
        const auto known = before.find(type->name);
        table.compared = known != before.end() && known->second.compared && HaveSameStates(known->second, table);
        tables_.emplace(type->name, std::move(table));
    }
}

struct MachineSystem::TablesSnapshot final : SystemSnapshot {
    std::shared_ptr<const FrozenTables> frozen;
};

const std::shared_ptr<const MachineSystem::FrozenTables>& MachineSystem::Freeze() {
    const auto is_same = [](const auto& a, const auto& b) {
        return a.first == b.first && a.second.origin == b.second.origin && a.second.compared == b.second.compared &&
               AreSavedAlike(a.second, b.second);
    };
    if (frozen_ && std::ranges::equal(tables_, frozen_->tables, is_same)) return frozen_;
    std::uint64_t checksum = 0;
    for (const auto& [name, table] : tables_) {
        for (const StateName& state : table.entries())
            checksum = Hash(fmt::format("{} {} {}", name, table.complete, state.Describe()), checksum);
    }
    frozen_ = std::make_shared<const FrozenTables>(FrozenTables{tables_, checksum});
    return frozen_;
}

void MachineSystem::Snapshot(std::unique_ptr<SystemSnapshot>& into) {
    if (!into) into = std::make_unique<TablesSnapshot>();
    static_cast<TablesSnapshot&>(*into).frozen = Freeze();
}

std::optional<std::uint64_t> MachineSystem::Checksum() {
    const std::uint64_t checksum = Freeze()->checksum;
    return checksum != 0 ? std::optional(checksum) : std::nullopt;  // Without states, as in a build without them.
}

bool MachineSystem::RestoreTables(const Tables& saved) {
    bool changed = false;
    for (auto& [name, table] : tables_) {
        if (saved.contains(name) || (table.entries().empty() && !table.complete)) continue;
        table = StateTable(table.type());
        changed = true;
    }
    for (const auto& [name, table] : saved) {
        // One that is alike stays, since this world may have compared it with its class already.
        const auto known = tables_.find(name);
        if (known != tables_.end() && AreSavedAlike(known->second, table)) continue;
        tables_.insert_or_assign(name, table);
        changed = true;
    }
    return changed;
}

void MachineSystem::Restore(const SystemSnapshot* from, const Restoration& restoration) {
    const bool changed = RestoreTables(static_cast<const TablesSnapshot&>(*from).frozen->tables);
    if (!changed && !restoration.Touched<StateMachine>()) return;
    // A machine outlives a restore, and so does what it remembers of an owner that it may have had only since.
    for (const auto& [self, machine] : world_.View<const StateMachine>()) {
        const Component& owner = machine.owner_;
        if (!owner.alive() || owner.key() != machine.owner_key_) machine.owner_ = {};
        if (changed || owner == Component() || (machine.table_ != nullptr && &machine.table_->type() != &owner.type()))
            machine.table_ = nullptr;
    }
}

StateTable& MachineSystem::TableOf(const Component& owner) {
    StateTable& table = tables_.try_emplace(owner.type().name, owner.type()).first->second;
    if (std::exchange(table.compared, true) || table.origin != StateTable::Origin::Save) return table;
    if (table.Problems().empty()) {
        CheckNumbering(table, owner);
    } else {
        Rehearse(table, owner);
    }
    return table;
}

const StateTable* MachineSystem::Audition(World& scratch, const Component& owner, std::size_t expected) {
    state::Rehearsal::Begin(scratch, {});  // It must not touch the player's slots.
    const auto& tables = scratch.System<MachineSystem>().tables_;
    const auto fresh = [&] {
        const auto found = tables.find(owner.type().name);
        return found == tables.end() ? nullptr : &found->second;
    };
    for (const Likeness likeness : {Likeness::Prefab, Likeness::Scene, Likeness::Component}) {
        try {
            if (fresh() != nullptr) break;
            Recreate(owner, likeness, scratch);
            // Long enough for OnStart, too short for a tick.
            if (fresh() == nullptr || fresh()->entries().size() < expected) scratch.RunFrame(Duration());
        } catch (const Error&) {
            continue;  // A patch has taken that prefab or scene away.
        }
    }
    return fresh();
}

void MachineSystem::CheckNumbering(StateTable& table, const Component& owner) {
    World scratch(world_.project(), ScratchOptions(world_));
    const StateTable* fresh = Audition(scratch, owner, table.entries().size());
    const auto is_renumbered = [&](const StateName& state) {
        const StateName* now = fresh->Find(state.level, state.name);
        return now != nullptr && now->id != state.id;
    };
    const bool renumbered = fresh != nullptr && std::ranges::any_of(table.entries(), is_renumbered);
    // The other classes that appeared there need no scratch world of their own.
    for (const auto& [name, other] : scratch.System<MachineSystem>().tables_) {
        const auto saved = tables_.find(name);
        if (saved != tables_.end() && HaveSameStates(saved->second, other) && other.Problems().empty())
            saved->second.compared = true;
    }
    scratch.Abandon();
    if (renumbered) Rehearse(table, owner);
}

void MachineSystem::Rehearse(StateTable& table, const Component& owner) {
    if (table.origin != StateTable::Origin::Save) return;
    table.origin = StateTable::Origin::StaleSave;
    World scratch(owner.entity().world().project(), ScratchOptions(owner.entity().world()));
    const StateTable* fresh = Audition(scratch, owner, SIZE_MAX);
    const auto is_kept = [&](const StateName& state) { return fresh->Find(state.level, state.name) != nullptr; };
    // An error there may have cut the list short.
    if (fresh != nullptr && (scratch.errors().empty() || std::ranges::all_of(table.entries(), is_kept))) {
        table.Truncate(0);
        for (const StateName& state : fresh->entries()) table.Append(state);
        table.origin = StateTable::Origin::Rehearsal;
        if (table.complete) ReportProblems(table, owner);
    }
    scratch.Abandon();
}

void MachineSystem::ReportProblems(const StateTable& table, const Component& owner) {
    const Self self = detail::Require(owner);
    const std::vector<std::string> problems = table.Problems();
    if (problems.empty()) return;
    // As one error, since those with the same place count as repeats.
    detail::ReportError(self, {.message = problems.front(),
                               .place = detail::TypeOf(self).place,
                               .notes = {problems.begin() + 1, problems.end()}});
}

StateMachine* MachineSystem::MachineOf(const Component& owner) {
    const Ref<StateMachine> first = Of<StateMachine>(owner.entity());
    if (!first) return nullptr;
    if (StateMachine& machine = *first; machine.owner() == owner) return &machine;
    for (const Ref<StateMachine>& machine : AllOf<StateMachine>(owner.entity())) {
        if (machine->owner() == owner) return &*machine;
    }
    return nullptr;
}

void AddStateMachines(Registry& types) { MachineSystem::Describe(types); }

}  // namespace ai

const Component& StateMachine::owner() const {
    if (owner_ == Component() && !owner_key_.empty()) owner_ = ai::Keyed(entity(), owner_key_);
    return owner_;
}

Ref<StateMachine> CreateStateMachine(const Component& owner) { return ai::MachineSystem::Create(owner); }

}  // namespace tickwork
