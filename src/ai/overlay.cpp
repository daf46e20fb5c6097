#include "ai/parts.h"
#include "tickwork/ai/bending.h"

namespace tickwork::ai {

void Overlay::Lift(Entity entity) const {
    if (shown != base && entity.local_rotation() == shown) entity.set_local_rotation(base);
}

void Overlay::Apply(Entity entity, quat turn) {
    base = entity.local_rotation();
    if (turn != quat(1, 0, 0, 0)) entity.Rotate(turn);
    shown = entity.local_rotation();
}

void AddOverlay(Registry& types) {
    types.Struct<Overlay>("RotationOverlay").Field("base", &Overlay::base).Field("shown", &Overlay::shown);
}

}  // namespace tickwork::ai
