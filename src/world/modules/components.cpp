#include <algorithm>

#include "world/components/objects.h"
#include "world/modules.h"
#include "world/project/lookup.h"

namespace tickwork::detail {

std::size_t ComponentCount(Entity entity) { return Located(entity.handle()).record().link_count; }

Self ComponentAt(Entity entity, std::size_t position) {
    const Located located(entity.handle());
    return {located.runtime, located.runtime->entities.ComponentsOf(located.row)[position]};
}

const ComponentType& TypeFor(const World& world, TypeKey key) { return TypeFor(world.runtime(), key); }

void MarkWritten(Self self) { self.runtime().pools.MarkCell(self.address()); }

const void* ReadAs(Self self, TypeKey base) {
    Runtime& runtime = self.runtime();
    const ComponentType& own = runtime.pools.TypeOf(self.address());
    const auto* object = static_cast<const char*>(runtime.pools.ObjectOf(self.address()));
    return own.key == base ? object : object + OffsetOfBase(own, *runtime.data().types.FindComponentType(base));
}

const void* ReadObject(Self self) { return self.runtime().pools.ObjectOf(self.address()); }

void* NextSibling(Self self, const ComponentType& type, std::size_t& position) {
    Runtime& runtime = self.runtime();
    const std::span<const Address> siblings = runtime.entities.ComponentsOf(runtime.pools[self.address()].row);
    while (position < siblings.size()) {
        const Address address = siblings[position++];
        const ComponentType& own = runtime.pools.TypeOf(address);
        if (&own != &type && (own.ancestors.empty() || !IsA(own, type))) continue;
        if (runtime.pools[address].Is(Header::kAlive | Header::kBuilt | Header::kEnabled))
            return ObjectAs(Self(&runtime, address), type);
    }
    return nullptr;
}

Value GetField(Self self, std::size_t index) { return GetField(self.runtime(), self.address(), index); }

void SetField(Self self, std::size_t index, const Value& value) {
    SetField(self.runtime(), self.address(), index, value);
}

std::vector<Self> InstancesOf(const World& world, const ComponentType& type, std::uint64_t bits) {
    Runtime& runtime = world.runtime();
    const Pool& pool = runtime.pools.by_type[type.id];
    std::vector<Self> found;
    for (std::uint32_t i = 0; i < pool.size; ++i) {
        if (runtime.pools[pool.At(i)].Is(bits)) found.emplace_back(&runtime, pool.At(i));
    }
    return found;
}

void ListRunning(const World& world, std::span<const ClassId> types, std::vector<Row>& rows) {
    const Pools& pools = world.runtime().pools;
    rows.clear();
    for (const ClassId type : types) {
        const Pool& pool = pools.by_type[type];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            if (const Header& header = pools[pool.At(i)]; header.Is(Header::kRunning)) rows.push_back(header.row);
        }
    }
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
}

std::uint32_t InstanceCount(const World& world, const ComponentType& type) {
    return world.runtime().pools.by_type[type.id].size;
}

Entity EntityOfInstance(const World& world, const ComponentType& type, std::uint32_t index) {
    Runtime& runtime = world.runtime();
    const Header& header = runtime.pools[runtime.pools.by_type[type.id].At(index)];
    return header.Is(Header::kAlive) ? runtime.EntityAt(header.row) : Entity();
}

void ForEachShown(const World& world, TypeKey type, const std::function<void(Entity, const void*)>& visit) {
    Runtime& runtime = world.runtime();
    const Registry& types = runtime.data().types;
    const ComponentType* base = types.FindComponentType(type);
    if (base == nullptr) return;
    for (const ClassId member : runtime.LinksOf(*base).family) {
        const std::size_t offset = OffsetOfBase(*types.component_types()[member], *base);
        const Pool& pool = runtime.pools.by_type[member];
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            const Header& header = runtime.pools[pool.At(i)];
            if (!header.Is(Header::kAlive | Header::kBuilt | Header::kEnabled)) continue;
            const EntityRecord& record = runtime.entities.records[header.row];
            if (!record.findable() || !record.Is(EntityRecord::kActive)) continue;
            visit(runtime.EntityAt(header.row), static_cast<const char*>(runtime.pools.CellOf(pool.At(i))) + offset);
        }
    }
}

}  // namespace tickwork::detail
