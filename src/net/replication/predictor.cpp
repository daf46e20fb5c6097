#include "net/replication/predictor.h"

#include "net/replication/hub.h"
#include "physics/for_modules.h"
#include "tickwork/model/model.h"
#include "tickwork/world/system_roles.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

constexpr std::size_t kMostPastTicks = 256;
// A body's ticks are run again without the solver's memory, so it comes out a hair differently.
constexpr float kPositionSlack = 0.002F;  // metres
constexpr float kRotationSlack = 0.001F;
constexpr float kVelocitySlack = 0.02F;

void Gather(Entity entity, std::vector<Entity>& entities) {
    entities.push_back(entity);
    for (const Entity child : entity.Children()) {
        if (!IsShared(child)) Gather(child, entities);
    }
}

/// Starts over if the entity has gained or lost a component or a descendant.
void KeepUp(Forecast& forecast, Entity entity) {
    Forecast now;
    Gather(entity, now.entities);
    for (const Entity each : now.entities) std::ranges::move(each.Components(), std::back_inserter(now.components));
    if (now.entities == forecast.entities && now.components == forecast.components) return;
    for (const Component& component : now.components) {
        const std::vector<Field>& fields = component.type().fields;
        for (std::uint32_t index = 0; index < fields.size(); ++index) {
            if (fields[index].type->kind != Kind::Opaque && fields[index].type->kind != Kind::Any)
                now.fields.push_back({component, index});
        }
    }
    now.pose_ticked.resize(now.entities.size());
    now.field_ticked.resize(now.fields.size());
    forecast = std::move(now);
}

void NoteMoment(Forecast& forecast, Serial tick) {
    Forecast::Moment& moment = forecast.moments.emplace_back(Forecast::Moment{tick});
    for (const Entity entity : forecast.entities)
        moment.poses.push_back(entity.alive() ? LocalPoseOf(entity) : Transform());
    for (const FieldOf& field : forecast.fields) moment.values.push_back(field.Get());
    if (forecast.moments.size() > kMostPastTicks) forecast.moments.pop_front();
}

void NoteChanges(Forecast& forecast) {
    if (forecast.moments.empty()) return;
    const Forecast::Moment& before = forecast.moments.back();
    for (std::size_t i = 0; i < forecast.entities.size(); ++i) {
        if (forecast.entities[i].alive() && LocalPoseOf(forecast.entities[i]) != before.poses[i])
            forecast.pose_ticked[i] = before.tick;
    }
    for (std::size_t i = 0; i < forecast.fields.size(); ++i) {
        if (forecast.fields[i].Get() != before.values[i]) forecast.field_ticked[i] = before.tick;
    }
}

/// Events are not repeated, so what they left in the fields that are not shared must outlast the ticks being run again:
/// a timer, a task, an entity that was spawned, and whatever only a message had changed. The components of `unmoved`
/// end as they were altogether.
void KeepEffects(const Replica& replica, const Forecast::Moment& present, const std::vector<Component>& unmoved) {
    const Forecast& forecast = *replica.forecast;
    for (std::size_t i = 0; i < forecast.fields.size(); ++i) {
        const FieldOf& field = forecast.fields[i];
        if (std::ranges::count(unmoved, field.component) > 0) {
            field.Set(present.values[i]);
            continue;
        }
        if (std::ranges::count(replica.shares, field, &Replica::Share::field) > 0) continue;
        const Value value = field.Get();
        const auto* entity = value.If<detail::EntityHandle>();
        const bool was_spawned = entity != nullptr && entity->runtime != nullptr && !Entity(*entity).alive();
        if (forecast.field_ticked[i] == 0 || was_spawned || value.If<detail::TimerHandle>() != nullptr)
            field.Set(present.values[i]);
    }
}

/// What must come out of a correction as it went in. An Animator would start its clip over. A machine that does not
/// follow the server's would forget the messages that it has had, for good.
std::vector<Component> UnmovedOf(const Replica& replica) {
    const ComponentType& animator = TypeFor<Animator>(replica.entity.world().project().data());
    std::vector<Component> unmoved = replica.forecast->components;
    std::erase_if(unmoved, [&](const Component& component) {
        if (IsMachine(component)) return FollowsServer(replica, component);
        return !component.alive() || !IsA(detail::TypeOf(detail::Require(component)), animator);
    });
    return unmoved;
}

