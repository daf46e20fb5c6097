#include "model/asset.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork::model {
namespace {

vec3 Between(vec3 from, vec3 to, float fraction) { return glm::mix(from, to, fraction); }
quat Between(quat from, quat to, float fraction) { return Slerp(from, to, fraction); }

vec3 Normalized(vec3 value) { return value; }
quat Normalized(quat rotation) { return glm::normalize(rotation); }

template <class Item>
[[noreturn]] void FailUnknown(const Asset& asset, std::string_view kind, std::string_view name,
                              const std::vector<Item>& items) {
    constexpr std::size_t kMostListed = 12;
    if (asset.file.empty()) Fail("there is no {} '{}', because the Model has no file", kind, name);
    std::vector<std::string_view> names;
    for (const Item& item : items) {
        if (!item.name.empty()) names.push_back(item.name);
    }
    std::string hint = Suggest(name, names);
    if (hint.empty() && !names.empty() && names.size() <= kMostListed) {
        hint = fmt::format("; it has '{}'", fmt::join(names, "', '"));
    }
    Fail("{} has no {} '{}'{}", asset.file, kind, name, hint);
}

}  // namespace

void AddWeight(Vertex& vertex, std::uint16_t joint, float weight) {
    for (int i = 0; i < 4; ++i) {
        if (weight > vertex.weights[i]) {
            std::swap(weight, vertex.weights[i]);
            std::swap(joint, vertex.joints[i]);
        }
    }
}

void NormalizeWeights(Vertex& vertex) {
    const float total = glm::dot(vertex.weights, glm::vec4(1));
    vertex.weights = total > 0 ? vertex.weights / total : glm::vec4(1, 0, 0, 0);
}

template <class T>
void Curve<T>::AddKey(float seconds, T value) {
    if (!std::isfinite(seconds) || !IsFinite(value)) Fail("a key of an animation is not finite");
    if (!times.empty() && seconds < times.back()) Fail("the keys of an animation are out of order");
    times.push_back(seconds);
    values.push_back(Normalized(value));
}

template <class T>
void Curve<T>::AddTangents(T in, T out) {
    if (!IsFinite(in) || !IsFinite(out)) Fail("a key of an animation is not finite");
    tangents.emplace_back(in, out);
}

template <class T>
T Curve<T>::At(float seconds, T rest) const {
    if (times.empty()) return rest;
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    if (next == 0) return values.front();
    const std::size_t last = next - 1;
    if (next == times.size() || interpolation == Interpolation::Step) return values[last];
    const float span = times[next] - times[last];
    const float t = (seconds - times[last]) / span;
    if (interpolation == Interpolation::Linear) return Between(values[last], values[next], t);

    assert(tangents.size() == values.size());
    const float u = 1 - t;  // The cubic Hermite basis, factored.
    return Normalized((values[last] * (u * u * (1 + (2 * t)))) + (tangents[last].second * (span * t * u * u)) +
                      (values[next] * (t * t * (1 + (2 * u)))) + (tangents[next].first * (-span * t * t * u)));
}

template struct Curve<vec3>;
template struct Curve<quat>;

Transform Clip::Sample(int bone, const Transform& rest, Duration time) const {
    const Track& track = tracks[bone];
    const auto seconds = static_cast<float>(ToSeconds(time));
    return {track.position.At(seconds, rest.position), track.rotation.At(seconds, rest.rotation),
            track.scale.At(seconds, rest.scale)};
}

int Asset::AddBone(Bone bone) {
    assert(bone.parent < std::ssize(bones) && clips.empty());
    if (!IsFinite(bone.rest.position) || !IsFinite(bone.rest.rotation) || !IsFinite(bone.rest.scale))
        Fail("the transform of node '{}' is not finite", bone.name);
    bones.push_back(std::move(bone));
    return static_cast<int>(bones.size()) - 1;
}

