#pragma once

#include <deque>
#include <limits>
#include <map>

#include "net/common/simulated_network.h"
#include "support/stage.h"
#include "tickwork/net/net.h"
#include "tickwork/net/session.h"
#include "tickwork/standard/standard.h"

namespace tickwork::test {

/// What is replicated in a world, by id, as text that is the same on every machine that agrees.
inline std::map<std::int64_t, std::string> SharedState(const World& world) {
    std::map<std::int64_t, std::string> state;
    for (const Entity entity : world.FindByComponent("Replicated")) {
        Value::List facts{entity.name(),           entity.parent(),         entity.active(),
                          entity.local_position(), entity.local_rotation(), entity.scale()};
        for (const Component& component : entity.Components()) {
            facts.emplace_back(Value::List{component.key(), component.type().name, component.enabled()});
            for (const Field& field : component.type().fields) {
                if (field.attributes.replicated) facts.push_back(component.Get(field.name));
            }
        }
        Value all(std::move(facts));
        ForEachLeaf(all, [](Value& leaf) {
            const auto* handle = leaf.If<detail::EntityHandle>();
            if (handle == nullptr) return;
            const Entity other(*handle);
            leaf = !other.alive() ? Value() : Of<Replicated>(other) ? Value(other.id()) : Value(other.path());
        });
        state[entity.id()] = all.ToString();
    }
    return state;
}

/// A server, which is the Staged world, and its clients on a simulated network.
class Lan : public Staged {
public:
    struct Guest {
        World* operator->() const { return &client->world(); }
        std::string Printed() { return std::exchange(printed, ""); }

        std::string printed;
        std::optional<Client> client;
    };

    Lan() { types = StandardTypes(); }

    void Script(std::string_view text) const { folder.Write("scripts/main.as", text); }

    void Host(std::string_view entities, ServerOptions options = {}) { Host(Load(entities), std::move(options)); }

    void Host(const Project& project, ServerOptions options = {}) {
        world.emplace(project,
                      WorldOptions{.print = [this](std::string_view line) { (printed += line) += ' '; },
                                   .report = [this](const Diagnostic& error) { reported += error.ToString(); }});
        options.log = [this](std::string_view line) { (logged += line) += '\n'; };
        options.stall_seconds = stall_seconds;
        server.emplace(*world, network.Listen(), std::move(options));
    }

    /// It has yet to get through the handshake.
    Guest& Dial(const Project& project, std::unique_ptr<Transport> transport, const std::string& key = "",
                const Credentials& credentials = {}) {
        Guest& guest = guests.emplace_back();
        const WorldOptions options{
            .print = [&guest](std::string_view line) { (guest.printed += line) += ' '; },
            .report = [this](const Diagnostic& error) { reported += "client: " + error.ToString(); }};
        guest.client.emplace(project, std::move(transport), ClientOptions{key, options, credentials});
        return guest;
    }
    Guest& Dial(const std::string& key = "") { return Dial(world->project(), network.Connect(), key); }

    /// Runs until it is in or refused, and then until it has had its first updates.
    Guest& Join(const std::string& key = "") {
        Guest& guest = Dial(key);
        while (guest.client->state() == ClientState::Connecting) Step();
        Step(12 + static_cast<int>(network.weather.delay * 150));
        return guest;
    }

    void Step(int frames = 1) {
        const Duration length = FrameLength(0, 60);
        for (int i = 0; i < frames; ++i) {
            network.Pass(length);
            if (server) server->RunFrame(length);
            for (Guest& guest : guests) {
                if (guest.client && guest.client->state() <= ClientState::Connected) guest.client->RunFrame(length);
            }
        }
    }

    std::string Printed() { return std::exchange(printed, ""); }
    [[nodiscard]] Net& ServerNet() { return world->System<Net>(); }

    std::string logged;
    double stall_seconds = std::numeric_limits<double>::infinity();  ///< So that a slow machine logs nothing more.
    net::SimulatedNetwork network;
    std::optional<Server> server;
    std::deque<Guest> guests;
};

}  // namespace tickwork::test
