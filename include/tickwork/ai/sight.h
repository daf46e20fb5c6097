#pragma once

#include <string>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {
class SightSystem;
}

/// A component that watches for characters and moving bodies in a cone along its entity's +Z. Bodies hide what is
/// behind them. The entity gets Msg::TargetSeen when a target has been in view for `notice_time`, and Msg::TargetLost
/// when that target is no longer in view. Both have the target as their `sender`. See docs/senses.md.
class Sight {
public:
    float range = 10;                 ///< Metres.
    float angle = 120;                ///< Degrees from one edge of the cone to the other.
    std::vector<std::string> layers;  ///< The physics layers of its targets. If the list is empty, all count.
    float notice_time = 0;            ///< Seconds for which a target must be in view.
    float eye_height = 1.6F;          ///< Metres above the entity's origin.

    /// Returns true from the Msg::TargetSeen for that target until its Msg::TargetLost.
    [[nodiscard]] bool Sees(Entity target) const { return Awareness(target) == 1; }
    /// Returns how far it has come in noticing the target, from 0 to 1. When the target is out of view, this falls as
    /// fast as it rose.
    [[nodiscard]] float Awareness(Entity target) const;
    /// Returns all targets that it Sees, in the order in which they came into view.
    [[nodiscard]] std::vector<Entity> Targets() const;

    /// Loses every target that it sees, so that the messages always come in pairs.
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
