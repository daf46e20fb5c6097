#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/registry.h"

namespace tickwork {

namespace model {
class AnimationSystem;
class Pose;
struct Asset;
}  // namespace model

enum class ModelShape : std::uint8_t { Box, Sphere, Capsule, Cylinder, Cone };

/// A child entity that a bone carries.
struct Attachment {
    Entity child;
    std::string bone;
    vec3 position{0};  ///< In the bone's space.
    quat rotation{1, 0, 0, 0};
};

/// What an entity looks like: a file from models/, or without one a primitive. Every node of a file is a bone.
/// A method that is given an unknown bone throws Error.
class Model : public WithHandle {
public:
    std::string file;
    ModelShape shape = ModelShape::Box;
    vec3 size{1};       ///< The primitive's full extent in metres.
    vec3 color{1};      ///< Red, green and blue from 0 to 1. It tints a file's own colours.
    float opacity = 1;  ///< From 0, which is not drawn, to 1.
    vec3 emission{0};   ///< The colour in which it glows, whatever the light. It lights nothing else.
    bool visible = true;
    std::vector<Attachment> attachments;

    /// At rest, in the entity's space.
    [[nodiscard]] Bounds bounds() const;
    /// Parents before children.
    [[nodiscard]] std::vector<std::string> Bones() const;
    [[nodiscard]] bool HasBone(std::string_view bone) const;
    // In the world, as animated and adjusted now.
    [[nodiscard]] vec3 BonePosition(std::string_view bone) const;
    [[nodiscard]] quat BoneRotation(std::string_view bone) const;

    /// Turns a bone about its origin on top of the animation, until the next call for that bone. `turn` is about the
    /// entity's axes, so it means the same whichever way the artist pointed the bone.
    void AdjustBone(std::string_view bone, quat turn);
    void ResetBone(std::string_view bone);

    /// Makes `child` a child that the bone carries, until it is detached or given another parent.
    void Attach(Entity child, std::string_view bone, vec3 position = vec3(0), quat rotation = {1, 0, 0, 0});
    /// It stays a child, where it is.
    void Detach(Entity child);

    void OnInit();
    [[nodiscard]] std::vector<std::string> OnEditorGetChoices(std::string_view field) const;

private:
    friend class model::AnimationSystem;
    friend class model::Pose;
    friend class Animator;

    struct Adjustment {
        std::string bone;
        quat turn{1, 0, 0, 0};
    };

    /// For a primitive, one with no bones and no clips.
    [[nodiscard]] const model::Asset& asset() const;
    void PlaceAttachments();

    std::vector<Adjustment> adjustments_;

    // A cache of what `file` names.
    mutable const model::Asset* asset_ = nullptr;
    mutable std::string asset_file_;
};

/// A moment of a clip at which OnAnimEvent is called.
struct AnimationMark {
    std::string clip;
    double time = 0;  ///< Seconds from the clip's start.
    std::string name;
};

/// Plays the clips of its entity's Model on the tick. A method that is given an unknown clip throws Error.
class Animator : public WithHandle {
public:
    static constexpr float kTopSpeed = 100;

    std::string clip;  ///< "" for the rest pose.
    bool loop = false;
    float speed = 1;  ///< Below 0 it plays backwards.
    std::vector<AnimationMark> events;

    /// Starts a clip, blending into it over `fade` seconds. If that clip is playing already, it just goes on.
    void Play(std::string_view name, float fade = 0);
    /// Returns to the rest pose.
    void Stop(float fade = 0) { Play("", fade); }

    /// Whether there is a clip and it has not ended.
    [[nodiscard]] bool playing() const { return !clip.empty() && !over_; }
    /// Seconds into the clip.
    [[nodiscard]] double time() const;
    /// Jumps, without the events of the marks in between.
    void set_time(double seconds);

    [[nodiscard]] std::vector<std::string> Clips() const;
    [[nodiscard]] bool HasClip(std::string_view name) const;
    /// Seconds, at speed 1.
    [[nodiscard]] double ClipLength(std::string_view name) const;

    void OnCreate() { TakeUpClip(); }
    [[nodiscard]] std::vector<std::string> OnEditorGetChoices(std::string_view field) const;

private:
    friend class model::AnimationSystem;
    friend class model::Pose;

    /// A clip that has a part in the pose. Each is blended over the ones before it.
    struct Layer {
        std::string clip;
        std::int64_t time = 0;  ///< In the units of Duration.
        bool loop = false;
        float speed = 1;
        float weight = 1;
        float fade = 0;  ///< Seconds in which the weight goes from 0 to 1.
    };

    [[nodiscard]] const model::Asset& asset() const;
    void Begin(std::string_view name, float fade);
    /// Follows a write to `clip`, which comes without notice.
    void TakeUpClip();
    /// Moves on by one tick and adds the names of the marks that it passed. Returns whether that ended the clip.
    bool Advance(int tick_rate, std::vector<std::string>& passed);

    std::vector<Layer> layers_{1};  ///< The last is the current clip; the others are fading out.
    bool moving_ = false;           ///< Until it is, a mark at the very position is still to come.
    bool over_ = false;
};

/// Registers Model, Animator and the system that animates. StandardTypes() has them already.
void AddModels(Registry& types);

}  // namespace tickwork
