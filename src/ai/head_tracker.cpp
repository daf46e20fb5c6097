// A head's turn is a nod about a level axis and then a swivel about the entity's Y, which keeps its ears level. One
// vector holds both in degrees: its Y is the swivel, and the rest the nod. Each link adds its share of both.

#include <algorithm>
#include <cmath>

#include "ai/parts.h"
#include "ai/steering.h"
#include "base/fail.h"
#include "model/pose.h"
#include "nav/terrain.h"
#include "tickwork/ai/bending.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace ai {
namespace {

constexpr float kSettled = 0.05F;  // degrees

/// A neck as the animation has it, from the entity's origin along its axes, in metres.
struct Neck {
    std::vector<vec3> joints;
    std::vector<float> shares;  ///< They add up to 1.
    vec3 facing{0, 0, 1};
};

quat ToRotation(vec3 turn) {
    const vec3 nod = nav::Flat(turn);
    return AngleAxis(turn.y, nav::kUp) * AngleAxis(glm::length(nod), nod);
}

/// Degrees above the level.
float ElevationOf(vec3 direction) {
    return static_cast<float>(glm::degrees(Atan2(direction.y, glm::length(nav::Flat(direction)))));
}

/// The turn that points `facing` along `way`, or as near as `max_angle` allows. The nod comes first, so a head at its
/// limit still looks at the target's height.
vec3 TurnBetween(vec3 facing, vec3 way, float max_angle, vec3 current) {
    constexpr float kBehind = 170;   // degrees, beyond which it stays on the side that it is on
    constexpr float kVertical = 85;  // degrees, beyond which a face has no left or right of its own
    const bool is_vertical = std::abs(ElevationOf(facing)) > kVertical;
    const vec3 ahead = nav::Flat(is_vertical ? way : facing);
    if (glm::dot(ahead, ahead) == 0) return vec3(0);
    const float nod = std::clamp(ElevationOf(way) - ElevationOf(facing), -max_angle, max_angle);
    float swivel = DegreesAboutUp(ahead, way);
    if (std::abs(swivel) > kBehind && swivel * current.y < 0 && max_angle < kBehind) swivel = -swivel;
    const float widest = std::sqrt((max_angle * max_angle) - (nod * nod));
    return glm::cross(glm::normalize(ahead), nav::kUp) * nod + nav::kUp * std::clamp(swivel, -widest, widest);
}

Model& ModelOf(Entity entity) {
    const Ref<Model> model = Of<Model>(entity);
    if (!model) Fail("a HeadTracker needs a Model on its entity to turn bones");
    return *model;
}

void CheckShares(const std::vector<NeckLink>& links) {
    float total = 0;
    for (const NeckLink& link : links) {
        if (!(link.share >= 0 && link.share <= kLargest)) Fail("a share must be 0 or more, not {}", link.share);
        total += link.share;
    }
    if (!links.empty() && total == 0) Fail("at least one link of the neck needs a share above 0");
}

void CheckChain(const std::vector<NeckLink>& links, const model::Asset& asset) {
    int last = model::kNone;
    for (const NeckLink& link : links) {
        if (link.bone.empty()) continue;
        const int bone = asset.RequireBone(link.bone);
        int above = asset.bones[bone].parent;
        while (above != last && above != model::kNone) above = asset.bones[above].parent;
        if (above != last)
            Fail("'{}' does not hang from '{}'; list the bones from the shoulders to the head", link.bone,
                 asset.bones[last].name);
        last = bone;
    }
}

void CheckTracker(const HeadTracker& tracker, Checker& checker) {
    if (tracker.forward == vec3(0)) checker.Reject("forward", "a direction cannot be [0, 0, 0]");
    Passes(checker, "bones", [&] {
        CheckShares(tracker.bones);
        if (std::ranges::all_of(tracker.bones, &std::string::empty, &NeckLink::bone)) return;
        const auto* model = checker.Sibling<Model>();
        if (model == nullptr || model->file.empty())
            Fail("a HeadTracker needs a Model with a file on its entity to turn bones");
        if (const model::Asset* asset = model::FindAsset(checker.project(), model->file))
            CheckChain(tracker.bones, *asset);
    });
}

/// The links must have been released.
Neck Measure(Entity entity, const HeadTracker& tracker) {
    const Transform body = entity.world_transform();
    const quat to_body = glm::conjugate(body.rotation);
    Neck neck;
    float total = 0;
    for (const NeckLink& link : tracker.bones) {
        if (link.bone.empty()) {
            neck.joints.push_back(to_body * (link.entity.position() - body.position));
            neck.facing = to_body * link.entity.rotation() * tracker.forward;
        } else {
            const model::Pose pose(ModelOf(entity));
            const int bone = pose.asset().RequireBone(link.bone);
            const Transform now = pose.Now(bone);
            neck.joints.push_back(body.scale * now.position);
            neck.facing = now.rotation * glm::conjugate(pose.AtRest(bone).rotation) * tracker.forward;
        }
        neck.shares.push_back(link.share);
        total += link.share;
    }
    for (float& share : neck.shares) share /= total;
    return neck;
}

vec3 HeadAfter(const Neck& neck, vec3 turn) {
    vec3 head = neck.joints.front();
    float turned = 0;
    for (std::size_t i = 0; i + 1 < neck.joints.size(); ++i) {
        turned += neck.shares[i];
        head += ToRotation(turn * turned) * (neck.joints[i + 1] - neck.joints[i]);
    }
    return head;
}

/// Turning the neck moves the head, which changes the way to the target; a few rounds settle that.
vec3 Aim(const Neck& neck, vec3 target, float max_angle, vec3 turn) {
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round)
        turn = TurnBetween(neck.facing, target - HeadAfter(neck, turn), max_angle, turn);
    return turn;
}

