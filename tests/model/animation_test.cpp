#include <cmath>

#include "support/rig.h"
#include "support/stage.h"
#include "tickwork/model/model.h"

namespace tickwork::test {
namespace {

/// Prints each event with its tick. The event `switch` plays another clip, and `die` destroys the entity.
struct Watcher {
    static void OnAnimEvent(Self self, const std::string& name) {
        self.world().Print(fmt::format("{}@{}", name, self.world().tick()));
        if (name == "switch") Of<Animator>(self.entity())->Play("Rise");
        if (name == "die") self.entity().Destroy();
    }
    static void OnMessage(Self self, const Message& message) {
        if (message.id == Msg::AnimationOver)
            self.world().Print(fmt::format("{} over@{}", message.text, self.world().tick()));
    }
};

class Animation : public Staged {
protected:
    Animation() {
        AddModels(types);
        types.Component<Watcher>("Watcher");
        WriteRig(folder);
    }

    static std::string Rig(std::string_view fields) {
        return fmt::format("- components: {{Model: {{file: rig.gltf}}, Animator: {{{}}}, Watcher: {{}}}}", fields);
    }

    void Animate(std::string_view fields) {
        const Entity entity = Begin(Rig(fields));
        model = Of<Model>(entity);
        animator = Of<Animator>(entity);
    }

public:
    Ref<Model> model;
    Ref<Animator> animator;
};

constexpr std::string_view kMarks =
    "clip: Turn, events: [{clip: Turn, time: 1, name: end}, {clip: Turn, time: 0.1, name: a}, "
    "{clip: Turn, time: 0, name: start}, {clip: Rise, time: 0.1, name: rise}]";

TEST_F(Animation, MarksFireOncePerPassAtAnyFrameRate) {
    for (const int fps : {60, 10, 144}) {
        Animate(fmt::format("{}, loop: true", kMarks));
        EXPECT_EQ(Run(2 * fps, fps), "start@1 a@6 end@60 start@61 a@66 end@120 ") << fps;
    }
}

TEST_F(Animation, ATickMayHoldSeveralPasses) {
    Animate(fmt::format("{}, loop: true, speed: 100", kMarks));
    EXPECT_EQ(Run(2), "start@1 a@1 end@1 start@1 a@1 end@2 start@2 a@2 end@2 start@2 a@2 ");
}

TEST_F(Animation, AClipThatDoesNotLoopEndsOnce) {
    Animate(kMarks);
    EXPECT_EQ(Run(200), "start@1 a@6 end@60 Turn over@60 ");
    EXPECT_FALSE(animator->playing());
    animator->Play("Turn");
    EXPECT_EQ(Run(3), "start@201 ");
    animator->Play("Turn");
    EXPECT_EQ(Run(3), "a@206 ");
}

TEST_F(Animation, PlaysBackwardsPausesAndSeeks) {
    Animate(fmt::format("{}, speed: -1", kMarks));
    EXPECT_EQ(Run(70), "end@1 a@54 start@60 Turn over@60 ");
    animator->speed = 0;
    animator->set_time(0.5);
    EXPECT_EQ(Run(10), "");
    EXPECT_EQ(animator->time(), 0.5);
    animator->speed = 2;
    EXPECT_EQ(Run(20), "end@95 Turn over@95 ");
}

TEST_F(Animation, HandlersMaySwitchClipsAndDestroy) {
    Animate("clip: Turn, events: [{clip: Turn, time: 0.5, name: switch}, {clip: Rise, time: 2, name: die}]");
    EXPECT_EQ(Run(200), "switch@30 die@150 ");
}

TEST_F(Animation, BonesFollowTheClipAndTheEntity) {
    Animate("clip: Rise");
    model.entity().set_position({5, 0, 0});
    model.entity().set_scale(vec3(2));
    Run(30);
    EXPECT_TRUE(Near(model->BonePosition("Head"), {5, 5, 0}));
    animator->clip = "Turn";
    Run(30);
    EXPECT_TRUE(Near(ToEuler(model->BoneRotation("Head")), {0, 45, 0}, 0.01F));
    EXPECT_TRUE(Near(model->BonePosition("Head"), {5, 4, 0}));
}

TEST_F(Animation, CrossFadesWithoutAJumpEvenWhenInterrupted) {
    Animate("clip: Rise");
    Run(60);
    animator->Play("Turn", 1);
    EXPECT_TRUE(Near(model->BonePosition("Hips"), {0, 1, 0}));
    Run(30);
    EXPECT_TRUE(Near(model->BonePosition("Hips"), {0, 0.75, 0}));
    EXPECT_TRUE(Near(ToEuler(model->BoneRotation("Head")), {0, 22.5, 0}, 0.01F));
    animator->Stop(0.5);
    EXPECT_TRUE(Near(model->BonePosition("Hips"), {0, 0.75, 0}));
    Run(5);
    ExpectRewinds(10, [&] { return Value::List{model->BonePosition("Head"), model->BoneRotation("Head")}; });
    Run(16);
    EXPECT_TRUE(Near(model->BonePosition("Head"), {0, 2, 0}));
}

TEST_F(Animation, AdjustmentsLieOnTopAndReachTheSkin) {
    Animate("clip: Turn");
    Run(60);
    model->AdjustBone("Neck", AngleAxis(90, {1, 0, 0}));
    EXPECT_TRUE(Near(model->BonePosition("Head"), {0, 1, 1}));

    vec3 nose(0);
    model->ForEachPart(1, [&](const model::Part& part) {
        const model::Vertex& vertex = part.mesh.vertices.at(2);
        nose = part.MatrixOf(vertex) * glm::vec4(vertex.position, 1);
    });
    EXPECT_TRUE(Near(nose, {1, 1, 1}));

    model->ResetBone("Neck");
    EXPECT_TRUE(Near(model->BonePosition("Head"), {0, 2, 0}));
}

TEST_F(Animation, BonesCarryChildrenUntilTheyLeave) {
    const Entity rig = Begin(R"(
- components:
    Model: {file: rig.gltf, attachments: [{child: ./Hat, bone: Head, position: [0, 0, 1]}]}
    Animator: {clip: Turn}
  children: [{name: Hat}]
- name: Scarf)");
    const Entity hat = rig.Child("Hat");
    const Entity scarf = world->Find("Scarf");
    EXPECT_TRUE(Near(hat.position(), {0, 2, 1}));
    Of<Model>(rig)->Attach(scarf, "Neck");
    EXPECT_EQ(scarf.parent(), rig);
    Run(30);
    ExpectRewinds(30, [&] { return hat.position(); });
    EXPECT_TRUE(Near(hat.position(), {1, 2, 0}));
    EXPECT_TRUE(Near(scarf.forward(), {1, 0, 0}));

    hat.SetParent({});
    scarf.Destroy();
    Of<Animator>(rig)->Play("Rise");
    Run(30);
    EXPECT_TRUE(Near(hat.position(), {1, 2, 0}));
    EXPECT_TRUE(Of<Model>(rig)->attachments.empty());
}

TEST_F(Animation, BadFieldsAreLoadErrorsWithTheirLine) {
    EXPECT_ERROR(Load(Rig("clip: Trun")), "scenes/main.yaml:2:");
    EXPECT_ERROR(Load(Rig("clip: Trun")), "models/rig.gltf has no clip 'Trun'; did you mean 'Turn'?");
    EXPECT_ERROR(Load(Rig("events: [{clip: Swim, name: x}]")), "no clip 'Swim'; it has 'Rise', 'Turn'");
    EXPECT_ERROR(Load(Rig("events: [{clip: Turn, time: 2, name: x}]")), "'Turn' lasts only 1.000 s");
    EXPECT_ERROR(Load("- components: {Animator: {}}"), "needs a Model with a file");
    EXPECT_ERROR(Load("- components: {Model: {size: [1, 0, 1]}}"), "must be above 0");
    EXPECT_ERROR(Load("- components: {Model: {size: [1, -1, 1]}}"), "out of range");
    EXPECT_ERROR(Load("- components: {Model: {file: rig.gltf, attachments: [{bone: Hed}]}}"), "did you mean 'Head'");
}

TEST_F(Animation, BadCallsChangeNothing) {
    Animate("clip: Turn");
    EXPECT_ERROR(animator->Play("Swim"), "no clip 'Swim'");
    EXPECT_ERROR(animator->Play("Rise", NAN), "a fade must last");
    EXPECT_ERROR(model->BonePosition("Tail"), "no bone 'Tail'");
    EXPECT_ERROR(model->AdjustBone("Head", quat(NAN, 0, 0, 0)), "not a rotation");
    EXPECT_ERROR(model->Attach(model.entity(), "Tail"), "no bone 'Tail'");
    EXPECT_TRUE(model->attachments.empty());
    EXPECT_EQ(animator->clip, "Turn");
    animator->speed = INFINITY;
    Run(1);
    EXPECT_TRUE(Contains(TakeErrors(), "speed must be from -100 to 100"));
}

}  // namespace
}  // namespace tickwork::test
