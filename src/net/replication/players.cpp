#include "net/replication/players.h"

#include "base/fail.h"
#include "net/replication/calls.h"
#include "net/replication/hub.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

constexpr double kLongestQueue = 1;    // seconds
constexpr double kLongestHold = 0.5;   // seconds for which the last input stands in for what has not come
constexpr double kTrimmingPeriod = 2;  // seconds

void Count(detail::Edges& edges, bool happened) {
    edges.for_frames += happened ? 1 : 0;
    edges.for_ticks += happened ? 1 : 0;
}

/// Presses and releases add up, so taking several at once loses none.
void TakeFromQueue(Player& player) {
    const TickInput& tick = player.queue.front();
    for (std::size_t i = 0; i < std::min(tick.size(), player.input.actions.size()); ++i) {
        detail::Action& action = player.input.actions[i];
        action.value = tick[i].value;
        Count(action.presses, tick[i].pressed);
        Count(action.releases, tick[i].released);
    }
    player.queue.pop_front();
}

void LetGo(Player& player) {
    for (detail::Action& action : player.input.actions) Count(action.releases, std::exchange(action.value, 0.0F) != 0);
}

Value SavePlayer(int number, const Player& player) {
    Value::Map actions;
    for (const detail::Action& action : player.input.actions) {
        actions.emplace_back(action.name, Value::List{action.value, action.presses.for_frames, action.presses.for_ticks,
                                                      action.releases.for_frames, action.releases.for_ticks});
    }
    Value::List queue;
    for (const TickInput& tick : player.queue) {
        Value::List items;
        for (const ActionInput& action : tick)
            items.emplace_back(Value::List{action.value, action.pressed, action.released});
        queue.emplace_back(std::move(items));
    }
    Fields saved{{"number", number},           {"viewpoint", player.viewpoint}, {"input", std::move(actions)},
                 {"queue", std::move(queue)},  {"received", player.received},   {"starved", player.starved},
                 {"shortest", player.shortest}};
    if (!player.persona.name.empty()) saved.emplace_back("name", player.persona.name);
    if (!player.persona.identity.empty()) saved.emplace_back("identity", player.persona.identity);
    if (player.grace) saved.emplace_back("grace", *player.grace);
    return saved;
}

const Value::List& Tuple(const Value& saved, std::size_t length) {
    if (saved.As<Value::List>().size() != length) Fail("a client's input is impossible");
    return saved.As<Value::List>();
}

std::int64_t SavedCount(const Value& saved, std::int64_t most = std::int64_t{1} << 60U) {
    if (saved.AsInteger() < 0 || saved.AsInteger() > most) Fail("a client's counter is at {}", saved.AsInteger());
    return saved.AsInteger();
}

Player LoadPlayer(const Value& saved, const detail::InputState& idle) {
    Player player{Entity(saved["viewpoint"].As<detail::EntityHandle>()), idle};
    for (detail::Action& action : player.input.actions) {
        if (saved["input"].Find(action.name) == nullptr) continue;
        const Value::List& state = Tuple(saved["input"][action.name], 5);
        action.value = state[0].As<float>();
        action.presses = {SavedCount(state[1]), SavedCount(state[2])};
        action.releases = {SavedCount(state[3]), SavedCount(state[4])};
    }
    for (const Value& tick : saved["queue"].As<Value::List>()) {
        TickInput& input = player.queue.emplace_back();
        for (const Value& action : tick.As<Value::List>()) {
            const Value::List& state = Tuple(action, 3);
            input.push_back({state[0].As<float>(), state[1].As<bool>(), state[2].As<bool>()});
        }
    }
    player.received = std::max(SavedCount(saved["received"]), std::ssize(player.queue));
    player.starved = SavedCount(saved["starved"]);
    player.shortest = SavedCount(saved["shortest"]);
    if (const Value* name = saved.Find("name")) player.persona.name = name->As<std::string>();
    if (const Value* identity = saved.Find("identity")) player.persona.identity = identity->As<std::string>();
    if (const Value* grace = saved.Find("grace")) player.grace = SavedCount(*grace);
    return player;
}

[[noreturn]] void FailNoClient(const World& world, int client) {
    Fail("there is no client {}{}", client, detail::IsClient(world) ? ": only the server has clients" : "");
}

std::int64_t ErrorsRaised(const World& world) {
    std::int64_t count = 0;
    for (const ReportedError& error : world.errors()) count += error.count;
    return count;
}

}  // namespace

Players::Players(World& world) : world_(world) {
    for (const auto& action : world.project().settings().input) idle_.actions.push_back({.name = action.first});
}

