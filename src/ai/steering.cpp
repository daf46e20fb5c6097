// Steering tries a fan of headings, and takes the one that costs least in turning away and in being blocked. Where
// there is no room to pass, the walker with less far to go has the right of way. That only grows as it advances, so a
// jam unwinds in one direction.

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
constexpr float kMakingWay = 0.3F;                                       // seconds
constexpr float kBacking = 100;                                          // degrees of detour
constexpr float kSideStep = 0.6F;                                        // metres
constexpr float kSqueezeAhead = 0.5F;  // metres that it looks ahead between those who stand
// In degrees of turning away.
constexpr float kBlockedCost = 200;
constexpr float kOtherSideCost = 120;

float LengthOf(const Course& course) { return glm::length(course.way) + course.beyond; }
vec3 HeadingOf(const Course& course) { return AngleAxis(course.detour, nav::kUp) * glm::normalize(course.way); }
bool IsBacking(const Course& course) { return std::abs(course.detour) > kBacking; }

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

    /// The direction away from those to whom it should give way: who are held up right ahead of it. Of two who
    /// press against each other, or are wedged side by side, the later in entity order gives way.
    [[nodiscard]] vec3 WayOutOfJam() const {
        vec3 away(0);
        for (const Obstacle& other : obstacles_) {
            const vec3 offset = Flat(other.position - feet_);
            const bool touches = glm::length(offset) < walker_.radius + other.radius + kElbowRoom;
            const bool is_held_up = glm::length(other.velocity) < glm::length(other.wanted_velocity) / 2;
            if (!touches || !is_held_up) continue;
            const float ahead = glm::dot(offset, course_.way) / distance_;
            const bool leads = ahead > 0 && glm::dot(offset, other.wanted_velocity) >= 0;
            if (leads || (ahead > -walker_.radius && other.entity.Precedes(entity_))) away -= offset;
        }
        if (away == vec3(0)) return away;
        away = glm::normalize(glm::normalize(away) - course_.way / distance_);
        return HasGround(away * reach_ / 2.0F) ? away : vec3(0);
    }

    /// Settles who goes first among the movers that it is up against. Returns the direction in which to make way for
    /// those that do, and stops steering round those that are to make way for it.
    vec3 SettleRightOfWay(const CourseOf& course_of) {
        constexpr float kUpAgainst = 0.3F;  // metres between the two
        constexpr float kHeadOn = -0.2F;    // cosines
        constexpr float kPressing = -0.3F;
        const vec3 forward = course_.way / distance_;
        vec3 push(0);
        vec3 away(0);
        std::vector<Entity> yielding;
        for (const Obstacle& other : obstacles_) {
            const vec3 offset = Flat(other.position - feet_);
            const float gap = glm::length(offset) - walker_.radius - other.radius;
            if (!other.is_character || offset == vec3(0) || gap > kUpAgainst) continue;
            const std::optional<Course> theirs = course_of(other.entity);
            if (!theirs || theirs->way == vec3(0)) continue;
            const vec3 towards = glm::normalize(offset);
            const bool is_ahead = glm::dot(forward, towards) > 0;
            const bool is_jam = course_.jammed || theirs->jammed;

            vec3 pressure = glm::normalize(theirs->way);
            if (glm::dot(forward, pressure) >= kHeadOn) {
                // One who goes the same way passes on the need for room when it has to back off.
                pressure = is_ahead && IsBacking(*theirs) ? HeadingOf(*theirs) : vec3(0);
            } else if (GoesBefore(*theirs, other.entity)) {
                if (is_ahead && (is_jam || IsBacking(*theirs)) && !IsCornered(other, *theirs))
                    yielding.push_back(other.entity);
                continue;
            } else if (!is_jam && !IsBacking(course_)) {
                continue;
            }
            if (glm::dot(pressure, towards) >= kPressing) continue;
            push += pressure;
            away -= towards;
        }
        std::erase_if(obstacles_,
                      [&](const Obstacle& other) { return std::ranges::count(yielding, other.entity) > 0; });
        return glm::length(push) > kElbowRoom ? WayAside(glm::normalize(push), away) : vec3(0);
    }

    /// From 0 for a heading that is blocked at once to 1 for a free one.
    [[nodiscard]] float Freedom(float degrees) const {
        vec3 heading = course_.way / distance_;
        float freedom = straight_freedom_;
        // A step aside for someone needs less room than a way round something, or out of a jam.
        const float room = straight_freedom_ == 1 && !course_.jammed ? reach_ / 5 : reach_;
        if (degrees != 0) {
            heading = AngleAxis(degrees, nav::kUp) * heading;
            freedom = FreedomFromBodies(heading, room, false);
        }
        for (const Obstacle& other : obstacles_) {
            if (other.is_character) freedom = std::min(freedom, FreedomFrom(other, heading));
        }
        // Whoever chose the goal answers for the ground on the way to it, but a detour must not go over an edge.
        if (degrees != 0 && freedom > 0 && !HasGround(heading * std::min(reach_ * freedom, room + walker_.radius)))
            return 0;
        return freedom;
    }

