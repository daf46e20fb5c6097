#include <numbers>

#include "ai/parts.h"
#include "tickwork/ai/bending.h"
#include "tickwork/ai/forces.h"
#include "world/modules.h"

namespace tickwork {
namespace ai {
namespace {

constexpr float kStill = 0.01F;  // degrees, and degrees a second

vec3 Limited(vec3 vector, float longest) {
    const float length = glm::length(vector);
    return length > longest ? vector * (longest / length) : vector;
}

}  // namespace

class SwaySystem final : public System {
public:
    explicit SwaySystem(World& world) : world_(world), forces_(world.System<Forces>()) {}

    static void Describe(Registry& types) {
        constexpr double kFastest = 1000;
        // clang-format off
        types.Component<Sway>("Sway").Category("AI").Description("Leans its entity with the force field and springs back")
            .Field("bend", &Sway::bend).Range(0, kFastest).Description("Degrees at which a steady force of 1 holds it")
            .Field("max_angle", &Sway::max_angle).Range(0, 90).Description("Degrees")
            .Field("frequency", &Sway::frequency).Range(0.01, kFastest).Description("Swings a second")
            .Field("damping", &Sway::damping).Range(0, kFastest).Description("1 comes back without a swing")
            .Field("lean", &Sway::lean_, Access::Private)
            .Field("velocity", &Sway::velocity_, Access::Private)
            .Field("overlay", &Sway::overlay_, Access::Private)
            .Property("angle", &Sway::angle).Description("Degrees by which it leans");
        // clang-format on
        types.System<SwaySystem>("Swaying", "swaying");
    }

    void Run(Stage stage) override {
        if (stage != Stage::Animation) return;
        const float dt = TickLength(world_);
        ForEachActive<const Sway>(world_, [&](Self self, const Sway& sway) { Tick(self, sway, dt); });
    }

private:
    void Tick(Self self, const Sway& known, float dt) const {
        const Entity entity = self.entity();
        const vec3 force = forces_.Sample(entity.position());
        const vec3 goal = Limited(vec3(force.x, 0, force.z) * known.bend, known.max_angle);
        if (goal == vec3(0) && known.lean_ == vec3(0) && known.velocity_ == vec3(0)) return;
        Sway& sway = Writable(self, known);

        // Backward Euler, which is stable at any frequency and tick rate.
        const float omega = 2 * std::numbers::pi_v<float> * sway.frequency;
        const float pull = omega * omega * dt;
        sway.velocity_ =
            (sway.velocity_ + (goal - sway.lean_) * pull) / (1 + (2 * sway.damping * omega * dt) + (pull * dt));
        sway.lean_ = Limited(sway.lean_ + sway.velocity_ * dt, sway.max_angle);
        if (goal == vec3(0) && sway.angle() < kStill && glm::length(sway.velocity_) < kStill)
            sway.lean_ = sway.velocity_ = vec3(0);

        sway.overlay_.Lift(entity);
        sway.overlay_.Apply(entity, AngleAxis(sway.angle(), glm::cross(vec3(0, 1, 0), sway.lean_)));
    }

    World& world_;
    const Forces& forces_;
};

void AddSway(Registry& types) { SwaySystem::Describe(types); }

}  // namespace ai

void Sway::OnDeactivate(Self self) {
    overlay_.Lift(self.entity());
    overlay_ = {};
    lean_ = velocity_ = vec3(0);
}

}  // namespace tickwork