void TakeBack(const Forecast& forecast, const Forecast::Moment& moment) {
    for (std::size_t i = 0; i < forecast.entities.size(); ++i) {
        if (forecast.pose_ticked[i] >= moment.tick && IsSound(moment.poses[i]))
            SetLocalPose(forecast.entities[i], moment.poses[i]);
    }
    for (std::size_t i = 0; i < forecast.fields.size(); ++i) {
        if (forecast.field_ticked[i] >= moment.tick) forecast.fields[i].Set(moment.values[i]);
    }
}

bool IsNear(const Transform& a, const Transform& b) {
    return glm::distance(a.position, b.position) <= kPositionSlack && a.scale == b.scale &&
           std::min(glm::length(a.rotation - b.rotation), glm::length(a.rotation + b.rotation)) <= kRotationSlack;
}

bool SharesAgree(const Replica& replica, const Forecast::Moment& moment, TickPair ticks) {
    const std::vector<FieldOf>& fields = replica.forecast->fields;
    return std::ranges::all_of(replica.shares, [&](const Replica::Share& share) {
        const auto field = std::ranges::find(fields, share.field);
        if (share.sharing == Sharing::Cue || field == fields.end()) return true;
        if (IsMachine(field->component) && !FollowsServer(replica, field->component)) return true;
        const Value& mine = moment.values[static_cast<std::size_t>(field - fields.begin())];
        if (share.sharing != Sharing::Motion || mine.If<vec3>() == nullptr) return mine == OnOwnClock(share, ticks);
        return glm::distance(mine.As<vec3>(), share.value.As<vec3>()) <= kVelocitySlack;
    });
}

/// Leaves the state machines alone.
void TakePoseAndFields(const Replica& replica) {
    SetLocalPose(replica.entity, replica.latest);
    for (const Replica::Share& share : replica.shares) {
        if (share.sharing != Sharing::Cue && !IsMachine(share.field.component)) share.field.Set(share.value);
    }
}

void MoveAlone(Entity entity) {
    role::ForEach<role::TickRepeater>(detail::SystemsOf(entity.world()),
                                      [&](auto& system) { system.MoveAlone(entity); });
    if (!entity.alive()) return;
    if (const Ref<Character> character = Of<Character>(entity); character && character.active()) {
        physics::StepCharacterAlone(entity);
    } else if (const Ref<RigidBody> body = Of<RigidBody>(entity);
               body && body.active() && body->motion == Motion::Dynamic) {
        physics::StepBodyAlone(entity);
    }
}

}  // namespace

void Predictor::BeginTick() {
    PastTick& past = past_.emplace_back(PastTick{world_.tick()});
    for (const detail::Action& action : detail::LocalInput(world_).actions)
        past.input.push_back({std::clamp(action.value, -kLargestAxis, kLargestAxis), action.presses.this_tick,
                              action.releases.this_tick});
    ++tick_;
    if (past_.size() > kMostPastTicks) past_.pop_front();
    for (auto& [number, replica] : replicas_) {
        if (!replica.forecast || !replica.entity.alive()) continue;
        KeepUp(*replica.forecast, replica.entity);
        NoteMoment(*replica.forecast, tick_);
    }
}

void Predictor::EndTick() {
    for (auto& [number, replica] : replicas_) {
        if (replica.forecast) NoteChanges(*replica.forecast);
    }
}

Inputs Predictor::InputsAfter(Serial received) const {
    Inputs inputs{tick_};
    const Serial count =
        std::clamp<Serial>(tick_ - received, 0, static_cast<Serial>(std::min(past_.size(), kMostInputs)));
    for (auto past = past_.end() - count; past != past_.end(); ++past) inputs.ticks.push_back(past->input);
    return inputs;
}

void Predictor::Reconcile() {
    for (auto& [number, replica] : replicas_) {
        if (std::exchange(replica.unchecked, false) && replica.forecast && replica.entity.alive()) Reconcile(replica);
    }
}

