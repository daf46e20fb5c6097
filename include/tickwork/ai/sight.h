#pragma once

#include <string>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {
class SightSystem;
}

/// Watches for characters and moving bodies in a cone along its entity's +Z. The entity gets Msg::TargetSeen when one
/// has been in view for `notice_time`, and Msg::TargetLost when that one is no longer in view.
class Sight {
public:
    float range = 10;                 ///< Metres.
    float angle = 120;                ///< Degrees from one edge of the cone to the other.
    std::vector<std::string> layers;  ///< Those of its targets. If empty, all.
    float notice_time = 0;            ///< Seconds.
    float eye_height = 1.6F;          ///< Metres above the entity's origin.

    /// Whether it is between the two messages for that target.
    [[nodiscard]] bool Sees(Entity target) const { return Awareness(target) == 1; }
    /// From 0 to 1, how far it has come in noticing the target. Out of view this falls as fast as it rose.
    [[nodiscard]] float Awareness(Entity target) const;
    /// What it sees, in the order in which they came into view.
    [[nodiscard]] std::vector<Entity> Targets() const;

    /// Loses what it sees, so that the messages always pair up.
    void OnDeactivate(Self self);

private:
    friend class ai::SightSystem;

    struct Glimpse {
        Entity target;
        float awareness = 0;  ///< Exactly 1 once it is seen.
        vec3 position{0};     ///< Where it was last in view.

        bool operator==(const Glimpse&) const = default;
    };

    std::vector<Glimpse> glimpses_;
};

}  // namespace tickwork
