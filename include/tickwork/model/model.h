#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/model/mesh.h"
#include "tickwork/world/registry.h"

namespace tickwork {

namespace model {
class AnimationSystem;
class Pose;
struct Asset;

using PartVisitor = std::function<void(const Part& part)>;
}  // namespace model

/// The primitives, which a Model can be without a file.
enum class ModelShape : std::uint8_t { Box, Sphere, Capsule, Cylinder, Cone };

/// A child entity that a bone carries.
struct Attachment {
    Entity child;
    std::string bone;
    vec3 position{0};  ///< The child has this position and this rotation in the bone's space.
    quat rotation{1, 0, 0, 0};
};

/// Says what an entity looks like: a file from models/, or else a primitive. Every node of a file is a bone. A method
/// that is given an unknown bone throws Error. See docs/models.md, and docs/rendering.md for how to draw one.
class Model : public WithHandle {
public:
    std::string file;  ///< This is a path below models/. If it is empty, the Model is the primitive `shape`.
    ModelShape shape = ModelShape::Box;
    vec3 size{1};       ///< This is the primitive's full extent in metres.
    vec3 color{1};      ///< It has red, green and blue from 0 to 1, and tints a file's own colours.
    float opacity = 1;  ///< It goes from 0, which is not drawn, to 1.
    vec3 emission{0};   ///< The Model glows in this colour, whatever the light. It lights nothing else.
    bool visible = true;
    std::vector<Attachment> attachments;

    /// Returns the box around it at rest, in the entity's space. A clip may take it outside that box.
    [[nodiscard]] Bounds bounds() const;
    /// Returns the names of its bones, parents before children.
    [[nodiscard]] std::vector<std::string> Bones() const;
    [[nodiscard]] bool HasBone(std::string_view bone) const;
    // These return a bone's pose in the world, as it is animated and adjusted now.
    [[nodiscard]] vec3 BonePosition(std::string_view bone) const;
    [[nodiscard]] quat BoneRotation(std::string_view bone) const;

    /// Turns a bone about its origin on top of the animation, until the next call for that bone. `turn` is about the
    /// entity's axes, so it means the same whichever way the artist pointed the bone.
    void AdjustBone(std::string_view bone, quat turn);
    /// Takes back what AdjustBone did to the bone.
    void ResetBone(std::string_view bone);

    /// Makes `child` a child that the bone carries, until it is detached or given another parent. `position` and
    /// `rotation` are in the bone's space.
    void Attach(Entity child, std::string_view bone, vec3 position = vec3(0), quat rotation = {1, 0, 0, 0});
    /// Frees the child from its bone. It stays a child, where it is.
    void Detach(Entity child);

    /// Calls `visit` for each mesh to draw, posed `fraction` of the way through the last tick as in
    /// Interpolation::PoseOf. To apply `visible`, `color`, `opacity` and `emission` is left to the caller. It changes
    /// nothing, and throws Error if C++ has set `file` to one that the project lacks.
    void ForEachPart(float fraction, const model::PartVisitor& visit) const;

    // The world and the editor call these.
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

    /// Returns the contents of `file`. For a primitive, they have no bones and no clips.
    [[nodiscard]] const model::Asset& asset() const;
    void PlaceAttachments();

    std::vector<Adjustment> adjustments_;

    // These cache what `file` names.
    mutable const model::Asset* asset_ = nullptr;
    mutable std::string asset_file_;
};

/// A moment of a clip at which OnAnimEvent is called.
struct AnimationMark {
    std::string clip;
    double time = 0;  ///< It counts seconds from the clip's start.
    std::string name;
};

/// Plays the clips of its entity's Model on the tick. A method that is given an unknown clip throws Error.
class Animator : public WithHandle {
public:
    static constexpr float kTopSpeed = 100;

    std::string clip;  ///< It names the clip that plays, and is empty for the rest pose.
    bool loop = false;
    float speed = 1;  ///< Below 0 it plays backwards.
    std::vector<AnimationMark> events;

    /// Starts a clip, blending into it over `fade` seconds. If that clip is playing already, it just goes on.
    void Play(std::string_view name, float fade = 0);
    /// Goes back to the rest pose, blending into it over `fade` seconds.
    void Stop(float fade = 0) { Play("", fade); }

    /// Returns whether there is a clip and it has not ended.
    [[nodiscard]] bool playing() const { return !clip.empty() && !over_; }
    /// Returns how many seconds of the clip have played.
    [[nodiscard]] double time() const;
    /// Jumps to that time in the clip, without the events of the marks in between.
    void set_time(double seconds);

    /// Returns the names of the clips in the Model's file.
    [[nodiscard]] std::vector<std::string> Clips() const;
    [[nodiscard]] bool HasClip(std::string_view name) const;
    /// Returns the seconds that the clip takes at speed 1.
    [[nodiscard]] double ClipLength(std::string_view name) const;

    // The world and the editor call these.
    void OnCreate() { TakeUpClip(); }
    [[nodiscard]] std::vector<std::string> OnEditorGetChoices(std::string_view field) const;

private:
    friend class model::AnimationSystem;
    friend class model::Pose;

    /// A clip that has a part in the pose. Each is blended over the ones before it.
    struct Layer {
        std::string clip;
        std::int64_t time = 0;  ///< It is in the units of Duration.
        bool loop = false;
        float speed = 1;
        float weight = 1;
        float fade = 0;  ///< The weight goes from 0 to 1 in so many seconds.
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

/// Returns the project's model files as paths below models/, sorted. Those that could not be read are among them.
[[nodiscard]] std::vector<std::string> ModelFiles(const Project& project);

/// Calls `visit` for each mesh of a file at rest, so that a renderer can upload them before any entity needs them.
/// Throws Error if the project has no such file or could not read it.
void ForEachPartOfFile(const Project& project, std::string_view file, const model::PartVisitor& visit);

/// Registers Model, Animator and the system that animates. StandardTypes() has them already.
void AddModels(Registry& types);

}  // namespace tickwork
