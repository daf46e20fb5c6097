#pragma once

#include <memory>
#include <optional>

#include "tickwork/base/drawing.h"
#include "tickwork/view/camera.h"
#include "tickwork/world/registry.h"

namespace tickwork {

/// What differs between the machines of one game, such as the camera and the HUD: `local_view` in scripts, and
/// `world.System<LocalView>()`. OnLocalFrame runs in a copy of the world, so nothing that it does can reach the game.
/// In a project without that callback all of this costs nothing.
class LocalView final : public System {
public:
    explicit LocalView(World& world);
    LocalView(const LocalView&) = delete;
    LocalView& operator=(const LocalView&) = delete;
    ~LocalView() override;

    // For OnLocalFrame. Anywhere else these throw Error, since the game would then differ between machines.

    /// This machine's player, or 0 for a spectator.
    [[nodiscard]] int player() const;
    /// Shows this frame through that camera, whatever its priority.
    void Show(Ref<Camera> camera);
    /// Shows this frame from that place, with the lens of the camera that would be shown. `follows` is as in Camera.
    void Look(vec3 position, quat rotation, Entity follows = {});

    // For the host, between frames.

    /// Runs OnLocalFrame, once for each picture, with the game time since the last as its `dt`. Its errors, and any
    /// change that it makes to a field that is not Local, are errors of the world.
    void Update(int player);
    /// What it drew, to show above Draw::shown.
    [[nodiscard]] const Drawing& drawing() const { return drawing_; }
    /// Where to look from: as it chose, or else through MainCamera. Nothing if there is neither.
    [[nodiscard]] std::optional<Viewpoint> viewpoint(bool between_ticks = true) const;

private:
    class Copy;

    /// What OnLocalFrame asked for. Entities are ids, since it ran in another world.
    struct Choice {
        std::int64_t camera = 0;
        std::optional<Transform> pose;
        std::int64_t follows = 0;
    };

    void RequireLocalFrame() const;

    World& world_;
    std::optional<int> player_;  ///< In the copy, while OnLocalFrame runs.
    Choice choice_;
    Drawing drawing_;
    bool is_wanted_ = false;
    std::unique_ptr<Copy> copy_;
};

namespace view {
/// Part of AddView.
void AddLocalView(Registry& types);
}  // namespace view

}  // namespace tickwork
