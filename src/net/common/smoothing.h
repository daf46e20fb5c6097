#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "tickwork/world/world.h"

namespace tickwork::net {

/// Keeps a corrected entity where it was shown, and lets it glide to where it is. It only reads the world and is no
/// part of its state, so a restore leaves it alone. It knows entities by id, which outlasts being undone and respawned.
///
/// Call Note for whatever may be corrected, correct the world, and call Absorb before time moves on.
class Smoothing {
public:
    explicit Smoothing(World& world) : world_(world) {}

    /// Remembers the pose of a living entity, relative to its parent.
    void Note(Entity entity);
    /// The same for every entity. It does nothing until something has been drawn, so a game without a window pays
    /// nothing.
    void NoteAll();
    /// Hides how far each noted entity has moved since, on top of what is hidden already. One that would then be shown
    /// farther off than `net.smoothing_distance` jumps instead, as does one that has another parent.
    void Absorb();
    /// The entity has been teleported, so it is shown where it is. That holds for corrections until the next Fade too.
    void Jump(Entity entity);
    /// Once a frame, before its corrections. A correction is gone `net.smoothing_time` after the entity's last one.
    void Fade(double seconds);

    /// Moves `drawn`, a pose of the entity in the world, by what is left of its own and its ancestors' corrections.
    [[nodiscard]] Transform Apply(Entity entity, const Transform& drawn) const;

private:
    using Id = std::int64_t;

    struct Noted {
        Id entity = 0;
        Id parent = 0;
        Transform pose;
    };

    /// From where an entity is to where it is shown, in its parent's space.
    struct Offset {
        Id parent = 0;
        vec3 position{0};
        quat rotation{1, 0, 0, 0};  ///< About the entity's own origin.
        double seconds_left = 0;
    };

    void Absorb(const Noted& before);

    World& world_;
    mutable bool is_drawn_ = false;
    std::vector<Noted> noted_;
    std::set<Id> jumped_;
    std::unordered_map<Id, Offset> offsets_;  ///< Their order decides nothing.
};

}  // namespace tickwork::net
