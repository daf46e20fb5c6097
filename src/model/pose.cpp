#include "model/pose.h"

#include <algorithm>

namespace tickwork::model {
namespace {

Transform Blend(const Transform& from, const Transform& to, float fraction) {
    if (fraction >= 1) return to;
    return {glm::mix(from.position, to.position, fraction), Slerp(from.rotation, to.rotation, fraction),
            glm::mix(from.scale, to.scale, fraction)};
}

}  // namespace

Pose::Pose(const Model& model, float seconds_ago) : model_(&model), asset_(&model.asset()) {
    const Ref<Animator> animator = Of<Animator>(model.entity());
    if (!animator) return;
    const bool wind_back = seconds_ago > 0 && animator.active() && animator->moving_ && !animator->over_;
    for (const Animator::Layer& layer : animator->layers_) {
        const Clip* clip = asset_->FindClip(layer.clip);
        Duration time(layer.time);
        if (wind_back && clip != nullptr && clip->length > Duration()) {
            time -= std::chrono::round<Duration>(std::chrono::duration<double>(seconds_ago * layer.speed));
            time = layer.loop ? ((time % clip->length) + clip->length) % clip->length
                              : std::clamp(time, Duration(), clip->length);
        }
        layers_.push_back({clip, time, layer.weight});
    }
}

Transform Pose::AtRest(int bone) const {
    Transform pose;
    for (const int link : Lineage(bone)) pose = pose.ToParent(asset_->bones[link].rest);
    return pose;
}

std::vector<glm::mat4> Pose::BoneMatrices() const {
    const std::vector<Bone>& bones = asset_->bones;
    std::vector<Transform> locals(bones.size());
    std::vector<quat> rotations(bones.size());
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const quat above = bones[bone].parent == kNone ? quat(1, 0, 0, 0) : rotations[bones[bone].parent];
        locals[bone] = Local(bone, above);
        rotations[bone] = above * locals[bone].rotation;
    }
    return asset_->BoneMatrices(locals);
}

Transform Pose::Now(int bone) const {
    Transform pose;
    for (const int link : Lineage(bone)) pose = pose.ToParent(Local(link, pose.rotation));
    pose.rotation = glm::normalize(pose.rotation);
    return pose;
}

Transform Pose::Local(int bone, quat parent_rotation) const {
    const Transform& rest = asset_->bones[bone].rest;
    Transform local = rest;
    for (const Layer& layer : layers_) {
        local = Blend(local, layer.clip != nullptr ? layer.clip->Sample(bone, rest, layer.time) : rest, layer.weight);
    }
    const auto adjustment = std::ranges::find(model_->adjustments_, asset_->bones[bone].name, &Model::Adjustment::bone);
    if (adjustment != model_->adjustments_.end()) {
        local.rotation = glm::conjugate(parent_rotation) * adjustment->turn * parent_rotation * local.rotation;
    }
    return local;
}

std::vector<int> Pose::Lineage(int bone) const {
    std::vector<int> lineage;
    for (; bone != kNone; bone = asset_->bones[bone].parent) lineage.push_back(bone);
    std::ranges::reverse(lineage);
    return lineage;
}

}  // namespace tickwork::model
