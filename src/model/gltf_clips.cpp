#include "model/gltf_clips.h"

#include <algorithm>

#include "model/gltf_accessors.h"

namespace tickwork::model {
namespace {

Interpolation InterpolationOf(const tinygltf::AnimationSampler& sampler) {
    if (sampler.interpolation == "LINEAR") return Interpolation::Linear;
    if (sampler.interpolation == "STEP") return Interpolation::Step;
    if (sampler.interpolation == "CUBICSPLINE") return Interpolation::CubicSpline;
    Fail("an animation has the unknown interpolation '{}'", sampler.interpolation);
}

vec3 FromKey(vec3 numbers) { return numbers; }
quat FromKey(glm::vec4 numbers) { return FromXyzw(numbers); }

template <class Stored>
auto ReadKeys(GltfFile& file, const tinygltf::AnimationSampler& sampler) {
    Curve<decltype(FromKey(Stored()))> curve{.interpolation = InterpolationOf(sampler)};
    const std::vector<float> times = ReadAccessor<float>(file, sampler.input);
    const std::vector<Stored> numbers = ReadAccessor<Stored>(file, sampler.output);
    const bool has_tangents = curve.interpolation == Interpolation::CubicSpline;
    if (numbers.size() < times.size() * (has_tangents ? 3 : 1))
        Fail("accessor {} has too few values for the {} keys of an animation", sampler.output, times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        curve.AddKey(times[i], FromKey(numbers[has_tangents ? (3 * i) + 1 : i]));
        if (has_tangents) curve.AddTangents(FromKey(numbers[3 * i]), FromKey(numbers[(3 * i) + 2]));
    }
    return curve;
}

/// In seconds. What the clip changes besides bones counts too.
float LengthOf(GltfFile& file, const tinygltf::Animation& animation) {
    float length = 0;
    for (const tinygltf::AnimationSampler& sampler : animation.samplers) {
        for (const float time : ReadAccessor<float>(file, sampler.input)) {
            if (!std::isfinite(time)) Fail("a key of an animation is not finite");
            length = std::max(length, time);
        }
    }
    return length;
}

}  // namespace

void ReadClips(GltfFile& file, const std::vector<int>& bone_of_node, Asset& asset) {
    file.Charge(file.model.animations.size(), asset.bones.size() * sizeof(Track));
    for (const tinygltf::Animation& animation : file.model.animations) {
        Clip& clip = asset.AddClip(animation.name, LengthOf(file, animation));
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const int bone = channel.target_node < 0 ? kNone : ItemAt(bone_of_node, channel.target_node, "node");
            if (bone == kNone) continue;
            const tinygltf::AnimationSampler& sampler =
                ItemAt(animation.samplers, channel.sampler, "animation sampler");
            Track& track = clip.tracks[bone];
            if (channel.target_path == "translation") track.position = ReadKeys<vec3>(file, sampler);
            if (channel.target_path == "rotation") track.rotation = ReadKeys<glm::vec4>(file, sampler);
            if (channel.target_path == "scale") track.scale = ReadKeys<vec3>(file, sampler);
        }
    }
}

}  // namespace tickwork::model