vec3 Towards(vec3 from, vec3 to, float step) {
    const float distance = glm::distance(from, to);
    return distance <= step ? to : from + (to - from) * (step / distance);
}

}  // namespace

class HeadSystem final : public System {
public:
    explicit HeadSystem(World& world) : world_(world) {}

    static void Describe(Registry& types);

    void Run(Stage stage) override {
        if (stage != Stage::Animation) return;
        const float dt = TickLength(world_);
        ForEachActive<const HeadTracker>(world_, [&](Self self, const HeadTracker& tracker) {
            if (tracker.tracking_ || tracker.turn_ != vec3(0) || TargetOf(tracker))
                Tick(self.entity(), Writable(self, tracker), dt);
        });
    }

private:
    static std::optional<vec3> TargetOf(const HeadTracker& tracker) {
        if (tracker.target.alive() && tracker.target.active()) return tracker.target.position() + tracker.target_offset;
        return tracker.has_point_ && tracker.target == Entity() ? std::optional(tracker.point_) : std::nullopt;
    }

    static void Tick(Entity entity, HeadTracker& tracker, float dt) {
        tracker.tracking_ = false;
        const std::optional<vec3> target = TargetOf(tracker);
        if (tracker.bones.empty() || (!target && tracker.turn_ == vec3(0))) return;
        tracker.Release();
        for (const NeckLink& link : tracker.bones) {
            if (link.bone.empty() == (link.entity == Entity()))
                Fail("each link of a neck needs either a 'bone' or an 'entity'");
            if (link.bone.empty() && !link.entity.alive()) return tracker.OnDeactivate();
        }
        CheckShares(tracker.bones);

        const Neck neck = Measure(entity, tracker);
        const quat body = entity.rotation();
        const vec3 seen = target ? glm::conjugate(body) * (*target - entity.position()) : vec3(0);
        tracker.tracking_ = target && glm::distance(seen, neck.joints.back()) <= tracker.range;
        float step = tracker.max_speed * dt;
        if (!tracker.tracking_ && tracker.ease_time > 0 && tracker.angle() > kSettled) {
            step = std::min(step, tracker.angle() * static_cast<float>(1 - Exp(-dt / tracker.ease_time)));
        }
        const vec3 wanted = tracker.tracking_ ? Aim(neck, seen, tracker.max_angle, tracker.turn_) : vec3(0);
        tracker.turn_ = Towards(tracker.turn_, wanted, step);
        if (tracker.turn_ == vec3(0)) return;

        float turned = 0;
        for (std::size_t i = 0; i < tracker.bones.size(); ++i) {
            NeckLink& link = tracker.bones[i];
            const quat below = ToRotation(tracker.turn_ * turned);
            turned += neck.shares[i];
            const quat turn = ToRotation(tracker.turn_ * turned) * glm::conjugate(below);
            if (link.bone.empty()) {
                link.overlay.Apply(link.entity, body * turn * glm::conjugate(body));
            } else {
                ModelOf(entity).AdjustBone(link.bone, turn);
            }
        }
    }