Clip& Asset::AddClip(std::string name, double seconds) {
    if (name.empty() || FindClip(name) != nullptr)
        name = fmt::format("{}{}", name.empty() ? "Clip" : name, clips.size());
    return clips.emplace_back(Clip{std::move(name), RoundedDelay(seconds), std::vector<Track>(bones.size())});
}

int Asset::FindBone(std::string_view name) const {
    const auto found = std::ranges::find(bones, name, &Bone::name);
    return name.empty() || found == bones.end() ? kNone : static_cast<int>(found - bones.begin());
}

const Clip* Asset::FindClip(std::string_view name) const {
    const auto found = std::ranges::find(clips, name, &Clip::name);
    return found == clips.end() ? nullptr : &*found;
}

int Asset::RequireBone(std::string_view name) const {
    const int bone = FindBone(name);
    if (bone == kNone) FailUnknown(*this, "bone", name, bones);
    return bone;
}

const Clip& Asset::RequireClip(std::string_view name) const {
    if (const Clip* clip = FindClip(name)) return *clip;
    FailUnknown(*this, "clip", name, clips);
}

std::vector<glm::mat4> Asset::BoneMatrices(std::span<const Transform> locals) const {
    std::vector<glm::mat4> matrices(bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const glm::mat4 local = locals[i].ToMatrix();
        matrices[i] = bones[i].parent == kNone ? local : matrices[bones[i].parent] * local;
    }
    return matrices;
}

std::vector<glm::mat4> Asset::SkinningMatrices(const MeshUse& use, std::span<const glm::mat4> bone_matrices) const {
    const std::vector<Joint>& joints = meshes[use.mesh].joints;
    std::vector<glm::mat4> matrices(joints.size());
    std::ranges::transform(joints, matrices.begin(), [&](const Joint& joint) {
        return bone_matrices[joint.bone == kNone ? use.bone : joint.bone] * joint.inverse_bind;
    });
    return matrices;
}

void Asset::Flatten() {
    std::vector<Transform> rest(bones.size());
    std::ranges::transform(bones, rest.begin(), &Bone::rest);
    const std::vector<glm::mat4> bone_matrices = BoneMatrices(rest);

    std::map<std::array<float, 3>, std::uint32_t> welded;
    for (MeshUse& use : uses) {
        const Mesh& mesh = meshes[use.mesh];
        use.joints_at_rest = SkinningMatrices(use, bone_matrices);
        for (const std::uint32_t index : mesh.indices) {
            const glm::mat4 skin = Skin(mesh.vertices[index], use.joints_at_rest);
            const vec3 at = skin * glm::vec4(mesh.vertices[index].position, 1);
            if (!IsFinite(at)) Fail("a vertex is at {}, which is not finite", Value(at).ToString());
            const auto [entry, is_new] = welded.try_emplace({at.x, at.y, at.z}, welded.size());
            if (is_new) collision.vertices.push_back(at);
            collision.indices.push_back(entry->second);
            const bool ends_triangle = collision.indices.size() % 3 == 0;
            if (ends_triangle && glm::determinant(glm::mat3(skin)) < 0) {  // A mirror turns it inside out.
                std::iter_swap(collision.indices.end() - 1, collision.indices.end() - 2);
            }
        }
    }
    if (!collision.vertices.empty()) bounds = {collision.vertices.front(), collision.vertices.front()};
    for (const vec3 at : collision.vertices) bounds = {glm::min(bounds.min, at), glm::max(bounds.max, at)};
}

glm::mat4 Skin(const Vertex& vertex, std::span<const glm::mat4> skinning_matrices) {
    glm::mat4 blend = skinning_matrices[vertex.joints[0]] * vertex.weights[0];
    for (int i = 1; i < 4 && vertex.weights[i] > 0; ++i)
        blend += skinning_matrices[vertex.joints[i]] * vertex.weights[i];
    return blend;
}

}  // namespace tickwork::model
