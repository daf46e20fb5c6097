#include "support/host_types.h"

#include "desk.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

TEST(EditedHostTypes, EachIsWrittenSoThatItLoadsTheSame) {
    Desk desk(
        fmt::format("entities:\n- {{name: Full, components: {{Farm: {}}}}}\n- {{name: Copy, components: {{Farm: }}}}\n",
                    kFullFarm),
        {}, WithFarm(DeskTypes()));
    const Type& type = Of("Farm", desk->world().Find("Full")).type();
    for (const Field& field : type.fields)
        desk["Copy"].Set("Farm." + field.name, desk["Full"].Get("Farm." + field.name));
    desk["Full"].Rename("Whole");
    desk->Save();
    EXPECT_TRUE(Contains(desk.OnDisk(), "size: [1, 2]"));

    const World world(desk.Load());
    for (const Field& field : type.fields) {
        EXPECT_EQ(Of("Farm", world.Find("Copy")).Get(field.name), Of("Farm", world.Find("Whole")).Get(field.name))
            << field.name;
    }
    desk["Copy"].Set("Farm.limit", Value());
    EXPECT_TRUE(desk["Copy"].Get("Farm.limit").is_null());
    EXPECT_ERROR(desk["Copy"].Set("Farm.tree", "ash"), "is no Asset");
}

}  // namespace
}  // namespace tickwork::test
