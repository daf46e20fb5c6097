#include "net/common/fingerprint.h"

#include "net/lan.h"
#include "net/replication/packets.h"

namespace tickwork::test {
namespace {

struct HostRenderer {};
struct HostSink {};
struct OnlyHere {};
struct OnlyThere {};

class Fingerprints : public Lan {
protected:
    /// As it arrives.
    static net::Fingerprint Sent(const net::Fingerprint& fingerprint) {
        const std::string bytes = Encode(net::Request{fingerprint});
        EXPECT_LE(bytes.size() + Credentials::kLongestName + Credentials::kLongestToken, net::kLargestFromClient);
        return std::get<net::Request>(net::DecodePacket(bytes)).fingerprint;
    }

    static net::Fingerprint Of(const Project& project) { return Sent(net::FingerprintOf(project)); }

    static std::string Differs(const std::string& item) {
        return "the project differs from the server's in the " + item;
    }
};

TEST_F(Fingerprints, EachEndMayHaveHostObjectsOfItsOwn) {
    Script(R"(class Gun : Component {
        [Replicated] int shots;
        void OnStart() override { if (net.is_client && net.Owns(entity)) Fire(3); }
        [ServerRpc] void Fire(int count) { shots += count; Flash(count); }
        [ClientRpc] void Flash(int count) { Print("flash " + count); }
    }
    class Other : Component {})");
    HostRenderer renderer;
    HostSink sink;
    Registry plain = types;
    Registry richer = types;
    richer.Provide("Renderer", renderer);
    richer.Provide("Sink", sink);
    types.Provide("Sink", sink);
    Host(R"(
        - {name: A, components: {Replicated: {owner: 1}, Gun: }}
        - {name: B, components: {Replicated: {owner: 2}, Gun: }})");

    for (const Registry* own : {&plain, &richer}) {
        Guest& guest = Dial(LoadProject(folder.path(), *own), network.Connect());
        Step(20);
        ASSERT_EQ(guest.client->reason(), "");
        EXPECT_EQ(guest.Printed(), "flash 3 ");
        EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    }
}

TEST_F(Fingerprints, ARefusalNamesTheTypeThatDiffers) {
    const auto with = [&](auto add) {
        Registry own = types;
        add(own);
        return Of(LoadProject(folder.path(), own));
    };
    const net::Fingerprint plain = Of(Load("- name: A"));
    const net::Fingerprint extra = with([](Registry& own) { own.Component<OnlyHere>("Turret"); });
    EXPECT_EQ(Mismatch(plain, extra), Differs("type Turret"));
    EXPECT_EQ(Mismatch(extra, plain), Differs("type Turret"));

    const net::Fingerprint forwards = with([](Registry& own) {
        own.Component<OnlyHere>("Turret");
        own.Component<OnlyThere>("Mine");
    });
    const net::Fingerprint backwards = with([](Registry& own) {
        own.Component<OnlyThere>("Mine");
        own.Component<OnlyHere>("Turret");
    });
    EXPECT_EQ(Mismatch(forwards, backwards), Differs("order in which its C++ types are registered"));
}

// A fingerprint reads the files as they are now, so one loaded project serves for all of this.
TEST_F(Fingerprints, ARefusalNamesTheFileThatDiffers) {
    const Project project = Load("- name: A");
    const net::Fingerprint lacking = Of(project);
    folder.Write("prefabs/odd.yaml", "name: A\n");
    const net::Fingerprint having = Of(project);
    EXPECT_EQ(Mismatch(having, lacking), Differs("file prefabs/odd.yaml"));
    EXPECT_EQ(Mismatch(lacking, having), Differs("file prefabs/odd.yaml"));
    folder.Write("prefabs/odd.yaml", "name: A\r\n");
    EXPECT_EQ(Mismatch(having, Of(project)), std::nullopt);
    folder.Write("prefabs/odd.yaml", "name: B\n");
    EXPECT_EQ(Mismatch(having, Of(project)), Differs("file prefabs/odd.yaml"));
    EXPECT_EQ(Mismatch(having, {}), "the project differs from the server's");
}

TEST_F(Fingerprints, ThousandsOfItemsFitInAPacketAndOneOrAllMayDiffer) {
    net::ProjectItems items;
    for (int i = 0; i < 2000; ++i) items[fmt::format("file {}{}", std::string(i % 10 == 0 ? 300 : 0, 'x'), i)] = 1;
    const net::Fingerprint many = Sent(net::FingerprintOfItems(items));
    items["file 1234"] = 2;
    EXPECT_EQ(Mismatch(many, Sent(net::FingerprintOfItems(items))), Differs("file 1234"));
    EXPECT_TRUE(Mismatch(many, net::FingerprintOfItems({})).value_or("").starts_with(Differs("file ")));
}

}  // namespace
}  // namespace tickwork::test
