// Who is let in, whose place is kept, and what the server measures meanwhile.

#include "base/files.h"
#include "net/lan.h"
#include "net/replication/persona.h"
#include "tickwork/state/replay.h"

namespace tickwork::test {
namespace {

class Admission : public Lan {
protected:
    void HostGame(const std::string& net_settings = "", ServerOptions options = {}) {
        folder.Write("tickwork.yaml", "input: {go: [w]}\nnet: {" + net_settings + "}");
        folder.Write("prefabs/pawn.yaml", "components: {Replicated: , Pawn: }");
        Script(R"(
            class Door : Component {
                void OnCreate() override {
                    Subscribe("client.asking", Listener(Vet));
                    Subscribe("client.away", Listener(Away));
                    Subscribe("client.back", Listener(Back));
                }
                void Vet(const Message &in asking) {
                    if (asking.text == "mallory") net.Refuse(asking.value, "not you");
                    if (asking.text == "glitch") net.NameOf(-1);
                }
                void Away(const Message &in message) { Print("away:" + message.text); }
                void Back(const Message &in message) { Print("back:" + message.text); }
                void OnClientJoined(int client) override {
                    Print("joined:" + net.NameOf(client));
                    Entity pawn = world.Spawn("pawn");
                    pawn.name = "Pawn" + client;
                    Replicated::Of(pawn).owner = client;
                }
                void OnClientLeft(int client) override { Print("left:" + net.NameOf(client)); }
            }
            class Pawn : Component {
                void OnTick(float dt) override { entity.Translate(vec3(0, 0, input.Axis("go"))); }
            })");
        Host("- components: {Door: }", std::move(options));
    }

    Guest& JoinAs(const Credentials& credentials) {
        Guest& guest = Dial(world->project(), network.Connect(), "", credentials);
        Step(12);
        return guest;
    }

    /// Returns how far its pawn went on the server.
    float Walk(Guest& guest) {
        const Entity pawn = world->Find(fmt::format("Pawn{}", NumberOf(guest)));
        const float before = pawn.position().z;
        guest->input().Set("go", 1);
        Step(5);
        guest->input().Set("go", 0);
        Step(10);
        return pawn.position().z - before;
    }

