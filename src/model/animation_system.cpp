// Describes Model and Animator, and runs them on the tick. All of their state is in their fields.

#include "base/fail.h"
#include "model/asset.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork {
namespace model {
namespace {

constexpr double kLargest = 1e9;

void CheckModel(const Model& model, Checker& checker) {
    if (!glm::all(glm::greaterThan(model.size, vec3(0)))) checker.Reject("size", "each part of a size must be above 0");
    if (model.file.empty()) {
        if (!model.attachments.empty()) checker.Reject("attachments", "a Model without a file has no bones");
        return;
    }
    const Asset* asset = nullptr;
    if (!Passes(checker, "file", [&] { return asset = &AssetOf(checker.project(), model.file); })) return;
    for (const Attachment& attachment : model.attachments) {
        Passes(checker, "attachments", [&] { return asset->RequireBone(attachment.bone); });
    }
}

void CheckMark(const AnimationMark& mark, const Asset& asset) {
    constexpr double kRoundingSlack = 0.001;  // Seconds; an exporter shows a clip's length to three places.
    const double length = ToSeconds(asset.RequireClip(mark.clip).length);
    if (mark.name.empty()) Fail("the event at {} s of '{}' needs a name", mark.time, mark.clip);
    if (mark.time > length + kRoundingSlack) {
        Fail("the event '{}' is at {} s, but '{}' lasts only {:.3f} s", mark.name, mark.time, mark.clip, length);
    }
}

void CheckAnimator(const Animator& animator, Checker& checker) {
    const auto* model = checker.Sibling<Model>();
    if (model == nullptr || model->file.empty()) {
        checker.Reject("", "an Animator needs a Model with a file on its entity");
    } else if (const Asset* asset = FindAsset(checker.project(), model->file)) {
        if (!animator.clip.empty()) Passes(checker, "clip", [&] { return &asset->RequireClip(animator.clip); });
        for (const AnimationMark& mark : animator.events) Passes(checker, "events", [&] { CheckMark(mark, *asset); });
    }
}

void SetFile(Model& model, const std::string& file) {
    if (!file.empty()) static_cast<void>(AssetOf(model.entity().world().project(), file));
    model.file = file;
}

}  // namespace

class AnimationSystem final : public System {
public:
    explicit AnimationSystem(World& world) : world_(world) {}

    static void DescribeModel(Registry& types);
    static void DescribeAnimator(Registry& types);

    void Run(Stage stage) override {
        if (stage == Stage::Animation)
            ForEachActive<Animator>(world_, [&](Self self, Animator& each) { Tick(self, each); });
    }

private:
    void Tick(Self self, Animator& animator) {
        passed_.clear();
        const bool ended = animator.Advance(world_.project().settings().tick_rate, passed_);
        const Entity entity = self.entity();
        const Message over{.id = Msg::AnimationOver, .sender = entity, .text = ended ? animator.clip : ""};
        if (!Of<const Model>(entity)->attachments.empty()) Of<Model>(entity)->PlaceAttachments();
        for (const std::string& name : passed_) {
            if (self.active()) Notify<Callback::AnimEvent>(entity, Audience::Active, name);
        }
        if (ended && self.active()) entity.Send(over);
    }

