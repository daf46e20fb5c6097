#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/spatial_hash.h"
#include "tickwork/world/system.h"
#include "tickwork/world/world.h"

namespace tickwork::ai {

/// Finds entities by where they stand on the ground. One that moves costs nothing more until the next search.
class EntityGrid {
public:
    explicit EntityGrid(float cell_size) : cells_(cell_size) {}

    /// Also has it watched; pass System::Moved on to Moved.
    void Add(Entity entity);
    void Moved(Entity entity);
    /// For a T's OnDeactivate: the entity stays if it has another that is active.
    template <class T>
    void RemoveUnlessActive(Entity entity) {
        if (std::ranges::none_of(AllOf<T>(entity), &Component::active)) Remove(entity.handle().slot);
    }

    /// For System::Load: adds each entity of the scope that has an active T, and calls `visit(const T&)`.
    template <class T, class Visit>
    void Refill(World& world, const StateScope& scope, Visit visit) {
        const auto add = [&](const Component& component) {
            if (!component.active()) return;
            Add(component.entity());
            visit(*component.As<const T>());
        };
        if (scope.whole_world) {
            cells_.Clear();
            members_.clear();
            moved_.clear();
            for (const auto& [self, unused] : world.View<const T>()) add(self.component());
        } else {
            for (const Entity entity : scope.entities) std::ranges::for_each(AllOf<T>(entity), add);
        }
    }

    /// For System::Restore. If any T was touched, it calls `visit(const T&)` on each that is active. An entity that has
    /// none any more may stay a member.
    template <class T, class Visit>
    void Restored(const World& world, const Restoration& restoration, Visit visit) {
        for (const Entity entity : restoration.entities().moved) Moved(entity);
        if (!restoration.Touched<T>()) return;
        for (const auto& [self, fields] : world.View<const T>()) {
            if (!self.active()) continue;
            // One that stayed may have moved while it was not watched.
            Has(self.entity()) ? Moved(self.entity()) : Add(self.entity());
            visit(fields);
        }
    }

    /// The living entities whose origins are within `radius`, in entity order.
    std::vector<Entity> Within(vec3 centre, float radius);

private:
    using Slot = std::uint32_t;  ///< Of an entity's handle.
    using Cell = SpatialHash<Slot, 2>::Cell;

    struct Member {
        Entity entity;  ///< None for a slot that has no member.
        vec3 position{0};
        bool moved = false;  ///< Whether the slot is in `moved_`.
        Cell cell{};
        std::size_t index = 0;  ///< In its cell.
    };

    [[nodiscard]] Cell CellOf(vec3 position) const { return cells_.CellOf({position.x, position.z}); }
    [[nodiscard]] bool Has(Entity entity) const {
        return entity.handle().slot < members_.size() && members_[entity.handle().slot].entity == entity;
    }
    void Remove(Slot slot);
    void File(Entity entity);

    SpatialHash<Slot, 2> cells_;
    std::vector<Member> members_;  ///< By slot.
    std::vector<Slot> moved_;
};

}  // namespace tickwork::ai