private:
    [[nodiscard]] bool GoesBefore(const Course& theirs, Entity other) const {
        const float lead = LengthOf(theirs) - LengthOf(course_);
        return lead > 0 || (lead == 0 && entity_.Precedes(other));
    }

    /// Whether another walker is held against a body, so that pressing on would never shift it.
    [[nodiscard]] bool IsCornered(const Obstacle& other, const Course& theirs) const {
        if (!theirs.jammed || !has_bodies_) return false;
        const vec3 waist = other.position + nav::kUp * (walker_.height / 2);
        const std::vector<Entity> touched =
            entity_.world().System<Physics>().OverlapSphere(waist + HeadingOf(theirs) * kElbowRoom, other.radius);
        return std::ranges::any_of(touched, [](Entity body) { return physics::MotionOf(body).has_value(); });
    }

    /// Out of the line of a push, on the side of `away` if it can be; or else along it, as in a doorway.
    [[nodiscard]] vec3 WayAside(vec3 push, vec3 away) const {
        const float side = glm::cross(push, away).y > 0 ? 1 : -1;
        for (const float degrees : {70.0F, 35.0F, -35.0F}) {
            const vec3 heading = AngleAxis(side * degrees, nav::kUp) * push;
            const auto blocks = [&](const Obstacle& other) {
                const vec3 offset = Flat(other.position - feet_);
                return other.is_character && glm::dot(offset, heading) > 0 &&
                       glm::length(offset - heading * (kSideStep / 2)) < walker_.radius + other.radius;
            };
            if (std::ranges::none_of(obstacles_, blocks) && FreedomFromBodies(heading, kSideStep, false) == 1 &&
                HasGroundToMakeWay(heading))
                return heading;
        }
        return HasGroundToMakeWay(push) ? push : vec3(0);
    }

    [[nodiscard]] bool HasGroundToMakeWay(vec3 heading) const {
        return HasGround(heading * (walker_.radius + std::max(kSideStep, course_.speed * kMakingWay)));
    }

    /// By the time until the two would touch, if both kept on.
    [[nodiscard]] float FreedomFrom(const Obstacle& other, vec3 heading) const {
        const vec3 offset = Flat(other.position - feet_);
        const vec3 closing = heading * course_.speed - Flat(other.velocity);
        const float approach = glm::dot(offset, closing);
        if (approach <= 0) return 1;
        const bool squeezes = course_.squeezing && other.wanted_velocity == vec3(0);
        const float apart = walker_.radius + other.radius + (squeezes ? kElbowRoom / 2 : kElbowRoom);
        const float foresight = squeezes ? kSqueezeAhead / course_.speed : kForesight;
        const float rate = glm::dot(closing, closing);
        const float discriminant = (approach * approach) - (rate * (glm::dot(offset, offset) - (apart * apart)));
        if (discriminant <= 0) return 1;
        const float seconds = (approach - std::sqrt(discriminant)) / rate;
        return std::clamp(seconds / std::min(foresight, (distance_ + course_.beyond) / course_.speed), 0.0F, 1.0F);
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

Detour ChooseDetour(Entity entity, const Character& character, const Course& course, const CourseOf& course_of) {
    Outlook outlook(entity, character, course);
    if (outlook.empty()) return {};
    if (const vec3 aside = outlook.SettleRightOfWay(course_of); aside != vec3(0))
        return {DegreesAboutUp(course.way, aside), kMakingWay};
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

std::vector<Entity> CrowdAround(Entity entity) {
    constexpr float kQueueGap = 2;  // metres
    constexpr std::size_t kMostHeads = 256;
    std::vector<Entity> crowd{entity};
    std::vector<Obstacle> near;
    for (std::size_t i = 0; i < crowd.size() && crowd.size() < kMostHeads; ++i) {
        const Character* character = physics::PeekCharacter(crowd[i]);
        if (character == nullptr) continue;
        const vec3 feet = crowd[i].position();
        const float reach = character->radius + kQueueGap;
        physics::FindObstacles(crowd[i], feet - vec3(reach, 0, reach), feet + vec3(reach, character->height, reach),
                               near);
        for (const Obstacle& other : near) {
            if (other.is_character && std::ranges::count(crowd, other.entity) == 0) crowd.push_back(other.entity);
        }
    }
    crowd.erase(crowd.begin());
    return crowd;
}

}  // namespace tickwork::ai
