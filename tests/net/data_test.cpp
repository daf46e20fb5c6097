#include "net/lan.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

class SharedData : public Lan {
protected:
    SharedData() {
        folder.Write("data/Item.yaml", "wand: {price: 5}\naxe: {price: 9}");
        Script(R"(class Item : Data { int price; }
        class Bag : Component {
            [Replicated] const Item@ held;
            void OnStart() override { if (net.is_client) Buy(Item::Get("axe")); }
            void OnRestored() override { Print(held.price); }
            [ServerRpc] void Buy(const Item@ item) { @held = item; Print(item.price); }
        })");
        Host("- {name: Hero, components: {Replicated: {owner: 1, predicted: false}, Bag: {held: wand}}}");
    }
};

TEST_F(SharedData, ARowTravelsInFieldsAndCalls) {
    const Guest& guest = Join();
    Step(10);
    EXPECT_EQ(Printed(), "9 ");
    EXPECT_EQ(Of("Bag", guest->Find("Hero")).Get("held").As<std::string>(), "axe");
}

TEST_F(SharedData, AChangedFileKeepsAClientOutUntilTheServerReloads) {
    ProjectWatcher watcher(world->project(), {});
    folder.Write("data/Item.yaml", "wand: {price: 60}\naxe: {price: 9}");
    const Guest& guest = Dial(LoadProject(folder.path(), types), network.Connect());
    Step(20);
    EXPECT_TRUE(Contains(guest.client->reason(), "in the file data/Item.yaml"));

    ASSERT_TRUE(watcher.Changed());
    Reload(*world);
    EXPECT_EQ(Printed(), "60 ");
    EXPECT_EQ(Join().client->state(), ClientState::Connected);
}

}  // namespace
}  // namespace tickwork::test
