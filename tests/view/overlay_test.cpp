#include <algorithm>

#include "support/stage.h"
#include "tickwork/standard/standard.h"
#include "tickwork/view/view.h"

namespace tickwork::test {
namespace {

class OverlayParts : public Staged {
protected:
    /// The greatest x of any line of one part.
    float ReachOf(bool OverlayKinds::* part) {
        OverlayKinds kinds{false, false, false, false, false, false, false};
        kinds.*part = true;
        drawing.Clear();
        AddOverlay(*world, drawing, kinds);
        float reach = 0;
        for (const DrawnLine& line : drawing.lines) reach = std::max({reach, line.from.x, line.to.x});
        return reach;
    }

public:
    Drawing drawing;
};

TEST_F(OverlayParts, EachShowsItsComponentAtItsSize) {
    types = StandardTypes();
    folder.Write("scripts/main.as", R"(class Guard : Component {
        void OnCreate() override { CreateStateMachine().AddState("Patrol", 0); }
    })");
    Begin(R"(
      - scale: [2, 2, 2]
        components:
          RigidBody: {motion: static, size: [2, 1, 1], offset: [1, 0, 0]}
          Trigger: {shape: sphere, radius: 3}
          TriggerLine: {width: 7}
          SoundListener: {radius: 8}
          ForceEmitter: {radius: 9}
          Guard:
      - {active: false, components: {RigidBody: {size: [50, 1, 1]}}}
    )");
    Run(2);
    EXPECT_FLOAT_EQ(ReachOf(&OverlayKinds::colliders), 4);
    EXPECT_FLOAT_EQ(ReachOf(&OverlayKinds::triggers), 6);
    EXPECT_FLOAT_EQ(ReachOf(&OverlayKinds::lines), 7);
    EXPECT_FLOAT_EQ(ReachOf(&OverlayKinds::hearing), 8);
    EXPECT_FLOAT_EQ(ReachOf(&OverlayKinds::forces), 9);
    EXPECT_EQ(ReachOf(&OverlayKinds::states), 0);
    ASSERT_EQ(drawing.texts.size(), 1U);
    EXPECT_EQ(drawing.texts[0].text, "Patrol");
}

}  // namespace
}  // namespace tickwork::test
