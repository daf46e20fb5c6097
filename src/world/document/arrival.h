#pragma once

#include <string>
#include <vector>

#include "tickwork/world/world.h"
#include "world/entities/row.h"
#include "world/project/plan.h"

namespace tickwork::detail {

/// A scene on its way into the world as a chunk, a few entities at a time. It goes through the steps of any batch.
class Arrival {
public:
    Arrival(std::string chunk, std::string scene, vec3 offset)
        : chunk_(std::move(chunk)), scene_(std::move(scene)), offset_(offset) {}

    /// Handles up to `budget` entities and returns how many it did. Throws Error if an id is taken.
    std::int64_t Advance(World& world, std::int64_t budget);
    /// Destroys what has arrived. Only what had OnCreate gets OnDestroy, and only what was announced is missed.
    void Cancel(World& world);

    [[nodiscard]] bool done() const { return step_ == Step::Done; }
    /// Whether the game can have seen any of it.
    [[nodiscard]] bool visible() const { return step_ > Step::Fill; }
    [[nodiscard]] float fraction() const;

    [[nodiscard]] Value Save() const;
    static Arrival Load(const Value& saved);

private:
    enum class Step : std::uint8_t { Build, Fill, Create, Init, Activate, Announce, Done };

    void Build(Runtime& runtime, const Plan& plan, std::size_t index);
    void Fill(Runtime& runtime, const Plan& plan, std::size_t index);
    void Reveal(Runtime& runtime);
    void Initialise(Runtime& runtime, Row row) const;
    const Plan& CurrentPlan(Runtime& runtime);

    std::string chunk_;
    std::string scene_;
    vec3 offset_;
    Step step_ = Step::Build;
    std::size_t next_ = 0;
    std::size_t total_ = 0;
    std::vector<Entity> entities_;
    std::uint64_t shape_ = 0;  ///< Of the scene, which a patch may change while it arrives.

    const Plan* plan_ = nullptr;  ///< Looked up again after a load.
};

}  // namespace tickwork::detail
