
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/scenes.h"
#include "world/modules.h"
#include "world/project/lookup.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

std::shared_ptr<void> ObjectFrom(const Type& type, const Value& value) {
    std::unique_ptr<void, detail::Page::Free> memory(std::aligned_alloc(type.alignment, type.size));
    if (!memory) throw std::bad_alloc();
    type.native.construct(memory.get());
    std::shared_ptr<void> object(memory.release(), [&type](void* made) {
        if (type.native.destroy != nullptr) type.native.destroy(made);
        std::free(made);
    });
    Write(type, object.get(), value);
    return object;
}

void CallRunning(Runtime& runtime, std::span<const Component> components, Callback callback) {
    const float dt = TickLength(runtime.world);
    const void* argument = &dt;
    for (const Component& component : components) {
        const std::optional<Self> self = Locate(component);
        if (!self || (HeaderOf(*self).bits & (Header::kRunning | CallbackBit(callback))) != Header::kRunning) continue;
        Call(runtime, self->address(), callback, &argument);
        if (callback == Callback::Tick) TellFollowers(runtime, self->address(), callback, &argument, Header::kRunning);
    }
}

}  // namespace

void AttachNetwork(World& world, Network& network, std::optional<LocalNumbers> client) {
    Runtime& runtime = world.runtime();
    runtime.network = &network;
    runtime.is_client = client.has_value();
    if (!client) return;
    runtime.entities.next_id = client->first_id;
    runtime.next_key = client->first_key;
}

bool IsClient(const World& world) { return world.runtime().is_client; }
bool IsRepeating(const World& world) { return world.runtime().repeating; }
bool IsPredicting(const World& world) { return world.runtime().predicting; }
bool IsReplica(Entity entity) { return Located(entity.handle()).record().Is(EntityRecord::kReplica); }
bool IsOnlyShown(Self self) { return self.runtime().is_client && self.runtime().network->IsOnlyShown(self.entity()); }

const InputState& LocalInput(const World& world) { return world.runtime().input.Of(1); }
void QueueInput(World& world, const InputChange& change) { world.runtime().input.Queue(change); }
bool HasArrivals(const World& world) { return !world.runtime().input.arrivals.empty(); }
void QueueArrival(World& world, std::string arrival) { world.runtime().input.arrivals.push_back(std::move(arrival)); }
std::vector<std::string> TakeArrivals(World& world) { return std::exchange(world.runtime().input.arrivals, {}); }

Component ComponentByProjectKey(Entity entity, Key key) { return {entity, entity.handle().runtime->KeyFromPlan(key)}; }

std::optional<Key> ProjectKeyOf(Self self) {
    return self.runtime().data().keys.Find(self.runtime().keys.Text(HeaderOf(self).key));
}

void InvokeRpc(Self target, const Method& method, const Value::List& arguments) {
    const ProfiledSpan span(target.runtime(), "RPC", target.address());
    void* object = ObjectOf(target);
    if (const auto& backend = TypeOf(target).backend) return backend->CallRpc(target, object, method, arguments);
    try {
        std::vector<std::shared_ptr<void>> objects;
        std::vector<const void*> addresses;
        for (std::size_t i = 0; i < arguments.size(); ++i)
            addresses.push_back(objects.emplace_back(ObjectFrom(*method.parameters[i].type, arguments[i])).get());
        method.invoke(object, &target, addresses.data(), nullptr);
    } catch (...) {
        ReportException(target);
    }
}

void CallRpc(Self target, const Method& method, const Value::List& arguments) {
    const ChainStep step(target.runtime(), "Call", HeaderOf(target).row);
    if (RunsHere(target.runtime(), method)) {
        InvokeRpc(target, method, arguments);
    } else {
        ForwardRpc(target, method, arguments);
    }
}

void ImposeDestruction(Entity entity) {
    const Located located(entity.handle());
    DestroyEntity(*located.runtime, located.row);
}

void ImposePersistence(Entity entity, bool persistent) {
    Located(entity.handle()).EditRecord().Set(EntityRecord::kPersistent, persistent);
}

void RequireScene(const World& world, std::string_view name) { SceneNamed(world.runtime(), name); }

void ImposeScene(World& world, const std::string& name) {
    world.runtime().next_scene = name;
    RunSceneChange(world.runtime());
}

void ForgetChunk(World& world, const std::string& chunk) {
    world.runtime().streamer->Forget(chunk);
    world.runtime().loaded_chunks.erase(chunk);
}

void RepeatTick(World& world, std::int64_t tick, std::span<const TickAction> input,
                std::span<const Component> components, const std::function<void()>& simulate) {
    Runtime& runtime = world.runtime();
    const Scoped ticking(runtime.in_tick, true);
    const Scoped repeated(runtime.repeated, components);
    const Scoped clock(runtime.clock.tick, tick);
    const Scoped random(runtime.random, runtime.random);
    std::vector<Action>& actions = runtime.input.Of(1).actions;
    const Scoped present(actions, actions);
    for (std::size_t i = 0; i < input.size(); ++i) {
        Action& action = actions[i];
        action.value = input[i].value;
        action.presses.this_tick = input[i].pressed;
        action.releases.this_tick = input[i].released;
    }
    CallRunning(runtime, components, Callback::Tick);
    try {
        simulate();
    } catch (const Error&) {
        ReportException(runtime);
    }
    CallRunning(runtime, components, Callback::PostTick);
}

void DestroyFrom(World& world, Row first) {
    Runtime& runtime = world.runtime();
    for (Row row = first; row < runtime.entities.records.size(); ++row) DestroyEntity(runtime, row);
    if (first < runtime.entities.records.size()) RunDestruction(runtime);
}

}  // namespace tickwork::detail