TickPair Predictor::MomentOf(const Replica& replica) const {
    return {replica.stamp.tick, world_.tick() - std::max<Serial>(tick_ - replica.stamp.input_used, 0)};
}

void Predictor::Reconcile(Replica& replica) {
    Forecast& forecast = *replica.forecast;
    const bool was_shown = !forecast.entities.empty();
    KeepUp(forecast, replica.entity);
    const Serial first = replica.stamp.input_used + 1;
    while (!forecast.moments.empty() && forecast.moments.front().tick < first) forecast.moments.pop_front();
    if (!forecast.moments.empty()) {
        const Forecast::Moment& then = forecast.moments.front();
        const bool comparable = then.tick == first && forecast.confirmed;
        const bool in_place = IsNear(then.poses.front(), replica.latest);
        if (comparable && in_place && SharesAgree(replica, then, MomentOf(replica))) return;
        if (comparable && !in_place) ++corrections_;
    }
    Smoothing& smoothing = Hub::Of(world_).smoothing;
    // One that has just arrived has been shown nowhere yet.
    if (was_shown) {
        for (const Entity entity : forecast.entities) {
            if (entity.alive()) smoothing.Note(entity);
        }
    }
    Repeat(replica, std::max(first, first_kept()));
    smoothing.Absorb();
}

void Predictor::Repeat(Replica& replica, Serial first) {
    Forecast& forecast = *replica.forecast;
    NoteMoment(forecast, tick_ + 1);
    const Forecast::Moment present = forecast.moments.back();
    TakeBack(forecast, forecast.moments.front());
    forecast.moments.clear();
    std::ranges::fill(forecast.field_ticked, 0);
    TakePoseAndFields(replica);
    const std::vector<Component> unmoved = UnmovedOf(replica);
    // Before its OnStart it has no OnTick, so what comes out now is no forecast yet.
    forecast.confirmed = std::ranges::none_of(forecast.components, [&](const Component& component) {
        const Header& header = detail::HeaderOf(detail::Require(component));
        return header.Is(Header::kActive) && !header.Is(Header::kStarted);
    });

    detail::RunDestruction(world_);
    const Row first_new = detail::NextRow(world_);
    const detail::ScopedMode repeating(world_, detail::ScopedMode::kRepeating);
    if (replica.entity.alive()) TakeServersMachines(replica, first);
    for (Serial tick = first; tick <= tick_ && replica.entity.alive(); ++tick) {
        NoteMoment(forecast, tick);
        RunAlone(forecast, past_[static_cast<std::size_t>(tick - first_kept())]);
        NoteChanges(forecast);
    }
    // What it spawned, it had spawned the first time too.
    detail::DestroyFrom(world_, first_new);
    KeepEffects(replica, present, unmoved);
}

/// Their handlers see the server's pose and fields, which already hold what those handlers did
/// there, and so are taken once more afterwards.
void Predictor::TakeServersMachines(Replica& replica, Serial first) const {
    Forecast& forecast = *replica.forecast;
    const auto follows = [&](const Component& component) { return FollowsServer(replica, component); };
    if (std::ranges::none_of(forecast.components, follows)) return;

    const TickPair moment = MomentOf(replica);
    bool switched = false;
    NoteMoment(forecast, first);
    detail::RepeatTick(world_, moment.own, {}, {}, [&] {
        for (const Component& component : forecast.components) switched |= EnterServersState(replica, component);
    });
    NoteChanges(forecast);
    forecast.moments.clear();

    if (switched && replica.entity.alive()) TakePoseAndFields(replica);
    for (const Replica::Share& share : replica.shares) {
        if (follows(share.field.component)) share.field.Set(OnOwnClock(share, moment));
    }
}

void Predictor::RunAlone(const Forecast& forecast, const PastTick& past) {
    detail::RepeatTick(world_, past.world_tick, past.input, forecast.components, [&] {
        if (forecast.entities.front().alive()) MoveAlone(forecast.entities.front());
    });
}

}  // namespace tickwork::net
