#pragma once

#include <map>
#include <vector>

#include "net/replication/packets.h"
#include "physics/for_modules.h"

namespace tickwork::net {

/// Where the bodies and characters that clients are sent have been of late. It is part of a server's state.
class PoseHistory {
public:
    explicit PoseHistory(World& world) : world_(world) {}

    /// Notes the present poses as those after `tick`, unless that tick has them already, and forgets what only the
    /// ticks before `oldest` need.
    void Record(Serial tick, Serial oldest);
    /// For a teleport: the entity and its descendants have never been anywhere else.
    void Forget(Entity root);
    void Clear();

    /// Those that were somewhere else after `tick`, which may lie between two. Each was at its first known pose until
    /// then.
    [[nodiscard]] std::vector<physics::Displaced> At(double tick) const;

    [[nodiscard]] Value Save() const;
    /// Throws Error if it is damaged.
    void Load(const Value& state);

private:
    static constexpr Serial kNever = -1;

    /// A pose in the world, which holds until the next sample. It is saved byte for byte.
    struct Sample {
        Serial tick = 0;
        std::int64_t entity = 0;  ///< Its id.
        vec3 position{0};
        quat rotation{1, 0, 0, 0};
        std::uint32_t unused = 0;  ///< In place of padding, whose bytes would be anything.
    };

    /// Rising by tick, and never empty. What stands still has one sample.
    using Track = std::vector<Sample>;
    using Tracks = std::map<std::int64_t, Track>;

    void RecordSubtree(Entity entity, Serial oldest, Tracks& earlier);
    static const Sample& SampleAt(const Track& track, Serial tick);

    World& world_;
    Tracks tracks_;         ///< By entity id.
    Serial tick_ = kNever;  ///< The last that was recorded.
};

}  // namespace tickwork::net
