// Steering tries a fan of headings, and takes the one that costs least in turning away and in being blocked.

#include "ai/steering.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "nav/terrain.h"
#include "physics/for_modules.h"

namespace tickwork::ai {
namespace {

using nav::Flat;
using physics::Obstacle;

constexpr std::array<float, 8> kFan{15, 30, 45, 60, 80, 100, 125, 150};  // degrees
constexpr float kElbowRoom = 0.1F;                                       // metres
constexpr float kForesight = 1;                                          // seconds, for characters
constexpr float kGivingWay = 0.5F;                                       // seconds
// In degrees of turning away.
constexpr float kBlockedCost = 200;
constexpr float kOtherSideCost = 120;

/// What is round a character, and how free each heading is.
class Outlook {
public:
    Outlook(Entity entity, const Character& character, const Course& course)
        : entity_(entity), course_(course), distance_(glm::length(course.way)) {
        const Transform pose = entity.world_transform();
        const vec3 scale = glm::abs(pose.scale);
        feet_ = pose.position;
        walker_ = {character.radius * std::max(scale.x, scale.z), character.height * scale.y, character.step_height,
                   std::min(character.max_slope, 89.0F), character.step_height};
        reach_ = std::min(distance_ + course.beyond, LookAhead(course.speed));
        // Far enough for someone who comes the other way as fast.
        const float range = walker_.radius + kElbowRoom + (2 * reach_);
        physics::FindObstacles(entity, feet_ + vec3(-range, std::min(walker_.step_height, walker_.height), -range),
                               feet_ + vec3(range, walker_.height, range), obstacles_);
        std::erase_if(obstacles_, [&](const Obstacle& other) {
            if (!other.is_character) return false;
            // There is no way round one who stands on the goal.
            const float from_goal = glm::length(Flat(other.position - feet_) - course.way);
            return from_goal + course.beyond < walker_.radius + other.radius + kElbowRoom;
        });
        has_bodies_ = !std::ranges::all_of(obstacles_, &Obstacle::is_character);
        if (course.round_bodies)
            straight_freedom_ = FreedomFromBodies(course.way / distance_, std::min(reach_, distance_), true);
    }

    [[nodiscard]] bool empty() const { return obstacles_.empty(); }

    /// The direction away from those to whom it should give way: who are held up right ahead of it, unless they are
    /// pressing against it in turn and come later in entity order.
    [[nodiscard]] vec3 WayOutOfJam() const {
        vec3 away(0);
        for (const Obstacle& other : obstacles_) {
            const vec3 offset = Flat(other.position - feet_);
            const bool touches = glm::length(offset) < walker_.radius + other.radius + kElbowRoom;
            const bool is_held_up = glm::length(other.velocity) < glm::length(other.wanted_velocity) / 2;
            if (!touches || !is_held_up || glm::dot(offset, course_.way) <= 0) continue;
            if (glm::dot(offset, other.wanted_velocity) >= 0 || other.entity.Precedes(entity_)) away -= offset;
        }
        if (away == vec3(0)) return away;
        away = glm::normalize(glm::normalize(away) - course_.way / distance_);
        return HasGround(away * reach_ / 2.0F) ? away : vec3(0);
    }

    /// From 0 for a heading that is blocked at once to 1 for a free one.
    [[nodiscard]] float Freedom(float degrees) const {
        vec3 heading = course_.way / distance_;
        float freedom = straight_freedom_;
        if (degrees != 0) {
            heading = AngleAxis(degrees, nav::kUp) * heading;
            // A step aside for someone needs less room than a way round something, or out of a jam.
            const bool sidestep = straight_freedom_ == 1 && !course_.jammed;
            freedom = FreedomFromBodies(heading, sidestep ? reach_ / 5 : reach_, false);
        }
        for (const Obstacle& other : obstacles_) {
            if (other.is_character) freedom = std::min(freedom, FreedomFrom(other, heading));
        }
        // Whoever chose the goal answers for the ground on the way to it, but a detour must not go over an edge.
        if (degrees != 0 && freedom > 0 && !HasGround(heading * (reach_ * freedom))) return 0;
        return freedom;
    }

private:
    /// By the time until the two would touch, if both kept on.
    [[nodiscard]] float FreedomFrom(const Obstacle& other, vec3 heading) const {
        const vec3 offset = Flat(other.position - feet_);
        const vec3 closing = heading * course_.speed - Flat(other.velocity);
        const float approach = glm::dot(offset, closing);
        if (approach <= 0) return 1;
        const float apart = walker_.radius + other.radius + kElbowRoom;
        const float rate = glm::dot(closing, closing);
        const float discriminant = (approach * approach) - (rate * (glm::dot(offset, offset) - (apart * apart)));
        if (discriminant <= 0) return 1;
        const float seconds = (approach - std::sqrt(discriminant)) / rate;
        return std::clamp(seconds / std::min(kForesight, (distance_ + course_.beyond) / course_.speed), 0.0F, 1.0F);
    }

