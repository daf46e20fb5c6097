#include "tickwork/net/net.h"

#include "base/fail.h"
#include "base/text.h"
#include "net/replication/calls.h"
#include "net/replication/hub.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace net {

Hub::Hub(World& owner) : world(owner), players(owner), lag(owner, players), unshared(owner), smoothing(owner) {
    const bool is_client = world.project().data().attachments.contains(detail::KeyOf<ClientMark>());
    detail::AttachNetwork(
        world, *this, is_client ? std::optional(detail::LocalNumbers{kFirstLocalId, kFirstLocalKey}) : std::nullopt);
}

int Hub::OwnerOf(Entity entity) const {
    const Entity anchor = AnchorOf(entity);
    const Replicated* replicated = anchor != Entity() ? Peek<Replicated>(anchor) : nullptr;
    return replicated != nullptr ? replicated->owner : client;
}

const detail::InputState& Hub::InputOf(Entity driven) const {
    const int owner = IsReadable(driven) ? OwnerOf(driven) : client;
    if (owner == client) return detail::LocalInput(world);
    const auto player = players.all().find(owner);
    return player != players.all().end() ? player->second.input : players.idle();
}

bool Hub::IsOnlyShown(Entity entity) const {
    if (!detail::IsReplica(entity)) return false;
    const Replicated* replicated = Peek<Replicated>(entity);
    return replicated != nullptr && PredictorOf(*replicated) != client;
}

bool Hub::SetInputOf(Entity driven, std::string_view action, float value) {
    const int owner = OwnerOf(driven);
    if (owner == client) return false;
    if (side != nullptr)
        Fail("cannot set the input of {}: it comes from {}", driven.path(),
             owner == 0 ? "the server" : fmt::format("client {}", owner));
    world.System<Net>().SetTestInput(owner, action, value);
    return true;
}

void Hub::Forward(Self target, const Method& method, const Value::List& arguments) {
    RemoteCall call = PackCall(target, method, arguments);
    if (method.attributes.rpc == Rpc::Server && OwnerOf(target.entity()) != client) {
        Fail("cannot send {}.{}: this client does not own {}; check net.Owns(entity) first",
             detail::TypeOf(target).name, method.name, target.entity().path());
    }
    if (side == nullptr) return;
    std::vector<Entity> mentioned;
    for (const Value& argument : arguments) {
        ForEachLeaf(argument, [&](const Value& leaf) {
            const auto* handle = leaf.If<detail::EntityHandle>();
            if (handle != nullptr && IsReadable(Entity(*handle))) mentioned.push_back(AnchorOf(Entity(*handle)));
        });
    }
    side->Send(target.entity(), std::move(call), std::move(mentioned));
}

void NoteReplicatedReached(Self self) {
    if (Side* side = Hub::Of(self.world()).side) side->Touched(self.entity());
}

namespace {

/// Test clients come and go from outside, so a recording holds the result and no replay calls for them again.
Players& TestPlayers(Hub& hub, std::string_view what) {
    detail::RequireBetweenFrames(hub.world, what);
    if (hub.side != nullptr) Fail("{} is only for a game that runs alone", what);
    return hub.players;
}

}  // namespace
}  // namespace net

void Replicated::OnCreate(Self self) {
    // A prefab's entities are built in neighbouring rows.
    const detail::Row row = detail::RowOf(self.entity());
    if (source.starts_with("prefabs/") && !detail::IsClient(self.world()) && static_cast<detail::Row>(index) < row)
        batch = detail::IdAt(self.world(), row - static_cast<detail::Row>(index));
    net::NoteReplicatedReached(self);
}

void Replicated::OnRestored(Self self) { net::NoteReplicatedReached(self); }
void Replicated::OnDestroy(Self self) { net::NoteReplicatedReached(self); }

Net::Net(World& world) : hub_(std::make_unique<net::Hub>(world)) {}
Net::~Net() = default;

bool Net::is_client() const { return detail::IsClient(hub_->world); }
int Net::client() const { return hub_->client; }
bool Net::reconciling() const { return detail::IsRepeating(hub_->world); }
bool Net::Owns(Entity entity) const { return hub_->OwnerOf(entity) == hub_->client; }

std::vector<int> Net::Clients() const {
    std::vector<int> numbers;
    for (const auto& player : hub_->players.all()) numbers.push_back(player.first);
    return numbers;
}

double Net::server_time() const {
    const World& world = hub_->world;
    return is_client() ? static_cast<double>(hub_->server_tick) / world.project().settings().tick_rate
                       : world.tick_time();
}

void Net::SetViewpoint(int client, Entity viewpoint) {
    detail::RequireThawed(hub_->world);
    if (viewpoint != Entity()) detail::RowIn(hub_->world, viewpoint);
    hub_->players.Require(client).viewpoint = viewpoint;
}

void Net::Kick(int client, const std::string& reason) {
    detail::RequireThawed(hub_->world);
    hub_->players.Require(client);
    if (hub_->side != nullptr) hub_->side->Kick(client, reason);
}

Hit Net::Raycast(int client, vec3 origin, vec3 direction, float distance, const QueryFilter& filter) {
    const std::vector<Hit> hits = RaycastAll(client, origin, direction, distance, filter);
    return hits.empty() ? Hit() : hits.front();
}

