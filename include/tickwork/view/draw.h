#pragma once

#include "tickwork/base/drawing.h"
#include "tickwork/world/system.h"

namespace tickwork {

/// The scripts' `draw`, and `world.System<Draw>()`. What is drawn lasts one frame, and is no part of the game's state.
class Draw final : public System, public Drawing {
public:
    explicit Draw(World& world) : world_(&world) {}

    /// What the host should show after RunFrame. A load or a restore empties it.
    [[nodiscard]] const Drawing& shown() const { return shown_; }

private:
    void Run(Stage stage) override;
    void Load(const Value& state, const StateScope& scope) override;
    void RequireOpen() const override;

    World* world_;
    Drawing shown_;
};

/// Adds every system's part of the overlay. It never changes the world.
void AddOverlay(const World& world, Drawing& drawing, const OverlayKinds& kinds = {});

}  // namespace tickwork
