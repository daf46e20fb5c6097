#pragma once

#include "tickwork/base/drawing.h"
#include "tickwork/world/system.h"

namespace tickwork {

/// Collects the lines, texts and panels of a frame. It is `draw` in scripts, and `world.System<Draw>()` in C++. What is
/// drawn lasts one frame, and is no part of the game's state.
class Draw final : public System, public Drawing {
public:
    explicit Draw(World& world) : world_(&world) {}

    /// Returns what the last frame drew, for the host to show after RunFrame. A load or a restore empties it.
    [[nodiscard]] const Drawing& shown() const { return shown_; }

private:
    void Run(Stage stage) override;
    void Load(const Value& state, const StateScope& scope) override;
    void RequireOpen() const override;

    World* world_;
    Drawing shown_;
};

/// Adds to `drawing` what each system shows in the debug overlay, such as colliders and paths, as far as `kinds` asks
/// for it. It never changes the world.
void AddOverlay(const World& world, Drawing& drawing, const OverlayKinds& kinds = {});

}  // namespace tickwork
