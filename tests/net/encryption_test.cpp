// What someone on the path of the simulated network can and cannot do.

#include "net/common/secure_transport.h"
#include "net/lan.h"
#include "net/replication/packets.h"
#include "net/tap.h"

namespace tickwork::test {
namespace {

using Delivery = Transport::Delivery;
using Outcome = net::Cipher::Outcome;

constexpr const char* kKey = "correct horse battery staple";

/// The two ends of a connection.
struct Ciphers {
    explicit Ciphers(const char* client_key = kKey)
        : client(client_half.Finish(net::Role::Client, server_half.public_key(), net::SharedKey(client_key))),
          server(server_half.Finish(net::Role::Server, client_half.public_key(), net::SharedKey(kKey))) {}

    std::string Seal(Delivery delivery) { return client.Seal("words", delivery).value_or(""); }
    Outcome Open(std::string bytes) {
        const Outcome outcome = server.Open(bytes);
        EXPECT_EQ(bytes == "words", outcome == Outcome::Opened);
        return outcome;
    }

    net::KeyExchange client_half;
    net::KeyExchange server_half;
    net::Cipher client;
    net::Cipher server;
};

TEST(Cipher, OpensNothingThatWasChangedOrCutShort) {
    Ciphers ends;
    for (const Delivery delivery : {Delivery::Reliable, Delivery::Unreliable}) {
        const std::string sealed = ends.Seal(delivery);
        EXPECT_LE(sealed.size(), 5 + net::Cipher::kOverhead);
        for (std::size_t bit = 0; bit < 8 * sealed.size(); ++bit) {
            std::string changed = sealed;
            changed[bit / 8] = static_cast<char>(static_cast<unsigned char>(changed[bit / 8]) ^ (1U << (bit % 8)));
            EXPECT_NE(ends.Open(changed), Outcome::Opened) << bit;
            EXPECT_NE(ends.Open(sealed.substr(0, bit / 8)), Outcome::Opened) << bit;
        }
        EXPECT_EQ(ends.Open(sealed), Outcome::Opened);
    }
}

TEST(Cipher, OpensReliableMessagesOnlyInTheirTurn) {
    Ciphers ends;
    const std::string first = ends.Seal(Delivery::Reliable);
    const std::string second = ends.Seal(Delivery::Reliable);
    EXPECT_EQ(ends.Open(second), Outcome::Broken);
    EXPECT_EQ(ends.Open(first), Outcome::Opened);
    EXPECT_EQ(ends.Open(first), Outcome::Broken);
}

TEST(Cipher, OpensUnreliableMessagesOnceInAnyOrderWithinItsWindow) {
    Ciphers ends;
    std::vector<std::string> sealed(net::Cipher::kWindow + 2);
    for (std::string& each : sealed) each = ends.Seal(Delivery::Unreliable);
    for (const std::size_t index : {std::size_t{5}, std::size_t{3}, sealed.size() - 1, std::size_t{2}}) {
        EXPECT_EQ(ends.Open(sealed[index]), Outcome::Opened) << index;
        EXPECT_EQ(ends.Open(sealed[index]), Outcome::Repeated) << index;
    }
    EXPECT_EQ(ends.Open(sealed[3]), Outcome::Repeated);
    EXPECT_EQ(ends.Open(sealed[1]), Outcome::Repeated);
}

TEST(Cipher, FitsOneConnectionOneDirectionAndOneKey) {
    Ciphers ends;
    EXPECT_EQ(ends.Open(Ciphers().Seal(Delivery::Unreliable)), Outcome::Forged);
    EXPECT_EQ(ends.Open(ends.server.Seal("words", Delivery::Unreliable).value_or("")), Outcome::Forged);
    for (const char* key : {"", "another key of some length"}) {
        Ciphers strangers(key);
        EXPECT_EQ(strangers.Open(strangers.Seal(Delivery::Reliable)), Outcome::Broken);
    }
    for (const std::string& impossible : {std::string(32, '\0'), std::string("short")})
        EXPECT_ERROR(ends.client_half.Finish(net::Role::Client, impossible, net::SharedKey("")), "is impossible");
}

class Encryption : public Lan {
protected:
    void HostGame(const std::string& key) {
        Script(R"(class Radio : Component { [Replicated] string password = "swordfish";
            void OnClientJoined(int client) override { password = "marlinspike"; } })");
        Host("- {name: Lighthouse, components: {Replicated: , Radio: }}", {.key = key});
    }