    static int NumberOf(const Guest& guest) { return guest->System<Net>().client(); }

public:
    const Credentials ann{"ann", "the secret of ann"};
    const Credentials bob{"bob", "the secret of bob"};
};

TEST_F(Admission, APlayerWhoComesBackInTimeHasTheirEntitiesAgain) {
    HostGame("rejoin_grace: 1");
    Guest& first = JoinAs(ann);
    EXPECT_EQ(Walk(first), 5);
    first->input().Set("go", 1);
    Step(5);
    first.client->Leave();
    Step(2);
    EXPECT_EQ(Printed(), "joined:ann away:ann ");
    EXPECT_TRUE(ServerNet().IsAway(1));
    const float left_at = world->Find("Pawn1").position().z;

    Guest& second = JoinAs(ann);
    EXPECT_EQ(Printed(), "back:ann ");
    EXPECT_EQ(world->Find("Pawn1").position().z, left_at);
    EXPECT_TRUE(second->System<Net>().Owns(second->Find("Pawn1")));
    EXPECT_EQ(Walk(second), 5);

    second.client->Leave();
    Step(60);
    EXPECT_EQ(Printed(), "away:ann ");
    Step(2);
    EXPECT_EQ(Printed(), "left:ann ");
    EXPECT_FALSE(world->Find("Pawn1").alive());
    EXPECT_EQ(NumberOf(JoinAs(ann)), 2);
}

TEST_F(Admission, ANameAloneTakesNobodysPlace) {
    HostGame();
    Guest& real = JoinAs(ann);
    for (const bool is_away : {false, true}) {
        if (is_away) real.client->Leave();
        // The third has read the server's save.
        for (const std::string& token : {std::string(), bob.token, ServerNet().IdentityOf(1)}) {
            const Client& impostor = *JoinAs({"ann", token}).client;
            EXPECT_EQ(impostor.reason(), "another player has that name");
            EXPECT_FALSE(impostor.worth_retrying());
        }
    }
    EXPECT_EQ(Printed(), "joined:ann away:ann ");
}

TEST_F(Admission, NoPlaceIsKeptWithoutATokenOrAfterAKick) {
    HostGame();
    JoinAs({"guest"}).client->Leave();
    Step(2);
    EXPECT_EQ(Printed(), "joined:guest left:guest ");

    const Guest& kicked = JoinAs(ann);
    JoinAs(bob).client->Leave();
    Step(2);
    for (const int client : ServerNet().Clients()) ServerNet().Kick(client, "manners");
    Step(2);
    EXPECT_EQ(Printed(), "joined:ann joined:bob away:bob left:ann left:bob ");
    EXPECT_FALSE(kicked.client->worth_retrying());
}

TEST_F(Admission, ANewConnectionReplacesOneThatStillStands) {
    HostGame("max_clients: 1");
    const Guest& old = JoinAs(ann);
    Guest& fresh = JoinAs(ann);
    EXPECT_EQ(old.client->reason(), "the player has joined from somewhere else");
    EXPECT_FALSE(old.client->worth_retrying());
    EXPECT_EQ(Printed(), "joined:ann away:ann back:ann ");
    EXPECT_EQ(Walk(fresh), 5);
}

TEST_F(Admission, WithoutAGraceTimeEveryConnectionIsANewPlayer) {
    HostGame("rejoin_grace: 0");
    JoinAs(ann);
    EXPECT_EQ(NumberOf(JoinAs(ann)), 2);
    EXPECT_EQ(Printed(), "joined:ann left:ann joined:ann ");
}

TEST_F(Admission, AFullOrDrainingServerTakesOnlyThoseWhoComeBack) {
    HostGame("max_clients: 1");
    JoinAs(ann).client->Leave();
    EXPECT_EQ(JoinAs(bob).client->reason(), net::kServerFull);
    EXPECT_TRUE(guests.back().client->worth_retrying());
    server->Drain();
    EXPECT_EQ(JoinAs(bob).client->reason(), net::kServerDraining);
    EXPECT_EQ(NumberOf(JoinAs(ann)), 1);
}

TEST_F(Admission, APlaceThatIsGivenUpDuringTheLoadIsNotTakenUp) {
    HostGame("rejoin_grace: 0.5");
    JoinAs(ann).client->Leave();
    Guest& slow = Dial(world->project(), network.Connect(), "", ann);
    Step(2);
    for (int i = 0; i < 40; ++i) server->RunFrame(FrameLength(0, 60));
    Step(4);
    EXPECT_EQ(slow.client->reason(), net::kGraceOver);
    EXPECT_EQ(Printed(), "joined:ann away:ann left:ann ");
}

TEST_F(Admission, AShutdownAtAnyStageOfTheHandshakeIsWorthRetrying) {
    HostGame();
    for (int frames = 1; frames <= 3; ++frames) {
        const Guest& guest = Dial();
        server->RunFrame(FrameLength(0, 60));
        Step(frames - 1);
        server->Close("back in a minute");
        Step(2);
        EXPECT_TRUE(guest.client->worth_retrying()) << guest.client->reason();
        server.reset();
        Host(Project(world->project()));
    }
}

TEST_F(Admission, TheHostAndTheGameEachMayRefuseAndAFailureOfEitherDoes) {
    HostGame("", {.admit = [&](const Credentials& credentials) -> std::optional<std::string> {
                 if (credentials.name == "bob") Fail("cannot look up {}", credentials.token);
                 if (credentials.token != ann.token) return "no ticket";
                 return std::nullopt;
             }});
    EXPECT_EQ(JoinAs({}).client->reason(), "no ticket");
    EXPECT_EQ(JoinAs(bob).client->reason(), net::kCheckFailed);
    EXPECT_EQ(JoinAs({"mallory", ann.token}).client->reason(), "not you");
    EXPECT_EQ(guests.back()->frame(), 0);
    EXPECT_EQ(JoinAs({"glitch", ann.token}).client->reason(), net::kCheckFailed);
    EXPECT_TRUE(Contains(TakeErrors(), "there is no client -1"));
    EXPECT_EQ(JoinAs(ann).client->state(), ClientState::Connected);
    EXPECT_EQ(Printed(), "joined:ann ");
    EXPECT_EQ(logged.find("secret"), std::string::npos) << logged;
    EXPECT_ERROR(ServerNet().Refuse(NumberOf(guests.back()), "too late"), "is not asking to join");
}

TEST_F(Admission, PlacesSurviveARestartFromASave) {
    HostGame();
    JoinAs(bob).client->Leave();
    const Guest& connected = JoinAs(ann);
    JoinAs({});
    const std::string save = SaveToBytes(*world);
    server.reset();
    Step();
    EXPECT_TRUE(connected.client->worth_retrying());

    Host(Project(world->project()));
    LoadFromBytes(*world, save);
    printed.clear();
    Guest& second = JoinAs(ann);
    EXPECT_EQ(NumberOf(second), 2);
    EXPECT_EQ(Walk(second), 5);
    EXPECT_EQ(NumberOf(JoinAs(bob)), 1);
    EXPECT_EQ(Printed(), "away:ann left: back:ann back:bob ");
}

TEST_F(Admission, ALoadGivesNobodyAnothersEntities) {
    HostGame();
    JoinAs(ann).client->Leave();
    const std::string save = SaveToBytes(*world);
    server.reset();

    Host(Project(world->project()));
    const Guest& other = JoinAs(bob);
    ASSERT_EQ(NumberOf(other), 1);
    LoadFromBytes(*world, save);
    Step(2);
    EXPECT_EQ(other.client->reason(), net::kServerLoaded);
    EXPECT_TRUE(ServerNet().IsAway(1));
    EXPECT_EQ(NumberOf(JoinAs(bob)), 2);
}

TEST_F(Admission, AllOfItReplaysAndNoFileHoldsAToken) {
    HostGame("rejoin_grace: 0.5");
    const std::filesystem::path recording = folder.path() / "run.replay";
    {
        const Recorder recorder(*world, recording, {.host_edits = false});
        const Verifier verifier(*world);
        JoinAs({"mallory", bob.token});
        JoinAs(ann).client->Leave();
        JoinAs(ann).client->Leave();
        Step(2);
        Save(*world, folder.path() / "away.save");
        Step(32);
        EXPECT_FALSE(verifier.divergence());
    }
    ASSERT_EQ(printed, "joined:ann away:ann back:ann away:ann left:ann ");

    std::string again;
    Replay replay(recording);
    replay.Begin(world->project(), {.print = [&](std::string_view line) { (again += line) += ' '; }});
    while (replay.Step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(again, printed);

    // Input is not compressed, so what the recording has of a player can be found in its bytes.
    for (const std::string& kept : {ReadFile(recording), Inspect(folder.path() / "away.save")}) {
        EXPECT_NE(kept.find(net::PersonaOf(ann).identity), std::string::npos);
        EXPECT_EQ(kept.find("secret"), std::string::npos);
    }
}

TEST_F(Admission, TheFiguresFollowTheNetwork) {
    stall_seconds = 0;
    network.weather.delay = 0.1;
    HostGame();
    Dial(world->project(), network.Connect(), "", ann);
    Dial(world->project(), network.Connect(), "", {"mallory"});
    Step(120);
    const ServerStats stats = server->stats();
    ASSERT_EQ(stats.clients.size(), 1);
    EXPECT_EQ(stats.clients[0].name, "ann");
    EXPECT_NEAR(stats.clients[0].round_trip.value_or(0), 0.22, 0.03);
    EXPECT_EQ(stats.bytes.sent, network.bytes_to_clients);
    EXPECT_GT(stats.clients[0].bytes.received, 0);
    EXPECT_LT(stats.clients[0].bytes.received, stats.bytes.received);
    EXPECT_EQ(stats.joins, 1);
    EXPECT_EQ(stats.failed_joins, 1);
    EXPECT_EQ(stats.frames.count, 120);
    EXPECT_EQ(stats.frames.stalls, 120);
    EXPECT_TRUE(Contains(logged, "frame 119 stalled: it took"));

    guests.front().client->Leave();
    Step(10);
    EXPECT_EQ(server->stats().away, 1);
}

// Saves and allow lists hold identities, so the formula must stay: printf 'ann\n0123456789abcdef' | b2sum -l 256
TEST(Personas, AnIdentityIsAsTheManualSaysAndCredentialsHaveLimits) {
    EXPECT_EQ(net::PersonaOf({"ann", "0123456789abcdef"}).identity,
              "ff5a598caeff0d01e0f60221fc66d8b4692c261a67512644d19d7f19193d4597");
    EXPECT_ERROR(net::PersonaOf({"ann", "short"}), "a token must have from 16");
    EXPECT_ERROR(net::PersonaOf({"a\nb"}), "no control characters");
    EXPECT_ERROR(net::PersonaOf({std::string(65, 'a')}), "may have 64 bytes");
}

}  // namespace
}  // namespace tickwork::test
