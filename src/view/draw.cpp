#include "tickwork/view/draw.h"

#include "world/modules.h"

namespace tickwork {

void Draw::Run(Stage stage) {
    if (stage != Stage::BetweenFrames) return;
    std::swap(static_cast<Drawing&>(*this), shown_);
    Clear();
}

void Draw::Load(const Value& /*state*/, const StateScope& scope) {
    if (!scope.whole_world) return;
    Clear();
    shown_.Clear();
}

void Draw::RequireOpen() const { detail::RequireOrdered(*world_); }

void AddOverlay(const World& world, Drawing& drawing, const OverlayKinds& kinds) {
    detail::RequireOrdered(world);
    for (const auto& system : detail::SystemsOf(world)) {
        try {
            system->DrawOverlay(kinds, drawing);
        } catch (const Error& error) {
            // A field that a script made infinite must not end the game only while the overlay is on.
            drawing.Text(error.what(), 0.5F, 0.95F, Drawing::kTextSize * 0.7F, {1, 0.4, 0.3}, TextAlign::Center);
        }
    }
}

}  // namespace tickwork
