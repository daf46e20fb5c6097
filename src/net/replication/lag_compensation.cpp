#include "net/replication/lag_compensation.h"

#include "base/fail.h"
#include "net/common/bits.h"

namespace tickwork::net {

double LagCompensation::Reach() const {
    return world_.project().Settings<NetSettings>().lag_compensation * world_.project().settings().tick_rate;
}

void LagCompensation::Take(int client, const Sight& sight) {
    if (players_.all().contains(client)) sights_[client] = sight;
}

// A tick's poses are those that an update would send: at the frame's end, unless another tick comes first.
void LagCompensation::Run(Stage stage) {
    if (stage == Stage::TickStart) Record(world_.tick() - 1);
    if (stage == Stage::BetweenFrames) Record(world_.tick());
}

void LagCompensation::Record(Serial tick) {
    std::erase_if(sights_, [&](const auto& sight) {
        return !players_.all().contains(sight.first) || players_.IsAway(sight.first) || Reach() == 0;
    });
    if (sights_.empty()) return history_.Clear();
    history_.Record(tick, tick - static_cast<Serial>(std::ceil(Reach())));
}

std::optional<double> LagCompensation::ShownTick(int client) const {
    const auto player = players_.all().find(client);
    if (player == players_.all().end()) return std::nullopt;
    if (call_.client == client) return static_cast<double>(call_.shown) / kShownSteps;
    const auto sight = sights_.find(client);
    if (sight == sights_.end()) return std::nullopt;
    // The input in use is older than the latest, and what the client shows moves on by a tick with each.
    const Serial waiting = sight->second.input - player->second.input_used();
    return (static_cast<double>(sight->second.shown) / kShownSteps) - static_cast<double>(waiting);
}

std::vector<physics::Displaced> LagCompensation::SeenBy(int client) const {
    const std::optional<double> shown = ShownTick(client);
    if (!shown) return {};
    const auto now = static_cast<double>(world_.tick());
    std::vector<physics::Displaced> seen = history_.At(std::clamp(*shown, now - Reach(), now));
    // What it predicts, it sees where its own input has taken it.
    std::erase_if(seen, [&](const physics::Displaced& body) {
        const Entity anchor = AnchorOf(body.entity);
        return anchor == Entity() || PredictorOf(*Peek<Replicated>(anchor)) == client;
    });
    return seen;
}

Value LagCompensation::Save() const {
    if (sights_.empty()) return {};
    Value::List sights;
    for (const auto& [client, sight] : sights_)
        sights.emplace_back(Fields{{"client", client}, {"input", sight.input}, {"shown", sight.shown}});
    return Fields{{"sights", std::move(sights)}, {"poses", history_.Save()}};
}

void LagCompensation::Load(const Value& state) {
    sights_.clear();
    history_.Clear();
    if (state.is_null()) return;
    const auto count = [](const Value& saved, std::int64_t most) {
        if (saved.AsInteger() < 0 || saved.AsInteger() > most) Fail("what a client saw is impossible");
        return saved.AsInteger();
    };
    constexpr auto kMost = static_cast<std::int64_t>(kLargestCount);
    for (const Value& saved : state["sights"].As<Value::List>()) {
        sights_[static_cast<int>(count(saved["client"], INT32_MAX))] = {count(saved["input"], kMost),
                                                                        count(saved["shown"], kMost)};
    }
    history_.Load(state["poses"]);
}

}  // namespace tickwork::net