    World& world_;
};

void HeadSystem::Describe(Registry& types) {
    // clang-format off
    types.Struct<NeckLink>("NeckLink")
        .Field("bone", &NeckLink::bone).Description("Of the entity's Model")
        .Field("entity", &NeckLink::entity).Description("In place of a bone")
        .Field("share", &NeckLink::share).Range(0, kLargest).Description("Of the turn, relative to the other links'")
        .Field("overlay", &NeckLink::overlay, Access::Private);
    types.Component<HeadTracker>("HeadTracker").Category("AI")
        .Description("Turns a chain of bones or entities so that the last one faces a target")
        .Field("bones", &HeadTracker::bones).Description("From the shoulders to the head")
        .Field("target", &HeadTracker::target).Description("What it looks at")
        .Field("target_offset", &HeadTracker::target_offset).Description("From the target's origin, in the world")
        .Field("forward", &HeadTracker::forward).Description("Where the face points at rest")
        .Field("range", &HeadTracker::range).Range(0, kLargest).Description("Metres from the head")
        .Field("max_angle", &HeadTracker::max_angle).Range(0, 180).Description("Degrees away from the animation")
        .Field("max_speed", &HeadTracker::max_speed).Range(0, kLargest).Description("Degrees a second")
        .Field("ease_time", &HeadTracker::ease_time).Range(0, kLargest)
            .Description("Seconds in which a head without a target goes 63% of the way back")
        .Field("tracking", &HeadTracker::tracking_, Access::ReadOnly).Description("Whether a target is in range")
        .Field("has_point", &HeadTracker::has_point_, Access::Private)
        .Field("point", &HeadTracker::point_, Access::Private)
        .Field("turn", &HeadTracker::turn_, Access::Private)
        .Property("angle", &HeadTracker::angle).Description("Degrees by which the head is turned")
        .Method("Setup", &HeadTracker::Setup, {"names", "shares = array<float>()"})
            .Description("Each name is a bone of the Model, or else the path of a child")
        .Method("LookAt", [](HeadTracker& tracker, Entity other) { tracker.LookAt(other); }, {"other"})
            .Description("Makes that its target")
        .Method("LookAt", [](HeadTracker& tracker, vec3 point) { tracker.LookAt(point); }, {"point"})
            .Description("Makes that its target")
        .Method("Stop", &HeadTracker::Stop).Description("Lets the head go back")
        .Check(CheckTracker);
    // clang-format on
    types.System<HeadSystem>("HeadTracking", "head_tracking");
}

void AddHeadTracking(Registry& types) { HeadSystem::Describe(types); }

}  // namespace ai

void HeadTracker::Setup(const std::vector<std::string>& names, const std::vector<float>& shares) {
    const StandardFloatMode float_mode;
    if (!shares.empty() && shares.size() != names.size())
        Fail("there are {} names but {} shares", names.size(), shares.size());
    const Ref<Model> model = Of<Model>(entity());
    const bool has_bones = model && !model->file.empty();
    std::vector<NeckLink> links(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!shares.empty()) links[i].share = shares[i];
        if (!has_bones || !model->HasBone(names[i])) links[i].entity = entity().Child(names[i]);
        if (links[i].entity != Entity()) continue;
        if (!has_bones) Fail("{} has no child '{}', and no Model with bones", entity().path(), names[i]);
        links[i].bone = names[i];
    }
    ai::CheckShares(links);
    if (has_bones) ai::CheckChain(links, model::Pose(*model).asset());
    Release();
    bones = std::move(links);
}

void HeadTracker::LookAt(Entity other) {
    target = other;
    has_point_ = false;
}

void HeadTracker::LookAt(vec3 point) {
    point_ = detail::CheckedVector(point, "the point to look at");
    target = {};
    has_point_ = true;
}

void HeadTracker::OnDeactivate() {
    Release();
    tracking_ = false;
    turn_ = vec3(0);
}

void HeadTracker::Release() {
    const Ref<Model> model = Of<Model>(entity());
    for (NeckLink& link : bones) {
        if (link.entity.alive()) link.overlay.Lift(link.entity);
        link.overlay = {};
        if (model && model->HasBone(link.bone)) model->ResetBone(link.bone);
    }
}

}  // namespace tickwork