void Players::TakeArrivals() {
    const auto guarded = [this](auto action) {
        try {
            action();
        } catch (const Error&) {
            detail::ReportException(world_);  // Only a damaged save can bring one that was not vetted.
        }
    };
    const auto take = [this](const Arrival& arrival) {
        std::visit([&](const auto& what) { Take(arrival.client, what); }, arrival.what);
    };
    // A test client's input counts for this very frame, as the machine's own does.
    std::vector<Arrival> others;
    for (const std::string& bytes : detail::TakeArrivals(world_)) {
        guarded([&] {
            Arrival arrival = DecodeArrival(bytes);
            std::holds_alternative<TestInput>(arrival.what) ? take(arrival) : others.push_back(std::move(arrival));
        });
    }
    for (auto& [number, player] : players_) player.input.BeginFrame();
    for (const Arrival& arrival : others) guarded([&] { take(arrival); });
    GiveUpPlaces();
}

void Players::Take(int client, const TestInput& input) {
    const auto found = players_.find(client);
    if (found == players_.end() || found->second.grace || !world_.project().settings().input.contains(input.action))
        return;
    found->second.input.Apply(idle_.ChangeOf(input.action, input.value));
}

void Players::Take(int client, const Asked& asked) {
    const std::optional<std::string> refusal = Ask(client, asked.persona);
    if (Side* side = Hub::Of(world_).side) side->Answered(refusal);
}

std::optional<std::string> Players::Ask(int client, const Persona& persona) {
    last_number_ = std::max(last_number_, client);
    if (std::ranges::any_of(players_, [&](const auto& each) { return each.second.persona.ClashesWith(persona); }))
        return std::string(kNameTaken);

    Visitor visitor{client, persona};
    const detail::Scoped asking(asking_, &visitor);
    const std::int64_t errors = ErrorsRaised(world_);
    Announce(ClientTopic::kAsking, client);
    // A listener that failed half way has not agreed.
    if (!visitor.refusal && ErrorsRaised(world_) != errors) visitor.refusal = kCheckFailed;
    if (!visitor.refusal && IsAway(client)) Require(client).grace = GraceTicks();  // It has a scene to load.
    return visitor.refusal;
}

void Players::Refuse(int client, const std::string& reason) {
    if (asking_ == nullptr || asking_->client != client)
        Fail("client {} is not asking to join: Refuse is for a listener of client.asking, and Kick for later", client);
    if (!asking_->refusal) asking_->refusal = reason;
}

void Players::Announce(std::string_view topic, int client) {
    world_.Publish(topic, {.value = client, .text = PersonaFor(client).name});
}

void Players::Take(int client, const Joined& /*joined*/) { Take(client, JoinedAs()); }

void Players::Take(int client, const JoinedAs& joined) {
    const auto [player, is_new] = players_.try_emplace(client, Player{.input = idle_, .persona = joined.persona});
    if (!is_new) {
        if (std::exchange(player->second.grace, std::nullopt)) Announce(ClientTopic::kBack, client);
        return;
    }
    last_number_ = std::max(last_number_, client);
    const void* argument = &client;
    detail::TellEveryone(world_, Callback::ClientJoined, &argument);
}

int Players::AddUnconnected(const Persona& persona) {
    if (last_number_ == INT32_MAX) Fail("every client number has been used");
    const int known = NumberOf(persona);
    const int client = known != 0 ? known : last_number_ + 1;
    if (Ask(client, persona)) return 0;
    Take(client, JoinedAs{persona});
    Require(client).starved = TicksIn(world_, kLongestHold);
    return client;
}

void Players::Take(int client, const Left& /*left*/) { Remove(client); }

void Players::Take(int client, const Lost& /*lost*/) { Disconnect(client); }

void Players::Disconnect(int client) {
    const auto found = players_.find(client);
    if (found == players_.end() || found->second.grace) return;
    Player& player = found->second;
    if (player.persona.identity.empty() || GraceTicks() == 0) return Remove(client);
    // Its next connection counts its ticks from 1 again.
    LetGo(player);
    player = {.viewpoint = player.viewpoint, .input = player.input, .persona = player.persona, .grace = GraceTicks()};
    Announce(ClientTopic::kAway, client);
}

void Players::GiveUpPlaces() {
    std::vector<int> overdue;
    for (const auto& [number, player] : players_) {
        if (player.grace == 0) overdue.push_back(number);
    }
    for (const int client : overdue) Remove(client);
}

std::int64_t Players::GraceTicks() const {
    const double seconds = world_.project().Settings<NetSettings>().rejoin_grace;
    return seconds > 0 ? TicksIn(world_, seconds) : 0;
}

