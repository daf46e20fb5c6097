#include "nav/terrain.h"

#include <algorithm>
#include <cmath>

#include "tickwork/world/world.h"

namespace tickwork::nav {
namespace {

constexpr float kPace = 1.0F / 3;  // metres between looks at the ground
constexpr float kSlack = 0.02F;    // metres
constexpr float kSlimmer = 0.9F;

}  // namespace

Terrain::Terrain(World& world, const NavSettings& walker) : physics_(world.System<Physics>()), walker_(walker) {}

vec3 Terrain::Grounded(vec3 point) const {
    const Hit floor = FloorUnder(point);
    return floor.found && floor.distance > 0 ? floor.position : point;
}

bool Terrain::CanWalk(vec3 from, vec3 to) const {
    const Hit start = FloorUnder(from);
    const Hit end = FloorUnder(to);
    if (!start.found && !end.found) return HasRoom(from, to);
    if (start.distance == 0 || end.distance == 0) return false;  // One has no floor, or is inside a body.
    std::vector<vec3> steps = Footsteps(start.position, Flat(to - from));
    if (steps.empty() || std::abs(steps.back().y - end.position.y) > walker_.step_height + kSlack) return false;
    return HasRoomAlong(std::move(steps));
}

bool Terrain::CanWalkAlong(vec3 from, vec3 way) const {
    const Hit start = FloorUnder(from);
    if (!start.found) return HasRoom(from, from + way);
    std::vector<vec3> steps = Footsteps(start.position, way);
    return !steps.empty() && HasRoomAlong(std::move(steps));
}

bool Terrain::CanSee(vec3 from, vec3 to) const {
    const float distance = glm::distance(from, to);
    const vec3 eye = from + kUp * (walker_.height * kSlimmer);
    return distance < kSlack || !physics_.Raycast(eye, to - from, distance, statics_).found;
}

Collider Terrain::BodyAt(vec3 feet) const {
    const float radius = walker_.radius * kSlimmer;
    const float height = std::max(walker_.height - walker_.step_height - (2 * kSlack), (2 * radius) + kSlack);
    return {.shape = ColliderShape::Capsule,
            .radius = radius,
            .height = height,
            .position = feet + kUp * (walker_.step_height + kSlack + (height / 2))};
}

Hit Terrain::FloorUnder(vec3 point) const {
    const float above = walker_.step_height + kSlack;
    return physics_.Raycast(point + kUp * above, -kUp, above + walker_.height + walker_.step_height, statics_);
}

std::vector<vec3> Terrain::Footsteps(vec3 start, vec3 way) const {
    const double slope = glm::radians(walker_.max_slope);
    const auto flattest = static_cast<float>(Cos(slope));
    const float rise = std::max(walker_.step_height, std::min(kPace * static_cast<float>(Tan(slope)), walker_.height));
    const float reach = rise + std::max(rise, walker_.max_drop) + (2 * kSlack);
    const auto paces = static_cast<std::int64_t>(std::ceil(glm::length(way) / kPace));

    std::vector<vec3> steps{start};
    bool was_steep = false;
    for (std::int64_t pace = 1; pace <= paces; ++pace) {
        vec3 above = start + way * (static_cast<float>(pace) / static_cast<float>(paces));
        above.y = steps.back().y + rise + kSlack;
        const Hit ground = physics_.Raycast(above, -kUp, reach, statics_);
        if (!ground.found || ground.distance == 0) return {};
        // One steep pace may be the rounded edge of a step.
        const bool steep = ground.normal.y < flattest;
        if (std::exchange(was_steep, steep) && steep) return {};
        steps.push_back(ground.position);
    }
    return steps;
}

bool Terrain::HasRoomAlong(std::vector<vec3> steps) const {
    // The body is as high as the highest ground beside it, so that it clears the edge of a step or a drop.
    float before = steps.front().y;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const float after = steps[std::min(i + 1, steps.size() - 1)].y;
        before = std::exchange(steps[i].y, std::max({before, steps[i].y, after}));
    }
    if (steps.size() == 1) return true;
    // A goal may be right at a wall, so it is enough that the body touches it.
    const vec3 way = Flat(steps.back() - steps.front());
    const float length = glm::length(way);
    const float kept = std::max(length - (walker_.radius * kSlimmer), 0.0F);
    while (steps.size() > 2 && glm::length(Flat(steps[steps.size() - 2] - steps.front())) >= kept) steps.pop_back();
    const vec3 end = steps.front() + way * (kept / std::max(length, kSlack));
    steps.back() = {end.x, steps.back().y, end.z};

    // One sweep covers each stretch of even slope.
    for (std::size_t from = 0, to = 1; to < steps.size(); from = to++) {
        const float climb = steps[to].y - steps[from].y;
        while (to + 1 < steps.size() && std::abs(steps[to + 1].y - steps[to].y - climb) < kSlack / 4) ++to;
        if (!HasRoom(steps[from], steps[to])) return false;
    }
    return true;
}

bool Terrain::HasRoom(vec3 from, vec3 to) const {
    const float distance = glm::distance(from, to);
    return distance < kSlack || !physics_.ShapeCast(BodyAt(from), to - from, distance, statics_).found;
}

}  // namespace tickwork::nav
