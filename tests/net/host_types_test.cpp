#include "support/host_types.h"

#include "net/lan.h"
#include "net/replication/values.h"

namespace tickwork::test {
namespace {

TEST_F(Lan, AHostsOwnTypesAreReplicated) {
    types = WithFarm(types);
    folder.Write("prefabs/farm.yaml", "components: {Replicated: , Farm: }");
    Host(fmt::format("- {{name: Home, components: {{Replicated: , Farm: {}}}}}", kFullFarm));
    const Guest& guest = Join();
    const Entity spawned = world->Spawn("farm");
    Ref<Farm> home = Of<Farm>(world->Find("Home"));
    const Entity blank = world->Spawn("farm");
    *Of<Farm>(spawned) = *home;
    home->wait = Duration::max() - Duration(1);
    home->limit.reset();
    home->partners[Season::Summer] = Of<Farm>(spawned);
    Step(12);
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    EXPECT_EQ(Of<Farm>(guest->Find("Home"))->wait, home->wait);
    EXPECT_EQ(Of<Farm>(guest->FindById(spawned.id()))->hedge, home->hedge);
    EXPECT_EQ(Of<Farm>(guest->FindById(blank.id()))->limit, std::nullopt);
}

struct Branch {
    std::vector<Branch> twigs;
};

TEST_F(Lan, AValueFromTheWireIsHeldToItsType) {
    types = WithFarm(types);
    types.Struct<Branch>("Branch").Field("twigs", &Branch::twigs);
    Host("- name: Empty");
    const auto decoded_as = [&](const Type& sent, const Value& value, const Type& wanted) {
        return net::DecodeField(*world, wanted, net::EncodeField(sent, value));
    };
    EXPECT_ERROR(decoded_as(types.Of<std::string>(), "ash", types.Of<AssetHandle>()), "is no Asset");
    const Type& by_text = types.Of<std::map<std::string, int>>();
    const Type& by_season = types.Of<std::map<Season, int>>();
    EXPECT_ERROR(decoded_as(by_text, Fields{{"Spring", 1}}, by_season), "'Spring' is not a Season");

    EXPECT_EQ(net::Untravelled(types.Of<Branch>()), nullptr);
    Value deep = Fields{{"twigs", Value::List()}};
    for (int i = 0; i < 64; ++i) deep = Fields{{"twigs", Value::List{deep}}};
    EXPECT_ERROR(net::EncodeField(types.Of<Branch>(), deep), "64");
}

}  // namespace
}  // namespace tickwork::test
