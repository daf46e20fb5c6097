#pragma once

#include <cstdint>
#include <vector>

#include "tickwork/view/camera.h"
#include "tickwork/view/controls.h"
#include "tickwork/view/draw.h"
#include "tickwork/view/local_view.h"
#include "tickwork/view/ui.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/shown.h"
#include "tickwork/world/system_roles.h"

namespace tickwork {

/// The `window` section of tickwork.yaml.
struct WindowSettings {
    std::string title;                 ///< If it is empty, the window has the game's name.
    std::vector<int> size{1280, 720};  ///< It holds the width and the height.
    std::string icon;                  ///< It is the path of a picture in the project.
    bool full_screen = false;
};

/// The `export` section of tickwork.yaml.
struct ExportSettings {
    std::vector<std::string> include;  ///< These files and folders of the project ship besides the usual ones.
};

/// Gives a host the poses to draw between two ticks, through `world.System<Interpolation>()`. It costs nothing until it
/// is first asked, and interpolates from the next tick on. It is no part of the game's state, so the game must not read
/// it. See docs/rendering.md.
class Interpolation final : public System {
public:
    explicit Interpolation(World& world) : world_(world) {}

    /// Returns the entity's pose in the world, `fraction` of the way through what the last tick did to it. The fraction
    /// is held between 0 and 1. A move made outside a tick, or by a teleport, counts in full. In a multiplayer game, a
    /// correction is shown little by little.
    [[nodiscard]] Transform PoseOf(Entity entity, float fraction);
    /// Does the same at World::tick_fraction.
    [[nodiscard]] Transform PoseOf(Entity entity);

    /// Returns the camera's viewpoint at that fraction, in step with its parent or with the entity that it `follows`.
    [[nodiscard]] Viewpoint ViewpointOf(const Camera& camera, float fraction);
    /// Does the same at World::tick_fraction.
    [[nodiscard]] Viewpoint ViewpointOf(const Camera& camera);

private:
    /// An entity's local transform around a tick.
    struct Move {
        Entity entity;
        std::uint32_t parent_slot = 0;
        std::int64_t tick = 0;
        Transform before;
        Transform after;
    };

    void Start() override;
    void Run(Stage stage) override;
    void Teleported(Entity entity) override;
    void Load(const Value& state, const StateScope& scope) override;
    void NoteStart();
    void NoteMoves();
    [[nodiscard]] Transform LocalPoseOf(std::uint32_t row, float to_come) const;

    World& world_;
    const role::PoseSmoother* smoother_ = nullptr;  ///< It is another system, or null without multiplayer.
    bool wanted_ = false;
    // These are by row, from the start of the tick under way.
    std::vector<Transform> transforms_;
    std::vector<std::uint32_t> parents_;

    std::vector<Move> moves_;  ///< They are indexed by the slot of the handle.
};

/// Registers Camera, the lights, `draw`, `ui`, OnVisible and the check of key names, none of which needs a window.
/// StandardTypes() has them already.
void AddView(Registry& types);

}  // namespace tickwork