    Tap& DialTapped(const std::string& key) {
        auto tap = std::make_unique<Tap>(network.Connect());
        Tap& result = *tap;
        Dial(world->project(), std::move(tap), key);
        return result;
    }

    Client& last() { return *guests.back().client; }
};

TEST_F(Encryption, HidesTheGameWithAKeyOrWithout) {
    for (const char* key : {kKey, ""}) {
        guests.clear();
        server.reset();
        HostGame(key);
        const Tap& tap = DialTapped(key);
        Step(12);
        ASSERT_EQ(last().world().Find("Lighthouse").Components().at(1).Get("password"), Value("marlinspike"));
        for (const char* secret : {"horse", "Lighthouse", "marlinspike", "main"})
            EXPECT_FALSE(Contains(tap.traffic, secret)) << secret;
    }
}

TEST_F(Encryption, NeedsTheSameKeyAtBothEnds) {
    HostGame(kKey);
    EXPECT_EQ(Join().client->reason(), "the server asks for a key");
    EXPECT_EQ(Join("another key of some length").client->reason(), "the key is not the server's");
    EXPECT_EQ(last().state(), ClientState::Failed);
    EXPECT_EQ(last().world().frame(), 0);
    EXPECT_ERROR(Dial("short").printed, "at least 16 bytes");
    guests.clear();

    // An impostor can only make up what it cannot seal.
    DialTapped(kKey).alter = [](std::string& bytes) {
        if (net::Cipher::IsSealed(bytes)) bytes.back() ^= 1;
    };
    Step(12);
    EXPECT_EQ(last().reason(), "the server does not have the key");

    server.reset();
    HostGame("");
    EXPECT_EQ(Join(kKey).client->reason(), "the server has no key, so it cannot prove who it is");
}

TEST_F(Encryption, IgnoresWhatIsForgedOrRepeatedUpToALimit) {
    HostGame(kKey);
    Tap& tap = DialTapped(kKey);
    std::string last_heard;
    tap.alter = [&](const std::string& bytes) { last_heard = bytes; };
    Step(20);
    for (const std::string& forged :
         {Encode(net::Farewell{"go away"}), std::string(last_heard), std::string(40, '\xFF')}) {
        tap.planted = forged;
        tap.Say(forged);
        Step(2);
        ASSERT_EQ(last().state(), ClientState::Connected) << last().reason();
    }
    for (int i = 0; i < 2000; ++i) tap.Say(std::string(40, '\xFF'));
    Step(2);
    EXPECT_EQ(last().reason(), "too many packets are forged or repeated");
    EXPECT_TRUE(ServerNet().Clients().empty());
}

TEST_F(Encryption, EndsAConnectionWhoseReliableMessagesAreChanged) {
    HostGame("");
    Tap& tap = DialTapped("");
    Step(12);
    tap.Say(std::string(40, '\xFE'));
    Step(2);
    EXPECT_EQ(last().reason(), "a packet was changed on its way");
    EXPECT_TRUE(Contains(logged, "client 1 left: a packet was changed on its way"));
}

TEST_F(Encryption, LetsNothingButTheHandshakeThroughInTheClear) {
    HostGame("");
    Tap mock(network.Connect());
    mock.Receive();
    for (const net::Packet& packet : std::initializer_list<net::Packet>{
             net::Hello(), net::Offer{net::KeyExchange().public_key()}, net::Request()}) {
        mock.Say(Encode(packet));
    }
    Step(2);
    EXPECT_EQ(logged, "a client did not get in: the client sent bad data: its kind, 3, is unknown\n");
}

}  // namespace
}  // namespace tickwork::test
