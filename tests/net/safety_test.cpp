// Bad input, from mock peers on the simulated network.

#include "net/common/secure_transport.h"
#include "net/lan.h"
#include "net/replication/packets.h"
#include "net/tap.h"
#include "world/modules.h"

namespace tickwork::test {
namespace {

/// Stands between a client and a server that have no key, and is to each the other. So its Tap sees packets unsealed.
class Relay final : public Transport {
public:
    explicit Relay(std::unique_ptr<Transport> to_server)
        : tap(std::make_unique<net::SecureTransport>(std::move(to_server), net::Role::Client, "")) {}

    std::optional<Event> Receive() override {
        Flush();
        return client_end_->Receive();
    }
    void Send(Peer peer, std::string_view bytes, Delivery delivery) override {
        client_end_->Send(peer, bytes, delivery);
    }
    void Close(Peer peer) override { client_end_->Close(peer); }
    void Flush() override {
        while (const std::optional<Event> event = tap.Receive()) Pass(*event, to_client_, 1);
        while (const std::optional<Event> event = to_client_.Receive()) Pass(*event, tap, tap.peer);
    }

    Tap tap;

private:
    static void Pass(const Event& event, Transport& to, Peer peer) {
        if (event.kind == Event::Kind::Received) to.Send(peer, event.bytes, Delivery::Reliable);
        if (event.kind == Event::Kind::Closed) to.Close(peer);
    }

    net::SimulatedNetwork near_;
    net::SecureTransport to_client_{near_.Listen(), net::Role::Server, ""};
    std::unique_ptr<Transport> client_end_ = near_.Connect();
};

class Safety : public Lan {
protected:
    void HostGame(const std::string& settings = "") {
        folder.Write("tickwork.yaml", "input: {go: [w]}\n" + settings);
        Script(R"(class Gun : Component {
            [Replicated] float heat;
            [Replicated] array<Entity> targets;
            private int secret;
            void Cheat() { Print("cheat"); }
            [ServerRpc] void Fire(float power) { heat = power; }
            [ClientRpc] void Flash() {}
        })");
        Host(
            "- {name: A, components: {Replicated: {owner: 2}, Gun: {targets: [A]}, Character: }, children: [{name: "
            "B}]}");
    }

    Tap& DialTapped() {
        auto relay = std::make_unique<Relay>(network.Connect());
        Tap& tap = relay->tap;
        Dial(world->project(), std::move(relay));
        return tap;
    }