    [[nodiscard]] float FreedomFromBodies(vec3 heading, float reach, bool is_straight) const {
        if (!has_bodies_) return 1;
        const nav::Terrain terrain(entity_.world(), walker_);
        Collider probe = terrain.BodyAt(feet_);
        probe.radius = walker_.radius + kElbowRoom;  // What is loose would be pushed by a brush.
        probe.height = std::max(probe.height, 2 * probe.radius);
        probe.position.y = feet_.y + walker_.step_height + (probe.height / 2);
        const Hit hit = entity_.world().System<Physics>().ShapeCast(probe, heading, reach, {.ignore = entity_});
        const auto body = std::ranges::find(obstacles_, hit.entity, &Obstacle::entity);
        if (body == obstacles_.end() || body->is_character) return 1;
        if (is_straight && hit.distance + probe.radius + kElbowRoom >= distance_) return 1;  // It is at the goal.
        if (body->is_static && terrain.CanWalkAlong(feet_, heading * reach)) return 1;       // A ramp, or a tight fit.
        return hit.distance / reach;
    }

    [[nodiscard]] bool HasGround(vec3 way) const {
        const auto below = [&](vec3 point, float depth) {
            return entity_.world()
                .System<Physics>()
                .Raycast(point + nav::kUp * walker_.step_height, -nav::kUp,
                         (2 * walker_.step_height) + depth + kElbowRoom, {.ignore = entity_})
                .found;
        };
        return below(feet_ + way, glm::length(way) / 2) || !below(feet_, 0);
    }

    Entity entity_;
    const Course& course_;
    float distance_;
    vec3 feet_{0};
    NavSettings walker_;
    float reach_ = 0;  ///< Metres that it looks ahead for bodies.
    std::vector<Obstacle> obstacles_;
    bool has_bodies_ = false;
    float straight_freedom_ = 1;  ///< From bodies.
};

}  // namespace

float DegreesAboutUp(vec3 from, vec3 to) {
    return static_cast<float>(glm::degrees(Atan2(glm::cross(from, to).y, glm::dot(Flat(from), Flat(to)))));
}

Detour ChooseDetour(Entity entity, const Character& character, const Course& course) {
    const Outlook outlook(entity, character, course);
    if (outlook.empty()) return {};
    if (const vec3 away = course.jammed ? outlook.WayOutOfJam() : vec3(0); away != vec3(0))
        return {DegreesAboutUp(course.way, away), kGivingWay};
    const auto cost_of_blocking = [&](float degrees) {
        const float freedom = outlook.Freedom(degrees);
        return freedom < 1 ? kBlockedCost * (2 - freedom) : 0;
    };
    // All keep right at first, so that two who meet head on pass each other.
    const float side = course.detour > 0 ? 1 : -1;
    const float cost_of_other_side = course.detour != 0 ? kOtherSideCost : 1;
    float best = 0;
    float least = cost_of_blocking(0);
    const auto consider = [&](float degrees, float cost) {
        if (cost < least) cost += cost_of_blocking(degrees);
        if (cost >= least) return;
        best = degrees;
        least = cost;
    };
    for (const float degrees : kFan) {
        consider(side * degrees, degrees);
        consider(-side * degrees, degrees + cost_of_other_side);
    }
    return {best};
}

}  // namespace tickwork::ai
