#pragma once

#include "world/components/objects.h"
#include "world/runtime.h"

namespace tickwork {

/// For drawing: calls `visit(Entity, const T&)` on each enabled T of an active entity, also in a world that is being
/// edited, in no promised order. Unlike a view it tells no system that the T was reached, so it leaves no trace.
template <class T, class Visit>
void ForEachShown(const World& world, Visit visit) {
    using detail::EntityRecord;
    using detail::Header;
    detail::Runtime& runtime = world.runtime();
    const Registry& types = runtime.data().types;
    const detail::ComponentType* base = types.FindComponentType(detail::KeyOf<T>());
    if (base == nullptr) return;
    for (const detail::ClassId member : runtime.LinksOf(*base).family) {
        const std::size_t offset = OffsetOfBase(*types.component_types()[member], *base);
        const detail::Pool& pool = runtime.pools.by_type[member];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            const Header& header = runtime.pools[pool.At(i)];
            if (!header.Is(Header::kAlive | Header::kBuilt | Header::kEnabled)) continue;
            const EntityRecord& record = runtime.entities.records[header.row];
            if (!record.findable() || !record.Is(EntityRecord::kActive)) continue;
            const auto* object = static_cast<const char*>(runtime.pools.CellOf(pool.At(i)));
            visit(runtime.EntityAt(header.row), *reinterpret_cast<const T*>(object + offset));
        }
    }
}

}  // namespace tickwork