    net::RemoteCall CallOf(std::string_view method, std::string arguments) {
        const detail::ProjectData& project = world->project().data();
        const detail::ComponentType& gun = *project.FindType("Gun");
        const auto index = std::ranges::find(gun.methods, method, &Method::name) - gun.methods.begin();
        return {1, {gun.id, *project.keys.Find("Gun")}, static_cast<std::uint32_t>(index), std::move(arguments)};
    }
};

TEST_F(Safety, AnotherVersionProjectOrOneTooManyIsToldWhy) {
    HostGame("net: {max_clients: 1}");
    const auto reason_with = [&](const LoadOptions& options) {
        Guest& guest = Dial(LoadProject(folder.path(), types, options), network.Connect());
        Step(8);
        return guest.client->reason();
    };
    EXPECT_EQ(reason_with({{{"tick_rate", "30"}}}), "the project differs from the server's in the setting tick_rate");
    EXPECT_EQ(reason_with({{{"seed", "4"}, {"net.timeout", "3"}}}), "");
    EXPECT_EQ(reason_with({}), "the server is full");
    folder.Write("scripts/more.as", "// Another file.");
    EXPECT_EQ(reason_with({}), "the project differs from the server's in the file scripts/more.as");

    Tap mock(network.Connect());
    mock.Receive();
    mock.Say(Encode(net::Hello{99}));
    Step(2);
    while (mock.Receive()) continue;
    EXPECT_TRUE(Contains(mock.traffic, "the server has protocol version 2, and the client 99"));
}

TEST_F(Safety, UnfinishedHandshakesAreFewAndShortAndLockNobodyOut) {
    HostGame("net: {max_clients: 1}");
    std::vector<std::unique_ptr<Transport>> idle(20);
    for (auto& transport : idle) transport = network.Connect();
    Step();
    EXPECT_EQ(Join().client->state(), ClientState::Connected);
    EXPECT_EQ(std::ranges::count(logged, '\n'), 4 + 1);
    Step(300);
    EXPECT_EQ(std::ranges::count(logged, '\n'), 20 + 1);
    EXPECT_TRUE(Contains(logged, "the handshake took too long"));
}

TEST_F(Safety, BadDataDropsThatClientAndNothingElse) {
    using namespace std::string_literals;
    HostGame();
    Guest& bystander = Join();
    struct Offence {
        std::string bytes;
        int times;
        std::string reason;
    };
    const std::vector<Offence> offences{
        {"\xFF\xFF", 1, "is unknown"},
        {"", 1, "cut short"},
        {std::string(40'000, '\x0A'), 1, "larger than"},
        {Encode(net::Request()), 1, "out of turn"},
        {Encode(net::Removals{{1}}), 1, "only a server may send that"},
        {Encode(net::Report{1, {}, {900, {{{}, {}}}}}), 1, "does not match the project's actions"},
        {Encode(net::SightedCall{0, CallOf("Cheat", "")}), 1, "no RPC for it to call"},
        {Encode(net::SightedCall{0, CallOf("Flash", "")}), 1, "no RPC for it to call"},
        {Encode(net::SightedCall{0, CallOf("Fire", "\0\0\xC0\x7F"s)}), 1, "not finite"},
        {Encode(net::SightedCall{0, CallOf("Fire", "\0\0"s)}), 1, "cut short"},
        {Encode(net::SightedCall{0, CallOf("Fire", "\0\0\0\0"s)}), 1300, "250 calls a second"},
        {Encode(net::Report{1}), 3200, "packets a second"},
    };
    for (const Offence& offence : offences) {
        Tap& tap = DialTapped();
        Step(8);
        ASSERT_EQ(guests.back().client->state(), ClientState::Connected);
        for (int i = 0; i < offence.times; ++i) tap.Say(offence.bytes);
        Step(2);
        EXPECT_EQ(guests.back().client->state(), ClientState::Failed) << offence.reason;
        EXPECT_TRUE(Contains(guests.back().client->reason(), offence.reason));
    }
    EXPECT_EQ(Printed(), "");
    EXPECT_EQ(ServerNet().Clients(), std::vector{1});
    EXPECT_EQ(bystander.client->state(), ClientState::Connected);
}

TEST_F(Safety, AClientLeavesAServerThatSendsNonsense) {
    HostGame("net: {when_owner_leaves: release}");
    const net::Description::Member gun = CallOf("Fire", "").component;
    const auto described = [](net::Description description) {
        return Encode(net::Descriptions{{}, {std::move(description)}});
    };
    const std::vector<std::pair<std::string, std::string>> offences{
        {"\x09", "cut short"},
        {Encode(net::Report()), "only a client may send that"},
        {Encode(net::SceneChange{"../../etc/passwd"}), "scene"},
        {Encode(net::ChunkChange{"nowhere", true}), "scene"},
        {described({.id = 9, .source = 77}), "no prefab or scene 77"},
        {described({.id = 9, .name = "a/b"}), "cannot be an entity's name"},
        {described({.id = 9, .members = {{9999, 0}}}), "no component type"},
        {described({.id = 9, .members = {gun, gun}}), "twice"},
        {described({.id = 9, .members = {gun}, .parts = {{0, 2, {}, 0, "\x01"}}}), "Gun.secret is private"},
        {described({.id = 9, .members = {gun}, .parts = {{0, 0, {}, 0, "\xFF\xFF\xFF\xFF"}}}), "not finite"},
        {Encode(net::Update{1, {999}, 0, {{.replica = 1, .values = {{99}}}}}), "no shared field"},
        {Encode(CallOf("Cheat", "")), "no RPC for it to call"},
        {Encode(net::Farewell{"\x1B[2Jgone"}), " [2Jgone"},
    };
    for (const auto& [bytes, reason] : offences) {
        Tap& tap = DialTapped();
        Step(12);
        tap.planted = bytes;
        Step();
        EXPECT_EQ(guests.back().client->state(), ClientState::Failed) << reason;
        EXPECT_TRUE(Contains(guests.back().client->reason(), reason));
        EXPECT_FALSE(guests.back()->FindById(9).alive());
    }
}

TEST_F(Safety, AClientOutlivesRandomDamageToWhatItIsSent) {
    HostGame("net: {when_owner_leaves: release}");
    RandomGenerator random{5};
    int refusals = 0;
    for (int trial = 0; trial < 40; ++trial) {
        DialTapped().alter = [&](std::string& bytes) {
            if (bytes.front() < 7) return;  // The handshake and the scene.
            char& byte = bytes[random.Bits() % bytes.size()];
            byte = static_cast<char>(static_cast<unsigned char>(byte) ^ (1U << (random.Bits() % 8)));
        };
        Step(12);
        refusals += guests.back().client->state() == ClientState::Failed ? 1 : 0;
        guests.clear();
    }
    EXPECT_GT(refusals, 5);
    TakeErrors();  // Damage that still makes sense may be an error of the game's.
    EXPECT_TRUE(world->errors().empty());
}

TEST_F(Safety, AKickGivesItsReason) {
    HostGame();
    Guest& guest = Join();
    EXPECT_ERROR(ServerNet().Kick(5, ""), "there is no client 5");
    ServerNet().Kick(1, "manners");
    Step(3);
    EXPECT_EQ(guest.client->reason(), "manners");
    EXPECT_TRUE(ServerNet().Clients().empty());
}

// This opens no socket.
TEST(Addresses, OnlyLoopbackIsLoopback) {
    for (const char* address : {"127.0.0.1", "127.255.0.9"}) EXPECT_TRUE(IsLoopback(address));
    for (const char* address : {"0.0.0.0", "192.0.2.1", "1.0.0.127", "128.0.0.1"}) EXPECT_FALSE(IsLoopback(address));
    for (const char* address : {"", "127.1", "127.0.0.1.example", "::1"})
        EXPECT_ERROR(IsLoopback(address), "not an IPv4 address");
    // With no room for peers it would fail before the socket even if it let the address pass.
    EXPECT_ERROR(Listen({.address = "0.0.0.0", .most_peers = 0}), "needs allow_remote");
    EXPECT_ERROR(Listen({.address = "0.0.0.0", .allow_remote = true, .most_peers = 0}), "most_peers");
}

}  // namespace
}  // namespace tickwork::test
