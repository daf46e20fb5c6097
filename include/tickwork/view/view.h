#pragma once

#include <cstdint>
#include <vector>

#include "tickwork/view/camera.h"
#include "tickwork/view/controls.h"
#include "tickwork/view/draw.h"
#include "tickwork/view/local_view.h"
#include "tickwork/view/ui.h"
#include "tickwork/world/registry.h"
#include "tickwork/world/system_roles.h"

namespace tickwork {

/// The `window` section of tickwork.yaml.
struct WindowSettings {
    std::string title;                 ///< If it is empty, the game's name.
    std::vector<int> size{1280, 720};  ///< Width and height.
    std::string icon;                  ///< A picture in the project.
    bool full_screen = false;
};

/// The `export` section.
struct ExportSettings {
    std::vector<std::string> include;  ///< Files and folders of the project to ship besides the usual ones.
};

/// Poses for a host to draw, through `world.System<Interpolation>()`. It costs nothing until it is first asked, and
/// is no part of the game's state, so the game must not read it.
class Interpolation final : public System {
public:
    explicit Interpolation(World& world) : world_(world) {}

    /// In the world, `tick_fraction` of the way through what the last tick did to it. A move made outside a tick, or
    /// by a teleport, counts in full. In a multiplayer game, a correction is shown little by little.
    [[nodiscard]] Transform PoseOf(Entity entity);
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
    [[nodiscard]] Transform LocalPoseOf(std::uint32_t row) const;

    World& world_;
    const role::PoseSmoother* smoother_ = nullptr;  ///< Another system, if the project has multiplayer.
    bool wanted_ = false;
    // By row, from the start of the tick under way.
    std::vector<Transform> transforms_;
    std::vector<std::uint32_t> parents_;

    std::vector<Move> moves_;  ///< By the slot of the handle.
};

/// Registers Camera, the lights, `draw`, `ui`, OnVisible and the check of key names, none of which needs a window.
/// StandardTypes() has them already.
void AddView(Registry& types);

}  // namespace tickwork
