#pragma once

#include <optional>

#include "base/spatial_hash.h"
#include "net/replication/access.h"
#include "net/replication/packets.h"
#include "net/replication/sources.h"

namespace tickwork::net {

/// What a server last read of one replicated entity, and in which update each part of that changed. All clients share
/// it, and it is read only in updates in which one of them is interested.
class Shadow {
public:
    struct Part {
        FieldOf field;
        std::uint32_t member = 0;
        Sharing sharing = Sharing::State;
        std::optional<Value> value;
        std::string bytes;  ///< Of the last value that could be sent.
        Serial changed = 0;
    };

    explicit Shadow(Entity shadowed) : entity(shadowed) {}

    /// Does nothing the second time in an update. What cannot be sent is reported as an error.
    void Sample(Serial update);
    /// As of the last sample, without `replaces`. Nothing if it cannot be sent, which is reported.
    [[nodiscard]] std::optional<Description> Describe(const Sources& sources) const;

    Entity entity;
    Serial teleports = 0;

    // As of the last sample.
    Serial reshaped = 0;  ///< The last change of make-up, which takes a new description.
    Serial changed = 0;   ///< The last change of the pose or of a part that all clients get.
    int predictor = 0;    ///< The client that predicts it, if one does.
    Transform pose;
    Baseline coarse;
    Serial moved = 0;  ///< Coming to rest counts.
    bool resting = true;
    std::vector<Part> parts;
    bool unsendable = false;  ///< Whether the last attempt to describe it failed.

    // The Interest's own.
    vec3 position{0};
    SpatialHash<Shadow*, 2>::Cell cell{};
    std::size_t place = 0;  ///< In its cell.
    std::optional<int> pinned_for;
    bool stale = false;
    bool displaced = false;
    Serial mark = 0;

private:
    /// Where an Animator was, to tell whether it has merely played on since.
    struct Playhead {
        std::string clip;
        bool loop = false;
        float speed = 0;
        double time = 0;
        Serial tick = 0;
    };

    [[nodiscard]] std::uint64_t DigestOfMakeUp(const Replicated& replicated) const;
    void ListParts(const Replicated& replicated);
    void SamplePose(Serial update);
    void SamplePart(Part& part, Serial update);
    bool AnimationJumped();
    void NameSource(const Sources& sources, Description& description) const;

    Serial sampled_ = 0;
    std::uint64_t make_up_ = 0;
    std::vector<Description::Member> members_;
    std::vector<std::pair<Component, Playhead>> playheads_;
};

}  // namespace tickwork::net