std::vector<Hit> Net::RaycastAll(int client, vec3 origin, vec3 direction, float distance, const QueryFilter& filter) {
    const StandardFloatMode float_mode;
    World& world = hub_->world;
    detail::RequireOrdered(world);
    const bool is_connected = hub_->side != nullptr && hub_->players.all().contains(client);
    if (is_connected && world.project().Settings<NetSettings>().lag_compensation == 0 &&
        !std::exchange(hub_->has_warned_of_lag, true)) {
        world.options().report({.message = "a ray for a client is cast in the present, since net.lag_compensation is 0",
                                .severity = Severity::Warning});
    }
    return physics::RaycastAmong(world, hub_->lag.SeenBy(client), origin, direction, distance, filter);
}

std::string Net::NameOf(int client) const { return hub_->players.PersonaFor(client).name; }
std::string Net::IdentityOf(int client) const { return hub_->players.PersonaFor(client).identity; }
bool Net::IsAway(int client) const { return hub_->players.IsAway(client); }

void Net::Refuse(int client, const std::string& reason) {
    detail::RequireThawed(hub_->world);
    hub_->players.Refuse(client, reason);
}

int Net::AddTestClient() { return net::TestPlayers(*hub_, "AddTestClient").AddUnconnected({}); }

int Net::AddNamedTestClient(const std::string& name, const std::string& token) {
    return net::TestPlayers(*hub_, "AddNamedTestClient").AddUnconnected(net::PersonaOf({name, token}));
}

void Net::DisconnectTestClient(int client) {
    net::TestPlayers(*hub_, "DisconnectTestClient").Require(client);
    hub_->players.Disconnect(client);
}

void Net::SetTestInput(int client, std::string_view action, float value) {
    const detail::InputState& input = net::TestPlayers(*hub_, "SetTestInput").Require(client).input;
    const bool changes = input.actions[input.ChangeOf(action, value).action].value != value;
    if (changes || detail::HasArrivals(hub_->world))
        detail::QueueArrival(hub_->world, Encode(net::Arrival{client, net::TestInput{std::string(action), value}}));
}

void Net::RemoveTestClient(int client) {
    net::TestPlayers(*hub_, "RemoveTestClient").Require(client);
    hub_->players.Remove(client);
}

void Net::Call(const Component& component, std::string_view method, const Value::List& arguments) {
    const Self self = detail::Require(component);
    const Type& type = component.type();
    const auto found = std::ranges::find(type.methods, method, &Method::name);
    if (found == type.methods.end() || found->attributes.rpc == Rpc::None) {
        Fail("{} has no RPC '{}'{}", type.name, method,
             found != type.methods.end()
                 ? ""
                 : Suggest(method, type.methods, [](const Method& each) -> std::string_view { return each.name; }));
    }
    if (arguments.size() != found->parameters.size())
        Fail("{}.{} takes {} arguments, not {}", type.name, method, found->parameters.size(), arguments.size());
    Value::List fitted;
    for (const Parameter& parameter : found->parameters) {
        fitted.push_back(Convert({.name = parameter.name, .type = parameter.type}, arguments[fitted.size()]));
        detail::CompleteReferences(*parameter.type, fitted.back(), true);
    }
    detail::CallRpc(self, *found, fitted);
}

void Net::Run(Stage stage) {
    if (stage == Stage::Input) hub_->unshared.BeginFrame();
    if (stage == Stage::Streaming) hub_->unshared.EndFrame();
    if (stage == Stage::Input) hub_->players.TakeArrivals();
    if (stage == Stage::TickStart) hub_->players.BeginTick();
    hub_->lag.Run(stage);
    if (hub_->side != nullptr) hub_->side->Run(stage);
}

void Net::Ending() {
    const detail::ScopedMode busy(hub_->world, detail::ScopedMode::kBusy);
    while (!hub_->players.all().empty()) hub_->players.Remove(hub_->players.all().begin()->first);
}

void Net::Moved(Entity entity) {
    if (hub_->side != nullptr) hub_->side->Moved(entity);
}

void Net::Teleported(Entity entity) {
    hub_->lag.Teleported(entity);
    if (detail::IsPredicting(hub_->world)) hub_->smoothing.Jump(entity);
    if (hub_->side != nullptr) hub_->side->Teleported(entity);
}

// It may be on its way into a suspended chunk, of which there is no other sign.
void Net::Deactivating(Entity entity) { Moved(entity); }

Transform Net::Smoothed(Entity entity, const Transform& drawn) const { return hub_->smoothing.Apply(entity, drawn); }

Value Net::Save(const StateScope& scope) {
    if (!scope.whole_world) return {};
    Value state = hub_->players.Save();
    if (Value lag = hub_->lag.Save(); !lag.is_null()) state.As<Value::Map>().emplace_back("lag", std::move(lag));
    return state;
}

void Net::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return;
    hub_->players.Load(state);
    const Value* lag = state.Find("lag");
    hub_->lag.Load(lag != nullptr ? *lag : Value());
    if (hub_->side != nullptr) hub_->side->Replaced();
}

}  // namespace tickwork
