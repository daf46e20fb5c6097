#pragma once

#include <vector>

#include "model/asset.h"

namespace tickwork::model {

/// Where the bones of a Model are now. No pose is stored: it follows from the fields of the Model and its Animator,
/// and only the bones that are asked for are worked out. Valid until either changes.
class Pose {
public:
    /// `seconds_ago` winds the clips back, for drawing between ticks.
    explicit Pose(const Model& model, float seconds_ago = 0);

    [[nodiscard]] const Asset& asset() const { return *asset_; }
    /// Whether nothing animates or adjusts it.
    [[nodiscard]] bool is_rest() const { return layers_.empty() && model_->adjustments_.empty(); }

    /// In the entity's space: the bone, or what lies at `offset` in the bone's space.
    [[nodiscard]] Transform Now(int bone, const Transform& offset = {}) const;
    /// The same without animation or adjustment.
    [[nodiscard]] Transform AtRest(int bone) const;

    /// For every bone, from its space to the entity's: what Asset::SkinningMatrices takes.
    [[nodiscard]] std::vector<glm::mat4> BoneMatrices() const;

private:
    struct Layer {
        const Clip* clip = nullptr;  ///< Null for the rest pose.
        Duration time{};
        float weight = 1;
    };

    /// A bone in the entity's space.
    struct Frame {
        Transform pose;
        glm::mat3 axes{1};  ///< With the shear that a turn below a stretch gives, which a Transform cannot hold.

        [[nodiscard]] Frame Child(const Transform& local) const;
    };

    /// In the parent's space. `parent` is in the entity's.
    [[nodiscard]] Transform Local(int bone, const Transform& parent) const;
    /// The bone and its ancestors, the root first.
    [[nodiscard]] std::vector<int> Lineage(int bone) const;

    const Model* model_;
    const Asset* asset_;
    std::vector<Layer> layers_;
};

}  // namespace tickwork::model