void Players::Remove(int client) {
    const auto removed = players_.extract(client);
    if (!removed) return;
    Visitor visitor{client, removed.mapped().persona};
    const detail::Scoped leaving(leaving_, &visitor);
    const void* argument = &client;
    detail::TellEveryone(world_, Callback::ClientLeft, &argument);
    const bool destroys = world_.project().Settings<NetSettings>().when_owner_leaves == WhenOwnerLeaves::Destroy;
    for (const auto& [self, replicated] : world_.View<Replicated>()) {
        if (replicated.owner != client) continue;
        if (destroys) {
            self.entity().Destroy();
        } else {
            replicated.owner = 0;
        }
    }
}

void Players::Take(int client, const Inputs& inputs) {
    const auto found = players_.find(client);
    if (found == players_.end()) return;
    Player& player = found->second;
    player.queue.insert(player.queue.end(), inputs.ticks.begin(), inputs.ticks.end());
    player.received = std::max(inputs.last, std::ssize(player.queue));
    // A client that ticks too fast gains nothing by it.
    while (std::ssize(player.queue) > TicksIn(world_, kLongestQueue) + 1) TakeFromQueue(player);
}

void Players::Take(int client, const RemoteCall& call) {
    // The entity may have been destroyed or given away while the call was on its way, which is nobody's fault.
    const Entity entity = world_.FindById(call.entity);
    const Replicated* replicated = entity.alive() ? Peek<Replicated>(entity) : nullptr;
    if (replicated == nullptr || replicated->owner != client || !players_.contains(client)) return;
    VetCall(world_, call, Rpc::Server);
    RunCall(entity, call);
}

void Players::Take(int client, const Sight& sight) { Hub::Of(world_).lag.Take(client, sight); }

void Players::Take(int client, const SightedCall& sighted) {
    const auto calling = Hub::Of(world_).lag.DuringCall(client, sighted.shown);
    Take(client, sighted.call);
}

void Players::BeginTick() {
    for (auto& [number, player] : players_) {
        if (player.grace > 0) --*player.grace;
        FeedTick(player);
        player.input.BeginTick();
    }
}

void Players::FeedTick(Player& player) const {
    const int cushion = TicksIn(world_, world_.project().Settings<NetSettings>().input_buffer);
    if (std::ssize(player.queue) > (player.starved > 0 ? cushion : 0)) {
        TakeFromQueue(player);
        player.starved = 0;
    } else if (++player.starved == TicksIn(world_, kLongestHold)) {
        LetGo(player);
    }
    // What was never needed in a whole period is only delay.
    player.shortest = std::min(player.shortest, std::ssize(player.queue));
    if (world_.tick() % TicksIn(world_, kTrimmingPeriod) != 0) return;
    if (player.shortest > std::int64_t{2} * cushion + 1) {
        for (; player.shortest > cushion; --player.shortest) TakeFromQueue(player);
    }
    player.shortest = std::ssize(player.queue);
}

Player& Players::Require(int client) {
    const auto found = players_.find(client);
    if (found == players_.end()) FailNoClient(world_, client);
    return found->second;
}

int Players::NumberOf(const Persona& persona) const {
    const auto found =
        std::ranges::find_if(players_, [&](const auto& each) { return each.second.persona.IsSamePlayer(persona); });
    return found != players_.end() ? found->first : 0;
}

const Persona& Players::PersonaFor(int client) const {
    for (const Visitor* visitor : {asking_, leaving_}) {
        if (visitor != nullptr && visitor->client == client) return visitor->persona;
    }
    const auto found = players_.find(client);
    if (found == players_.end()) FailNoClient(world_, client);
    return found->second.persona;
}

bool Players::IsAway(int client) const {
    const auto found = players_.find(client);
    return found != players_.end() && found->second.grace;
}

Value Players::Save() const {
    if (last_number_ == 0) return {};
    Value::List clients;
    for (const auto& [number, player] : players_) clients.push_back(SavePlayer(number, player));
    return Fields{{"last_client", last_number_}, {"clients", std::move(clients)}};
}

void Players::Load(const Value& state) {
    players_.clear();
    last_number_ = 0;
    if (state.is_null()) return;
    last_number_ = static_cast<int>(SavedCount(state["last_client"], INT32_MAX));
    for (const Value& saved : state["clients"].As<Value::List>())
        players_[static_cast<int>(SavedCount(saved["number"], last_number_))] = LoadPlayer(saved, idle_);
}

}  // namespace tickwork::net
