#pragma once

#include <memory>
#include <optional>

#include "tickwork/base/drawing.h"
#include "tickwork/view/camera.h"
#include "tickwork/world/registry.h"

namespace tickwork {

/// Handles what differs between the machines of one game, such as the camera and the HUD. It is `local_view` in
/// scripts, and `world.System<LocalView>()` in C++. It runs the OnLocalFrame callbacks in a copy of the world, so that
/// nothing that they do can reach the game. In a project without that callback it costs nothing. See docs/rollback.md.
class LocalView final : public System {
public:
    explicit LocalView(World& world);
    LocalView(const LocalView&) = delete;
    LocalView& operator=(const LocalView&) = delete;
    ~LocalView() override;

    // These are for OnLocalFrame. Anywhere else they throw Error, because the game would then differ between machines.

    /// Returns the number of this machine's player, or 0 for a spectator.
    [[nodiscard]] int player() const;
    /// Shows this picture through that camera, whatever its priority. Throws Error for none.
    void Show(Ref<Camera> camera);
    /// Shows this picture from that pose in the world, with the lens of the camera that would otherwise be shown.
    /// `follows` means the same as in Camera.
    void Look(vec3 position, quat rotation, Entity follows = {});

    // These are for a host with a renderer of its own, between frames.

    /// Runs OnLocalFrame as `player` sees the game. Call it once before drawing each picture. The callback's `dt` is
    /// the game time since the last call. Its errors are reported as the world's, and so is any change that it makes to
    /// a field that is not Local.
    void Update(int player);
    /// Returns what OnLocalFrame drew in the last Update. Show it on top of Draw::shown.
    [[nodiscard]] const Drawing& drawing() const { return drawing_; }
    /// Returns where to look from: as OnLocalFrame chose, or else through MainCamera, or nothing if there is neither.
    /// With `between_ticks`, the pose is interpolated like those of the entities.
    [[nodiscard]] std::optional<Viewpoint> viewpoint(bool between_ticks = true) const;

    /// Does the same at a fraction of the tick that the host chooses, as in Interpolation::PoseOf.
    [[nodiscard]] std::optional<Viewpoint> ViewpointAt(float fraction) const;

private:
    class Copy;

    /// What OnLocalFrame asked for. Entities are ids, since it ran in another world.
    struct Choice {
        std::int64_t camera = 0;
        std::optional<Transform> pose;
        std::int64_t follows = 0;
    };

    void RequireLocalFrame() const;
    [[nodiscard]] std::optional<Viewpoint> ChosenViewpoint(std::optional<float> fraction) const;

    World& world_;
    std::optional<int> player_;  ///< In the copy, while OnLocalFrame runs.
    Choice choice_;
    Drawing drawing_;
    bool is_wanted_ = false;
    std::unique_ptr<Copy> copy_;
};

namespace view {
/// Registers LocalView. AddView calls this.
void AddLocalView(Registry& types);
}  // namespace view

}  // namespace tickwork
