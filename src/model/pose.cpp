#include "model/pose.h"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

namespace tickwork::model {
namespace {

Transform Blend(const Transform& from, const Transform& to, float fraction) {
    if (fraction >= 1) return to;
    return {glm::mix(from.position, to.position, fraction), Slerp(from.rotation, to.rotation, fraction),
            glm::mix(from.scale, to.scale, fraction)};
}

/// How a rotation looks in the mirror that the signs of `scale` make.
quat Mirrored(quat rotation, vec3 scale) {
    const vec3 signs = glm::mix(vec3(1), vec3(-1), glm::lessThan(scale, vec3(0)));
    return {rotation.w, vec3(rotation.x, rotation.y, rotation.z) * signs * (signs.x * signs.y * signs.z)};
}

}  // namespace

Pose::Frame Pose::Frame::Child(const Transform& local) const {
    return {{pose.position + (axes * local.position), pose.rotation * Mirrored(local.rotation, pose.scale),
             pose.scale * local.scale},
            axes * glm::mat3_cast(local.rotation) * glm::mat3(glm::scale(glm::mat4(1), local.scale))};
}

Pose::Pose(const Model& model, float seconds_ago) : model_(&model), asset_(&model.asset()) {
    const auto animator = Of<const Animator>(model.entity());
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
    Frame frame;
    for (const int link : Lineage(bone)) frame = frame.Child(asset_->bones[link].rest);
    return frame.pose;
}

std::vector<glm::mat4> Pose::BoneMatrices() const {
    const std::vector<Bone>& bones = asset_->bones;
    std::vector<Frame> frames(bones.size());
    std::vector<glm::mat4> matrices(bones.size());
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const Frame above = bones[bone].parent == kNone ? Frame() : frames[bones[bone].parent];
        frames[bone] = above.Child(Local(bone, above.pose));
        matrices[bone] = frames[bone].axes;
        matrices[bone][3] = {frames[bone].pose.position, 1};
    }
    return matrices;
}

Transform Pose::Now(int bone, const Transform& offset) const {
    Frame frame;
    for (const int link : Lineage(bone)) frame = frame.Child(Local(link, frame.pose));
    frame.pose.rotation = glm::normalize(frame.pose.rotation);
    return frame.Child(offset).pose;
}

Transform Pose::Local(int bone, const Transform& parent) const {
    const Transform& rest = asset_->bones[bone].rest;
    Transform local = rest;
    for (const Layer& layer : layers_) {
        local = Blend(local, layer.clip != nullptr ? layer.clip->Sample(bone, rest, layer.time) : rest, layer.weight);
    }
    const auto adjustment = std::ranges::find(model_->adjustments_, asset_->bones[bone].name, &Model::Adjustment::bone);
    if (adjustment != model_->adjustments_.end()) {
        local.rotation = Mirrored(glm::conjugate(parent.rotation) * adjustment->turn * parent.rotation, parent.scale) *
                         local.rotation;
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
