#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "tickwork/physics/components.h"

namespace tickwork::ai {

/// Where a character wants to go.
struct Course {
    vec3 way{0};       ///< Level, from its feet to the goal.
    float beyond = 0;  ///< Metres that it will go on from there.
    float speed = 0;
    float detour = 0;          ///< The last answer, whose side it keeps to.
    bool round_bodies = true;  ///< Other characters always count.
    bool squeezing = false;    ///< Wide berths have got it nowhere, so it takes any gap between characters.
    bool jammed = false;       ///< It is being kept from moving as it wants to.
};

/// The course of another character, if a mover is taking it somewhere.
using CourseOf = std::function<std::optional<Course>(Entity)>;

struct Detour {
    float degrees = 0;     ///< To the left of the goal.
    float seconds = 0.1F;  ///< Until it is time to look again.
};

/// From -180 to 180, to the left.
float DegreesAboutUp(vec3 from, vec3 to);

/// Metres.
inline float LookAhead(float speed) { return std::max(speed / 2, 1.0F); }

/// The best heading for now, which is the goal's own while that is free.
Detour ChooseDetour(Entity entity, const Character& character, const Course& course, const CourseOf& course_of);

/// The characters in the same crowd as one: those that it is up against, those that they are, and so on.
std::vector<Entity> CrowdAround(Entity entity);

}  // namespace tickwork::ai
