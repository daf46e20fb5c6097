#include "net/replication/pose.h"

#include <cmath>

#include "base/fail.h"

namespace tickwork::net {
namespace {

constexpr float kStepsAMetre = 512;
constexpr float kStepsOfTurn = 4096;
constexpr float kCoarseRange = 1e6F;  // metres

bool IsWithin(vec3 vector, float limit) { return glm::all(glm::lessThanEqual(glm::abs(vector), vec3(limit))); }

Triple Rounded(vec3 vector) {
    const glm::ivec3 whole(glm::round(vector));
    return {whole.x, whole.y, whole.z};
}

vec3 Unrounded(const Triple& whole) { return {whole[0], whole[1], whole[2]}; }

Triple Sum(const Triple& from, const Triple& difference, int sign, float limit) {
    Triple sum{};
    for (std::size_t i = 0; i < sum.size(); ++i) {
        const std::int64_t part = from[i] + (sign * std::int64_t{difference[i]});
        if (std::abs(part) > static_cast<std::int64_t>(limit)) Fail("a pose is out of range");
        sum[i] = static_cast<std::int32_t>(part);
    }
    return sum;
}

}  // namespace

bool IsSound(const Transform& pose) {
    constexpr float kLargest = 1e12F;
    return IsWithin(pose.position, kLargest) && IsWithin(pose.scale, kLargest) &&
           std::abs(glm::dot(pose.rotation, pose.rotation) - 1) < 0.5F;
}

Baseline Coarsen(const Transform& pose, std::int64_t update) {
    if (!IsWithin(pose.position, kCoarseRange)) return {.update = update, .in_range = false};
    const quat turn = glm::normalize(pose.rotation.w < 0 ? -pose.rotation : pose.rotation);
    const vec3 projected = vec3(turn.x, turn.y, turn.z) / (1 + turn.w);
    return {update, {Rounded(pose.position * kStepsAMetre), Rounded(projected * kStepsOfTurn)}, pose.scale};
}

Transform Refine(const Baseline& coarse) {
    const vec3 projected = Unrounded(coarse.pose.rotation) / kStepsOfTurn;
    const float square = glm::dot(projected, projected);
    return {Unrounded(coarse.pose.position) / kStepsAMetre,
            quat((1 - square) / (1 + square), projected * (2 / (1 + square))), coarse.scale};
}

CoarsePose Subtract(const CoarsePose& to, const CoarsePose& from) {
    return {Sum(to.position, from.position, -1, 2 * kCoarseRange * kStepsAMetre),
            Sum(to.rotation, from.rotation, -1, 2 * kStepsOfTurn)};
}

CoarsePose Add(const CoarsePose& from, const CoarsePose& difference) {
    return {Sum(from.position, difference.position, 1, kCoarseRange * kStepsAMetre),
            Sum(from.rotation, difference.rotation, 1, kStepsOfTurn)};
}

}  // namespace tickwork::net
