#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tickwork/world/system.h"
#include "tickwork/world/world.h"

namespace tickwork::ai {

/// Finds entities by where they stand on the ground. One that moves costs nothing more until the next search.
class EntityGrid {
public:
    explicit EntityGrid(float cell_size) : cell_size_(cell_size) {}

    /// Also has it watched; pass System::Moved on to Moved.
    void Add(Entity entity);
    void Moved(Entity entity);
    /// For a T's OnDeactivate: the entity stays if it has another that is active.
    template <class T>
    void RemoveUnlessActive(Entity entity) {
        if (std::ranges::none_of(AllOf<T>(entity), &Component::active)) Remove(entity.id());
    }

    /// For System::Load: adds each entity of the scope that has an active T, and calls `visit(const T&)`.
    template <class T, class Visit>
    void Refill(World& world, const StateScope& scope, Visit visit) {
        const auto add = [&](const Component& component) {
            if (!component.active()) return;
            Add(component.entity());
            visit(*component.As<T>());
        };
        if (scope.whole_world) {
            *this = EntityGrid(cell_size_);
            for (const auto& [self, unused] : world.View<T>()) add(self.component());
        } else {
            for (const Entity entity : scope.entities) std::ranges::for_each(AllOf<T>(entity), add);
        }
    }

    /// The living entities whose origins are within `radius`, in entity order.
    std::vector<Entity> Within(vec3 centre, float radius);

private:
    using Cell = std::uint64_t;

    struct Member {
        Entity entity;
        std::int64_t id = 0;
        vec3 position{0};
    };

    struct Place {
        Cell cell = 0;
        std::size_t index = 0;
        bool moved = false;
    };

    [[nodiscard]] std::int32_t Coordinate(float metres) const;
    [[nodiscard]] Cell CellOf(vec3 position) const;
    void Remove(std::int64_t id);
    void File(Entity entity);

    float cell_size_;
    std::unordered_map<Cell, std::vector<Member>> cells_;  ///< None is empty.
    std::unordered_map<std::int64_t, Place> places_;       ///< By the entity's id.
    std::vector<std::int64_t> moved_;
};

}  // namespace tickwork::ai