    World& world_;
    std::vector<std::string> passed_;  ///< Of one tick; kept for its memory.
};

// clang-format off
void AnimationSystem::DescribeModel(Registry& types) {
    types.Enum<ModelShape>("ModelShape", {{"box", ModelShape::Box}, {"sphere", ModelShape::Sphere},
        {"capsule", ModelShape::Capsule}, {"cylinder", ModelShape::Cylinder}, {"cone", ModelShape::Cone}});
    types.Struct<Attachment>("Attachment")
        .Field("child", &Attachment::child).Description("What is carried")
        .Field("bone", &Attachment::bone).Description("What carries it")
        .Field("position", &Attachment::position).Description("In the bone's space")
        .Field("rotation", &Attachment::rotation).Description("Relative to the bone");
    types.Struct<Model::Adjustment>("BoneAdjustment")
        .Field("bone", &Model::Adjustment::bone)
        .Field("turn", &Model::Adjustment::turn);
    types.Component<Model>("Model").Category("Models").Description("A file from models/, or a primitive")
        .Field("file", &Model::file).Description("A glTF, GLB, OBJ or FBX file below models/")
        .Field("shape", &Model::shape).Description("The primitive to show if there is no file")
        .Field("size", &Model::size).Range(0, kLargest).Description("The primitive's full extent in metres")
        .Field("color", &Model::color).Range(0, 1).Description("Red, green and blue; tints a file's own colours")
        .Field("opacity", &Model::opacity).Range(0, 1).Description("At 1, the default, nothing shows through")
        .Field("emission", &Model::emission).Range(0, 1)
            .Description("The colour in which it glows, whatever the light; black by default")
        .Field("visible", &Model::visible).Description("Whether it is drawn")
        .Field("attachments", &Model::attachments).Description("Child entities that bones carry")
        .Field("adjustments", &Model::adjustments_, Access::Private)
        .Property("file", [](const Model& model) { return model.file; }, &SetFile)
        .Property("bounds", &Model::bounds).Description("At rest, in the entity's space")
        .Method("Bones", &Model::Bones).Description("The names of its bones")
        .Method("HasBone", &Model::HasBone, {"bone"}).Description("Whether it has the bone")
        .Method("BonePosition", &Model::BonePosition, {"bone"}).Description("In the world")
        .Method("BoneRotation", &Model::BoneRotation, {"bone"}).Description("In the world")
        .Method("AdjustBone", &Model::AdjustBone, {"bone", "turn"})
            .Description("Turns a bone about the entity's axes, on top of the animation")
        .Method("ResetBone", &Model::ResetBone, {"bone"}).Description("Takes back AdjustBone")
        .Method("Attach", &Model::Attach, {"child", "bone", "position = vec3()", "rotation = quat()"})
            .Description("Has a bone carry the entity, at that pose relative to the bone")
        .Method("Detach", &Model::Detach, {"child"}).Description("Stops the bone carrying it")
        .Check(CheckModel);
}

void AnimationSystem::DescribeAnimator(Registry& types) {
    using Layer = Animator::Layer;
    types.Struct<AnimationMark>("AnimationMark")
        .Field("clip", &AnimationMark::clip).Description("The clip that it is in")
        .Field("time", &AnimationMark::time).Range(0, kLargest).Description("Seconds from the clip's start")
        .Field("name", &AnimationMark::name).Description("What OnAnimEvent gets");
    types.Struct<Layer>("AnimationLayer")
        .Field("clip", &Layer::clip).Field("time", &Layer::time).Field("loop", &Layer::loop)
        .Field("speed", &Layer::speed).Field("weight", &Layer::weight).Field("fade", &Layer::fade);
    types.Component<Animator>("Animator").Category("Models").Description("Plays and cross-fades its Model's clips")
        .Field("clip", &Animator::clip).Description("Empty for the rest pose")
        .Field("loop", &Animator::loop).Description("Whether the clip starts over at its end")
        .Field("speed", &Animator::speed).Range(-Animator::kTopSpeed, Animator::kTopSpeed)
            .Description("Below 0 it plays backwards")
        .Field("events", &Animator::events).Description("The marks at which OnAnimEvent is called")
        .Field("layers", &Animator::layers_, Access::Private)
        .Field("moving", &Animator::moving_, Access::Private)
        .Field("over", &Animator::over_, Access::Private)
        .Property("clip", [](const Animator& animator) { return animator.clip; },
                  [](Animator& animator, const std::string& clip) { animator.Play(clip); })
        .Property("playing", &Animator::playing)
        .Property("time", &Animator::time, &Animator::set_time).Description("Seconds into the clip")
        .Method("Play", &Animator::Play, {"clip", "fade = 0"}).Description("Blends into a clip over `fade` seconds")
        .Method("Stop", &Animator::Stop, {"fade = 0"}).Description("Ends the clip, fading out over so many seconds")
        .Method("Clips", &Animator::Clips).Description("The names of the model's clips")
        .Method("HasClip", &Animator::HasClip, {"clip"}).Description("Whether the model has the clip")
        .Method("ClipLength", &Animator::ClipLength, {"clip"}).Description("Its seconds")
        .Check(CheckAnimator);
}
// clang-format on

/// A Model's fields as a save has them. Those that format 1 lacked are left out while they have their defaults, so that
/// its recordings still match, and a game that does not use them keeps its hash.
Value ReadModel(const void* object) {
    static const Registry plain = [] {
        Registry types;
        AnimationSystem::DescribeModel(types);
        return types;
    }();
    Value fields = Read(*plain.Find(detail::KeyOf<Model>()), object);
    std::erase_if(fields.As<Fields>(), [](const auto& field) {
        return (field.first == "opacity" && field.second == Value(1.F)) ||
               (field.first == "emission" && field.second == Value(vec3(0)));
    });
    return fields;
}

}  // namespace model

void AddModels(Registry& types) {
    model::AddLibrary(types);
    model::AnimationSystem::DescribeModel(types);
    types.component_types().back()->native.read = model::ReadModel;
    model::AnimationSystem::DescribeAnimator(types);
    types.System<model::AnimationSystem>("Animation", "animation");
}

}  // namespace tickwork
